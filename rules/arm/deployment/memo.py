"""Spares later rehearsals of a template the work that an earlier one has done.

Values are never changed in place, so a form whose inputs are the very same objects gives the very same value. That
value is the input of the next form in turn, and only what another choice really touches is evaluated again.
"""

from __future__ import annotations

from collections.abc import Hashable
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.arm.deployment.id_functions import ID_FUNCTIONS
from rules.arm.expressions.nodes import Named
from rules.arm.expressions.values import Value
from rules.arm.template.forms import Constant, Container, ExpressionForm, Form, expressions_in
from rules.arm.template.signatures import is_runtime_function

if TYPE_CHECKING:
    from rules.arm.deployment.frame import Frame

_NOT_YET = repeat(object())
_SAME_EVERYWHERE = frozenset(("copyindex", "deployer", "environment", "lambdavariables", "tenant"))
_SAME_FOR_A_TARGET = frozenset((*ID_FUNCTIONS, "managementgroup", "resourcegroup", "subscription"))
_MOST_KEPT = 200_000


class _Inputs(NamedTuple):
    names: tuple[str, ...]
    has_turns: bool
    has_target: bool
    has_deployment: bool
    is_open: bool
    """It reads a resource or a computed name, so its text does not tell all its inputs."""


class Memo:
    """Keys hold the `id` of inputs. Each entry holds on to those, so that no `id` can be given out again."""

    def __init__(self) -> None:
        self._inputs: dict[Form, _Inputs] = {}
        self._kept: dict[Hashable, tuple[Any, object]] = {}
        self._scalars: dict[str | int, str | int] = {}

    def recall(self, key: Hashable) -> Any:
        """None if nothing is kept."""
        entry = self._kept.get(key)
        return entry and entry[0]

    def keep(self, key: Hashable, result: Any, inputs: object) -> Any:
        """Gives what is kept under the key from now on."""
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        return self._kept.setdefault(key, (result, inputs))[0]

    def value_of(self, form: Form, frame: Frame) -> Value:
        if type(form) is Constant or (type(form) is ExpressionForm and type(form.expression.root) is Named):
            return form.evaluate(frame)
        inputs = self._inputs.get(form) or self._inputs_of(form)
        if inputs.is_open:
            return self._computed(form, frame)
        deployment = frame.deployment
        known = deployment.names.known.get
        setting = (
            form,
            frame.turns if inputs.has_turns else None,
            deployment.identity if inputs.has_deployment else id(deployment.host.target) * inputs.has_target,
        )
        if entry := self._kept.get((*setting, *map(id, map(known, inputs.names, _NOT_YET)))):
            return entry[0]
        mishaps = deployment.rehearsal.mishaps
        value = self._computed(form, frame)
        if deployment.rehearsal.mishaps != mishaps:
            return value  # A fault belongs to the rehearsal that met it.
        # Variables are worked out on first use, so only now are all the inputs there.
        given = [*map(known, inputs.names, _NOT_YET)]
        return self.keep((*setting, *map(id, given)), value, (given, deployment.surroundings))

    def _computed(self, form: Form, frame: Frame) -> Value:
        if type(form) is Container:
            value = form.written.copy()
            for step, member in form.computed.items():
                value[step] = self.value_of(member, frame)
            return value
        value = form.evaluate(frame)
        # Where other inputs come to the same text or number, what is built on it is found again.
        return self._scalars.setdefault(value, value) if type(value) is str or type(value) is int else value

    def _inputs_of(self, form: Form) -> _Inputs:
        expressions = [each.expression for each in expressions_in(form)]
        names = {named.reference for each in expressions for named in each.names}
        calls = frozenset([call.key for each in expressions for call in each.calls])
        local = calls - _SAME_EVERYWHERE
        self._inputs[form] = inputs = _Inputs(
            tuple(names),
            has_turns="copyindex" in calls or "lambda" in calls,
            has_target=bool(local),
            has_deployment=not local <= _SAME_FOR_A_TARGET,
            is_open="parameters" in local or "variables" in local or any(map(is_runtime_function, local)),
        )
        return inputs
