"""Facts that are learnt late or out of order, and announcements as barriers."""

from datetime import timedelta

import pytest

from daemon.books.ingest import ingest
from rules.facts.actions import Announced
from rules.facts.journal import times
from rules.facts.readings import Chatter, Deflect, Unclear, Withdraw
from rules.master.announced import announced
from rules.state.outcomes import Cause
from tests.rules.play import (
    CLAIMS,
    NEUTRAL,
    ending,
    execution,
    holders,
    kpt,
    open_round,
    pairs,
    questions,
    report,
    sealed,
)
from tests.support.table import RED_HAND, START, Table, attack, target

MINUTE = timedelta(minutes=1)


def test_b3_the_lower_id_is_first_whatever_the_clock_and_the_polls_say():
    table = sealed()
    table.pm("Aras", attack("Bitė"), id=202)
    table.pm("Cezaris", attack("Bitė"), id=201)
    assert pairs(table.steps("close_sealed")) == [("Cezaris", "Bitė")]


def test_b3_between_channels_the_forums_clock_decides_and_not_the_poll():
    table = open_round()
    posted = table.now
    table.pm("Ežys", Deflect(), at=posted + MINUTE)
    table.post("Aras", attack("Ežys"), at=posted)
    assert (pairs(table), questions(table)) == ([], {})


@pytest.mark.parametrize("attack_first", [True, False])
def test_b3_a_deflection_that_ties_with_its_attack_is_shown_to_the_master(attack_first):
    table = open_round()
    at = table.now
    if attack_first:
        table.post("Aras", attack("Ežys"), at=at)
    ref = table.pm("Ežys", Deflect(), at=at + timedelta(seconds=30))
    if not attack_first:
        table.post("Aras", attack("Ežys"), at=at)
    assert questions(table) == {ref: Cause.SAME_MINUTE}
    assert pairs(table) == ([] if attack_first else [("Aras", "Ežys")])
    table.do("settle", message=ref, move=Deflect())
    assert (pairs(table), questions(table)) == ([], {})


def test_b3_a_withdrawal_that_ties_with_its_authors_declaration_is_shown_to_the_master():
    table = sealed()
    at = table.now
    ref = table.post("Aras", Withdraw(), at=at)
    table.pm("Aras", attack("Bitė"), at=at)
    assert questions(table) == {ref: Cause.SAME_MINUTE}


@pytest.mark.parametrize(("winner", "asked"), [("Aras", False), ("Bitė", True)])
def test_b3_two_reports_in_one_minute_are_shown_to_the_master_if_they_differ(winner, asked):
    table = execution()
    at = table.now
    table.post("Aras", table.result("1.1", "Aras"), at=at)
    ref = table.pm("Aras", table.result("1.1", winner), at=at)
    assert questions(table) == ({ref: Cause.SAME_MINUTE} if asked else {})


def test_b3_a_tie_that_does_not_matter_asks_nothing():
    table = sealed()
    at = table.now
    table.pm("Aras", attack("Ežys"), at=at)
    table.pm("Bitė", attack("Ežys"), at=at)
    table.post("Ežys", Deflect(), at=at)
    table.post("Cezaris", Withdraw(), at=at)
    assert questions(table) == {}


def test_a4_a_message_learnt_after_the_announcement_that_it_preceded_goes_to_the_master():
    table = sealed()
    sent = table.now
    table.wait(hours=1)
    ref = table.steps("close_sealed").pm("Aras", attack("Bitė"), at=sent)
    assert (pairs(table), questions(table)) == ([], {ref: Cause.LATE})
    table.do("settle", message=ref, move=attack("Bitė"))
    assert pairs(table) == [("Aras", "Bitė")]


def test_a4_a_move_that_the_draft_did_not_see_goes_to_the_master():
    table = sealed()
    table.pm("Cezaris", attack("Ežys"))
    saw = len(table.journal)
    ref = table.pm("Aras", attack("Bitė"))
    table.pm("Ežys", Chatter())
    table.do("close_sealed", saw=saw)
    assert (pairs(table), questions(table)) == ([("Cezaris", "Ežys")], {ref: Cause.LATE})


def test_a4_a_report_that_the_summary_did_not_see_is_still_asked_about():
    table = execution()
    saw = len(table.journal)
    ref = report(table, "Aras", "Aras")
    table.do("close_turn", saw=saw)
    assert (ending(table), questions(table)) == (("cancelled", None), {ref: Cause.LATE})


def test_a4_an_announcement_learnt_late_takes_its_place_by_its_own_time():
    table = sealed()
    posted = table.now
    table.wait(hours=1)
    table.post("Aras", attack("Bitė"))
    table.do("close_sealed", at=posted)
    assert (pairs(table), questions(table)) == ([("Aras", "Bitė")], {})


