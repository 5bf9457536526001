"""The cycle on a forum with other habits than the practice forum's, which stands in for it."""

from dataclasses import replace

import pytest

from daemon.forum.errors import OvertakenError, QueuedError
from tests.support.club import MASTER


class Holding:
    """A client whose inbox holds back the mail above a given id, until it has this much room."""

    def __init__(self, forum, last_listed, room):
        self._forum, self._last_listed, self._room = forum, last_listed, room
        self.habits = replace(forum.habits, holds_mail=True, opening_marks_read=False)

    def __getattr__(self, name):
        return getattr(self._forum, name)

    def mail(self, folder):
        listing = self._forum.mail(folder)
        listed = tuple(replace(r, unread=True) for r in listing.rows if r.id <= self._last_listed)
        held = listing.used - len(listed)
        if folder != "inbox" or not listed or len(listed) + held <= self._room:
            return listing
        return replace(listing, rows=listed, limit=self._room, held=held)


def attack(club, defender):
    return f"Puolu žaidėją {defender}, resursą {club.hands[defender][0]}."


def test_stored_moves_are_cleared_although_unread_so_that_held_mail_is_read(sealed):
    first, second, *_ = sealed.hands
    sealed.pm(first, attack(sealed, second))
    sealed.cycle()
    sealed.forum = Holding(sealed.forum, sealed.messages("pm")[-1].id, room=1)
    sealed.pm(second, attack(sealed, first))
    assert sealed.cycle().problems == ()
    assert set(sealed.state.planning.claims) == {first, second}


def test_mail_that_stays_held_is_an_alert_and_never_no_news(sealed):
    first, second, *_ = sealed.hands
    sealed.pm("Praeivis", "Labas")
    [row] = sealed.forum.mail("inbox").rows
    sealed.forum = Holding(sealed.forum, row.id, room=1)
    sealed.pm(second, attack(sealed, first))
    [problem] = sealed.cycle().problems
    assert "holds back" in problem
    assert len(sealed.received(MASTER)) == 2


def failing_once(club, monkeypatch, error):
    """Has the next post fail so, and returns the list of all texts that are tried."""
    tried, post = [], club.forum.post

    def failing(thread, text):
        tried.append(text)
        if len(tried) == 1:
            raise error
        return post(thread, text)

    monkeypatch.setattr(club.forum, "post", failing)
    return tried


@pytest.mark.parametrize("approved", [True, False])
def test_a_queued_post_is_neither_sent_again_nor_announced_until_it_shows(
    club, monkeypatch, approved
):
    tried = failing_once(club, monkeypatch, QueuedError("It waits."))
    club.approve("opening")
    club.cycle()
    club.later()
    assert (len(tried), club.state.phase) == (1, "between")
    if approved:
        club.post(MASTER, tried[0], club.rules)
    club.later()
    assert (len(tried), club.state.phase) == (1, "sealed" if approved else "between")
    doubts = [draft.problem for draft in club.drafts(status="unsure")]
    assert doubts == (
        [] if approved else ["It waits. It counts as sent once it shows in the thread."]
    )
    assert club.alerts == {}


def test_an_overtaken_post_goes_out_after_another_poll(club, monkeypatch):
    tried = failing_once(club, monkeypatch, OvertakenError("News.", club.clock.now()))
    club.approve("opening")
    club.cycle()
    assert (len(tried), len(club.posted()), club.state.phase) == (2, 1, "sealed")
