"""Small helpers for messages."""

from collections.abc import Iterable

MOST_SUGGESTIONS = 100
"""For the undefined names of one file. Each is compared with every declared name."""


def closest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` most likely is a slip for. Letter case is ignored."""
    allowed = 1 if len(name) < 5 else 2 if len(name) < 12 else 3
    scored = ((edit_distance(name.lower(), other.lower(), allowed), other) for other in candidates)
    distance, best = min(scored, default=(allowed + 1, ""))
    return best if distance <= allowed else None


def edit_distance(left: str, right: str, limit: int) -> int:
    """Insertions, deletions, replacements and swaps of neighbours; anything past `limit` counts as one more."""
    if abs(len(left) - len(right)) > limit or len(left) > 256:
        return limit + 1
    # Each character that only one of them has takes an edit, which rules out most pairs at a glance.
    ours, theirs = set(left), set(right)
    if len(ours - theirs) > limit or len(theirs - ours) > limit:
        return limit + 1
    while left and right and left[0] == right[0]:
        left, right = left[1:], right[1:]
    before: list[int] = []
    previous = list(range(len(right) + 1))
    for i, a in enumerate(left, 1):
        row = [i]
        for j, b in enumerate(right, 1):
            cost = min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a != b))
            if i > 1 and j > 1 and a == right[j - 2] and b == left[i - 2]:
                cost = min(cost, before[j - 2] + 1)
            row.append(cost)
        if min(row) > limit:
            return limit + 1
        before, previous = previous, row
    return min(previous[-1], limit + 1)


def did_you_mean(name: str, candidates: Iterable[str], otherwise: str) -> str:
    match = closest(name, candidates)
    return f"Did you mean '{match}'?" if match else otherwise


def listed(items: Iterable[str], conjunction: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short with a count."""
    words = list(items)
    if len(words) > most:
        return f"{', '.join(words[:most])} {conjunction} {len(words) - most} more"
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(names: Iterable[str], conjunction: str = "and", most: int = 8) -> str:
    return listed((f"'{name}'" for name in names), conjunction, most)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int = 120) -> str:
    return text if len(text) <= most else f"{text[: most * 2 // 3]}…{text[-(most // 3 - 1) :]}"
