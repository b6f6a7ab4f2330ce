"""The parameters and variables of one deployment, each worked out once, when it is first asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.arm.deployment.faults import SelfReference
from rules.arm.deployment.parameters import Arguments, Binding
from rules.arm.expressions.nodes import reference_to
from rules.arm.expressions.values import POISON, Value
from rules.arm.field import Field
from rules.arm.template.forms import Constant

if TYPE_CHECKING:
    from rules.arm.deployment.frame import Frame


class Names:
    def __init__(self, frame: Frame, entries: Field | None) -> None:
        deployment = frame.deployment
        self.frame = frame
        self.template = deployment.template
        self.bindings: dict[str, Binding] = {}
        self._arguments = Arguments(frame, entries)
        self._own: dict[tuple[str, str], Value] = {}
        self._underway: dict[tuple[str, str], None] = {}
        caller = deployment.caller if self.template.is_outer_scoped else None
        outer = caller.deployment.names._visible if caller else []
        self._is_visible = deployment.host is deployment
        self._visible: list[Names] = [self, *outer] if self._is_visible else outer
        self.known: dict[str, Value] = {} if self._is_visible or not caller else caller.deployment.names.known
        """What the names that have been worked out mean in this deployment's expressions, by `Named.reference`."""

    def evaluate_all(self) -> None:
        """Azure works out every parameter and variable, used or not."""
        for section in ("parameters", "variables"):
            for key in self.template.section(section):
                self.own(section, key)
        self._arguments.report_mismatches()

    def owner_of(self, section: str, key: str) -> Names | None:
        for names in self._visible:
            if key in names.template.section(section):
                return names
        return None

    def value(self, section: str, key: str) -> Value:
        """What the name means in this deployment's expressions."""
        reference = reference_to(section, key)
        if reference not in self.known:
            owner = self.owner_of(section, key)
            self.known[reference] = owner.own(section, key) if owner else POISON
        return self.known[reference]

    def own(self, section: str, key: str) -> Value:
        name = (section, key)
        if name in self._own:
            return self._own[name]
        if name in self._underway:
            raise self._circle(name)
        self._underway[name] = None
        if section == "parameters":
            self.bindings[key] = binding = self._arguments.bind(self.template.parameters[key])
            value = binding.value
        elif type(form := self.template.variables[key].form) is Constant:
            value = form.value
        else:
            value = self.frame.deployment.rehearsal.weighed(self.frame.fork().evaluate(form))
        del self._underway[name]
        self._own[name] = value
        if self._is_visible:
            self.known.setdefault(reference_to(section, key), value)
        return value

    def _circle(self, name: tuple[str, str]) -> SelfReference:
        underway = list(self._underway)
        chain = [self.template.section(section)[key].name for section, key in (*underway[underway.index(name) :], name)]
        message = f"The {name[0][:-1]} '{chain[0]}' is defined by itself"
        message += f": {' → '.join(chain)}." if len(chain) > 2 else "."
        cure = "Break the circle. An object cannot read its own members either: move them into variables of their own."
        return SelfReference(message, cure, symbol=name[1])
