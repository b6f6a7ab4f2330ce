"""The file that `catalog update` writes for the provider: one entry a type, `TYPES` and `ABOUT`."""

import json
import zlib
from io import BytesIO
from pathlib import Path
from typing import Any

FILE_NAME = "huawei.zip"
ABOUT = "about.json"
TYPES = "types.json"
FORMAT = 1


class Unusable(Exception):
    """Its text follows "the schemas"."""


class Installed:
    def __init__(self, path: Path) -> None:
        from zipfile import BadZipFile, ZipFile

        self._damage = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)
        try:
            # In memory, as forked workers would share a file's position.
            self._archive = ZipFile(BytesIO(path.read_bytes()))
            self.about: dict[str, Any] = self.read(ABOUT)
            if self.about["format"] != FORMAT:
                raise Unusable("were compiled by another version of stackaudit")
        except OSError as error:
            raise Unusable(f"cannot be read ({error.strerror})") from error
        except (*self._damage, TypeError) as error:
            raise Unusable("are damaged") from error
        self.entries = frozenset(self._archive.namelist())

    def read(self, entry: str) -> Any:
        try:
            return json.loads(self._archive.read(entry))
        except self._damage as error:
            raise Unusable("are damaged") from error
