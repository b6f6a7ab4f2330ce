"""Expands declarations into resources: loops, conditions, names and IDs."""

from __future__ import annotations

from dataclasses import dataclass

from rules.arm.deployment.frame import Frame, Mode
from rules.arm.deployment.identifiers import ResourceId, Segments, interleave
from rules.arm.deployment.model import Dependency, Presence, Resource
from rules.arm.deployment.origins import Evaluated
from rules.arm.expressions.comparison import known_text, segments
from rules.arm.expressions.values import POISON, Kind, Value, join_text, key_in, may_be, member
from rules.arm.field import Field, Origins
from rules.arm.sites import Site
from rules.arm.template.forms import Constant, Form
from rules.arm.template.model import DEPLOYMENTS, Declaration
from rules.documents.document import JsonPath

_DESTINATION = frozenset(("scope", "resourcegroup", "subscriptionid"))
_IN_AN_ID = _DESTINATION | {"name"}
_STRINGS = _IN_AN_ID | {"apiversion", "location", "kind"}


@dataclass(slots=True, eq=False)
class _Members:
    """The root of a resource's `body`."""

    declaration: Declaration
    frame: Frame

    def trace(self, path: JsonPath) -> tuple[Site, Origins]:
        form = self.declaration.members.get(str(path[0])) if path else None
        return Evaluated(form, self.frame).trace(path[1:]) if form else (self.declaration.place.site, [])


def expand(declaration: Declaration, frame: Frame, parent: Resource | None = None) -> None:
    """Adds every turn of the declaration, and of its children, to the frame's deployment. Properties come later."""
    directory = frame.deployment.directory
    if declaration.count is None:
        made = [_add(declaration, frame.fork(), parent, False)]
    else:
        name = declaration.loop_name.evaluate(frame) if declaration.loop_name else POISON
        name = name if may_be(name, Kind.STRING) else POISON
        positions = frame.positions(declaration.count)
        made = [
            _add(declaration, frame.in_turn(name, at, is_default=True), parent, type(at) is not int) for at in positions
        ]
        directory.add_loop(name, made)
        for at, resource in zip(positions, made, strict=True) if declaration.symbol else ():
            index = str(at) if type(at) is int else at
            directory.add_symbol(join_text([f"{declaration.symbol}[", index, "]"]), [resource])
    if declaration.symbol:
        directory.add_symbol(declaration.symbol, made)


def _add(declaration: Declaration, frame: Frame, parent: Resource | None, in_unknown_loop: bool) -> Resource:
    deployment = frame.deployment
    deployment.rehearsal.count_resource()
    in_unknown_loop = in_unknown_loop or (parent is not None and parent.in_unknown_loop)
    condition = frame.expect(declaration.condition, Kind.BOOL, "A condition") if declaration.condition else True
    is_sure = condition is True and not in_unknown_loop
    presence = Presence.YES if is_sure else Presence.NO if condition is False else Presence.MAYBE
    is_existing = declaration.symbol is not None and declaration.written.at("existing").value is True
    if is_existing or (declaration.symbol is not None and condition is not True):
        # With symbolic names, Azure evaluates nothing more of a resource that it does not need.
        frame = frame.fork(Mode.SILENT if condition is False else None)
        frame.is_doubtful = True
    values = {}
    for key, form in declaration.members.items():
        word = key.lower()
        if word != "properties":
            values[key] = _header(key, form, frame) if word in _STRINGS else frame.evaluate(form)
    body = Field(values, _Members(declaration, frame))
    resource = Resource(declaration, deployment, parent, frame, body, presence, in_unknown_loop)
    resource.is_existing = is_existing
    resource.is_deployed = condition is not False and not is_existing
    resource.is_certain = is_sure and deployment.is_certain
    _identify(resource)
    deployment.resources.append(resource)
    deployment.directory.add(resource)
    for child in declaration.children:
        expand(child, frame, resource)
    return resource


