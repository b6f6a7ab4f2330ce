"""Text to expressions."""

import re

from rules.rfs.hcl.cursor import NAME, Cursor
from rules.rfs.hcl.syntax import (
    Call,
    Conditional,
    Dotted,
    Expression,
    For,
    Literal,
    Name,
    Object,
    Operation,
    Splat,
    Step,
    Traversal,
    Tuple,
    Unary,
)
from rules.rfs.hcl.template_parser import TemplateParser

_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_OPERATOR = re.compile(r"\|\||&&|[=!<>]=|[<>+*/%-]")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_INDEX = re.compile(r"[0-9]{1,18}")
_DOT = re.compile(r"\.(?!\.\.)")
_LONGEST_ADDRESS = 8
_CONSTANTS = {"true": True, "false": False, "null": None}


class ExpressionParser(TemplateParser):
    def expression(self) -> Expression:
        cursor = self.cursor
        start = cursor.start()
        condition = self._operation(0)
        if not cursor.take("?"):
            return condition
        with cursor.nested():
            then = self.expression()
            cursor.expect(":", "':' and the value for a false condition")
            otherwise = self.expression()
        return Conditional(*cursor.span(start), condition, then, otherwise)

    def _operation(self, lowest: int) -> Expression:
        cursor = self.cursor
        start = cursor.start()
        first = self._term()
        rest = []
        while (found := _OPERATOR.match(cursor.text, cursor.start())) and _PRECEDENCE[found[0]] >= lowest:
            cursor.move(found.end())
            cursor.count_element()
            rest.append((found[0], self._operation(_PRECEDENCE[found[0]] + 1)))
        return Operation(*cursor.span(start), first, rest) if rest else first

    def _term(self) -> Expression:
        cursor = self.cursor
        start = cursor.start()
        if (operator := cursor.peek()) in ("-", "!"):
            cursor.take(operator)
            with cursor.nested():
                operand = self._term()
            return Unary(*cursor.span(start), operator, operand)
        base = self._primary()
        steps: list[Step] = []
        while (step := self._step()) is not None:
            key = step.key if isinstance(step, Dotted) and not steps else None
            if isinstance(base, Name) and isinstance(key, str) and len(base.steps) < _LONGEST_ADDRESS:
                base = Name(*cursor.span(start), (*base.steps, key))
            else:
                steps.append(step)
        return Traversal(*cursor.span(start), base, steps) if steps else base

    def _step(self) -> Step | None:
        cursor = self.cursor
        if cursor.match(_DOT):
            if cursor.take("*"):
                return Splat(full=False)
            index = cursor.match(_INDEX)
            return Dotted(int(index) if index else cursor.name("an attribute name after the dot"))
        if not cursor.take("["):
            return None
        with cursor.nested(skips_lines=True):
            step: Step = Splat(full=True) if cursor.take("*") else self.expression()
            cursor.expect("]", "']' after the index")
        return step

    def _primary(self) -> Expression:
        cursor = self.cursor
        start = cursor.start()
        if cursor.peek() == '"':
            return self.quoted()
        if heredoc := self.heredoc():
            return heredoc
        if name := cursor.match(NAME):
            while cursor.take("::"):
                name += "::" + cursor.name("a function name")
            if cursor.take("("):
                return self._call(name.removeprefix("core::"), start)
            span = cursor.span(start)
            return Literal(*span, _CONSTANTS[name]) if name in _CONSTANTS else Name(*span, (name,))
        if digits := cursor.match(_NUMBER):
            return Literal(*cursor.span(start), cursor.number(digits))
        if cursor.take("("):
            with cursor.nested(skips_lines=True):
                inner = self.expression()
                cursor.expect(")", "')'")
            return inner
        if cursor.take("["):
            return self._tuple(start)
        if cursor.take("{"):
            return self._object(start)
        raise cursor.expected("a value", "Write a value. An expression over several lines needs parentheses.")

    def _call(self, name: str, start: int) -> Call:
        cursor = self.cursor
        arguments = []
        with cursor.nested(skips_lines=True):
            while not cursor.take(")"):
                arguments.append(self.expression())
                if cursor.take("..."):
                    cursor.expect(")", "')' after '...'")
                    return Call(*cursor.span(start), name, arguments, spread=True)
                if cursor.peek() != ")":
                    cursor.expect(",", "',' or ')' after the argument")
        return Call(*cursor.span(start), name, arguments)

    def _tuple(self, start: int) -> Expression:
        cursor = self.cursor
        items = []
        with cursor.nested(skips_lines=True):
            if cursor.take_word("for"):
                return self._for(start, "]")
            while not cursor.take("]"):
                cursor.count_element()
                items.append(self.expression())
                if cursor.peek() != "]":
                    cursor.expect(",", "',' or ']' after the element")
        return Tuple(*cursor.span(start), items)

    def _object(self, start: int) -> Expression:
        cursor = self.cursor
        with cursor.nested(skips_lines=True):
            if cursor.take_word("for"):
                return self._for(start, "}")
        items = []
        with cursor.nested(skips_lines=False):
            while (opening := cursor.peek(lines=True)) != "}":
                if not opening:
                    raise cursor.stuck("This '{' is never closed.", "Add the missing '}'.", start)
                cursor.count_element()
                key = self.expression()
                if isinstance(key, Name) and len(key.steps) == 1 and opening != "(":
                    key = Literal(key.location, key.text, key.steps[0])
                elif isinstance(key, Literal) and key.text in _CONSTANTS and opening != "(":
                    key = Literal(key.location, key.text, key.text)
                if not cursor.take(":"):
                    cursor.expect("=", "'=' after the key")
                items.append((key, self.expression()))
                if cursor.peek() not in ("\n", "}", ""):
                    cursor.expect(",", "',' or a new line after the item")
        cursor.take("}")
        return Object(*cursor.span(start), items)

    def _for(self, start: int, closing: str) -> For:
        cursor = self.cursor
        names, source = self.loop_head()
        cursor.expect(":", "':' after the collection")
        key, value = None, self.expression()
        if closing == "}":
            cursor.expect("=>", "'=>' between the key and the value")
            key, value = value, self.expression()
        grouped = key is not None and cursor.take("...")
        condition = self.expression() if cursor.take_word("if") else None
        cursor.expect(closing, f"'{closing}' at the end of the 'for'")
        return For(*cursor.span(start), names, source, value, key, condition, grouped)


def parse_alone(cursor: Cursor) -> Expression:
    """An expression that is the whole text. Raises `Stuck`."""
    with cursor.nested(skips_lines=True):
        expression = ExpressionParser(cursor).expression()
        if cursor.peek():
            raise cursor.expected("the end of the expression")
    return expression
