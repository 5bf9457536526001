"""The forms that the announcements teach are read rightly, whoever plays for whatever."""

from dataclasses import replace

import pytest

from parsers.moves import read
from rules.facts.readings import Attack, Deflect, Result, Target, Withdraw, meaning
from rules.state.reader_view import Utterance
from tests.parsers.moves.corpus import make_scene
from tests.parsers.moves.deals import ACCUSATIVES, RED_HAND, deal

ORDINALS = ["Pirmas", "Antras", "Trečias", "Ketvirtas", "Penktas", "Šeštas", "Septintas"]


def phrase(target):
    if target.player is None:
        return f"nepriklausomą resursą „{target.resource}“"
    return f"{ACCUSATIVES[target.player]}, resursą „{target.resource}“"


def check(scene, author, subject, text, expected):
    for channel in ("pm", "post"):
        reading = read(Utterance(channel, author, subject, text), scene)
        assert meaning(reading) == meaning(expected), (author, text)


@pytest.mark.parametrize("seed", range(20))
def test_a_declaration_in_the_taught_form(seed):
    chance, names, world = deal(seed)
    for phase in ("sealed", "open", "execution", "between"):
        scene = make_scene(world, phase)
        targets = [Target(player=p, resource=r) for p, hand in scene.hands.items() for r in hand]
        targets += 4 * [Target(player=None, resource=name) for name in scene.neutral]
        for _ in range(6):
            author, turn = chance.choice([*names, "Praeivis"]), chance.randrange(len(ORDINALS))
            one, two = chance.choices(targets, k=2)
            subject, text = f"{ORDINALS[turn]} ėjimas", f"Puolu {phrase(one)}."
            check(scene, author, subject, text, Attack(targets=[one], turn=turn + 1))
            check(scene, author, f"RE: {subject}", text, Attack(targets=[one]))
            check(scene, author, "", f"{subject}. {text}", Attack(targets=[one], turn=turn + 1))
            both = f"Puolu {phrase(one)} ir {phrase(two)}."
            check(scene, author, "", both, Attack(targets=[one, two]))
            for words, relation in (
                ("Apsigalvojau. Puolu", "instead"),
                ("Taip pat puolu", "as_well"),
                ("Dar puolu", "as_well"),
                ("Puolu ir", "as_well"),
                ("Puolu dar ir", "as_well"),
                ("Vietoj to puolu", "instead"),
            ):
                text = f"{words} {phrase(one)}."
                expected = Attack(targets=[one], relation=relation, turn=turn + 1)
                check(scene, author, subject, text, expected)
            check(scene, author, subject, "Šį ėjimą nieko nepuolu.", Withdraw())
            card = "Naudoju resursą „Apgaulingas planavimas“: tegul renkasi kitą taikinį."
            check(scene, author, subject, card, Deflect())


@pytest.mark.parametrize("seed", range(20))
def test_a_report_in_the_taught_form(seed):
    chance, names, world = deal(seed)
    # A battle that was carried over is reported while the next turn is being planned.
    phase = chance.choice(["execution", "between", "sealed", "open"])
    scene = replace(make_scene(world, "execution"), phase=phase)
    for battle in scene.battles:
        stake = f" dėl resurso „{battle.resource}“" if battle.resource else ""

        def result(winner, score, battle=battle):
            sides = {"attacker": battle.attacker, "defender": battle.defender}
            return Result(battle=battle.number, winner=winner, score=score, **sides)

        for side in battle.sides:
            other, step = battle.opponent(side), 1 if side == battle.attacker else -1
            high, low = chance.randint(4, 12), chance.randint(0, 3)
            won = result(side, (high, low)[::step])
            told = (
                f"Mūšį {battle.attacker} – {battle.defender}{stake} laimėjo {side}, {high}:{low}."
            )
            for author in ("null", names[-1], "Praeivis"):
                check(scene, author, "", told, won)
            if side == RED_HAND:
                continue
            head = f"Mūšis prieš {ACCUSATIVES.get(other, 'Raudonąją ranką')}{stake}."
            check(scene, side, "Rezultatas", f"{head} Laimėjau {high}:{low}.", won)
            lost = result(other, (low, high)[::step])
            check(scene, side, "", f"{head} Pralaimėjau {low}:{high}.", lost)
            drawn = result(battle.defender, (low, low))
            check(scene, side, "", f"{head} Lygiosios {low}:{low}.", drawn)
