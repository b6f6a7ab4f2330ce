import pytest

from rules.documents.document import ErrorKind
from rules.documents.yaml_reader import read_yaml

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


def test_columns_count_characters():
    place = read_yaml("a.yaml", "# 注释\n名称: {描述: 云😀, b: 值}\n").locate(("名称", "b"))
    assert (place.line, place.column, place.end_column) == (2, 17, 18)


def test_merged_keys_yield_to_own_ones_and_stand_at_their_anchor():
    document = read_yaml("a.yaml", "base: &b\n  x: 1\n  y: 2\nuse:\n  y: 3\n  <<: *b\n")
    assert document.root["use"] == {"x": 1, "y": 3}
    assert document.locate(("use", "x")).line == 2
    assert document.repeated_keys == ()


def test_dates_ports_and_keys_stay_text():
    assert read_yaml("a.yaml", "on: [2020-13-45, 22:22, 7]\n---\n").root == {"on": ["2020-13-45", "22:22", 7]}


@pytest.mark.parametrize("text", [BOMB, "a: &a [*a]", "[" * 5000, "- " * 5000], ids=range(4))
def test_what_would_not_end_is_refused(text):
    assert [error.kind for error in read_yaml("a.yaml", text).errors] == [ErrorKind.LIMIT]


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("a: 1\nb: *hunter2\n", ErrorKind.SYNTAX, 2),
        ("a:\n\tb: 1\n", ErrorKind.SYNTAX, 2),
        ("a: 1\nb: \x01\n", ErrorKind.SYNTAX, 2),
        ("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> x\n", ErrorKind.MERGE_CONFLICT, 2),
        ("a: {{ name }}\n", ErrorKind.BUILD_TOKEN, 1),
    ],
)
def test_a_broken_file_names_its_cause(text, kind, line):
    [error] = read_yaml("a.yaml", text).errors
    assert (error.kind, error.location.line) == (kind, line)
    assert "hunter2" not in error.message


def test_what_the_versions_of_yaml_dispute_stays_text():
    assert read_yaml("a.yaml", "[no, On, 010, 1_000, true, 0, 0.5, 0x10]").root == [
        *("no", "On", "010", "1_000"),
        *(True, 0, 0.5, 16),
    ]


@pytest.mark.parametrize("value", ["\u3000", "华为\u3000", "a\xa0"])
def test_a_wide_or_no_break_space_is_part_of_the_place(value):
    at = read_yaml("a.yaml", f"a: {value} \n").locate(("a",))
    assert (at.column, at.end_column) == (4, 4 + len(value))


def test_bare_stars_are_text_and_are_noted():
    document = read_yaml("a.yaml", "a: *** # b\nc: |\n  d: ****\n")
    assert document.root == {"a": "***", "c": "d: ****\n"}
    assert [(each.line, each.column) for each in document.blanked_out] == [(1, 4)]


@pytest.mark.parametrize(
    ("line", "words", "column"),
    [("  b\uff1ax", "full-width", 4), ("  b:\xa0x", "no-break", 5), ("\tb: x", "tab", 1), ("```", "fence", 1)],
)
def test_what_is_hard_to_see_is_named(line, words, column):
    [error] = read_yaml("a.yaml", f"a:\n{line}\n  c: 1\n").errors
    assert (words in error.message, error.location.line, error.location.column) == (True, 2, column)
