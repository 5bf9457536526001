"""The club of the first labelled set, and a one-line way to state a reading."""

import json
from functools import cache

from parsers.moves import read
from rules.state.reader_view import Utterance
from tests.parsers.moves.corpus import SETS, make_scene

WORLD = json.loads((SETS / "01" / "world.json").read_text(encoding="utf-8"))


@cache
def scene(phase):
    return make_scene(WORLD, phase)


def say(phase, author, text, subject=""):
    """A letter in the sealed round, and a post at other times."""
    channel = "pm" if phase == "sealed" and author != WORLD["master"] else "post"
    return Utterance(channel, author, subject, text)


def hear(phase, author, text, subject="", vocabulary=None):
    return read(say(phase, author, text, subject), scene(phase), vocabulary)


def wordings():
    """Each line of wordings.txt as (its brief reading, the utterance, the scene)."""
    for line in (SETS.parent / "wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        phase, author, text, expected = line.split(" | ")
        subject = "3 ėjimas" if phase == "sealed" else ""
        yield expected, say(phase, author, text, subject), scene(phase)


def brief(reading):
    match reading.kind:
        case "attack":
            return " + ".join(f"{t.player or 'neutral'}/{t.resource}" for t in reading.targets)
        case "result":
            score = "{}:{}".format(*reading.score) if reading.score else "-"
            return f"{reading.attacker}-{reading.defender} {score} {reading.winner}"
        case "join":
            return f"join {reading.faction}"
    return reading.kind
