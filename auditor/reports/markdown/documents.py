"""Whole documents, put together from sections."""

from collections.abc import Sequence

from markupsafe import Markup

from auditor.compare.model import Comparison, Plan
from auditor.reports.markdown.escaping import suggestion_block
from auditor.reports.markdown.layout import Section, Shown, fitted
from auditor.reports.markdown.sections import change_sections, finding_sections, gap_sections, plan_sections, plan_tally
from auditor.reports.markdown.templating import Link, render
from auditor.reports.markdown.verdicts import audit_sentences, change_sentences
from rules.core.findings import Finding, Severity
from rules.core.merge import Result
from rules.core.wording import counted

BUDGET = 60_000
"""In bytes of UTF-8. GitHub refuses a comment of more than 65,536 characters."""
_MOST_SUGGESTED = 10_000


def render_comment(
    comparison: Comparison,
    plan: Plan | None = None,
    *,
    fail_on: Severity | None = Severity.ERROR,
    link: Link | None = None,
    footer: str = "",
    budget: int = BUDGET,
) -> str:
    """`link` gives the URL of a place in the head. `footer` is trusted Markdown."""
    result = comparison.result
    sentences = change_sentences(comparison, fail_on)
    sections = [*finding_sections(result, fail_on, link, new=True), *change_sections(comparison, link)]
    unchecked = set(result.unchecked)
    if plan:
        sentences += _plan_remarks(plan)
        sections += plan_sections(plan, link)
        unchecked.update(plan.unchecked)
    sections += gap_sections(result.incomplete, sorted(unchecked))
    notes = [f"Checked {counted(len(result.templates), 'template')} that this change can affect."]
    if existing := len(comparison.existing):
        notes.append(f"Not shown: {counted(existing, 'finding')} from before it.")
    return _document(sentences, sections, [*(notes if result.templates else []), *result.left_out], footer, budget)


def render_markdown(result: Result, fail_on: Severity | None = Severity.ERROR) -> str:
    sections = [*finding_sections(result, fail_on, None, new=False), *gap_sections(result.incomplete, result.unchecked)]
    notes = [f"Checked {counted(len(result.templates), 'template')}.", *result.left_out]
    if result.suppressed:
        notes.append(f"{counted(len(result.suppressed), 'finding')} suppressed.")
    if result.baseline and result.baseline.held_back:
        notes.append(f"{counted(result.baseline.held_back, 'finding')} held back by the baseline.")
    return _document(audit_sentences(result), sections, notes)


def render_plan(plan: Plan, link: Link | None = None) -> str:
    changing = len(plan.deployments)
    headline = f"{counted(changing, 'deployment')} {'changes' if changing == 1 else 'change'}"
    sentences = [headline if changing else "No change to the resources"]
    if plan.unchecked:
        sentences.append(f"{counted(len(plan.unchecked), 'item')} not checked")
    notes = [f"Unchanged after evaluation: {counted(plan.unchanged, 'deployment')}."] if plan.unchanged else []
    return _document(sentences, [*plan_sections(plan, link), *gap_sections((), plan.unchecked)], notes)


def render_review_comment(finding: Finding, suggestion: str | None = None) -> str:
    """`suggestion` replaces the commented lines, whole. The empty string deletes them."""
    block = None if suggestion is None or len(suggestion) > _MOST_SUGGESTED else suggestion_block(suggestion)
    return render("review", finding=finding, suggestion=Markup(block or ""))


def _plan_remarks(plan: Plan) -> list[str]:
    if any(change.refusal for deployment in plan.deployments for change in deployment.changes):
        return ["Deploying it would be refused"]
    if any(d.warnings or any(change.warning for change in d.changes) for d in plan.deployments):
        return ["Deploying it could lose data"]
    if plan_tally(plan):
        return []
    return ["No change to the resources that could be evaluated" if plan.unchecked else "No change to the resources"]


def _document(
    sentences: Sequence[str], sections: Sequence[Section], notes: Sequence[str], footer: str = "", budget: int = BUDGET
) -> str:
    def page(shown: Sequence[Shown]) -> str:
        return render("page", sentences=sentences, sections=shown, notes=notes, footer=Markup(footer))

    bare = f"stackaudit: {'. '.join(sentences)}. The details are left out for lack of room.\n"
    return fitted(sections, page, budget) or bare[: max(budget, 0)]
