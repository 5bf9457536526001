"""A6: joining late, leave and quitting; and whose message is whose."""

import pytest

from rules.facts.readings import Deflect, Join
from rules.facts.setup import Seat
from rules.master.deal import deal
from rules.master.roster import without_account
from rules.moves.targets import without_target
from rules.state.outcomes import Cause, Refused
from tests.rules.play import (
    CHURCH,
    CLAIMS,
    FACTORY,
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
from tests.support.table import RED_HAND, Table, attack


def test_a6_a_late_joiner_gets_three_unused_resources_and_no_other_points():
    table = execution().steps("close_turn", "open_turn")
    state = table.state
    hand = deal(state, ["Naujokas"], state.seed)["Naujokas"]
    table.do("admit", player="Naujokas", resources=hand)
    table.pm("Naujokas", attack("Aras"))

    assert len(set(hand).difference(*state.hands.values())) == 3
    assert kpt(table)["Naujokas"] == sum(state.pack.catalogue[name].points for name in hand)
    assert pairs(table.steps("close_sealed")) == [("Naujokas", "Aras")]


@pytest.mark.parametrize(
    "who", [{"player": "ARAS"}, {"player": RED_HAND}, {"player": "Kitas", "account": 3}]
)
def test_a6_a_newcomer_needs_a_name_and_an_account_of_his_own(who):
    table = Table(players=[Seat(name="Aras", account=3)])
    table.do("admit", **who)
    assert table.verdict.cause is Cause.NAME_IN_USE


@pytest.mark.parametrize(
    ("do", "details"),
    [
        ("leave", {"player": "Ežys"}),
        ("quit", {"player": "Ežys"}),
        ("adjust", {"player": "Ežys", "points": 1}),
        ("give", {"player": "Ežys", "resource": CHURCH}),
        ("red_hand", {"attacker": "Ežys"}),
        ("declare", {"player": "Ežys", "target": NEUTRAL}),
        ("enter", {"player": "Aras", "move": attack("Ežys")}),
    ],
)
def test_a6_nothing_more_is_done_to_a_player_who_has_quit(do, details):
    table = open_round()
    table.do("quit", player="Ežys")
    table.do(do, **details)
    assert table.verdict == Refused(Cause.UNKNOWN_PLAYER, "Ežys")


def test_a6_a_player_on_leave_neither_attacks_nor_is_attacked_for_one_turn():
    table = Table()
    table.do("leave", player="Bitė")
    table.do("open_turn")
    table.pm("Bitė", attack("Aras"))
    assert table.verdict.cause is Cause.ON_LEAVE
    table.pm("Aras", attack("Bitė"))
    assert table.verdict.cause is Cause.TARGET_ON_LEAVE
    assert "Bitė" not in without_target(table.steps("close_sealed").state)
    table.do("red_hand", attacker="Bitė")
    assert table.verdict.cause is Cause.ON_LEAVE

    table.steps("close_planning", "close_turn", "open_turn")
    table.pm("Aras", attack("Bitė"))
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]


def test_a6_leave_in_the_sealed_round_voids_declarations_by_him_and_on_him():
    table = sealed()
    table.pm("Aras", attack("Bitė"))
    table.pm("Bitė", attack("Cezaris"))
    table.do("leave", player="Bitė")
    assert pairs(table.steps("close_sealed")) == []
    assert [(miss.player, miss.cause) for miss in table.state.misses] == [
        ("Aras", Cause.TARGET_ON_LEAVE)
    ]


def test_a6_leave_takes_granted_battles_away_only_if_the_master_overrules():
    table = open_round({"Aras": "Bitė", "Bitė": NEUTRAL, "Cezaris": NEUTRAL, "Ežys": "Aras"})
    table.do("leave", player="Bitė")
    assert table.verdict == Refused(Cause.HAS_BATTLES, "Bitė", can_overrule=True)
    table.do("leave", player="Bitė", overrule=True)
    assert pairs(table) == [("Cezaris", None), ("Ežys", "Aras")]
    assert "Aras" in without_target(table.state)


