"""The daemon goes by the forum's time, whatever this computer's clock says."""

import threading
from datetime import timedelta

import pytest
from click.testing import CliRunner
from werkzeug.exceptions import ServiceUnavailable
from werkzeug.http import http_date

from daemon.books.campaign import Books
from daemon.cli import adjutantas
from daemon.drafts.refresh import refresh_drafts
from daemon.forum.phpfusion.client import PhpFusion
from daemon.master.overview import overview
from daemon.practice import PASSWORD
from daemon.running import service as service_module
from daemon.running.service import Service
from tests.support.club import open_club

ATTACK = "Puolu Ežio Sultono palankumą."
either_way = pytest.mark.parametrize("days", [-4, 40], ids=["slow", "fast"])


class WrongClock:
    def __init__(self, right, days):
        self.right, self.days, self.sleep = right, days, right.sleep

    def now(self):
        return self.right.now() + timedelta(days=self.days)


def restart(club, days=0):
    """Starts the daemon anew, on a computer whose clock is this many days ahead."""
    club.books.close()
    club.books = books = Books(club.books.config, WrongClock(club.clock, days))
    club.forum = PhpFusion(books.config.forum, PASSWORD, books.store.memory, books.clock)


def once(club, days=0):
    restart(club, days)
    return Service(club.books, club.forum, threading.Event()).once()


def dated(club, date):
    """Returns the forum with another Date header, or with none."""
    app = club.app

    def answer(environ, start_response):
        def start(status, headers):
            others = [header for header in headers if header[0] != "Date"]
            return start_response(status, others + ([("Date", http_date(date))] if date else []))

        return app(environ, start)

    return answer


def lasting(club):
    return [(d.id, d.revision) for d in club.books.store.drafts.having("waiting", "approved")]


@either_way
@pytest.mark.parametrize("header", [True, False], ids=["Date header", "page's clock"])
def test_every_move_counts_by_the_forums_time(sealed, days, header):
    club = sealed
    if not header:
        club.app = dated(club, None)
        club.cycle()
    mail, post = club.pm("Aras", ATTACK), club.post("Bitė", "Sėkmės")
    club.wait(minutes=7)
    assert once(club, days)
    assert club.messages("pm")[-1].at == mail.at
    assert club.messages("post")[-1].at == post.at.replace(second=0)
    assert club.drafts("receipt")
    assert not club.drafts("interim")


@either_way
def test_nothing_that_one_poll_stored_holds_up_the_next(sealed, days):
    club = sealed
    logins = len(club.board.log("login"))
    club.pm("Aras", ATTACK)
    once(club, days)
    restart(club)
    assert club.books.now() == club.clock.now()
    assert overview(club.books).polling
    club.approve("receipt")
    assert once(club)
    assert len(club.received("Aras")) == 1
    assert len(club.board.log("login")) == logins
    backups = club.books.config.data_folder.glob("backups/daily-*")
    assert [path.stem for path in backups] == [f"daily-{club.books.now():%Y-%m-%d}"]


@either_way
def test_sending_goes_on_while_the_clock_stays_wrong_and_the_master_is_told_once(sealed, days):
    club = sealed
    club.pm("Aras", ATTACK)
    once(club, days)
    (alert,) = club.books.store.alerts.active()
    assert ("4 days behind" if days < 0 else "6 weeks ahead") in alert.text
    club.approve("receipt")
    once(club, days)
    assert len(club.received("Aras")) == 1
    assert club.books.store.alerts.active() == [alert]
    once(club)
    assert club.alerts == {}


@either_way
def test_a_poll_that_fails_under_a_wrong_clock_leaves_no_long_pause(sealed, days):
    club, app = sealed, sealed.app
    club.app = ServiceUnavailable()
    assert not once(club, days)
    club.app = app
    club.wait(minutes=2)
    assert once(club)
    assert (club.alerts, club.drafts("interim")) == ({}, [])


def test_a_fast_clock_passes_no_deadline_before_the_forum_is_asked(sealed):
    before = lasting(sealed)
    restart(sealed, 40)
    refresh_drafts(sealed.books)
    assert lasting(sealed) == before


def test_a_fast_clock_voids_no_approval(club):
    draft = club.approve("opening")
    restart(club, 40)
    refresh_drafts(club.books)
    assert club.fresh(draft).status == "approved"


def test_a_fast_clock_does_not_end_the_masters_quiet_spell(club):
    club.restart(forum={"login": "shared"})
    club.board.log_in("Meistras", PASSWORD, remember=True)
    club.cycle()
    logins = len(club.board.log("login"))
    once(club, 40)
    assert len(club.board.log("login")) == logins


@pytest.mark.parametrize("days", [-9000, -0.1, 0.1, 9000])
def test_one_absurd_date_header_does_not_move_time(open_round, days):
    club = open_round
    post = club.post("Aras", ATTACK)
    club.intercept("viewthread", dated(club, club.clock.now() + timedelta(days=days)))
    club.cycle()
    assert club.books.now() == club.clock.now()
    assert club.messages("post")[-1].at == post.at.replace(second=0)
    assert club.alerts == {}


def test_a_flood_timer_that_a_fast_clock_once_stored_runs_out(club):
    once(club)
    key = f"forum.timer.post meistras@{club.books.config.forum.url}"
    club.books.store.memory.set(key, '{"ready_at": "2028-01-01T00:00:00Z", "newest_id": 999}')
    club.approve("opening")
    club.cycle()
    club.later()
    assert len(club.posted()) == 1


@either_way
def test_the_running_daemon_polls_at_once_after_a_sleep_or_a_jump(club, monkeypatch, days):
    stopping, cycled = threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(service_module, "notify", lambda books: cycled.release())
    restart(club)
    running = threading.Thread(target=Service(club.books, club.forum, stopping).run)
    running.start()
    try:
        assert cycled.acquire(timeout=60)
        club.books.clock.own.days = days
        assert cycled.acquire(timeout=60)
    finally:
        stopping.set()
        running.join()
    assert "clock" in club.alerts


@either_way
def test_a_command_is_dated_by_the_forums_clock(tmp_path, monkeypatch, days):
    with open_club(tmp_path) as club:
        monkeypatch.setattr("daemon.config.load_config", lambda path: club.books.config)
        clock = WrongClock(club.clock, days)
        monkeypatch.setattr("daemon.demo.clock.clock_for", lambda config: clock)
        for line in ("start", "last-turn 5 --yes"):
            result = CliRunner().invoke(adjutantas, line, catch_exceptions=False)
            assert result.exit_code == 0, result.output
            assert club.books.journal()[-1].at == club.clock.now()
            club.wait(minutes=10)
            clock.days += days


def test_nothing_is_sent_on_the_word_of_a_poll_that_the_laptop_slept_through(sealed):
    club = sealed
    club.announce()
    draft = club.approve(club.announcement().kind)

    def sleep():
        club.post("Aras", ATTACK)
        club.wait(hours=8)

    club.before("messages.php", lambda: club.before("messages.php", sleep))
    club.cycle()
    club.cycle()
    assert (club.fresh(draft).status, club.state.questions) == ("waiting", {})
    assert [battle.attacker for battle in club.state.battles.values()] == ["Aras"]
