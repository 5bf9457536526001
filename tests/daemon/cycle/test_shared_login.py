"""The master logs in to the account himself: what he is told, and how soon mail is read again."""

from datetime import timedelta

import pytest

from daemon.master import errands
from daemon.master.overview import overview
from daemon.onboarding.configuration import write_configuration
from daemon.practice import PASSWORD
from tests.daemon.console.support import Visitor
from tests.support.club import MASTER

ATTACK = "Puolu Ežio Sultono palankumą."


@pytest.fixture
def shared(sealed):
    sealed.restart(forum={"login": "shared"}, campaign={"language": "en"})
    sealed.cycle()
    sealed.wake = lambda: None
    return sealed


def visit(club):
    """The master logs in, and from now on guests can see his last visit on his profile."""
    club.visited, forum = club.clock.now(), club.app

    def with_profile(environ, start_response):
        if "profile.php" not in environ["REQUEST_URI"]:
            return forum(environ, start_response)
        start_response("200 OK", [("Content-Type", "text/html")])
        box = f"<div class='cat-field' id='profile_user_visit'>{club.visited:%Y-%m-%d %H:%M}</div>"
        return [f"<html><body>{box}</body></html>".encode()]

    club.app = with_profile
    return club.board.log_in(MASTER, PASSWORD)


def minutes_unread(club):
    began = club.clock.now()
    while club.cycle().problems:
        club.wait(minutes=10)
    return (club.clock.now() - began) // timedelta(minutes=10) * 10


def test_he_keeps_the_login_while_he_browses_and_half_an_hour_more(shared):
    cookie = visit(shared)
    for _ in range(10):
        shared.wait(minutes=20)
        shared.visited = shared.clock.now()
        assert shared.cycle().problems
    assert shared.board.holder(cookie)
    assert minutes_unread(shared) == 30


def test_if_he_has_to_take_the_login_back_he_is_left_alone_for_the_whole_spell(shared):
    visit(shared)
    assert minutes_unread(shared) == 30
    visit(shared)
    assert minutes_unread(shared) == 180


@pytest.mark.parametrize("request_line", ["viewforum", "viewthread", "messages.php", "msg_read"])
def test_a_login_that_ends_anywhere_in_a_poll_is_never_no_new_messages(shared, request_line):
    mail = shared.pm("Aras", ATTACK)
    shared.post("Bitė", "Labas")
    shared.before(request_line, lambda: shared.board.log_in(MASTER, PASSWORD))
    assert shared.cycle().problems
    assert overview(shared.books).hold.no_login
    shared.wait(hours=3, minutes=1)
    assert shared.cycle().problems == ()
    assert [message.id for message in shared.messages("pm")] == [mail.id]


def test_the_first_page_and_status_say_what_is_held_though_the_alert_is_put_away(shared, cli):
    club, master = shared, Visitor(shared).logged_in()
    club.pm("Aras", ATTACK)
    club.cycle()
    read, (receipt,) = club.books.now(), club.drafts("receipt")
    club.wait(minutes=5)
    club.board.log_in(MASTER, PASSWORD)
    club.cycle()
    until = club.books.now() + timedelta(hours=3)
    assert "It is held until" in master.open(f"/drafts/{receipt.id}").press("Approve").text
    assert "Approved and held: 1." in master.open(f"/drafts/{receipt.id}").text
    page = master.open("/").press("Dismiss")
    write_configuration(club.folder / "adjutantas.toml", club.tables, PASSWORD)
    for text in (page.text, cli("status")):
        assert f"{read:%H:%M}" in text.partition("Private messages were last read")[2][:50]
        assert f"{until:%H:%M}" in text.partition("logs in again after")[2][:50]
        assert "Put away, but not over" in text
        assert "Nothing is waiting" not in text
    page.press("Log in to the forum now")
    club.cycle()
    assert (club.fresh(receipt).status, overview(club.books).hold) == ("sent", None)


def test_afterwards_he_is_told_once_what_may_have_been_missed(shared):
    club, since = shared, shared.books.now()
    club.board.log_in(MASTER, PASSWORD)
    club.board.delete_mail(club.master, [club.pm("Aras", ATTACK).id])
    club.pm("Bitė", ATTACK)
    club.cycle()
    errands.ask_to_log_in(club.books)
    club.cycle()
    club.later()
    (text,) = club.alerts.values()
    assert f"not read from {since:%Y-%m-%d %H:%M}" in text
    assert "you deleted meanwhile" in text
    assert "Yet to declare: Aras, Cezaris" in text
