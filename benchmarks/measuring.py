"""Runs a command, and measures its wall time and the memory of all its processes together. Linux only."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

STACKAUDIT = (sys.executable, "-P", "-m", "auditor")

_SAMPLE_SECONDS, _LONGEST_PAUSE = 0.02, 0.25
_PAGE_MEGABYTES = os.sysconf("SC_PAGE_SIZE") / 2**20


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The highest sum of resident sets, in which a page that processes share counts for each."""
    output: bytes
    failure: str = ""
    """Why it gave no report."""

    def sound(self) -> "Run":
        if self.failure:
            sys.exit(f"stackaudit gave no report: {self.failure}")
        return self


def measured(command: Sequence[str], folder: Path, variables: Mapping[str, str] | None = None) -> Run:
    """Exit code 1 means findings. Any other but 0, or no output, is a failure."""
    peaks, is_over = [0.0], Event()

    def watch() -> None:
        # Sampling takes time from a command that uses every core, so it thins out as the run goes on.
        while not is_over.wait(min(_SAMPLE_SECONDS * len(peaks), _LONGEST_PAUSE)):
            peaks.append(_megabytes(process.pid))

    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **(variables or {})}, stdout=output, stderr=subprocess.PIPE
        )
        Thread(target=watch).start()
        complaint = process.communicate()[1]
        seconds = time.perf_counter() - started
        is_over.set()
        output.seek(0)
        report = output.read()
    last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2][:200]
    is_sound = report and process.returncode in (0, 1)
    return Run(seconds, max(peaks), report, "" if is_sound else f"exit code {process.returncode}, {last_line}")


def _megabytes(pid: int) -> float:
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * _PAGE_MEGABYTES
        lists = (each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children"))
        return own + sum(_megabytes(int(child)) for listed in lists for child in listed.split())
    return 0.0
