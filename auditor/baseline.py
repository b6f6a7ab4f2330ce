"""The findings that a repository has accepted for now, by fingerprint, so that only new ones fail a run."""

import json
import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from auditor.errors import RunFailed
from auditor.settings import Settings
from rules.core.merge import BaselineCounts, Result
from rules.core.source import Source, Unreadable
from rules.documents.encoding import decode

DEFAULT_NAME = "stackaudit-baseline.json"
_VERSION = 1

IsJudged = Callable[[str, str], bool]
"""Whether a run would have shown every finding in this path of this rule."""


class Known(NamedTuple):
    """The path and the rule say which runs can tell that the finding is gone."""

    path: str
    rule: str
    fingerprint: str


class Baseline(NamedTuple):
    entries: frozenset[Known] = frozenset()

    def applied(self, result: Result, is_judged: IsJudged) -> Result:
        listed = {entry.fingerprint for entry in self.entries}
        new = tuple(finding for finding in result.findings if finding.fingerprint not in listed)
        counts = BaselineCounts(len(result.findings) - len(new), len(self._unmatched(result, is_judged)))
        return replace(result, findings=new, baseline=counts)

    def updated(self, result: Result, is_judged: IsJudged) -> "Baseline":
        """With the result's findings. An entry that the run could not judge stays."""
        return Baseline(self.entries - self._unmatched(result, is_judged) | _entries_of(result))

    def as_text(self) -> str:
        """One entry a line, in order, so that a change reads well in a diff."""
        rows = ",".join(f"\n    {json.dumps(entry._asdict())}" for entry in sorted(self.entries))
        return f'{{\n  "version": {_VERSION},\n  "baseline": [{rows}\n  ]\n}}\n'

    def _unmatched(self, result: Result, is_judged: IsJudged) -> set[Known]:
        return {entry for entry in self.entries - _entries_of(result) if is_judged(entry.path, entry.rule)}


def baseline_of(source: Source, settings: Settings) -> Baseline | None:
    """The one that the settings name."""
    if settings.baseline is None:
        return None
    try:
        return parse_baseline(source.read(settings.baseline), settings.baseline)
    except Unreadable as reason:
        cure = "" if source.is_file(settings.baseline) else "; `stackaudit check --write-baseline` writes it"
        raise RunFailed(f"cannot read the baseline {settings.baseline} of {settings.path}: {reason}{cure}") from reason


def parse_baseline(data: bytes, name: str) -> Baseline:
    text = decode(data)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "it holds a merge conflict" if "\n<<<<<<<" in text else f"it is not JSON ({error.msg})"
        raise RunFailed(f"{name}:{error.lineno}: cannot use this as a baseline: {cause}") from error
    except (RecursionError, ValueError):
        document = None
    match document:
        case {"version": version, "baseline": list(rows)} if version == _VERSION:
            return Baseline(frozenset(_entry(row, name) for row in rows))
        case {"version": int(version), "baseline": _} if version > _VERSION:
            raise RunFailed(f"{name} is a baseline of version {version}, which needs a newer stackaudit")
    raise RunFailed(f"{name} is not a baseline as `stackaudit check --write-baseline` writes them")


def save_baseline(baseline: Baseline, path: Path) -> None:
    """The old file stays whole if writing fails."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            try:
                file.write(baseline.as_text())
                file.close()
                if path.exists():
                    shutil.copymode(path, draft)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise RunFailed(f"cannot write {path}: {error.strerror}") from error


def _entry(row: object, name: str) -> Known:
    match row:
        case {"path": str(path), "rule": str(rule), "fingerprint": str(fingerprint)}:
            return Known(path, rule, fingerprint)
    raise RunFailed(f"{name}: each entry of a baseline needs 'path', 'rule' and 'fingerprint'")


def _entries_of(result: Result) -> set[Known]:
    return {Known(finding.location.path, finding.rule, finding.fingerprint) for finding in result.findings}
