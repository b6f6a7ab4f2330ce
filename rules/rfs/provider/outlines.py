"""The shipped names of every type's members, which serve where its schema is not installed.

A line holds a type's key and then its members: `name{ … }` is a nested block, and `*` stands for members that are
not listed.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from rules.rfs.provider.schemas import Member, Schema

TABLE = Path(__file__).with_name("outlines.txt")


def outline_of(key: str) -> Schema | None:
    """`key` is by `key_of`. An outline knows nothing of values or of replacement, and proves no error."""
    line = _lines().get(key)
    return None if line is None else _schema_from(iter(line.split()))


@cache
def _lines() -> dict[str, str]:
    return dict(line.split(" ", 1) for line in TABLE.read_text(encoding="utf-8").splitlines())


def _schema_from(words: Iterator[str]) -> Schema:
    members, is_open = {}, False
    while (word := next(words, "}")) != "}":
        if word == "*":
            is_open = True
        else:
            block = _schema_from(words) if word.endswith("{") else None
            members[word.rstrip("{")] = Member("block" if block else "any", block=block)
    return Schema(members, is_open=is_open)


def words_of(row: dict[str, Any]) -> Iterator[str]:
    """A row of the catalog, as the table has it. What read-only lists hold is left out for its bulk."""
    for name, flags in sorted(row["members"].items()):
        if (inner := row.get("blocks", {}).get(name)) and flags.startswith("block") and "read_only" not in flags:
            yield from (f"{name}{{", *words_of(inner), "}")
        else:
            yield name
    if row.get("open"):
        yield "*"
