"""Rehearses one template under any number of scenarios, and keeps what they have in common."""

from rules.arm.deployment.library import Library
from rules.arm.deployment.memo import Memo
from rules.arm.deployment.rehearsal import Rehearsal
from rules.arm.deployment.scenario import Scenario
from rules.arm.engine import Engine, Hits, Selection
from rules.arm.template.model import Template
from rules.core.findings import Gap


class Stage:
    def __init__(self, library: Library, engine: Engine, template: Template) -> None:
        self.engine = engine
        self.template = template
        self.links: set[str] = set()
        self.unchecked: set[Gap] = set()
        self._library = library
        self._memo: Memo | None = None

    def play(self, scenario: Scenario) -> Rehearsal:
        rehearsal = Rehearsal(self._library, self.template, scenario, self._memo)
        # Most templates are rehearsed once, and would pay for a memo that they never use.
        self._memo = self._memo or Memo()
        self.links |= rehearsal.links
        return rehearsal

    def hits(self, scenario: Scenario, only: Selection) -> Hits:
        return self.engine.on_rehearsal(self.play(scenario), only)
