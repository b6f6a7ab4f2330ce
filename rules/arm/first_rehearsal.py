"""The one rehearsal that `expand` and `plan` show: with the first parameter file, or with the defaults."""

from rules.arm.deployment.library import Library
from rules.arm.deployment.rehearsal import Rehearsal
from rules.arm.deployment.scenario import Scenario
from rules.arm.parameter_file import ParameterFile
from rules.core.language import Entry, Options
from rules.core.recursion import allow_deep_recursion
from rules.core.source import Source


def first_rehearsal(source: Source, entry: Entry, options: Options) -> Rehearsal | None:
    allow_deep_recursion()
    library = Library(source, options.repository)
    template = library.template(entry.path)
    if template is None:
        return None
    document = library.document(entry.parameter_files[0]) if entry.parameter_files else None
    return Rehearsal(library, template, Scenario(ParameterFile.of(document) if document else None))
