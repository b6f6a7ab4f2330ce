"""Writes the manual's rule pages from the rules' docstrings: `python -m auditor.reports.rule_pages FOLDER`."""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from rules.core.registry import Rule
from rules.languages import LANGUAGES, all_rules, peer_rules_left_out

_NOTICE = "<!-- Generated from the rules' docstrings by `make docs`. Edit those, not this file. -->"
_SYNTAXES = {"json": "jsonc", "tf": "hcl"}
_CODE_SPAN = re.compile(r"(`[^`]*`)")


def rule_pages(rules: Iterable[Rule]) -> dict[str, str]:
    """An index, and a page for each topic, by file name."""
    topics: dict[str, list[Rule]] = {}
    for rule in sorted(rules, key=lambda rule: (_topic_module(rule), rule.id)):
        topics.setdefault(_topic_module(rule), []).append(rule)
    pages = {_file_name(module): _topic_page(module, members) for module, members in topics.items()}
    pages["README.md"] = _index(topics)
    pages["peers.md"] = _peers_page(topics)
    return {name: "\n\n".join([_NOTICE, *blocks]) + "\n" for name, blocks in pages.items()}


def write_rule_pages(rules: Iterable[Rule], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.md"):
        if old.read_text(encoding="utf-8").startswith(_NOTICE):
            old.unlink()
    for name, text in rule_pages(rules).items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _index(topics: dict[str, list[Rule]]) -> Iterator[str]:
    yield "# Rules"
    yield (
        "`stackaudit explain RULE` prints the same text in a terminal. The severity is the highest that a rule gives: "
        "a case that is likely but not proved gets a lower one."
    )
    for module, rules in topics.items():
        yield f"## {_title(module)}"
        rows = ["| Rule | Severity | Finds |", "|---|---|---|"]
        for rule in rules:
            summary = _prose(rule.manual.summary).replace("|", r"\|")
            rows.append(f"| [`{rule.id}`]({_file_name(module)}#{rule.id}) | {rule.severity} | {summary} |")
        yield "\n".join(rows)


def _peers_page(topics: dict[str, list[Rule]]) -> Iterator[str]:
    ours: dict[str, list[str]] = {}
    for module, rule in ((module, rule) for module, rules in topics.items() for rule in rules):
        for name in rule.covers:
            ours.setdefault(name, []).append(
                f"[`{rule.id}`]({_file_name(module)}#{rule.id}){' (strict)' * rule.strict}"
            )
    answers = {name: f"Left out: {_prose(why)}" for name, why in peer_rules_left_out().items()}
    answers |= {name: ", ".join(links) for name, links in ours.items()}
    yield "# The rules of other tools"
    yield "Which rule looks for what each of theirs does, or why none does. [All rules](README.md)"
    for tool, names in groupby(sorted(answers, key=_in_natural_order), lambda name: name.partition(":")[0]):
        rows = [f"| `{name.partition(':')[2]}` | {answers[name].replace('|', '/')} |" for name in names]
        yield f"## {tool}"
        yield "\n".join(["| Theirs | Ours |", "|---|---|", *rows])


def _in_natural_order(name: str) -> str:
    return re.sub(r"\d+$", lambda number: number[0].zfill(6), name)


def _topic_page(module: str, rules: Sequence[Rule]) -> Iterator[str]:
    yield f"# {_title(module)}"
    introduction = (inspect.getdoc(sys.modules[module]) or "").partition("\n\n")[0] if module in sys.modules else ""
    yield f"{_prose(introduction)} [All rules](README.md)".lstrip()
    for rule in rules:
        yield f"## {rule.id}"
        yield _prose(rule.manual.summary)
        code = f" Cloud error: `{rule.cloud_error}`." if rule.cloud_error else ""
        preset = " Preset: strict." if rule.strict else ""
        covers = f" Covers: {', '.join(f'`{name}`' for name in rule.covers)}." if rule.covers else ""
        yield f"Severity: {rule.severity}. Category: {rule.category}.{code}{preset}{covers}"
        yield _prose(rule.manual.why)
        for heading, examples in (("Flagged", rule.manual.flagged), ("Accepted", rule.manual.accepted)):
            for example in examples:
                yield f"{heading}:\n\n```{_syntax_of(rule, example)}\n{example}\n```"


def _syntax_of(rule: Rule, example: str) -> str:
    """Goes by the ending of the first file that the example stands for."""
    language = LANGUAGES.get(rule.topic.split(".")[1])
    ending = next(iter(language.example_files(rule, example))).rpartition(".")[2] if language else "json"
    return _SYNTAXES.get(ending, ending)


def _prose(text: str) -> str:
    """Keeps `<name>` and `GEN-*` from being read as markup."""
    parts = _CODE_SPAN.split(text)
    return "".join(part if part.startswith("`") else re.sub(r"([<*])", r"\\\1", part) for part in parts)


def _topic_module(rule: Rule) -> str:
    """`rules.LANGUAGE.checks.CATEGORY.TOPIC`, whether that is one file or a folder of them."""
    return ".".join(rule.topic.split(".")[:5])


def _topic(module: str) -> list[str]:
    return [name for name in module.split(".") if name not in ("rules", "checks")]


def _file_name(module: str) -> str:
    return "-".join(_topic(module)).replace("_", "-") + ".md"


def _title(module: str) -> str:
    *group, topic = _topic(module)
    return f"{' '.join([*map(str.upper, group[:1]), *group[1:]])}: {topic.replace('_', ' ')}"


if __name__ == "__main__":
    write_rule_pages(all_rules().values(), Path(sys.argv[1]))
