"""Turns the compiler's errors into causes with a place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.bicep.compiler import Diagnostic
from rules.bicep.outline import Outline
from rules.core.findings import Location, digest
from rules.core.secrets import scrub
from rules.documents.place import FixedPlace

_FOLLOW_UPS = frozenset({"BCP062", "BCP104"})
_GIVEN_TEXT = re.compile(r"((?:provided value|enclosing array expected an item).*? (?:is|was) of type )\".*'.*\"")
_WORD = re.compile(r"\w+|.?")


@dataclass(frozen=True, slots=True)
class CompileError:
    code: str
    message: str
    place: FixedPlace


def causes(errors: Sequence[Diagnostic], outlines: Mapping[str, Outline]) -> list[CompileError]:
    """Without the errors that only say that something else has one."""
    first = [error for error in errors if error.code not in _FOLLOW_UPS] or errors
    return [_located(error, outlines) for error in first]


def line_of(error: Diagnostic, outlines: Mapping[str, Outline]) -> tuple[str, str]:
    """The text before the error, and from it on."""
    lines = outlines[error.path].text.split("\n") if error.path in outlines else []
    line = lines[error.line - 1] if 0 < error.line <= len(lines) else ""
    before = line.encode("utf-16-le")[: 2 * (error.column - 1)].decode("utf-16-le", "ignore")
    return before, line[len(before) :]


def _located(error: Diagnostic, outlines: Mapping[str, Outline]) -> CompileError:
    before, rest = line_of(error, outlines)
    column = len(before) + 1
    location = Location(error.path, error.line, column, error.line, column + len(_WORD.findall(rest)[0]))
    outline = outlines.get(error.path)
    above = [
        node.name
        for node in (outline.root.children if outline else ())
        if outline and outline.lines.position(node.start)[0] <= error.line
    ]
    # A literal's type is its text, which may be a password.
    message = scrub(_GIVEN_TEXT.sub(r"\1string" if "{" not in error.message else r"\1object", error.message))
    word = rest.split()[0] if rest[:1].isalpha() else ""
    return CompileError(error.code, message, FixedPlace(location, digest(error.code, *above[-1:], word)))
