"""The places in a resource's properties that hold the ID of another."""

from functools import lru_cache
from typing import NamedTuple

from rules.arm.deployment.estate import id_in
from rules.arm.deployment.identifiers import ResourceId
from rules.arm.deployment.model import Resource
from rules.arm.expressions.values import Text, Unknown, Value, member
from rules.arm.field import Field
from rules.arm.template.forms import ComputedObject, Container
from rules.documents.document import JsonPath

# Providers that resolve every {"id": …} in a request before they accept it.
_STRICT_PROVIDERS = ("microsoft.network/", "microsoft.compute/")
# Members that every provider resolves, and that take nothing but a full ID.
_ID_MEMBERS = frozenset(
    (
        "diskencryptionsetid",
        "eventhubauthorizationruleid",
        "managedenvironmentid",
        "privatednszoneid",
        "privatelinkserviceid",
        "sourceresourceid",
        "subnetresourceid",
        "virtualnetworksubnetid",
        "vnetsubnetid",
    )
)
# Members that are resolved when they hold an ID, but that some providers also take in another form.
_LOOSE_ID_MEMBERS = frozenset(
    (
        "actiongroupid",
        "environmentid",
        "roledefinitionid",
        "policydefinitionid",
        "serverfarmid",
        "storageaccountid",
        "subnetid",
        "targetresourceid",
        "targetresourceuri",
        "workspaceid",
        "workspaceresourceid",
    )
)
_ID_MEMBERS_BY_TYPE = {"microsoft.insights/diagnosticsettings": ("workspaceid", "storageaccountid")}
_BESIDE_A_POINTER = frozenset(
    ("id", "properties", "action", "diskencryptionset", "ignoremissingvnetserviceendpoint", "storageaccounttype")
)
_SUBNET_HOLDERS = frozenset(("subnet", "subnets", "subnetids", "virtualnetworkrules"))
# Data that the provider stores or hands on without looking at it.
_OPAQUE_MEMBERS = frozenset(
    ("definition", "lenses", "metadata", "parameters", "policyrule", "protectedsettings", "settings", "template")
)


class Pointer(NamedTuple):
    field: Field
    id: ResourceId | None
    needs_id: bool
    """Nothing but a full ID is accepted there."""


@lru_cache(maxsize=1)
def pointers_of(resource: Resource) -> list[Pointer]:
    """Cached, because several rules ask about one resource in a row."""
    if resource.is_deployment:
        return []
    properties = resource.properties
    found: list[tuple[JsonPath, bool]] = []
    _collect(properties.value, (), resource.type_key.startswith(_STRICT_PROVIDERS), found)
    also_strict = _ID_MEMBERS_BY_TYPE.get(resource.type_key, ())
    fields = [(properties.at(*path), needs_id or str(path[-1]).lower() in also_strict) for path, needs_id in found]
    fields += [(key, True) for key in _identities(resource)]
    return [Pointer(field, id_in(field), needs_id) for field, needs_id in fields]


def _identities(resource: Resource) -> list[Field]:
    """Their IDs are keys, which leave no trace in the evaluated object when they are only partly known."""
    form = member(resource.declaration.members, "identity")
    if not isinstance(form, Container) or type(form.written) is not dict:
        return []
    listing = member(form.computed, "userAssignedIdentities")
    frame = resource.frame.for_tracing()
    return [frame.field(key) for key, _ in listing.entries] if isinstance(listing, ComputedObject) else []


def _collect(value: Value, path: JsonPath, is_strict: bool, found: list[tuple[JsonPath, bool]]) -> None:
    for step, item in value.items() if type(value) is dict else enumerate(value) if type(value) is list else ():
        kind = type(item)
        if kind is dict or kind is list:
            if str(step).lower() not in _OPAQUE_MEMBERS:
                _collect(item, (*path, step), is_strict, found)
        elif type(step) is str and (kind is str or kind is Text or kind is Unknown):
            word = step.lower()
            if word == "id" and path and _is_pointer(value, path, is_strict):
                found.append(((*path, step), True))
            elif word in _ID_MEMBERS or word in _LOOSE_ID_MEMBERS:
                found.append(((*path, step), word in _ID_MEMBERS))


def _is_pointer(owner: dict[str, Value], path: JsonPath, is_strict: bool) -> bool:
    """Beside other members, an `id` is the object's own: left on a part by an export, or a rule's number."""
    if any(key.lower() not in _BESIDE_A_POINTER for key in owner):
        return False
    holder = next((step for step in reversed(path) if isinstance(step, str)), "")
    return is_strict or holder.lower() in _SUBNET_HOLDERS
