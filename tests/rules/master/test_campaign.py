"""A. The campaign: the deal, the phases, neutral resources and the pack."""

from collections import Counter
from datetime import datetime, timedelta

import pytest
from pydantic import ValidationError

from parsers.pack import builtin_pack
from rules.due.schedule import next_step
from rules.facts.journal import entry_adapter, to_json
from rules.facts.pack import Amendment, Pack
from rules.facts.readings import Chatter, Deflect, Join
from rules.facts.setup import Seat
from rules.master.deal import deal, next_neutral
from rules.state.outcomes import Cause, Refused
from rules.state.score import army, explain, leaders
from tests.rules.play import CHURCH, CLAIMS, execution, kpt, pairs, questions, report, sealed
from tests.support.table import START, VILNIUS, Table, attack, target

CATALOGUE = builtin_pack().catalogue


def registration(players, **options):
    pack = builtin_pack().amended(Amendment(options=options))
    return Table({f"P{n}": () for n in range(players)}, pack, phase="registration", at=START)


def dealt(table, seed=7):
    return deal(table.state, table.state.roster, seed)


def test_a1_the_same_seed_deals_the_same_hands_in_any_order_of_players():
    state = registration(5).state
    assert deal(state, state.roster, 7) == deal(state, reversed(state.roster), 7)
    assert deal(state, state.roster, 7) != deal(state, state.roster, 8)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("players", [1, 7, 8, 15, 40])
def test_a1_the_catalogue_is_used_up_before_a_second_copy_and_no_hand_has_a_pair(players, balanced):
    hands = dealt(registration(players, balanced_hands=balanced)).values()
    copies = Counter(resource for hand in hands for resource in hand)
    assert all(len(set(hand)) == len(hand) == 3 for hand in hands)
    assert max(copies.values()) - min(copies[name] for name in CATALOGUE) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_a1_balanced_hands_are_close_in_points(seed):
    hands = dealt(registration(14, balanced_hands=True), seed).values()
    points = [sum(CATALOGUE[name].points for name in hand) for hand in hands]
    assert max(points) - min(points) <= 1


def test_a1_the_deal_is_made_once():
    table = registration(2)
    hands = dealt(table)
    table.do("deal", seed=7, hands=hands)
    table.do("deal", seed=8, hands=dealt(table, 8))
    assert table.verdict == Refused(Cause.ALREADY_DEALT)
    assert {name: tuple(hand) for name, hand in table.state.hands.items()} == hands


@pytest.mark.parametrize(
    ("hand", "cause"),
    [({"Nobody": [CHURCH]}, Cause.UNKNOWN_PLAYER), ({"P1": ["Mėnulis"]}, Cause.UNKNOWN_RESOURCE)],
)
def test_a1_a_deal_with_one_bad_hand_deals_nothing(hand, cause):
    table = registration(2)
    table.do("deal", seed=1, hands={"P0": [CHURCH]} | hand)
    assert table.verdict.cause is cause
    assert table.state.hands == {"P0": [], "P1": []}


def test_a1_a_sign_up_waits_for_the_master_even_across_a_summary():
    table = execution()
    ref = table.post("Naujokas", Join(faction="ALEPH"))
    other = table.post("Kitas", Join())
    table.do("close_turn")
    assert questions(table) == {ref: Cause.SIGN_UP, other: Cause.SIGN_UP}

    table.do("admit", player="Naujokas", faction="ALEPH")
    assert questions(table) == {other: Cause.SIGN_UP}
    assert table.state.factions["Naujokas"] == "ALEPH"


def test_a1_a_player_who_signs_up_again_keeps_his_faction():
    table = Table(players=[Seat(name="Aras", faction="Nomads")])
    table.post("Aras", Join(faction="ALEPH"))
    assert (table.state.factions, questions(table)) == ({"Aras": "Nomads"}, {})


@pytest.mark.parametrize("step", ["open_turn", "close_planning", "close_turn", "finish"])
def test_a3_phases_come_in_their_order(step):
    table = sealed()
    table.do(step)
    assert table.verdict == Refused(Cause.WRONG_PHASE, "sealed")
    assert (table.state.turn, table.state.phase) == (1, "sealed")


