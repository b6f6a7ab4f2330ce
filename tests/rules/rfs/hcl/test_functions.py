import pytest

from rules.rfs.hcl.evaluation import constant
from rules.rfs.hcl.reader import read_hcl
from rules.rfs.hcl.values import POISON, Unknown


def value_of(text):
    return constant(read_hcl("main.tf", f"a = {text}".encode()).body.attributes[0].expression)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r'yamlencode({b = [1, {c = "x\ny"}], a = {}})', '"a": {}\n"b":\n- 1\n- "c": |-\n    x\n    y\n'),
        (r'csvdecode("a,b\n1,\"x,y\"")', [{"a": "1", "b": "x,y"}]),
        ('timeadd("2028-02-28T23:00:00+08:00", "1h30m")', "2028-02-29T00:30:00+08:00"),
        ('timecmp("2030-01-01T08:00:00+08:00", "2030-01-01T00:00:00Z")', 0),
        ('formatdate("EEE D MMM YY \'at\' H:mm aa", "2030-01-31T13:05:00Z")', "Thu 31 Jan 30 at 1:05 pm"),
        ('cidrcontains("10.0.0.0/16", "10.0.9.1")', True),
        ("core::try([][0], 2)", 2),
        ('timeadd("2030-01-01T00:00:00Z", "1d")', POISON),
        ('lenght("a")', POISON),
    ],
)
def test_values(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize("text", ["timestamp()", 'templatefile("a", {})', 'yamldecode("a: 1")', "provider::a::b(1)"])
def test_a_function_that_is_not_evaluated_is_no_failure(text):
    assert isinstance(value_of(text), Unknown)
