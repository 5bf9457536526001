from itertools import count

from daemon.master import errands
from rules.facts.actions import Announce
from tests.daemon.cycle.stages import move_on
from tests.faults.campaign import play
from tests.faults.weather import Weather
from tests.faults.witness import PERSONAL
from tests.support.club import open_club

MOST_POINTS = 1000


def test_a_campaign_in_bad_weather_ends_as_the_forums_own_log_says(tmp_path):
    assert play(tmp_path, seed=2, turns=1).total() >= 50


def kill_at(number):
    """Point 0 is before the first write, to the forum or the database, and 1 is after it."""
    writes = count()

    def choose(place):
        if place in ("write", "database") and next(writes) == number // 2:
            return ("killed before", "killed after")[number % 2]
        return None

    return choose


def last_point(folder, begin, attempt, **options):
    """Calls `attempt(club, weather, earlier)` for each point, until the daemon survives one.

    A club serves four points, which are a turn's announcements, so that its pages stay short.
    `earlier` is how many it has served already.
    """
    for first in range(0, MOST_POINTS, 4):
        with open_club(folder / str(first), **options) as club:
            begin(club)
            for earlier in range(4):
                survived = attempt(club, Weather(club, kill_at(first + earlier)), earlier)
                assert club.board.log("flood") == []
                if survived:
                    return first + earlier
    raise AssertionError("One cycle writes without end.")


def test_killed_before_or_after_any_write_an_announcement_is_posted_and_recorded_once(tmp_path):
    def begin(club):
        club.begin().do("last_turn", turn=99)

    def attempt(club, weather, earlier):
        club.approve(club.announcement().kind)
        survived = weather.through(club.cycle)
        club.later()
        steps = [entry for entry in club.books.journal() if isinstance(entry, Announce)]
        assert [step.post for step in steps] == [post.id for post in club.posted()]
        assert len(steps) == earlier + 1
        return survived

    hands = {"Aras": ("Forpostas",), "Bitė": ("Tiekimo linija",)}
    assert last_point(tmp_path, begin, attempt, hands=hands) > 10


def test_killed_before_or_after_any_write_no_mail_is_lost_left_read_or_answered_twice(tmp_path):
    def begin(club):
        move_on(club, announcements=1)
        club.do("extend", until=club.books.now().replace(year=2028))

    def attempt(club, weather, earlier):
        move = club.pm("Aras", ("Puolu Bitės gamyklą", "Puolu Ežio palankumą")[earlier % 2])
        personal = club.pm("Bitė", PERSONAL)
        survived = weather.through(club.cycle)
        club.later()
        for draft in club.drafts(status="unsure"):
            assert len(club.received("Aras")) == earlier
            errands.settle_unsure(club.books, draft.id, went_out=False)
            club.cycle()
        assert [message.id for message in club.messages("pm")][earlier:] == [move.id]
        assert not club.board.find_mail(club.master, personal.id).read
        assert len(club.received("Aras")) == earlier + 1
        club.board.delete_mail(club.master, [move.id, personal.id])
        return survived

    assert last_point(tmp_path, begin, attempt, daemon={"send_automatically": ["receipt"]}) > 10
