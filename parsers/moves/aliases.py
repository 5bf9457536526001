"""Finds the word in a corrected message that may be a new name for somebody or something."""

from difflib import SequenceMatcher

from parsers.moves.cues import INTENT, Cue
from parsers.moves.lexicon import NameKind
from parsers.moves.message import AnalysedMessage, analyse
from parsers.moves.network import network
from parsers.moves.terms import Term
from parsers.moves.traits import whole_word
from parsers.moves.vocabulary import Vocabulary, load_vocabulary
from parsers.moves.words import fold
from rules.facts.readings import Attack, Join, Move, Result
from rules.state.reader_view import Scene, Utterance

_ALIAS_LENGTHS = range(3, 41)
_INTRODUCERS: dict[NameKind, tuple[Cue, ...]] = {
    "player": (*INTENT, Cue.AGAINST, Cue.WITH, Cue.TOWARDS, Cue.WON, Cue.BEAT, Cue.LOST),
    "resource": (Cue.RESOURCE, Cue.NEUTRAL, Cue.TOWARDS),
    "faction": (Cue.WITH, Cue.PLAY, Cue.JOIN),
}
_PLAUSIBLE = 0.6
_ALIKE = 0.75
"""How much an ordinary word must resemble a name to be offered for it."""


def alias_to_learn(
    utterance: Utterance, scene: Scene, move: Move, vocabulary: Vocabulary | None = None
) -> tuple[str, str] | None:
    """A name that `move` needs and the message lacks, and the word that seems to stand for it."""
    message = analyse(utterance, scene, vocabulary or load_vocabulary())
    strays = {term.typed: term for term in message.terms if _is_stray(term)}.values()
    guesses = [
        (_likelihood(kind, name, term), name, term.typed)
        for kind, name in _needed(message, move)
        if not any(name in term.names(kind) and not _is_stray(term) for term in message.terms)
        for term in strays
    ]
    likelihood, name, word = max(guesses, key=lambda guess: guess[0], default=(0.0, "", ""))
    return (name, word) if likelihood >= _PLAUSIBLE else None


def _needed(message: AnalysedMessage, move: Move) -> list[tuple[NameKind, str]]:
    names: list[tuple[NameKind, str | None]] = []
    if isinstance(move, Attack):
        for target in move.targets:
            names += [("player", target.player), ("resource", target.resource)]
    elif isinstance(move, Result):
        names = [("player", move.attacker), ("player", move.defender)]
    elif isinstance(move, Join):
        names = [("faction", move.faction)]
    return [(kind, name) for kind, name in names if name and name != message.author]


def _is_stray(term: Term) -> bool:
    guessed = term.mention is not None and not term.mention.exact
    return (term.is_unknown or guessed) and len(term.typed) in _ALIAS_LENGTHS


def _is_common(term: Term) -> bool:
    """Tells whether the model has met the word often, in clubs that had no such player."""
    return whole_word(term.key) in network().index


def _likelihood(kind: NameKind, name: str, term: Term) -> float:
    """Weighs a word by how like the name it looks, and whether it stands where a name would."""
    likeness = max(SequenceMatcher(None, fold(word), term.key).ratio() for word in name.split())
    if kind == "resource":
        beside = term.before is not None and bool(term.before.names("player"))
    else:
        beside = term.after is not None and bool(term.after.names("resource"))
    placed = beside or term.follows(*_INTRODUCERS[kind])
    if kind == "player" and not term.typed[0].isupper():
        # Without a capital, only „puolu X“ and „prieš X“ show a person: not „gavau į skudurus“.
        placed = beside or term.follows(Cue.ATTACK, Cue.AGAINST)
    if _is_common(term) and not term.looks_like_a_name:
        return likeness if likeness >= _ALIKE else 0
    return likeness + _PLAUSIBLE * placed + 0.2 * term.looks_like_a_name
