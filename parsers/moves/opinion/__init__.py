"""A second opinion, from how such messages were labelled in the sets.

It is a logistic regression over a message's traits. It knows kinds of reading and no targets or
scores, and it goes wrong in other places than the rules do, which is all that it is for.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import exp

from parsers.moves.message import AnalysedMessage
from parsers.moves.opinion.traits import traits

KINDS = (
    "attack", "withdraw", "deflect", "result", "confirm", "dispute", "join", "chatter", "unclear"
)  # fmt: skip
UNIT = 20
"""A weight of 1, as it is stored."""
_SURE = {"chatter": 0.98, "attack": 0.93, "deflect": 0.9, "confirm": 0.75, "dispute": 0.75}
"""Lower where an error costs less: neither of the last two gives anybody a point."""
WEIGHTS = files(__name__).joinpath("weights.tsv")

Weights = Mapping[str, Sequence[float]]
"""By trait, one for each of the kinds. Only differences count, so the least is stored as 0."""


@lru_cache(maxsize=1)
def opinion(message: AnalysedMessage) -> dict[str, float]:
    """How likely each kind of reading is."""
    return dict(zip(KINDS, likelihoods(traits(message), _weights()), strict=True))


def is_sure(message: AnalysedMessage, kind: str) -> bool:
    """Enough to stand in for a verb that the vocabulary lacks."""
    return opinion(message)[kind] >= _SURE[kind]


def likelihoods(found: Iterable[str], weights: Weights) -> list[float]:
    rows = filter(None, map(weights.get, found))
    scores = list(map(sum, zip([0] * len(KINDS), *rows, strict=True)))
    top = max(scores)
    odds = [exp((score - top) / UNIT) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


@cache
def _weights() -> Weights:
    _heading, *lines = WEIGHTS.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return {trait: bytes(map(int, row)) for trait, *row in rows}
