"""The barest forms of a move are read by rule, so no retraining, pack or roster can lose them."""

import pytest

from parsers.moves import load_vocabulary
from parsers.moves.message import analyse
from parsers.moves.plain import plain_move
from rules.facts.readings import Attack, Result, Target
from rules.state.reader_view import Utterance
from tests.parsers.moves.club import brief, say, scene
from tests.parsers.moves.corpus import make_scene
from tests.parsers.moves.deals import ACCUSATIVES, deal


def by_rule(utterance, where):
    guess = plain_move(analyse(utterance, where, load_vocabulary()))
    return guess and guess.reading


@pytest.mark.parametrize("seed", range(20))
def test_the_declaration_that_the_announcements_teach(seed):
    _, names, world = deal(seed)
    where = make_scene(world, "sealed")
    for owner in names[1:]:
        for resource in where.hands[owner]:
            for text in (
                f"2 ėjimas. Puolu žaidėją {ACCUSATIVES[owner]}, resursą {resource}.",
                f"Turn 2. I attack player {owner} for resource {resource}.",
            ):
                expected = Attack(targets=[Target(player=owner, resource=resource)])
                assert by_rule(Utterance("pm", names[0], "", text), where) == expected, text


@pytest.mark.parametrize("seed", range(20))
def test_a_report_with_the_opponent_the_stake_and_the_score(seed):
    where = make_scene(deal(seed)[2], "execution")
    for battle in where.battles[:3]:
        me, other = battle.sides
        sides = {"battle": battle.number, "attacker": me, "defender": other}
        lithuanian = f"Mūšis prieš {ACCUSATIVES[other]} dėl resurso „{battle.resource}“."
        english = f"Battle against {other} for {battle.resource}."
        for text, winner, score in (
            (f"{lithuanian} Laimėjau 17:4.", me, (17, 4)),
            (f"{lithuanian} Pralaimėjau 5:2.", other, (2, 5)),
            (f"{lithuanian} Lygiosios 0:0.", other, (0, 0)),
            (f"{english} I won 2-1.", me, (2, 1)),
            (f"{english} I lost 1-2.", other, (1, 2)),
        ):
            expected = Result(winner=winner, score=score, **sides)
            assert by_rule(Utterance("post", me, "", text), where) == expected, text


@pytest.mark.parametrize(
    ("phase", "author", "text", "expected"),
    [
        ("open", "Rytas", "Sveiki, puolu Kebabų kioską. Ačiū!", "Mindaugas/Kebabų kioskas"),
        ("open", "Rytas", "Puolu kioską", "Mindaugas/Kebabų kioskas"),
        ("open", "Rytas", "Puolu gamyklą", None),
        ("open", "Rytas", "Puolu Bonio restoraną?", None),
        ("open", "Rytas", "Kitą ėjimą puolu Bonio restoraną", None),
        ("open", "Rytas", "They sit out this turn", None),
        ("execution", "Stasys", "Laimėjau 5:2", "Stasys-Jogaila 5:2 Stasys"),
        ("execution", "Rytas", "Laimėjau prieš Živilę 5:2", None),
        ("execution", "Rytas", "Gynyboje pralaimėjau 2:5", "Živilė-Rytas 5:2 Živilė"),
        ("execution", "Rytas", "Živilė gynėsi, laimėjau 5:2", None),
        ("execution", "Stasys", "Laimėjau prieš Darių 5:2", None),
        ("execution", "Stasys", "Nelaimėjau 5:2", None),
        ("execution", "Stasys", "Laimėjau 3:3", None),
        ("execution", "Stasys", "Lygiosios 5:2", None),
        ("execution", "Stasys", "Antrą ėjimą laimėjau 5:2", None),
        ("execution", "Stasys", "Laimėjau 5:2 šachmatais", None),
    ],
)
def test_anything_more_or_less_is_left_to_the_model(phase, author, text, expected):
    reading = by_rule(say(phase, author, text), scene(phase))
    assert (reading and brief(reading)) == expected
