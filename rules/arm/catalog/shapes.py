"""The property schemas of one resource type, in every version, cut down to what Azure holds a template to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.arm.expressions.values import Value, member

ROOT = ""
"""The name under which a version keeps the shape of the resource itself."""

Compiled = str | Mapping[str, Any]
"""A shape as stored: the name of a definition, or an object with some of the fields of `Shape`."""


@dataclass(slots=True, eq=False)
class Shape:
    kind: str | None = None
    """A JSON Schema type. None takes anything."""
    members: Mapping[str, tuple[str, Compiled]] = field(default_factory=dict)
    """By their names in lower case."""
    required: tuple[str, ...] = ()
    others: Compiled | None = None
    """The shape of the members that are not named, if there may be any."""
    items: Compiled | None = None
    enum: tuple[str, ...] = ()
    tag: str | None = None
    """The member whose value picks one of the `variants`."""
    variants: Mapping[str, Compiled] = field(default_factory=dict)


class Version:
    def __init__(self, name: str, positions: Mapping[str, int], stored: Sequence[Compiled]) -> None:
        """`positions` says where in `stored` each definition is."""
        self.name = name
        self._positions, self._stored = positions, stored
        self._shapes: dict[int, Shape] = {}

    def shape(self, compiled: Compiled, value: Value = None) -> Shape:
        """The shape that applies to this value. When its tag picks no variant, any member is taken."""
        shape = self._shapes.get(id(compiled)) or self._resolve(compiled)
        if shape.tag is None:
            return shape
        tag = member(value, shape.tag) if type(value) is dict else None
        chosen = shape.variants.get(tag.lower()) if type(tag) is str else None
        variant = Shape(others={}) if chosen is None else self._resolve(chosen)
        others = {} if variant.tag else shape.others if variant.others is None else variant.others
        return Shape("object", {**shape.members, **variant.members}, (*shape.required, *variant.required), others)

    def shape_at(self, body: Value, path: tuple[str | int, ...]) -> Shape | None:
        """What this version expects at a place in a resource, if it knows the place."""
        shape = self.shape(ROOT, body)
        for step in path:
            body = body[step]
            below = shape.items if isinstance(step, int) else shape.members.get(step.lower(), ("", shape.others))[1]
            if below is None:
                return None
            shape = self.shape(below, body)
        return shape

    def _resolve(self, compiled: Compiled) -> Shape:
        """Kept under the `id` of a part of the definitions, which lives as long as they do."""
        written = compiled
        if isinstance(compiled, str):
            written = self._stored[self._positions[compiled]] if compiled in self._positions else {}
        if not written or isinstance(written, str):
            return _ANYTHING
        if id(written) not in self._shapes:
            members = {name.lower(): (name, each) for name, each in written.get("members", {}).items()}
            lists = {key: tuple(written.get(key, ())) for key in ("required", "enum")}
            fields: dict[str, Any] = {**written, **lists, "members": members}
            self._shapes[id(written)] = Shape(**fields)
        self._shapes[id(compiled)] = self._shapes[id(written)]
        return self._shapes[id(written)]


_ANYTHING = Shape(others={}, items={})


class TypeSchema:
    """Stored as a list of `shapes`, and for each of the `versions` the definitions that differ from the one before."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._shapes: list[Compiled] = stored["shapes"]
        self._changes: Mapping[str, Mapping[str, int]] = stored["versions"]
        self._versions: dict[str, Version] = {}

    def has(self, version: str) -> bool:
        return version.lower() in self._changes

    def version(self, name: str) -> Version:
        name = name.lower()
        if name not in self._versions:
            positions: dict[str, int] = {}
            for each, changes in self._changes.items():
                if each <= name:
                    positions.update(changes)
            self._versions[name] = Version(name, positions, self._shapes)
        return self._versions[name]

    def versions(self) -> list[Version]:
        """Oldest first."""
        return [self.version(name) for name in self._changes]
