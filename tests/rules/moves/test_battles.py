"""G and H: reports, disputes, rulings, scores and corrections."""

import pytest

from rules.facts.readings import Confirm, Dispute
from rules.state.outcomes import Accepted, Cause, Refused
from rules.state.score import army, explain, standings
from tests.rules.play import (
    CHURCH,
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
)
from tests.support.table import RED_HAND, attack, target

ARAS_WON, BITE_WON = ("played", "Aras"), ("played", "Bitė")
PENDING, DISPUTED, CANCELLED = ("pending", None), ("disputed", None), ("cancelled", None)


def disputed(attacks=None):
    table = execution(attacks)
    report(table, "Aras", "Aras")
    table.post("Bitė", Dispute())
    return table


def test_g3_a_report_before_the_battle_list_goes_to_the_master_who_cannot_rule_yet():
    table = open_round({"Aras": "Bitė"})
    ref = report(table, "Aras", "Aras")
    table.do("result", battle="1.1", winner="Aras")
    assert table.verdict == Refused(Cause.NOT_STARTED, "1.1")
    assert (ending(table), questions(table)) == (PENDING, {ref: Cause.NOT_STARTED})


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"battle": "1.9"}, Cause.NO_BATTLE),
        ({"defender": "Ežys"}, Cause.NO_BATTLE),
        ({"winner": "Ežys"}, Cause.NOT_IN_BATTLE),
    ],
)
def test_g3_a_report_must_fit_its_battle(slip, cause):
    table = execution()
    table.post("Aras", table.result("1.1", "Aras").but(**slip))
    assert (table.verdict.cause, ending(table)) == (cause, PENDING)


def test_g3_the_masters_report_is_final_for_all_but_himself():
    table = execution()
    report(table, "null", "Aras")
    report(table, "Bitė", "Bitė")
    assert table.verdict == Refused(Cause.ALREADY_RULED, "1.1")
    table.post("Bitė", Dispute())
    assert ending(table) == ARAS_WON
    report(table, "null", "Bitė")
    assert (ending(table), holders(table, CLAIMS)) == (BITE_WON, ["Bitė"])


def test_g3_of_two_agreeing_reports_the_one_with_a_score_is_the_source():
    table = execution()
    report(table, "Aras", "Aras")
    ref = report(table, "Bitė", "Aras", score=(5, 2))
    verdict = table.state.battles["1.1"].result
    assert (verdict.source.ref, verdict.score) == (ref, (5, 2))


def test_g4_a_dispute_gives_the_resource_back_and_a_confirmation_ends_it():
    table = disputed()
    assert (ending(table), holders(table, CLAIMS), kpt(table)["Aras"]) == (DISPUTED, ["Bitė"], 3)
    report(table, "Aras", "Aras")
    assert ending(table) == DISPUTED
    table.post("Bitė", Confirm())
    assert (ending(table), holders(table, CLAIMS)) == (ARAS_WON, ["Aras"])


def test_g4_conceding_ends_a_dispute_and_going_back_on_it_starts_it_again():
    table = disputed()
    report(table, "Aras", "Bitė")
    assert ending(table) == BITE_WON
    report(table, "Aras", "Aras")
    assert ending(table) == DISPUTED


def test_g4_a_result_that_was_confirmed_cannot_be_turned_by_one_side():
    table = execution()
    report(table, "Aras", "Bitė")
    table.post("Bitė", Confirm())
    report(table, "Aras", "Aras")
    assert ending(table) == DISPUTED


def test_g4_with_nothing_reported_a_dispute_goes_to_the_master_and_a_yes_does_nothing():
    table = execution()
    table.post("Bitė", Confirm())
    ref = table.post("Bitė", Dispute())
    assert (ending(table), questions(table)) == (PENDING, {ref: Cause.NOTHING_REPORTED})


def test_g4_an_answer_that_fits_two_battles_goes_to_the_master_if_it_matters():
    table = execution({"Aras": "Bitė", "Bitė": "Cezaris"})
    report(table, "Aras", "Aras")
    report(table, "Cezaris", "Cezaris", "1.2")
    table.post("Bitė", Confirm())
    assert table.verdict == Accepted("unchanged")
    table.post("Bitė", Dispute())
    assert table.verdict.candidates == (Dispute(battle="1.1"), Dispute(battle="1.2"))
    table.post("Bitė", Dispute(battle="1.1"))
    table.post("Bitė", Confirm())
    assert (table.verdict.cause, ending(table)) == (Cause.WHICH_BATTLE, DISPUTED)