def test_a3_each_phase_gets_its_deadline_from_the_pack():
    table, days = Table(), []
    for step in ("open_turn", "close_sealed", "close_planning"):
        table.do(step)
        days.append(table.state.deadline - START.replace(hour=22))
    assert days == [timedelta(4), timedelta(3), timedelta(21)]
    assert table.steps("close_turn").state.deadline is None
    assert registration(1).state.deadline == START.replace(day=16, hour=22)


def test_a3_a_deadline_keeps_its_hour_when_summer_time_ends():
    table = Table()
    table.do("open_turn", at=datetime(2011, 10, 28, 19, tzinfo=VILNIUS))
    assert table.state.deadline.isoformat() == "2011-11-01T22:00:00+02:00"


def test_a3_the_deadline_that_was_announced_is_the_deadline():
    table = Table()
    table.do("open_turn", deadline=START + timedelta(hours=5))
    assert table.state.deadline == START + timedelta(hours=5)


def test_a4_a_move_after_the_deadline_counts_until_the_announcement():
    table = sealed()
    table.wait(days=9)
    table.pm("Aras", attack("Bitė"))
    assert pairs(table.steps("close_sealed")) == [("Aras", "Bitė")]


def test_a4_the_masters_own_announcement_changes_nothing_until_he_confirms_it():
    table = sealed()
    table.post("Praeivis", Chatter(announces="close_sealed"))
    ref = table.post("null", Chatter(announces="close_sealed"))
    assert (table.state.phase, questions(table)) == ("sealed", {ref: Cause.ANNOUNCEMENT})
    assert questions(table.steps("close_sealed")) == {}


def test_a4_a_deadline_can_be_moved_but_not_into_the_past():
    table = sealed()
    until = table.now + timedelta(days=10)
    table.do("extend", until=until)
    table.do("extend", until=START)
    assert table.verdict == Refused(Cause.PAST_DEADLINE)
    assert table.state.deadline == until


def test_a4_a_time_from_which_no_deadline_can_be_counted_is_refused():
    with pytest.raises(ValidationError, match="less than"):
        Table().do("open_turn", at="9999-12-31T00:00Z")


def test_a5_a_neutral_resource_is_not_opened_twice():
    table = sealed().steps("close_sealed", "close_planning", "close_turn")
    table.do("open_turn", neutral=[CHURCH, CLAIMS, CLAIMS])
    assert table.state.neutral == [CHURCH, CLAIMS]


@pytest.mark.parametrize(
    ("do", "details"),
    [
        ("open_turn", {"neutral": ["Mėnulis"]}),
        ("plan_neutral", {"resources": ["Mėnulis"]}),
        ("give", {"player": "Aras", "resource": "Mėnulis"}),
        ("admit", {"player": "Naujokas", "resources": ["Mėnulis"]}),
    ],
)
def test_a5_a_resource_must_be_in_the_pack(do, details):
    table = Table()
    table.do(do, **details)
    assert table.verdict == Refused(Cause.UNKNOWN_RESOURCE, "Mėnulis")


def test_a5_the_suggested_neutral_resources_are_ones_that_nobody_has():
    state = sealed().state
    in_play = {CHURCH}.union(*state.hands.values())
    assert len(set(next_neutral(state)) - in_play) == 2


def test_a5_the_masters_choice_of_neutral_resources_is_for_one_opening():
    table = execution().steps("close_turn")
    table.do("plan_neutral", resources=[CLAIMS, CHURCH, CLAIMS])
    assert next_neutral(table.state) == (CLAIMS,)
    assert len(next_neutral(table.steps("open_turn").state)) == 2


def test_a5_an_amendment_changes_scores_from_now_on_and_no_published_one():
    table = execution().steps("close_turn")
    published = table.state.history[1]
    dearer = CATALOGUE[CLAIMS].but(points=9)
    table.do("amend", amendment=Amendment(resources=[dearer]))
    assert kpt(table)["Bitė"] == 10
    assert table.steps("open_turn").state.history[1] == published


def test_a5_a_new_resource_with_an_ability_works_at_once():
    table = sealed()
    fog = {"name": "Rūkas", "points": 1, "scenario": "Naktis", "effects": {"ability": "deflection"}}
    table.do("amend", amendment={"resources": [fog], "scenarios": [{"name": "Naktis"}]})
    table.do("give", player="Bitė", resource="Rūkas")
    table.pm("Aras", attack("Bitė"))
    table.pm("Bitė", Deflect())
    assert pairs(table.steps("close_sealed")) == []
    assert table.state.pack.scenario_for("Rūkas").name == "Naktis"


