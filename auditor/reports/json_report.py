"""The JSON report. Its fields are a promise to scripts."""

import io
import json
from collections import Counter
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Any

from rules.core.findings import Finding, Fix, Severity, Suppressed
from rules.core.merge import Result

if TYPE_CHECKING:
    from auditor.compare.model import Comparison


def render_json(result: Result, comparison: "Comparison | None" = None) -> str:
    counts = Counter(finding.severity for finding in result.findings)
    document = {
        "version": 1,
        "findings": [finding_as_json(finding) for finding in result.findings],
        **(_comparison_as_json(comparison) if comparison else {}),
        "suppressed": [_suppressed_as_json(each) for each in result.suppressed],
        **({"baseline": asdict(result.baseline)} if result.baseline else {}),
        "incomplete": [{"path": gap.path, "reason": gap.reason} for gap in result.incomplete],
        "unchecked": [{"path": gap.path, "reason": gap.reason} for gap in result.unchecked],
        **({"left_out": list(result.left_out)} if result.left_out else {}),
        "summary": {"templates": len(result.templates)} | {level.value: counts[level] for level in Severity},
    }
    return dumped(document)


def dumped(document: object) -> str:
    """JSON that cannot command the log of a CI job, which obeys `##[` anywhere in a line."""
    text = io.StringIO()
    pieces = json.JSONEncoder(indent=2).iterencode(document)
    # `json.dumps` would hold every little piece at once, which takes ten times the memory of the text.
    while some := "".join(islice(pieces, 10_000)):
        text.write(some)
    text.write("\n")
    return text.getvalue().replace("##", r"#\u0023")


def finding_as_json(finding: Finding) -> dict[str, Any]:
    at = finding.location
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "category": finding.category.value,
        "path": at.path,
        "line": at.line,
        "column": at.column,
        "end_line": at.end_line,
        "end_column": at.end_column,
        "message": finding.message,
        "help": finding.help,
        "cloud_error": finding.cloud_error,
        "when": finding.when,
        "related": [
            {"path": r.location.path, "line": r.location.line, "column": r.location.column, "message": r.message}
            for r in finding.related
        ],
        "fix": _fix_as_json(finding.fix) if finding.fix else None,
        "fingerprint": finding.fingerprint,
    }


def _comparison_as_json(comparison: "Comparison") -> dict[str, Any]:
    return {
        "fixed": [finding_as_json(finding) for finding in comparison.fixed],
        "existing": [finding_as_json(finding) for finding in comparison.existing],
        "new_suppressions": [_suppressed_as_json(each) for each in comparison.new_suppressions],
    }


def _suppressed_as_json(suppressed: Suppressed) -> dict[str, Any]:
    at = suppressed.location
    suppression = {"reason": suppressed.reason, "path": at.path, "line": at.line, "column": at.column}
    return finding_as_json(suppressed.finding) | {"suppression": suppression}


def _fix_as_json(fix: Fix) -> dict[str, Any]:
    edits = [asdict(edit.location) | {"text": edit.text} for edit in fix.edits]
    return {"title": fix.title, "safe": fix.is_safe, "edits": edits}
