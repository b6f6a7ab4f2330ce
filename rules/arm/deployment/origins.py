"""Finds where a value came from.

Values carry no history, which keeps evaluation fast. The few that end up in a finding are traced afterwards, by
following the forms and expressions that made them.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from rules.arm.expressions.nodes import Access, Call, If, Literal, Named, Node
from rules.arm.expressions.values import Value, key_in
from rules.arm.field import Field, Origins
from rules.arm.sites import Site
from rules.arm.template.forms import ComputedObject, Container, ExpressionForm, Form, LoopForm
from rules.core.findings import Location
from rules.core.problems import Place
from rules.documents.document import JsonPath

if TYPE_CHECKING:
    from rules.arm.deployment.frame import Frame

_MOST_ORIGINS = 4
_MAX_DEPTH = 12


@dataclass(slots=True, eq=False, repr=False)
class Evaluated:
    """The root of a `Field` whose value is that of a form."""

    form: Form
    frame: Frame

    def trace(self, path: JsonPath, with_origins: bool) -> tuple[Site, Origins]:
        rehearsal = self.frame.deployment.rehearsal
        form, frame, rest = _descend(self.form, self.frame.for_tracing(), path)
        if not isinstance(form, ExpressionForm) or form.expression.root is None:
            return form.site.child(*rest) if rest else form.site, []
        if rehearsal.trace_depth > _MAX_DEPTH or not (rest or with_origins):
            return form.site, []
        rehearsal.trace_depth += 1
        try:
            frame.form = form
            exact = _supplier(form.expression.root, frame, rest) if rest else None
            if exact is None:
                return form.site, _origins(form.expression.root, frame) if with_origins else []
            # A member of a larger value is mended where that member is written.
            site, origins = exact[0].trace((), with_origins)
            return site, [*origins, (form.site, "used here")]
        finally:
            rehearsal.trace_depth -= 1


@dataclass(slots=True, eq=False, repr=False)
class NodePlace:
    """A part of an expression."""

    form: ExpressionForm
    node: Node
    frame: Frame

    def key(self) -> Hashable:
        return self.form.site_of(self.node).key()

    def location(self) -> Location:
        return self.form.site_of(self.node).location()

    def identity(self) -> str:
        return self.form.site.identity()

    def origins(self) -> Iterable[tuple[Place, str]]:
        self.frame.form = self.form
        node = self.node
        parts = [node.owner, node.key] if isinstance(node, Access) else [node]
        return [origin for part in parts for origin in _origins(part, self.frame)][:_MOST_ORIGINS]


def _descend(form: Form, frame: Frame, path: JsonPath) -> tuple[Form, Frame, JsonPath]:
    """Goes down the path for as long as the value's shape is written out."""
    while path:
        step = path[0]
        if isinstance(form, Container) and step in form.computed:
            form = form.computed[step]
        elif isinstance(form, ComputedObject):
            form = next((value for key, value in reversed(form.entries) if key.evaluate(frame) == step), form)
        elif isinstance(form, LoopForm):
            frame = frame.in_turn(form.name and form.name.evaluate(frame), step, is_default=form.name is None)
            form = form.input
        else:
            break
        path = path[1:]
    return form, frame, path


def _origins(node: Node, frame: Frame) -> Origins:
    found: dict[Hashable, tuple[Site, str]] = {}
    for field, label in islice(_inputs(node, frame), 2 * _MOST_ORIGINS):
        if len(found) >= _MOST_ORIGINS:
            break
        site, further = field.trace()
        for each in ((site, label), *further):
            found.setdefault(each[0].key(), each)
    return list(found.values())[:_MOST_ORIGINS]


def _inputs(node: Node, frame: Frame) -> Iterator[tuple[Field, str]]:
    """The parameters and variables, or their members, that the node is computed from."""
    if supplier := _supplier(node, frame, ()):
        yield supplier
    elif isinstance(node, If) and type(condition := node.arguments[0].evaluate(frame)) is bool:
        yield from _inputs(node.arguments[1 if condition else 2], frame)
        yield from _inputs(node.arguments[0], frame)
    elif isinstance(node, Call) and node.key != "lambda":
        for argument in node.arguments:
            yield from _inputs(argument, frame)
    elif isinstance(node, Access):
        yield from _inputs(node.owner, frame)


def _supplier(node: Node, frame: Frame, path: JsonPath) -> tuple[Field, str] | None:
    """The written value that the node hands on unchanged, at a path inside it."""
    if isinstance(node, Named):
        return _definition(node.section, node.key, frame, path)
    if isinstance(node, Access):
        key = node.key.evaluate(frame)
        return _supplier(node.owner, frame, (key, *path)) if type(key) in (str, int) else None
    if not isinstance(node, Call) or not node.arguments or isinstance(node.arguments[0], Literal):
        return None
    if node.key in ("parameters", "variables"):
        name = node.arguments[0].evaluate(frame)
        return _definition(node.key, name.lower(), frame, path) if type(name) is str else None
    chosen = _chosen_argument(node, frame, path)
    return _supplier(chosen[0], frame, chosen[1]) if chosen else None


def _chosen_argument(call: Call, frame: Frame, path: JsonPath) -> tuple[Node, JsonPath] | None:
    if isinstance(call, If):
        condition = call.arguments[0].evaluate(frame)
        return (call.arguments[1 if condition else 2], path) if type(condition) is bool and path else None
    if not path or call.key not in ("coalesce", "union", "concat", "createarray"):
        return None
    values: list[tuple[Node, Value]] = [(argument, argument.evaluate(frame)) for argument in call.arguments]
    step = path[0]
    if call.key == "coalesce":
        return next(((node, path) for node, value in values if value is not None), None)
    if isinstance(step, str):
        holders = (node for node, value in reversed(values) if type(value) is dict and key_in(value, step))
        return next(((node, path) for node in holders), None)
    if call.key == "createarray":
        return (call.arguments[step], path[1:]) if step < len(values) else None
    for node, value in values if call.key == "concat" else ():
        if type(value) is not list or step < len(value):
            return node, (step, *path[1:])
        step -= len(value)
    return None


def _definition(section: str, key: str, frame: Frame, path: JsonPath) -> tuple[Field, str] | None:
    is_argument = frame.arguments is not None and section == "parameters"
    owner = None if is_argument else frame.deployment.names.owner_of(section, key)
    if owner is None:
        return None
    if section == "parameters":
        binding = owner.bindings.get(key)
        if binding is None or (source := binding.source) is None:
            return None
        return source.at(*path), binding.label.format(owner.template.parameters[key].name)
    variable = owner.template.variables[key]
    value = owner.own(section, key)
    return Field(value, Evaluated(variable.form, owner.frame)).at(*path), f"the variable '{variable.name}'"
