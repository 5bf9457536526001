"""Reads what a player means from what he writes. The stages, in order:

words -> names -> terms -> clauses -> moods -> a module for each kind of move -> suspicion -> review
"""

from parsers.moves.aliases import alias_to_learn
from parsers.moves.letters.reading import read
from parsers.moves.vocabulary import Vocabulary, load_vocabulary

VERSION = 1
"""Stored with each reading. Raise it when a release may read the same words differently."""

__all__ = ["VERSION", "Vocabulary", "alias_to_learn", "load_vocabulary", "read"]
