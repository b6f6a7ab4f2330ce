"""A folder on disk."""

import os
import posixpath
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from auditor.sources.tree import Kind, OutOfReach, TreeSource
from rules.core.patterns import regex
from rules.core.source import MAX_FILE_BYTES, TooLarge, Unreadable

# A file may be swapped for a link or a pipe after it was listed.
_CAREFULLY = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_SUBMODULE_PATH = regex(r'^\s*path\s*=\s*"?(.+?)/?"?\s*$', re.MULTILINE)


class FolderSource(TreeSource):
    """Folders are listed once, so make a new source to see new files."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root.resolve()
        self._top = str(self.root)
        self._folders: dict[str, dict[str, Kind]] = {}
        self._absent_submodules: set[str] = set()
        if self.is_file(".gitmodules"):
            self._absent_submodules = self._find_absent_submodules()
            self._folders.clear()
            self._listings.clear()
            self._plain_folders.clear()

    def _children(self, folder: str) -> Mapping[str, Kind]:
        if folder not in self._folders:
            children = self._scan(folder)
            for parent, name in map(posixpath.split, self._absent_submodules):
                if parent == folder:
                    children[name] = Kind.SUBMODULE
            self._folders[folder] = children
        return self._folders[folder]

    def _scan(self, folder: str) -> dict[str, Kind]:
        try:
            with os.scandir(f"{self._top}/{folder}") as entries:
                # .git is no part of the tree, and its config may hold a token.
                return {sys.intern(entry.name): _kind_of(entry) for entry in entries if entry.name != ".git"}
        except OSError as error:
            raise OutOfReach(f"the folder cannot be listed ({error.strerror})") from error

    def _link_target(self, path: str) -> str:
        link = self.root / path
        try:
            target = link.readlink()
        except OSError as error:
            raise Unreadable(f"the link cannot be read ({error.strerror})") from error
        if target.is_relative_to(self.root):
            return "../" * path.count("/") + target.relative_to(self.root).as_posix()
        return target.as_posix()

    def _content(self, path: str, most: int, *, whole: bool) -> bytes:
        try:
            # A file object would double the number of system calls.
            file = os.open(f"{self._top}/{path}", _CAREFULLY)
            try:
                size = os.fstat(file).st_size
                if whole and size > MAX_FILE_BYTES:
                    raise TooLarge(size)
                return _read(file, min(most, size))
            finally:
                os.close(file)
        except OSError as error:
            raise Unreadable(f"it cannot be opened ({error.strerror})") from error

    def _find_absent_submodules(self) -> set[str]:
        """A submodule that is not checked out looks like an empty folder."""
        try:
            declared = _SUBMODULE_PATH.findall(os.fsdecode(self.read(".gitmodules")))
        except Unreadable:
            return set()
        return {path for path in declared if self.is_folder(path) and not self.listing(path)}


def _read(file: int, size: int) -> bytes:
    data = os.read(file, size)
    while len(data) < size and (more := os.read(file, size - len(data))):
        data += more
    return data


def _kind_of(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return Kind.LINK
    if entry.is_dir():
        return Kind.FOLDER
    return Kind.FILE if entry.is_file() else Kind.SPECIAL
