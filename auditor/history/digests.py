"""Two runs with the same setup and the same state find the same."""

import hashlib
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from auditor.compare.reach import is_claimed
from auditor.crawler.snapshots import Snapshot
from auditor.crawler.work_trees import WorkTreeSource, untracked_files
from auditor.settings import Settings
from auditor.versions import folder_digest, rule_version
from rules.core.findings import digest
from rules.core.language import Options
from rules.core.source import Source, Unreadable


def setup_digest(settings: Settings, options: Options, paths: Sequence[str]) -> str:
    catalog = _catalog_digest(options.catalog) if options.catalog else ""
    parts = (repr(settings.judging), catalog, options.repository or "", *sorted(paths))
    return digest(version("stackaudit"), rule_version(), *parts)


def state_digest(snapshot: Snapshot) -> str | None:
    """None for files that are not those of a commit."""
    commit = snapshot.revision.commit
    if commit is None or snapshot.revision.uncommitted:
        return None
    if isinstance(snapshot.source, WorkTreeSource):
        # An untracked script is no change, yet a template may link to it.
        paths = untracked_files(snapshot.source.root)
        return digest(commit, *paths, *(content_digest(snapshot.source, path) for path in paths if is_claimed(path)))
    return digest(commit)


def content_digest(source: Source, path: str) -> str:
    """Empty for a file that cannot be read."""
    try:
        return hashlib.sha256(source.read(path)).hexdigest()[:32]
    except Unreadable:
        return ""


def _catalog_digest(folder: Path) -> str:
    try:
        return folder_digest(folder)
    except OSError:
        return "unreadable"
