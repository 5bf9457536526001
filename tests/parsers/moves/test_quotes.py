"""Quoted words are not the author's."""

import pytest

from tests.parsers.moves.club import brief, hear

ATTACK = "Puolu Stasio forpostą."


@pytest.mark.parametrize(
    "text",
    ["> {}\nDrąsu.", "Na\n >>{}", "Aras rašė:\n{}[/quote] Drąsu.", "[quote=Aras]\n{}\nDrąsu."],
)
def test_a_quoted_move_is_no_move(text):
    assert hear("open", "Rytas", text.format(ATTACK)).kind == "chatter"


@pytest.mark.parametrize(
    "text", ["> Kas laisvas?\n{}", "Kas laisvas?[/quote]{}", "> {} <", ">:( {}", "-> {}"]
)
def test_a_move_beside_a_quote_or_an_arrow_keeps_its_place(text):
    reading = hear("open", "Rytas", text := text.format(ATTACK))
    assert brief(reading) == "Stasys/Forpostas"
    assert reading.evidence[0].start == text.index(ATTACK)
