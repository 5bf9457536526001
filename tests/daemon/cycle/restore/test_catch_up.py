"""After a restore, what the club was told binds, and nothing goes out again."""

from datetime import timedelta

import pytest

from daemon.books.backups import back_up
from daemon.drafts import approval
from daemon.master import actions
from daemon.running import archive
from rules.master.announced import announced
from tests.support.club import open_club

ATTACK = "Puolu Bitę, resursą Teisėtos pretenzijos."
AUTOMATIC = {"send_automatically": ["receipt", "result", "briefing", "reminder"]}


@pytest.fixture
def backup(club):
    club.restart(daemon=AUTOMATIC)
    return back_up(club.books.config, club.books.store, club.books.now())


def told(club):
    state = club.state
    return state.turn, state.phase, state.deadline, state.neutral, announced(state)


def restore(club, backup):
    club.books.close()
    club.wait(minutes=5)
    archive.restore(club.books.config, backup, club.clock.now())
    club.restart()


def check_restoring(club, backup):
    """Restores, and checks that the books come to where they were with nothing sent."""
    before, sent = told(club), club.board.log("post", "merge", "mail")
    waiting = [draft.text for draft in club.drafts()]
    restore(club, backup)
    club.later()
    assert told(club) == before
    assert [draft.text for draft in club.drafts()] == waiting
    assert club.board.log("post", "merge", "mail") == sent


@pytest.mark.parametrize("merging", [False, True])
def test_the_books_step_through_a_turn_and_a_half_that_went_out_since(club, backup, merging):
    club.board.settings.merge_posts = merging
    club.announce()
    club.pm("Aras", ATTACK)
    club.later()
    club.wait(days=1)
    club.announce()
    club.post("Cezaris", "Puolu Aro Forpostą.")
    club.later()
    club.announce()
    club.post("Aras", "Laimėjau prieš Bitę 5:2.")
    club.later()
    club.announce(2)
    club.pm("Bitė", "Puolu Aro Forpostą.")
    club.later()
    check_restoring(club, backup)
    assert (club.state.questions, club.alerts, club.drafts(status="unsure")) == ({}, {}, [])
    club.pm("Ežys", "Puolu Aro Forpostą.")
    club.later()
    assert len(club.received("Ežys")) == 1


def test_what_lost_rulings_and_cleared_moves_led_to_is_read_from_the_announcements(club, backup):
    club.do("plan_neutral", resources=["Tiekimo linija"])
    club.announce()
    club.do("declare", player="Aras", target={"player": "Bitė", "resource": "Teisėtos pretenzijos"})
    club.do("declare", player="Ežys", target={"player": None, "resource": "Tiekimo linija"})
    club.pm("Cezaris", "Puolu Aro Forpostą.")
    club.announce(2)
    club.later()
    club.do("result", battle="1.1", winner="Aras", reason="Mačiau")
    club.do("carry", battle="1.2")
    club.do("adjust", player="Ežys", points=2, reason="Premija")
    club.announce(2)
    check_restoring(club, backup)
    assert any("lack a ruling or a move" in text for text in club.alerts.values())


def test_a_deadline_stays_as_it_was_told_though_it_was_drafted_the_day_before(club, backup):
    club.announce()
    club.approve(club.announcement().kind)
    club.wait(days=1)
    club.cycle()
    check_restoring(club, backup)
    assert (club.state.phase, club.alerts) == ("open", {})


def test_merges_within_a_minute_keep_their_order_though_their_markers_show_seconds(club, backup):
    club.board.settings.merge_posts = True
    club.board.settings.long_date = "%B %d %Y %H:%M:%S"
    club.post("Aras", "Laukiam", club.rules)
    for _ in range(3):
        club.approve(club.announcement().kind)
        club.cycle()
    check_restoring(club, backup)
    assert club.state.phase == "execution"


def test_a_merge_is_found_though_the_forum_has_lost_an_earlier_one(club):
    club.board.settings.merge_posts = True
    club.restart(daemon=AUTOMATIC)
    forums_backup = club.board.back_up()
    club.announce()
    club.pm("Aras", ATTACK)
    club.later()
    backup = back_up(club.books.config, club.books.store, club.books.now())
    club.board.put_back(forums_backup)
    club.announce()
    club.post("Cezaris", "Puolu Aro Forpostą.")
    club.announce()
    check_restoring(club, backup)


