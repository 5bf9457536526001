import re
from dataclasses import replace

import pytest

from parsers.pack import builtin_pack
from rules.facts.pack import Named
from rules.facts.readings import Confirm
from rules.state.outcomes import Cause, Referred, Refused
from tests.support.table import START, Table, attack, target
from tests.templates.scenes import announce, latest, reply, scenes, writer

# These answer the master's own actions, or ask him alone.
NEVER_REFUSED_TO_A_PLAYER = {
    *("other_turn", "public_in_sealed", "private_in_open", "outrun", "withdrawing_granted"),
    *("bystander", "battle_over", "unclear", "late", "same_minute", "edited", "edited_unseen"),
    *("old_post", "deleted", "read_again", "sign_up", "announcement", "wrong_phase"),
    *("unknown_resource", "unknown_message", "name_in_use", "already_dealt", "already_neutral"),
    *("bad_amendment", "at_stake", "has_battles", "no_target", "wrong_time", "cannot_undo"),
    *("already_announced", "maybe_ours", "score_conflict", "past_deadline"),
    *("merged_unseen", "edited_by_another", "objection"),
    *("before_announcement", "earlier_turn", "already_listed", "result_announced"),
    *("already_cancelled", "already_fined", "no_next_turn", "open_sign_ups"),
    *("too_few_players", "unlikely_score"),
}


def body(scene, language="lt"):
    return writer(language).write(*scene[1:]).body


@pytest.mark.parametrize("language", ["lt", "en"])
def test_every_cause_that_can_reach_a_player_has_words_of_its_own(language):
    _, due, state = reply(Table().steps("open_turn"), "", "refusal", "pm", "Aras", attack("Aras"))

    def reason(cause):
        outcome = replace(due.outcome, verdict=Refused(cause, "X"))
        text = body(("", replace(due, outcome=outcome), state), language)
        assert cause.rule not in text
        return text.partition("([url")[0]

    reasons = [reason(cause) for cause in Cause if cause.code not in NEVER_REFUSED_TO_A_PLAYER]
    assert len(set(reasons)) == len(reasons)
    assert reason(Cause.CANNOT_UNDO) not in reasons


@pytest.mark.parametrize("language", ["lt", "en"])
def test_a_question_about_which_battle_lists_the_battles(language):
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.pm("Bitė", attack("Aras"))
    table.steps("close_sealed", "close_planning")
    for number in ("1.1", "1.2"):
        table.post("Aras", table.result(number, "Aras"))
    table.post("Bitė", table.result("1.1", "Bitė"))
    table.post("Bitė", table.result("1.2", "Bitė"))
    scene = reply(table, "", "question", "post", "Bitė", Confirm())
    assert isinstance(scene[1].outcome.verdict, Referred)
    assert "1.1 (Aras – Bitė)" in body(scene, language)
    assert "1.2 (Bitė – Aras)" in body(scene, language)


def test_names_and_numbers_come_from_the_pack():
    changes = {"red_hand": Named(name="Juodoji gvardija"), "army_points": 300, "painted_bonus": 0}
    table = Table(pack=builtin_pack().but(**changes | {"no_proxy_bonus": 3}))
    opening = body(announce(table, "", "open_turn", neutral=["Forpostas"]))
    table.pm("Bitė", attack(target(None, "Forpostas")))
    battles = body(announce(table.steps("close_sealed"), "", "close_planning"))
    assert "„Juodoji gvardija“" in opening
    assert "Juodoji gvardija: 300 taškų" in battles
    assert "Įskaičiuokite 3 SPT už žaidimą be „proxy“." in battles


def test_a_briefing_gives_the_armies_as_they_stand_now():
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Dundulis"))
    table.pm("Bitė", attack("Aras"))
    table.steps("close_sealed", "close_planning")
    assert "[b]Aras[/b]: 260 taškų" in body(latest(table, "", "briefing", to="Bitė"))
    table.post("Aras", table.result("1.1", "Aras"))
    assert "[b]Aras[/b]: 280 taškų" in body(latest(table, "", "briefing", to="Bitė"))


