from datetime import UTC, datetime, timedelta, timezone

import pytest

from daemon.forum.errors import UnknownDateOrderError
from daemon.forum.phpfusion.dial import Dial
from parsers.pages.model import ShownTime

SPRING = datetime(2027, 3, 28, 1, tzinfo=UTC)
AUTUMN = datetime(2027, 10, 31, 1, tzinfo=UTC)
HOUR = timedelta(hours=1)


def time_of(club, post, forum=None):
    return (forum or club.client()).posts_after(club.thread, post.id - 1)[0].at


@pytest.mark.parametrize("hours", [0, 2, -8, 5.75, 13])
def test_any_offset_is_worked_out(club, hours):
    club.board.settings.zone = timezone(hours * HOUR)
    post, mail = club.say(), club.write()
    assert time_of(club, post) == post.at
    assert club.client().mail("inbox").rows[0].at == mail.at
    assert club.client().open_mail("inbox", mail.id).at == mail.at


def test_a_changed_offset_is_noticed_at_once(club):
    forum, post = club.client(), club.say()
    time_of(club, post, forum)
    club.board.settings.zone = timezone(-3 * HOUR)
    assert time_of(club, post, forum) == post.at


@pytest.mark.parametrize("change", [SPRING, AUTUMN])
def test_a_post_from_before_the_clocks_changed_keeps_its_time(club, change):
    post = club.open(change - 5 * HOUR).say()
    club.clock.sleep(3 * 86400)
    assert time_of(club, post) == post.at


@pytest.mark.parametrize("change", [SPRING, AUTUMN])
def test_posts_read_through_the_night_of_the_change_are_all_right(club, change):
    forum = club.open(change - 2 * HOUR).client()
    for _ in range(16):
        post = club.say()
        club.clock.sleep(14 * 60)
        assert time_of(club, post, forum) == post.at


def test_a_forum_that_was_seen_to_ignore_summer_time_gets_no_correction(club):
    club.open(AUTUMN - 9 * HOUR).board.settings.zone = UTC
    time_of(club, club.say())
    post = club.say()
    club.clock.sleep(86400)
    assert time_of(club, post) == post.at


def test_a_configured_zone_overrides_the_forums_clock(club):
    post = club.say()
    assert time_of(club, post, club.client(time_zone="Asia/Dubai")) == post.at - 2 * HOUR


@pytest.mark.parametrize("order", ["%d-%m-%Y", "%m-%d-%Y", "%m/%d/%y"])
def test_a_clock_whose_day_could_be_its_month_still_gives_the_offset(club, order):
    club.board.settings.long_date = f"{order} %H:%M:%S"
    post = club.say()
    assert time_of(club, post) == post.at


def test_the_order_of_day_and_month_is_remembered_from_a_page_that_showed_it(club):
    club.open(datetime(2027, 1, 25, tzinfo=UTC)).board.settings.post_date = "%m-%d-%Y %H:%M"
    club.client().posts_after(club.thread, 0)
    club.clock.sleep(9 * 86400)
    club.thread = club.add_thread()
    post = club.say()
    assert time_of(club, post) == post.at


@pytest.mark.parametrize("order", ["%m/%d/%Y", "%d/%m/%Y", "%d/%m/%y"])
@pytest.mark.parametrize(
    ("month", "day", "days_later", "on_the_clock"),
    [(11, 3, 0, False), (3, 11, 5, False), (11, 3, 5, True)],
    ids=["written today", "the other day is yet to come", "the page's clock shows it"],
)
def test_the_forums_present_date_settles_day_and_month(
    club, order, month, day, days_later, on_the_clock
):
    settings = club.open(datetime(2027, month, day, 9, tzinfo=UTC)).board.settings
    settings.post_date = f"{order} %H:%M"
    settings.long_date = f"{order} %H:%M:%S" if on_the_clock else settings.long_date
    post = club.say()
    club.clock.sleep(days_later * 86400)
    assert time_of(club, post) == post.at


def test_dates_that_nothing_settles_are_not_guessed(club):
    club.open(datetime(2027, 11, 3, 9, tzinfo=UTC)).board.settings.post_date = "%m/%d/%Y %H:%M"
    post = club.say()
    club.clock.sleep(5 * 86400)
    with pytest.raises(UnknownDateOrderError, match="date_format"):
        time_of(club, post)
    assert time_of(club, post, club.client(date_format="%m/%d/%Y")) == post.at


def test_a_day_that_is_its_month_teaches_no_order(club):
    club.open(datetime(2027, 5, 5, 9, tzinfo=UTC)).board.settings.post_date = "%m/%d/%Y %H:%M"
    assert club.client().survey(club.thread).proven_date_format is None


def test_a_format_that_would_put_posts_in_the_future_gives_way(club):
    club.board.settings.post_date = "%m/%d/%Y %H:%M"
    post = club.say()
    assert time_of(club, post, club.client(date_format="%d/%m/%Y %H:%M")) == post.at


def test_a_private_message_is_dated_by_the_forums_present_date(club):
    settings = club.open(datetime(2027, 11, 3, 9, tzinfo=UTC)).board.settings
    settings.long_date = settings.list_date = "%m/%d/%Y %H:%M:%S"
    mail = club.write()
    club.clock.sleep(5 * 86400)
    assert club.client().open_mail("inbox", mail.id).at == mail.at


def test_a_list_of_dates_without_times_gives_no_time(club):
    club.board.settings.list_date = "%d.%m.%y"
    club.write()
    assert club.client().mail("inbox").rows[0].at is None


@pytest.mark.parametrize("year", [1, 1970, 2106, 9999])
def test_an_absurd_date_is_no_time(year):
    shown = ShownTime(datetime(year, 1, 1, tzinfo=UTC).replace(tzinfo=None), "minute")
    assert Dial(SPRING, 2 * HOUR).utc(shown) is None
