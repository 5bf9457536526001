"""A campaign that is exported from one forum, and goes on at another with the same ids in use."""

import pytest

from daemon.cycle.known.forum_change import follow_forum
from daemon.cycle.known.numbered_forum import NumberedForum
from daemon.forum.errors import RefusedError
from daemon.running import archive
from rules.facts.messages import Deletion
from tests.support.club import open_club


def attack(club, defender):
    return f"Puolu žaidėją {defender}, resursą {club.hands[defender][0]}."


@pytest.fixture
def new(sealed, tmp_path):
    """The other forum. Its accounts are numbered in the opposite order, and it has a past."""
    first, second, *_, last = sealed.hands
    sealed.pm(first, attack(sealed, second))
    sealed.cycle()
    archive.export(sealed.books, tmp_path / "campaign.jsonl")
    (tmp_path / "new").mkdir()
    with open_club(tmp_path / "new", dict(reversed(sealed.hands.items()))) as club:
        club.pm(last, attack(club, first))
        club.post(last, attack(club, first))
        club.clock.sleep((sealed.clock.now() - club.clock.now()).total_seconds() + 3600)
        club.books.close()
        archive.import_transcript(
            club.books.config, tmp_path / "campaign.jsonl", club.clock.now(), replace=True
        )
        club.restart()
        assert "has moved" in follow_forum(club.books, moved=True)
        yield club


def test_no_id_is_mistaken_and_the_new_forums_past_is_not_read(sealed, new):
    first, second, *_ = sealed.hands
    before = len(sealed.messages("post")), len(sealed.messages("pm"))
    new.pm(second, attack(new, first))
    for _ in range(3):
        assert new.sweep().problems == ()
    assert (len(new.messages("post")), len(new.messages("pm")) - 1) == before
    assert set(new.state.planning.claims) == {first, second}
    assert new.state.accounts == {new.ids[second]: second}
    assert not any(isinstance(entry, Deletion) for entry in new.books.journal())


def test_a_receipt_waits_for_the_players_new_account(sealed, new):
    first = next(iter(sealed.hands))
    new.cycle()
    assert not [d for d in new.books.store.drafts.having("waiting", "unsure") if d.to]
    new.do("link", player=first, account=new.ids[first])
    new.later()
    [receipt] = new.books.store.drafts.having("waiting", "unsure")
    assert (receipt.to, receipt.account) == (first, new.ids[first])
    assert set(new.state.planning.claims) == {first}


def test_the_next_announcement_goes_to_the_new_forum_once(new):
    new.later()
    new.announce()
    assert (new.state.phase, len(new.posted())) == ("open", 1)


def test_a_post_on_the_old_forum_is_not_edited_on_the_new(sealed, new):
    old = sealed.posted()[0].id
    with pytest.raises(RefusedError, match="has left"):
        NumberedForum(new.books, new.forum).edit(new.rules, old, "Kita")


@pytest.mark.parametrize("noted", [True, False], ids=["these books", "books of an older release"])
def test_a_change_of_engine_is_a_move_and_is_noticed_once(club, noted):
    if not noted:
        club.books.store.memory.forget("campaign.engine")
    club.restart(forum={"engine": "phpbb"})
    assert follow_forum(club.books)
    assert (follow_forum(club.books), club.state.accounts) == (None, {})
