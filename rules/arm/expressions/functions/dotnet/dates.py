"""Reading and writing dates, and reading durations, under the invariant culture."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from rules.arm.expressions.functions.dotnet.text import BadFormat
from rules.core.patterns import regex

_SECOND = 10_000_000
_MINUTE = 60 * _SECOND
_DAY = 24 * 60 * _MINUTE
_END_OF_TIME = datetime.max.toordinal() * _DAY
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTH_NUMBERS = {name[:size].lower(): number for number, name in enumerate(_MONTHS, 1) for size in (3, None)}
_NAMES = {*_MONTH_NUMBERS, *(day[:size].lower() for day in _DAYS for size in (3, None)), "am", "pm"}
_MARKS = {"t", "z", "gmt", "a", "d"}

_TIME = (
    r"(?:(?:(?<=\d{4}-\d\d-\d\d)T(?=\d\d:\d\d)|,?\s+)(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:\.(?P<fraction>\d+))?)?"
    r"\s*(?P<half>[AP]M)?)?\s*(?:Z|GMT|(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)
# Compiled on first use: few templates have a date.
_LAYOUTS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)" + _TIME,
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)",
    r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d{4})" + _TIME,
    r"(?:[a-z]+,\s+)?(?P<day>\d\d?)\s+(?P<month>[a-z]+),?\s+(?P<year>\d{4})" + _TIME,
    r"(?:[a-z]+,\s+)?(?P<month>[a-z]+)\s+(?P<day>\d\d?),?\s+(?P<year>\d{4})" + _TIME,
    r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)T(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)Z",
)
_DURATION = regex(
    r"(-?)P(?=.)(?:(\d{1,10})Y)?(?:(\d{1,10})M)?(?:(\d{1,10})D)?"
    r"(?:T(?=.)(?:(\d{1,10})H)?(?:(\d{1,10})M)?(?:(?=[\d.])(\d{0,10})(?:\.(\d*))?S)?)?",
    re.ASCII,
)
_STANDARD_FORMATS = {
    letter: pattern
    for letters, pattern in {
        "d": "MM/dd/yyyy",
        "D": "dddd, dd MMMM yyyy",
        "f": "dddd, dd MMMM yyyy HH:mm",
        "F": "dddd, dd MMMM yyyy HH:mm:ss",
        "g": "MM/dd/yyyy HH:mm",
        "G": "MM/dd/yyyy HH:mm:ss",
        "mM": "MMMM dd",
        "oO": "yyyy-MM-ddTHH:mm:ss.fffffffzzz",
        "rR": "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
        "s": "yyyy-MM-ddTHH:mm:ss",
        "t": "HH:mm",
        "T": "HH:mm:ss",
        "u": "yyyy-MM-dd HH:mm:ssZ",
        "yY": "yyyy MMMM",
    }.items()
    for letter in letters
}
_FORMAT_TOKEN = regex(r"""([dfFghHmMstyz])\1*|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\\.|%[^%]|.""", re.DOTALL)


class NotADate(ValueError):
    pass


class Moment(NamedTuple):
    ticks: int
    """Local time, in units of 100 ns since the year 1."""
    offset: int = 0
    """Minutes ahead of UTC."""

    @classmethod
    def from_unix(cls, seconds: int) -> "Moment":
        return EPOCH.plus(seconds * _SECOND)

    def plus(self, ticks: int) -> "Moment":
        return Moment(self.ticks + ticks, self.offset)

    @property
    def in_utc(self) -> "Moment":
        return Moment(self.ticks - self.offset * _MINUTE)

    @property
    def exists(self) -> bool:
        return 0 <= self.ticks < _END_OF_TIME and 0 <= self.in_utc.ticks < _END_OF_TIME

    @property
    def unix_seconds(self) -> int:
        return (self.in_utc.ticks - EPOCH.ticks) // _SECOND


EPOCH = Moment((datetime(1970, 1, 1) - datetime.min).days * _DAY)


def parse_moment(text: str) -> Moment | None:
    """None for a text that .NET, which takes far more layouts than these, may still read."""
    text = text.strip()
    for layout in _LAYOUTS if len(text) < 100 else ():
        if match := re.fullmatch(layout, text, re.IGNORECASE | re.ASCII):
            return _moment(match.groupdict(""))
    # A date has two numbers, or a number and a month or half of the day.
    words = re.findall(r"[^\W\d_]+", text.lower())
    strange = any(word.isascii() and word not in _NAMES | _MARKS for word in words)
    numbers = re.findall(r"[0-9]+", text)
    named = any(word in _NAMES or not word.isascii() for word in words)
    if strange or len(numbers) + named < 2 or re.fullmatch(r"\d{8}T\d{6}", text):
        raise NotADate(text)
    return None


def _moment(fields: dict[str, str]) -> Moment:
    def number(name: str, default: int = 0) -> int:
        return int(fields.get(name) or default)

    month = number("month") if fields["month"].isdigit() else _MONTH_NUMBERS.get(fields["month"].lower(), 0)
    hour, half = number("hour"), fields.get("half", "").upper()
    if half == "AM" and hour > 12:
        raise NotADate("an afternoon hour in the morning")
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "PM")
    try:
        clock = datetime(number("year"), month, number("day", 1), hour, number("minute"), number("second"))
    except ValueError as error:
        raise NotADate(str(error)) from None
    offset = (number("hours") * 60 + number("minutes")) * (-1 if fields.get("sign") == "-" else 1)
    seconds = (clock - datetime.min) // timedelta(seconds=1)
    moment = Moment(seconds * _SECOND + round(float(f"0.{fields.get('fraction', '')}") * _SECOND), offset)
    if abs(offset) > 14 * 60 or not moment.exists:
        raise NotADate("out of range")
    return moment


def parse_duration(text: str) -> int | None:
    """In ticks. Whatever the calendar says, a year has 365 days and a month 30."""
    match = _DURATION.fullmatch(text.strip())
    if not match:
        return None
    sign, *numbers, fraction = match.groups("")
    years, months, days, hours, minutes, seconds = (int(number or 0) for number in numbers)
    days += (years + months // 12) * 365 + months % 12 * 30
    ticks = days * _DAY + (hours * 60 + minutes) * _MINUTE + seconds * _SECOND + int(fraction[:7].ljust(7, "0"))
    return -ticks if sign else ticks


def format_moment(moment: Moment, style: str) -> str:
    if len(style) == 1:
        if style not in _STANDARD_FORMATS:
            raise BadFormat(style)
        moment, style = moment.in_utc if style in "rRu" else moment, _STANDARD_FORMATS[style]
    written = ""
    for match in _FORMAT_TOKEN.finditer(style or "MM/dd/yyyy HH:mm:ss zzz"):
        token = match[0][1:] if match[0][0] == "%" and len(match[0]) > 1 else match[0]
        field = _field(moment, token)
        written = written.removesuffix(".") if token[0] == "F" and not field else written + field
    return written


def _field(moment: Moment, token: str) -> str:
    letter, size = token[0], len(token)
    if letter in "'\"\\%":
        if size == 1:
            raise BadFormat(token)
        return token[1] if letter == "\\" else re.sub(r"\\(.)", r"\1", token[1:-1])
    if letter in "fF":
        if size > 7:
            raise BadFormat(token)
        digits = f"{moment.ticks % _SECOND:07d}"[:size]
        return digits if letter == "f" else digits.rstrip("0")
    if letter in "zK":
        hours, minutes = divmod(abs(moment.offset), 60)
        amount = f"{hours:02d}:{minutes:02d}" if size > 2 or letter == "K" else str(hours).zfill(size)
        return ("-" if moment.offset < 0 else "+") + amount
    clock = datetime.min + timedelta(seconds=moment.ticks // _SECOND)
    if letter in "dM" and size > 2:
        name = _DAYS[clock.weekday()] if letter == "d" else _MONTHS[clock.month - 1]
        return name[:3] if size == 3 else name
    if letter == "y":
        return str(clock.year % 100 if size <= 2 else clock.year).zfill(size)
    if letter == "t":
        return ("AM" if clock.hour < 12 else "PM")[:size]
    hour = clock.hour % 12 or 12
    numbers = {"d": clock.day, "M": clock.month, "h": hour, "H": clock.hour, "m": clock.minute, "s": clock.second}
    return str(numbers[letter]).zfill(min(size, 2)) if letter in numbers else "A.D." if letter == "g" else token