def test_a4_within_an_announcements_minute_the_order_of_the_lines_decides():
    table = sealed()
    at = table.now
    table.pm("Aras", attack("Bitė"), at=at)
    table.do("close_sealed", at=at)
    table.post("Bitė", attack("Aras"), at=at)
    assert (len(pairs(table)), questions(table)) == (2, {})


def test_a4_post_ids_say_on_which_side_of_an_announcement_a_post_fell():
    table = sealed()
    at = table.now
    table.post("Aras", attack("Bitė"), id=601, at=at)
    table.do("close_sealed", post=600, at=at)
    ref = table.post("Bitė", attack("Aras"), id=599, at=at)
    assert (pairs(table), questions(table)) == ([("Aras", "Bitė")], {ref: Cause.LATE})


def test_what_refers_to_a_message_follows_it_even_if_the_forums_clock_runs_ahead():
    table = open_round()
    ref = table.post("Aras", attack("Bitė"), at=table.now + timedelta(hours=3))
    table.delete(ref)
    assert questions(table) == {ref: Cause.DELETED}
    table.do("acknowledge", message=ref)
    assert questions(table) == {}


def test_an_edit_of_a_post_that_was_never_seen_is_passed_over():
    table = open_round()
    table.edit("post:1", attack("Bitė"))
    table.delete("post:1")
    assert (pairs(table), questions(table)) == ([], {})


def told(table, step):
    """What `step` would announce now."""
    table.do(step)
    outcome = announced(table.state)
    table.journal.pop()
    return outcome


def test_a4_the_battles_that_were_announced_bind():
    meant = open_round({"Aras": "Bitė", "Bitė": NEUTRAL, "Ežys": NEUTRAL})
    table = sealed()
    table.pm("Cezaris", attack("Bitė"))
    table.do("close_sealed", announced=announced(meant.state))
    table.post("Ežys", attack("Aras"))
    table.post("Cezaris", attack("Aras"))
    assert pairs(table) == [("Aras", "Bitė"), ("Bitė", "Ežys"), ("Cezaris", "Aras")]
    assert list(table.state.battles) == ["1.1", "1.2", "1.3"]


def test_a4_the_results_hands_and_scores_that_were_announced_bind():
    meant = execution()
    report(meant, "Aras", "Aras")
    meant.do("give", player="Ežys", resource="Forpostas")
    meant.do("take", player="Ežys", resource="Sultono palankumas")
    meant.do("adjust", player="Cezaris", points=2)
    table = execution()
    table.do("close_turn", announced=told(meant, "close_turn"))
    assert (ending(table), holders(table, CLAIMS)) == (("played", "Aras"), ["Aras"])
    assert (kpt(table), table.state.hands) == (kpt(meant), meant.state.hands)


def test_a4_an_announcement_that_agrees_with_the_engine_adds_nothing():
    table = execution()
    ref = report(table, "Aras", "Aras")
    table.do("close_turn", announced=told(table, "close_turn"))
    state = table.state
    assert (state.battles["1.1"].result.source.ref, state.adjustments) == (ref, [])


@pytest.mark.parametrize(
    "slip",
    [
        {"attacker": "Praeivis"},
        {"winner": "Praeivis"},
        {"number": "1.1"},
        {"stake": target(RED_HAND, CLAIMS)},
    ],
)
def test_a4_a_listed_battle_that_cannot_exist_is_left_out(slip):
    table = execution().steps("close_turn", "open_turn")
    battle = {"number": "2.1", "attacker": "Aras", "defender": "Bitė", "stake": target("Bitė")}
    listed = battle | {"status": "played", "winner": "Aras"} | slip
    table.do("close_sealed", announced=Announced(battles=[listed], hands={}, kpt={}))
    assert (pairs(table), ending(table)) == ([], ("cancelled", None))


class Reader:
    """Reads each text as it is told to, and anything else as chatter."""

    def __init__(self, **readings):
        self.readings = readings

    def __call__(self, utterance, scene):
        return self.readings.get(utterance.text.strip(), Chatter())


def poll(table, reader):
    books = ingest(table.journal, reader)
    table.journal += books.new_readings
    return books


def test_a_message_is_read_once():
    table = open_round()
    table.post("Aras", "puolu")
    assert len(poll(table, Reader(puolu=attack("Bitė"))).new_readings) == 1
    books = poll(table, Reader(puolu=attack("Ežys")))
    assert (books.new_readings, books.state.current[0].defender) == ([], "Bitė")


