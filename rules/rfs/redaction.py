"""Overwrites the secrets in a file's text, and leaves lines and columns as they are."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from rules.core.findings import Location
from rules.core.secrets import credential_spans, overwritten
from rules.rfs.hcl.syntax import Attribute, Block, Expression, File, Literal, Name, Object, Template, Traversal
from rules.rfs.modules import Library, Module, address_of
from rules.rfs.secrecy import is_sensitive, names_secret

_NAME = re.compile(
    r'(?<![\w-])(?:variable\s+"?(?P<variable>[\w-]++)"?'
    r'|(?P<name>[\w-]++)(?:\\?")?\s*+(?:[=:\uff1d\uff1a](?!=)|(?<= )(?=")))'
)
_TOKEN = re.compile(
    r"""(?P<heredoc><<-?(?P<tag>\w+)\n(?P<lines>.*?)(?:^[ \t]*(?P=tag)$|\Z))
    | "(?P<string>(?:[^"\\\n$]|\\.|\$\{[^}\n]*+\}|\$)*+)"? | (?P<bare>[^\s"\[\]{}(),=:]++) | [\[\]{}()\n,]""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_DELIMITED = re.compile(r'"(.*)"|<<-?[\w-]+\n(.*)\n[^\n]*', re.DOTALL)

Span = tuple[int, int]


def redacted_text(library: Library, path: str, text: str) -> str:
    """The tree says what is secret. Only comments and broken files, which have none, are scanned as text."""
    module, file = library.root(path), library.file(path)
    hidden = _hidden_addresses(module)
    names = {address.partition(".")[2] for address in hidden}
    spans = list(credential_spans(text))
    if file is None or file.errors:
        spans += _scanned(text, (0, len(text)), names)
    if file and file.text == text:
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

        def span_of(at: Location) -> Span:
            return starts[at.line - 1] + at.column - 1, starts[at.end_line - 1] + at.end_column - 1

        for _, at in file.comments:
            spans += _scanned(text, span_of(at), names)
        for node in (node for secret in _secrets_of(file, hidden) for node in _texts_in(secret)):
            start, end = span_of(node.location)
            inner = _DELIMITED.fullmatch(text, start, end)
            spans.append(inner.span(inner.lastindex or 0) if inner else (start, end))
    return overwritten(text, spans)


def _hidden_addresses(module: Module) -> set[str]:
    """The variables and locals that are secret, or that a secret is made of."""
    found: dict[Module, set[str]] = {}
    for member in reversed(module.family()):
        hidden = {each.address for each in member.of_kind("variable", "local", "output") if is_sensitive(each)}
        for call in member.of_kind("module"):
            called = member.called(call)
            taken = (each for each in found.get(called, ()) if each.startswith("var.")) if called else ()
            hidden |= {f"{call.address}.{each.removeprefix('var.')}" for each in taken}
        pending = [secret for file in member.files.values() for secret in _secrets_of(file, hidden)]
        while pending:
            for reference in pending.pop().references:
                source = member.declared.get(address_of(reference.steps))
                if source and source.kind in ("variable", "local") and source.address not in hidden:
                    hidden.add(source.address)
                    pending += [source.attributes["value"].expression] if source.kind == "local" else []
        found[member] = hidden
    return found[module]


def _secrets_of(file: File, hidden: set[str]) -> Iterator[Expression]:
    """The expressions of a file whose values are secret."""
    # Only a file of values has arguments outside blocks.
    yield from _in_body(file.body.attributes, (), {each[4:] for each in hidden if each.startswith("var.")})
    for block in file.body.blocks:
        address = ".".join(("var" if block.type == "variable" else block.type, *block.labels))
        prefix = "local." if block.type == "locals" else f"{address}."
        names = {each.name for each in block.body.attributes if prefix + each.name in hidden}
        # A twin, or the declaration of an override file, is not the one that the module knows.
        if address in hidden or (block.type in ("variable", "output") and names_secret(address)):
            names |= {"default", "value"}
        yield from _in_body(block.body.attributes, block.body.blocks, names)


def _in_body(attributes: list[Attribute], blocks: Iterable[Block], names: set[str]) -> Iterator[Expression]:
    yield from _in_members([(each.name, each.expression) for each in attributes], names)
    for block in blocks:
        is_secret = names_secret(block.labels[0] if block.labels else block.type)
        inner = {each.name for each in block.body.attributes} if is_secret else set()
        yield from _in_body(block.body.attributes, block.body.blocks, inner)


def _in_members(members: list[tuple[str, Expression]], names: set[str]) -> Iterator[Expression]:
    labels = (value for name, value in members if name in ("name", "key"))
    is_secret_pair = any(isinstance(each, Literal) and names_secret(str(each.value)) for each in labels)
    for name, value in members:
        if name in names or names_secret(name) or (is_secret_pair and name == "value"):
            yield value
        else:
            yield from _in_expression(value)


def _in_expression(node: Expression) -> Iterator[Expression]:
    if isinstance(node, Object):
        members = [(str(key.value) if isinstance(key, Literal) else "", value) for key, value in node.items]
        yield from _in_members(members, set())
    elif isinstance(node, Literal):
        # A script or a document in a string may set a secret, in a form that escapes hide in the file's text.
        if isinstance(node.value, str) and "\\" in node.text and any(credential_spans(node.value)):
            yield node
    else:
        for part in node.parts():
            yield from _in_expression(part)


def _texts_in(node: Expression) -> Iterator[Expression]:
    """What a value spells out. Keys, references and switches tell nothing, and help to read the excerpt."""
    if isinstance(node, Template) or (isinstance(node, Literal) and not isinstance(node.value, bool | None)):
        yield node
    elif isinstance(node, Name) and len(node.steps) == 1:
        yield node  # Most likely a text that lacks its quotes.
    elif isinstance(node, Object):
        for _, value in node.items:
            yield from _texts_in(value)
    else:
        for part in [node.base] if isinstance(node, Traversal) else node.parts():
            yield from _texts_in(part)


def _scanned(text: str, within: Span, names: set[str]) -> list[Span]:
    spans: list[Span] = []
    reached, end = within
    for match in _NAME.finditer(text, *within):
        name = match["variable"] or match["name"]
        if match.start() >= reached and (name in names or names_secret(name)):
            reached = _add_literals(text, (match.end(), end), spans)
    return spans


def _add_literals(text: str, within: Span, spans: list[Span]) -> int:
    """Adds the literals of the value or block that starts here, and says where it ends."""
    depth = 0
    for token in _TOKEN.finditer(text, *within):
        depth += (token[0] in ("[", "{", "(")) - (token[0] in ("]", "}", ")"))
        spans += [token.span(group) for group in ("lines", "string", "bare") if token[group]]
        if depth < 0 or (depth == 0 and token[0] in ("\n", ",") and text[within[0] : token.start()].strip()):
            return token.end()
    return within[1]
