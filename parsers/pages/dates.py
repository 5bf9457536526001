"""Dates in whatever strftime format the administrator chose, behind a label in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from parsers.pages.model import Precision, ShownTime
from parsers.spelling import plain

_RECENT_DAYS = 2 * 365
_MERIDIEM = r"(?:\s*(?P<half>[ap])\.?m\b\.?)?"
_ZONE = r"(?:\s*(?:GMT|UTC)?[+-]\d\d:?\d\d(?![\d./-]))?"
_TIMES = [
    re.compile(pattern + _MERIDIEM + _ZONE, re.IGNORECASE)
    for pattern in (
        r"(?<!\d)(?<!\d:)(?P<H>\d\d?):(?P<M>\d\d?)(?::(?P<S>\d\d?))?(?!\d)",
        r"(?<!\d)(?P<H>\d\d?) ?(?:h|val\.?) ?(?P<M>\d\d)(?!\d)",
        # Dots may be a date's, so this must follow one.
        r"(?<=\d[ ,])\s*(?P<H>\d\d?)\.(?P<M>\d\d)(?:\.(?P<S>\d\d))?(?=\s*(?:[ap]\.?m\.?)?$)",
    )
]
_TOKEN = re.compile(r"(?<!\w)[0-9]{1,4}(?!\d)|[^\W\d_]{3,}")
_COMPACT = re.compile(r"(?<!\d)(20\d\d)(\d\d)(\d\d)(?!\d)")
_DIRECTIVE = re.compile(r"%[-_0^#]?([deYymBbh])([^%]*)")
_SHORTHANDS = {"%D": "%m/%d/%y", "%x": "%m/%d/%y", "%F": "%Y-%m-%d", "%c": "%b %d %Y"}
# Lithuanian, German and Czech abbreviations that neither begin a month's name nor are Babel's.
_CONTRACTIONS = {"rgp": 8, "rgs": 9, "grd": 12, "mrz": 3, "cer": 6, "crc": 7}


class _Field(NamedTuple):
    value: int
    start: int
    end: int
    is_word: bool = False


@dataclass(frozen=True, slots=True)
class _Stamp:
    """A date's three fields, whose order is still open, and its time of day."""

    text: str
    fields: Sequence[_Field]
    time: re.Match[str] | None

    @property
    def separator(self) -> str:
        return self.text[self.fields[0].end : self.fields[1].start].strip()

    def read(self, order: str) -> ShownTime | None:
        year, month, day = (self.fields[order.index(letter)] for letter in "ymd")
        digits = year.end - year.start
        if year.is_word or day.is_word or digits not in (2, 4):
            return None
        century = 0 if digits == 4 else 2000 if year.value < 70 else 1900
        hour, minute, second, precision = _time_of_day(self.time)
        try:
            at = datetime(century + year.value, month.value, day.value, hour, minute, second)  # noqa: DTZ001
        except ValueError:
            return None
        return ShownTime(at, precision)

    def format(self, order: str) -> str:
        spans = []
        for letter, field in zip(order, self.fields, strict=True):
            long = field.end - field.start > 3
            if field.is_word:
                letter = "B" if long or self.text[field.start : field.end] == "May" else "b"
            spans.append((field.start, field.end, "%Y" if letter == "y" and long else f"%{letter}"))
        if time := self.time:
            hour = "%I" if time["half"] else "%H"
            for group, directive in (("H", hour), ("M", "%M"), ("S", "%S")):
                if time.groupdict().get(group):
                    spans.append((*time.span(group), directive))
            if time["half"]:
                spans.append((time.start("half"), time.end("half") + 1, "%p"))
        spans.sort()
        ends = [spans[0][0], *(end for _, end, _ in spans)]
        return "".join(self.text[e:s] + d for e, (s, _, d) in zip(ends, spans, strict=False))


@dataclass(frozen=True, slots=True)
class Dates:
    times: list[ShownTime | None]
    format: str | None = None
    ambiguous: bool = False


