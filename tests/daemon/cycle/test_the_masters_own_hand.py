"""The master acts on the forum and at his books between polls, and changes his mind."""

from contextlib import closing
from functools import partial

import pytest

from daemon.books.backups import back_up
from daemon.drafts import approval
from daemon.master import actions
from daemon.master.overview import overview
from daemon.running import archive
from rules.as_json import report
from rules.facts.setup import Seat
from rules.state.outcomes import Cause
from tests.support.club import MASTER, open_club
from tests.support.table import HANDS, target

ATTACK = "Puolu Bitę, resursą Teisėtos pretenzijos."
OPENING = "Pirmojo ėjimo planavimo fazė prasideda!"


@pytest.fixture
def fighting(sealed):
    """Two battles, so that no summary makes the reply to the first result needless."""
    sealed.pm("Aras", ATTACK)
    sealed.pm("Cezaris", "Puolu Dundulį, resursą Įtakos sfera.")
    sealed.announce(2)
    return sealed


def test_an_approved_opening_is_held_when_he_has_opened_the_turn_in_his_own_words(club):
    draft = club.approve("opening")
    named, _ = draft.step.neutral
    own = club.post(MASTER, f"{OPENING} Naujas resursas: „{named}“.", club.rules)
    club.pm("Aras", ATTACK)
    club.later()
    assert (club.posted(), club.fresh(draft).status) == ([own], "waiting")
    actions.perform(club.books, actions.acceptance(club.books, f"post:{own.id}"))
    assert (club.state.neutral, list(club.state.planning.claims)) == ([named], ["Aras"])


def test_a_players_post_cannot_be_called_an_announcement(club):
    post = club.post("Aras", OPENING)
    club.cycle()
    with pytest.raises(actions.ActionError, match="by Aras"):
        actions.announcement_by_hand(club.books, "open_turn", post.id)


def test_a_ruling_made_just_after_he_pasted_a_draft_counts_once(sealed):
    sealed.post(MASTER, sealed.announcement().text, sealed.rules)
    sealed.wait(minutes=3)
    sealed.do("adjust", player="Aras", points=2, reason="Premija")
    sealed.cycle()
    assert (sealed.state.phase, report(sealed.state)["players"]["Aras"]["kpt"]) == ("open", 5)


def test_a_player_who_is_displaced_after_his_receipt_is_told(open_round):
    club, rang = open_round, open_round.books.now()
    club.post("Aras", ATTACK)
    club.cycle()
    club.approve("receipt")
    club.later()
    club.do("declare", player="Cezaris", target=target("Bitė"), received=rang)
    (refusal,) = club.drafts("refusal")
    assert "Aras" in refusal.text


def test_his_rejection_and_his_edit_outlast_a_dispute_that_comes_and_goes(fighting):
    club = fighting
    club.post("Aras", "Laimėjau prieš Bitę 5:2.")
    club.cycle()
    (reply,) = club.drafts("result")
    approval.reject(club.books, reply.id, reply.revision)
    club.do("result", battle="1.2", winner="Cezaris", reason="Mačiau")
    (summary,) = club.drafts("summary")
    approval.edit(club.books, summary.id, summary.generated, "Mano suvestinė")
    club.restart(daemon={"send_automatically": ["result"]})
    for words in ("Nesutinku, rezultatas neteisingas.", "Patvirtinu rezultatą."):
        club.post("Bitė", words)
        club.later()
    assert club.posted(club.talk) == []
    assert [draft.text for draft in club.drafts("summary")] == ["Mano suvestinė"]


def test_mail_that_was_no_move_is_read_again_once_the_true_phase_is_known(club):
    def announced(step):
        club.wait(minutes=1)
        return partial(club.do, step, at=club.books.now())

    steps = [announced("open_turn")]
    club.pm("Aras", ATTACK)
    steps += [announced("close_sealed"), announced("close_planning")]
    club.post("Aras", "Laimėjau prieš Bitę 5:2.")
    mail = club.pm("Bitė", "Nesutinku, buvo ne taip.")
    club.cycle()
    assert club.books.store.mail.get(mail.id).fate == "personal"
    for step in steps:
        step()
    club.cycle()
    assert club.state.battles["1.1"].status == "disputed"


def test_a_player_whom_the_roster_misspells_is_reported_and_can_be_linked(tmp_path):
    with open_club(tmp_path) as club:
        seats = [Seat(name=n, account=club.ids[n], resources=h) for n, h in HANDS.items()][:-1]
        club.begin(players=[*seats, Seat(name="Ezys")]).announce()
        club.pm("Ežys", ATTACK)
        club.pm("Aras", ATTACK)
        club.cycle()
        ((key, offer),) = club.alerts.items()
        assert (key, "Ezys" in offer) == (f"link:{club.ids['Ežys']}", True)
        actions.perform(club.books, actions.admission(club.books, "ezys", account=club.ids["Ežys"]))
        club.cycle()
        assert club.alerts == {}
        club.announce()
        assert club.state.battles["1.1"].attacker == "Ezys"


def test_a_late_joiner_hears_that_his_earlier_declaration_did_not_count(sealed):
    sealed.pm("Praeivis", ATTACK)
    sealed.wait(minutes=2)
    sealed.do("admit", player="Praeivis", account=sealed.ids["Praeivis"])
    sealed.cycle()
    assert [draft.to for draft in sealed.drafts("refusal")] == ["Praeivis"]


@pytest.mark.parametrize("reworded", [False, True])
def test_our_reply_is_not_taken_for_his_ruling_after_a_restore(fighting, reworded):
    club, books = fighting, fighting.books
    backup = back_up(books.config, books.store, books.now())
    club.post("Aras", "Laimėjau prieš Bitę 5:2.")
    club.cycle()
    if reworded:
        (reply,) = club.drafts("result")
        approval.edit(books, reply.id, reply.generated, "Užrašiau: Aras laimėjo prieš Bitę 5:2.")
    club.approve("result")
    club.later()
    club.post("Bitė", "Laimėjau prieš Arą 5:2.")
    with closing(club.books):
        club.wait(minutes=5)
    archive.restore(club.books.config, backup, club.clock.now())
    club.restart()
    club.later()
    assert club.state.battles["1.1"].status == "disputed"
    causes = [question.cause for question in overview(club.books).questions]
    assert causes == ([Cause.MAYBE_OURS] if reworded else [])


def test_of_what_was_said_before_registration_began_only_sign_ups_count(tmp_path):
    with open_club(tmp_path) as club:
        club.post("Aras", ATTACK)
        wish = club.post("Praeivis", "Dalyvausiu, žaisiu už Nomadus.")
        club.wait(days=30)
        club.begin(phase="registration")
        assert list(club.state.questions) == [f"post:{wish.id}"]
        assert [draft.kind for draft in club.drafts()] == ["registration"]
