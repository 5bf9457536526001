"""Labelled messages: a folder with world.json and messages.jsonl.

`python -m tests.parsers.moves.corpus FOLDER...` prints what the reader gets wrong, and its figures.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from parsers.moves import read
from parsers.pack import builtin_pack
from rules.facts.battle import Battle
from rules.facts.pack import Amendment, Named
from rules.facts.readings import Target, meaning
from rules.state.reader_view import Cast, Scene, Utterance

SETS = Path(__file__).parent / "sets"
HELD_OUT = ("41", "42")
"""The sets that training leaves out, to choose thresholds on."""
FROZEN = Path(__file__).parent / "frozen"
"""Sets that nothing is trained or tuned on. Only their totals are ever shown."""


def make_cast(world):
    return Cast(
        master=Named(name=world["master"], aliases=world["master_aliases"]),
        players=tuple(
            Named(name=p["name"], aliases=p.get("aliases", ())) for p in world["players"]
        ),
        pack=builtin_pack().amended(Amendment(resources=world["extra_resources"])),
    )


def make_scene(world, phase, cast=None):
    hands = {player["name"]: player["resources"] for player in world["players"]}
    battles = [
        Battle(
            turn=world["turn"],
            number=f"{world['turn']}.{number}",
            attacker=battle["attacker"],
            defender=battle["defender"],
            stake=_stake(battle, hands),
        )
        for number, battle in enumerate(world["battles"], 1)
    ]
    return Scene(
        cast=cast or make_cast(world),
        turn=world["turn"],
        phase=phase,
        hands=hands,
        factions={player["name"]: player.get("faction") for player in world["players"]},
        neutral=[] if phase == "registration" else world["neutral"],
        battles=battles if phase in ("execution", "between") else [],
    )


def _stake(battle, hands):
    if battle["resource"] is None:
        return None
    held = battle["resource"] in hands.get(battle["defender"], ())
    return Target(player=battle["defender"] if held else None, resource=battle["resource"])


def load_set(folder):
    """Each message as (its line, the utterance, the scene)."""
    world = json.loads((folder / "world.json").read_text(encoding="utf-8"))
    lines = (folder / "messages.jsonl").read_text(encoding="utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line]
    cast = make_cast(world)
    scenes = {phase: make_scene(world, phase, cast) for phase in {c["phase"] for c in cases}}
    return [
        (c, Utterance(c["channel"], c["author"], c["subject"], c["text"]), scenes[c["phase"]])
        for c in cases
    ]


def grade(expected, reading):
    """ "right", "asked" for a needless question, or "misread"."""
    got = reading.model_dump(mode="json")
    if all(_same(key, value, got.get(key)) for key, value in expected.items()):
        return "right"
    return "asked" if reading.kind == "unclear" else "misread"


def _same(key, expected, got):
    if key == "targets" and got:
        return len(expected) == len(got) and all(target in got for target in expected)
    return expected == got


def totals(folder):
    """Counts each grade in a set, and as "answerable" the questions that one answer puts right."""
    tally = Counter()
    for case, said, scene in load_set(folder):
        expected, reading = case["expect"], read(said, scene)
        tally[outcome := grade(expected, reading)] += 1
        if outcome == "asked":
            offered = any(grade(expected, move) == "right" for move in reading.candidates)
            tally["answerable"] += offered or expected["kind"] == "chatter"
    return tally


def print_errors(folder):
    for case, utterance, scene in load_set(folder):
        reading = read(utterance, scene)
        if (outcome := grade(case["expect"], reading)) != "right":
            print(outcome, case["id"], scene.phase, case["author"], repr(case["text"]), sep=" | ")
            print("   expected", *case["expect"].values(), "| got", *meaning(reading).values())


def main(folders):
    for folder in map(Path, folders):
        if folder.resolve().parent != FROZEN.resolve():
            print_errors(folder)
        tally = totals(folder)
        total = tally.total() - tally["answerable"]
        print(
            f"{folder.name}: {tally['right'] / total:.1%} right, {tally['asked']} asked "
            f"needlessly, {tally['misread']} of {total} misread or missed, "
            f"{(tally['right'] + tally['answerable']) / total:.1%} right after one answer"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
