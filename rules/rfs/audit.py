"""Runs the rules on one module and on the local modules that it calls."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.findings import Finding, Gap, Severity
from rules.core.language import Entry, Options, Outcome
from rules.core.merge import one_per_cause
from rules.core.problems import Problem, error_if
from rules.core.registry import Rule
from rules.core.running import Checks
from rules.core.source import Source
from rules.rfs import discovery
from rules.rfs.fill_ins import without_fill_ins
from rules.rfs.hcl.syntax import Attribute
from rules.rfs.modules import Library, Module
from rules.rfs.packages import Deployment, Package, ValuesFile, is_for_rfs
from rules.rfs.provider.pins import pin_of
from rules.rfs.provider.releases import key_of
from rules.rfs.rehearsal import rehearse
from rules.rfs.settings import Stack
from rules.rfs.suppression import suppressions_in


def scenarios(library: Library, entry: Entry) -> list[list[Attribute]]:
    """The files that Terraform loads unasked, with each of the others in turn. A later value wins."""
    beside = discovery.files_in(library.source, posixpath.dirname(entry.path), discovery.VALUES)
    automatic = sorted(filter(discovery.is_automatic, beside), key=lambda path: ".auto." in path)
    chosen = [[*automatic, path] for path in entry.parameter_files if path not in automatic] or [automatic]
    files = [[file for path in paths if (file := library.file(path))] for paths in chosen]
    sound = (group for group in files if not any(file.errors for file in group))
    return [[attribute for file in group for attribute in file.body.attributes] for group in sound]


def remote_gaps(root: Module) -> Iterator[Gap]:
    for module in root.family():
        for call in module.of_kind("module"):
            if module.folder_called(call) is None:
                yield Gap(call.spot.where.path, f"'{call.address}' comes from outside the repository")


def audit(source: Source, entry: Entry, options: Options, rules: Sequence[Rule]) -> Outcome:
    outcome = Outcome(entry)
    if not entry.is_template:
        reason = "this Terraform module does not use the Huawei Cloud provider"
        outcome.unchecked_if_standalone.append(Gap(entry.path, reason))
        return outcome
    checks = Checks(list(filter(options.runs, rules)), outcome, _identity_of)
    library = Library(source, options.catalog)
    root = library.root(entry.path)
    library.pin = pin_of(root)
    family = root.family()
    values = [ValuesFile(file, root) for path in entry.parameter_files if (file := library.file(path))]
    whole = [module for module in family if module.is_whole]
    for subject in (library, *whole, *values):
        outcome.findings += checks.on(subject)
    if root.is_whole:
        if is_for_rfs(root):
            outcome.if_standalone += checks.on(Package(root, whole))
        for written in scenarios(library, entry):
            given = without_fill_ins(written) or written
            stack = rehearse(root, given, trusts_placeholders=False)
            outcome.if_standalone += _of_stack(checks, stack)
            outcome.if_standalone += checks.on(Deployment(root, stack, entry.rolls_back))
            if stack.has_placeholders:
                doubtful = _of_stack(checks, rehearse(root, given, trusts_placeholders=True))
                outcome.if_standalone += [_if_left_empty(each) for each in doubtful]
            if given is not written:
                unfilled = _of_stack(checks, rehearse(root, written, trusts_placeholders=False))
                outcome.if_standalone += [_if_not_filled_in(each) for each in unfilled]
    outcome.if_standalone = one_per_cause(outcome.if_standalone)
    outcome.links = {path for module in family for path in module.files} - {entry.path}
    outcome.unchecked += sorted({*library.gaps, *remote_gaps(root)})
    _note_missing_schemas(outcome, root, checks.rules)
    outcome.unread = library.unread
    outcome.is_cut_short = len(whole) < len(family)
    outcome.suppressions = [each for file in library.files.values() for each in suppressions_in(file)]
    return outcome


def _note_missing_schemas(outcome: Outcome, root: Module, rules: Sequence[Rule]) -> None:
    provider = root.library.provider
    typed = (each for module in root.family() for each in module.of_kind("resource", "data"))
    lacking = [each for each in typed if not each.schema and key_of(each.kind, each.labels[0]) in provider.types]
    if lacking and provider.trouble:
        cause = f"Huawei's schemas {provider.trouble}; run 'stackaudit catalog update'"
        outcome.left_out.add(
            f"The values and required arguments of less common Huawei Cloud resources were left out: {cause}."
        )
        outcome.hampered_rules.update(rule.id for rule in rules if "provider" in rule.topic.split("."))
    elif lacking:
        for each in lacking:
            reason = f"the arguments of {each.labels[0]}, since the catalog has no schema for it"
            outcome.unchecked += {Gap(each.spot.where.path, reason)}.difference(outcome.unchecked)


def _of_stack(checks: Checks, stack: Stack) -> list[Finding]:
    found = checks.on(stack)
    for resource in (each for each in stack.resources if each.declaration.kind == "resource"):
        found += checks.on(resource, resource.type, error_if(resource.deployed == "yes"))
    return found


def _identity_of(problem: Problem) -> str:
    return f"{problem.at.identity()} {problem.symbol}".strip()


def _if_left_empty(finding: Finding) -> Finding:
    return replace(finding, severity=finding.severity.at_most(Severity.WARNING), when="empty defaults are left empty")


def _if_not_filled_in(finding: Finding) -> Finding:
    return replace(finding, severity=Severity.NOTE, when="fill-ins are left as they are")
