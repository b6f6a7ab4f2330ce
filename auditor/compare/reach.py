"""Finds the entries that a change can affect, without auditing the others."""

from collections.abc import Callable, Iterable, Sequence

from auditor.compare.change import Change
from auditor.discovery import SKIPPED_FOLDERS, Discovery, discover
from auditor.settings import Settings
from rules.core.source import Source
from rules.languages import LANGUAGES


class Reach:
    """Grows from the changed files. Its paths are those of both sides, a renamed file under both names."""

    def __init__(self, change: Change, settings: Settings, within: Sequence[str] = ("",)) -> None:
        self._change, self._settings, self._within = change, settings, within
        self._twins = {**change.renames, **{now: was for was, now in change.renames.items()}}
        files = [path for path in change.head.walk() if not _is_skipped(path)]
        self._users: list[Callable[[str], Iterable[str]]] = [
            language.users(change.head, list(filter(language.claims, files))) for language in LANGUAGES.values()
        ]
        self.paths: set[str] = set()
        self.add(path for path in change.changed if _bears_on_audits(change, path))

    def add(self, paths: Iterable[str]) -> bool:
        """Adds files with all that may use them, and says whether any was new."""
        known, pending = len(self.paths), set(paths)
        while pending := {twin for path in pending for twin in (path, self._twins.get(path, path))} - self.paths:
            self.paths |= pending
            # A parameter file that is gone, or new, shows its template only on one side.
            templates = {each.path for side in self._sides() for each in self._discover(side, pending).entries}
            pending = templates | {user for path in pending for users_of in self._users for user in users_of(path)}
        return len(self.paths) > known

    def entries(self, side: Source) -> Discovery:
        return self._discover(side, filter(self._is_within, self.paths))

    def _sides(self) -> tuple[Source, Source]:
        return self._change.base, self._change.head

    def _discover(self, side: Source, paths: Iterable[str]) -> Discovery:
        claimed = [path for path in sorted(paths) if is_claimed(path) and side.is_file(path)]
        wanted = [path for path in claimed if not self._settings.exclude.match(path)]
        return discover(side, wanted, LANGUAGES.values(), self._settings, are_named=False)

    def _is_within(self, path: str) -> bool:
        names = (path, self._twins.get(path, path))
        return any(not top or f"{name}/".startswith(f"{top}/") for top in self._within for name in names)


def is_claimed(path: str) -> bool:
    return any(language.claims(path) for language in LANGUAGES.values())


def _is_skipped(path: str) -> bool:
    return not SKIPPED_FOLDERS.isdisjoint(path.split("/"))


def _bears_on_audits(change: Change, path: str) -> bool:
    """Of a script or an archive, it only matters whether it is there."""
    return not _is_skipped(path) and (is_claimed(path) or change.base.is_file(path) != change.head.is_file(path))
