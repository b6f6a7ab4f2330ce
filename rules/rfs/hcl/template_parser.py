"""Quoted strings and heredocs, with their `${…}` and `%{…}`."""

import re
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass

from rules.rfs.hcl.cursor import NAME, Cursor
from rules.rfs.hcl.syntax import Conditional, Expression, For, Literal, Template

_HEREDOC = re.compile(rf"<<(-?)({NAME.pattern})\n")
_CROWDED_HEREDOC = re.compile(rf"<<-?{NAME.pattern}[^\n]")
_QUOTED_TEXT = re.compile(r'(?:[^"\\\n$%]+|\$\$\{|%%\{|[$%](?!\{)|\\[^\n])++')
_LINE_TEXT = re.compile(r"(?:[^\n$%]+|\$\$\{|%%\{|[$%](?!\{))++\n?|\n")
_LINE = re.compile(r"[^\n]*")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}


@dataclass
class _Directive:
    word: str
    start: int
    end: int
    subject: Expression | None = None
    names: tuple[str, ...] = ()


@dataclass
class _Text:
    value: str


_Piece = _Text | _Directive | Expression


class TemplateParser(ABC):
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor

    @abstractmethod
    def expression(self) -> Expression: ...

    def loop_head(self) -> tuple[tuple[str, ...], Expression]:
        cursor = self.cursor
        names = [cursor.name("a name after 'for'")]
        if cursor.take(","):
            names.append(cursor.name("a second name"))
        if not cursor.take_word("in"):
            raise cursor.expected("'in'")
        return tuple(names), self.expression()

    def quoted(self) -> Expression:
        cursor = self.cursor
        start = cursor.at
        cursor.move(start + 1)
        pieces: list[_Piece] = []
        while not cursor.text.startswith('"', cursor.at):
            if not self._piece(pieces, _QUOTED_TEXT):
                help = "Close it with '\"'. Text of several lines needs a heredoc."
                raise cursor.stuck("This string is not closed on its line.", help, start, cursor.at)
        cursor.move(cursor.at + 1)
        return self._whole(pieces, start)

    def heredoc(self) -> Expression | None:
        cursor = self.cursor
        opening = _HEREDOC.match(cursor.text, cursor.at)
        if opening is None:
            if crowded := _CROWDED_HEREDOC.match(cursor.text, cursor.at):
                message = "The line goes on after the name of this heredoc."
                raise cursor.stuck(message, "End the line there: even a space is too much.", *crowded.span())
            return None
        cursor.move(opening.end())
        pieces: list[_Piece] = []
        while True:
            line = _LINE.match(cursor.text, cursor.at) if cursor.text[cursor.at - 1] == "\n" else None
            if line and line[0].strip() == opening[2]:
                break
            if not self._piece(pieces, _LINE_TEXT):
                help = f"End it with a line that holds only {opening[2]}."
                raise cursor.stuck("This heredoc is never closed.", help, opening.start(), opening.end() - 1)
        cursor.move(line.end())
        if opening[1]:
            _dedent(pieces)
        return self._whole(pieces, opening.start())

    def bare(self) -> Expression:
        """The whole text as a template, as the strings of `.tf.json` are."""
        pieces: list[_Piece] = []
        while self._piece(pieces, _LINE_TEXT):
            pass
        return self._whole(pieces, 0)

    def _piece(self, pieces: list[_Piece], text: re.Pattern[str]) -> bool:
        cursor = self.cursor
        start = cursor.at
        if found := text.match(cursor.text, start):
            cursor.move(found.end())
            value = found[0].replace("$${", "${").replace("%%{", "%{")
            if text is _QUOTED_TEXT:
                value = _ESCAPE.sub(lambda escape: self._unescaped(escape[1], start), value)
            trimmed = pieces and not isinstance(pieces[-1], _Text) and cursor.text.startswith("~}", start - 2)
            pieces.append(_Text(value.lstrip() if trimmed else value))
            return True
        if not cursor.text.startswith(("${", "%{"), start):
            return False
        cursor.move(start + 2)
        if cursor.text.startswith("~", cursor.at):
            cursor.move(start + 3)
            if pieces and isinstance(pieces[-1], _Text):
                pieces[-1].value = pieces[-1].value.rstrip()
        with cursor.nested(skips_lines=True):
            pieces.append(self.expression() if cursor.text[start] == "$" else self._directive(start))
            if not cursor.take("~}") and not cursor.take("}"):
                mark = cursor.text[start]
                raise cursor.expected("'}'", f"Close the '{mark}{{', or write '{mark}{mark}{{' if it is plain text.")
        return True

    def _unescaped(self, code: str, start: int) -> str:
        if code in _ESCAPED:
            return _ESCAPED[code]
        if len(code) > 1 and (point := int(code[1:], 16)) <= 0x10FFFF and not 0xD800 <= point <= 0xDFFF:
            return chr(point)
        message = "This string has a backslash that begins no valid escape."
        raise self.cursor.stuck(message, "Write '\\\\' for a backslash.", start, self.cursor.end)

    def _directive(self, start: int) -> _Directive:
        cursor = self.cursor
        word = cursor.match(NAME)
        if word not in ("if", "else", "endif", "for", "endfor"):
            message = "'%{' must be followed by if, else, endif, for or endfor."
            raise cursor.stuck(message, "Write '%%{' if it is plain text.", start, cursor.end)
        directive = _Directive(word, start, cursor.end)
        if word == "if":
            directive.subject = self.expression()
        elif word == "for":
            directive.names, directive.subject = self.loop_head()
        return directive

    def _whole(self, pieces: list[_Piece], start: int) -> Expression:
        if len(pieces) == 1 and isinstance(pieces[0], Expression):
            return pieces[0]
        texts = [piece.value for piece in pieces if isinstance(piece, _Text)]
        if len(texts) == len(pieces):
            return Literal(*self.cursor.span(start), "".join(texts))
        template, stray = self._run(deque(pieces), start)
        if stray:
            raise self.cursor.stuck(f"This '{stray.word}' closes nothing.", "Remove it.", stray.start, stray.end)
        template.text = self.cursor.text[start : self.cursor.end]
        return template

    def _run(self, pieces: deque[_Piece], start: int) -> tuple[Template, _Directive | None]:
        """The pieces up to a directive that ends them, and that directive."""
        template = Template(self.cursor.locate(start, self.cursor.end), "", [])
        while pieces:
            piece = pieces.popleft()
            if isinstance(piece, _Text):
                template.pieces.append(Literal(template.location, piece.value, piece.value))
            elif isinstance(piece, Expression):
                template.pieces.append(piece)
            elif piece.subject is None:
                return template, piece
            else:
                with self.cursor.nested():
                    template.pieces.append(self._section(piece, piece.subject, pieces))
        return template, None

    def _section(self, opening: _Directive, subject: Expression, pieces: deque[_Piece]) -> Expression:
        location = self.cursor.locate(opening.start, opening.end)
        body, closing = self._run(pieces, opening.start)
        otherwise = Template(location, "", [])
        if opening.word == "if" and closing and closing.word == "else":
            otherwise, closing = self._run(pieces, closing.start)
        if closing is None or closing.word != f"end{opening.word}":
            help = f"Add '%{{end{opening.word}}}'."
            raise self.cursor.stuck(f"This '{opening.word}' is never closed.", help, opening.start, opening.end)
        text = self.cursor.text[opening.start : closing.end]
        if opening.word == "if":
            return Conditional(location, text, subject, body, otherwise)
        return For(location, text, opening.names, subject, body, joined=True)


def _dedent(pieces: list[_Piece]) -> None:
    firsts = [
        piece
        for before, piece in zip([_Text("\n"), *pieces], pieces, strict=False)
        if isinstance(before, _Text) and before.value.endswith("\n")
    ]
    texts = [piece for piece in firsts if isinstance(piece, _Text)]
    if len(texts) == len(firsts):
        filled = [text for text in texts if text.value.strip() or not text.value.endswith("\n")]
        indent = min((len(text.value) - len(text.value.lstrip()) for text in filled), default=0)
        for text in filled:
            text.value = text.value[indent:]
