"""Turns a type of Huawei's provider into the row that `rules.rfs.provider.schemas` loads.

docs/json leaves out deprecated arguments, calls some settable ones computed and some optional ones required, and has
no exclusions. So the Go source decides wherever it can be read, and docs/json fills in the rest.
"""

from collections import defaultdict
from typing import Any

from auditor.catalog.go_source import Value

Row = dict[str, Any]

_MAX_DEPTH = 12
_KINDS = {"String": "string", "Int": "number", "Float": "number", "Bool": "bool", "List": "list", "Set": "list"}
_KINDS = {f"schema.Type{name}": kind for name, kind in (_KINDS | {"Map": "map"}).items()}
# The provider takes these widely, and docs/json seldom says so.
_UNDOCUMENTED = ("region", "auto_pay", "enable_force_new")


def row_of(code: Value | None, documented: dict[str, Any] | None) -> Row | None:
    row = _from_code(code, documented or {}, "") if code else None
    if row is None and documented:
        row = _from_docs(documented) | {"from_docs": True}
        row["members"] = dict.fromkeys(_UNDOCUMENTED, "any") | row["members"]
    if row is None:
        return None
    row["members"].setdefault("id", "string")
    differ = code.fields.get("CustomizeDiff") if code else None
    for arguments in differ.arguments_of("config.FlexibleForceNew") if differ else ():
        for path in (arguments[0].texts or ()) if arguments else ():
            _flag(row, [step for step in path.split(".") if step != "*" and not step.isdecimal()], "non_updatable")
    return row


def _flag(row: Row, steps: list[str], flag: str) -> None:
    for step in steps[:-1]:
        row = row.get("blocks", {}).get(step, {})
    if steps and steps[-1] in row.get("members", ()) and flag not in row["members"][steps[-1]]:
        row["members"][steps[-1]] += f" {flag}"


def _from_docs(block: dict[str, Any]) -> Row:
    """Nothing here is taken for read-only, or for a block that cannot be assigned."""
    members, blocks = {}, {}
    for name, each in block.get("attributes", {}).items():
        kind = each.get("type") if isinstance(each.get("type"), str) else each.get("type", ["any"])[0]
        kind = {"set": "list"}.get(kind, kind if kind in _KINDS.values() else "any")
        members[name] = _words(kind, required=each.get("required"), force_new=each.get("forcenew"))
    for name, each in block.get("block_types", {}).items():
        members[name] = _words("objects", force_new=each.get("forcenew"))
        blocks[name] = _from_docs(each.get("block", {}))
    return {"members": members, "blocks": blocks}


def _words(kind: str, **flags: object) -> str:
    return " ".join([kind, *(name for name, is_on in flags.items() if is_on)])


def _from_code(resource: Value, documented: dict[str, Any], prefix: str) -> Row | None:
    """`prefix` is how exclusions name this block's members, such as `volume.0.`."""
    table = resource.fields.get("Schema")
    entries = table.entries if table and prefix.count(".0.") < _MAX_DEPTH else None
    if table is None or entries is None:
        return None
    row: Row = defaultdict(dict, members={})
    for name, entry in entries.items():
        _add_member(row, name, entry, documented.get("block_types", {}).get(name, {}).get("block"), prefix)
    _add_groups(row, {name: entry.fields for name, entry in entries.items()}, prefix)
    if resource.resolved.is_altered or table.resolved.is_altered:
        row["open"] = True
        row["members"] = _from_docs(documented)["members"] | row["members"]
    return dict(row)


def _add_member(row: Row, name: str, entry: Value, documented: dict[str, Any] | None, prefix: str) -> None:
    fields = entry.fields
    words = {key: value.word for key, value in fields.items() if key not in ("Elem", "Description", "ValidateFunc")}
    kind = _KINDS.get(words.get("Type", ""), "any")
    is_plain = not entry.resolved.is_altered
    is_computed = words.get("Computed") == "true" and not words.keys() & {"Optional", "Required"}
    element = fields.get("Elem")
    if kind == "list" and element and "Type" not in element.fields:
        inner = _from_code(element, documented or {}, f"{prefix}{name}.0.")
        kind = "any" if inner is None else "objects" if is_computed or "ConfigMode" in words else "block"
        if inner := inner or (documented and _from_docs(documented)):
            row["blocks"][name] = inner
    row["members"][name] = _words(
        kind,
        required=is_plain and words.get("Required") == "true" and "DefaultFunc" not in words,
        read_only=is_plain and is_computed,
        force_new=words.get("ForceNew") == "true",
        single=is_plain and kind == "block" and words.get("MaxItems") == "1",
        computed=not is_computed and words.get("Computed") == "true",
        unordered=not is_computed and words.get("Type") == "schema.TypeSet",
    )
    if default := fields.get("Default"):
        is_spelled_out = default.word in ("true", "false") or default.word.isdecimal()
        if text := default.word if is_spelled_out else default.text:
            row["defaults"][name] = text
    validator = fields.get("ValidateFunc")
    if is_plain and validator and validator.parts[0] == "validation.StringInSlice":
        allowed, *others = validator.arguments_of("validation.StringInSlice")[0]
        if [each.word for each in others] == ["false"] and allowed.texts:
            row["choices"][name] = allowed.texts


def _add_groups(row: Row, members: dict[str, dict[str, Value]], prefix: str) -> None:
    """Only among the members of one block."""

    def named(field: str) -> dict[str, list[str]]:
        lists = {name: fields[field].texts or [] for name, fields in members.items() if field in fields}
        return {
            name: [each.removeprefix(prefix) if each.startswith(prefix) else f".{each}" for each in paths]
            for name, paths in lists.items()
            if paths
        }

    undefaulted = {name for name, fields in members.items() if not fields.keys() & {"Default", "DefaultFunc"}}
    pairs = [{name, other} for name, others in named("ConflictsWith").items() for other in others if other != name]
    found = {"exclusive": [pair for pair in pairs if pair <= members.keys()]}
    for key, field in (("one_of", "ExactlyOneOf"), ("any_of", "AtLeastOneOf")):
        found[key] = [group for name, others in named(field).items() if (group := {name, *others}) <= undefaulted]
    row.update({key: sorted({"|".join(sorted(each)) for each in groups}) for key, groups in found.items() if groups})
    for name, others in named("RequiredWith").items():
        if needed := sorted(undefaulted.intersection(others) - {name}):
            row["needs"][name] = needed
