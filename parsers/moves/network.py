"""The learned model: a few small two-way LSTMs that are run side by side, and averaged.

`python -m tests.parsers.moves.training` makes the weights.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
WEIGHTS = files("parsers.moves").joinpath("weights.npz")


class Scored(NamedTuple):
    """What each member of the model says."""

    outputs: Array
    """By member, view and `Output`."""
    uses: Array
    """By member, view, figure and `Use`."""


class Network:
    """Runs the model. Each array of weights has the members along its first axis."""

    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        names = stored["names"].tobytes().decode().split("\n")
        self.index = {trait: at for at, trait in enumerate(names)}
        self._traits = np.ascontiguousarray(stored["traits"].swapaxes(0, 1))
        self._weights = {k: stored[k].astype(np.float32) for k in set(stored) - {"names", "traits"}}

    def run(
        self,
        terms: Sequence[Sequence[str]],
        facts: Sequence[Sequence[str]],
        roles: Sequence[Sequence[int]],
        figures: Sequence[int],
    ) -> Scored:
        """Takes the traits of each term and view, each view's roles, and where the figures are."""
        weights, role = self._weights, np.array(roles)
        bags = self._embed([*terms, *facts])
        words, known = bags[:, : len(terms)], bags[:, len(terms) :]
        states = self._remember(words[:, :, None] + known[:, None] + weights["roles"][:, role.T])
        marked = (role.T > 0).astype(np.float32)[:, :, None]
        mean = (states * marked).sum(1) / np.maximum(marked.sum(0), 1)
        pooled = np.concatenate([states.max(1), mean, known], 2)
        hidden = np.maximum(pooled @ weights["hidden"] + weights["hidden bias"], 0)
        size = states.shape[-1]
        uses = states[:, figures].swapaxes(1, 2) @ weights["uses"][:, None, :size]
        uses += (hidden @ weights["uses"][:, size:] + weights["uses bias"])[:, :, None]
        return Scored(hidden @ weights["outputs"] + weights["outputs bias"], uses)

    def _embed(self, rows: Sequence[Sequence[str]]) -> Array:
        """Returns the sum of each row's traits. Every row has at least one that is known."""
        index = self.index
        found = [[index[trait] for trait in row if trait in index] for row in rows]
        starts = list(accumulate(map(len, found[:-1]), initial=0))
        vectors = self._traits[[at for row in found for at in row]].astype(np.float32)
        sums: Array = np.add.reduceat(vectors, starts).swapaxes(0, 1) * self._weights["step"]
        return sums

    def _remember(self, inputs: Array) -> Array:
        """Runs the LSTM both ways over (member, term, view, width).

        The weights of the three gates are stored halved, so that one tanh serves all four.
        """
        members, length, views, _ = inputs.shape
        ways = np.stack([inputs, inputs[:, ::-1]], 1)
        recurrent = self._weights["recurrent"]
        size = recurrent.shape[2]
        # One small product for each term: for a large one numpy starts threads, which cost more.
        fed = ways @ self._weights["input"][:, :, None] + self._weights["bias"][:, :, None]
        states = np.zeros((length + 1, members, 2, views, size), np.float32)
        cell = states[0].copy()
        for at in range(length):
            raw = np.tanh(fed[:, :, at] + states[at] @ recurrent)
            gates = raw * 0.5 + 0.5
            cell *= gates[..., size : 2 * size]
            cell += gates[..., :size] * raw[..., 2 * size : 3 * size]
            np.multiply(gates[..., 3 * size :], np.tanh(cell), out=states[at + 1])
        return np.concatenate([states[1:, :, 0], states[:0:-1, :, 1]], 3).swapaxes(0, 1)


@cache
def network() -> Network:
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        return Network(dict(stored))


def mean_chances(weights: Array) -> Array:
    """Returns the softmax over the last axis, averaged over the members."""
    odds = np.exp(weights - weights.max(-1, keepdims=True))
    chances: Array = (odds / odds.sum(-1, keepdims=True)).mean(0)
    return chances
