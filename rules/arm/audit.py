"""Audits one entry: decides which scenarios to rehearse, and how grave what they show is."""

from collections.abc import Iterable
from functools import cache

from rules.arm import companions
from rules.arm.blanks import allow_for_blanks
from rules.arm.catalog.coverage import coverage_of
from rules.arm.choices import under_other_choices
from rules.arm.deployment.library import Library
from rules.arm.deployment.scenario import Scenario
from rules.arm.engine import Engine, Hits, all_rules, rules_of
from rules.arm.parameter_file import ParameterFile
from rules.arm.stage import Stage
from rules.arm.suppression import suppressions_in
from rules.arm.template.model import Template
from rules.core.findings import Finding, Gap
from rules.core.language import Entry, Options, Outcome
from rules.core.source import Source
from rules.documents.document import ErrorKind


class Audit:
    def __init__(self, source: Source, entry: Entry, options: Options) -> None:
        self._library = Library(source, options.repository, options.catalog)
        self._engine = Engine(entry.path, options)
        self._outcome = Outcome(entry)

    def run(self) -> Outcome:
        outcome, library = self._outcome, self._library
        entry = outcome.entry
        if not entry.is_template and (kind := companions.kind_of(library.source, entry.path)):
            outcome.findings = _findings(self._engine.on(companions.subjects_of(library, entry.path, kind)))
            return self._finished()
        paths = entry.parameter_files if entry.is_template else (entry.path,)
        files = [ParameterFile.of(document) for path in paths if (document := library.document(path))]
        if not entry.is_template:
            outcome.unchecked.append(Gap(entry.path, "no template was found for this parameter file"))
        elif template := library.template(entry.path):
            self._rehearse(template, files)
        outcome.findings += _findings(self._engine.on([*files, *library.documents.values()]))
        for template in library.templates.values():
            outcome.findings += self._engine.findings_in_text(template)
        return self._finished()

    def _finished(self) -> Outcome:
        outcome, library = self._outcome, self._library
        outcome.unchecked += self._unread()
        outcome.unread = {*library.unreadable, *(path for path, each in library.documents.items() if not each.usable)}
        outcome.incomplete += self._engine.crashes
        outcome.suppressions = [each for document in library.documents.values() for each in suppressions_in(document)]
        outcome.is_cut_short = not outcome.unread.isdisjoint((outcome.entry.path, *outcome.entry.parameter_files))
        if outcome.left_out:
            outcome.hampered_rules = set(_rules_that_read_schemas())
        return outcome

    def _rehearse(self, template: Template, files: list[ParameterFile]) -> None:
        outcome, stage = self._outcome, Stage(self._library, self._engine, template)
        scenarios = [Scenario(file) for file in files] or [Scenario()]
        found = [self._judge(stage, each, vary=each is scenarios[0]) for each in scenarios]
        findings = [finding for hits in found for finding in _findings(hits)]
        if files:
            outcome.findings, outcome.unchecked = findings, sorted(stage.unchecked)
        else:
            outcome.if_standalone, outcome.unchecked_if_standalone = findings, sorted(stage.unchecked)
            outcome.if_linked = self._alone(stage, found[0])
        outcome.links = stage.links
        stage.close()

    def _judge(self, stage: Stage, scenario: Scenario, *, vary: bool) -> Hits:
        rehearsal = stage.play(scenario)
        rehearsal, hits = allow_for_blanks(stage, rehearsal, self._engine.on_rehearsal(rehearsal))
        without_schema, left_out = coverage_of(rehearsal)
        stage.unchecked |= rehearsal.unchecked | without_schema
        self._outcome.left_out |= left_out
        if vary and rehearsal.deployments and self._engine.looks_for_failures:
            return under_other_choices(stage, rehearsal, hits) | hits
        return hits

    def _alone(self, stage: Stage, with_defaults: Hits) -> list[Finding]:
        """Which of the findings hold whatever a caller passes."""
        suspicions = rules_of(
            with_defaults | self._engine.on(f for t in stage.template.with_inline() for f in t.faults)
        )
        scenario = Scenario(unknown=frozenset(stage.template.parameters), is_alone=True)
        return _findings(stage.hits(scenario, suspicions)) if suspicions else []

    def _unread(self) -> Iterable[Gap]:
        for path, reason in self._library.unreadable.items():
            yield Gap(path, f"not read, because {reason}")
        for path, document in self._library.documents.items():
            if any(error.kind is ErrorKind.BUILD_TOKEN for error in document.errors):
                yield Gap(path, "holds tokens that a build step must replace before it is JSON")


@cache
def _rules_that_read_schemas() -> list[str]:
    return [rule.id for rule in all_rules() if "catalog" in rule.topic.split(".")]


def _findings(hits: Hits) -> list[Finding]:
    return [hit.finding() for hit in hits.values()]
