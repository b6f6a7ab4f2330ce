"""Offsets to lines and columns."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from rules.core.findings import Location

LINE_END = re.compile(r"\r\n|\r|\n")


class Lines:
    def __init__(self, path: str, text: str) -> None:
        self._path, self._text = path, text

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self._text.split("\n")[:-1]], initial=0))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def location(self, start: int, end: int) -> Location:
        return Location(self._path, *self.position(start), *self.position(end))
