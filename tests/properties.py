"""Settings for property tests. `PROPERTY_FACTOR=100 pytest …` tries a hundred times as many examples."""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from rules.core.recursion import allow_deep_recursion

# Hypothesis warns of a test that raises the limit, as the first audit of a process does.
allow_deep_recursion()

chances = st.randoms(use_true_random=True)
"""A `Random` that Hypothesis seeds. A whole template takes too many draws to record each."""


def seeded(examples):
    """With no shrinking, since a smaller seed gives no smaller template."""
    return settings(
        max_examples=examples * int(os.environ.get("PROPERTY_FACTOR", "1")),
        phases=[Phase.generate],
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
