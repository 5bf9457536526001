"""B to E: declarations in both rounds, neutral resources and the Red Hand."""

from datetime import timedelta

import pytest

from rules.facts.readings import Chatter, Unclear, Withdraw
from rules.moves.targets import free_targets, without_target
from rules.state.outcomes import Accepted, Cause, Refused
from tests.rules.play import (
    CHURCH,
    CLAIMS,
    FACTORY,
    NEUTRAL,
    UNCLEAR,
    execution,
    open_round,
    pairs,
    questions,
    report,
    sealed,
)
from tests.support.table import RED_HAND, START, attack, target


@pytest.mark.parametrize(
    ("aim", "cause"),
    [
        (target("Aras"), Cause.ONESELF),
        (target("Cezaris", CHURCH), Cause.NOT_THERE),
        (target(None, CLAIMS), Cause.NOT_THERE),
        (target("Praeivis", CLAIMS), Cause.UNKNOWN_PLAYER),
    ],
)
def test_b4_an_illegal_declaration_is_refused_and_the_earlier_one_stands(aim, cause):
    table = sealed()
    table.pm("Aras", attack("Bitė"))
    table.pm("Aras", attack(aim))
    assert table.verdict.cause is cause
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]


def test_b3_an_attack_that_was_outrun_names_the_message_that_beat_it():
    table = sealed()
    first = table.pm("Aras", attack("Bitė"))
    second = table.pm("Cezaris", attack("Bitė"))
    table.pm("Aras", attack(target("Bitė", FACTORY)))
    (miss,) = table.steps("close_sealed").state.misses
    assert (miss.player, miss.source.ref, miss.cause) == ("Cezaris", second, Cause.OUTRUN)
    assert [(name, source.ref) for name, source in miss.rivals] == [("Aras", first)]


def test_b6_a_declaration_by_phone_is_replaced_by_a_later_message():
    table = sealed()
    phoned = table.now
    table.wait(hours=1)
    table.pm("Aras", attack("Bitė"))
    table.do("declare", player="Aras", target=target("Cezaris"), received=phoned)
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]


def test_b6_a_declaration_by_phone_takes_its_own_time_in_the_open_round_too():
    table = open_round()
    phoned = table.now
    table.wait(hours=1)
    table.post("Cezaris", attack("Bitė"))
    table.do("declare", player="Aras", target=target("Bitė"), received=phoned)
    assert pairs(table) == [("Aras", "Bitė")]


def test_b6_a_call_from_before_the_last_announcement_counts_from_when_it_is_entered():
    table = open_round()
    table.post("Cezaris", attack("Bitė"))
    table.do("declare", player="Aras", target=target("Bitė"), received=START + timedelta(minutes=1))
    assert table.verdict == Refused(Cause.TAKEN, "Bitė", can_overrule=True)


def test_c2_repeating_a_claim_on_a_neutral_resource_keeps_its_place():
    table = sealed()
    for name in ("Aras", "Bitė", "Aras"):
        table.pm(name, attack(NEUTRAL))
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]


def test_c2_a_withdrawal_gives_up_the_place_for_good():
    table = sealed()
    table.pm("Aras", attack("Bitė"))
    table.pm("Cezaris", attack("Bitė"))
    table.pm("Aras", Withdraw())
    table.pm("Aras", attack("Bitė"))
    assert pairs(table.steps("close_sealed")) == [("Cezaris", "Bitė")]
    assert "Aras" in without_target(table.state)


def test_c3_a_target_that_the_master_took_meanwhile_passes_the_place_on():
    table = sealed()
    table.pm("Aras", attack("Bitė"))
    table.pm("Cezaris", attack(target("Bitė", FACTORY)))
    table.do("take", player="Bitė", resource=CLAIMS)
    assert pairs(table.steps("close_sealed")) == [("Cezaris", "Bitė")]


def test_c4_every_target_looks_free_until_the_sealed_round_closes():
    table = sealed()
    before = free_targets(table.state)
    table.pm("Aras", attack("Bitė"))
    assert free_targets(table.state) == before
    after = free_targets(table.steps("close_sealed").state)
    assert after == [aim for aim in before if aim.player != "Bitė"]
    assert NEUTRAL in after


def test_c4_a_declaration_that_was_replaced_leaves_no_trace_to_publish():
    table = sealed()
    table.pm("Aras", attack("Bitė"))
    table.pm("Cezaris", attack("Bitė"))
    table.pm("Cezaris", Withdraw())
    assert list(table.steps("close_sealed").state.misses) == []


def test_d2_option_only_the_outrun_may_declare():
    table = open_round({"Aras": "Bitė", "Cezaris": "Bitė"}, open_round_for_all=False)
    table.post("Ežys", attack("Aras"))
    assert table.verdict.cause is Cause.NOT_OUTRUN
    table.post("Cezaris", attack("Aras"))
    assert pairs(table) == [("Aras", "Bitė"), ("Cezaris", "Aras")]


def test_d2_a_player_who_sat_out_may_still_declare():
    table = open_round()
    table.post("Aras", Withdraw())
    assert "Aras" not in without_target(table.state)
    table.post("Aras", attack("Bitė"))
    assert pairs(table) == [("Aras", "Bitė")]


def test_d4_repeating_a_granted_attack_changes_nothing():
    table = open_round({"Aras": "Bitė"})
    table.post("Aras", attack("Bitė"))
    assert table.verdict == Accepted("unchanged", (target("Bitė"),))


