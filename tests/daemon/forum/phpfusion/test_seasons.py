"""Times hold in whatever zone a site is, and whatever offset its reader has set."""

import json
from datetime import UTC, datetime, timedelta, tzinfo
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from daemon.forum.http.slots import Slots
from daemon.forum.phpfusion.dial import Observation, step_of
from daemon.forum.phpfusion.seasons import Seasons
from daemon.forum.phpfusion.site import Software
from daemon.forum.phpfusion.times import Times
from daemon.forum.settings import ForumSettings
from daemon.system.memory import Forgetful
from parsers.pages.model import Member, ShownMessage, ShownTime

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
WINTER, SUMMER = datetime(2027, 1, 11, tzinfo=UTC), datetime(2027, 7, 1, tzinfo=UTC)
SPRING, AUTUMN = datetime(2027, 3, 28, 1, tzinfo=UTC), datetime(2027, 10, 31, 1, tzinfo=UTC)
SETTINGS = ForumSettings(url="https://example.org", account="Meistras")
# The zone, the reader's offset setting, and when the zone changes its clocks or the EU does.
CHANGES = [
    ("Europe/London", 0, AUTUMN),
    ("Europe/London", 2, SPRING),
    ("Europe/London", 2, AUTUMN),
    ("Europe/London", -5, AUTUMN),
    ("Europe/Vilnius", 0, SPRING),
    ("America/New_York", 0, datetime(2027, 3, 14, 7, tzinfo=UTC)),
    ("America/New_York", 7, datetime(2027, 11, 7, 6, tzinfo=UTC)),
    ("Australia/Sydney", 0, datetime(2027, 4, 3, 16, tzinfo=UTC)),
    ("Asia/Tokyo", 0, AUTUMN),
    ("UTC", 2, SPRING),
    ("UTC", 2, AUTUMN),
]


class Shifted(tzinfo):
    """Shows a moment as PHP-Fusion does: it adds the reader's hours, then applies the zone."""

    def __init__(self, zone, hours):
        self.zone, self.shift = ZoneInfo(zone), hours * HOUR

    def fromutc(self, at):
        return (at.replace(tzinfo=UTC) + self.shift).astimezone(self.zone)


def times(club, forum):
    return [post.at for post in forum.posts_after(club.thread, 0)]


def true_times(club):
    return [post.at for post in club.board.posts(club.thread)]


def site(version=7, release="", configured=None):
    return SimpleNamespace(
        software=lambda: Software(version=version, release=release),
        settings=SETTINGS.but(time_zone=configured),
        slots=Slots(Forgetful(), SETTINGS),
    )


def seasons_of(version=7, release="", configured=None):
    return Seasons(site(version, release, configured))


def see(seasons, at, hours, member=True):
    seen = Observation(at=at, offset=hours * HOUR)
    seasons.learn(member, seen)
    return seasons.dial(member, seen, at).summer_time_zone


def shown(at, zone, precision="minute"):
    return ShownTime(at.astimezone(zone).replace(tzinfo=None), precision)


def posts(zone, *moments):
    return [ShownMessage(n, Member("Aras"), shown(at, zone)) for n, at in enumerate(moments)]


def view(now, member, clock=None):
    page = SimpleNamespace(date_ambiguous=False, clock=clock)
    return SimpleNamespace(date=now, page=page, member=member)


def read(forum, zone, member, written, now):
    """Returns the times that a newly started client gives to posts on a page with a clock."""
    page, thread = view(now, member, shown(now, zone, "second")), posts(zone, *written)
    dial = Times(forum, None).dial_for_posts(page, 5, thread)
    return [dial.utc(post.time) for post in thread]


@pytest.mark.parametrize("member", [True, False], ids=["member", "guest"])
@pytest.mark.parametrize(("zone", "hours", "change"), CHANGES)
def test_posts_read_through_a_change_are_all_right(zone, hours, change, member):
    forum, zone, written = site(), Shifted(zone, hours), [change - (hours + 2.5) * HOUR + MINUTE]
    for number in range(15):
        written.append(written[0] + (20 * number + 1) * MINUTE)
        assert read(forum, zone, member, written, written[-1] + 19 * MINUTE)[-1] == written[-1]


