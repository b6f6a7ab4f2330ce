"""Generates HCL expressions from a seed, and compares our values with those of `tofu console`.

    python benchmarks/hcl_expressions.py [--tofu PROGRAM] [--seed 1] [--count 1000]

Two results agree when both are the same value, or both are a failure. Where ours is unknown, they do not.
"""

import argparse
import base64
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from rules.core.findings import Location
from rules.rfs.hcl.evaluation import evaluate
from rules.rfs.hcl.reader import read_hcl
from rules.rfs.hcl.values import Unknown, Value, is_known, to_json

GOAL = 0.99
DEPTH = 3
FAILURE = "failure"

# A letter is a kind of value: Number, Index, String, Bool, List, K for numbers, Map, Cidr, Pattern, Time, X for any.
ATOMS = {
    "N": ["0", "1", "2", "3", "5", "-1", "-7", "10", "2.5", "0.1", "255", "1e3", '"4"'],
    "I": ["0", "1", "2", "3", "-1", "8"],
    "S": [
        '""', '"a"', '"web-01"', '"Hello World"', '" x "', '"a,b,c"', '"华为云"', '"12"', '"true"', r'"a\nb"', '"<é>"',
        '"$${x}"', '"a/b.c"',
    ],
    "B": ["true", "false"],
    "L": ["[]", '["a","b"]', '["b","a","b"]', '["x"]', '[1,"a"]', '["", "z"]'],
    "K": ["[1,2,3]", "[3,1]", "[0]", "[2.5,10,2]"],
    "M": ["{}", '{a="x",b="y"}', "{b=1,c=2}", '{"k-1":"v",a=true}'],
    "C": ['"10.0.0.0/16"', '"192.168.1.7/24"', '"fd00::/56"', '"172.16.0.0/12"'],
    "P": ['"[a-z]+"', r'"(\\w)(\\d*)"', '"^a"', '"(?P<x>.)b?"', '"l*"', r'"\\d+$"', '"(?=a)"'],
    "T": ['"2030-01-31T08:00:00Z"', '"2028-02-28T23:59:30+08:00"', '"2031-12-05T12:05:09-03:30"'],
    "X": ["null"],
}  # fmt: skip
FORMS = {
    "N": [
        "@N + @N", "@N - @N * @N", "@N / 4", "@N / @N", "@I % 3", "@N % 2", "-(@N)", "(@B ? @N : @N)",
        "(@B ? 1 : @B ? 2 : 3)", "length(@L)", "length(@S)", "length(@M)", "abs(@N)", "ceil(@N)", "floor(@N)",
        "max(@N, @N)", "min(@K...)", "sum(@K)", "pow(@I, @I)", "signum(@I)", "tonumber(@S)", "parseint(@S, 16)",
        "index(@L, @S)", "@K[@I]", "try(@K[@I], @N)", "timecmp(@T, @T)",
    ],
    "S": [
        '"${@S}-${@N}"', '"%{ if @B }y%{ else }n%{ endif }"', '"%{ for k, v in @L ~} ${k}=${v} %{~ endfor }"',
        '" a ${~ @S ~} b"', "upper(@S)", "lower(@S)", "title(@S)", "trimspace(@S)", "trim(@S, @S)",
        "trimprefix(@S, @S)", 'trimsuffix(@S, "c")', "chomp(@S)", "strrev(@S)", "substr(@S, @I, @I)",
        "replace(@S, @S, @S)", 'replace(@S, "/([a-z])l*/", "$1-")', 'replace(@S, "/l*/", "_")', "join(@S, @L)",
        'format("%s-%03d", @S, @I)', 'format("%5.2f %-6s %q", @N, @S, @S)', 'format("%v %x %t", @X, @I, @B)',
        "indent(2, @S)", "jsonencode(@X)", "yamlencode(@X)", "yamlencode({a = [@X, @M], b = @X})", "base64encode(@S)",
        "base64decode(base64encode(@S))", "md5(@S)", "sha256(@S)", "urlencode(@S)", "tostring(@N)", "(@B ? @S : @N)",
        "coalesce(@S, @S)", "element(@L, @I)", 'lookup(@M, "a", @S)', "@M.a", '@M["b"]', "cidrhost(@C, @I)",
        "cidrnetmask(@C)", "@C", "basename(@S)", "dirname(@S)", "try(@L[@I], @S)", "one(@L)",
        'formatdate("YYYY-MM-DD\'T\'hh:mm:ssZ", @T)', 'formatdate("EEE, D MMMM YY H:m aa ZZZ", @T)',
        "(<<-E\n    a ${@S}\n\n      b\n    %{ if @B ~}\n    c\n    %{ endif ~}\n  E\n)", "(<<E\n  ${@N} \\n\nE\n)",
    ],
    "B": [
        "(@N < @N)", "(@N >= @N)", "(@X == @X)", "(@S != @S)", "@B && @B", "(@B || @B && @B)", "!@B",
        "contains(@L, @S)", "startswith(@S, @S)", 'endswith(@S, "c")', "strcontains(@S, @S)", "can(regex(@P, @S))",
        "can(@X)", "alltrue([@B, @B])", "anytrue([for x in @K : x > @N])", "tobool(@S)", "cidrcontains(@C, @C)",
    ],
    "L": [
        "[@S, @S]", "concat(@L, @L)", "distinct(@L)", "compact(@L)", "sort(@L)", "reverse(@L)", 'split(",", @S)',
        "keys(@M)", "values(@M)", "flatten([@L, [@K]])", "slice(@L, 0, @I)", "tolist(@L)", "tolist(toset(@L))",
        "[for x in @L : upper(x) if x != @S]", '[for k, v in @M : "${k}${v}"]', "[for k, v in toset(@L) : k]",
        "[{a=@S},{a=@S}][*].a", "[{a=@S}].*.a", "@S[*]", "(@B ? @L : @L)", 'formatlist("%s:%s", @L, @S)',
        "coalescelist(@L, @L)", "cidrsubnets(@C, 2, 4, @I)", "tolist(setunion(@L, @L))",
        "tolist(setintersection(@L, @L))", "tolist(setsubtract(@L, @L))", "matchkeys(@L, @L, @L)",
    ],
    "K": ["[@N, @N]", "range(@I)", "range(@I, 6, 2)", "[for x in @K : x * @N]", "tolist(toset(@K))"],
    "M": [
        "{a = @S, (@S) = @N}", "merge(@M, @M)", "tomap(@M)", "zipmap(@L, @L)", "{for x in @L : x => @N}",
        "{for k, v in @M : upper(k) => v}", "(@B ? @M : @M)", "jsondecode(jsonencode(@M))",
    ],
    "C": ["cidrsubnet(@C, 4, @I)", "cidrsubnet(@C, @I, 1)"],
    "T": ['timeadd(@T, "${@I}h30m")'],
    "X": [
        "@S", "@N", "@B", "@L", "@M", "@K", "regexall(@P, @S)", "regex(@P, @S)", "chunklist(@L, @I)",
        "setproduct(@L, @K)", "toset(@L)", "{for x in @L : x => x...}", "transpose({a=@L,b=@L})", "(@B ? null : @X)",
        r'csvdecode("a,b\n${@S},${@N}")',
    ],
}  # fmt: skip