def test_a5_a_bad_amendment_is_refused_with_its_place():
    table = sealed()
    table.do("amend", amendment={"calendar": {"sealed_days": -1}})
    assert table.verdict.cause is Cause.BAD_AMENDMENT
    assert "calendar sealed_days" in table.verdict.about


def test_h2_the_finale_follows_the_last_turn():
    table = execution()
    table.do("last_turn", turn=1)
    assert next_step(table.steps("close_turn").state) == "finish"
    assert leaders(table.steps("finish").state) == ["Bitė", "Dundulis"]
    for do, details in (("call", {}), ("extend", {"until": table.now + timedelta(1)})):
        table.do(do, **details)
        assert table.verdict == Refused(Cause.WRONG_PHASE, "finished")


def test_h2_the_last_turn_cannot_be_one_that_is_past():
    table = Table(turn=3)
    table.do("last_turn", turn=2)
    assert table.verdict == Refused(Cause.WRONG_TIME)


def test_a_campaign_is_taken_over_with_its_victories_and_spent_abilities():
    veteran = Seat(
        name="Ežys",
        resources=["Apgaulingas planavimas"],
        victories=2,
        adjustment=-1,
        spent=["deflection"],
    )
    table = Table(players=[veteran], neutral=[CHURCH], turn=4, at=START)
    table.post("Naujokas", Join(), at=START - timedelta(days=90))
    table.do("open_turn")
    table.pm("Ežys", Deflect())

    assert table.verdict.cause is Cause.NO_DEFLECTION
    assert (table.state.turn, table.state.neutral, questions(table)) == (5, [CHURCH], {})
    assert [(point.kind, point.points) for point in explain(table.state, "Ežys")] == [
        ("resource", 3),
        ("earlier_victories", 2),
        ("adjustment", -1),
    ]


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [
        ({"players": [Seat(name="Aras"), Seat(name="ARAS")]}, "name 'aras' is used 2 times"),
        ({"players": [Seat(name="Raudonoji ranka")]}, "used 2 times"),
        ({"players": [Seat(name=name, account=4) for name in "AB"]}, "account 4"),
        ({"neutral": [CHURCH, CHURCH]}, "neutral resource"),
        ({"players": [Seat(name="Aras", resources=["Mėnulis"])]}, "Aras: the pack has no"),
    ],
)
def test_a_roster_that_contradicts_itself_is_refused(setup, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Table(**setup)


PIRATES = {
    "name": "Pirates",
    "red_hand": {"name": "Royal Navy"},
    "army_points": 1000,
    "hand_size": 1,
    "victory_points": 3,
    "fine_points": 2,
    "calendar": {"sealed_days": 1},
    "resources": [
        {"name": "Port", "points": 10, "scenario": "Raid", "effects": {"army_points": 100}},
        {"name": "Map", "points": 0, "scenario": "Dig", "effects": {"ability": "double_attack"}},
    ],
}


def test_a_pack_for_another_game_brings_its_own_names_numbers_and_abilities():
    table = Table({"Anne": ["Map"], "Jack": ["Port"]}, Pack(**PIRATES))
    table.do("open_turn", neutral=["Port"])
    assert table.state.deadline == START.replace(day=3, hour=22)
    table.pm("Anne", attack(target("Jack", "Port"), target(None, "Port")))
    table.steps("close_sealed", "close_planning")
    report(table, "Anne", "Anne", "1.2")
    table.do("cancel", battle="1.1", fine=["Jack"])

    assert pairs(table) == [("Anne", "Jack"), ("Anne", "Royal Navy")]
    assert kpt(table) == {"Anne": 13, "Jack": 8}
    assert army(table.state, "Anne").points == 1100
    assert table.state.pack.scenario_for("Port") is None


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"hand_size": 3}, "only 2 resources"),
        ({"resources": PIRATES["resources"] * 2}, "2 resources are named 'port'"),
    ],
)
def test_a_pack_that_cannot_be_played_is_refused(change, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Pack(**PIRATES | change)


def test_every_entry_of_a_journal_survives_being_stored():
    table = execution()
    report(table, "Aras", "Aras", score=(5, 2))
    stored = [entry_adapter().validate_json(to_json(entry)) for entry in table.journal]
    assert [to_json(entry) for entry in stored] == [to_json(entry) for entry in table.journal]
    assert stored[-1] == table.journal[-1]
