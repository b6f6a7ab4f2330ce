"""Finds secrets by where they stand in a file's data."""

import re
from collections.abc import Iterator
from typing import Any

from rules.arm.recognition import member
from rules.arm.redaction.literals import VALUE_KEYS, Span, secret_in
from rules.core.patterns import regex
from rules.core.secrets import looks_secret
from rules.documents.document import Document, JsonPath

_SECURE_TYPES = ("securestring", "secureobject")
_TELLING_KEYS = frozenset((*VALUE_KEYS, "properties", "protectedsettings"))
_SECTIONS = frozenset(("parameters", "outputs", "variables"))
_PARTS = frozenset(("$ref", "properties", "items", "additionalproperties"))
_TAKEN_WHOLE = regex(
    r'"([\w$.-]++)"\s*+:\s*+(?:\{\s*+"value"\s*+:\s*+)?"\[\s*+(?:variables|parameters)\(\'([^\']++)\'\)\s*+\]"',
    re.IGNORECASE,
)


class Finder:
    def __init__(self, document: Document, secure_in_linked: set[str]) -> None:
        self._document = document
        self._secure_in_linked = secure_in_linked
        # What a password is taken from is one too, whatever it is called.
        self._feeding = {name.lower() for key, name in _TAKEN_WHOLE.findall(document.text) if looks_secret(key)}

    def in_template(self, template: Any, path: JsonPath, secure: set[str]) -> Iterator[Span]:
        """Also for a parameter file and for the properties of a deployment, which have `parameters` too."""
        if not isinstance(template, dict):
            yield from self._anywhere(template, path)
            return
        if not _SECTIONS.isdisjoint(map(str.lower, template)):
            secure = secure | secure_names(template) | secure_names(member(template, "template"))
            if member(template, "templatelink") is not None:
                secure |= self._secure_in_linked
        for key, value in template.items():
            if key.lower() not in _TELLING_KEYS and not looks_secret(key):
                if type(value) is not dict and type(value) is not list:
                    continue
                if key.lower() not in _SECTIONS:
                    yield from self._anywhere(value, (*path, key))
                    continue
            if key.lower() in _SECTIONS and isinstance(value, dict):
                is_variable = key.lower() == "variables"
                for name, slot in value.items():
                    is_secure = name.lower() in self._feeding or (not is_variable and name.lower() in secure)
                    yield from self._member(name, slot, (*path, key, name), is_secure)
            else:
                yield from self._member(key, value, (*path, key), _holds_secret(template, key.lower()))

    def _member(self, name: str, value: Any, path: JsonPath, is_secure: bool) -> Iterator[Span]:
        is_secure = is_secure or name.lower() == "securevalue"
        if name.lower() == "protectedsettings":
            yield from self._literals(value, path)
        elif not is_secure and not looks_secret(name):
            yield from self._anywhere(value, path)
        elif not isinstance(value, dict) or name.lower() in VALUE_KEYS:
            yield from self._literals(value, path)
        else:
            for key, inner in value.items():
                yield from self._member(key, inner, (*path, key), key.lower() in VALUE_KEYS)

    def _anywhere(self, value: Any, path: JsonPath) -> Iterator[Span]:
        if isinstance(value, dict):
            yield from self.in_template(value, path, set())
        elif isinstance(value, list):
            for index, item in enumerate(value):
                yield from self._anywhere(item, (*path, index)) if type(item) is not str else ()

    def _literals(self, value: Any, path: JsonPath) -> Iterator[Span]:
        if isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self._literals(inner, (*path, key))
        elif value is not None and not isinstance(value, bool):
            _, _, start, end = self._document.extent(path)
            quoted = self._document.text.startswith(('"', "'"), start)
            yield from secret_in(self._document.text, start + quoted, end - quoted)


def _holds_secret(owner: dict[str, Any], key: str) -> bool:
    """The value of a setting such as {"name": "DB_PASSWORD", "value": ...}, a secure output or a vault's secret."""
    if key == "properties":
        return str(member(owner, "type")).lower().rpartition("/")[2] == "secrets"
    if key not in VALUE_KEYS:
        return False
    name = member(owner, "name")
    return (isinstance(name, str) and looks_secret(name)) or str(member(owner, "type")).lower() in _SECURE_TYPES


def secure_names(template: Any) -> set[str]:
    parameters = member(template, "parameters")
    if not isinstance(parameters, dict):
        return set()
    definitions = member(template, "definitions")
    return {name.lower() for name, declared in parameters.items() if _is_secure(declared, definitions)}


def _is_secure(declared: Any, definitions: Any) -> bool:
    """Whether the type is secure or has a secure part."""
    followed: set[str] = set()
    pending = [declared]
    while pending:
        current = pending.pop()
        if str(member(current, "type")).lower() in _SECURE_TYPES:
            return True
        if not isinstance(current, dict) or _PARTS.isdisjoint(map(str.lower, current)):
            continue
        reference = member(current, "$ref")
        if isinstance(reference, str) and reference not in followed:
            followed.add(reference)
            pending.append(member(definitions, reference.rpartition("/")[2].lower()))
        properties = member(current, "properties")
        pending += properties.values() if isinstance(properties, dict) else ()
        pending += filter(None, (member(current, "items"), member(current, "additionalproperties")))
    return False
