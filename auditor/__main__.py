"""`python -m auditor` is the `stackaudit` command."""

import sys

from auditor.cli import run

if __name__ == "__main__":
    sys.exit(run())
