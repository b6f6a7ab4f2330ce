"""Writes one file of the catalog."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from auditor.errors import RunFailed


@contextmanager
def replacing(path: Path) -> Iterator[ZipFile]:
    """The old file stays until the new one is whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=".update-") as scratch:
            draft = Path(scratch, path.name)
            with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
                yield archive
            draft.replace(path)
    except OSError as error:
        raise RunFailed(f"cannot write the catalog in {path.parent}: {error.strerror}") from error


def today() -> str:
    return datetime.now(UTC).date().isoformat()
