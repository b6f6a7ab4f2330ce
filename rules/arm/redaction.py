"""A file's text, fit to show beside a finding."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from rules.arm.deployment.library import read_within_limit
from rules.arm.pairing import Pairing
from rules.arm.recognition import member
from rules.core.patterns import regex
from rules.core.secrets import SECRET_STEMS, credential_spans, looks_secret, overwritten
from rules.core.source import Source, Unreadable
from rules.documents.document import Document, JsonPath
from rules.documents.json_reader import read_json

Span = tuple[int, int]

_SECURE_TYPES = ("securestring", "secureobject")
_VALUE_KEYS = ("value", "defaultvalue", "allowedvalues", "securevalue")
_TELLING_KEYS = frozenset((*_VALUE_KEYS, "properties", "protectedsettings"))
_SECTIONS = frozenset(("parameters", "outputs", "variables"))
_PARTS = frozenset(("$ref", "properties", "items", "additionalproperties"))
_PLACEHOLDER = regex(r"GEN-[A-Z0-9_-]+|GET-PREREQ-[\w-]+")
_PLAIN_LITERAL = regex(r"\[\s*'((?:[^']|'')*+)'\s*\]")
_MEMBER = regex(r"""(?<![\w$.-])([\w$.-]++)["'\u201d]?[ \t]*+(?::|(?=["{]))[ \t]*+""")
_WHOLE_STRING = regex(r'"((?:[^"\\\n]|\\.)*+)"(?=[ \t]*+(?:[,}\n]|//|\Z))')
_REST_OF_LINE = regex(r"""(?!true\b|false\b|null\b)["'\u201c]?(.*?)["'\u201d]?[, \t]{0,40}$""", re.MULTILINE)
_STRING = regex(r'"((?:[^"\\\n]|\\.)*+)"?(\s*+:)?')
_SECURE_TYPE = regex(r"type\W{1,20}secure", re.IGNORECASE)
_FILE_NAME = regex(r"""(?<=["'}])[\w./-]{1,200}\.json\b""")
_TAKEN_WHOLE = regex(
    r'"([\w$.-]++)"\s*+:\s*+(?:\{\s*+"value"\s*+:\s*+)?"\[\s*+(?:variables|parameters)\(\'([^\']++)\'\)\s*+\]"',
    re.IGNORECASE,
)
_TOKEN = regex(r"'(?P<text>(?:[^']|'')*+)'?|(?P<call>\b\w++\s*+|)[(\[]|[)\]]")
_WORD = regex(r"[^\s=;/]+")
_JOINING = frozenset(("base64", "coalesce", "concat", "format", "if", "string", "tolower", "toupper"))
_MOST_LINKS = 50
_MOST_SOUGHT, _LONGEST_LEAD = 64, 128
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_$.-"


def redacted_text(source: Source, path: str) -> str:
    """Secrets are overwritten with `*`, so lines and columns stay as they are. Empty if the file cannot be read."""
    document = _read(source, path)
    template = Pairing(source).template_of(path)
    secure = _declared_secure(_read(source, template) if template else document)
    finder = _Finder(document, _secure_in_linked(source, document))
    spans = [*credential_spans(document.text), *finder.in_template(document.root, (), secure)]
    # What is broken, commented out or overridden by an equal key is not in the data, so the text is searched too.
    spans += _in_text(document.text, secure, is_broken=not document.usable)
    return overwritten(document.text, spans)


class _Finder:
    """Finds secrets by where they stand in the data."""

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
            secure = secure | _secure_names(template) | _secure_names(member(template, "template"))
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
        elif not isinstance(value, dict) or name.lower() in _VALUE_KEYS:
            yield from self._literals(value, path)
        else:
            for key, inner in value.items():
                yield from self._member(key, inner, (*path, key), key.lower() in _VALUE_KEYS)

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
            yield from _literal(self._document.text, start + quoted, end - quoted)


def _holds_secret(owner: dict[str, Any], key: str) -> bool:
    """The value of a setting such as {"name": "DB_PASSWORD", "value": ...}, a secure output or a vault's secret."""
    if key == "properties":
        return str(member(owner, "type")).lower().rpartition("/")[2] == "secrets"
    if key not in _VALUE_KEYS:
        return False
    name = member(owner, "name")
    return (isinstance(name, str) and looks_secret(name)) or str(member(owner, "type")).lower() in _SECURE_TYPES


def _secure_names(template: Any) -> set[str]:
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


def _declared_secure(template: Document) -> set[str]:
    names = _secure_names(template.root)
    if not template.usable:
        owner = ""
        for match in _MEMBER.finditer(template.text):
            if template.text.startswith("{", match.end()) and match[1].lower() not in ("metadata", *_VALUE_KEYS):
                owner = match[1].lower()
            elif _SECURE_TYPE.match(template.text, match.start()):
                names.add(owner)
    return names


def _secure_in_linked(source: Source, document: Document) -> set[str]:
    """Links are not evaluated here: every template that the text names, by a path from its folder, counts."""
    folder = posixpath.dirname(document.path)
    if "templatelink" not in document.text.lower() and "\\u" not in document.text:
        return set()
    paths = {posixpath.normpath(posixpath.join(folder, name.lstrip("/"))) for name in _FILE_NAME.findall(document.text)}
    linked = [path for path in sorted(paths) if source.is_file(path)][:_MOST_LINKS]
    return {name for path in linked for name in _declared_secure(_read(source, path))}


def _in_text(text: str, secure: set[str], is_broken: bool) -> Iterator[Span]:
    """Goes by the names alone: `"password": …`, and the next value or default after `"password": {`."""
    awaits_value = False
    offset = 0
    suspects = _suspects(text, secure) if not is_broken and text.isascii() else None
    while match := _next_member(text, offset, None if awaits_value else suspects):
        name, offset = match[1].lower(), match.end()
        is_awaited = awaits_value and name in _VALUE_KEYS
        if is_broken and (is_awaited or name == "protectedsettings") and text.startswith(("{", "["), offset):
            end = _end_of_block(text, offset)
            for value in _STRING.finditer(text, offset, end):
                yield from _literal(text, *value.span(1)) if value[2] is None else ()
            offset, awaits_value = end, False
        elif text.startswith("{", offset):
            awaits_value = awaits_value if name == "metadata" else looks_secret(match[1]) or name in secure
        elif is_awaited or looks_secret(match[1]):
            if value_text := _WHOLE_STRING.match(text, offset) or (is_broken and _REST_OF_LINE.match(text, offset)):
                yield from _literal(text, *value_text.span(1))
                offset = value_text.end()
            awaits_value = awaits_value and is_broken


def _suspects(text: str, secure: set[str]) -> list[int] | None:
    """Where the words start that may name a secret, last first. Most of a file need not be read member by member."""
    if len(secure) > _MOST_SOUGHT:
        return None
    lowered, starts = text.lower(), set()
    for stem in (*SECRET_STEMS, *filter(None, secure)):
        at = lowered.find(stem)
        while at >= 0:
            lead = lowered[max(at - _LONGEST_LEAD, 0) : at]
            length = len(lead) - len(lead.rstrip(_NAME_CHARACTERS))
            if length == _LONGEST_LEAD:
                return None
            starts.add(at - length)
            at = lowered.find(stem, at + len(stem))
    return sorted(starts, reverse=True)


def _next_member(text: str, offset: int, suspects: list[int] | None) -> re.Match[str] | None:
    if suspects is None:
        return _MEMBER.search(text, offset)
    while suspects:
        if (start := suspects.pop()) >= offset and (match := _MEMBER.match(text, start)):
            return match
    return None


def _end_of_block(text: str, start: int) -> int:
    """The end of the line, and of the lines below it that are indented further."""
    line = text[text.rfind("\n", 0, start) + 1 : start]
    indent = min(len(line) - len(line.lstrip()), 1000)
    end = re.compile(rf"\n[ \t]{{0,{indent}}}\S").search(text, start)
    return end.start() if end else len(text)


def _literal(text: str, start: int, end: int) -> Iterator[Span]:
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


def _read(source: Source, path: str) -> Document:
    try:
        return read_within_limit(path, source.read(path))
    except Unreadable:
        return read_json(path, b"")
