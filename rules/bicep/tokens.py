"""Splits Bicep into tokens, as the compiler does. Any text is accepted."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

MAX_TOKENS = 1_000_000

_CODE = re.compile(
    r"""(?P<comment>//[^\n]*+|/\*.*?(?:\*/|\Z)) | (?P<block>'''.*?(?:'{3,}+|\Z))
    | (?P<word>[A-Za-z_]\w*+) | (?P<number>[0-9]++) | (?P<sign>\n|\S)""",
    re.DOTALL | re.VERBOSE | re.ASCII,
)
_PIECE = re.compile(r"(?:[^'\\$\n]++|\\[^\n]|\$(?!\{))*+(?P<end>'|\$\{)?")


class Token(NamedTuple):
    kind: str
    """comment, word, number, sign, string, block (a multi-line string) or piece (of an interpolated string)."""
    text: str
    start: int
    end: int


END = Token("sign", "\n", 0, 0)


def tokens_of(text: str) -> Iterator[Token]:
    in_string: list[bool] = []  # For each open brace, whether it began an interpolation.
    offset = 0
    while match := _CODE.search(text, offset):
        kind, (start, offset) = match.lastgroup or "", match.span()
        resumes = match[0] == "}" and bool(in_string) and in_string.pop()
        if match[0] == "{":
            in_string.append(False)
        elif (resumes or match[0] == "'") and (piece := _PIECE.match(text, offset)):
            offset = piece.end()
            kind = "string" if piece["end"] == "'" and not resumes else "piece"
            if piece["end"] == "${":
                in_string.append(True)
        yield Token(kind, text[start:offset], start, offset)


def doubtful_text(text: str) -> Iterator[str]:
    """The strings and comments that some release may take for code.

    Releases disagree on where a string ends once an interpolation spans lines, or stands in a multi-line string.
    """
    depth, is_in_doubt = 0, False
    for token in tokens_of(text):
        if token.kind == "piece":
            depth += token.text.endswith("${") - token.text.startswith("}")
        is_in_doubt |= depth > 0 and "\n" in token.text
        is_in_doubt |= token.kind == "block" and text.endswith("$", 0, token.start)
        if is_in_doubt and token.kind in ("string", "piece", "block", "comment"):
            yield token.text


def code_of(text: str) -> list[Token]:
    """It ends just past `MAX_TOKENS`."""
    return list(islice((token for token in tokens_of(text) if token.kind != "comment"), MAX_TOKENS + 1))
