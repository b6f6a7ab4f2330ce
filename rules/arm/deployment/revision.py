"""Spares a rehearsal the work that the one before it has done.

Values are never changed in place, so a form whose inputs are as they were gives the value that it gave. That value is
the input of the next form in turn, and only what another scenario really touches is evaluated again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.arm.expressions.values import Text, Unknown, Value
from rules.arm.template.forms import Container, ExpressionForm, Form, expressions_in
from rules.arm.template.signatures import is_runtime_function

if TYPE_CHECKING:
    from rules.arm.deployment.frame import Frame

HIDDEN = "hidden"
"""Stands for the inputs that the text of a form does not show. They are always taken to have changed."""
_ONLY_HIDDEN = frozenset((HIDDEN,))


def revised(form: Form, before: Value, frame: Frame) -> Value:
    """The form's value, given the one that it had in the same turn and without a fault. If equal, it is that object."""
    changed = frame.deployment.names.changed
    if changed.isdisjoint(form.inputs if form.inputs is not None else _inputs_of(form)):
        return before
    if type(form) is not Container:
        value = form.evaluate(frame)
        return before if is_same(value, before) else value
    value = before
    for step, member in form.computed.items():
        if (item := revised(member, before[step], frame)) is not before[step]:
            if value is before:
                value = before.copy()
            value[step] = item
    return value


def is_same(ours: Value, theirs: Value) -> bool:
    """Unlike `==`, this tells 1 from true and minds all that is known of an unknown. It does not look into objects."""
    kind = type(ours)
    if ours is theirs or kind is not type(theirs):
        return ours is theirs
    if kind is str or kind is int:
        return bool(ours == theirs)
    if kind is Text:
        return is_same(ours.parts, theirs.parts)
    if kind is tuple:
        return len(ours) == len(theirs) and all(map(is_same, ours, theirs))
    return (
        kind is Unknown
        and ours.facts() == theirs.facts()
        and is_same(ours.options, theirs.options)
        and is_same(ours.presumed_items, theirs.presumed_items)
    )


def _inputs_of(form: Form) -> frozenset[str]:
    """The `Named.reference` of each name that it reads."""
    if type(form) is ExpressionForm:
        form.inputs = _ONLY_HIDDEN if _hides_inputs(form) else frozenset([n.reference for n in form.expression.names])
    else:
        parts = form.computed.values() if type(form) is Container else expressions_in(form)
        form.inputs = frozenset().union(*[_inputs_of(each) if each.inputs is None else each.inputs for each in parts])
    return form.inputs


def _hides_inputs(form: ExpressionForm) -> bool:
    """It reads a resource or a computed name, or calls a function of the template, whose body may."""
    for call in form.expression.calls:
        if call.key in ("parameters", "variables") or "." in call.key or is_runtime_function(call.key):
            return True
    return False
