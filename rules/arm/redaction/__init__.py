"""A file's text, fit to show beside a finding."""

import posixpath

from rules.arm.deployment.library import read_within_limit
from rules.arm.pairing import Pairing
from rules.arm.redaction.in_data import Finder, secure_names
from rules.arm.redaction.in_text import secure_in_text, spans_in_text
from rules.core.patterns import regex
from rules.core.secrets import credential_spans, overwritten
from rules.core.source import Source, Unreadable
from rules.documents.document import Document
from rules.documents.json_reader import read_json

_FILE_NAME = regex(r"""(?<=["'}])[\w./-]{1,200}\.json\b""")
_MOST_LINKS = 50


def redacted_text(source: Source, path: str) -> str:
    """Secrets are overwritten with `*`, so lines and columns stay as they are. Empty if the file cannot be read."""
    document = _read(source, path)
    template = Pairing(source).template_of(path)
    secure = _declared_secure(_read(source, template) if template else document)
    finder = Finder(document, _secure_in_linked(source, document))
    spans = [*credential_spans(document.text), *finder.in_template(document.root, (), secure)]
    # What is broken, commented out or overridden by an equal key is not in the data, so the text is searched too.
    spans += spans_in_text(document.text, secure, is_broken=not document.usable)
    return overwritten(document.text, spans)


def _declared_secure(template: Document) -> set[str]:
    return secure_names(template.root).union(() if template.usable else secure_in_text(template.text))


def _secure_in_linked(source: Source, document: Document) -> set[str]:
    """Links are not evaluated here: every template that the text names, by a path from its folder, counts."""
    folder = posixpath.dirname(document.path)
    if "templatelink" not in document.text.lower() and "\\u" not in document.text:
        return set()
    paths = {posixpath.normpath(posixpath.join(folder, name.lstrip("/"))) for name in _FILE_NAME.findall(document.text)}
    linked = [path for path in sorted(paths) if source.is_file(path)][:_MOST_LINKS]
    return {name for path in linked for name in _declared_secure(_read(source, path))}


def _read(source: Source, path: str) -> Document:
    try:
        return read_within_limit(path, source.read(path))
    except Unreadable:
        return read_json(path, b"")
