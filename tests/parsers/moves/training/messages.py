"""All that the model is trained on: the sets, the wordings, the drills, and variations of them."""

import json
import random
import re
import unicodedata
from dataclasses import replace
from functools import cache

from tests.parsers.moves.club import wordings
from tests.parsers.moves.corpus import SETS, load_set, make_cast, make_scene
from tests.parsers.moves.deals import deal
from tests.parsers.moves.training.drills import drills

SALADS = 1500
DEALS = range(100, 125)
"""None of which the tests use."""


def messages(held_out=()):
    """Yields (expected, utterance, scene), always the same."""
    chance = random.Random(0)
    folders = [folder for folder in sorted(SETS.iterdir()) if folder.name not in held_out]
    cases = [(folder, *case) for folder in folders for case in load_set(folder)]
    worlds = {f: json.loads((f / "world.json").read_text(encoding="utf-8")) for f in folders}
    clubs = {folder: _club(world) for folder, world in worlds.items()}
    talk = [said.text for _, case, said, _ in cases if _is_small_talk(case, said)]
    for folder, case, said, scene in cases:
        yield case["expect"], said, scene
        if chance.random() < (0.25 if folder.name.isdigit() else 0.8):  # The latter are scarce.
            yield case["expect"], _varied(said, talk, chance), scene
        if _is_small_talk(case, said) and len(words := said.text.split()) > 5:
            # A club's resources have everyday names.
            thing = chance.choice(chance.choice(scene.cast.pack.resources).name.lower().split())
            words.insert(chance.randrange(2, len(words)), thing)
            yield case["expect"], replace(said, text=" ".join(words)), scene
        if chance.random() < 0.12:
            yield from _out_of_phase(case["expect"], said, scene, clubs[folder], chance)
    for brief, said, scene in wordings():
        yield from [(_expected(brief), said, scene)] * 7
        yield from [(_expected(brief), replace(said, subject=""), scene)] * 2
    for expected, said, scene in drills(
        [*clubs.values(), *(_club(deal(n)[2]) for n in DEALS)], chance
    ):
        yield expected, _varied(said, talk, chance) if chance.random() < 0.3 else said, scene
    yield from _salads(cases, chance)


def _club(world):
    cast = make_cast(world)

    @cache
    def scene(phase, with_battles):
        fought = make_scene(world, "execution", cast).battles
        alone = make_scene(world, phase, cast)
        return replace(alone, battles=fought) if with_battles else alone

    return scene


def _is_small_talk(case, said):
    return "everyday" in case.get("tags", ()) and not re.search(r"\d|(?<=\w )[A-Z]", said.text)


def _varied(said, talk, chance):
    """Returns the message with small talk beside it, or typed in a hurry."""
    text = said.text
    if chance.random() < 0.3 and len(text) > 20:
        pieces = [text, chance.choice(talk)]
        return replace(said, text="\n".join(pieces[:: chance.choice([1, -1])]))
    if chance.random() < 0.7:
        text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    if chance.random() < 0.6:
        text = text.lower()
    if chance.random() < 0.5:
        text = re.sub(r"[,.!](?= |$)", "", text)
    if chance.random() < 0.25 and (
        places := list(re.finditer(r"(?<=[a-z]{2})[a-z]{2}(?=[a-z])", text))
    ):
        slip = chance.choice(places)
        text = (
            text[: slip.start()] + chance.choice([slip[0][::-1], slip[0][0]]) + text[slip.end() :]
        )
    return replace(said, text=text)


def _out_of_phase(expected, said, scene, club, chance):
    """Yields the message as it may also come: by the other channel, or beside a late battle."""
    kind = expected["kind"]
    if scene.phase == "execution" and kind in ("result", "confirm", "dispute"):
        late = kind == "result" and chance.random() < 0.5
        moved = club(chance.choice(["sealed", "open"]), True) if late else scene
        yield expected, replace(said, channel=chance.choice(["pm", "post"])), moved
    elif scene.phase in ("sealed", "open"):
        yield expected, said, club(scene.phase, True)


def _salads(cases, chance):
    """Yields runs of the words of chatter, which stand in for prose about anything at all."""
    chatter = [
        (said, scene) for _, case, said, scene in cases if case["expect"]["kind"] == "chatter"
    ]
    words = [word for said, _ in chatter for word in said.text.split() if not word[0].isdigit()]
    rare = sorted({word for word in words if word.islower()})
    for _ in range(SALADS):
        said, scene = chance.choice(chatter)
        picked = [chance.choice(chance.choice([words, rare])) for _ in range(chance.randint(3, 24))]
        # Real prose has many words that the model has never met.
        picked = [w[:3] + chance.choice(rare)[3:] if chance.random() < 0.2 else w for w in picked]
        yield (
            {"kind": "chatter"},
            replace(said, subject="", text=" ".join(picked).capitalize()),
            scene,
        )


def _expected(brief):
    """Returns the label that a line of wordings.txt states briefly."""
    if result := re.fullmatch(r"(.+?)-(.+) (?:-|(\d+):(\d+)) (.+)", brief):
        attacker, defender, first, second, winner = result.groups()
        score = first and [int(first), int(second)]
        return {
            "kind": "result",
            "attacker": attacker,
            "defender": defender,
            "winner": winner,
            "score": score,
        }
    if "/" in brief:
        pairs = (each.split("/") for each in brief.split(" + "))
        targets = [{"player": None if p == "neutral" else p, "resource": r} for p, r in pairs]
        return {"kind": "attack", "targets": targets}
    kind, _, faction = brief.partition(" ")
    return {"kind": kind, "faction": None if faction == "None" else faction}
