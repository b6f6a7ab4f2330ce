"""Facts about the git work tree round a path. They are read from files: git is never started in it."""

import os
import re
from pathlib import Path

from rules.core.patterns import regex

_ORIGIN = regex(r'^\s*\[(?i:remote)\s+"origin"\][^\[]*?^\s*(?i:url)\s*=\s*"?([^\s"]+)', re.MULTILINE)
_GITHUB = regex(
    r"(?:[a-z+]+://)?(?:[^@/]+@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/])([\w.-]+/[\w.-]+?)(?:\.git)?/?", re.IGNORECASE
)
_MAX_CONFIG_BYTES = 1024 * 1024


def enclosing_work_tree(folder: Path) -> Path | None:
    return next((place for place in (folder, *folder.parents) if os.path.lexists(place / ".git")), None)


def origin_on_github(root: Path) -> str | None:
    """`owner/name`, when `root` is a work tree whose origin is on GitHub."""
    git_dir = root / ".git"
    if (pointer := _small_text(git_dir)).startswith("gitdir:"):  # A submodule or a second work tree.
        git_dir = root / pointer.removeprefix("gitdir:").strip()
        git_dir /= _small_text(git_dir / "commondir").strip()
    origin = _ORIGIN.search(_small_text(git_dir / "config"))
    return github_name(origin[1]) if origin else None


def github_name(url: str) -> str | None:
    match = _GITHUB.fullmatch(url)
    return match[1] if match else None


def _small_text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()) if path.is_file() and path.stat().st_size <= _MAX_CONFIG_BYTES else ""
    except OSError:
        return ""
