"""Fits the second opinion's weights to the labelled sets: `python -m tests.parsers.moves.train`.

It is seeded, so the same sets and the same reader give the same file.
"""

from collections import Counter
from math import sqrt
from random import Random

from parsers.moves import load_vocabulary
from parsers.moves.message import analyse
from parsers.moves.opinion import KINDS, UNIT, WEIGHTS, likelihoods
from parsers.moves.opinion.traits import traits
from tests.parsers.moves.club import wordings
from tests.parsers.moves.corpus import SETS, load_set

ROUNDS, STEP = 12, 0.12
RAREST = 4
"""A trait that fewer messages have would only learn those messages by heart."""
LEFT_OUT = 0.25
"""The share of its traits that a message loses each time, as if they were unknown words."""
FAINTEST = 3


def examples():
    sets = (case for folder in sorted(SETS.iterdir()) for case in load_set(folder))
    cases = [(case["expect"]["kind"], *rest) for case, *rest in sets]
    # Twice, since each stands for a rule, and the sets have few of its like.
    cases += [(_kind(brief), *rest) for brief, *rest in wordings()] * 2
    return [
        (sorted(traits(analyse(utterance, scene, load_vocabulary()))), kind)
        for kind, utterance, scene in cases
    ]


def _kind(brief):
    first = brief.split()[0]
    return first if first in KINDS else "attack" if "/" in brief else "result"


def fit(labelled):
    """AdaGrad on the logistic loss."""
    seen = Counter(trait for found, _ in labelled for trait in found)
    weights = {trait: [0.0] * len(KINDS) for trait, count in seen.items() if count >= RAREST}
    squares = {trait: [0.1] * len(KINDS) for trait in weights}
    dice = Random(1)
    for _ in range(ROUNDS):
        for found, kind in dice.sample(labelled, len(labelled)):
            kept = [trait for trait in found if trait in weights and dice.random() > LEFT_OUT]
            for at, likelihood in enumerate(likelihoods(kept, weights)):
                error = (KINDS[at] == kind) - likelihood
                for trait in kept if abs(error) > 0.001 else ():
                    squares[trait][at] += error**2
                    weights[trait][at] += UNIT * STEP * error / sqrt(squares[trait][at])
    rows = {t: [round(w * (1 - LEFT_OUT)) for w in row] for t, row in sorted(weights.items())}
    telling = {trait: row for trait, row in rows.items() if max(map(abs, row)) >= FAINTEST}
    return {trait: [weight - min(row) for weight in row] for trait, row in telling.items()}


if __name__ == "__main__":
    rows = {"trait": KINDS} | fit(examples())
    lines = ("\t".join([trait, *map(str, row)]) + "\n" for trait, row in rows.items())
    WEIGHTS.write_text("".join(lines), encoding="utf-8")
    print(f"{len(rows) - 1} traits")
