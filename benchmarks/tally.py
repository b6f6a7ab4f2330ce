"""Counts the mutants of each kind that are caught, and prints them as a table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules.core.findings import Severity


@dataclass
class Tally:
    mutants: int = 0
    caught: int = 0
    as_errors: int = 0

    def add(self, new: Collection[Severity]) -> None:
        """`new` holds the severities of the findings that a mutant has and its original lacks."""
        self.mutants += 1
        self.caught += bool(new)
        self.as_errors += Severity.ERROR in new


def print_table(tallies: Mapping[str, Tally], total_label: str) -> Tally:
    """Returns the total."""
    total = Tally(*map(sum, zip(*(vars(each).values() for each in tallies.values()), strict=True)))
    print(f"{'kind':32}{'mutants':>8}{'caught':>8}{'as errors':>11}")
    for kind, each in (*tallies.items(), (total_label, total)):
        rates = f"{each.caught / each.mutants:8.1%}{each.as_errors / each.mutants:11.1%}" if each.mutants else ""
        print(f"{kind:32}{each.mutants:8}{rates}")
    return total
