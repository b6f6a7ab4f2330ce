"""Audits whole repositories into the database. The command line and a service share this."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from auditor.baseline import IsJudged, baseline_of
from auditor.cache_folder import catalog_folder, outcomes_folder
from auditor.crashes import describe_crash
from auditor.crawler.addresses import without_credentials
from auditor.crawler.snapshots import Snapshot, open_snapshot
from auditor.discovery import discover
from auditor.errors import RunFailed
from auditor.excerpts import excerpts_for
from auditor.history.digests import setup_digest, state_digest
from auditor.history.files import redacted_text, states_of, stored_files
from auditor.history.since import change_since, moved_by_commits, renames_of
from auditor.history.unseen import unseen_paths
from auditor.repositories import Watched, distinct, members_of
from auditor.runner import audit_with_coverage
from auditor.settings import FILE_NAME, Settings, load_settings
from auditor.versions import rule_version
from rules.core.language import Options
from rules.core.merge import Result
from rules.core.source import Source
from rules.languages import LANGUAGES
from storage.database import Database
from storage.errors import DatabaseUnusable
from storage.files import file_states
from storage.queries import current_contents, gaps_of, runs_of
from storage.records import Changes, Contents, Counts, Repository, Run, paths_of
from storage.runs import store_repeat, store_run


@dataclass(frozen=True, slots=True)
class Audited:
    repository: Repository
    run: Run
    result: Result
    """Without the findings of the repository's baseline. The database has them all."""
    is_repeat: bool = False
    """Nothing had changed, so the result is the stored one."""


@dataclass(frozen=True, slots=True)
class Failed:
    address: str
    """As it was typed, less any credentials."""
    cause: str


def audit_repositories(
    database: Database,
    entries: Sequence[Watched],
    jobs: int | None = None,
    progress: bool = False,
    settings: Settings | None = None,
) -> Iterator[Audited | Failed]:
    """A repository that fails does not stop the rest. A database that fails does, with `DatabaseUnusable`."""
    members = []
    for entry in (each for each in entries if each.organisation):
        try:
            members += members_of(entry)
        except Exception as error:
            yield _failed(f"the organisation {entry.organisation}", error)
    for each in distinct([each for each in entries if not each.organisation], members):
        try:
            yield audit_repository(database, each.address, each.ref, jobs, progress, settings, each.paths)
        except DatabaseUnusable:
            raise
        except Exception as error:
            yield _failed(without_credentials(each.address), error)


def audit_repository(
    database: Database,
    address: str,
    ref: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
    settings: Settings | None = None,
    paths: Sequence[str] = (),
    job: str | None = None,
) -> Audited:
    """`settings` take the place of the repository's own. However often a `job` is done, it stores one run."""
    started_at = datetime.now(UTC)
    # All is stored while the clone is held, so that an older commit never lands after a newer one.
    with open_snapshot(address, ref, _bears_on_audit) as snapshot:
        options = Options(repository=snapshot.github_name, catalog=catalog_folder(), cache=outcomes_folder())
        settings = settings or load_settings(snapshot.source, snapshot.folder)
        baseline = baseline_of(snapshot.source, settings)
        tops = _tops(snapshot.folder, paths)
        setup, state = setup_digest(settings, options, tops), state_digest(snapshot)
        run = Run(snapshot.revision, rule_version(), started_at, started_at, Counts(0, 0, 0, 0, 0), setup, state)
        work = _Work(database, snapshot, options, settings, tops, run, job)
        audited, is_judged = work.repeated() or work.audited(jobs, progress)
        return replace(audited, result=baseline.applied(audited.result, is_judged)) if baseline else audited


@dataclass(frozen=True, slots=True)
class _Work:
    database: Database
    snapshot: Snapshot
    options: Options
    settings: Settings
    tops: Sequence[str]
    run: Run
    """As yet without its counts and its end."""
    job: str | None

    def repeated(self) -> tuple[Audited, IsJudged] | None:
        """None if anything has changed, or if the last run broke off somewhere and deserves another try."""
        repository, run = self.snapshot.repository, self.run
        with self.database.reading() as session:
            previous = next(iter(runs_of(session, repository, last=1)), None)
            if previous is None or run.state is None or (previous.state, previous.setup) != (run.state, run.setup):
                return None
            if gaps_of(session, repository, "incomplete"):
                return None
            contents = current_contents(session, repository)
        run = replace(run, counts=previous.counts, finished_at=datetime.now(UTC))
        stored = store_repeat(self.database, repository, run, self.job)
        if stored is None:
            return None
        findings = tuple(each for each in contents.result.findings if each.fingerprint not in contents.unconfirmed)
        return Audited(repository, stored, replace(contents.result, findings=findings), True), lambda *_: False

    def audited(self, jobs: int | None, progress: bool) -> tuple[Audited, IsJudged]:
        repository, source = self.snapshot.repository, self.snapshot.source
        found = discover(source, self.tops, LANGUAGES.values(), self.settings)
        result, coverage = audit_with_coverage(source, found, self.options, jobs, progress, self.settings)
        result = replace(result, unread=unseen_paths(source, result, coverage.outcomes))
        texts = {path: redacted_text(source, path) for path in set().union(*map(paths_of, result.findings))}
        with self.database.reading() as session:
            previous = next(iter(runs_of(session, repository, last=1)), None)
            before = file_states(session, repository)
        after = states_of(source, coverage.outcomes, texts, self.run.setup)
        stale = [path for path, state in after.items() if before.get(path) != state]
        fresh = stored_files(source, stale, coverage.outcomes, texts, self.options, jobs)
        with change_since(previous, self.snapshot) as change:
            changes = Changes(after, fresh, renames_of(change, source, before, after))
            if change and previous and previous.state and self.run.state and previous.setup != self.run.setup:
                moved = moved_by_commits(change, self.options, self.settings, jobs, self.tops)
                changes = replace(changes, by_commits=moved)
        run = replace(self.run, counts=Counts.of(result), finished_at=datetime.now(UTC))
        contents = Contents(result, excerpts_for(result.findings, texts.get))
        stored = store_run(self.database, repository, run, contents, changes, self.job)
        return Audited(repository, stored, result), coverage.is_judged


def _tops(folder: str, paths: Sequence[str]) -> list[str]:
    tops = {posixpath.normpath(posixpath.join(folder, path.lstrip("/"))) for path in paths or ("",)}
    return sorted("" if top == "." else top for top in tops)


def _failed(subject: str, error: Exception) -> Failed:
    return Failed(subject, str(error) if isinstance(error, RunFailed) else describe_crash(error))


def _bears_on_audit(source: Source, path: str) -> bool:
    """The name is not enough, as our own report holds JSON too."""
    if path.rpartition("/")[2].lower() == FILE_NAME:
        return True
    try:
        return any(each.claims(path) and each.entry_points(source, [path]) for each in LANGUAGES.values())
    except Exception:  # The audit will say what is wrong with it.
        return True
