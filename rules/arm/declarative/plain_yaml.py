"""Reads the built-in rule files in a third of the time that `yaml.load` takes, which every run would pay.

It knows only what those files use, and a test holds it to `yaml.safe_load` on each of them.
"""

import json
import re
from typing import Any

import yaml

_Parser: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NOT_TEXT = re.compile(r"true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?")


def load(data: bytes) -> Any:
    parser = _Parser(data)
    anchors: dict[str | None, Any] = {}

    def value_from(event: Any) -> Any:
        value: Any
        if type(event) is yaml.ScalarEvent:
            value = json.loads(event.value) if not event.style and _NOT_TEXT.fullmatch(event.value) else event.value
        elif type(event) is yaml.AliasEvent:
            return anchors[event.anchor]
        else:
            value = []
            while not isinstance(item := parser.get_event(), yaml.CollectionEndEvent):
                value.append(value_from(item))
            if type(event) is yaml.MappingStartEvent:
                value = dict(zip(value[::2], value[1::2], strict=True))
                value = value.pop("<<") | value if "<<" in value else value
        if event.anchor:
            anchors[event.anchor] = value
        return value

    while not isinstance(first := parser.get_event(), yaml.NodeEvent):
        pass
    return value_from(first)
