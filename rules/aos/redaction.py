"""A template's text with its secrets overwritten."""

import re
from collections.abc import Iterator

from rules.aos.choices import constraints_of
from rules.aos.secrets import Secrets, names_secret
from rules.aos.strict_json import repeated_keys
from rules.aos.values import Field
from rules.core.secrets import credential_spans, overwritten
from rules.core.wording import closest
from rules.documents.document import Document

_MEMBER = re.compile(r"""(?<![\w.-])([\w.-]++)["']?[ \t]*+[:\uff1a][ \t]*+""")
_COMMENT = re.compile(r"#|//|/\*")
_LINE = re.compile(r"([ \t]*+)([^\n]*+)\n?")
_MAY_HOLD_SECRETS = ("default", "value", "data", "stringData", "mappings", "userData", "valid_values")
_PUBLIC_KEYS = ("type", "description", "label", "invisible", "constraints", "required", "immutable", "advanced")


def redacted(document: Document) -> str:
    text = document.text
    return overwritten(text, (*credential_spans(text), *_in_data(document), *_in_text(document)))


def _in_data(document: Document) -> Iterator[tuple[int, int]]:
    root = Field(document, (), document.root)
    secrets = Secrets(root)
    paths = set(secrets.literals)
    for name in secrets.inputs:
        # A misspelt `default` holds the secret all the same, and so may a list of the values that are allowed.
        declaration = root.at("inputs", name)
        for key, each in declaration.entries().items():
            if key not in _PUBLIC_KEYS:
                extent = document.extent(each.path)
                yield (extent.key_start, extent.key_end) if each.value is None and ":" in key else extent[2:]
        paths.update(each.path for each in constraints_of(declaration) if each.name in ("equal", "valid_values"))
        if not isinstance(declaration.value, dict):
            paths.add(declaration.path)
    yield from (document.extent(path)[2:] for path in paths)


def _in_text(document: Document) -> Iterator[tuple[int, int]]:
    """What is broken, commented out or overridden is not in the data, so the text is searched too."""
    text, done = document.text, 0
    is_doubtful = not document.usable or bool(repeated_keys(document))
    for member in _MEMBER.finditer(text):
        start, name = member.end(), member[1]
        if start < done:
            continue
        before = text[max(0, member.start() - 200) : member.start()].rpartition("\n")[2]
        is_lost = is_doubtful or _COMMENT.search(before) is not None
        is_value = is_lost or not text.startswith(("{", "#"), start)
        if (is_lost and closest(name, _MAY_HOLD_SECRETS)) or (names_secret(name) and is_value):
            done = _end_of_value(text, start, len(before.rstrip("\"'")) if is_doubtful else None)
            yield start, done


def _end_of_value(text: str, start: int, indent: int | None) -> int:
    """The end of the line, or of the last that is nested below a key with this indentation."""
    lines = _LINE.finditer(text, start)
    end = next(lines).end(2)
    for line in lines if indent is not None else ():
        if line[2] and len(line[1]) + line[2].startswith("- ") <= (indent or 0):
            break
        end = line.end(2)
    return end
