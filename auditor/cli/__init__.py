"""The `stackaudit` command: how a run starts, and how it ends when it cannot be done."""

import gc
import sys
from collections.abc import Sequence

from auditor.errors import RunFailed

_INTERRUPTED = 130
_VALUE_IS_OPTIONAL = ("--write-baseline",)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return _INTERRUPTED


def run() -> int:
    """The command as a process of its own, which need not tidy up the memory that it is about to give back."""
    gc.set_threshold(200_000, 10, 10)
    try:
        return main()
    finally:
        gc.freeze()


def _with_optional_values(arguments: list[str]) -> list[str]:
    """Typer has no option whose value may be left out, so such an option is handed an empty one."""
    pairs = zip(arguments, [*arguments[1:], "-"], strict=False)
    return [f"{word}=" if word in _VALUE_IS_OPTIONAL and after.startswith("-") else word for word, after in pairs]


def _run(arguments: list[str]) -> int:
    from typer import TyperException

    from auditor.cli.app import build_app
    from auditor.cli.streams import complain, tolerate_any_text
    from auditor.crashes import describe_crash

    tolerate_any_text()
    try:
        code = build_app(arguments)(
            _with_optional_values(arguments) or ["--help"], prog_name="stackaudit", standalone_mode=False
        )
    except RunFailed as failure:
        complain(str(failure))
    except TyperException as misuse:
        complain(misuse.format_message())
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or describe_crash(error))
    except Exception as error:
        complain(f"{describe_crash(error)}; set STACKAUDIT_DEBUG=1 for a traceback")
    else:
        return code if isinstance(code, int) else 0
    return 2
