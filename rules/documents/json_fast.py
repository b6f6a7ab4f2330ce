"""Reads well-formed JSON with the C scanner, and works out positions only when asked."""

import gc
import json
import math
import re
from typing import Any

from rules.documents.document import Extent, Members
from rules.documents.json_faults import MAX_DEPTH, MAX_NUMBER_LENGTH

_COMMENT = r"//[^\n]*+|/\*.*?\*/"
# One match runs up to the next comment or trailing comma, so Python is entered only once for each.
_UP_TO_EXTRA = re.compile(
    rf"""(?:[^"'/,]++|"(?:[^"\\]++|\\.)*+"|,(?!(?>\s++|{_COMMENT})*+[\]}}]))*+((?>{_COMMENT})(?!\s*+:)|,)?""",
    re.DOTALL,
)
_EMPTY_BEFORE_COMMA = ("[", "{", ",", ":")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SEPARATORS = re.compile(r"[\s,:]*")


def _integer(literal: str) -> int:
    if len(literal) > MAX_NUMBER_LENGTH:
        raise ValueError("the number is too long")
    return int(literal)


def _real(literal: str) -> float:
    if len(literal) > MAX_NUMBER_LENGTH or math.isinf(number := float(literal)):
        raise ValueError("the number is too large")
    return number


_DECODER = json.JSONDecoder(strict=False, parse_int=_integer, parse_float=_real, parse_constant=str)


class LazyMembers:
    """Finds the members of a value in well-formed JSON by letting the C scanner step over each."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[int, Members] = {}

    def __call__(self, offset: int) -> Members:
        if offset not in self._known:
            self._known[offset] = self._scan(offset)
        return self._known[offset]

    def _scan(self, offset: int) -> Members:
        text = self._text
        if offset < 0:
            start, end = self._next(0), len(text.rstrip())
            return {0: Extent(start, end, start, end)}
        members: dict[str | int, Extent] = {}
        if text[offset] not in "{[":
            return members
        start = self._next(offset + 1)
        while text[start] not in "}]":
            first, end = _DECODER.raw_decode(text, start)
            if text[offset] == "[":
                members[len(members)] = Extent(start, end, start, end)
            else:
                key_end, value_start = end, self._next(end)
                end = _DECODER.raw_decode(text, value_start)[1]
                members[first] = Extent(start, key_end, value_start, end)
            start = self._next(end)
        return members

    def _next(self, offset: int) -> int:
        separators = _SEPARATORS.match(self._text, offset)
        return separators.end() if separators else offset


def read_well_formed(text: str) -> tuple[Any, LazyMembers] | None:
    """The data and its positions, or None where the tolerant parser is needed."""
    if _SURROGATE.search(text):
        return None
    try:
        try:
            root = _DECODER.decode(text)
        except json.JSONDecodeError:
            text = _without_extras(text)
            root = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return None if _is_too_deep(root) else (root, LazyMembers(text))


def least_sent(text: str) -> int:
    """A lower bound of the size that is left once a client has stripped comments, white space and escapes."""
    text = _without_extras(text)
    return len(text) - sum(map(text.count, " \t\n\\")) - 4 * text.count("\\u")


def _without_extras(text: str) -> str:
    """Comments and trailing commas become spaces, so that offsets stay as they are."""
    parts: list[str] = []
    offset = 0
    last = ""
    while (match := _UP_TO_EXTRA.match(text, offset)) and match[1]:
        kept = text[offset : match.start(1)]
        last = kept.rstrip()[-1:] or last
        if match[1] == "," and last in _EMPTY_BEFORE_COMMA:
            break
        parts += (kept, " " * len(match[1]))
        offset = match.end()
    return "".join(parts) + text[offset:]


def _is_too_deep(root: Any) -> bool:
    level = [root]
    for _ in range(MAX_DEPTH):
        # The collector lists the children of a whole level in one call, many times faster than a walk in Python.
        level = gc.get_referents(*level)
        if not level:
            return False
    return any(isinstance(value, dict | list) for value in level)
