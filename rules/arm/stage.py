"""Rehearses one template under any number of scenarios, and keeps what they have in common."""

from collections.abc import Hashable

from rules.arm.deployment.library import Library
from rules.arm.deployment.rehearsal import Rehearsal
from rules.arm.deployment.scenario import Scenario
from rules.arm.engine import Engine, Hits, Selection
from rules.arm.template.model import Template
from rules.core.findings import Gap, Severity


class Stage:
    def __init__(self, library: Library, engine: Engine, template: Template) -> None:
        self.engine = engine
        self.template = template
        self.links: set[str] = set()
        self.unchecked: set[Gap] = set()
        self._library = library
        self._kept: list[Rehearsal] = []
        self._spent: list[Rehearsal] = []
        self._last: Rehearsal | None = None

    def play(self, scenario: Scenario) -> Rehearsal:
        last, self._last = self._last, Rehearsal(self._library, self.template, scenario, self._last)
        if last and (not self._kept or self._kept[-1] is not last):
            self._spent.append(last)
        self.links |= self._last.links
        self._kept.append(self._last)
        return self._last

    def strike(self) -> None:
        """Nothing more is asked of the last rehearsal. Only the next one still builds on it."""
        while self._spent:
            self._spent.pop().close()
        self._kept.pop()

    def close(self) -> None:
        for rehearsal in {*self._kept, *self._spent, self._last}:
            if rehearsal:
                rehearsal.close()

    def hits(self, scenario: Scenario, only: Selection) -> Hits:
        return self.engine.on_rehearsal(self.play(scenario), only)

    def severities(self, scenario: Scenario, only: Selection) -> dict[Hashable, Severity]:
        """Which causes show in a scenario, and how gravely."""
        found = {cause: hit.severity for cause, hit in self.hits(scenario, only).items()}
        self.strike()
        return found
