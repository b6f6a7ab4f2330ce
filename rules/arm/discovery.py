"""Finds the templates among a repository's files, each with its parameter files, and their companions."""

from collections.abc import Sequence

from rules.arm import companions
from rules.arm.pairing import Pairing, plain_first
from rules.arm.recognition import is_readme
from rules.core.language import Entry
from rules.core.source import Source

LANGUAGE = "arm"


def entry_points(source: Source, paths: Sequence[str]) -> list[Entry]:
    pairing = Pairing(source)
    templates: dict[str, set[str]] = {}
    others = set()
    for path in paths:
        kind = None if is_readme(path) else pairing.kind(path)
        if kind == "template":
            templates.setdefault(path, set())
        elif kind == "parameters":
            if template := pairing.template_of(path):
                templates.setdefault(template, set()).add(path)
            else:
                others.add(path)
        elif companions.kind_of(source, path):
            others.add(path)
    entries = [Entry(path, LANGUAGE, is_template=False) for path in others]
    for template, files in templates.items():
        files.update(path for path in pairing.parameter_files_near(template) if pairing.template_of(path) == template)
        entries.append(Entry(template, LANGUAGE, plain_first(template, files)))
    return sorted(entries, key=lambda entry: entry.path)
