"""Trains the reader's model: `python -m tests.parsers.moves.training`.

It needs the `train` extra.
"""

import numpy as np

from parsers.moves.network import WEIGHTS
from tests.parsers.moves.corpus import HELD_OUT
from tests.parsers.moves.training.examples import list_examples
from tests.parsers.moves.training.fit import fit, list_traits
from tests.parsers.moves.training.messages import messages
from tests.parsers.moves.training.store import stored

SEEDS = (1, 2, 3)
EPOCHS = 10


def main():
    examples = list_examples(messages(HELD_OUT))
    traits = list_traits(examples)
    members = [fit(examples, traits, seed, EPOCHS) for seed in SEEDS]
    np.savez_compressed(WEIGHTS, **stored(traits, members))


if __name__ == "__main__":
    main()
