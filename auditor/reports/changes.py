"""A plan, and the tail of a comparison, as text and JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from auditor.compare.model import Action, Comparison, DeploymentPlan, Order, Plan
from auditor.reports.json_report import dumped
from auditor.reports.terminal import printable
from rules.core.wording import counted

_SIGNS = {
    Action.ADD: "+",
    Action.CHANGE: "~",
    Action.REMOVE: "-",
    Action.IMPORT: "<",
    Action.MOVE: ">",
    Action.FORGET: ".",
}
_ORDERS = {Order.DELETE_THEN_ADD: "-/+", Order.ADD_THEN_DELETE: "+/-"}
_ALWAYS_COUNTED = (Action.ADD, Action.CHANGE, Action.REMOVE)


def comparison_text(comparison: Comparison) -> str:
    """What follows the new findings."""
    lines = [f"Fixed: {each.location.path}: {each.rule}: {each.message}" for each in comparison.fixed]
    lines += [
        f"Newly suppressed: {each.location.path}:{each.location.line}: {each.finding.rule}: {each.reason}"
        for each in comparison.new_suppressions
    ]
    new, fixed, existing = map(len, (comparison.result.findings, comparison.fixed, comparison.existing))
    lines.append(f"Against the base: {new:,} new, {fixed:,} fixed, {existing:,} already there.")
    return "".join(f"{printable(line)}\n" for line in lines)


def plan_text(plan: Plan) -> str:
    lines = [line for each in plan.deployments for line in _deployment(each)]
    lines += dict.fromkeys(f"Note: {note}" for each in plan.deployments for note in each.notes)
    lines += [f"Not checked: {gap.path}: {gap.reason}" for gap in plan.unchecked]
    counts = Counter(change.action for each in plan.deployments for change in each.changes)
    tally = (f"{counts[action]:,} to {action}" for action in Action if counts[action] or action in _ALWAYS_COUNTED)
    summary = f"Plan: {', '.join(tally)}." if counts else "No change."
    if plan.unchanged:
        summary += f" Unchanged after evaluation: {counted(plan.unchanged, 'deployment')}."
    return "".join(f"{printable(line)}\n" for line in (*lines, summary))


def _deployment(plan: DeploymentPlan) -> Iterator[str]:
    yield f"In {plan.template}, with {plan.parameters or 'its defaults'}:"
    yield from (f"  ! {warning}" for warning in plan.warnings)
    for change in plan.changes:
        sign = _ORDERS[change.order] if change.order else _SIGNS[change.action]
        moved = f" (moved from {change.moved_from})" if change.moved_from else ""
        # An address holds its type already.
        title = change.name if f".{change.type}." in f".{change.name}" else f"{change.type} {change.name}"
        yield f"  {sign} {title}{moved}"
        for each in change.properties:
            forces = " (forces replacement)" if each.forces_replacement else ""
            yield f"      .{each.path}: {each.old or '(not set)'} -> {each.new or '(not set)'}{forces}"
        if change.reason:
            yield f"      {change.reason}"
        yield from (f"      ! {each}" for each in (change.warning, change.refusal) if each)
    yield ""


def plan_json(plan: Plan) -> str:
    return dumped({"version": 1} | asdict(plan))
