"""A preview compares two whole outcomes, also as they would be announced."""

from datetime import timedelta

import pytest

from rules.diff import Attempt, consequences
from rules.facts.readings import Deflect, Withdraw
from rules.state.outcomes import Cause
from tests.support.table import Table, attack, target

PRIZE = target("Aras", "Teisėtos pretenzijos")


def changes(table, do, **details):
    before = table.state
    table.do(do, **details)
    found = consequences(before, table.state)
    return {(c.topic, c.subject): (c.after, c.at_close) for c in found}


def after_a_capture():
    """Aras has won Bitė's resource in battle 1.1, and Ežys has declared on it."""
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.steps("close_sealed", "close_planning").do("result", battle="1.1", winner="Aras")
    table.steps("close_turn", "open_turn").pm("Ežys", attack(PRIZE))
    return table


@pytest.mark.parametrize(("minutes", "loser", "rival"), [(-1, "Aras", "Ežys"), (1, "Ežys", "Aras")])
def test_the_time_of_an_entered_move_decides_who_will_be_outrun(minutes, loser, rival):
    table = Table().steps("open_turn")
    received = table.now + timedelta(minutes=minutes)
    table.pm("Aras", attack("Bitė"))
    found = changes(table, "declare", player="Ežys", target=target("Bitė"), received=received)
    assert found["attack", loser] == (Attempt(Cause.OUTRUN, (rival,)), True)


@pytest.mark.parametrize("steps", [("close_sealed",), ("close_sealed", "close_planning")])
def test_a_correction_takes_the_prize_of_a_running_battle(steps):
    table = after_a_capture().steps(*steps)
    found = changes(table, "result", battle="1.1", winner="Bitė", remedy="move")
    assert found["prize", "Ežys"] == (False, False)


@pytest.mark.parametrize(
    ("do", "details", "cause"),
    [
        ("result", {"battle": "1.1", "winner": "Bitė"}, Cause.NOT_THERE),
        ("leave", {"player": "Aras"}, Cause.TARGET_ON_LEAVE),
        ("quit", {"player": "Aras"}, Cause.UNKNOWN_PLAYER),
    ],
)
def test_a_sealed_declaration_that_will_be_void_is_shown(do, details, cause):
    assert changes(after_a_capture(), do, **details)["attack", "Ežys"] == (Attempt(cause, ()), True)


@pytest.mark.parametrize(
    ("defender", "affected"), [("Cezaris", {"Ežys"}), ("Bitė", {"Ežys", "Aras"})]
)
def test_a_backdated_open_move_shows_only_those_whom_it_displaces(defender, affected):
    table = Table().steps("open_turn", "close_sealed")
    received = table.now - timedelta(minutes=1)
    table.post("Aras", attack("Bitė"))
    found = changes(table, "declare", player="Ežys", target=target(defender), received=received)
    assert set(found) == {("attack", name) for name in affected}


@pytest.mark.parametrize(("move", "topic"), [(Withdraw(), "withdrawn"), (Deflect(), "deflecting")])
def test_a_sealed_move_that_is_no_attack_is_shown(move, topic):
    found = changes(Table().steps("open_turn"), "enter", player="Ežys", move=move)
    assert found == {(topic, "Ežys"): (True, False)}


def test_a_stand_in_is_shown_as_the_new_opponent():
    table = after_a_capture().steps("close_sealed")
    found = changes(table, "quit", player="Aras", battles="red_hand")
    assert found["attack", "Ežys"] == (Attempt(None, (table.state.red_hand,)), False)


def test_a_battle_that_is_cancelled_in_the_open_round_is_no_attack():
    table = after_a_capture().steps("close_sealed")
    assert changes(table, "cancel", battle="2.1")["attack", "Ežys"] == (None, False)


def test_a_fine_is_shown():
    table = after_a_capture().steps("close_sealed", "close_planning")
    assert changes(table, "cancel", battle="2.1", fine=["Ežys"])["fine", "Ežys"] == (True, False)


def test_a_change_of_the_campaigns_winner_is_shown_before_and_after_the_finale():
    table = Table().steps("open_turn", "close_sealed", "close_planning", "close_turn")
    table.do("last_turn", turn=1)
    assert changes(table, "adjust", player="Aras", points=20)["winners", ""] == (("Aras",), True)
    table.do("finish")
    assert changes(table, "adjust", player="Ežys", points=40)["winners", ""] == (("Ežys",), False)


def test_an_announcement_is_not_compared_with_the_one_after_it():
    found = changes(after_a_capture(), "close_sealed")
    assert found["attack", "Ežys"] == (Attempt(None, ("Aras",)), False)
    assert not any(at_close for _, at_close in found.values())


def test_what_a_list_gains_now_is_not_said_again_of_the_next_phase():
    table = Table().steps("open_turn", "close_sealed", "close_planning", "close_turn")
    table.do("plan_neutral", resources=["Tiekimo linija"])
    before = table.state
    table.do("give", resource="Forpostas", player=None)
    assert [(c.topic, c.at_close) for c in consequences(before, table.state)] == [
        ("neutral", False)
    ]


def test_one_who_is_admitted_with_nothing_has_no_change_of_points():
    found = changes(Table({}, phase="registration"), "admit", player="Aras")
    assert ("player", "Aras") in found
    assert ("kpt", "Aras") not in found
