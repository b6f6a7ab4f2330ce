"""A folder that notes all that it takes from the disk, so that a later run can tell whether any of it has changed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from auditor.sources.folder import FolderSource
from auditor.sources.recording import content_digest
from auditor.sources.tree import Kind
from rules.core.source import MAX_FILE_BYTES, Unreadable

Journal = dict[tuple[str, int], str]
"""What was found, by path and by the number of bytes asked for."""

_FOLDER, _LINK, _WHOLE = -1, -2, MAX_FILE_BYTES + 1
_CHANGED_MEANWHILE = "?"
_Found = TypeVar("_Found", bound=Mapping[str, Kind] | str | bytes)


class JournalledFolder(FolderSource):
    def __init__(self, root: Path) -> None:
        self.journal: Journal = {}
        super().__init__(root)

    def hand_over(self) -> Journal:
        """What a worker has noted since it last did so."""
        journal, self.journal = self.journal, {}
        return journal

    def take_over(self, journal: Journal) -> None:
        for question, found in journal.items():
            self._note(question, found)

    def _scan(self, folder: str) -> dict[str, Kind]:
        scan = super()._scan
        return self._noted(folder, _FOLDER, lambda: scan(folder))

    def _link_target(self, path: str) -> str:
        target = super()._link_target
        return self._noted(path, _LINK, lambda: target(path))

    def _content(self, path: str, most: int, *, whole: bool) -> bytes:
        content = super()._content
        return self._noted(path, most, lambda: content(path, most, whole=whole))

    def _noted(self, path: str, size: int, ask: Callable[[], _Found]) -> _Found:
        try:
            found = ask()
        except Unreadable as reason:
            self._note((path, size), str(reason))
            raise
        is_all = isinstance(found, bytes) and len(found) < size
        self._note((path, _WHOLE if is_all else size), _digest(found))
        return found

    def _note(self, question: tuple[str, int], found: str) -> None:
        if self.journal.setdefault(question, found) != found:
            self.journal[question] = _CHANGED_MEANWHILE


def still_holds(root: Path, journal: Journal) -> bool:
    """Each path is looked up as any other, so a journal cannot lead outside the root."""
    folder = JournalledFolder(root)
    for (path, size), found in journal.items():
        with suppress(Unreadable):
            if size == _FOLDER:
                folder.listing(path)
            elif size == _LINK:
                folder.real_path(path)
            else:
                folder.read(path) if size == _WHOLE else folder.head(path, size)
        if folder.journal.get((path, size)) != found:
            return False
    return True


def _digest(found: Mapping[str, Kind] | str | bytes) -> str:
    if isinstance(found, bytes):
        return content_digest(found)
    text = (
        found if isinstance(found, str) else "/".join(sorted([f"{name}/{kind.name}" for name, kind in found.items()]))
    )
    return content_digest(text.encode("utf-8", "surrogatepass"))
