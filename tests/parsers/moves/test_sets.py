"""The labelled sets, all model-written and model-labelled.

The model was trained on all but the held-out and the frozen ones, so the rest only guard against
changes to what surrounds it.
"""

from collections import Counter

import pytest

from parsers.moves import read
from tests.parsers.moves.club import brief, wordings
from tests.parsers.moves.corpus import FROZEN, HELD_OUT, SETS, grade, load_set, totals

SAMPLE = 25
"""Of each set that was trained on."""
MOST_WORDINGS_ASKED = 7
FROZEN_BARS = {
    "lithuanian": (268, 0),
    "careless": (204, 1),
    "english": (197, 3),
    "fresh-lithuanian": (263, 3),
    "fresh-english": (188, 3),
}
"""The fewest right, and the most misread. They are set anew with each trained model."""


def test_little_is_misread_or_asked_and_each_move_or_doubt_shows_its_words():
    grades = Counter()
    for folder in sorted(SETS.iterdir()):
        for case, utterance, scene in load_set(folder)[:SAMPLE] * (folder.name not in HELD_OUT):
            reading = read(utterance, scene)
            grades[grade(case["expect"], reading)] += 1
            assert reading.evidence or reading.kind == "chatter", case["id"]
            for found in reading.evidence:
                assert getattr(utterance, found.part)[found.start : found.end] == found.words
    assert grades["misread"] == 0
    assert grades["right"] >= 0.97 * grades.total()


@pytest.mark.parametrize("name", FROZEN_BARS)
def test_a_frozen_set_is_read_no_worse_than_before(name):
    right, misread = FROZEN_BARS[name]
    grades = totals(FROZEN / name)
    assert grades["right"] >= right
    assert grades["misread"] <= misread


def test_assorted_wordings_are_read_or_for_a_few_offered_first():
    asked = []
    for expected, said, scene in wordings():
        reading = read(said, scene)
        if reading.kind == "unclear" != expected:
            asked.append(said.text)
            reading = reading.candidates[0]
        assert brief(reading) == expected, said.text
    assert len(asked) <= MOST_WORDINGS_ASKED, asked
