"""What is refused before the compiler starts, since it would take minutes over it, or crash."""

from collections.abc import Mapping, Sequence

from rules.bicep.outline import Outline
from rules.bicep.tokens import MAX_TOKENS
from rules.core.findings import Location
from rules.core.recursion import allow_deep_recursion
from rules.core.source import Source, TooLarge, Unreadable

MAX_CODE_BYTES = 4 * 1024 * 1024
MAX_NESTING = 256
MAX_FILES = 1_000
MAX_BYTES = 64 * 1024 * 1024
MAX_MODULES = 5_000


class PastLimit(Unreadable):
    def __init__(self, limit: str, location: Location) -> None:
        super().__init__(f"it goes past the limit of {limit}")
        self.limit, self.location = limit, location


def read_code(source: Source, path: str) -> bytes:
    """Raises `Unreadable`."""
    try:
        if len(data := source.read(path)) <= MAX_CODE_BYTES:
            return data
    except TooLarge:
        pass
    raise PastLimit(f"{MAX_CODE_BYTES:,} bytes", Location.start_of(path))


def check_outline(outline: Outline) -> None:
    if outline.is_too_long:
        raise PastLimit(f"{MAX_TOKENS:,} tokens", Location.start_of(outline.path))
    depth = 0
    for token in outline.code:
        if token.text in "{[(" or token.text.endswith("${"):
            depth += 1
        if token.text in ")]" or token.text.startswith("}"):
            depth -= 1
        if depth > MAX_NESTING:
            raise PastLimit(f"{MAX_NESTING} levels of nesting", outline.lines.location(token.start, token.end))


def check_inlining(path: str, modules: Mapping[str, Sequence[str]], sizes: Mapping[str, int]) -> None:
    """The compiler writes a module out for each use. A circle counts once: that is its error to report."""
    totals: dict[str, tuple[int, int]] = {}

    def total(current: str) -> tuple[int, int]:
        if current not in totals:
            totals[current] = 0, 0
            parts = [total(each) for each in modules.get(current, ())]
            uses, size = sum(1 + each[0] for each in parts), sizes.get(current, 0) + sum(each[1] for each in parts)
            totals[current] = uses, size
        return totals[current]

    allow_deep_recursion()
    uses, size = total(path)
    if uses > MAX_MODULES:
        raise PastLimit(f"{MAX_MODULES:,} uses of modules", Location.start_of(path))
    if size > MAX_BYTES:
        raise PastLimit(f"{MAX_BYTES:,} bytes with its modules written out", Location.start_of(path))