def test_what_follows_a_late_fact_is_read_again_and_a_move_that_was_acted_on_stands():
    table = open_round()
    table.wait(hours=1)
    acted_on, passed_over = table.post("Aras", "puolu"), table.post("Bitė", "gal")
    poll(table, Reader(puolu=attack("Bitė")))
    table.do("adjust", player="Ežys", points=1, at=START + 30 * MINUTE)
    books = poll(table, Reader(puolu=attack("Ežys"), gal=attack("Aras")))

    assert [reading.message for reading in books.new_readings] == [acted_on, passed_over]
    assert [battle.defender for battle in books.state.current] == ["Bitė", "Aras"]
    (question,) = books.state.questions.values()
    assert (question.cause, question.candidates) == (Cause.READ_AGAIN, (attack("Ežys"),))


def test_a_message_that_breaks_the_reader_goes_to_the_master_and_not_into_the_log(caplog):
    def broken(utterance, scene):
        raise KeyError(utterance.text)

    table = sealed()
    ref = table.pm("Aras", "paslaptis")
    assert list(poll(table, broken).state.questions) == [ref]
    assert ref in caplog.text
    assert "paslaptis" not in caplog.text


def test_our_own_posts_are_never_read():
    table = execution()
    table.post("null", "puolu", ours=True)
    assert poll(table, Reader(puolu=attack("Bitė"))).new_readings == []


def test_a_reply_that_the_forum_merged_into_a_post_counts_from_when_it_was_seen():
    table = open_round()
    ref = table.post("Aras", "labas")
    table.post("Bitė", "puolu")
    table.edit(ref, "labas\npuolu")
    table.edit(ref, "labas\npuolu\nsėkmės")
    state = poll(table, Reader(puolu=attack(NEUTRAL))).state
    assert [battle.sides for battle in state.current] == [("Bitė", "Aras")]
    assert state.questions == {}


def test_accepting_a_move_that_was_merged_below_another_keeps_the_first():
    table = execution({"Aras": "Bitė", "Ežys": "Aras"})
    reader = Reader(pirmas=table.result("1.1", "Aras"), antras=table.result("1.2", "Ežys"))
    ref = table.post("Aras", "pirmas")
    table.edit(ref, "pirmas\nantras")
    (move,) = poll(table, reader).state.questions[ref].candidates
    table.do("settle", message=ref, move=move)
    assert [battle.winner for battle in poll(table, reader).state.current] == ["Aras", "Ežys"]


def test_c4_a_quote_cannot_be_used_to_find_out_what_is_in_anothers_mail():
    table = sealed()
    table.pm("Aras", "puolu")
    table.pm("Aras", "taip", quotes=["puolu"])
    ref = table.pm("Ežys", "", quotes=["puolu"])
    assert list(poll(table, Reader(puolu=attack("Bitė"))).state.questions) == [ref]


def test_d5_an_edit_is_compared_with_the_old_words_as_they_would_be_read_now():
    table = execution()
    ref = table.post("Aras", "Laimėjau prieš Bitę 5:2.")
    table.steps("close_turn", "open_turn")
    table.edit(ref, "Laimėjau prieš Bitę 5:2. Ačiū!")
    assert questions(table) == {}
    table.edit(ref, "Pralaimėjau prieš Bitę 2:5. Ačiū!")
    assert questions(table) == {ref: Cause.EDITED}


def test_a_move_typed_inside_quote_tags_goes_to_the_master_unless_someone_did_say_it():
    table = open_round()
    table.post("Aras", "puolu")
    table.add(type="sent", key="reminder", text="Rašykite: gal")
    table.post("Bitė", "sėkmės", quotes=["puolu", "gal", "labas"])
    ref = table.post("Ežys", "", quotes=["imu"])
    reader = Reader(puolu=attack("Bitė"), gal=attack("Bitė"), imu=attack("Aras"))
    (question,) = poll(table, reader).state.questions.values()
    assert question.source.ref == ref
    assert question.reading == Unclear(reason="inside_quote", candidates=[attack("Aras")])


def test_every_entry_but_a_reading_and_an_undated_setup_has_a_time():
    table = Table()
    table.post("Aras", attack("Bitė"))
    assert list(times(table.journal)) == [START]


def test_a_ruling_that_a_draft_saw_comes_before_it_whenever_it_was_posted():
    table = sealed()
    posted = table.now
    table.wait(minutes=5)
    seen = table.do("adjust", player="Aras", points=2)
    table.do("close_sealed", at=posted, saw=seen, announced=announced(table.state))
    assert [adjustment.points for adjustment in table.state.adjustments] == [2]


def test_g3_a_post_that_may_be_our_own_reply_is_not_the_masters_report():
    table = execution()
    ref = table.post("null", table.result("1.1", "Aras"), maybe_ours=True)
    assert table.state.questions[ref].cause is Cause.MAYBE_OURS
    assert table.state.battles["1.1"].status == "pending"


def test_d5_an_edit_that_makes_a_message_clear_closes_its_question():
    table = open_round()
    ref = table.post("Ežys", Unclear(reason="no_target"))
    table.edit(ref, attack("Dundulis"))
    assert table.state.questions == {}
