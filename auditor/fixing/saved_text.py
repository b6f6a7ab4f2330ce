"""Edits a file's bytes so that its encoding, byte order mark and line ends stay as they were saved."""

from collections import Counter
from collections.abc import Iterable

from rules.core.findings import Edit
from rules.documents.encoding import decode, wide_encoding
from rules.documents.lines import LINE_END

_NARROW_CODECS = ("utf-8", "cp1252", "gb18030", "cp932", "cp950")


class NotEditable(Exception):
    """The file would not come back as it was."""


def edited(data: bytes, edits: Iterable[Edit]) -> bytes:
    """The edits must not overlap."""
    text, codec = _as_saved(data)
    ends = list(LINE_END.finditer(text))
    starts = [len(text) - len(text.lstrip("\ufeff")), *(end.end() for end in ends)]
    line_end = next((end for end, _ in Counter(end[0] for end in ends).most_common(1)), "\n")
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits):
        at = edit.location
        pieces += (text[done : starts[at.line - 1] + at.column - 1], edit.text.replace("\n", line_end))
        done = starts[at.end_line - 1] + at.end_column - 1
    try:
        return "".join([*pieces, text[done:]]).encode(codec)
    except UnicodeEncodeError as error:
        raise NotEditable from error


def _as_saved(data: bytes) -> tuple[str, str]:
    """The codec is the one that gives the text that was audited, and gives back the same bytes."""
    audited = decode(data)
    for codec in [wide] if (wide := wide_encoding(data)) else _NARROW_CODECS:
        text = data.decode(codec, "replace")
        if LINE_END.sub("\n", text.lstrip("\ufeff")) == audited and text.encode(codec, "replace") == data:
            return text, codec
    raise NotEditable