def test_g4_a_disputed_battle_is_carried_over_and_uses_nobodys_attack_or_defence():
    table = disputed().steps("close_turn", "open_turn", "close_sealed")
    table.post("Cezaris", attack("Bitė"))
    assert table.verdict == Refused(Cause.CARRIED_OVER, CLAIMS)
    table.post("Aras", attack(target("Bitė", "Ginkluotės gamykla")))
    assert (ending(table), pairs(table)) == (DISPUTED, [("Aras", "Bitė")] * 2)


def test_g4_a_carried_battle_can_be_agreed_in_any_phase():
    table = disputed().steps("close_turn", "open_turn")
    table.post("Bitė", Confirm())
    assert (ending(table), holders(table, CLAIMS)) == (ARAS_WON, ["Aras"])


def test_g5_an_unplayed_battle_is_carried_over_for_one_turn_at_a_time():
    table = execution()
    table.do("carry", battle="1.1")
    assert ending(table.steps("close_turn")) == PENDING
    table.steps("open_turn", "close_sealed", "close_planning", "close_turn")
    assert ending(table) == CANCELLED
    table.do("carry", battle="1.1")
    assert table.verdict == Refused(Cause.BATTLE_OVER, "1.1")


def test_g5_the_master_may_fine_just_one_and_only_those_who_were_to_fight():
    table = execution({"Aras": "Bitė", "Bitė": NEUTRAL})
    for battle, name in (("1.1", "Ežys"), ("1.2", RED_HAND)):
        table.do("cancel", battle=battle, fine=[name])
        assert table.verdict == Refused(Cause.NOT_IN_BATTLE, name)
    table.do("cancel", battle="1.1", fine=["Bitė", "Bitė"])
    assert (kpt(table)["Aras"], kpt(table)["Bitė"]) == (3, 5)


def test_g5_a_fine_after_the_summary_is_no_correction():
    table = execution().steps("close_turn")
    table.do("cancel", battle="1.1", fine=["Aras"])
    assert (kpt(table)["Aras"], table.state.corrections) == (2, [])


def test_g5_cancelling_a_played_battle_gives_the_resource_back():
    table = execution({"Aras": NEUTRAL})
    report(table, "Aras", "Aras")
    table.do("cancel", battle="1.1")
    assert (table.state.neutral, kpt(table)["Aras"]) == ([CHURCH], 3)


@pytest.mark.parametrize(
    ("do", "rest"), [("result", {"winner": "Aras"}), ("cancel", {}), ("carry", {})]
)
@pytest.mark.parametrize("battle", ["1.2", {"attacker": "Bitė", "defender": "Aras"}])
def test_a_ruling_needs_a_battle(do, rest, battle):
    table = execution()
    table.do(do, battle=battle, **rest)
    assert table.verdict.cause is Cause.NO_BATTLE


def test_a_ruling_names_one_of_the_two_sides():
    table = execution()
    table.do("result", battle="1.1", winner="Ežys")
    assert table.verdict == Refused(Cause.NOT_IN_BATTLE, "Ežys")


def test_a_ruling_that_fits_two_battles_must_say_which_is_over_the_neutral_copy():
    hands = {"Aras": ["Politinis užnugaris"], "Bitė": [CHURCH]}
    table = execution({"Aras": (NEUTRAL, target("Bitė", CHURCH)), "Bitė": NEUTRAL}, hands=hands)
    battle = {"attacker": "Aras", "defender": "Bitė", "resource": CHURCH}
    table.do("result", battle=battle, winner="Aras")
    assert table.verdict.cause is Cause.WHICH_BATTLE
    table.do("result", battle=battle | {"neutral": True}, winner="Aras")
    assert (table.state.neutral, holders(table, CHURCH)) == ([], ["Aras", "Bitė"])


def test_g6_the_red_hand_has_the_plain_army_and_a_player_his_table_abilities():
    state = execution().state
    assert (army(state, RED_HAND).points, army(state, RED_HAND).abilities) == (250, ())
    assert [resource.name for resource in army(state, "Cezaris").abilities] == ["Žvalgybos tinklas"]


def test_h1_each_point_is_traced_to_its_message_or_ruling():
    table = execution({"Aras": "Bitė", "Ežys": "Aras"})
    ref = report(table, "Bitė", "Aras")
    table.do("take", player="Aras", resource="Tiekimo linija")
    fine = table.do("cancel", battle="1.2", fine=["Aras"], reason="neatvyko")
    points = explain(table.state, "Aras")
    assert [(point.kind, point.points, point.source.ref) for point in points] == [
        ("resource", 2, "entry:1"),
        ("resource", 5, ref),
        ("victory", 1, ref),
        ("fine", -1, f"entry:{fine}"),
    ]
    assert (points[-1].source.reason, kpt(table)["Aras"]) == ("neatvyko", 7)


