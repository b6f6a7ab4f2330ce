from hypothesis import currently_in_test_context, note

from rules.core.language import Options
from rules.core.merge import merge
from rules.core.source import MemorySource
from rules.languages import LANGUAGES


def findings_in(name, files):
    if currently_in_test_context():
        note(files)
    language, source = LANGUAGES[name], MemorySource(files)
    entries = language.entry_points(source, sorted(files))
    result = merge(language.audit(source, entry, Options()) for entry in entries)
    assert entries and not result.incomplete, result.incomplete
    return result.findings
