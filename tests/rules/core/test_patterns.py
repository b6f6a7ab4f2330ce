import re
import sys

from rules.core.patterns import LazyPattern, regex
from rules.languages import all_rules


def test_it_is_compiled_only_when_it_is_used():
    regex("(")
    assert regex("a+", re.IGNORECASE).findall("aA b a") == ["aA", "a"]


def test_every_pattern_compiles():
    all_rules()
    modules = [module for name, module in sys.modules.items() if name.startswith(("rules.", "auditor."))]
    patterns = [value for module in modules for value in vars(module).values() if isinstance(value, LazyPattern)]
    assert len(patterns) > 100
    assert all(each.pattern for each in patterns)