def _header(key: str, form: Form, frame: Frame) -> Value:
    if type(form) is Constant:
        # Azure reads a written number as text, and a written value of another shape is a fault of structure.
        value = form.value
        if type(value) is str:
            return value
        return str(value) if type(value) in (int, float, bool) else value if type(value) not in (dict, list) else POISON
    if key.lower() not in ("name", "apiversion") and frame.deployment.template.is_symbolic:
        value = frame.evaluate(form)
        return value if value is None or may_be(value, Kind.STRING) else frame.expect(form, Kind.STRING, f"'{key}'")
    return frame.expect(form, Kind.STRING, f"A resource's '{key}'")


def _identify(resource: Resource) -> None:
    values, memo = resource.body.value, resource.deployment.rehearsal.memo
    version = member(values, "apiVersion")
    resource.api_version = version if type(version) is str else None
    resource.type, resource.type_key = resource.declaration.type, resource.declaration.type.lower()
    if memo is None:
        resource.name, resource.id = _name_and_id(resource)
    else:
        parent = resource.parent
        inputs = [resource.deployment.target, parent and parent.name, parent and parent.id]
        inputs += [value for key, value in values.items() if key.lower() in _IN_AN_ID]
        key = (resource.declaration, *map(id, inputs))
        resource.name, resource.id = memo.recall(key) or memo.keep(key, _name_and_id(resource), inputs)
    if resource.id and "/providers/" in resource.type_key:
        resource.type, resource.type_key = resource.id.type, resource.id.type.lower()
    resource.is_deployment = resource.type_key == DEPLOYMENTS


def _name_and_id(resource: Resource) -> tuple[Value, ResourceId | None]:
    declaration, parent = resource.declaration, resource.parent
    name = member(resource.body.value, "name")
    if name is None or name == "":
        name = POISON
    if parent is not None and not declaration.is_qualified:
        name = join_text([parent.name, "/", name])
    types, names = declaration.type.split("/"), segments(name)
    if name is POISON or not len(types) == len(names) + 1 > 1:
        return name, None
    return name, ResourceId.of([*_scope_of(resource), "providers", *interleave(types, names)])


def _scope_of(resource: Resource) -> Segments:
    values, target = resource.body.value, resource.deployment.target
    subscription, group, scope = destination_in(values)
    if resource.type_key == DEPLOYMENTS:
        return target.moved(subscription, group, scope).scope
    if not scope and resource.parent and resource.parent.id and not resource.declaration.is_qualified:
        return _scope_of(resource.parent)
    base = target.moved(subscription, group, None).scope
    if not scope:
        return base
    pieces = segments(scope)
    is_relative = bool(pieces) and "." in known_text(pieces[0])
    if is_relative and str(pieces[0]).lower() == "microsoft.management":
        return ("providers", *pieces)
    return (*base, "providers", *pieces) if is_relative else tuple(pieces)


def destination_in(values: dict[str, Value]) -> tuple[Value, Value, Value]:
    """The subscription, resource group and scope that a resource names."""
    if _DESTINATION.isdisjoint(map(str.lower, values)):
        return None, None, None
    return member(values, "subscriptionId"), member(values, "resourceGroup"), member(values, "scope")


def evaluate_rest(resource: Resource) -> None:
    """Works out `dependsOn` and the properties, which may look at the other resources."""
    declaration, frame = resource.declaration, resource.frame
    directory = resource.deployment.directory
    for form in declaration.depends_on:
        is_written = type(form) is Constant
        value = _header("name", form, frame) if is_written else frame.expect(form, Kind.STRING, "An entry of dependsOn")
        if is_written and (value is None or (type(value) is str and not value.strip())):
            continue
        place = Field(value, Evaluated(form, frame))
        resource.dependencies.append(Dependency(value, place, directory.find(value, loops=True)))
    key = key_in(declaration.members, "properties")
    is_off = resource.presence is Presence.NO
    if key is None or (is_off and (not declaration.looks_ahead or frame.mode is Mode.SILENT)):
        return
    inner = frame.fork(Mode.LOOK_AHEAD if is_off else None)
    inner.is_doubtful |= resource.presence is Presence.MAYBE
    if resource.deployment.host is resource.deployment:
        inner.reads = resource.dependencies
    value = inner.evaluate(declaration.members[key])
    if not is_off:
        resource.give_properties(key, value)