def test_d5_an_edit_that_keeps_the_reading_does_nothing():
    table = open_round()
    table.edit(table.post("Aras", attack("Bitė")), attack("Bitė"))
    assert (pairs(table), questions(table)) == ([("Aras", "Bitė")], {})


def test_d5_a_refused_declaration_may_be_edited_into_a_good_one():
    table = open_round({"Cezaris": "Bitė"})
    table.edit(table.post("Aras", attack("Bitė")), attack("Ežys"))
    assert (pairs(table)[1:], questions(table)) == ([("Aras", "Ežys")], {})


@pytest.mark.parametrize(
    ("edited", "offered"),
    [
        (Chatter(), ()),
        (attack("Ežys"), (attack("Ežys"),)),
        (Unclear(reason="undecided", candidates=[attack("Ežys")]), (attack("Ežys"),)),
    ],
)
def test_d5_an_accepted_move_stands_and_its_edit_is_offered_to_the_master(edited, offered):
    table = open_round()
    ref = table.post("Aras", attack("Bitė"))
    table.edit(ref, edited)
    question = table.state.questions[ref]
    assert pairs(table) == [("Aras", "Bitė")]
    assert (question.cause, question.candidates) == (Cause.EDITED, offered)


def test_d5_deleting_a_post_that_made_no_move_asks_nothing():
    table = open_round()
    table.delete(table.post("Aras", Chatter()))
    assert questions(table) == {}


def test_d5_a_greeting_edited_twice_counts_from_the_edit_that_attacks():
    table = open_round()
    ref = table.post("Aras", Chatter())
    table.edit(ref, Chatter())
    table.post("Cezaris", attack("Bitė"))
    table.edit(ref, attack("Bitė"))
    assert pairs(table) == [("Cezaris", "Bitė")]


@pytest.mark.parametrize(
    ("author", "aims", "told"),
    [
        ("Aras", ["Bitė"], True),
        ("Aras", [NEUTRAL], True),
        ("Dundulis", ["Bitė", "Ežys"], True),
        ("Aras", ["Ežys"], False),
    ],
)
def test_d5_a_post_first_seen_edited_counts_from_the_edit_and_the_master_hears_if_that_matters(
    author, aims, told
):
    table = open_round()
    posted = table.now
    table.wait(hours=1)
    table.post("Cezaris", attack("Bitė"), id=602)
    table.post("Bitė", attack(NEUTRAL), id=603)
    ref = table.post(author, attack(*aims), id=601, at=posted, edited=table.now)
    assert [attacker for attacker, _ in pairs(table)[:2]] == ["Cezaris", "Bitė"]
    assert questions(table) == ({ref: Cause.EDITED_UNSEEN} if told else {})


def test_d5_an_earlier_turns_post_first_seen_with_a_new_move_goes_to_the_master():
    table = open_round()
    ref = table.post("Aras", attack("Bitė"), at=START - timedelta(days=9), edited=table.now)
    assert (pairs(table), questions(table)) == ([], {ref: Cause.OLD_POST})


def test_a_question_outlives_the_players_own_clarification_and_lapses_with_its_turn():
    table = sealed()
    ref = table.pm("Aras", UNCLEAR)
    table.pm("Cezaris", attack("Bitė"))
    table.pm("Aras", attack("Bitė"))
    assert pairs(table.steps("close_sealed", "close_planning")) == [("Cezaris", "Bitė")]
    assert questions(table) == {ref: Cause.UNCLEAR}
    assert questions(table.steps("close_turn")) == {}


def test_e3_the_red_hand_is_sent_in_the_open_round_only():
    table = sealed()
    table.do("red_hand", target=target("Bitė"))
    assert table.verdict == Refused(Cause.WRONG_PHASE, "sealed")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({}, Cause.NO_TARGET),
        ({"target": NEUTRAL}, Cause.NO_TARGET),
        ({"target": target("Ežys"), "attacker": "Bitė"}, Cause.NO_TARGET),
        ({"target": target("Ežys", CHURCH)}, Cause.NOT_THERE),
        ({"target": target("Bitė", FACTORY)}, Cause.TAKEN),
        ({"attacker": "Aras"}, Cause.ALREADY_ATTACKING),
    ],
)
def test_e3_the_red_hand_needs_a_free_defender_or_a_player_with_no_target(order, cause):
    table = open_round({"Aras": "Bitė"})
    table.do("red_hand", **order)
    assert (table.verdict.cause, pairs(table)) == (cause, [("Aras", "Bitė")])


def test_e3_overruled_the_red_hand_takes_a_players_place():
    table = open_round({"Aras": "Bitė"})
    table.do("red_hand", target=target("Bitė"), overrule=True)
    assert pairs(table) == [(RED_HAND, "Bitė")]
    assert "Aras" in without_target(table.state)


def test_e3_a_battle_for_the_point_alone_uses_his_attack_and_not_his_defence():
    table = open_round()
    table.do("red_hand", attacker="Aras")
    table.post("Aras", attack("Bitė"))
    table.post("Bitė", attack("Aras"))
    assert pairs(table) == [("Aras", RED_HAND), ("Bitė", "Aras")]


def test_e4_option_a_neutral_resource_that_the_red_hand_defends_stays_neutral():
    table = execution({"Aras": NEUTRAL}, red_hand_takes_neutral=False)
    report(table, "Aras", RED_HAND)
    assert table.state.neutral == [CHURCH]
