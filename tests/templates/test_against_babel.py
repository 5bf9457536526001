"""The two languages' own tables say what Unicode's locale data says."""

from datetime import UTC, datetime, timedelta

import pytest
from babel import Locale
from babel.dates import format_datetime, format_timedelta
from babel.lists import format_list
from babel.numbers import format_decimal

from daemon.console.wording import Words
from parsers.pages.dates import read_dates
from templates.language import Grammar

pytestmark = pytest.mark.parametrize("language", ["lt", "en"])

LOCALES = {"lt": Locale("lt"), "en": Locale("en", "GB")}
PATTERNS = {
    "lt": ("y 'm'. MMMM d 'd'.", "MMMM d 'd'. HH:mm", "EEEE, MMMM d 'd'., HH:mm"),
    "en": ("d MMMM y", "d MMMM, HH:mm", "EEEE d MMMM, HH:mm"),
}
NUMBERS = [*range(-25, 225), 1011, 12345, 0.5, -1.5, 1.0, 21.0, 11.5, 2.25, 0.0004, 0.0025, 1 / 3]
NOW = datetime(2027, 1, 1, tzinfo=UTC)


def test_plurals_and_numbers(language):
    grammar, locale = Grammar(language), LOCALES[language]
    for number in NUMBERS:
        assert grammar.plural_form(number) == locale.plural_form(number).replace("many", "other")
        digits = format_decimal(abs(number), locale=locale, group_separator=False)
        assert grammar.signed(number)[1:] == digits


def test_lists(language):
    for items in (list("abcd"[:length]) for length in range(5)):
        assert Grammar(language).series(items) == format_list(items, locale=LOCALES[language])


def test_dates(language):
    grammar = Grammar(language)
    for at in (NOW + timedelta(days=day, minutes=7 * day) for day in range(365)):
        ours = [write(at, UTC) for write in (grammar.day, grammar.moment, grammar.deadline)]
        theirs = (
            format_datetime(at, each, locale=LOCALES[language]) for each in PATTERNS[language]
        )
        assert ours == [text.replace("dienis,", "dienio,") for text in theirs]


def test_how_long_ago_and_how_soon(language):
    for gap in (timedelta(seconds=sign * 60 * 1.02**n) for n in range(850) for sign in (1, -1)):
        theirs = format_timedelta(gap, threshold=1.5, add_direction=True, locale=language)
        assert Words(language, UTC).relative(NOW + gap, NOW) == theirs


def test_the_names_of_months_are_read(language):
    for context in ("format", "stand-alone"):
        for month, name in LOCALES[language].months[context]["wide"].items():
            (time,) = read_dates([f"25 {name} 2027 10:00"], None, language).times
            assert time.at.month == month
