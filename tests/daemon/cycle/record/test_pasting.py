"""The master sends drafts himself, or announces in his own words."""

import pytest

from daemon.drafts import approval
from daemon.master import errands
from rules.state.outcomes import Cause
from tests.support.club import MASTER

ATTACK = "Puolu Ežio Sultono palankumą."
OWN_WORDS = "Pirmas ėjimas prasideda! Planavimo fazė atidaryta, siųskite puolimus."


def causes(club):
    return [question.cause for question in club.state.questions.values()]


def test_read_only_it_writes_nothing_and_knows_the_draft_that_he_pastes(club):
    club.restart(forum={"read_only": True})
    draft = club.approve("opening")
    club.later()
    assert club.posted() == []
    post = club.post(MASTER, f"Sveiki!\n\n{draft.text}\n\nSėkmės", club.rules)
    declared = club.pm("Aras", ATTACK)
    assert [sent.id for sent in club.later().sent] == [draft.id]
    assert (club.state.phase, club.state.since.at) == ("sealed", post.at.replace(second=0))
    assert (causes(club), list(club.state.planning.claims)) == ([], ["Aras"])
    assert club.messages("pm")[-1].id == declared.id


def test_an_approved_draft_that_he_has_pasted_is_not_posted_again(club):
    draft = club.approve("opening")
    club.post(MASTER, draft.text, club.talk)
    club.later()
    assert (club.posted(), club.state.phase) == ([], "sealed")


def test_a_player_who_posts_the_drafts_words_announces_nothing(club):
    club.post("Aras", club.drafts()[0].text)
    club.cycle()
    assert club.state.phase == "between"


def test_an_earlier_version_binds_as_it_was_and_what_it_missed_goes_to_him(sealed):
    club = sealed
    club.pm("Aras", ATTACK)
    copied = club.announcement()
    club.pm("Bitė", "Puolu Aro Forpostą.")
    club.cycle()
    assert club.fresh(copied).text != copied.text
    club.post(MASTER, copied.text, club.rules)
    club.cycle()
    assert [battle.attacker for battle in club.state.current] == ["Aras"]
    assert (causes(club), club.fresh(copied).text) == ([Cause.LATE], copied.text)


def test_his_own_wording_of_a_draft_binds_the_facts_that_he_wrote_it_for(sealed):
    club = sealed
    club.pm("Aras", ATTACK)
    draft = club.announcement()
    approval.edit(club.books, draft.id, draft.generated, "Kol kas vienintelis mūšis: Aras ir Ežys.")
    club.pm("Bitė", "Puolu Aro Forpostą.")
    club.cycle()
    club.post(MASTER, club.fresh(draft).text, club.rules)
    club.cycle()
    assert [battle.attacker for battle in club.state.current] == ["Aras"]


def test_a_short_draft_is_not_found_by_chance_in_a_long_post(club):
    (draft,) = club.drafts()
    approval.edit(club.books, draft.id, draft.generated, "Pradedam")
    club.post(MASTER, "Dar nežinau, kada pradedam, nes laukiu naujų figūrėlių.")
    club.cycle()
    assert club.fresh(draft).status == "waiting"


def test_a_private_reply_that_he_pastes_is_known_by_its_copy(sealed):
    club = sealed
    club.restart(forum={"read_only": True})
    club.pm("Aras", ATTACK)
    club.pm("Bitė", ATTACK)
    club.cycle()
    for_aras, for_bite = club.drafts("receipt")
    club.wait(minutes=1)
    club.board.send(club.master, club.ids["Aras"], "Re", for_aras.text)
    club.wait(minutes=1)
    club.board.send(club.master, club.ids["Praeivis"], "Re", for_bite.text)
    club.requests.clear()
    club.cycle()
    assert (club.fresh(for_aras).status, club.fresh(for_bite).status) == ("sent", "waiting")
    assert sum("msg_read" in line for line in club.requests) == 1


def test_a_private_reply_that_he_rejects_and_sends_by_hand_is_never_sent_again(sealed):
    club = sealed
    club.pm("Aras", ATTACK)
    club.cycle()
    (draft,) = club.drafts("receipt")
    approval.reject(club.books, draft.id, draft.revision)
    club.wait(minutes=1)
    club.board.send(club.master, club.ids["Aras"], "Re", draft.text)
    club.cycle()
    with pytest.raises(approval.DraftError, match="is sent"):
        approval.approve(club.books, draft.id, draft.revision)


def test_an_announcement_in_his_own_words_raises_a_question(club):
    club.post(MASTER, OWN_WORDS, club.rules)
    club.cycle()
    assert (club.state.phase, causes(club)) == ("between", [Cause.ANNOUNCEMENT])


def test_a_draft_merged_into_his_post_is_not_read(club):
    club.board.settings.merge_posts = True
    club.post("Aras", "Laukiam", club.rules)
    club.post(MASTER, "Tuoj", club.rules)
    club.announce(4)
    assert len(club.posted()) == 1
    assert (club.state.turn, club.state.phase, causes(club)) == (1, "between", [])
    assert not any(heard.reading.announces for heard in club.state.messages.values())


def test_his_words_merged_into_a_draft_are_read(club):
    club.post("Aras", "Laukiam", club.rules)
    club.announce(4)
    club.board.settings.merge_posts = True
    club.post(MASTER, OWN_WORDS.replace("Pirmas", "Antras"), club.rules)
    club.later()
    assert causes(club) == [Cause.ANNOUNCEMENT]


def test_a_draft_delivered_some_other_way_counts_from_his_word(club):
    (draft,) = club.drafts()
    with pytest.raises(approval.StaleDraftError):
        errands.mark_sent_by_hand(club.books, draft.id, draft.revision + 1)
    errands.mark_sent_by_hand(club.books, draft.id, draft.revision)
    assert (club.state.phase, club.state.since.at) == ("sealed", club.clock.now())
    with pytest.raises(approval.DraftError, match="is sent"):
        errands.mark_sent_by_hand(club.books, draft.id, draft.revision)
    club.post(MASTER, draft.text, club.rules)
    club.cycle()
    assert (club.messages("post")[-1].ours, causes(club)) == (True, [])


@pytest.mark.parametrize("how", ["pasted", "said", "approved"])
def test_he_is_told_of_questions_that_a_summary_closed_without_his_word(sealed, how):
    club = sealed
    club.pm("Aras", ATTACK)
    club.cycle()
    club.approve("receipt")
    club.announce(2)
    club.restart(forum={"read_only": True})
    ref = f"post:{club.post('Bitė', 'Aras laimėjo prieš Ežį 5:2').id}"
    draft = club.announcement()
    assert draft.questions == (ref,)
    if how == "approved":
        club.approve("summary")
    if how == "said":
        errands.mark_sent_by_hand(club.books, draft.id, draft.revision)
    else:
        club.post(MASTER, draft.text, club.rules)
    club.cycle()
    assert (club.state.phase, causes(club)) == ("between", [])
    told = [f"{ref} from Bitė" in text for text in club.alerts.values()]
    assert told == ([] if how == "approved" else [True])
