"""Reads the literals of Go source that gofmt has laid out. It follows names and calls, and runs nothing."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass, field, replace
from functools import cached_property

_DECLARATION = re.compile(r"^(?=func |var |const |type )", re.MULTILINE)
_FUNCTION = re.compile(r"func (\w+)\((?![^\n]*schema\.Resource(?:Data|Diff))")
_IMPORT = re.compile(r'^(?:import |\t)(?:(\w+) )?"([^"\n]+)"$', re.MULTILINE)
_TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|("(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)*'|[\w.]+|:=|\S|\n)""", re.S)
_MAX_STEPS = 20


@dataclass(slots=True)
class Group:
    """What stands between a pair of brackets."""

    opener: str
    parts: list[Part]


Part = str | Group


def _tree(text: str) -> list[Part]:
    stack = [Group("", [])]
    for token in filter(None, _TOKEN.findall(text)):
        if token in ("(", "[", "{"):
            group = Group(token, [])
            stack[-1].parts.append(group)
            stack.append(group)
        elif token in (")", "]", "}") and len(stack) > 1:
            stack.pop()
        else:
            stack[-1].parts.append(token)
    return stack[0].parts


def _split(parts: list[Part], separator: str) -> list[list[Part]]:
    pieces: list[list[Part]] = [[]]
    for part in parts:
        if part == separator:
            pieces.append([])
        elif part != "\n":
            pieces[-1].append(part)
    return [piece for piece in pieces if piece]


@dataclass(frozen=True)
class Value:
    """An expression, with what its names mean."""

    parts: list[Part]
    file: GoFile
    names: dict[str, Value | None] = field(default_factory=dict)
    """Local variables and parameters."""
    is_altered: bool = False
    """It comes from a function that does more than return it, so the literal may not be all of it."""

    def _inner(self, parts: list[Part]) -> Value:
        return Value(parts, self.file, self.names)

    @cached_property
    def resolved(self) -> Value:
        """With names and calls followed as far as they lead."""
        value, is_altered = self, self.is_altered
        for _ in range(_MAX_STEPS):
            following = value._next()
            if following is None:
                break
            value, is_altered = following, is_altered or following.is_altered
        return replace(value, is_altered=is_altered)

    def _next(self) -> Value | None:
        match self.parts:
            case ["&" | "*", *rest]:
                return self._inner(rest)
            case [str(name)] if name in self.names:
                return self.names[name]
            case [str(name)]:
                owner, name = self.file.owner_of(name)
                return owner.variable(name) if owner else None
            case [str(name), Group("(", arguments)]:
                owner, name = self.file.owner_of(name)
                return owner.result(name, [self._inner(each) for each in _split(arguments, ",")]) if owner else None
        return None

    @property
    def word(self) -> str:
        """A name, number or quoted string that stands alone."""
        parts = self.resolved.parts
        return parts[0] if len(parts) == 1 and isinstance(parts[0], str) else ""

    @property
    def text(self) -> str | None:
        word = self.word
        return word[1:-1] if word.startswith(('"', "`")) and "\\" not in word else None

    @property
    def items(self) -> list[Value] | None:
        """Of a composite literal."""
        value = self.resolved
        match value.parts:
            case [*head, Group("{", inside)] if "func" not in head:
                return [value._inner(each) for each in _split(inside, ",")]
        return None

    @property
    def texts(self) -> list[str] | None:
        """Of a list whose strings are all known."""
        items = self.items
        found = [text for each in items or () if (text := each.text) is not None]
        return found if items is not None and len(found) == len(items) else None

    @property
    def fields(self) -> dict[str, Value]:
        """Of a struct."""
        pairs = ((each.parts[0], each) for each in self.items or () if each.parts[1:2] == [":"])
        return {key: each._inner(each.parts[2:]) for key, each in pairs if isinstance(key, str)}

    @property
    def entries(self) -> dict[str, Value] | None:
        """Of a map whose keys are all known."""
        keyed = {each._inner([key]).text: each for key, each in self.fields.items()}
        found = {key: each for key, each in keyed.items() if key is not None}
        return found if (items := self.items) is not None and len(found) == len(items) else None

    def arguments_of(self, function: str) -> list[list[Value]]:
        """For each call of it anywhere in this expression."""
        found, pending = [], [self.parts]
        while pending:
            parts = pending.pop()
            for before, part in zip(["", *parts], parts, strict=False):
                if isinstance(part, Group):
                    pending.append(part.parts)
                    if before == function:
                        found.append([self._inner(each) for each in _split(part.parts, ",")])
        return found


@dataclass(eq=False)
class GoFile:
    program: Program
    package: Package
    imports: dict[str, str]

    def owner_of(self, name: str) -> tuple[Package | None, str]:
        alias, _, own = name.rpartition(".")
        return self.program.imported(self.imports.get(alias, "")) if alias else self.package, own


class Package:
    def __init__(self) -> None:
        self.functions: dict[str, tuple[str, GoFile]] = {}
        self.unread_variables: list[tuple[str, GoFile]] = []
        self._variables: dict[str, Value] = {}

    def variable(self, name: str) -> Value | None:
        while self.unread_variables:
            text, file = self.unread_variables.pop()
            parts = _tree(text)[1:]
            for line in _split(parts[0].parts if parts and isinstance(parts[0], Group) else parts, "\n"):
                if isinstance(line[0], str) and "=" in line:
                    self._variables[line[0]] = Value(line[line.index("=") + 1 :], file)
        return self._variables.get(name)

    def result(self, name: str, arguments: list[Value]) -> Value | None:
        """What a function returns at its end."""
        if name not in self.functions:
            return None
        text, file = self.functions[name]
        groups = [part for part in _tree(text) if isinstance(part, Group)]
        parameters = [str(each[0]) for each in _split(groups[0].parts, ",")]
        names: dict[str, Value | None] = {**dict.fromkeys(parameters), **dict(zip(parameters, arguments, strict=False))}
        is_altered = False
        for statement in _split(groups[-1].parts, "\n"):
            match statement:
                case ["return", *value]:
                    return Value(value, file, names, is_altered)
                case [str(local), ":=", *value] | ["var", str(local), "=", *value]:
                    names = {**names, local: Value(value, file, names)}
                case _:
                    is_altered = True
        return None


class Program:
    """The packages of one Go module, by their folders."""

    def __init__(self, module: str) -> None:
        self._module = module
        self.packages: dict[str, Package] = {}

    def add(self, path: str, text: str) -> None:
        package = self.packages.setdefault(posixpath.dirname(path), Package())
        head, *declarations = _DECLARATION.split(text.replace("\r\n", "\n"))
        imports = {alias or posixpath.basename(target): target for alias, target in _IMPORT.findall(head)}
        file = GoFile(self, package, imports)
        for declaration in declarations:
            if function := _FUNCTION.match(declaration):
                package.functions[function[1]] = declaration, file
            elif declaration.startswith(("var ", "const ")):
                package.unread_variables.append((declaration, file))

    def imported(self, target: str) -> Package | None:
        _, is_own, folder = target.partition(f"{self._module}/")
        return self.packages.get(folder) if is_own else None
