"""A source that notes everything that it is asked, so that it can later be told whether the answers still hold."""

import hashlib
from collections.abc import Mapping

from rules.core.source import Source, Unreadable

Question = tuple[str, str]
"""What was asked, and about which path."""


class RecordingSource(Source):
    def __init__(self, base: Source) -> None:
        self._base = base
        self.answers: dict[Question, str] = {}

    def read(self, path: str) -> bytes:
        try:
            data = self._base.read(path)
        except Unreadable as reason:
            self.answers["read", path] = str(reason)
            raise
        self.answers["read", path] = content_digest(data)
        return data

    def head(self, path: str, size: int) -> bytes:
        self._note("read", path)
        return self._base.head(path, size)

    def listing(self, folder: str) -> Mapping[str, bool]:
        self._note("listing", folder)
        return self._base.listing(folder)

    def is_file(self, path: str) -> bool:
        self._note("is_file", path)
        return self._base.is_file(path)

    def _note(self, what: str, path: str) -> None:
        if (what, path) not in self.answers:
            self.answers[what, path] = answer(self._base, (what, path))


def answer(source: Source, question: Question) -> str:
    what, path = question
    if what == "is_file":
        return str(source.is_file(path))
    if what == "listing":
        return content_digest(ascii(sorted(source.listing(path).items())).encode())
    try:
        return content_digest(source.read(path))
    except Unreadable as reason:
        return str(reason)


def content_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
