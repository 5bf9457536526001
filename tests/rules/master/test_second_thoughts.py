"""What follows when the master changes something that was already decided."""

import pytest

from rules.due import due
from rules.due.notices import told_entries
from rules.facts.messages import Sent
from rules.moves.spoils import prize_gone
from rules.state.outcomes import Cause
from rules.state.score import standings, tables
from tests.support.table import Table, attack, target

CLAIMS = "Teisėtos pretenzijos"


def fighting():
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    return table.steps("close_sealed", "close_planning")


def due_of(table, kind):
    return [item for item in due(table.state, table.now) if item.kind == kind]


def send(table, item):
    table.journal.append(Sent(at=table.now, key=item.key, text="…"))


@pytest.mark.parametrize("steps", [(), ("close_turn",)])
@pytest.mark.parametrize(("lifts_fines", "fines"), [(True, 0), (False, 1)])
def test_a_fine_goes_once_its_battle_is_ruled_played(steps, lifts_fines, fines):
    table = fighting()
    table.do("cancel", battle="1.1", fine=["Aras"])
    table.steps(*steps).do("result", battle="1.1", winner="Aras", lifts_fines=lifts_fines)
    assert len(table.state.adjustments) == fines
    assert [c.pardoned for c in table.state.corrections] == [("Aras",) * lifts_fines] * len(steps)


def test_a_refused_ruling_lifts_no_fine():
    table = fighting()
    table.do("cancel", battle="1.1", fine=["Aras"])
    table.do("result", battle="1.1", winner="Ežys", lifts_fines=True)
    assert len(table.state.adjustments) == 1


def test_a_late_result_is_accepted_with_a_remedy():
    table = fighting().steps("close_turn", "open_turn")
    table.pm("Ežys", attack("Bitė"))
    table.steps("close_sealed", "close_planning")
    late = table.result("1.1", "Aras")
    ref = table.post("Aras", late)
    table.do("enter", player="Aras", move=late)
    assert table.verdict.cause is Cause.NEEDS_REMEDY
    table.do("settle", message=ref, move=late, remedy="copy")
    assert all(CLAIMS in table.state.hands[name] for name in ("Aras", "Bitė"))
    assert (len(due_of(table, "correction")), due_of(table, "result")) == (1, [])


def test_a_message_that_is_read_anew_twice_makes_two_corrections():
    table = fighting()
    ref = table.post("Aras", table.result("1.1", "Aras"))
    table.steps("close_turn")
    for winner in ("Bitė", "Aras"):
        table.do("settle", message=ref, move=table.result("1.1", winner))
        (item,) = due_of(table, "correction")
        assert item.correction.new_winner == winner
        send(table, item)


def test_one_who_quit_returns_with_his_victories():
    table = fighting()
    table.do("result", battle="1.1", winner="Aras")
    table.steps("close_turn").do("quit", player="Aras")
    table.do("admit", player="Aras", returning=True, resources=["Nėra tokio"])
    assert table.verdict.cause is Cause.UNKNOWN_RESOURCE
    table.do("admit", player="Aras", returning=True, resources=["Forpostas"])
    row = next(row for row in standings(table.state) if row.player == "Aras")
    assert (row.victories, row.resources) == (1, ("Forpostas",))
    table.steps("open_turn").pm("Bitė", attack(target("Aras", "Forpostas")))
    assert table.verdict.effect == "queued"


@pytest.mark.parametrize(("do", "details"), [("result", {"winner": "Bitė"}), ("cancel", {})])
def test_both_sides_are_told_of_a_ruling_on_their_dispute(do, details):
    table = fighting()
    for side in ("Aras", "Bitė"):
        table.post(side, table.result("1.1", side))
    assert due_of(table, "ruling") == []
    table.do(do, battle="1.1", **details)
    assert [item.to for item in due_of(table, "ruling")] == ["Aras", "Bitė"]
    table.do("quit", player="Aras")
    assert [item.to for item in due_of(table, "ruling")] == ["Bitė"]
    assert due_of(table.steps("close_turn"), "ruling") == []


@pytest.mark.parametrize(
    ("name", "points", "posts"),
    [("Forpostas", 9, 1), ("Forpostas", 2, 0), ("Androidų gamykla", 9, 0)],
)
def test_the_club_is_told_of_an_amendment_that_moves_points(name, points, posts):
    table = fighting()
    changed = table.state.pack.catalogue[name].but(points=points)
    table.do("amend", amendment={"resources": [changed]})
    assert len(due_of(table, "amendment")) == posts


def test_each_change_of_the_table_after_the_finale_is_announced():
    table = fighting().steps("close_turn", "finish")
    table.do("alias", name="Aras", alias="Erelis")
    assert due_of(table, "finale") == []
    for points in (20, -20):
        entry = table.do("adjust", player="Aras", points=points)
        assert entry not in told_entries(table.state)
        (revised,) = due_of(table, "finale")
        send(table, revised)
        assert entry in told_entries(table.state)


def test_a_posted_deal_tells_of_all_that_came_before_it():
    table = Table({"Aras": []}, phase="registration")
    entry = table.do("deal", seed=1, hands={"Aras": ["Forpostas"]})
    send(table, *due_of(table, "deal"))
    assert told_entries(table.state) == {1, entry}


def test_the_tables_by_turn_end_with_the_corrected_one():
    table = fighting().steps("close_turn")
    announced = table.state.history
    assert tables(table.state) == announced
    table.do("result", battle="1.1", winner="Aras")
    assert tables(table.state) == {0: announced[0], 1: standings(table.state)}
    assert table.state.history == announced


def test_both_sides_are_told_that_their_unplayed_battle_is_off():
    table = fighting()
    table.do("cancel", battle="1.1")
    assert [item.to for item in due_of(table, "ruling")] == ["Aras", "Bitė"]


def test_one_whose_opponent_quits_is_told_that_the_battle_is_off():
    table = fighting()
    table.do("quit", player="Aras")
    assert [item.to for item in due_of(table, "ruling")] == ["Bitė"]


@pytest.mark.parametrize("winner", ["Aras", "Bitė"])
def test_a_battle_remembers_that_its_prize_was_gone_when_it_was_decided(winner):
    table = fighting()
    table.do("take", player="Bitė", resource=CLAIMS, overrule=True)
    table.do("result", battle="1.1", winner=winner)
    table.do("give", player="Bitė", resource=CLAIMS)
    state = table.state
    assert prize_gone(state, state.battles["1.1"])
