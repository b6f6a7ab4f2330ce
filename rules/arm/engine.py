"""Hands each rule what it asks for, and turns its problems into findings."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import filterfalse

from rules.arm.declarative.loading import built_in_rules, own_rules
from rules.arm.deployment.model import Deployment, Presence, Resource
from rules.arm.deployment.placeholders import holds_build_token
from rules.arm.deployment.rehearsal import Rehearsal
from rules.arm.expressions.faults import Fault
from rules.arm.expressions.values import Value
from rules.arm.field import Field
from rules.arm.template.model import Template
from rules.core.findings import Category, Finding, Gap, Location, Related, Severity, digest
from rules.core.language import Options
from rules.core.plugins import plugin_rules
from rules.core.problems import Problem, error_if
from rules.core.registry import Rule, discover
from rules.core.secrets import scrub


@cache
def all_rules() -> tuple[Rule, ...]:
    return discover("rules.arm.checks", (*built_in_rules(), *plugin_rules()))


@dataclass(frozen=True, slots=True)
class Hit:
    """A problem whose lines have not been worked out yet: most are met again, or dropped."""

    rule: Rule
    problem: Problem
    severity: Severity
    when: str | None = None

    def at_most(self, ceiling: Severity) -> "Hit":
        return replace(self, severity=self.severity.at_most(ceiling))

    def finding(self) -> Finding:
        rule, problem = self.rule, self.problem
        location = problem.at.location()
        labels: dict[Location, str] = {}
        for place, label in (*problem.related, *problem.at.origins()):
            labels.setdefault(place.location(), label)
        return Finding(
            rule.id,
            self.severity,
            rule.category,
            location,
            scrub(problem.message),
            scrub(problem.help),
            digest(problem.at.identity(), problem.symbol),
            problem.cloud_error or rule.cloud_error,
            self.when,
            tuple(Related(where, label) for where, label in labels.items() if where != location),
            problem.fix() if problem.fix else None,
        )


Hits = dict[Hashable, Hit]
"""By cause: the rule, the place and the symbol."""


Selection = frozenset[Rule]


@lru_cache(maxsize=8)
def _enabled(options: Options, category: Category | None) -> Selection:
    rules = (*all_rules(), *own_rules(options.own_rules))
    return frozenset(each for each in rules if options.runs(each) and category in (None, each.category))


@lru_cache(maxsize=256)
def _by_subject(selection: Selection) -> dict[tuple[type, str], list[Rule]]:
    """The rules for each kind of subject and resource type, those that are for every type included."""
    table: dict[tuple[type, str], list[Rule]] = defaultdict(list)
    for rule in sorted(selection, key=lambda rule: rule.id):
        for resource_type in rule.on or ("",):
            table[rule.subject, resource_type.lower()].append(rule)
    return {key: (table.get((key[0], ""), []) if key[1] else []) + rules for key, rules in table.items()}


def _rules_for(subject: type, resource_type: str, selection: Selection) -> list[Rule]:
    table = _by_subject(selection)
    return table.get((subject, resource_type)) or table.get((subject, ""), [])


def failing(hits: Hits) -> Hits:
    """Those that say that a deployment may fail."""
    return {
        cause: hit
        for cause, hit in hits.items()
        if hit.rule.category is Category.CORRECTNESS and hit.severity is not Severity.NOTE
    }


def rules_of(hits: Hits) -> Selection:
    return frozenset(hit.rule for hit in hits.values())


class Engine:
    def __init__(self, path: str, options: Options) -> None:
        self._path = path
        self._enabled = _enabled(options, None)
        self._correctness = _enabled(options, Category.CORRECTNESS)
        self._judged: dict[Hashable, list[tuple[Value, list[Rule]]]] = defaultdict(list)
        self.crashes: set[Gap] = set()

    @property
    def looks_for_failures(self) -> bool:
        return bool(self._correctness)

    def on(self, subjects: Iterable[object], ceiling: Severity = Severity.ERROR) -> Hits:
        """Runs the rules for each subject's type."""
        hits: Hits = {}
        for subject in subjects:
            self._run(_rules_for(type(subject), "", self._enabled), subject, ceiling, hits)
        return hits

    def on_text(self, template: Template) -> Hits:
        """What shows without values. A faulty call is only a warning until a rehearsal reaches it."""
        templates = template.with_inline()
        faults: list[Fault] = [fault for each in templates for fault in each.faults]
        return self.on(faults, Severity.WARNING) | self.on(templates)

    def on_rehearsal(self, rehearsal: Rehearsal, only: Selection | None = None) -> Hits:
        selection = self._enabled if only is None else only
        hits = self._on_deployments(rehearsal, selection)
        for resource in _deployed(rehearsal):
            if rules := _rules_for(Resource, resource.type_key, selection):
                self._run(rules, resource, error_if(resource.is_certain), hits)
        return hits

    def on_choice(self, rehearsal: Rehearsal) -> Hits:
        """Like `on_rehearsal` for the correctness rules, but it may leave out what an earlier choice has shown.

        Most resources come out the same under every choice. For those, only the rules that looked beyond the
        resource, through `Resource.estate`, are run again.
        """
        hits = self._on_deployments(rehearsal, self._correctness)
        for resource in filterfalse(_needs_another_choice, _deployed(rehearsal)):
            earlier = self._judged[resource.declaration, resource.name, resource.is_certain, resource.deployment.target]
            rules = next((rules for body, rules in earlier if body == resource.body.value), None)
            if rules is not None:
                self._run(rules, resource, Severity.WARNING, hits)
                continue
            looked_beyond = []
            for rule in _rules_for(Resource, resource.type_key, self._correctness):
                looks = rehearsal.looks_at_estate
                self._run((rule,), resource, Severity.WARNING, hits)
                if rehearsal.looks_at_estate != looks:
                    looked_beyond.append(rule)
            earlier.append((resource.body.value, looked_beyond))
        return hits

    def _on_deployments(self, rehearsal: Rehearsal, selection: Selection) -> Hits:
        hits: Hits = {}
        for fault, is_doubtful in rehearsal.faults:
            self._run(_rules_for(type(fault), "", selection), fault, error_if(not is_doubtful), hits)
        for deployment in rehearsal.deployments:
            self._run(_rules_for(Deployment, "", selection), deployment, error_if(deployment.is_certain), hits)
        return hits

    def _run(self, rules: Iterable[Rule], subject: object, ceiling: Severity, hits: Hits) -> None:
        for rule in rules:
            try:
                for problem in rule.check(subject):
                    _add(hits, rule, problem, ceiling)
            except Exception as error:
                self.crashes.add(rule.crash(self._path, error))


def _add(hits: Hits, rule: Rule, problem: Problem, ceiling: Severity) -> None:
    if not _is_about_build_token(rule, problem):
        hit = Hit(rule, problem, rule.severity.at_most(problem.at_most).at_most(ceiling))
        cause = (rule.id, problem.at.key(), problem.symbol)
        if cause not in hits or hit.severity.rank > hits[cause].severity.rank:
            hits[cause] = hit


def _needs_another_choice(resource: Resource) -> bool:
    """Behind an unknown condition, it clashes with a choice only for someone who asks for both."""
    chain = (resource, *resource.deployment.callers())
    return any(each.presence is Presence.MAYBE and not each.in_unknown_loop for each in chain)


def _deployed(rehearsal: Rehearsal) -> list[Resource]:
    return [each for one in rehearsal.deployments for each in one.resources if each.type and each.is_deployed]


def _is_about_build_token(rule: Rule, problem: Problem) -> bool:
    """A value such as `#{name}#` is replaced before Azure sees it, so it cannot be wrong yet."""
    is_value_rule = rule.category is Category.CORRECTNESS and rule.subject in (Resource, Deployment)
    return is_value_rule and isinstance(problem.at, Field) and holds_build_token(problem.at.value)
