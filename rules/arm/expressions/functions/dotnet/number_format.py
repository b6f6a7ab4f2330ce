"""Standard and custom number formats, under the invariant culture."""

import math
import re
from decimal import MAX_PREC, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal, localcontext

from rules.arm.expressions.functions.dotnet.text import BadFormat
from rules.core.patterns import regex

_STANDARD = regex(r"([A-Za-z])([0-9]*)")
_CUSTOM_TOKEN = regex(r"""\\.?|'[^']*'?|"[^"]*"?|[eE][+-]?0+|.""", re.DOTALL)
_PLACES = ("0", "#")


def shortest(number: float) -> str:
    """The fewest digits that read back as the same number."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    return _general(Decimal(repr(number)), 17, "E")


def format_number(number: float, style: str) -> str:
    if type(number) is float and not math.isfinite(number):
        return shortest(number)
    standard = _STANDARD.fullmatch(style)
    with localcontext(prec=MAX_PREC, rounding=ROUND_HALF_UP) as context:
        if not standard:
            return _custom(Decimal(number if type(number) is int else f"{number:.15g}"), style)
        if len(standard[2].lstrip("0")) > 9:
            raise BadFormat(style)
        if type(number) is float:
            context.rounding = ROUND_HALF_EVEN
        return _standard(number, standard[1], int(standard[2][-9:]) if standard[2] else None)


def _standard(number: float, letter: str, precision: int | None) -> str:
    exact, kind = Decimal(number), letter.upper()
    places = 2 if precision is None else precision
    if kind in "DXB" and isinstance(number, int):
        if kind == "D":
            return "-" * (number < 0) + str(abs(number)).zfill(precision or 0)
        return format(number % (1 << 64), "b" if kind == "B" else letter).zfill(precision or 0)
    if kind in "FN":
        return f"{exact:{',' * (kind == 'N')}.{places}f}"
    if kind == "P":
        return f"{exact * 100:,.{places}f} %"
    if kind == "C":
        return ("(¤{})" if exact.is_signed() else "¤{}").format(f"{abs(exact):,.{places}f}")
    if kind == "E":
        digits, _, exponent = f"{exact:.{6 if precision is None else precision}e}".partition("e")
        return f"{digits}{letter}{int(exponent) if exact else 0:+04d}"
    if kind not in "GR":
        raise BadFormat(letter)
    mark = "E" if letter.isupper() else "e"
    if not precision or (kind == "R" and isinstance(number, float)):
        return str(number) if isinstance(number, int) else shortest(number).replace("E", mark)
    return _general(Decimal(f"{exact:.{min(precision, 800) - 1}e}"), precision, mark)


def _general(number: Decimal, precision: int, mark: str) -> str:
    number = number.normalize()
    if -5 < number.adjusted() < precision:
        return f"{number:f}"
    return f"{number.scaleb(-number.adjusted()):f}{mark}{number.adjusted():+03d}"


def _custom(number: Decimal, style: str) -> str:
    """Up to three sections: for positive numbers, negative numbers and zero."""
    sections: list[list[str]] = [[]]
    for token in _CUSTOM_TOKEN.findall(style):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    sections += [[], []]
    positive, negative, zero = sections[:3]
    text, is_zero = _section(abs(number), negative if number < 0 and negative else positive)
    if is_zero:
        return _section(Decimal(0), zero or positive)[0]
    return f"-{text}" if number < 0 and not negative and text else text


def _section(number: Decimal, tokens: list[str]) -> tuple[str, bool]:
    """The text, and whether the number was rounded to zero."""
    point = tokens.index(".") if "." in tokens else len(tokens)
    scientific = next((at for at, token in enumerate(tokens) if token[0] in "eE" and len(token) > 1), None)
    whole_places = "".join(token for token in tokens[:point] if token in (*_PLACES, ",")).lstrip(",")
    fraction_places = "".join(token for token in tokens[point:] if token in _PLACES)
    thousands = len(whole_places) - len(whole_places.rstrip(","))
    grouped = "," in whole_places.rstrip(",")
    whole_places = whole_places.replace(",", "")
    number = number.scaleb(2 * tokens.count("%") + 3 * tokens.count("‰") - 3 * thousands)
    exponent = 0
    if scientific is not None and number:
        number = Decimal(f"{number:.{max(len(whole_places + fraction_places) - 1, 0)}e}")
        exponent = number.adjusted() + 1 - len(whole_places)
    whole, _, fraction = f"{number.scaleb(-exponent):.{len(fraction_places)}f}".partition(".")
    is_zero = not (whole + fraction).strip("0")
    whole = whole.lstrip("0").zfill(len(whole_places.lstrip("#")))
    fraction = fraction.rstrip("0").ljust(len(fraction_places.rstrip("#")), "0")
    digits = [digit + "," * (grouped and at > 0 and at % 3 == 0) for at, digit in enumerate(reversed(whole))]
    places_left, decimals = len(whole_places), iter(fraction)
    written: list[str] = []
    for at, token in enumerate(tokens):
        if at == point or (at < point and token in _PLACES):
            # The first place takes all the digits for which there is none.
            places_left = max(places_left - 1, 0)
            written += reversed(digits[places_left:])
            del digits[places_left:]
            written.append("." if at == point and fraction else "")
        elif token in _PLACES:
            written.append(next(decimals, ""))
        elif at == scientific:
            sign = "-" if exponent < 0 else "+" * (token[1] == "+")
            written.append(token[0] + sign + str(abs(exponent)).zfill(min(token.count("0"), 10)))
        elif token[0] in "\\'\"":
            written.append(token[1:] if token[0] == "\\" else token[1:].removesuffix(token[0]))
        elif token not in ".,":
            written.append(token)
    return "".join(written), is_zero
