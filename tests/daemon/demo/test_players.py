from random import Random

import pytest

from daemon.books.ingest import ingest
from daemon.demo.voices import club, person
from parsers.pack import builtin_pack
from rules.facts.messages import Message
from rules.facts.readings import Chatter
from tests.bench.campaign import THREADS, journal


@pytest.mark.parametrize(
    "forms",
    [
        ("Aras", "Arą", "Aro", "Arui"),
        ("Bitė", "Bitę", "Bitės", "Bitei"),
        ("Ežys", "Ežį", "Ežio", "Ežiui"),
        ("Herkus", "Herkų", "Herkaus", "Herkui"),
        ("Raudonoji ranka", "Raudonąją ranką", "Raudonosios rankos", "Raudonajai rankai"),
        ("kazak_77",) * 4,
    ],
)
def test_names_are_declined(forms):
    assert tuple(person("foe", forms[0]).values()) == forms


def test_the_players_know_the_pack():
    catalogue = builtin_pack().catalogue.keys()
    assert club().accusative.keys() == catalogue
    assert {name for player in club().players for name in player.resources} <= catalogue


def test_some_write_without_diacritics():
    lines = [player.write("withdraw", Random(1)) for player in club().players]
    assert {line.isascii() for line in lines} == {True, False}


def test_a_simulated_campaign_repeats_and_no_move_in_it_passes_for_small_talk():
    entries = journal(players=12, turns=3)
    assert entries == journal(players=12, turns=4)[: len(entries)]
    state = ingest(entries).state
    assert (state.turn, state.phase) == (3, "between")
    said = [e for e in entries if isinstance(e, Message) and e.thread != THREADS["discussion"]]
    moves = [message for message in said if message.subject not in club().lines["asking"]]
    assert len(moves) > 60
    assert [m.text for m in moves if isinstance(state.messages[m.ref].reading, Chatter)] == []
