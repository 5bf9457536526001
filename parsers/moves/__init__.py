"""Reads what a player means from what he writes. The stages, in order:

words -> names -> terms -> clauses -> moods    find what the message names and says;
views -> options                               list every reading that it could have;
traits -> network -> guesses                   weigh them with a small learned model;
checks -> details, or candidates -> doubts     give the likeliest, or ask.

`reader` runs them. `answers` reads a message as a reply to ours, and `letters` finds what it asks
of the master.
"""

from parsers.moves.aliases import alias_to_learn
from parsers.moves.reader import read
from parsers.moves.vocabulary import Vocabulary, load_vocabulary

VERSION = 2
"""Stored with each reading. Raise it when a release may read the same words differently."""

__all__ = ["VERSION", "Vocabulary", "alias_to_learn", "load_vocabulary", "read"]
