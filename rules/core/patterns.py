"""Regular expressions that are compiled on first use. A short run needs few of the hundreds that there are."""

import re
from typing import Any, AnyStr, cast


class LazyPattern:
    def __init__(self, text: Any, flags: int) -> None:
        self._source = (text, flags)

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(*self._source), name)
        setattr(self, name, value)
        return value


def regex(text: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Call its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[AnyStr], LazyPattern(text, flags))
