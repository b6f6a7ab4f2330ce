"""Finds secrets by the names in a file's text, which also works for what is broken or commented out."""

import re
from collections.abc import Iterator

from rules.arm.redaction.literals import VALUE_KEYS, Span, secret_in
from rules.core.patterns import regex
from rules.core.secrets import SECRET_STEMS, looks_secret

_MEMBER = regex(r"""(?<![\w$.-])([\w$.-]++)["'\u201d]?[ \t]*+(?::|(?=["{]))[ \t]*+""")
_WHOLE_STRING = regex(r'"((?:[^"\\\n]|\\.)*+)"(?=[ \t]*+(?:[,}\n]|//|\Z))')
_REST_OF_LINE = regex(r"""(?!true\b|false\b|null\b)["'\u201c]?(.*?)["'\u201d]?[, \t]{0,40}$""", re.MULTILINE)
_STRING = regex(r'"((?:[^"\\\n]|\\.)*+)"?(\s*+:)?')
_SECURE_TYPE = regex(r"type\W{1,20}secure", re.IGNORECASE)
_MOST_SOUGHT, _LONGEST_LEAD = 64, 128
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_$.-"


def secure_in_text(text: str) -> Iterator[str]:
    """The names that are declared with a secure type."""
    owner = ""
    for match in _MEMBER.finditer(text):
        if text.startswith("{", match.end()) and match[1].lower() not in ("metadata", *VALUE_KEYS):
            owner = match[1].lower()
        elif _SECURE_TYPE.match(text, match.start()):
            yield owner


def spans_in_text(text: str, secure: set[str], is_broken: bool) -> Iterator[Span]:
    """Goes by the names alone: `"password": …`, and the next value or default after `"password": {`."""
    awaits_value = False
    offset = 0
    suspects = _suspects(text, secure) if not is_broken and text.isascii() else None
    while match := _next_member(text, offset, None if awaits_value else suspects):
        name, offset = match[1].lower(), match.end()
        is_awaited = awaits_value and name in VALUE_KEYS
        if is_broken and (is_awaited or name == "protectedsettings") and text.startswith(("{", "["), offset):
            end = _end_of_block(text, offset)
            for value in _STRING.finditer(text, offset, end):
                yield from secret_in(text, *value.span(1)) if value[2] is None else ()
            offset, awaits_value = end, False
        elif text.startswith("{", offset):
            awaits_value = awaits_value if name == "metadata" else looks_secret(match[1]) or name in secure
        elif is_awaited or looks_secret(match[1]):
            if value_text := _WHOLE_STRING.match(text, offset) or (is_broken and _REST_OF_LINE.match(text, offset)):
                yield from secret_in(text, *value_text.span(1))
                offset = value_text.end()
            awaits_value = awaits_value and is_broken


def _suspects(text: str, secure: set[str]) -> list[int] | None:
    """Where the words start that may name a secret, last first. Most of a file need not be read member by member."""
    if len(secure) > _MOST_SOUGHT:
        return None
    lowered, starts = text.lower(), set()
    joined = lowered.encode().translate(None, b"0123456789_$.-").decode()
    if any(joined.count(stem) != lowered.count(stem) for stem in SECRET_STEMS if len(stem) > 3):
        return None  # As in sec_ret.
    for stem in (*SECRET_STEMS, *filter(None, secure)):
        at = lowered.find(stem)
        while at >= 0:
            lead = lowered[max(at - _LONGEST_LEAD, 0) : at]
            length = len(lead) - len(lead.rstrip(_NAME_CHARACTERS))
            if length == _LONGEST_LEAD:
                return None
            starts.add(at - length)
            at = lowered.find(stem, at + len(stem))
    return sorted(starts, reverse=True)


def _next_member(text: str, offset: int, suspects: list[int] | None) -> re.Match[str] | None:
    if suspects is None:
        return _MEMBER.search(text, offset)
    while suspects:
        if (start := suspects.pop()) >= offset and (match := _MEMBER.match(text, start)):
            return match
    return None


def _end_of_block(text: str, start: int) -> int:
    """The end of the line, and of the lines below it that are indented further."""
    line = text[text.rfind("\n", 0, start) + 1 : start]
    indent = min(len(line) - len(line.lstrip()), 1000)
    end = re.compile(rf"\n[ \t]{{0,{indent}}}\S").search(text, start)
    return end.start() if end else len(text)