def test_a_ruling_between_turns_is_told_once_in_the_next_summary():
    table = Table().steps("open_turn", "close_sealed", "close_planning", "close_turn")
    table.do("adjust", player="Aras", points=2, reason="už stalą")
    summaries = []
    for _ in range(2):
        table.steps("open_turn", "close_sealed", "close_planning")
        summaries.append(body(announce(table, "", "close_turn")))
    assert ["- Aras: +2 KPT (už stalą)" in summary for summary in summaries] == [True, False]


def test_the_roster_and_the_deal_are_no_news_in_the_first_summary():
    table = Table(hands={}, phase="registration")
    table.do("admit", player="Aras")
    table.do("deal", seed=1, hands={"Aras": ["Forpostas"]})
    table.steps("open_turn", "close_sealed", "close_planning")
    _, due, state = announce(table, "", "close_turn")
    variables = writer().variables(due, state)
    assert (variables["joined"], variables["adjustments"]) == ([], [])


@pytest.mark.parametrize("language", ["lt", "en"])
def test_the_examples_that_players_are_given_are_understood(language):
    lines = {line for scene in scenes() for line in body(scene, language).splitlines()}
    offered = " ".join(line for line in lines if line.startswith(("Pvz.:", "For example:")))
    examples = set(re.findall("[„“]([^„“”]+)[“”]", offered))
    assert len(examples) >= 3
    for example in examples:
        is_attack = " X" in example
        table = Table().steps("open_turn") if is_attack else Table(phase="registration", at=START)
        words = example.replace(" X", " Aras").replace(" Y", " Forpostas")
        ref = table.pm("Bitė", words) if is_attack else table.post("Naujokas", words)
        reading = table.state.messages[ref].reading
        assert reading.kind == ("attack" if is_attack else "join"), example


def without_its_prize():
    """Ežys attacks Aras in battle 2.1, for a resource that a correction gives back to Bitė."""
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.steps("close_sealed", "close_planning").do("result", battle="1.1", winner="Aras")
    table.steps("close_turn", "open_turn")
    table.pm("Ežys", attack(target("Aras", "Teisėtos pretenzijos")))
    table.steps("close_sealed", "close_planning")
    table.do("result", battle="1.1", winner="Bitė", remedy="move")
    return table


@pytest.mark.parametrize(
    ("language", "correction", "briefing"),
    [
        (
            "lt",
            "Mūšis 2.1 (Ežys – Aras) dabar vyksta tik dėl pergalės.",
            "tik dėl pergalės (1 KPT)",
        ),
        (
            "en",
            "Battle 2.1 (Ežys – Aras) is now for the victory alone.",
            "only the victory (1 KPT)",
        ),
    ],
)
def test_the_club_is_told_that_a_running_battle_has_lost_its_prize(language, correction, briefing):
    table = without_its_prize()
    assert correction in body(latest(table, "", "correction"), language)
    assert briefing in body(latest(table, "", "briefing", to="Ežys"), language)


@pytest.mark.parametrize("winner", ["Ežys", "Aras"])
@pytest.mark.parametrize(
    ("language", "bare", "false"),
    [("lt", "tik pergalė", "užimta|apginta"), ("en", "only the victory", "captured|defended")],
)
def test_a_prize_that_is_gone_is_neither_captured_nor_defended(winner, language, bare, false):
    table = without_its_prize()
    receipt = reply(table, "", "result", "post", winner, table.result("2.1", winner))
    for scene in (receipt, announce(table, "", "close_turn")):
        assert bare in body(scene, language)
        assert not re.search(false, body(scene, language), re.IGNORECASE)


def test_the_finale_tells_and_counts_a_battle_that_was_decided_after_the_last_summary():
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.steps("close_sealed", "close_planning").do("carry", battle="1.1")
    table.steps("close_turn", "finish").do("result", battle="1.1", winner="Aras", score=(5, 2))
    finale = body(latest(table, "", "finale"), "en")
    assert "1.1 Aras – Bitė: “Teisėtos pretenzijos”. [b]Aras[/b] won, 5:2." in finale
    assert "Turn 1: 1 battle, Aras in the lead" in finale
