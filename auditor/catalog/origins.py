"""Reads schema files from a folder, an archive or a URL. Archives are never unpacked, and links never followed."""

import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from urllib.request import urlopen

from auditor.crawler.addresses import Remote, parse_address, without_credentials
from auditor.crawler.commands import Login, git
from auditor.crawler.github_host import origin_of
from auditor.errors import RunFailed

MAX_FILE_BYTES = 32 << 20
MAX_TOTAL_BYTES = 2 << 30
MAX_ENTRIES = 200_000
_ARCHIVE_URL = re.compile(r"https?://[^?#]*\.(zip|tar|tgz|tar\.(gz|xz|bz2))([?#].*)?", re.IGNORECASE)
_SECONDS_OF_SILENCE = 60

Files = Iterator[tuple[str, bytes]]


@dataclass(slots=True)
class _Budget:
    size: int = 0
    entries: int = 0

    def spend(self, size: int) -> None:
        self.size += size
        self.entries += 1
        if self.size > MAX_TOTAL_BYTES or self.entries > MAX_ENTRIES:
            raise RunFailed(f"it holds more than {MAX_TOTAL_BYTES >> 20:,} MB or {MAX_ENTRIES:,} files")


@contextmanager
def fetched(origin: str) -> Iterator[Path]:
    """A folder or an archive on disk, which can be read more than once."""
    with TemporaryDirectory(prefix="stackaudit-") as scratch:
        with reading(origin), _explained():
            path = _on_disk(origin, Path(scratch))
        yield path


def files_of(path: Path, wanted: re.Pattern[str]) -> Files:
    """The name and content of each regular file in whose path `wanted` is found."""
    with _explained():
        if path.is_dir():
            yield from _in_folder(path, wanted)
        elif path.is_file() and tarfile.is_tarfile(path):
            yield from _in_tar(path, wanted)
        elif path.is_file() and zipfile.is_zipfile(path):
            yield from _in_zip(path, wanted)
        else:
            raise RunFailed("it is neither a folder nor a zip or tar archive")


@contextmanager
def reading(origin: str) -> Iterator[None]:
    """Says of a failure which source it is about."""
    try:
        yield
    except RunFailed as error:
        raise RunFailed(f"cannot read schemas from {without_credentials(origin)}: {error}") from error


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError) as error:
        raise RunFailed("the archive is damaged, cut short or encrypted") from error
    except (OSError, HTTPException) as error:
        raise RunFailed(getattr(error, "strerror", None) or str(error)) from error


def _on_disk(origin: str, scratch: Path) -> Path:
    archive = scratch / "archive"
    if _ARCHIVE_URL.fullmatch(origin):
        _download(origin, archive)
        return archive
    address = parse_address(origin)
    if not isinstance(address, Remote):
        return address
    site = origin_of(address.url) if address.credentials else None
    login = Login(site, address.credentials) if site and address.credentials else None
    clone = str(scratch / "clone")
    git("clone", "--quiet", "--bare", "--depth=1", "--", address.url, clone, login=login)
    git("--git-dir", clone, "archive", "--format=tar", "--output", str(archive), "HEAD", offline=True)
    return archive


def _download(url: str, target: Path) -> None:
    if origin_of(url) is None or "@" in url.split("/")[2] or not re.fullmatch(r"[!-~]+", url):
        raise RunFailed("an archive's URL needs a proper host, and takes no credentials, spaces or unescaped letters")
    budget = _Budget()
    with urlopen(url, timeout=_SECONDS_OF_SILENCE) as response, target.open("wb") as file:
        while chunk := response.read(1 << 20):
            budget.spend(len(chunk))
            file.write(chunk)


def _in_folder(folder: Path, wanted: re.Pattern[str]) -> Files:
    budget = _Budget()
    for path in _walk(folder, budget):
        if wanted.search(path.as_posix()):
            with path.open("rb") as file:
                yield _read(path.relative_to(folder).as_posix(), file)


def _walk(folder: Path, budget: _Budget) -> Iterable[Path]:
    for path in sorted(folder.iterdir()):
        if not path.is_symlink() and not path.name.startswith("."):
            budget.spend(path.stat().st_size)
            yield from _walk(path, budget) if path.is_dir() else [path] if path.is_file() else []


def _in_tar(path: Path, wanted: re.Pattern[str]) -> Files:
    budget = _Budget()
    with tarfile.open(path) as archive:
        for entry in archive:
            budget.spend(entry.size)
            if entry.isfile() and wanted.search(entry.name) and (file := archive.extractfile(entry)):
                yield _read(entry.name, file)


def _in_zip(path: Path, wanted: re.Pattern[str]) -> Files:
    budget = _Budget()
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            budget.spend(entry.file_size)
            if wanted.search(entry.filename):
                with archive.open(entry) as file:
                    yield _read(entry.filename, file)


def _read(name: str, file: IO[bytes]) -> tuple[str, bytes]:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise RunFailed(f"{name} is larger than {MAX_FILE_BYTES >> 20} MB")
    return name, data
