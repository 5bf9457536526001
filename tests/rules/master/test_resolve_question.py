"""The master accepts, corrects, dismisses, overrules and undoes."""

import pytest

from rules.diff import Attempt, Change, consequences
from rules.facts.readings import Chatter, Deflect, Dispute, Withdraw
from rules.moves.targets import without_target
from rules.state.outcomes import Accepted, Cause, Refused
from tests.rules.play import (
    CLAIMS,
    FACTORY,
    NEUTRAL,
    UNCLEAR,
    ending,
    execution,
    holders,
    open_round,
    pairs,
    questions,
    report,
    sealed,
)
from tests.support.table import RED_HAND, attack, target


def test_a_message_accepted_in_the_sealed_round_keeps_its_place_in_the_queue():
    table = sealed()
    ref = table.post("Aras", attack("Bitė", turn=3))
    table.pm("Cezaris", attack("Bitė"))
    table.do("settle", message=ref, move=attack("Bitė", turn=3))
    assert (pairs(table.steps("close_sealed")), questions(table)) == ([("Aras", "Bitė")], {})


def test_an_accepted_message_does_not_replace_its_authors_later_one():
    table = sealed()
    ref = table.pm("Aras", UNCLEAR)
    table.pm("Aras", attack("Ežys"))
    table.do("settle", message=ref, move=attack("Bitė"))
    assert pairs(table.steps("close_sealed")) == [("Aras", "Ežys")]


def test_dismissing_a_sealed_message_brings_back_the_one_that_it_replaced():
    table = sealed()
    table.pm("Aras", attack("Bitė"))
    ref = table.pm("Aras", attack("Ežys"))
    table.do("settle", message=ref, move=attack("Cezaris"))
    table.do("settle", message=ref)
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]


def test_an_accepted_message_displaces_a_granted_attack_only_if_the_master_overrules():
    table = open_round()
    ref = table.pm("Aras", attack("Bitė"))
    table.post("Cezaris", attack("Bitė"))
    table.do("settle", message=ref, move=attack("Bitė"))
    assert table.verdict == Refused(Cause.TAKEN, "Bitė", can_overrule=True)
    table.do("settle", message=ref, move=attack("Bitė"), overrule=True)
    assert pairs(table) == [("Aras", "Bitė")]
    assert "Cezaris" in without_target(table.state)


def test_correcting_a_reading_takes_back_what_it_did():
    table = open_round({"Ežys": "Aras"})
    ref = table.post("Aras", attack("Bitė"))
    table.do("settle", message=ref, move=attack("Cezaris"))
    assert pairs(table) == [("Ežys", "Aras"), ("Aras", "Cezaris")]
    assert list(table.state.battles) == ["1.1", "1.3"]


def test_confirming_the_move_in_force_does_not_cost_it_its_place():
    table = open_round()
    ref = table.post("Aras", attack(NEUTRAL))
    table.post("Bitė", attack(NEUTRAL))
    table.delete(ref)
    table.do("settle", message=ref, move=attack(NEUTRAL))
    assert table.verdict == Accepted("unchanged")
    assert (pairs(table), questions(table)) == ([("Aras", "Bitė")], {})


def test_the_master_may_let_a_granted_attack_be_withdrawn():
    table = open_round({"Aras": "Bitė"})
    table.do("settle", message=table.post("Aras", Withdraw()), move=Withdraw())
    assert pairs(table) == []
    assert "Aras" not in without_target(table.state)


def test_dismissing_a_withdrawal_puts_its_author_back_among_those_without_a_target():
    table = open_round()
    table.do("settle", message=table.post("Aras", Withdraw()))
    assert "Aras" in without_target(table.state)


