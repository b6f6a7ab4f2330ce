"""Sorts the findings of a change into new, fixed and already there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from auditor.compare.change import Change
from auditor.compare.model import Comparison
from auditor.compare.reach import Reach
from auditor.runner import audit_discovered
from auditor.settings import Settings
from rules.core.findings import Finding, Gap
from rules.core.language import Entry, Options, Outcome
from rules.core.merge import Result
from rules.core.source import Source


def compare(
    change: Change, options: Options, settings: Settings, jobs: int | None = None, within: Sequence[str] = ("",)
) -> Comparison:
    reach = Reach(change, settings, within)
    sides: list[tuple[Source, dict[Entry, Outcome]]] = [(change.base, {}), (change.head, {})]
    while True:
        before, after = (
            audit_discovered(side, reach.entries(side), options, jobs, True, settings, done) for side, done in sides
        )
        comparison = sorted_out(before, _with_lost_templates(after, before, change), change.renames)
        # A linked file is judged by all its callers together, so one whose verdict moves brings in the others.
        moved = {finding.location.path for finding in (*comparison.result.findings, *comparison.fixed)}
        if not reach.add(moved | (before.linked ^ after.linked)):
            return comparison


def _with_lost_templates(after: Result, before: Result, change: Change) -> Result:
    """A file that is still there, but no longer reads as a template, has not been mended."""
    were = {change.renames.get(path, path) for path in before.templates}
    lost = set(filter(change.head.is_file, were.difference(after.templates)))
    gaps = (Gap(path, "it was a template, and no longer reads as one") for path in lost)
    return replace(after, unread=after.unread | lost, unchecked=tuple(sorted((*after.unchecked, *gaps))))


def sorted_out(before: Result, after: Result, renames: Mapping[str, str]) -> Comparison:
    def cause(finding: Finding, path: str) -> tuple[str, str, str]:
        return finding.rule, path, finding.identity

    def cause_before(finding: Finding) -> tuple[str, str, str]:
        return cause(finding, renames.get(finding.location.path, finding.location.path))

    earlier = {cause_before(finding): finding for finding in before.findings}
    new: list[Finding] = []
    existing: list[Finding] = []
    for finding in after.findings:
        twin = earlier.pop(cause(finding, finding.location.path), None)
        (existing if twin and twin.severity.rank >= finding.severity.rank else new).append(finding)
    were_suppressed = {cause_before(each.finding) for each in before.suppressed}
    suppressed = {cause(each.finding, each.finding.location.path): each for each in after.suppressed}
    unseen = {gap.path for gap in after.incomplete} | after.unread

    def is_fixed(key: tuple[str, str, str], finding: Finding) -> bool:
        places = (finding.location, *(each.location for each in finding.related))
        return key not in suppressed and unseen.isdisjoint(renames.get(at.path, at.path) for at in places)

    return Comparison(
        replace(after, findings=tuple(new)),
        fixed=tuple(finding for key, finding in earlier.items() if is_fixed(key, finding)),
        existing=tuple(existing),
        new_suppressions=tuple(each for key, each in suppressed.items() if key not in were_suppressed),
    )
