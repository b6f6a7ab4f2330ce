"""JSON as Newtonsoft reads it for json().

It takes single quotes, bare names, comments, octal and hexadecimal numbers, stray commas and a missing closing bracket,
and ignores whatever follows the first value. Its `undefined` is read as null.
"""

import re
from typing import Any

from rules.arm.expressions.functions.dotnet.text import from_units
from rules.core.patterns import regex

_DEEPEST = 128
_BLANK = regex(r"(?:[\s\0]+|/\*.*?\*/|//[^\r\n]*)*+", re.DOTALL)
_STRING = regex(r""""((?:[^"\\]++|\\.)*+)"|'((?:[^'\\]++|\\.)*+)'""", re.DOTALL)
_ESCAPE = regex(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "\\": "\\", '"': '"', "'": "'", "/": "/"}
_NAME = regex(r"[\w$]+")
_WORD = regex(r"(true|false|null|undefined|NaN|-?Infinity)(?=[\s,\]}]|/[/*]|\Z)")
_WORDS = {"true": True, "false": False, "null": None, "undefined": None}
_NUMBER = regex(r"[-.0-9][-+.0-9a-fA-FxX]*+(?=[\s,\]})/]|\Z)")
_REAL = regex(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class NotJson(ValueError):
    pass


def read_json(text: str) -> Any:
    return _Reader(text).value(0)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def peek(self) -> str:
        self.take(_BLANK)
        return self.text[self.at : self.at + 1]

    def skip(self, character: str) -> bool:
        found = self.peek() == character
        self.at += found
        return found

    def expected(self, what: str) -> NotJson:
        where = f"at character {self.at + 1}" if self.at < len(self.text) else "at its end"
        return NotJson(f"{what} is missing {where}" if self.text.strip() else "it is empty")

    def value(self, depth: int) -> Any:
        if depth > _DEEPEST:
            raise NotJson(f"it is nested more than {_DEEPEST} deep")
        if self.skip("{"):
            return self.members(depth + 1)
        if self.skip("["):
            return self.items(depth + 1)
        if self.peek() == ",":
            return None
        if match := self.take(_STRING):
            return self.unescape(match)
        if match := self.take(_WORD):
            return _WORDS[match[0]] if match[0] in _WORDS else float(match[0])
        if match := self.take(_NUMBER):
            try:
                return _number(match[0])
            except ValueError:
                self.at = match.start()
        raise self.expected("a value")

    def items(self, depth: int) -> list[Any]:
        items = []
        while not self.skip("]"):
            items.append(self.value(depth))
            if self.ends("]"):
                break
        return items

    def members(self, depth: int) -> dict[str, Any]:
        members = {}
        while not self.skip("}"):
            match = self.take(_STRING) or self.take(_NAME)
            if not match:
                raise self.expected("a name")
            if not self.skip(":"):
                raise self.expected("a colon")
            members[self.unescape(match) if match.lastindex else match[0]] = self.value(depth)
            if self.ends("}"):
                break
        return members

    def ends(self, bracket: str) -> bool:
        if self.skip(","):
            return False
        if self.skip(bracket) or not self.peek():
            return True
        raise self.expected(f"a comma or {bracket}")

    def unescape(self, string: re.Match[str]) -> str:
        def character(escape: re.Match[str]) -> str:
            if len(escape[1]) > 1:
                return chr(int(escape[1][1:], 16))
            if escape[1] not in _ESCAPES:
                raise NotJson(f"the backslash at character {string.start() + escape.start() + 2} starts no escape")
            return _ESCAPES[escape[1]]

        return from_units(_ESCAPE.sub(character, string[0][1:-1]))


def _number(text: str) -> float:
    if len(text) > 380:
        raise ValueError(text)
    if len(text) > 1 and text[0] == "0" and text[1] not in ".eE":
        number = int(text, 16 if text[1] in "xX" else 8)
        if number >> 64:
            raise ValueError(text)
        return number - (number >> 63 << 64)
    if not _REAL.fullmatch(text):
        raise ValueError(text)
    return int(text) if text.lstrip("-").isdigit() else float(text)
