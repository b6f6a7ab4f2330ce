"""Turns JSON into forms."""

from enum import Enum
from typing import Any

from rules.arm.expressions.parser import is_expression, parse, unescaped
from rules.arm.expressions.values import POISON, Kind, derive, key_in, member
from rules.arm.sites import Site
from rules.arm.template.forms import (
    ComputedObject,
    Constant,
    Container,
    ExpressionForm,
    Form,
    LoopForm,
    LoopInScope,
    Section,
    Setting,
)
from rules.documents.document import Document, JsonPath


class Loops(Enum):
    """Where Azure expands a `copy` array."""

    NOWHERE = 0
    OUTSIDE_ARRAYS = 1
    ANYWHERE = 2


_NOWHERE, _OUTSIDE_ARRAYS = Loops.NOWHERE, Loops.OUTSIDE_ARRAYS


class FormReader:
    def __init__(self, document: Document, depth: int, *, is_inline: bool) -> None:
        """`depth` counts the outer-scoped inline templates that are being read."""
        self.document = document
        self.depth = depth
        self.expressions: list[ExpressionForm] = []
        self.loops: list[LoopForm] = []
        self.nested_loops: list[LoopForm] = []
        self._inside_loop = False
        self._is_inline = is_inline

    def form(self, value: Any, path: JsonPath, setting: Setting, loops: Loops = Loops.NOWHERE) -> Form:
        return self._computed(value, path, setting, loops) or Constant(Site(self.document, path), value)

    def member(self, owner: Any, path: JsonPath, name: str, setting: Setting) -> Form | None:
        key = key_in(owner, name) if type(owner) is dict else None
        return None if key is None or owner[key] is None else self.form(owner[key], (*path, key), setting)

    def loop(self, entry: Any, path: JsonPath, setting: Setting, loops: Loops, *, named: bool = True) -> LoopForm:
        site = Site(self.document, path)
        # Azure works out the counts of an outer-scoped template's resources only after the caller filled them in.
        counting = setting if self.depth and not named else setting._replace(section=Section.COUNT)
        name = self.member(entry, path, "name", counting) if named else None
        count = self.member(entry, path, "count", counting) or Constant(site, POISON)
        inner = setting._replace(loops=(*setting.loops, self.in_scope(name, is_default=not named)))
        key = key_in(entry, "input")
        was_inside, self._inside_loop = self._inside_loop, True
        body = Constant(site, POISON) if key is None else self.form(entry[key], (*path, key), inner, loops)
        self._inside_loop = was_inside
        self.loops.append(LoopForm(site, name, count, body))
        if was_inside:
            self.nested_loops.append(self.loops[-1])
        return self.loops[-1]

    def in_scope(self, name: Form | None, *, is_default: bool) -> LoopInScope:
        written = name.value if isinstance(name, Constant) and type(name.value) is str else None
        return LoopInScope(written, is_default, self.depth)

    def _computed(self, value: Any, path: JsonPath, setting: Setting, loops: Loops) -> Form | None:
        """None when the value is the same after evaluation."""
        kind = type(value)
        if kind is str:
            return self._string(value, Site(self.document, path), setting) if value[:1] == "[" else None
        if kind is dict:
            for key in value:
                if key[:1] == "[" or (len(key) == 4 and loops is not _NOWHERE and _holds_loops(key, value[key])):
                    return self._computed_object(value, path, setting, loops)
            entries = value.items()
        elif kind is list:
            entries = enumerate(value)
            loops = _NOWHERE if loops is _OUTSIDE_ARRAYS else loops
        else:
            return None
        computed = {}
        for step, item in entries:
            kind = type(item)
            if kind is str:
                if item[:1] == "[" and (form := self._string(item, Site(self.document, (*path, step)), setting)):
                    computed[step] = form
            elif (kind is dict or kind is list) and (form := self._computed(item, (*path, step), setting, loops)):
                computed[step] = form
        return Container(Site(self.document, path), value, computed) if computed else None

    def _string(self, text: str, site: Site, setting: Setting) -> Form | None:
        if is_expression(text):
            self.expressions.append(form := ExpressionForm(site, parse(text), setting))
            return form
        if text[-1] != "]":
            return None
        if self.depth or (self._is_inline and parse(text[1:]).names):
            # The caller strips one bracket, and what is left may be evaluated again by the inline template.
            return Constant(site, derive("escaped", (text,), Kind.ANY, label=unescaped(text)))
        return Constant(site, unescaped(text))

    def _computed_object(self, members: dict[str, Any], path: JsonPath, setting: Setting, loops: Loops) -> Form:
        result = ComputedObject(Site(self.document, path))
        for key, value in members.items():
            if loops is not Loops.NOWHERE and _holds_loops(key, value):
                for index, entry in enumerate(value):
                    loop = self.loop(entry, (*path, key, index), setting, loops)
                    result.entries.append((loop.name or Constant(loop.site, POISON), loop))
            else:
                site = Site(self.document, (*path, key), on_key=True)
                name = self._string(key, site, setting) if key[:1] == "[" else None
                result.entries.append((name or Constant(site, key), self.form(value, site.path, setting, loops)))
        return result


def _holds_loops(key: str, value: Any) -> bool:
    """Any other `copy` is ordinary data to Azure."""
    return key.lower() == "copy" and type(value) is list and bool(value) and all(map(is_loop, value))


def is_loop(entry: Any) -> bool:
    return member(entry, "name") is not None and all(key_in(entry, key) for key in ("count", "input"))
