from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.pages import PageError, read_page
from parsers.pages.dates import read_dates
from tests.parsers.pages.builders import Post, thread


def read(*texts, hint=None, language="lt"):
    return [time and time.isoformat() for time in read_dates(texts, hint, language).times]


@pytest.mark.parametrize(
    "text",
    [
        "Posted on 23-04-2011 21:06",
        "23.4.2011 21.06",
        "04/23/11 9:06 PM",
        "21:06, 23/04/2011",
        "Saturday, 23rd of April 2011 at 9:06pm",
        "Sat Apr 23 21:06 EEST 2011",
        "2011 m. balandžio 23 d. 21:06",
        "Šeštadienis, 2011 Balandis 23, 21 val. 06 min.",
        "23 Bal 11 21:06",
        "2011-4-23T21:6Z",
        "20110423 21:06 +0300",
        "Redagavo Marta 2 on 23-04-2011 21:06",
    ],
)
def test_any_usual_format_is_read_behind_any_label(text):
    assert read(text) == ["2011-04-23T21:06"]


def test_months_are_known_in_the_language_of_the_page():
    assert read("23 kwietnia 2011", language="pl") == ["2011-04-23"]
    assert read("23 kwietnia 2011", language="no such") == [None]


def test_noon_and_midnight_are_told_apart():
    assert read("2011-04-23 12:05 am", "2011-04-23 12:05 pm") == [
        "2011-04-23T00:05",
        "2011-04-23T12:05",
    ]


def test_one_telling_date_settles_the_order_of_all():
    dates = read_dates(["04/03/2011", "04/23/2011"], None, "en")
    assert (dates.times[0].isoformat(), dates.format, dates.ambiguous) == (
        "2011-04-03",
        "%m/%d/%Y",
        False,
    )


def test_an_open_order_is_reported_until_a_hint_settles_it():
    assert read_dates(["04/03/2011"], None, "en").ambiguous
    assert not read_dates(["04/03/2011"], "%m/%d/%Y", "en").ambiguous
    assert read("04/03/2011", hint="%m/%d/%Y") == ["2011-04-03"]


def test_a_hint_about_another_of_the_forums_formats_is_ignored():
    assert read("04.03.11", hint="%m/%d/%Y %H:%M") == ["2011-03-04"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.datetimes(datetime(2001, 1, 1), datetime(2068, 1, 1)),  # noqa: DTZ001
    st.permutations(["%d", "%m", "%Y"]) | st.permutations(["%d", "%b", "%y"]),
    st.sampled_from(["-", ".", "/", " ", ". "]),
    st.sampled_from(["%H:%M:%S", "%I:%M:%S %p"]),
)
def test_a_hinted_format_reads_back_what_it_wrote(at, fields, separator, clock):
    date_format = f"{separator.join(fields)} {clock}"
    dates = read_dates([f"Parašyta {at:{date_format}}"], date_format, "en")
    assert dates.times[0].at == at.replace(microsecond=0)
    assert f"{at:{dates.format}}" == f"{at:{date_format}}"


def test_one_odd_date_does_not_stop_the_rest():
    posts = [Post(1, time="2106-02-07 06:28"), Post(2, time="niekada"), Post(3)]
    times = [m.time and m.time.at.year for m in read_page(thread(posts)).messages]
    assert times == [2106, None, 2011]


def test_a_page_with_no_readable_date_is_an_error_that_shows_one():
    with pytest.raises(PageError, match="vakar 11:26"):
        read_page(thread([Post(time="vakar 11:26")]))
