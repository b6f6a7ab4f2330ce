"""Evaluated values as plain data that is fit to show."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules.core.secrets import scrub
from rules.rfs.hcl.values import HclSet, Value, is_secret, to_json
from rules.rfs.secrecy import names_secret
from rules.rfs.settings import Settings, Stack

MASK = "***"

_SHORTEST_SOUGHT = 6
"""A shorter secret would be found in harmless text."""


def members_of(value: Value) -> dict[str, Value] | None:
    if isinstance(value, Settings):
        return {name: each for name, each in value.values.items() if each is not None}
    return value if isinstance(value, dict) else None


def is_secret_member(name: str, members: dict[str, Value]) -> bool:
    labels = (members.get(each) for each in ("name", "key") if name == "value")
    return names_secret(name) or any(isinstance(label, str) and names_secret(label) for label in labels)


class Masker:
    """A text that is given as a secret anywhere in the stack is masked everywhere in it."""

    def __init__(self, stack: Stack) -> None:
        self._secrets = {text for each in stack.resources for text in _secrets_in(each.settings, False)}

    def __call__(self, value: Value, is_hidden: bool = False) -> Any:
        if (members := members_of(value)) is not None:
            return {key: self(each, is_hidden or is_secret_member(key, members)) for key, each in members.items()}
        if isinstance(value, list | HclSet):
            return [self(each, is_hidden) for each in value]
        if is_secret(value) or (is_hidden and not isinstance(value, bool)):
            return MASK
        shown = to_json(value)
        if not isinstance(shown, str):
            return shown
        inner = _decoded(shown)
        is_telling = scrub(inner) != inner or any(each in shown or each in inner for each in self._secrets)
        return MASK if is_telling else scrub(shown)


def _decoded(text: str) -> str:
    """Scripts are often given in Base64."""
    with suppress(ValueError):
        return base64.b64decode(text, validate=True).decode()
    return ""


def _secrets_in(value: Value, is_hidden: bool) -> Iterator[str]:
    if (members := members_of(value)) is not None:
        for key, each in members.items():
            yield from _secrets_in(each, is_hidden or is_secret_member(key, members))
    elif isinstance(value, list | HclSet):
        for each in value:
            yield from _secrets_in(each, is_hidden)
    elif is_hidden and isinstance(value, str) and len(value) >= _SHORTEST_SOUGHT:
        yield value
