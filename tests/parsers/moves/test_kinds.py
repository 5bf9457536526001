"""Kinds of message that were once misread, each in several wordings, in a club of their own."""

import json
from pathlib import Path

from parsers.moves import read
from rules.state.reader_view import Utterance
from tests.parsers.moves.club import brief
from tests.parsers.moves.corpus import make_scene

FOLDER = Path(__file__).parent / "kinds"


def test_each_is_read_or_where_marked_with_a_question_mark_asked_about():
    world = json.loads((FOLDER / "world.json").read_text(encoding="utf-8"))
    wrong = {}
    for line in (FOLDER / "messages.txt").read_text(encoding="utf-8").splitlines()[1:]:
        phase, author, text, expected = line.split(" | ")
        said = Utterance(
            "pm" if phase == "sealed" else "post", author, "", text.replace("\\n", "\n")
        )
        got = brief(read(said, make_scene(world, phase)))
        if got != expected.rstrip("?") and not (got == "unclear" and expected.endswith("?")):
            wrong[text] = got
    assert wrong == {}
