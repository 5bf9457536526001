"""What ought to be written, to whom and when."""

from datetime import datetime, timedelta
from itertools import product

import pytest

from rules.due import due
from rules.due.replies import REPLY_LIMIT, past_reply_limit
from rules.due.schedule import open_questions, owing
from rules.facts.readings import Chatter, Confirm, Deflect, Dispute, Join, Withdraw
from rules.state.outcomes import Cause
from tests.rules.play import NEUTRAL, UNCLEAR, execution, open_round, report, sealed
from tests.support.table import HANDS, START, VILNIUS, Table, attack, target

HOUR = timedelta(hours=1)


def wanted(table, now=None):
    """Briefings aside, since they are due all through execution."""
    items = due(table.state, now or table.now)
    return [(item.kind, item.to) for item in items if item.kind != "briefing"]


def send_all(table):
    for item in due(table.state, table.now):
        table.add(type="sent", key=item.key, text="")
    return table


def test_a4_a_deadline_only_produces_the_draft():
    table = sealed()
    assert wanted(table) == []
    assert wanted(table, table.state.deadline) == [("interim", None)]


def test_a4_so_does_everybody_having_acted():
    table = sealed()
    table.do("leave", player="Ežys")
    for name in ("Aras", "Bitė", "Cezaris"):
        table.pm(name, Withdraw())
    assert (wanted(send_all(table)), owing(table.state)) == ([], ["Dundulis"])
    table.pm("Dundulis", attack("Aras"))
    assert wanted(table) == [("receipt", "Dundulis"), ("interim", None)]


def test_a4_the_master_can_call_for_the_draft_and_think_again():
    table = sealed().steps("call")
    assert wanted(table) == [("interim", None)]
    until = table.state.deadline + 48 * HOUR
    table.do("extend", until=until)
    assert wanted(table) == [("extension", None)]
    assert wanted(table, until) == [("interim", None)]


def test_a1_registration_is_announced_then_the_deal_and_only_then_the_opening():
    table = Table({"Aras": ()}, phase="registration", at=START)
    assert wanted(table, START + 999 * HOUR) == [("registration", None)]
    table.do("deal", seed=1, hands={"Aras": ["Forpostas"]})
    assert wanted(table) == [("deal", None)]
    assert wanted(send_all(table)) == [("opening", None)]


def test_h2_after_the_finale_nothing_is_due():
    table = execution().steps("close_turn")
    assert wanted(table) == [("opening", None)]
    table.do("last_turn", turn=1)
    assert wanted(table) == [("finale", None)]
    assert wanted(table.steps("finish")) == []


@pytest.mark.parametrize(("for_all", "awaited"), [(True, 4), (False, 1)])
def test_d2_the_open_round_waits_for_those_who_may_declare(for_all, awaited):
    table = open_round({"Aras": "Bitė", "Cezaris": "Bitė"}, open_round_for_all=for_all)
    assert len(owing(table.state)) == awaited


def test_f2_the_battle_list_waits_until_the_deflected_attacker_chooses_or_has_had_a_day():
    table = open_round({"Aras": "Ežys"})
    table.now = at = table.state.deadline - HOUR
    table.post("Ežys", Deflect())
    send_all(table)
    assert wanted(table, at + 23 * HOUR) == []
    assert wanted(table, at + 24 * HOUR) == [("battle_list", None)]
    table.post("Aras", attack("Bitė"))
    assert wanted(table, at + 2 * HOUR) == [("receipt", None), ("battle_list", None)]


def test_f2_a_day_is_24_hours_on_the_night_when_summer_time_begins():
    table = open_round({"Aras": "Ežys"})
    table.now = datetime(2012, 3, 24, 12, tzinfo=VILNIUS)
    table.post("Ežys", Deflect())
    send_all(table)
    assert wanted(table, datetime(2012, 3, 25, 12, 30, tzinfo=VILNIUS)) == []
    assert wanted(table, datetime(2012, 3, 25, 13, tzinfo=VILNIUS)) == [("battle_list", None)]


def test_g4_the_summary_waits_for_a_dispute_even_past_the_deadline():
    table = execution()
    report(table, "Aras", "Aras")
    assert wanted(table) == [("result", None), ("summary", None)]
    table.post("Bitė", Dispute())
    assert wanted(table, table.state.deadline) == [("dispute", None)]
    table.do("carry", battle="1.1")
    assert wanted(table) == [("dispute", None), ("summary", None)]


def test_a_dispute_that_ended_before_it_was_answered_is_not_answered():
    table = execution({"Aras": "Bitė", "Ežys": "Aras"})
    report(table, "Aras", "Aras")
    table.post("Bitė", Dispute())
    table.post("Bitė", Confirm())
    table.post("Bitė", Confirm())
    assert wanted(table) == [("result", None)]


