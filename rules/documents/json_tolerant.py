"""Reads JSON the slow way, for the rarer liberties and for broken files."""

from collections.abc import Mapping
from itertools import islice

from rules.core.findings import Edit
from rules.documents.conflicts import conflict_markers, our_side
from rules.documents.document import Document, ErrorKind, JsonPath, Members, ReadError
from rules.documents.json_faults import MAX_FAULTS, Fault, Refused
from rules.documents.json_parser import Parse
from rules.documents.json_repair import Repairer
from rules.documents.json_tokens import MendingLexer, exact_tokens
from rules.documents.lines import Lines


def read_tolerantly(path: str, text: str) -> Document:
    lines = Lines(path, text)
    try:
        parse = _flawless_parse(text)
        faults: list[Fault] = []
    except Refused as refusal:
        parse, faults = None, [refusal.fault]
    if parse is None and not faults:
        parse, faults = _diagnosis(text, lines)
    members: Mapping[int, Members] = parse.members if parse else {}
    errors = tuple(
        ReadError(
            fault.kind,
            fault.message,
            fault.help,
            lines.location(fault.start, fault.end),
            _name(fault, members),
            _repair(fault, lines),
        )
        for fault in _one_per_line(faults, lines)[:MAX_FAULTS]
    )
    usable = all(fault.certain for fault in faults)
    return Document(
        path, text, parse.root if parse else None, lambda offset, _: members.get(offset, {}), errors, usable
    )


def _flawless_parse(text: str) -> Parse | None:
    tokens = exact_tokens(text)
    parse = Parse(text, tokens) if tokens else None
    return None if parse is None or parse.stuck or parse.faults else parse


def _diagnosis(text: str, lines: Lines) -> tuple[Parse | None, list[Fault]]:
    conflicts = [_conflict(*marker) for marker in islice(conflict_markers(text), MAX_FAULTS)]
    try:
        parse, faults = _mended_parse(our_side(text) if conflicts else text, lines)
    except Refused as refusal:
        return None, conflicts or [refusal.fault]
    # One side of a conflict need not be whole, so other faults could be its echoes.
    return parse, conflicts or faults


def _mended_parse(text: str, lines: Lines) -> tuple[Parse, list[Fault]]:
    lexer = MendingLexer(text)
    lexer.run()
    parse = Parse(text, lexer.tokens)
    structural: list[Fault] = []
    if parse.stuck and len(lexer.faults) >= MAX_FAULTS:
        return parse, [fault._replace(certain=False) for fault in lexer.faults]
    if parse.stuck:
        parse, structural = Repairer(text, lines).repair(parse)
    faults = lexer.faults + structural + parse.faults
    if parse.stuck:
        # Past the place where the parser gave up, the cutting into tokens is in doubt too.
        horizon = lines.position(parse.tokens[parse.index].start)[0]
        faults = [fault for fault in faults if lines.position(fault.start)[0] <= horizon]
    return parse, faults


def _one_per_line(faults: list[Fault], lines: Lines) -> list[Fault]:
    """After a fault whose repair is a guess, others on its line are likely its echoes."""
    in_doubt = set()
    kept = []
    for fault in sorted(faults, key=lambda fault: fault.certain):
        line = lines.position(fault.start)[0]
        if line not in in_doubt:
            kept.append(fault)
        if not fault.certain:
            in_doubt.add(line)
    return sorted(kept)


def _conflict(start: int, end: int) -> Fault:
    message = "The file holds the markers of an unresolved merge conflict."
    cure = "Decide which lines to keep, and delete the others and the marker lines."
    return Fault(start, end, "conflict", message, cure, kind=ErrorKind.MERGE_CONFLICT)


def _name(fault: Fault, members: Mapping[int, Members]) -> str:
    """The kind of fault and the path of the innermost value around it."""
    path: JsonPath = ()
    offset = -1
    while around := [
        (key, extent) for key, extent in members.get(offset, {}).items() if extent.key_start <= fault.start < extent.end
    ]:
        key, extent = around[0]
        if extent.start <= offset:
            break
        path, offset = (*path, key), extent.start
    return f"{fault.code}:{'/'.join(map(str, path[1:]))}"


def _repair(fault: Fault, lines: Lines) -> Edit | None:
    if fault.code == "extra-comma":
        return Edit(lines.location(fault.start, fault.end), "")
    mark = {"comma": ",", "colon": ":"}.get(fault.code)
    return Edit(lines.location(fault.end, fault.end), mark) if mark and fault.certain else None
