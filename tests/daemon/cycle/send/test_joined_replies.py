"""Public replies go out together, and none is dropped without a reason or a word."""

import pytest

from daemon.books.backups import back_up
from daemon.drafts import approval
from tests.daemon.cycle.restore.test_catch_up import check_restoring

ATTACK = "Puolu Bitę, resursą Teisėtos pretenzijos."


def declare_in_public(club):
    """Two attacks are granted and one is refused, and all three replies are approved."""
    club.post("Aras", ATTACK)
    club.post("Cezaris", ATTACK)
    club.post("Bitė", "Puolu Aro Forpostą.")
    club.cycle()
    return approval.approve_all(club.books, {d.id: d.revision for d in club.drafts()})


@pytest.mark.parametrize("answer", ["given", "lost", "refused"])
def test_replies_for_one_thread_become_one_post(open_round, answer):
    club = open_round
    replies = declare_in_public(club)
    if answer != "given":
        club.answer("POST /forum/post.php", acted=answer == "lost")
    club.cycle()
    club.later()
    (post,) = club.posted(club.talk)
    assert len(replies) == 3
    assert post.text == "\n\n".join(reply.text for reply in replies)
    assert {(club.fresh(r).status, club.fresh(r).posts) for r in replies} == {("sent", (post.id,))}


@pytest.mark.parametrize("merging", [False, True])
def test_joined_replies_are_known_again_after_a_restore(open_round, merging):
    club = open_round
    club.board.settings.merge_posts = merging
    club.restart(daemon={"send_automatically": ["receipt", "refusal"]})
    backup = back_up(club.books.config, club.books.store, club.books.now())
    declare_in_public(club)
    check_restoring(club, backup)
    assert (len(club.posted(club.talk)), club.drafts(status="unsure")) == (1, [])


def test_a_waiting_battle_list_stands_for_a_public_receipt_but_not_a_refusal(open_round):
    club = open_round
    club.post("Aras", ATTACK)
    club.post("Cezaris", ATTACK)
    battle_list = club.announcement()
    assert [draft.kind for draft in club.drafts()] == ["refusal", "battle_list"]
    approval.reject(club.books, battle_list.id, battle_list.revision)
    club.cycle()
    assert [draft.kind for draft in club.drafts()] == ["refusal", "receipt"]


def test_a_sealed_declaration_gets_its_receipt_though_the_interim_waits(sealed):
    sealed.announcement()
    sealed.pm("Aras", ATTACK)
    sealed.cycle()
    assert [draft.to for draft in sealed.drafts("receipt")] == ["Aras"]


def test_he_is_told_of_a_receipt_that_the_announcement_overtook(sealed):
    sealed.pm("Aras", ATTACK)
    sealed.announce()
    (told,) = sealed.alerts.values()
    assert "receipt to Aras" in told
    assert "Bitė" not in told
