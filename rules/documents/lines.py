"""Offsets to lines and columns."""

import re
from bisect import bisect_right
from itertools import accumulate

from rules.core.findings import Location

LINE_END = re.compile(r"\r\n|\r|\n")
_FEW = 12


class Lines:
    def __init__(self, path: str, text: str) -> None:
        self._path, self._text = path, text
        self._asked = 0
        self._starts: list[int] = []

    def position(self, offset: int) -> tuple[int, int]:
        text = self._text
        self._asked += 1
        if self._asked <= _FEW:  # For most files, counting each time is quicker than a table.
            return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        self._starts = self._starts or list(accumulate([len(line) + 1 for line in text.split("\n")[:-1]], initial=0))
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def location(self, start: int, end: int) -> Location:
        return Location(self._path, *self.position(start), *self.position(end))