def test_a6_an_attack_that_the_master_overrules_into_being_ends_the_leave():
    table = sealed()
    table.do("leave", player="Bitė")
    table.do("enter", player="Aras", move=attack("Bitė"), overrule=True)
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]


def test_a6_a_quitters_battles_are_cancelled_and_his_resources_vanish():
    table = execution({"Aras": "Bitė", "Bitė": "Cezaris", "Ežys": "Aras"})
    table.do("quit", player="Bitė")
    assert [b.status for b in table.state.current] == ["cancelled", "cancelled", "pending"]
    assert "Bitė" not in kpt(table)
    assert (holders(table, CLAIMS), table.state.neutral) == ([], [CHURCH])


def test_a6_a_quitters_resources_may_turn_neutral_but_never_two_of_a_name():
    table = sealed({"Bitė": (CHURCH, CLAIMS, CLAIMS)})
    table.do("quit", player="Bitė", resources="neutral")
    assert table.state.neutral == [CHURCH, CLAIMS]
    table.pm("Bitė", Deflect())
    assert table.verdict.cause is Cause.NOT_A_PLAYER


@pytest.mark.parametrize(("winner", "held_by"), [("Aras", ["Aras"]), (RED_HAND, [])])
def test_a6_the_red_hand_may_play_a_quitters_defence(winner, held_by):
    table = execution({"Aras": "Bitė", "Bitė": "Cezaris"})
    table.do("quit", player="Bitė", battles="red_hand", resources="neutral")
    assert pairs(table)[0] == ("Aras", RED_HAND)
    assert ending(table, "1.2") == ("cancelled", None)

    report(table, "Aras", winner)
    table.do("close_turn")
    assert (holders(table, CLAIMS), table.state.neutral) == (held_by, [CHURCH, FACTORY])


def test_a6_a_defence_that_the_red_hand_never_played_frees_its_resource():
    table = execution()
    table.do("quit", player="Bitė", battles="red_hand", resources="neutral")
    assert CLAIMS in table.steps("close_turn").state.neutral


def test_a6_the_other_claimant_of_a_neutral_resource_meets_the_red_hand():
    table = execution({"Aras": NEUTRAL, "Bitė": NEUTRAL})
    table.do("quit", player="Aras", battles="red_hand")
    assert pairs(table) == [("Bitė", RED_HAND)]


@pytest.mark.parametrize(("battles", "left"), [("cancel", []), ("red_hand", [("Aras", RED_HAND)])])
def test_a6_quitting_in_the_open_round_frees_the_targets(battles, left):
    table = open_round({"Aras": "Bitė", "Bitė": "Cezaris"})
    table.do("quit", player="Bitė", battles=battles)
    assert pairs(table) == left


def test_a6_a_battle_that_was_played_before_he_quit_stands():
    table = execution()
    report(table, "Aras", "Aras")
    table.do("quit", player="Bitė")
    assert (ending(table), holders(table, CLAIMS)) == (("played", "Aras"), ["Aras"])


def test_a_renamed_player_is_known_by_his_account_and_by_both_names():
    table = sealed()
    table.pm("aras", attack("Cezaris"), author_id=3)
    table.pm("Erelis", attack("Bitė"), author_id=3)
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]
    assert table.state.scene().cast.players[0].aliases == ("Erelis",)


@pytest.mark.parametrize("name", ["Aras", "null", RED_HAND])
def test_a_stranger_under_a_borrowed_name_goes_to_the_master(name):
    table = execution({"Aras": NEUTRAL})
    table.post("Aras", Deflect(), author_id=3)
    table.post("null", Deflect(), author_id=1)
    ref = table.post(name, table.result("1.1", RED_HAND), author_id=99)
    assert (ending(table), questions(table)) == (("pending", None), {ref: Cause.NOT_A_PLAYER})


