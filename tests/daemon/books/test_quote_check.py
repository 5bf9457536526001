"""Quotes that lack one of their tags."""

import pytest

from tests.rules.play import open_round, pairs

ATTACK = "Puolu Ežio Sultono palankumą."


@pytest.mark.parametrize(
    "text",
    [
        "[quote]{}\nsėkmės",
        "[quote]{} Sėkmės!",
        "[quote=Aras]Aras rašė:\n{}\nsėkmės",
        "[quote=[LT]Aras]{}\nsėkmės",
        "Aras rašė:\n{}[/quote]sėkmės",
    ],
)
def test_a_quote_that_lacks_a_tag_is_no_move(text):
    table = open_round()
    table.post("Aras", ATTACK)
    table.post("Bitė", text.format(ATTACK))
    assert [outcome.author for outcome in table.state.outcomes if outcome.author] == ["Aras"]


@pytest.mark.parametrize("text", ["[quote]{}\n", "{}[/quote]"])
def test_a_move_after_such_a_quote_counts(text):
    table = open_round()
    table.post("Aras", ATTACK)
    table.post("Bitė", text.format(ATTACK) + "Puolu Cezario Žvalgybos tinklą.")
    assert pairs(table) == [("Aras", "Ežys"), ("Bitė", "Cezaris")]