@pytest.mark.parametrize(
    ("since", "left"),
    [(Chatter(), [("Aras", "Ežys")]), (attack("Bitė"), [("Aras", "Bitė")]), (Withdraw(), [])],
)
def test_dismissing_a_deflection_gives_the_attack_back_unless_he_has_moved_on(since, left):
    table = open_round({"Aras": "Ežys"})
    ref = table.post("Ežys", Deflect())
    table.post("Aras", since)
    table.do("settle", message=ref)
    assert (pairs(table), table.state.players["Ežys"].spent) == (left, set())


def test_a_sealed_deflection_that_is_edited_and_dismissed_does_nothing():
    table = sealed()
    table.pm("Aras", attack("Ežys"))
    ref = table.post("Ežys", Deflect())
    table.edit(ref, Chatter())
    table.do("settle", message=ref)
    assert pairs(table.steps("close_sealed")) == [("Aras", "Ežys")]


def test_dismissing_a_declaration_leaves_the_battle_list_as_it_was_announced():
    table = open_round()
    ref = table.post("Aras", attack("Bitė"))
    table.steps("close_planning").do("settle", message=ref)
    assert pairs(table) == [("Aras", "Bitė")]


@pytest.mark.parametrize("author", ["Aras", "null"])
def test_dismissing_a_report_takes_its_result_back(author):
    table = execution()
    table.do("settle", message=report(table, author, "Aras"))
    assert (ending(table), holders(table, CLAIMS)) == (("pending", None), ["Bitė"])
    report(table, "Bitė", "Bitė")
    assert ending(table) == ("played", "Bitė")


def test_dismissing_a_dispute_restores_the_result():
    table = execution()
    report(table, "Aras", "Aras")
    table.do("settle", message=table.post("Bitė", Dispute()))
    assert ending(table) == ("played", "Aras")


def test_correcting_the_score_of_a_disputed_report_leaves_it_disputed():
    table = execution()
    ref = report(table, "Aras", "Aras", score=(5, 2))
    table.post("Bitė", Dispute())
    table.do("settle", message=ref, move=table.result("1.1", "Aras", (4, 2)))
    assert ending(table) == ("disputed", None)


@pytest.mark.parametrize(
    "since", [{"do": "close_turn"}, {"do": "result", "battle": "1.1", "winner": "Aras"}]
)
def test_dismissing_a_report_leaves_a_result_that_was_announced_or_ruled(since):
    table = execution()
    ref = report(table, "Aras", "Aras")
    table.do(**since)
    table.do("settle", message=ref)
    assert ending(table) == ("played", "Aras")


def test_a_bystanders_report_that_is_accepted_is_the_masters_ruling():
    table = execution()
    ref = report(table, "Cezaris", "Aras")
    table.do("settle", message=ref, move=table.result("1.1", "Aras"))
    assert (ending(table), table.state.battles["1.1"].final) == (("played", "Aras"), True)


def test_a_report_after_the_summary_that_is_accepted_is_a_correction():
    table = execution().steps("close_turn")
    ref = report(table, "Aras", "Aras")
    table.do("settle", message=ref, move=table.result("1.1", "Aras"))
    assert holders(table, CLAIMS) == ["Aras"]
    assert [correction.source.ref for correction in table.state.corrections] == [ref]


def test_an_accepted_report_does_not_replace_its_authors_later_one():
    table = execution()
    ref = table.post("Aras", UNCLEAR)
    report(table, "Aras", "Bitė")
    table.do("settle", message=ref, move=table.result("1.1", "Aras"))
    assert ending(table) == ("played", "Bitė")


def test_acknowledging_closes_a_question_and_changes_nothing_else():
    table = open_round()
    ref = table.post("Aras", attack("Bitė"))
    table.delete(ref)
    before = table.state
    table.do("acknowledge", message=ref)
    assert consequences(before, table.state) == [
        Change("question", "Aras", ref, Cause.DELETED, None)
    ]


@pytest.mark.parametrize("do", ["settle", "acknowledge"])
def test_only_a_known_message_can_be_settled(do):
    table = sealed()
    table.do(do, message="pm:1")
    assert table.verdict == Refused(Cause.UNKNOWN_MESSAGE, "pm:1")


