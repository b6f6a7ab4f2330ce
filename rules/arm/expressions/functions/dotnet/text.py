"""Strings as rows of UTF-16 units."""

import re

from rules.core.patterns import regex

WHITESPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_ASTRAL = regex("[\U00010000-\U0010ffff]")


class BadFormat(ValueError):
    """A number or date format that .NET refuses."""


def extra_units(text: str) -> int:
    return 0 if text.isascii() else len(_ASTRAL.findall(text))


def unit_count(text: str) -> int:
    return len(text) + extra_units(text)


def cut(text: str, start: int, stop: int | None) -> str:
    """A slice by units, which may halve a surrogate pair."""
    if not extra_units(text):
        return text[start:stop]
    data = text.encode("utf-16-le", "surrogatepass")
    return data[start * 2 : None if stop is None else stop * 2].decode("utf-16-le", "surrogatepass")


def from_units(text: str) -> str:
    """Joins the halves of surrogate pairs."""
    return text if text.isascii() else text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def utf8(text: str) -> bytes:
    """Half a surrogate pair becomes the replacement character."""
    return (text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", from_units(text))).encode()


def to_lower(text: str) -> str:
    """Character by character, so the length never changes."""
    return text.lower() if text.isascii() else "".join(_single(c, c.lower()) for c in text)


def to_upper(text: str) -> str:
    if text.isascii():
        return text.upper()
    return "".join(c if c == "\u0131" else _single(_single(c, c.title()), c.upper()) for c in text)


def _single(fallback: str, mapped: str) -> str:
    return mapped if len(mapped) == 1 else fallback
