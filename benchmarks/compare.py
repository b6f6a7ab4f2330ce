"""Times `check --base` for a change of one template, and of thousands of files, against a full check.

    python benchmarks/compare.py FOLDER

The folder is copied into a temporary git repository, and is not changed.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import STACKAUDIT, measured

SAMPLES = 5
MANY = 3_500


def git(root: Path, *arguments: str) -> None:
    identity = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid")
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def check(root: Path, *options: str) -> tuple[float, int]:
    """The seconds that it took, and the number of templates audited."""
    run = measured([*STACKAUDIT, "check", "--no-cache", "--format", "json", *options], root).sound()
    report = json.loads(run.output)
    if report["incomplete"]:
        sys.exit(f"an audit broke off: {report['incomplete'][0]}")
    return run.seconds, report["summary"]["templates"]


def check_with_touched(root: Path, files: list[Path]) -> tuple[float, int]:
    for file in files:
        file.write_bytes(file.read_bytes() + b"\n")
    try:
        return check(root, "--base", "HEAD")
    finally:
        git(root, "checkout", "--", ".")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "copy")
        shutil.copytree(parser.parse_args().folder, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        for step in (("init",), ("add", "--all"), ("commit", "--message=base")):
            git(root, *step)
        files = sorted(file for file in root.rglob("*.json") if file.is_file() and not file.is_symlink())
        templates = [file for file in files if b"deploymenttemplate.json" in file.read_bytes()[:400].lower()]
        full, count = check(root)
        print(f"full check of {count:,} templates: {full:.1f} s")
        times = [check_with_touched(root, [file])[0] for file in templates[:: len(templates) // SAMPLES + 1]]
        median = statistics.median(times)
        print(f"one template changed: median {median:.2f} s ({median / full:.1%}), most {max(times):.2f} s")
        seconds, count = check_with_touched(root, files[:MANY])
        print(f"{len(files[:MANY]):,} files changed: {seconds:.1f} s, {count:,} templates audited")


if __name__ == "__main__":
    main()
