"""Which releases of the provider have which types."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PREFIX = "huaweicloud_"
TABLE = Path(__file__).with_name("types.txt")
"""The newest release, then lines of `KIND FIRST LAST NAME...`. The last release is `-` while a type lives."""

Release = tuple[int, ...]


def release(version: str) -> Release:
    """`1.68` or `v1.68.0` in a form that compares."""
    return (*map(int, re.findall(r"[0-9]{1,9}", version)), 0, 0, 0)[:3]


def dotted(version: Release) -> str:
    return ".".join(map(str, version))


def key_of(kind: str, name: str) -> str:
    """A type as the tables name it: `huaweicloud_vpc` is the resource, and `data.huaweicloud_vpc` the data source."""
    return name if kind == "resource" else f"{kind}.{name}"


@dataclass(frozen=True, slots=True)
class Life:
    first: Release | None = None
    last: Release | None = None


@cache
def shipped_types() -> tuple[Release, dict[str, Life]]:
    """The newest release that the table covers, and every type that there has been, by `key_of`."""
    newest, *lines = TABLE.read_text(encoding="utf-8").splitlines()
    types = {}
    for kind, first, last, *names in map(str.split, lines):
        life = Life(release(first), None if last == "-" else release(last))
        types.update({key_of(kind, PREFIX + name): life for name in names})
    return release(newest), types
