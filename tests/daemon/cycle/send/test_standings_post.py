"""One post in the rules thread holds the standings, and is edited with each announcement."""

from datetime import timedelta

import pytest

from daemon.books.backups import back_up
from daemon.drafts import approval
from tests.daemon.cycle.restore.test_catch_up import check_restoring
from tests.daemon.cycle.stages import club_at


@pytest.fixture
def club(tmp_path):
    with club_at(tmp_path, announcements=0, standings_post=True) as club:
        yield club


def standings(club):
    return [post for post in club.posted() if "KAMPANIJOS PADĖTIS" in post.text]


def test_it_follows_the_opening_and_is_then_edited_to_what_he_approved(club):
    opening = club.announce()
    (first,) = standings(club)
    assert [post.text for post in club.posted()] == [opening.text, opening.standings]
    assert "ĖJIMAS" not in first.text
    assert "Forpostas" in first.text
    club.pm("Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    club.cycle()
    club.approve("receipt")
    assert standings(club) == [first]
    for _ in range(3):
        announcement = club.announce()
        assert [(p.id, p.text) for p in standings(club)] == [(first.id, announcement.standings)]
    club.sweep()
    assert (club.state.questions, club.alerts) == ({}, {})


def test_a_new_deadline_reaches_it(sealed):
    club, (before,) = sealed, standings(sealed)
    club.do("extend", until=club.state.deadline + timedelta(days=1), reason="Šventės")
    extension = club.approve("extension")
    club.later()
    assert standings(club)[0].text == extension.standings != before.text


def test_an_approval_lapses_when_only_the_standings_change(sealed):
    club = sealed
    interim = club.approve(club.announcement().kind)
    club.do("adjust", player="Aras", points=2, reason="Premija")
    club.later()
    assert (club.fresh(interim).status, club.fresh(interim).text) == ("waiting", interim.text)


def test_it_waits_for_him_after_an_announcement_that_he_pasted_unapproved(sealed):
    club, before = sealed, standings(sealed)
    interim = club.announcement()
    club.post("Meistras", interim.text, club.rules)
    club.later()
    assert (club.state.phase, standings(club)) == ("open", before)
    club.approve("standings")
    club.later()
    assert [post.text for post in standings(club)] == [interim.standings]


def test_it_waits_for_him_after_an_announcement_in_his_own_words(sealed):
    club, before = sealed, standings(sealed)
    club.do("close_sealed")
    club.later()
    assert standings(club) == before
    club.approve("standings")
    club.later()
    (post,) = standings(club)
    assert "viešasis ratas" in post.text


@pytest.mark.parametrize("merging_from", [0, 1])
def test_a_merged_post_is_never_edited_and_he_is_told_once(club, merging_from):
    for turn in range(4):
        club.board.settings.merge_posts = turn >= merging_from
        last = club.announce()
    assert (club.board.log("edit"), last.standings) == ([], None)
    assert sum(post.text.count("PADĖTIS") for post in club.posted()) == merging_from
    (told,) = club.alerts.values()
    assert "merges your posts" in told


def test_a_deleted_one_is_posted_anew(sealed):
    sealed.board.delete(standings(sealed)[0].id)
    interim = sealed.announce()
    assert [post.text for post in standings(sealed)] == [interim.standings]


def test_a_forum_that_refuses_the_edit_gets_no_second_post_until_he_deletes_the_first(sealed):
    club, (first,) = sealed, standings(sealed)
    club.answer("action=edit", "200 OK", b"<html><body>Per velu</body></html>")
    club.announce(2)
    assert standings(club) == [first]
    assert "Delete that post" in " ".join(club.alerts.values())
    club.board.delete(first.id)
    club.sweep()
    club.sweep()
    summary = club.announce()
    assert [post.text for post in standings(club)] == [summary.standings]


@pytest.mark.parametrize("acted", [False, True])
def test_an_edit_whose_answer_is_lost_ends_in_the_one_post(sealed, acted):
    sealed.answer("POST /forum/post.php?action=edit", acted=acted)
    interim = sealed.announce()
    sealed.later()
    assert [post.text for post in standings(sealed)] == [interim.standings]
    assert sealed.books.store.drafts.having("approved", "sending", "unsure") == []


def test_a_rejected_announcement_changes_nothing_in_it(sealed):
    before, interim = standings(sealed), sealed.announcement()
    approval.reject(sealed.books, interim.id, interim.revision)
    sealed.later()
    assert standings(sealed) == before


@pytest.mark.parametrize("before_backup", [0, 1])
def test_it_is_known_again_after_a_restore(club, before_backup):
    for _ in range(before_backup):
        club.announce()
    backup = back_up(club.books.config, club.books.store, club.books.now())
    club.announce(2 - before_backup)
    check_restoring(club, backup)
    assert (club.state.questions, club.alerts) == ({}, {})
    announcement = club.announce()
    assert [post.text for post in standings(club)] == [announcement.standings]
