"""Addresses such as `module.net[0].huaweicloud_vpc.main["a"]`, taken apart."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.rfs.hcl.evaluation import constant
from rules.rfs.hcl.syntax import Dotted, Expression, Name, Traversal
from rules.rfs.hcl.values import Value

ANY_KEY = "[*]"

_KEY = r'\[(?:\d+|\*|".*?")\](?=[.\[]|\Z)'
_STEP = re.compile(rf"((?:data\.)?[^.\[]+\.[^.\[]+)({_KEY})?", re.DOTALL)


class Step(NamedTuple):
    name: str
    """`module.net` or `huaweicloud_vpc.main`."""
    key: str = ""
    """With its brackets."""

    @property
    def is_module(self) -> bool:
        return self.name.startswith("module.")


Address = tuple[Step, ...]


def parsed(text: str) -> Address:
    return tuple(Step(*each) for each in _STEP.findall(text))


def text_of(address: Address) -> str:
    return ".".join(step.name + step.key for step in address)


def names_of(address: Address) -> tuple[str, ...]:
    """The address of the block, which all its copies share."""
    return tuple(step.name for step in address)


def may_be_same(first: Address, second: Address) -> bool:
    keys = ((one.key, other.key) for one, other in zip(first, second, strict=True))
    return names_of(first) == names_of(second) and all(one == other or ANY_KEY in (one, other) for one, other in keys)


def path_in(expression: Expression, value_of: Callable[[Expression], Value] = constant) -> list[str | int | None]:
    """The steps of what is written as an address. A key is quoted, and None if unknown. Empty for anything else."""
    if isinstance(expression, Name):
        return list(expression.steps)
    if not isinstance(expression, Traversal) or not (steps := path_in(expression.base, value_of)):
        return []
    for step in expression.steps:
        key = step.key if isinstance(step, Dotted) else value_of(step) if isinstance(step, Expression) else None
        is_quoted = isinstance(key, str) and not isinstance(step, Dotted)
        steps.append(f'"{key}"' if is_quoted else key if isinstance(key, str | int) else None)
    return steps


def written(steps: list[str | int | None]) -> str:
    parts = (
        ANY_KEY if step is None else f".{step}" if isinstance(step, str) and step[0] != '"' else f"[{step}]"
        for step in steps
    )
    return "".join(parts).removeprefix(".")
