"""A forum that cannot be read never looks like one with no news."""

from datetime import timedelta

import pytest

from daemon.drafts.refresh import refresh_drafts
from daemon.master import errands
from daemon.practice import PASSWORD
from rules.facts.messages import Deletion
from tests.support.club import MASTER

ATTACK = "Puolu Ežio Sultono palankumą."
ERROR_PAGE = b"<html><body>Unable to establish connection to MySQL</body></html>"


def until(club, time, **offset):
    club.clock.sleep((time + timedelta(**offset) - club.clock.now()).total_seconds())


def test_a_page_that_fails_to_parse_once_is_read_again(open_round):
    club = open_round
    post = club.post("Aras", ATTACK)
    club.wait(minutes=5)
    club.answer(f"thread_id={club.talk}", "200 OK", b"<html><body><table><tr><td>")
    assert club.cycle().problems
    assert "adjutantas doctor" in club.alerts["poll:unreadable"]
    assert club.cycle().problems == ()
    assert (club.messages("post")[-1].id, club.alerts) == (post.id, {})


def test_an_error_page_with_status_200_deletes_nothing_and_is_not_no_news(open_round):
    club = open_round
    club.post("Aras", ATTACK)
    club.cycle()
    read = club.books.last_read()
    club.wait(minutes=5)
    club.answer(f"thread_id={club.talk}&pid", "200 OK", ERROR_PAGE)
    club.answer(f"thread_id={club.talk}\n", "200 OK", ERROR_PAGE)
    assert club.sweep().problems
    assert not any(isinstance(entry, Deletion) for entry in club.books.journal())
    assert (club.books.last_read(), club.hooks) == (read, [])


def test_a_fault_that_lasts_all_night_is_one_alert_which_ends_when_it_is_over(club):
    club.board.settings.maintenance = True
    for hour in range(8):
        if hour == 3:
            club.answer("")
        assert club.later().problems
        assert club.sweep().problems
    (alert,) = club.books.store.alerts.active()
    assert "maintenance" in alert.text
    club.board.settings.maintenance = False
    club.later()
    assert club.books.store.alerts.get(alert.id).ended == club.clock.now()
    assert club.books.store.alerts.get(alert.id + 1) is None


def test_a_login_that_ends_in_the_middle_of_a_poll_is_renewed_and_nothing_is_missed(sealed):
    mail = sealed.pm("Aras", ATTACK)
    sealed.before("messages.php", lambda: sealed.board.end_logins(sealed.master))
    assert sealed.cycle().problems == ()
    assert [message.id for message in sealed.messages("pm")] == [mail.id]


def test_displaced_it_reads_as_a_guest_sends_nothing_and_logs_in_when_asked(open_round):
    club = open_round
    club.restart(forum={"login": "shared"})
    club.post("Aras", ATTACK)
    club.cycle()
    receipt = club.approve("receipt")
    club.before("messages.php", lambda: club.board.log_in(MASTER, PASSWORD))
    assert club.cycle().problems
    again = club.books.now() + timedelta(hours=3)
    assert f"log in again after {again:%Y-%m-%d %H:%M}" in club.alerts["poll:displaced"]
    post, logins = club.post("Bitė", "Puolu Aro Forpostą."), len(club.board.log("login"))
    club.later()
    assert club.messages("post")[-1].id == post.id
    assert (club.fresh(receipt).status, list(club.alerts)) == ("approved", ["poll:displaced"])
    assert len(club.board.log("login")) == logins
    errands.ask_to_log_in(club.books)
    club.cycle()
    assert (club.fresh(receipt).status, club.alerts) == ("sent", {})


def test_a_wrong_password_is_an_alert_that_says_so(club):
    club.restart(forum={"account": "Nežinomas"})
    errands.ask_to_log_in(club.books)
    assert club.cycle().problems
    assert "does not accept this password" in club.alerts["poll:login"]


def test_a_missing_thread_holds_up_sending_but_not_the_reading_of_the_others(club):
    club.approve("opening")
    club.restart(threads={"results": 9999})
    post = club.post("Aras", "Labas")
    club.cycle()
    assert "Thread 9999" in club.alerts["poll:access"]
    assert (club.messages("post")[-1].id, club.posted()) == (post.id, [])


@pytest.mark.parametrize(("hours", "kind"), [(-2, "reminder"), (2, "interim")])
def test_silence_brings_no_reminder_or_closing_while_the_poll_is_partial(sealed, hours, kind):
    club = sealed
    until(club, club.state.deadline, hours=hours)
    club.answer("messages.php")
    club.cycle()
    refresh_drafts(club.books)
    assert club.drafts(kind) == []
    club.later()
    assert club.drafts(kind)


def test_off_across_a_deadline_it_catches_up_with_one_digest_and_no_stale_reminder(sealed):
    club = sealed
    club.restart(daemon={"send_automatically": ["reminder"]})
    club.pm("Bitė", ATTACK)
    club.wait(hours=9)
    club.pm("Aras", ATTACK)
    until(club, club.state.deadline, days=1)
    club.restart()
    club.cycle()
    club.later()
    (digest,) = club.alerts.values()
    assert "each at its forum time: 2." in digest
    assert "Bitė – Ežys" in club.drafts("interim")[0].text
    assert [club.received(name) for name in club.hands] == [[]] * len(club.hands)


@pytest.mark.parametrize("status", ["200 OK", "500 Oops"])
def test_asked_once_it_logs_in_once_though_the_inbox_cannot_be_read(club, status):
    errands.ask_to_log_in(club.books)
    logins, post = len(club.board.log("login")), club.post("Aras", "Labas")
    for _ in range(3):
        club.hooks.clear()
        for _ in ("after the login", "in the poll"):
            club.answer("messages.php", status, b"<html><body><table><tr><td>")
        assert club.later().problems
    assert len(club.board.log("login")) == logins + 1
    assert club.messages("post")[-1].id == post.id


def test_asked_to_log_in_during_an_outage_it_does_so_afterwards(club):
    club.restart(forum={"login": "shared"})
    club.board.log_in(MASTER, PASSWORD)
    assert club.cycle().problems
    errands.ask_to_log_in(club.books)
    club.answer("")
    assert club.cycle().problems
    assert club.later().problems == ()
