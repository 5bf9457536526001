"""No text makes the reader fail."""

import random
from dataclasses import replace
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.moves import alias_to_learn, read
from rules.facts.pack import Named
from rules.state.reader_view import Phase, Utterance
from tests.parsers.moves.club import scene
from tests.parsers.moves.corpus import SETS, load_set

PHASES = get_args(Phase)
AUTHORS = ["Rytas", "Stasys", "Magyar", "Jogaila", "null", "Praeivis"]
ANY_TEXT = st.text(st.characters(), max_size=60)
WORDS = [word for _, each, _ in load_set(SETS / "01") for word in each.text.split()]


def check(utterance, where):
    reading = read(utterance, where)
    assert reading == read(utterance, where)
    for found in reading.evidence:
        assert getattr(utterance, found.part)[found.start : found.end] == found.words
    for move in getattr(reading, "candidates", ())[:1]:
        learnt = alias_to_learn(utterance, where, move)
        assert learnt is None or learnt[1] in utterance.subject + utterance.text


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.lists(ANY_TEXT | st.sampled_from(WORDS), max_size=12).map(" ".join),
    ANY_TEXT,
    st.sampled_from(PHASES),
    st.sampled_from(AUTHORS),
)
def test_any_unicode_is_read(text, subject, phase, author):
    check(Utterance("pm", author, subject, text), scene(phase))


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(ANY_TEXT.filter(str.strip))
def test_any_handle_can_be_on_the_roster(handle):
    base = scene("sealed")
    player = Named.model_construct(name=handle, aliases=())
    where = replace(base, cast=replace(base.cast, players=(*base.cast.players, player)))
    check(Utterance("pm", "Rytas", "", f"Puolu {handle}, Forpostą"), where)


def test_real_words_in_any_order_are_read():
    chance = random.Random(4)
    for _ in range(500):
        subject, text = (" ".join(chance.choices(WORDS, k=chance.randrange(n))) for n in (4, 25))
        utterance = Utterance(chance.choice(["pm", "post"]), chance.choice(AUTHORS), subject, text)
        check(utterance, scene(chance.choice(PHASES)))


def test_a_move_is_found_at_the_end_of_the_longest_message_that_the_forum_takes():
    story = "Kariai ilgai žygiavo per pelkes. " * 1900
    reading = read(Utterance("pm", "Rytas", "", story + "Puolu Stasio forpostą."), scene("sealed"))
    assert reading.kind == "attack"