def generated(seed: int, count: int) -> list[str]:
    chance = random.Random(seed)

    def expression(kind: str, depth: int) -> str:
        if kind != "I" and chance.random() < 0.02:  # A value of the wrong kind, now and then.
            kind = chance.choice("NSBLMX")
        if kind not in FORMS or depth == 0 or (depth < DEPTH and chance.random() < 0.3):
            return chance.choice(ATOMS[kind])
        return re.sub(r"@([A-Z])", lambda hole: expression(hole[1], depth - 1), chance.choice(FORMS[kind]))

    found: dict[str, None] = {}
    while len(found) < count:
        found[expression(chance.choice("NSSSBLLMXX"), DEPTH)] = None
    return list(found)


def tofu_values(program: str, expressions: list[str]) -> list[Any]:
    """Each is a list of the one value, or FAILURE."""
    with tempfile.TemporaryDirectory() as folder:
        tries = "".join(f"try(jsonencode([{each}]), jsonencode({json.dumps(FAILURE)})),\n" for each in expressions)
        Path(folder, "main.tf").write_text(f"locals {{\nresults = [\n{tries}]\n}}\n", encoding="utf-8")
        run = subprocess.run(
            [program, "console", "-no-color"],
            input="base64encode(jsonencode(local.results))\n",
            cwd=folder,
            env={**os.environ, "CHECKPOINT_DISABLE": "1"},
            capture_output=True,
            encoding="utf-8",
        )
    if not (answer := re.search(r'^"(\S+)"$', run.stdout, re.MULTILINE)):
        sys.exit(f"{program} gave no answer:\n{run.stderr[:2000]}")
    return [json.loads(each) for each in json.loads(base64.b64decode(answer[1]))]


class _Scope:
    has_failed = False

    def resolve(self, steps: tuple[str, ...], location: Location) -> tuple[Value, int]:
        return Unknown(".".join(steps)), len(steps)

    def report(self, message: str, help: str, location: Location, proved: bool) -> None:
        self.has_failed |= proved


def our_value(expression: str) -> Any:
    """As `tofu_values` gives it, or None if it is unknown."""
    file, scope = read_hcl("main.tf", f"x = {expression}\n".encode()), _Scope()
    if file.errors:
        return FAILURE
    value = evaluate(file.body.attributes[0].expression, scope)
    return FAILURE if scope.has_failed else [to_json(value)] if is_known(value) else None


def verdict(ours: Any, theirs: Any) -> str:
    if _comparable(ours) == _comparable(theirs):
        return "same failure" if ours == FAILURE else "same value"
    if ours is None:
        return "unknown"
    return "false failure" if ours == FAILURE else "missed failure" if theirs == FAILURE else "wrong value"


def _comparable(value: Any) -> Any:
    """Numbers count as doubles, and true is not 1."""
    if isinstance(value, dict):
        return {key: _comparable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    return ("number", float(value)) if type(value) in (int, float) else value


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tofu", default="tofu")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    options = parser.parse_args()
    expressions = generated(options.seed, options.count)
    verdicts: Counter[str] = Counter()
    for expression, theirs in zip(expressions, tofu_values(options.tofu, expressions), strict=True):
        ours = our_value(expression)
        verdicts[found := verdict(ours, theirs)] += 1
        if not found.startswith("same"):
            print(f"{found}: {expression!r:.300}\n    ours {ours!r:.200}\n    tofu {theirs!r:.200}")
    agreeing = verdicts["same value"] + verdicts["same failure"]
    print(
        f"{agreeing:,} of {len(expressions):,} agree:", ", ".join(f"{n} {name}" for name, n in verdicts.most_common())
    )
    return 0 if agreeing >= GOAL * len(expressions) else 1


if __name__ == "__main__":
    sys.exit(main())