def test_what_would_go_to_the_master_is_refused_when_it_comes_from_him():
    table = sealed()
    table.pm("Dundulis", attack("Aras"))
    table.do("declare", player="Dundulis", target=target("Bitė"))
    assert (table.verdict, questions(table)) == (Refused(Cause.INSTEAD_OR_AS_WELL), {})


@pytest.mark.parametrize(
    ("move", "defenders"),
    [
        (attack("Cezaris"), ["Cezaris"]),
        (attack("Cezaris", relation="as_well"), ["Bitė", "Cezaris"]),
        (attack(target("Bitė", FACTORY), relation="as_well"), ["Bitė"]),
        (attack("Bitė", "Cezaris"), ["Bitė", "Cezaris"]),
    ],
)
def test_the_master_may_overrule_the_number_and_finality_of_attacks(move, defenders):
    table = open_round({"Aras": "Bitė"})
    table.do("enter", player="Aras", move=move)
    assert table.verdict.can_overrule
    table.do("enter", player="Aras", move=move, overrule=True)
    assert pairs(table) == [("Aras", defender) for defender in defenders]


def test_the_master_may_overrule_a_deflection_into_being_and_out_of_the_way():
    table = open_round({"Aras": "Bitė"})
    table.do("enter", player="Bitė", move=Deflect(), overrule=True)
    assert pairs(table) == []
    table.do("enter", player="Cezaris", move=attack("Bitė"), overrule=True)
    assert pairs(table) == [("Cezaris", "Bitė")]


def test_the_master_may_add_a_battle_to_the_list_but_push_none_off_it():
    table = execution()
    table.do("declare", player="Ežys", target=NEUTRAL)
    assert table.verdict == Refused(Cause.NOT_PLANNING, can_overrule=True)
    table.do("declare", player="Ežys", target=target("Bitė"), overrule=True)
    assert table.verdict == Refused(Cause.TAKEN, "Bitė")
    table.do("declare", player="Ežys", target=NEUTRAL, overrule=True)
    assert pairs(table) == [("Aras", "Bitė"), ("Ežys", RED_HAND)]


def test_an_undo_can_itself_be_undone():
    table = execution()
    before = table.state
    ruling = table.do("result", battle="1.1", winner="Aras")
    after = table.state
    undo = table.do("undo", entry=ruling)
    assert consequences(before, table.state) == []
    table.do("undo", entry=undo)
    assert consequences(after, table.state) == []


def test_undoing_an_announcement_puts_later_messages_back_in_the_phase_before():
    table = sealed()
    announcement = table.do("close_sealed")
    table.pm("Aras", attack("Bitė"))
    table.do("undo", entry=announcement)
    assert (pairs(table.steps("close_sealed")), questions(table)) == ([("Aras", "Bitė")], {})


def test_h3_a_preview_shows_every_consequence():
    table = execution()
    report(table, "Aras", "Aras")
    before = table.steps("close_turn").state
    table.do("result", battle="1.1", winner="Bitė")
    changes = {(c.topic, c.subject): (c.before, c.after) for c in consequences(before, table.state)}
    assert changes["kpt", "Aras"] == (9, 3)
    assert changes["place", "Bitė"] == (5, 1)
    assert changes["victories", "Bitė"] == (None, 1)
    assert changes["resources", "Bitė"] == ((FACTORY,), (FACTORY, CLAIMS))
    assert [battle[4] for battle in changes["battle", "1.1"]] == ["Aras", "Bitė"]


def test_a_preview_shows_a_sealed_declaration():
    table = sealed()
    before = table.state
    table.do("declare", player="Aras", target=NEUTRAL)
    assert consequences(before, table.state) == [
        Change("claim", "Aras", NEUTRAL, None, True),
        Change("attack", "Aras", NEUTRAL, None, Attempt(None, ()), at_close=True),
    ]
