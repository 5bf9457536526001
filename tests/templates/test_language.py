"""Plurals, lists, numbers and times, as each language writes them."""

from datetime import UTC, datetime, timedelta

import pytest
from babel import Locale

from daemon.console.wording import Words
from parsers.pages.dates import read_dates
from templates.language import Formats
from tests.support.table import VILNIUS

LT, EN = Formats("lt"), Formats("en")
NOW = datetime(2027, 5, 3, 6, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    "words",
    ["0 taškų", "1 taškas", "2 taškai", "10 taškų", "11 taškų", "21 taškas", "-2 taškai"],
)
def test_lithuanian_has_three_plurals(words):
    assert LT.plural(int(words.split()[0]), "taškas", "taškai", "taškų") == words


def test_a_fraction_takes_the_last_form():
    assert LT.plural(1.5, "taškas", "taškai", "taškų") == "1.5 taškų"


@pytest.mark.parametrize("words", ["0 points", "1 point", "2 points", "21 points", "-1 point"])
def test_english_has_two_plurals(words):
    assert EN.plural(int(words.split()[0]), "point", "points") == words


def test_a_signed_number_has_the_languages_decimal_mark_and_no_grouping():
    numbers = (0.5, -1.5, 2.0, 0, 12345, 1 / 3)
    assert [LT.signed(n) for n in numbers] == ["+0,5", "-1,5", "+2", "+0", "+12345", "+0,333"]
    assert [EN.signed(n) for n in numbers] == ["+0.5", "-1.5", "+2", "+0", "+12345", "+0.333"]


def test_a_list_has_no_comma_before_its_conjunction():
    lists = ("", "a", "ab", "abcd")
    assert [LT.series(items) for items in lists] == ["", "a", "a ir b", "a, b, c ir d"]
    assert [EN.series(items) for items in lists] == ["", "a", "a and b", "a, b, c and d"]


def test_braces_in_a_name_stay_as_they_are():
    assert LT.series(["{0}", "{1}", "{", LT.quoted("{}")]) == "{0}, {1}, { ir „{}“"


def test_days_and_moments():
    assert [x.day(NOW, VILNIUS) for x in (LT, EN)] == ["2027 m. gegužės 3 d.", "3 May 2027"]
    assert [x.moment(NOW, VILNIUS) for x in (LT, EN)] == ["gegužės 3 d. 09:05", "3 May, 09:05"]


def test_every_month_is_in_the_genitive():
    assert [LT.moment(NOW.replace(month=n), UTC).split()[0] for n in range(1, 13)] == [
        *("sausio", "vasario", "kovo", "balandžio", "gegužės", "birželio"),
        *("liepos", "rugpjūčio", "rugsėjo", "spalio", "lapkričio", "gruodžio"),
    ]


def test_every_weekday_is_in_the_genitive():
    deadlines = [LT.deadline(NOW + timedelta(days=n), VILNIUS) for n in range(7)]
    stems = ("pirma", "antra", "trečia", "ketvirta", "penkta", "šešta", "sekma")
    assert [text.partition(",")[0] for text in deadlines] == [f"{stem}dienio" for stem in stems]


def test_times_are_on_the_clubs_clock_across_a_change_of_clocks():
    before, after = (datetime(2027, 3, day, 22, 30, tzinfo=UTC) for day in (27, 28))
    assert LT.deadline(before, VILNIUS) == "sekmadienio, kovo 28 d., 00:30"
    assert EN.deadline(after, VILNIUS) == "Monday 29 March, 01:30"


@pytest.mark.parametrize(
    ("gap", "lithuanian", "english"),
    [
        (timedelta(seconds=-59), "ką tik", "just now"),
        (timedelta(seconds=-80), "prieš 80 sekundžių", "80 seconds ago"),
        (timedelta(minutes=-21), "prieš 21 minutę", "21 minutes ago"),
        (timedelta(hours=30), "po 30 valandų", "in 30 hours"),
        (timedelta(days=-2), "prieš 2 dienas", "2 days ago"),
        (timedelta(days=14), "po 2 savaičių", "in 2 weeks"),
    ],
)
def test_how_long_ago_and_how_soon(gap, lithuanian, english):
    assert [Words(x, UTC).relative(NOW + gap, NOW) for x in ("lt", "en")] == [lithuanian, english]


@pytest.mark.parametrize("language", ["lt", "en"])
def test_the_names_of_months_are_read(language):
    for context in ("format", "stand-alone"):
        for month, name in Locale(language).months[context]["wide"].items():
            (time,) = read_dates([f"25 {name} 2027 10:00"], None, language).times
            assert time.at.month == month
