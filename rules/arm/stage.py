"""Rehearses one template under any number of scenarios, and keeps what they have in common."""

from collections.abc import Hashable

from rules.arm.deployment.library import Library
from rules.arm.deployment.memo import Memo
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
        self._open: list[Rehearsal] = []
        self._memo: Memo | None = None

    def play(self, scenario: Scenario) -> Rehearsal:
        rehearsal = Rehearsal(self._library, self.template, scenario, self._memo)
        # Most templates are rehearsed once, and would pay for a memo that they never use.
        self._memo = self._memo or Memo()
        self.links |= rehearsal.links
        self._open.append(rehearsal)
        return rehearsal

    def strike(self) -> None:
        """Ends the last rehearsal, of which nothing is needed any more."""
        self._open.pop().close()

    def close(self) -> None:
        while self._open:
            self.strike()

    def hits(self, scenario: Scenario, only: Selection) -> Hits:
        return self.engine.on_rehearsal(self.play(scenario), only)

    def severities(self, scenario: Scenario, only: Selection) -> dict[Hashable, Severity]:
        """Which causes show in a scenario, and how gravely."""
        found = {cause: hit.severity for cause, hit in self.hits(scenario, only).items()}
        self.strike()
        return found
