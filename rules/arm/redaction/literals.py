"""Which part of a value that is known to be a secret has to be masked."""

import re
from collections.abc import Iterator

from rules.core.patterns import regex

Span = tuple[int, int]
VALUE_KEYS = ("value", "defaultvalue", "allowedvalues", "securevalue")
_PLACEHOLDER = regex(r"GEN-[A-Z0-9_-]+|GET-PREREQ-[\w-]+")
_PLAIN_LITERAL = regex(r"\[\s*'((?:[^']|'')*+)'\s*\]")
_TOKEN = regex(r"'(?P<text>(?:[^']|'')*+)'?|(?P<call>\b\w++\s*+|)[(\[]|[)\]]")
_WORD = regex(r"[^\s=;/]+")
_JOINING = frozenset(("base64", "coalesce", "concat", "format", "if", "string", "tolower", "toupper"))


def secret_in(text: str, start: int, end: int) -> Iterator[Span]:
    """The secret in a value's text: all of it, unless it is blank, a placeholder or an expression."""
    written = text[start:end]
    if constant := _PLAIN_LITERAL.fullmatch(written):
        yield start + constant.start(1), start + constant.end(1)
    elif _is_expression(written):
        yield from _pieces(text, start, end)
    elif written.strip() and not _PLACEHOLDER.fullmatch(written):
        yield start, end


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """The words that an expression joins into its value. The frame of a command or a connection string is no secret."""
    inside: list[bool] = []
    for token in _TOKEN.finditer(text, start + 1, end - 1):
        if token["call"] is not None:
            inside.append(token["call"].strip().lower() in _JOINING)
        elif token["text"] is None:
            del inside[-1:]
        elif all(inside) and _WORD.fullmatch(token["text"]):
            yield token.span("text")


def _is_expression(written: str) -> bool:
    return bool(re.match(r"\[\s*[\w.]+\s*\(", written)) and written.rstrip().endswith("]")
