"""How long the reader takes over ordinary messages, and over very long ones."""

import time

from parsers.moves import read
from parsers.pack import builtin_pack
from rules.state.reader_view import Utterance
from tests.bench.campaign import SIZES
from tests.bench.figure import Figure
from tests.parsers.moves.club import WORLD
from tests.parsers.moves.corpus import SETS, load_set, make_cast, make_scene

SYLLABLES = ["ba", "dro", "gi", "ke", "lu", "mo", "ne", "pi", "ska", "tu", "vo"]
FILLERS = {
    "a battle report": "Su Jogaila pradėjom 18:30, jis pelnė 2 SPT, aš +1 už dažymą, 3:2 man. ",
    "attacks with no full stop": "puolu Bonio restoraną ir Stasio forpostą ",
}


def measure():
    """Processor time. One millisecond a message is a thousand messages a second."""
    for players in SIZES:
        yield Figure(f"Read a message, {players} players", per_message(players), "ms")
    for name, filler in FILLERS.items():
        for size in (16, 64):
            yield Figure(f"Read {size} KB of {name}", milliseconds(filler, size * 1024), "ms")


def per_message(players):
    """One pass over the first labelled set, by a reader that has been running on another."""
    world = grown(players)
    cast = make_cast(world)
    cases = load_set(SETS / "01")
    scenes = {phase: make_scene(world, phase, cast) for phase in {s.phase for _, _, s in cases}}
    for _, utterance, scene in load_set(SETS / "02"):
        read(utterance, scenes[scene.phase])
    start = time.process_time()
    for _, utterance, scene in cases:
        read(utterance, scenes[scene.phase])
    return 1000 * (time.process_time() - start) / len(cases)


def grown(size):
    """The club with more players, each of whom attacks the next."""
    resources = [resource.name for resource in builtin_pack().resources]
    names = [f"{a}{b}{c}nas".title() for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES]
    names = names[::3][: size - len(WORLD["players"])]
    hands = [[resources[(at + n) % len(resources)] for n in range(3)] for at in range(len(names))]
    return WORLD | {
        "players": WORLD["players"]
        + [{"name": name, "resources": hand} for name, hand in zip(names, hands, strict=True)],
        "battles": WORLD["battles"]
        + [
            {"attacker": names[at - 1], "defender": name, "resource": hands[at][0]}
            for at, name in enumerate(names)
        ],
    }


def milliseconds(filler, length):
    utterance = Utterance("pm", "Stasys", "", (filler * length)[:length])
    scenes = [make_scene(WORLD, phase) for phase in ("sealed", "execution")]
    start = time.process_time()
    for scene in scenes:
        read(utterance, scene)
    return 1000 * (time.process_time() - start) / len(scenes)
