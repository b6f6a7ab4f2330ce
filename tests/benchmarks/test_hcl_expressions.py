import pytest

from benchmarks.hcl_expressions import FAILURE, generated, our_value, verdict


def test_a_seed_gives_the_same_distinct_expressions():
    assert generated(1, 50) == generated(1, 50) != generated(2, 50)
    assert len(set(generated(1, 50))) == 50


@pytest.mark.parametrize(
    ("expression", "theirs", "expected"),
    [
        ("4 / 2", [2.0], "same value"),
        ("[][0]", FAILURE, "same failure"),
        ("true", [1], "wrong value"),
        ("timestamp()", ["now"], "unknown"),
        ("[][0]", [None], "false failure"),
        ("null", FAILURE, "missed failure"),
    ],
)
def test_only_equal_results_agree(expression, theirs, expected):
    assert verdict(our_value(expression), theirs) == expected
