"""A question offers what the words suggest, and nothing else."""

import pytest

from tests.rules.play import sealed
from tests.support.table import Table, attack, target

OUTPOST, SUPPLY = attack("Aras"), attack(target("Aras", "Tiekimo linija"))


def candidates(table, author, text):
    ref = table.pm(author, text)
    return table.state.messages[ref].reading.candidates


@pytest.mark.parametrize("text", ["Puolu Arą!", "I attack Aras", "Šįkart eisiu ant Aro"])
def test_a_player_alone_is_asked_about_with_his_resources_and_no_other_move(text):
    found = candidates(sealed(), "Ežys", text)
    assert {move.targets for move in found} == {OUTPOST.targets, SUPPLY.targets}


def test_a_neutral_resource_that_he_names_is_offered_without_the_others():
    table = Table()
    table.do("open_turn", neutral=["Bažnyčios parama", "Androidų gamykla"])
    text = "Gal pulsiu neutralų resursą „Androidų gamykla“, dar nežinau"
    (move,) = candidates(table, "Ežys", text)
    assert move.targets == (target(None, "Androidų gamykla"),)


def fighting():
    table = sealed()
    table.pm("Bitė", OUTPOST)
    table.pm("Aras", attack("Cezaris"))
    return table.steps("close_sealed", "close_planning")


def test_a_report_with_no_winner_offers_both_of_its_own_battle():
    found = candidates(fighting(), "Bitė", "Sužaidėm su Aru, 5:3")
    assert {(move.battle, move.winner) for move in found} == {("1.1", "Aras"), ("1.1", "Bitė")}


@pytest.mark.parametrize("text", ["gg", "Ačiū už žaidimą, buvo smagu", "Taip, pelnytai"])
def test_a_losers_remark_on_a_report_that_counts_raises_no_question(text):
    table = fighting()
    table.post("Bitė", table.result("1.1", "Bitė", (5, 1)))
    table.post("Aras", text)
    assert table.state.questions == {}


def test_another_score_reaches_the_master_although_he_has_a_second_battle():
    table = fighting()
    table.post("Bitė", table.result("1.1", "Bitė", (5, 1)))
    table.post("Aras", "Buvo 5:2, pamiršai mano tašką už dažymą. Bet esmės nekeičia.")
    objected = [question.cause.code for question in table.state.questions.values()] == ["objection"]
    assert objected != (table.state.battles["1.1"].status == "disputed")


def test_a_win_in_one_of_two_battles_offers_a_win_in_each():
    found = candidates(fighting(), "Aras", "Laimėjau 5:3")
    assert {(move.battle, move.winner) for move in found} == {("1.1", "Aras"), ("1.2", "Aras")}
