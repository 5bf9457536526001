"""The labelled sets, kept as regression data. They are model-written and model-labelled."""

from collections import Counter

import pytest

from parsers.moves import read
from tests.parsers.moves.club import brief, wordings
from tests.parsers.moves.corpus import SETS, grade, load_set

FOLDERS = sorted(SETS.iterdir())
NEEDED = {"01": 0.97, "30": 0.93, "41": 0.92} | dict.fromkeys(("26", "28", "29"), 0.75)
"""The last three are made of rare kinds of move, and of chatter that imitates moves."""


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_nothing_is_misread_little_is_asked_and_each_move_or_doubt_shows_its_words(folder):
    grades = {}
    for case, utterance, scene in load_set(folder):
        reading = read(utterance, scene)
        grades[case["id"]] = grade(case["expect"], reading)
        assert reading.evidence or reading.kind == "chatter", case["id"]
        for found in reading.evidence:
            assert getattr(utterance, found.part)[found.start : found.end] == found.words
    assert [name for name, outcome in grades.items() if outcome == "misread"] == []
    needed = NEEDED.get(folder.name, 0.95)
    assert Counter(grades.values())["right"] >= needed * len(grades)


def test_assorted_wordings():
    got = {said.text: brief(read(said, scene)) for _, said, scene in wordings()}
    assert got == {said.text: expected for expected, said, _ in wordings()}