def test_a_look_alike_name_is_a_stranger():
    table = sealed()
    table.pm("Аras", attack("Bitė"), author_id=99)  # a Cyrillic А
    assert table.verdict.cause is Cause.NOT_A_PLAYER


def test_a_player_who_takes_anothers_old_name_is_still_himself():
    table = sealed()
    table.pm("Cezaris", attack("Ežys"), author_id=5)
    table.pm("Aras", attack("Bitė"), author_id=5)
    assert pairs(table.steps("close_sealed")) == [("Cezaris", "Bitė")]
    assert table.state.players["Cezaris"].aliases == ()


@pytest.mark.parametrize("account", [{"author_id": 1}, {"author_id": 2, "official": True}])
def test_the_master_is_known_by_his_account_too(account):
    table = execution()
    table.post("null", Deflect(), author_id=1)
    table.post("Balys", table.result("1.1", "Aras"), **account)
    assert table.state.battles["1.1"].final


def test_the_master_can_give_a_player_or_a_resource_another_name():
    table = Table()
    table.do("alias", name="Aras", alias="Erelis")
    table.do("alias", name=CHURCH, alias="Vyskupas")
    cast = table.state.scene().cast
    assert cast.players[0].aliases == ("Erelis",)
    assert "Vyskupas" in cast.pack.catalogue[CHURCH].aliases


@pytest.mark.parametrize(
    ("name", "alias", "cause"),
    [
        ("Aras", "bitė", Cause.NAME_IN_USE),
        ("Aras", "null", Cause.NAME_IN_USE),
        (CHURCH, "forpostas", Cause.NAME_IN_USE),
        ("Niekas", "Erelis", Cause.UNKNOWN_PLAYER),
    ],
)
def test_an_alias_names_one_known_thing(name, alias, cause):
    table = Table()
    table.do("alias", name=name, alias=alias)
    assert table.verdict.cause is cause


def test_a1_a_linked_account_counts_from_the_start_of_the_phase():
    table = sealed()
    table.pm("Ezhys", attack("Bitė"), author_id=7)
    table.pm("Aras", attack("Bitė"), author_id=8)
    table.do("link", player="Ežys", account=7)
    assert table.steps("close_sealed").state.battles["1.1"].attacker == "Ežys"


def test_a1_on_another_forum_an_account_is_another_players_from_the_move_on():
    table = sealed()
    table.pm("Aras", attack("Bitė"), author_id=7)
    table.do("change_forum")
    assert table.state.accounts == {}
    table.pm("Ezhys", attack("Cezaris"), author_id=7)
    table.do("link", player="Ežys", account=7)
    battles = table.steps("close_sealed").state.battles.values()
    assert {(b.attacker, b.defender) for b in battles} == {("Aras", "Bitė"), ("Ežys", "Cezaris")}


def test_a1_only_a_player_is_linked_and_only_to_a_free_account():
    table = sealed()
    table.do("admit", player="Fredas", account=7)
    table.do("link", player="Gintas", account=8)
    assert table.verdict.cause is Cause.UNKNOWN_PLAYER
    table.do("admit", player="Gintas")
    table.do("link", player="Gintas", account=7)
    assert table.verdict.cause is Cause.NAME_IN_USE
    table.do("link", player="Gintas", account=9)
    assert table.state.accounts == {7: "Fredas", 9: "Gintas"}


def test_a1_only_the_master_changes_a_players_faction():
    table = sealed()
    table.post("Aras", Join(faction="Ariadna"))
    assert table.state.factions["Aras"] is None
    table.do("enter", player="Aras", move=Join(faction="Ariadna"))
    assert table.state.factions["Aras"] == "Ariadna"


def test_a_player_is_without_an_account_until_he_is_linked():
    table = sealed()
    table.do("admit", player="Naujokas")
    assert "Naujokas" in without_account(table.state)
    table.do("link", player="Naujokas", account=77)
    assert "Naujokas" not in without_account(table.state)