def test_h2_equal_scores_share_a_place_and_the_next_place_is_skipped():
    assert [row.place for row in standings(execution().state)] == [1, 1, 3, 3, 5]


def test_the_master_gives_and_takes_neutral_resources():
    table = open_round()
    table.do("give", player=None, resource=CHURCH)
    assert table.verdict == Refused(Cause.ALREADY_NEUTRAL, CHURCH)
    table.do("take", player=None, resource=CLAIMS)
    assert table.verdict == Refused(Cause.NOT_THERE, CLAIMS)
    table.do("give", player=None, resource=CLAIMS)
    table.do("take", player=None, resource=CHURCH)
    assert table.state.neutral == [CLAIMS]


def test_a_resource_at_stake_is_taken_only_by_overruling_and_leaves_the_victory_to_win():
    table = execution()
    table.do("take", player="Bitė", resource=CLAIMS)
    assert table.verdict == Refused(Cause.AT_STAKE, CLAIMS, can_overrule=True)
    table.do("take", player="Bitė", resource=CLAIMS, overrule=True)
    report(table, "Aras", "Aras")
    assert (holders(table, CLAIMS), kpt(table)["Aras"]) == ([], 4)


def after_a_turn(winner):
    table = execution()
    if winner:
        report(table, "Aras", winner)
    return table.steps("close_turn")


def cezaris_wins_it_from(table, holder):
    table.do("open_turn")
    table.pm("Cezaris", attack(target(holder, CLAIMS)))
    table.steps("close_sealed", "close_planning")
    report(table, "Cezaris", "Cezaris", "2.1")
    return table.steps("close_turn")


def test_h3_a_correction_moves_the_victory_and_the_resource_but_no_published_standings():
    table = after_a_turn("Aras")
    published = table.state.history
    table.do("result", battle="1.1", winner="Bitė")
    assert (kpt(table)["Aras"], kpt(table)["Bitė"], holders(table, CLAIMS)) == (3, 7, ["Bitė"])
    assert table.state.history == published
    assert [(c.old_winner, c.new_winner) for c in table.state.corrections] == [("Aras", "Bitė")]


@pytest.mark.parametrize(
    ("remedy", "held_by"),
    [("copy", ["Bitė", "Cezaris"]), ("move", ["Bitė"]), ("none", ["Cezaris"])],
)
def test_h3_the_master_chooses_the_remedy_for_a_resource_fought_over_since(remedy, held_by):
    table = cezaris_wins_it_from(after_a_turn("Aras"), "Aras")
    table.do("result", battle="1.1", winner="Bitė")
    assert (table.verdict, ending(table)) == (Refused(Cause.NEEDS_REMEDY, CLAIMS), ARAS_WON)
    table.do("result", battle="1.1", winner="Bitė", remedy=remedy)
    assert (ending(table), holders(table, CLAIMS)) == (BITE_WON, held_by)
    assert (pairs(table), ending(table, "2.1")) == ([("Cezaris", "Aras")], ("played", "Cezaris"))


def test_h3_a_correction_that_would_not_have_moved_the_resource_needs_no_remedy():
    table = cezaris_wins_it_from(after_a_turn(None), "Bitė")
    table.do("result", battle="1.1", winner="Bitė")
    assert (ending(table), holders(table, CLAIMS)) == (BITE_WON, ["Cezaris"])


def test_h3_a_resource_that_is_gone_cannot_be_moved_back():
    table = after_a_turn("Aras")
    table.do("take", player="Aras", resource=CLAIMS)
    table.do("cancel", battle="1.1", fine=["Aras"])
    assert (table.verdict.cause, table.state.adjustments) == (Cause.NEEDS_REMEDY, [])
    table.do("cancel", battle="1.1", remedy="copy")
    assert (ending(table), holders(table, CLAIMS)) == (CANCELLED, ["Bitė"])


def test_h3_a_resource_comes_back_from_the_red_hand():
    table = execution({"Aras": NEUTRAL})
    report(table, "Aras", RED_HAND)
    table.steps("close_turn").do("result", battle="1.1", winner="Aras")
    assert holders(table, CHURCH) == ["Aras"]


@pytest.mark.parametrize(
    ("score", "winner"), [((5, 4), "Aras"), ((4, 4), "Bitė"), ((0, 1), "Bitė")]
)
def test_g1_more_spt_win_and_a_draw_is_the_defenders(score, winner):
    assert execution().state.battles["1.1"].winner_by(score) == winner
