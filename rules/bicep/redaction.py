"""A Bicep file's text, fit to show beside a finding."""

import re
from collections.abc import Iterator

from rules.bicep.bundle import read_outline, references_in, resolved
from rules.bicep.outline import Node, Outline
from rules.bicep.recognition import is_parameter_file
from rules.core.secrets import credential_spans, looks_secret, overwritten
from rules.core.source import Source

_ASSIGNED = re.compile(r"""(?<!\w)(\w++)['"]?(?: +string\??)?[ \t]*+[:=][ \t]*+(['"])((?:(?!\2)[^\\\n]|\\.)*+)""")
_MOST_HOPS = 8


def redacted_text(source: Source, path: str) -> str:
    """Secrets are overwritten with `*`, so lines and columns stay as they are."""
    outline = read_outline(source, path)
    used = (resolved(path, each.written) for each in references_in(outline) if each.written and each.is_code)
    outlines = [outline, *(read_outline(source, each) for each in used if source.is_file(each))]
    secure = {node.name for each in outlines for node in each.root.children if "secure" in node.decorators}
    if secure and is_parameter_file(path):
        # A name that the template lacks may be a slip for a secure one.
        declared = {node.name for each in outlines[1:] for node in each.root.children}
        secure |= {node.name for node in outline.root.children if node.keyword == "param"} - declared
    # What a password is taken from is one too, whatever it is called.
    for _ in range(_MOST_HOPS):
        secure |= {node.value[0].text for node in _secrets(outline, secure) if len(node.value) == 1}
    is_hidden = bytearray(len(outline.text))
    for node in _secrets(outline, secure):
        is_hidden[node.value[0].start : node.end] = b"\1" * (node.end - node.value[0].start)
    spans = [
        (token.start + 1, token.end - (2 if token.text.endswith("${") else token.text.endswith("'")))
        for token in outline.code
        if token.kind in ("string", "piece", "block") and is_hidden[token.start]
    ]
    # Comments and broken code are not in the outline.
    spans += [each.span(3) for each in _ASSIGNED.finditer(outline.text) if each[1] in secure or looks_secret(each[1])]
    return overwritten(outline.text, (*spans, *credential_spans(outline.text)))


def _secrets(outline: Outline, secure: set[str]) -> Iterator[Node]:
    for node in outline.root.descendants():
        name, value = node.child("name"), node.child("value")
        is_named_so = node.name in secure or looks_secret(node.name)
        if node.value and is_named_so and node.keyword not in ("resource", "module"):
            yield node
        elif value and value.value and (is_named_so or (name and name.value and looks_secret(name.value[0].text))):
            yield value
        elif node.keyword == "resource" and node.target.lower().partition("@")[0].endswith("secrets"):
            yield from (each for each in node.descendants() if each.name == "value" and each.value)