def test_reminders_go_once_to_those_who_owe_a_move_and_are_not_waiting_for_the_master():
    table = sealed(HANDS | {"null": ()})
    table.pm("Aras", attack("Bitė"))
    table.pm("Bitė", UNCLEAR)
    deadline = send_all(table).state.deadline
    assert wanted(table, deadline - 25 * HOUR) == []
    table.now = deadline - 24 * HOUR
    assert wanted(table) == [("reminder", name) for name in ("Cezaris", "Dundulis", "Ežys")]
    assert wanted(send_all(table)) == []


def test_after_downtime_across_a_deadline_nothing_stale_is_due():
    table = sealed()
    table.pm("Aras", attack("Bitė"))
    table.pm("Aras", UNCLEAR)
    last = table.pm("Aras", attack("Ežys"))
    items = due(table.state, table.state.deadline + 72 * HOUR)
    assert [item.kind for item in items] == ["receipt", "interim"]
    assert items[0].outcome.source.ref == last


def test_an_announcement_answers_everything_before_it():
    assert wanted(open_round({"Aras": "Bitė"})) == []


def test_each_player_in_a_battle_that_is_still_to_be_played_gets_a_briefing():
    table = execution({"Aras": "Bitė", "Bitė": NEUTRAL, "Ežys": "Aras"})
    report(table, "Aras", "Aras", "1.3")
    items = due(table.state, table.now)
    assert [(item.battle, item.to) for item in items if item.kind == "briefing"] == [
        ("1.1", "Aras"),
        ("1.1", "Bitė"),
        ("1.2", "Bitė"),
    ]
    assert owing(table.state) == ["Aras", "Bitė"]


def test_h3_a_correction_is_announced_once():
    table = execution().steps("close_turn", "open_turn")
    table.do("result", battle="1.1", winner="Aras")
    assert wanted(table) == [("correction", None)]
    assert wanted(send_all(table)) == []


def test_a_reply_goes_back_the_way_it_came_but_in_the_sealed_round_always_in_private():
    table = sealed()
    table.post("Aras", attack("Bitė"))
    assert wanted(table) == [("question", "Aras")]
    table.steps("close_sealed").post("Aras", attack("Aras"))
    table.pm("Bitė", Deflect())
    assert wanted(table) == [("refusal", None), ("refusal", "Bitė")]


def test_a_player_is_not_asked_what_only_the_master_can_decide_or_has_decided():
    table = open_round({"Aras": "Bitė"})
    table.post("Aras", Withdraw())
    table.do("acknowledge", message=table.post("Bitė", UNCLEAR))
    assert wanted(table) == []


def test_strangers_get_no_reply_even_under_a_players_name():
    table = sealed()
    table.pm("Aras", Chatter(), author_id=3)
    table.pm("Aras", UNCLEAR, author_id=99)
    table.pm("Praeivis", attack("Bitė"))
    assert wanted(table) == []


def test_a_sign_up_does_not_hold_a_phase_open():
    table = sealed()
    table.post("Naujokas", Join())
    table.pm("Aras", UNCLEAR)
    assert [question.cause for question in open_questions(table.state)] == [Cause.UNCLEAR]


@pytest.mark.parametrize(
    "own",
    [attack("Ežys"), attack(NEUTRAL), attack("Aras", "Ežys"), Withdraw(), Deflect(), UNCLEAR],
)
@pytest.mark.parametrize("player", ["Dundulis", "Ežys"])
def test_c4_nothing_that_a_player_is_sent_depends_on_anothers_sealed_target(player, own):
    def sent_to_him(first, second):
        table = sealed()
        table.pm("Bitė", attack(first))
        table.pm("Cezaris", attack(second))
        table.pm(player, own)
        items = due(table.state, table.state.deadline - HOUR)
        return [item for item in items if item.to in (player, None)]

    aims = [target("Aras"), target("Dundulis"), target("Ežys"), NEUTRAL]
    first, *others = (sent_to_him(*pair) for pair in product(aims, aims))
    assert first
    assert all(items == first for items in others)


def test_replies_to_one_player_stop_at_the_limit_and_others_are_still_answered():
    table = sealed()
    for _ in range(200):
        table.pm("Aras", UNCLEAR)
    table.pm("Bitė", UNCLEAR)
    assert wanted(table) == [("question", "Aras")] * REPLY_LIMIT + [("question", "Bitė")]
    assert list(past_reply_limit(table.state)) == ["Aras"]
