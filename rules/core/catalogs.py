"""Reads a file that `catalog update` wrote: a zip archive of JSON entries, one of which describes it."""

import io
import json
import struct
import zlib
from pathlib import Path
from typing import Any

ABOUT = "about.json"

_END = struct.Struct("<16xIH")
"""Where the directory starts, and the length of the comment."""
_RECORD = struct.Struct("<4s6xH4xII4xH12xI")
"""Of an entry in the directory: its signature, method, checksum, packed size, length of the name, and offset."""
_HEADER = struct.Struct("<26xHH")
"""The lengths of the name and the extra field, which stand before an entry's data."""


class Unusable(Exception):
    """Says what is wrong with the installed file, to follow "the schemas"."""


class Installed:
    """Held in memory, so that forked workers share no file position and an update cannot change it under a run.

    `zipfile` first parses the record of every entry, which takes longer than the audit of a template. This finds one.
    """

    def __init__(self, path: Path, expected_format: int) -> None:
        try:
            self._data = path.read_bytes()
            self._directory, _ = _END.unpack_from(self._data, self._data.rindex(b"PK\5\6"))
        except OSError as error:
            raise Unusable(f"cannot be read ({error.strerror})") from error
        except (ValueError, struct.error) as error:
            raise Unusable("are damaged") from error
        self.about = self.read(ABOUT)
        if type(self.about) is not dict or self.about.get("format") != expected_format:
            raise Unusable("were compiled by another version of stackaudit")

    def has(self, entry: str) -> bool:
        return self._record_of(entry) is not None

    def read(self, entry: str) -> Any:
        if (record := self._record_of(entry)) is None:
            raise Unusable("are damaged")
        try:
            _, method, checksum, size, _, offset = _RECORD.unpack_from(self._data, record)
            start = offset + _HEADER.size + sum(_HEADER.unpack_from(self._data, offset))
            packed = self._data[start : start + size]
            data = zlib.decompress(packed, -zlib.MAX_WBITS) if method else packed
            if zlib.crc32(data) == checksum:
                return json.loads(data)
        except (ValueError, struct.error, zlib.error) as error:
            raise Unusable("are damaged") from error
        raise Unusable("are damaged")

    def verify(self) -> None:
        """Reads every entry."""
        import zipfile

        try:
            names = zipfile.ZipFile(io.BytesIO(self._data)).namelist()
        except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile) as error:
            raise Unusable("are damaged") from error
        for name in names:
            self.read(name)

    def _record_of(self, entry: str) -> int | None:
        name = entry.encode("utf-8", "replace")
        at = self._directory + _RECORD.size - 1
        while (at := self._data.find(name, at + 1)) >= 0:
            signature, *_, length, _ = _RECORD.unpack_from(self._data, at - _RECORD.size)
            if signature == b"PK\1\2" and length == len(name):
                return int(at) - _RECORD.size
        return None
