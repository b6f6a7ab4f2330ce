"""Keeps the outcome of each entry, with every file that its audit read or looked for.

Whatever goes wrong here is a miss: the cache never changes a result or stops a run.
"""

import hashlib
import io
import os
import pickle
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any

from auditor.sources.recording import RecordingSource, answer
from rules.core.findings import digest
from rules.core.language import Entry, Outcome
from rules.core.source import Source

MAX_FILES_PER_SHARD = 128
MAX_BYTES_PER_SHARD = 2 * 1024 * 1024
"""There are 256 shards."""

_CHECKSUM_BYTES = 32


class _RecordsOnly(pickle.Unpickler):
    """Someone else may have written the file, so it can name nothing but our own plain records."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name) if module.startswith("rules.core.") and "." not in name else None
        if (
            not isinstance(found, type)
            or found.__module__ != module
            or not (is_dataclass(found) or issubclass(found, Enum))
        ):
            raise pickle.UnpicklingError(name)
        return found


@dataclass(frozen=True, slots=True)
class OutcomeCache:
    folder: Path
    setup: str
    """Changes with the rules, the options and the catalog."""

    def kept(self, source: Source, entry: Entry) -> Outcome | None:
        return _load(self._file(source, entry), source)

    def outcome(self, source: Source, entry: Entry, audit: Callable[[Source], Outcome]) -> Outcome:
        file = self._file(source, entry)
        if kept := _load(file, source):
            return kept
        recording = RecordingSource(source)
        outcome = audit(recording)
        if not outcome.incomplete:
            with suppress(OSError):
                _save(file, pickle.dumps((recording.answers, outcome)))
        return outcome

    def _file(self, source: Source, entry: Entry) -> Path:
        # With the contents in the key, two branches or repositories do not push each other out.
        contents = (answer(source, ("read", path)) for path in (entry.path, *entry.parameter_files))
        key = digest(self.setup, repr(entry), *contents)
        return self.folder / key[:2] / key


def _load(file: Path, source: Source) -> Outcome | None:
    try:
        data = file.read_bytes()
        checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        answers, outcome = (
            _RecordsOnly(io.BytesIO(body)).load() if hashlib.sha256(body).digest() == checksum else ({}, None)
        )
        holds = all(answer(source, question) == said for question, said in answers.items())
    except Exception:
        return None
    return outcome if holds and isinstance(outcome, Outcome) else None


def _save(file: Path, body: bytes) -> None:
    """Written under another name first, so that a concurrent run reads all of it or none."""
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=file.parent)
    with os.fdopen(descriptor, "wb") as stream:
        stream.write(hashlib.sha256(body).digest() + body)
    Path(draft).replace(file)
    _trim(file.parent)


def _trim(shard: Path) -> None:
    """The oldest go first."""
    files = sorted(((each.stat(), each) for each in shard.iterdir()), key=lambda pair: -pair[0].st_mtime)
    size = 0
    for count, (status, file) in enumerate(files, 1):
        size += status.st_size
        if count > MAX_FILES_PER_SHARD or size > MAX_BYTES_PER_SHARD:
            file.unlink(missing_ok=True)