def read_dates(
    texts: Sequence[str],
    hint: str | None,
    language: str,
    today: date | None = None,
    clock_format: str | None = None,
) -> Dates:
    """Reads dates that share one format, in the order of day, month and year that fits most.

    On a page that was served `today`, a later date does not fit. Among orders that fit as well,
    the one wins that makes one of them today, then the hint's, then that of the page's clock,
    and then one that does not make them all years old.
    """
    stamps = [_stamp(text, language) if text else None for text in texts]
    sample = next(filter(None, stamps), None)
    if sample is None:
        return Dates([None] * len(texts))
    hinted = [_hinted_order(known, sample) for known in (hint, clock_format) if known]
    if today and hint and "%m" in hint and (found := field_order(hint)):
        # One setting serves all of a live forum's formats, whatever parts their numbers.
        hinted.append(found[0])
    orders = dict.fromkeys(filter(None, (*hinted, *_usual_orders(sample))))
    readings = {order: [s.read(order) if s else None for s in stamps] for order in orders}
    fitting = {order: _days_ago(times, today) for order, times in readings.items()}

    def doubt(order: str) -> tuple[int, int, bool, int, bool]:
        is_current = today is not None and any(days <= 1 for days in fitting[order])
        is_old = not any(days <= _RECENT_DAYS for days in fitting[order])
        rank = hinted.index(order) if order in hinted else len(hinted)
        return readings[order].count(None), -len(fitting[order]), not is_current, rank, is_old

    best = min(orders, key=doubt)
    if not any(readings[best]):
        return Dates(readings[best])
    rivals = (o for o in orders if doubt(o) == doubt(best) and readings[o] != readings[best])
    return Dates(readings[best], sample.format(best), any(rivals))


def has_date(text: str, language: str) -> bool:
    """Tells whether a text holds a day, a month and a year."""
    return read_dates([text], None, language).times[0] is not None


def time_of_day(text: str) -> re.Match[str] | None:
    """Finds the hour and minute in a text."""
    return next(filter(None, (pattern.search(text) for pattern in _TIMES)), None)


def _days_ago(times: list[ShownTime | None], today: date | None) -> list[int]:
    """Returns the ages of the times that have come, give or take a day for the forum's zone."""
    ages = (((today or date.max) - time.at.date()).days for time in times if time)
    return [days for days in ages if days >= -1]


def _usual_orders(sample: _Stamp) -> tuple[str, ...]:
    short_year = all(field.end - field.start < 4 for field in sample.fields)
    american = sample.separator == "/" and (short_year or (sample.time and sample.time["half"]))
    return ("mdy", "dmy", "ymd") if american else ("dmy", "mdy", "ymd")


def field_order(date_format: str) -> tuple[str, str] | None:
    """Returns the order of a strftime format's fields, as "dmy", and what parts the first two."""
    for shorthand, spelt in _SHORTHANDS.items():
        date_format = date_format.replace(shorthand, spelt)
    found = _DIRECTIVE.findall(date_format)
    order = "".join(letter for letter, _ in found).translate(str.maketrans("eYBbh", "dymmm"))
    return (order, found[0][1].strip()) if sorted(order) == ["d", "m", "y"] else None


def _hinted_order(hint: str, sample: _Stamp) -> str | None:
    """Returns the order of day, month and year that a hinted format gives.

    It is None for a hint about another of the forum's formats, which has three.
    """
    found = field_order(hint)
    return found[0] if found and found[1] == sample.separator else None


def _stamp(text: str, language: str) -> _Stamp | None:
    # Versions 8 and 9 print a format's literal T as the name of a zone.
    text = _COMPACT.sub(r"\1-\2-\3", text).replace("GMT+0000", "T")
    time = time_of_day(text)
    rest = text
    if time:
        rest = text[: time.start()] + " " * len(time[0]) + text[time.end() :]
    fields: list[_Field] = []
    # From the end, because the label before the date may hold a name with a number in it.
    for token in reversed(list(_TOKEN.finditer(rest))):
        if token[0].isascii() and token[0].isdigit():
            fields.insert(0, _Field(int(token[0]), *token.span()))
        elif month := _month(token[0], language):
            fields.insert(0, _Field(month, *token.span(), is_word=True))
        if len(fields) == 3:
            return _Stamp(text, fields, time)
    return None


def _time_of_day(time: re.Match[str] | None) -> tuple[int, int, int, Precision]:
    if time is None:
        return 0, 0, 0, "day"
    hour, second = int(time["H"]), time.groupdict().get("S")
    if time["half"] and hour <= 12:
        hour = hour % 12 + (12 if time["half"] in "pP" else 0)
    return hour, int(time["M"]), int(second or 0), "second" if second else "minute"


@lru_cache(maxsize=256)
def _month(word: str, language: str) -> int | None:
    """Returns the number of the month that a word names or abbreviates.

    The server's locale, which names the months, need not be the page's language.
    """
    word = plain(word)
    for candidate in ("en", "lt", language):
        begun = [(name, month) for name, month in _month_names(candidate) if name.startswith(word)]
        # One month's whole name may begin another's, as in Czech.
        months = {month for name, month in begun if name == word} or {month for _, month in begun}
        if len(months) == 1:
            return months.pop()
    return _CONTRACTIONS.get(word)


@lru_cache(maxsize=8)
def _month_names(language: str) -> list[tuple[str, int]]:
    try:
        months = Locale.parse(language).months
    except (UnknownLocaleError, ValueError):
        return []
    return [
        (plain(name), month)
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month, name in months[context][width].items()
    ]