@pytest.mark.parametrize("member", [True, False], ids=["member", "guest"])
@pytest.mark.parametrize(("zone", "hours", "change"), CHANGES)
def test_posts_written_while_it_was_off_across_a_change_are_right(zone, hours, change, member):
    forum, zone = site(), Shifted(zone, hours)
    written = [change + days * DAY + n * MINUTE for n, days in enumerate((-2, -1, 1), 1)]
    read(forum, zone, member, written[:1], written[0])
    assert read(forum, zone, member, written, written[-1]) == written


@pytest.mark.parametrize("secret", [{}, {"secret": None}], ids=["member", "guest"])
def test_the_zone_is_learnt_from_the_forums_pages_and_outlasts_a_restart(club, secret):
    club.open(SPRING - 2 * DAY).board.settings.zone = Shifted("Europe/London", 2)
    times(club, club.client(**secret))
    for days in (1, 2):
        club.clock.sleep(days * 86400)
        club.say()
    assert times(club, club.client(**secret)) == true_times(club)


def test_the_order_of_posts_tells_the_two_passes_of_the_repeated_hour_apart(club):
    club.open(AUTUMN - HOUR)
    for _ in range(4):
        club.clock.sleep(25 * 60)
        club.say()
    club.clock.sleep(86400)
    assert times(club, club.client()) == true_times(club)


def test_the_offset_that_the_last_release_stored_counts_as_seen(club):
    club.open(SPRING - DAY).board.settings.zone = UTC
    stored = {"offset": "PT0S", "since": WINTER.isoformat(), "step": step_of(SPRING - DAY)}
    club.memory[f"forum.offset.member meistras@{club.url.rstrip('/')}/"] = json.dumps(stored)
    club.clock.sleep(3 * 86400)
    assert times(club, club.client()) == true_times(club)


@pytest.mark.parametrize(
    ("version", "release", "zone"),
    [
        (7, "", "Europe/London"),
        (8, "", "Europe/London"),
        (8, "8.00.90", "Europe/London"),
        (8, "8.00.100", None),
        (9, "", None),
        (9, "9.10.30", None),
    ],
)
def test_the_first_guess_is_the_releases_stock_zone(version, release, zone):
    assert see(seasons_of(version, release), SUMMER, 1) == zone


def test_the_configured_zone_is_tried_first():
    seasons = seasons_of(configured="America/Chicago")
    assert see(seasons, WINTER, 0, member=False) == "America/Chicago"


def test_a_changed_offset_setting_keeps_the_zone_and_learning_goes_on():
    seasons = seasons_of()
    see(seasons, WINTER, 0)
    assert see(seasons, WINTER + HOUR, 1) == "Europe/London"
    assert see(seasons, SUMMER, 1) is None


def test_what_a_member_saw_of_the_zone_holds_for_a_guest():
    seasons = seasons_of()
    see(seasons, WINTER, 0)
    see(seasons, SUMMER, 0)
    assert see(seasons, SUMMER, 3, member=False) is None


def test_a_year_without_summer_time_is_not_forgotten_when_winter_returns():
    seasons = seasons_of(configured="Europe/Vilnius")
    assert [see(seasons, WINTER + n * DAY, 2, member=False) for n in range(366)][-1] is None


def test_a_guest_without_a_clock_is_timed_by_a_post_from_before_the_change():
    clockless = Times(site(8, "8.00.90"), None)
    london = Shifted("Europe/London", 0)
    clockless.dial(view(WINTER, True, shown(WINTER, london)))
    clockless.dial_for_posts(view(WINTER, True), 5, posts(london, WINTER))
    as_guest = posts(Shifted("Europe/London", 2), WINTER, SUMMER)
    dial = clockless.dial_for_posts(view(SUMMER, False), 5, as_guest)
    assert [dial.utc(post.time) for post in as_guest] == [WINTER, SUMMER]
