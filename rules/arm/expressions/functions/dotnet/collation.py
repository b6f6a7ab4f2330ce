"""Ordering and searching under the invariant culture.

Follows Unicode's root collation for ASCII and accented Latin letters; other scripts go by code point.
"""

import unicodedata
from functools import lru_cache

from rules.arm.expressions.functions.dotnet.text import to_lower, unit_count
from rules.core.patterns import regex

_PUNCTUATION = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~"
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
_LIGATURES = str.maketrans({"ß": "s\u036fs", "æ": "a\u036fe", "œ": "o\u036fe", "ø": "o\u0338", "ł": "l\u0335"})
_PLAIN = regex(r"[\t-\r -~]*")


def is_plain(text: str) -> bool:
    """Whether comparing it by culture is the same as comparing it character by character."""
    return _PLAIN.fullmatch(text) is not None


def _is_ignored(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf") and character not in "\t\n\v\f\r\x85"


@lru_cache(maxsize=1024)
def sort_key(text: str) -> tuple[list[tuple[int, int]], list[int], list[bool]]:
    """Letters decide first, then accents, then letter case, with lower case first."""
    letters, accents, cases = [], [], []
    for original in unicodedata.normalize("NFKD", text):
        for character in "" if _is_ignored(original) else to_lower(original).translate(_LIGATURES):
            if unicodedata.combining(character):
                accents.append(_ACCENTS.find(character) + 1 or ord(character))
            else:
                letters.append(_weight(character))
                accents.append(0)
                cases.append(original.isupper())
    return letters, accents, cases


def _weight(character: str) -> tuple[int, int]:
    if character in _PUNCTUATION:
        return 0, _PUNCTUATION.index(character)
    category = unicodedata.category(character)
    if character == "\ufffd" or category[0] in "LMC":
        return 4, ord(character)
    return 3 if category[0] == "N" else 2 if category == "Sc" else 1, ord(character)


def _letters(text: str) -> tuple[list[str], list[int]]:
    """Each letter with its accents, in lower case, and the position where it starts."""
    letters: list[str] = []
    positions: list[int] = []
    position = 0
    for character in text:
        if letters and unicodedata.combining(character):
            letters[-1] = unicodedata.normalize("NFD", letters[-1] + character)
        elif not _is_ignored(character):
            letters.append(unicodedata.normalize("NFD", to_lower(character)))
            positions.append(position)
        position += unit_count(character)
    return letters, positions


def _folded(text: str) -> str:
    """With every letter fenced in, so that a plain search finds only whole ones."""
    return "".join(f"\0{letter}\1" for letter in _letters(text)[0])


def find(text: str, wanted: str, *, last: bool = False) -> int:
    """Ignores letter case."""
    search = str.rfind if last else str.find
    if wanted and is_plain(text) and is_plain(wanted):
        return search(text.lower(), wanted.lower())
    haystack, needle = _folded(text), _folded(wanted)
    if not needle:
        return max(unit_count(text) - 1, 0) if last else 0
    found = search(haystack, needle)
    return found if found < 0 else _letters(text)[1][haystack.count("\0", 0, found)]


def starts_with(text: str, start: str) -> bool:
    fold = str.lower if is_plain(text + start) else _folded
    return fold(text).startswith(fold(start))


def ends_with(text: str, end: str) -> bool:
    fold = str.lower if is_plain(text + end) else _folded
    return fold(text).endswith(fold(end))
