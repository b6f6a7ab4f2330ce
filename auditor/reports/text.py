"""The report for a terminal, laid out as compilers do."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from auditor.reports.excerpt import Marker, excerpt
from auditor.reports.terminal import Colour, Terminal, printable
from rules.core.findings import Finding, Gap, Severity
from rules.core.merge import Result
from rules.core.wording import counted, listed
from rules.documents.lines import LINE_END

_COLOURS = {Severity.ERROR: Colour.RED, Severity.WARNING: Colour.YELLOW, Severity.NOTE: Colour.CYAN}
_PLAIN = Terminal()


def render_text(result: Result, text_of: Callable[[str], str | None], terminal: Terminal = _PLAIN) -> str:
    """`text_of` gives a file's text with its secrets overwritten, or None to leave out its excerpts."""

    @lru_cache(maxsize=32)
    def lines_of(path: str) -> Sequence[str]:
        text = text_of(path)
        return () if text is None else LINE_END.split(text)

    blocks = ["\n".join(_finding(finding, lines_of, terminal)) for finding in result.findings]
    if result.incomplete:
        blocks.append(_gaps(terminal.paint("Incomplete (stackaudit failed here):", Colour.RED), result.incomplete))
    if result.unchecked:
        blocks.append(_gaps(terminal.paint("Not checked:", Colour.BOLD), result.unchecked))
    clean = result.templates and not result.findings and not result.incomplete
    blocks.append(terminal.paint(summary_line(result), Colour.GREEN if clean else Colour.BOLD))
    return "\n\n".join(blocks) + "\n"


def summary_line(result: Result) -> str:
    counts = Counter(finding.severity for finding in result.findings)
    found = listed(counted(counts[level], level.value) for level in Severity if counts[level])
    if result.templates or found:
        sentences = [f"Checked {counted(len(result.templates), 'template')}: {found or 'no findings'}."]
    else:
        sentences = ["No templates found."]
    if result.suppressed:
        sentences.append(f"{counted(len(result.suppressed), 'finding')} suppressed.")
    if baseline := result.baseline:
        gone = counted(baseline.unmatched, "entry no longer matches", "entries no longer match")
        cure = f"; {gone}, which --write-baseline mends" if baseline.unmatched else ""
        sentences.append(f"The baseline holds back {counted(baseline.held_back, 'finding')}{cure}.")
    if result.incomplete:
        sentences.append(f"The audit of {counted(len({gap.path for gap in result.incomplete}), 'file')} broke off.")
    if result.unchecked:
        sentences.append(f"{counted(len(result.unchecked), 'item')} not checked.")
    return " ".join([*sentences, *result.left_out])


def _finding(finding: Finding, lines_of: Callable[[str], Sequence[str]], terminal: Terminal) -> Iterator[str]:
    colour = _COLOURS[finding.severity]
    places = [(finding.location, Marker("^", colour))]
    places += [(place.location, Marker("-", Colour.BLUE, printable(place.message))) for place in finding.related]
    margin = max(3, *(len(str(max(span.line, span.end_line))) for span, _ in places))

    def framed(gutter: str, frame: str, text: str = "") -> str:
        return f"{terminal.paint(f'{gutter:>{margin}}{frame}', Colour.BLUE)} {text}".rstrip(" ")

    title = terminal.paint(f"{finding.severity}[{finding.rule}]", colour)
    yield title + terminal.paint(f": {printable(finding.message)}", Colour.BOLD)
    for span, marker in places:
        rows = excerpt(lines_of(span.path), span, marker, terminal, terminal.width - margin - 3)
        address = f"{printable(span.path)}:{span.line}:{span.column}"
        yield framed("", "-->", address if rows or not marker.label else f"{address}: {marker.label}")
        if rows:
            yield framed("", " |")
            yield from (framed(row.gutter, " |", row.text) for row in rows)
    details = {"when": finding.when, "help": finding.help, "cloud error": finding.cloud_error}
    if fix := finding.fix:
        details["safe fix" if fix.is_safe else "unsafe fix"] = fix.title
    for name, text in details.items():
        if text:
            yield framed("", " =", f"{terminal.paint(name, Colour.BOLD)}: {printable(text)}")


def _gaps(heading: str, gaps: Sequence[Gap]) -> str:
    return "\n".join([heading, *(f"  - {printable(gap.path)}: {printable(gap.reason)}" for gap in gaps)])
