"""F. The double attack, which Dundulis holds, and the deflection, which Ežys holds."""

import pytest

from rules.facts.readings import Deflect
from rules.state.outcomes import Cause, Referred
from tests.rules.play import CHURCH, FACTORY, NEUTRAL, execution, open_round, pairs, sealed
from tests.support.table import attack, target


def defenders(table):
    return sorted(defender for attacker, defender in pairs(table) if attacker == "Dundulis")


def spent(table, name):
    return bool(table.state.players[name].spent)


def test_f1_as_well_adds_a_target_that_queues_for_itself():
    table = sealed()
    table.pm("Dundulis", attack("Aras"))
    table.pm("Cezaris", attack("Aras"))
    table.pm("Ežys", attack("Bitė"))
    table.pm("Dundulis", attack("Bitė", relation="as_well"))
    assert pairs(table.steps("close_sealed")) == [("Dundulis", "Aras"), ("Ežys", "Bitė")]


@pytest.mark.parametrize(
    ("author", "first", "further", "cause"),
    [
        ("Cezaris", ["Bitė"], target("Aras"), Cause.NO_DOUBLE_ATTACK),
        ("Dundulis", ["Bitė"], target("Bitė", FACTORY), Cause.ONE_DEFENDER),
        ("Dundulis", ["Bitė", "Ežys"], target("Aras"), Cause.THIRD_TARGET),
    ],
)
def test_f1_as_well_is_refused_where_two_targets_would_be(author, first, further, cause):
    table = sealed()
    table.pm(author, attack(*first))
    table.pm(author, attack(further, relation="as_well"))
    assert table.verdict.cause is cause
    assert pairs(table.steps("close_sealed")) == [(author, defender) for defender in first]


@pytest.mark.parametrize("second", [NEUTRAL, target("Dundulis"), target("Aras", CHURCH)])
def test_f1_two_targets_are_refused_whole_if_they_are_one_neutral_or_one_is_illegal(second):
    assert pairs(open_round({"Dundulis": (NEUTRAL, second)})) == []


@pytest.mark.parametrize(
    ("further", "left"),
    [
        (attack("Aras"), ["Aras", "Bitė"]),
        (attack("Ežys", relation="instead"), ["Ežys"]),
        (attack("Ežys", relation="instead", instead_of=target("Aras")), ["Bitė", "Ežys"]),
        (attack("Bitė", "Ežys"), ["Bitė", "Ežys"]),
    ],
)
def test_f1_instead_replaces_both_targets_unless_it_names_one(further, left):
    table = sealed()
    table.pm("Dundulis", attack("Aras", "Bitė"))
    table.pm("Dundulis", further)
    assert defenders(table.steps("close_sealed")) == left


@pytest.mark.parametrize("further", [attack("Bitė", relation="as_well"), attack("Aras", "Bitė")])
def test_f1_a_second_target_may_be_added_in_the_open_round(further):
    table = open_round({"Dundulis": "Aras"})
    table.post("Dundulis", further)
    assert defenders(table) == ["Aras", "Bitė"]
    assert not spent(table, "Dundulis")
    assert spent(table.steps("close_planning"), "Dundulis")


@pytest.mark.parametrize(
    ("further", "cause"),
    [
        (attack("Aras", relation="instead"), Cause.ALREADY_ATTACKING),
        (attack("Aras", "Ežys"), Cause.ALREADY_ATTACKING),
        (attack(target("Bitė", FACTORY), relation="as_well"), Cause.ONE_DEFENDER),
        (attack("Aras"), Cause.INSTEAD_OR_AS_WELL),
    ],
)
def test_f1_a_holders_granted_attack_is_as_final_as_anyones(further, cause):
    table = open_round({"Dundulis": "Bitė"})
    table.post("Dundulis", further)
    assert (table.verdict.cause, defenders(table)) == (cause, ["Bitė"])
    assert isinstance(table.verdict, Referred) == (cause is Cause.INSTEAD_OR_AS_WELL)


def test_f1_in_the_open_round_the_free_one_of_two_targets_is_granted():
    table = open_round({"Cezaris": "Bitė"})
    table.post("Dundulis", attack("Aras", "Bitė"))
    assert [refusal.about for refusal in table.verdict.missed] == ["Bitė"]
    table.post("Dundulis", attack("Ežys"))
    assert defenders(table) == ["Aras", "Ežys"]


def test_f1_it_is_not_spent_if_one_of_the_two_is_not_in_the_battle_list():
    table = execution({"Cezaris": "Bitė", "Dundulis": ("Aras", "Bitė")})
    assert (defenders(table), spent(table, "Dundulis")) == (["Aras"], False)


def test_f1_a_deflected_target_may_be_replaced():
    table = open_round({"Dundulis": ("Aras", "Ežys")})
    table.pm("Ežys", Deflect())
    table.post("Dundulis", attack("Bitė"))
    assert defenders(table) == ["Aras", "Bitė"]


def test_f1_a_second_copy_gives_no_second_use():
    table = execution({"Dundulis": ("Aras", "Bitė")}).steps("close_turn", "open_turn")
    table.do("give", player="Dundulis", resource="Politinis užnugaris")
    table.pm("Dundulis", attack("Aras", "Bitė"))
    assert table.verdict.cause is Cause.NO_DOUBLE_ATTACK


def test_f2_it_does_nothing_over_a_neutral_resource():
    table = open_round({"Aras": NEUTRAL, "Ežys": NEUTRAL})
    table.post("Ežys", Deflect())
    assert table.verdict.cause is Cause.NOBODY_TO_DEFLECT
    assert (pairs(table), spent(table, "Ežys")) == ([("Aras", "Ežys")], False)


def test_f2_it_does_nothing_after_planning():
    table = execution({"Aras": "Ežys"})
    table.post("Ežys", Deflect())
    assert table.verdict.cause is Cause.NOT_PLANNING
    assert (pairs(table), spent(table, "Ežys")) == ([("Aras", "Ežys")], False)


def test_f2_from_the_sealed_round_it_is_not_spent_on_an_attack_that_moved_away():
    table = sealed()
    table.pm("Aras", attack("Ežys"))
    table.post("Ežys", Deflect())
    table.pm("Aras", attack("Bitė"))
    assert not spent(table.steps("close_sealed"), "Ežys")


def test_f2_from_the_sealed_round_it_needs_the_resource_when_the_round_closes():
    table = sealed()
    table.pm("Aras", attack("Ežys"))
    table.pm("Ežys", Deflect())
    table.do("take", player="Ežys", resource="Apgaulingas planavimas")
    assert pairs(table.steps("close_sealed")) == [("Aras", "Ežys")]


def test_f2_the_protection_lasts_one_turn():
    table = open_round({"Aras": "Ežys"})
    table.post("Ežys", Deflect())
    table.post("Aras", attack("Ežys"))
    assert table.verdict.cause is Cause.DEFLECTED
    table.steps("close_planning", "close_turn", "open_turn", "close_sealed")
    table.post("Aras", attack("Ežys"))
    assert pairs(table) == [("Aras", "Ežys")]
