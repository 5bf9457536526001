"""I. Answers, beyond the transcripts in cases/."""

import pytest

from rules.due import due
from rules.facts.readings import Answer, Deflect, Join, Withdraw
from rules.state.outcomes import Cause
from tests.rules.play import pairs, questions
from tests.support.table import attack
from tests.support.talk import OUTPOST, SUPPLY, Talk, doubt


def asked(*steps, channel="pm"):
    table = Talk().steps("open_turn", *steps)
    first = getattr(table, channel)("Bitė", doubt(OUTPOST, SUPPLY))
    table.reply()
    return table, first


def test_a_stored_reading_without_an_answer_folds_as_it_did():
    table = Talk().steps("open_turn")
    first = table.pm("Bitė", table.says("Puolu Arą.", doubt(OUTPOST, SUPPLY)))
    table.pm("Ežys", SUPPLY)
    table.pm("Bitė", OUTPOST)
    assert pairs(table.steps("close_sealed")) == [("Ežys", "Aras")]
    assert list(questions(table)) == [first]


def test_the_receipt_of_an_answer_has_the_first_messages_time():
    table, first = asked()
    table.pm("Bitė", "2")
    (receipt,) = due(table.state, table.now)
    assert receipt.outcome.source.at == table.state.messages[first].source.at


def test_an_answer_has_its_own_time_after_a_move_that_the_master_entered():
    for move in (attack("Cezaris"), Withdraw()):
        table, _ = asked()
        table.pm("Ežys", SUPPLY)
        table.do("enter", player="Bitė", move=move)
        table.pm("Bitė", "1")
        assert pairs(table.steps("close_sealed")) == [("Ežys", "Aras")]


def test_a_public_question_can_be_answered_in_private():
    table, _ = asked("close_sealed", channel="post")
    table.pm("Bitė", "2")
    assert (pairs(table), questions(table)) == ([("Bitė", "Aras")], {})


def test_a_question_is_over_when_its_phase_ends():
    table, first = asked()
    table.steps("close_sealed").pm("Bitė", "2")
    assert (pairs(table), list(questions(table))) == ([], [first])


def test_an_answer_that_the_announcement_missed_goes_to_the_master():
    table, _ = asked()
    at = table.now
    table.wait(hours=1)
    late = table.steps("close_sealed").pm("Bitė", "2", at=at)
    assert questions(table)[late] is Cause.LATE


def test_a_deflection_does_not_end_the_question_about_an_attack():
    table = Talk().steps("open_turn")
    first = table.pm("Ežys", doubt(OUTPOST, SUPPLY))
    table.pm("Ežys", table.says("Nukreipiu.", Deflect()))
    assert list(questions(table)) == [first]


def test_instead_or_as_well_is_answered_in_a_word():
    table = Talk().steps("open_turn")
    table.pm("Dundulis", OUTPOST)
    table.pm("Dundulis", attack("Bitė"))
    table.reply()
    table.pm("Dundulis", "abu")
    assert pairs(table.steps("close_sealed")) == [("Dundulis", "Aras"), ("Dundulis", "Bitė")]


def test_a_yes_takes_an_attack_for_this_turn():
    table = Talk().steps("open_turn")
    table.pm("Bitė", attack("Aras", turn=2))
    table.reply()
    table.pm("Bitė", "taip")
    assert pairs(table.steps("close_sealed")) == [("Bitė", "Aras")]


def test_a_public_attack_in_the_sealed_round_is_offered_no_choice():
    table = Talk().steps("open_turn")
    table.post("Bitė", OUTPOST)
    assert table.reply().choices == ()


def test_correcting_the_first_message_ends_the_objection():
    for steps, channel in (((), "pm"), (("close_sealed",), "post")):
        table = Talk().steps("open_turn", *steps)
        write = getattr(table, channel)
        first = write("Bitė", OUTPOST)
        table.reply()
        write("Bitė", "ačiū")
        objection = table.pm("Bitė", "oi, ne tą")
        assert questions(table) == {objection: Cause.OBJECTION}
        table.do("settle", message=first, move=SUPPLY)
        assert questions(table) == {}


def test_an_objection_with_a_move_that_is_refused_goes_to_the_master():
    table = Talk().steps("open_turn", "close_sealed")
    first = table.post("Bitė", OUTPOST)
    objection = table.post("Bitė", SUPPLY.but(answer=Answer(to=first, objects=True)))
    assert questions(table) == {objection: Cause.OBJECTION}


@pytest.mark.parametrize(("score", "in_force"), [((6, 3), (6, 3)), (None, (6, 2))])
def test_the_score_of_an_objection_that_the_master_accepts_is_in_force(score, in_force):
    table = Talk().steps("open_turn")
    table.pm("Bitė", OUTPOST)
    table.steps("close_sealed", "close_planning")
    report = table.post("Aras", table.result("1.1", "Bitė", (6, 2)))
    objects = doubt().but(answer=Answer(to=report, objects=True))
    table.do("settle", message=table.post("Bitė", objects), move=table.result("1.1", "Bitė", score))
    assert table.state.battles["1.1"].result.score == in_force


def test_admitting_a_player_ends_the_question_of_his_unclear_sign_up():
    table = Talk(phase="registration")
    table.post("Naujokas", doubt(Join(), reason="not_understood"))
    other = table.post("Kitas", doubt(Join(), reason="not_understood"))
    table.do("admit", player="Naujokas")
    assert list(questions(table)) == [other]


def test_each_of_two_results_gets_its_reply():
    table = Talk().steps("open_turn")
    table.pm("Bitė", OUTPOST)
    table.pm("Ežys", attack("Bitė"))
    table.steps("close_sealed", "close_planning")
    both = table.result("1.1", "Bitė").but(also=(table.result("1.2", "Ežys"),))
    table.post("Bitė", both)
    replies = {item.key: item.battle for item in due(table.state, table.now) if item.about}
    assert list(replies.values()) == ["1.1", "1.2"]


def test_an_answer_keeps_its_place_after_the_master_entered_the_same_defender():
    table, _ = asked()
    table.pm("Ežys", SUPPLY)
    table.do("enter", player="Bitė", move=SUPPLY)
    table.pm("Bitė", "1")
    assert pairs(table.steps("close_sealed")) == [("Bitė", "Aras")]