def test_a_deadline_that_was_extended_since_stays_extended(club, backup):
    club.announce()
    club.do("extend", until=club.state.deadline + timedelta(days=3, minutes=30), reason="Šventės")
    club.approve("extension")
    club.later()
    check_restoring(club, backup)
    assert (club.state.questions, club.alerts) == ({}, {})


def test_the_players_admitted_and_the_hands_dealt_since_come_back(tmp_path):
    with open_club(tmp_path) as club:
        club.begin(phase="registration", players=[])
        backup = back_up(club.books.config, club.books.store, club.books.now())
        club.approve("registration")
        club.later()
        for name in ("Aras", "Bitė"):
            club.post(name, "Dalyvausiu, žaisiu už Nomadus.")
            club.cycle()
            actions.perform(club.books, actions.admission(club.books, name))
        actions.perform(club.books, actions.dealing(club.books))
        club.approve("deal")
        club.later()
        club.announce()
        before = club.state.accounts, club.state.factions
        check_restoring(club, backup)
        assert (club.state.accounts, club.state.factions, club.state.questions) == (*before, {})


def test_an_announcement_in_his_own_words_does_not_hide_the_next(club, backup):
    club.wait(minutes=1)
    (draft,) = club.drafts()
    words = f"Pirmojo ėjimo planavimo fazė prasideda! Nauji: {', '.join(draft.step.neutral)}."
    approval.edit(club.books, draft.id, draft.generated, words)
    club.announce()
    club.pm("Aras", ATTACK)
    club.announce()
    check_restoring(club, backup)


@pytest.mark.parametrize("look", ["cycle", "sweep"])
def test_a_poll_that_cannot_read_the_mail_does_not_spoil_the_order(club, backup, look):
    club.announce()
    club.pm("Aras", ATTACK)
    club.announce()
    before = told(club)
    restore(club, backup)
    club.answer("messages.php", "200 OK", b"<html></html>")
    assert getattr(club, look)().problems
    club.later()
    assert (told(club), club.state.questions, club.alerts) == (before, {}, {})


@pytest.mark.parametrize("why", ["no copies", "reworded"])
def test_he_is_asked_about_a_reply_that_the_outbox_cannot_prove(club, backup, why):
    club.restart(daemon={"send_automatically": []})
    club.board.keep_copies(club.master, why != "no copies")
    club.announce()
    club.pm("Aras", ATTACK)
    club.cycle()
    (draft,) = club.drafts()
    if why == "reworded":
        approval.edit(club.books, draft.id, draft.generated, "Gavau, ačiū.")
    club.approve("receipt")
    club.later()
    club.restart(daemon=AUTOMATIC)
    check_restoring(club, backup)
    assert [draft.to for draft in club.drafts(status="unsure")] == ["Aras"]


def test_he_is_asked_about_a_reply_whose_copy_a_full_outbox_has_dropped(club, backup):
    club.board.settings.folder_limit = 4
    # So small an inbox would be cleared of the move itself.
    club.restart(daemon={"delete_stored_mail": False})
    club.announce()
    club.pm("Aras", ATTACK)
    club.later()
    for _ in range(4):
        club.wait(minutes=1)
        club.board.send(club.master, club.ids["Praeivis"], "Labas", "Kaip sekasi?")
    check_restoring(club, backup)
    assert [draft.to for draft in club.drafts(status="unsure")] == ["Aras"]


def test_a_move_that_was_not_answered_before_the_restore_is_answered_after_it(club, backup):
    club.announce()
    club.pm("Aras", ATTACK)
    club.later()
    club.pm("Cezaris", ATTACK)
    restore(club, backup)
    club.later()
    assert [len(club.received(name)) for name in ("Aras", "Cezaris")] == [1, 1]


def test_a_ruling_made_before_the_first_poll_hides_nothing_that_went_out(club, backup):
    club.announce()
    club.pm("Aras", ATTACK)
    club.later()
    club.announce(2)
    club.post("Aras", "Laimėjau prieš Bitę 5:2.")
    club.later()
    club.announce()
    before, sent = told(club), club.board.log("post", "merge", "mail")
    restore(club, backup)
    club.do("adjust", player="Ežys", points=2, reason="Premija")
    club.later()
    assert (told(club), club.state.questions) == (before, {})
    assert club.board.log("post", "merge", "mail") == sent
    assert any("before you rule again" in text for text in club.alerts.values())
