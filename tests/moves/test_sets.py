"""The labelled sets, kept as regression data. They are model-written and model-labelled."""

from collections import Counter
from pathlib import Path

import pytest

from parsers.moves import read
from tests.moves.club import brief, hear
from tests.moves.corpus import SETS, grade, load_set

FOLDERS = sorted(SETS.iterdir())
NEEDED = {"01": 0.97}
WORDINGS = (Path(__file__).parent / "wordings.txt").read_text(encoding="utf-8").splitlines()[1:]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_nothing_is_misread_and_little_is_asked(folder):
    grades = {case["id"]: grade(case["expect"], read(*rest)) for case, *rest in load_set(folder)}
    assert [name for name, outcome in grades.items() if outcome == "misread"] == []
    needed = NEEDED.get(folder.name, 0.95)
    assert Counter(grades.values())["right"] >= needed * len(grades)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_move_and_every_doubt_shows_the_words_that_it_rests_on(folder):
    for case, utterance, scene in load_set(folder):
        reading = read(utterance, scene)
        assert reading.evidence or reading.kind == "chatter", case["id"]
        for found in reading.evidence:
            assert getattr(utterance, found.part)[found.start : found.end] == found.words


def test_assorted_wordings():
    rows = [line.split(" | ") for line in WORDINGS]
    got = {
        text: brief(hear(phase, author, text, "3 ėjimas" if phase == "sealed" else ""))
        for phase, author, text, _ in rows
    }
    assert got == {text: expected for _, _, text, expected in rows}
