"""Tells from their text alone which templates and companions may use a file. It errs towards too many."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import filterfalse
from urllib.parse import quote

from rules.arm import companions
from rules.arm.recognition import is_readme
from rules.core.source import Source, Unreadable
from rules.documents.encoding import decode, wide_encoding

_SIGNS_OF_LINKS = (b"templatelink", b"parameterslink", b"_artifactslocation", b"github", b"get-prereq-")
_FOLDERS_SPELT_OUT = 3
# A path that goes up, and whose rest is filled in: '../modules/' or '../{0}/main.json'.
# Not so replace(host, '..', '.').
_OPEN_END = re.compile(rb"['/]\.\.(?!', *'\.'\))(?:/\.\.)*+(?:/([\w/-]*+))?['{]")


class Users:
    def __init__(self, source: Source, paths: Sequence[str]) -> None:
        self._source = source
        self._near: dict[str, list[str]] = defaultdict(list)
        self._far: list[_FarUser] = []
        self._open_ends: list[tuple[str, str]] = []
        self._linking: dict[str, list[str]] = {}
        for path in filterfalse(is_readme, paths):
            self._near[path.rpartition("/")[0]].append(path)
            text = _lowered(source, path)
            goes_up = b".." in text and (b"../" in text or b"'..'" in text or b"/..'" in text or b"..{" in text)
            if (goes_up or b"github" in text) and _may_link(text):
                self._far.append(_FarUser(path, text))
                if goes_up:
                    self._open_ends += [(path, _folders(each)) for each in set(_OPEN_END.findall(text))]

    def __call__(self, path: str) -> Iterator[str]:
        """A link may be computed, so any template with links in a folder above the file counts.

        From elsewhere, a link has to spell out the first folders that lead down to the file.
        """
        yield from companions.judged_against(self._source, path)
        steps = path.lower().split("/")
        for depth in range(len(steps)):
            yield from self._linking_in("/".join(path.split("/")[:depth]))
        yield from (user for user, folders in self._open_ends if folders in f"/{path.lower()}")
        yield from (user.path for user in self._far if user.may_reach(steps))

    def _linking_in(self, folder: str) -> list[str]:
        if folder not in self._linking:
            paths = self._near.get(folder, ())
            self._linking[folder] = [path for path in paths if _may_link(_lowered(self._source, path))]
        return self._linking[folder]


class _FarUser:
    """A template whose links may leave its own folder."""

    def __init__(self, path: str, text: bytes) -> None:
        self.path = path
        self._folders = path.lower().split("/")[:-1]
        self._mentions = cache(partial(_is_mentioned, text=text))

    def may_reach(self, steps: list[str]) -> bool:
        shared = 0
        for ours, theirs in zip(self._folders, steps[:-1], strict=False):
            if ours != theirs:
                break
            shared += 1
        way_down = steps[shared:-1] or [posixpath.splitext(steps[-1])[0]]
        return all(map(self._mentions, way_down[:_FOLDERS_SPELT_OUT]))


def _may_link(text: bytes) -> bool:
    return b"contentversion" in text and any(sign in text for sign in _SIGNS_OF_LINKS)


def _folders(open_end: bytes) -> str:
    return f"/{open_end.decode()}".rpartition("/")[0] + "/"


def _is_mentioned(name: str, text: bytes) -> bool:
    spelt = name.encode(errors="surrogateescape")
    return spelt in text or quote(spelt).lower().encode() in text


def _lowered(source: Source, path: str) -> bytes:
    try:
        data = source.read(path)
    except Unreadable:
        return b""
    return (decode(data).encode() if wide_encoding(data) else data).lower()
