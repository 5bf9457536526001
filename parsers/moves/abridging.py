"""Shortens a long message for the model, which was trained on short ones."""

from dataclasses import replace

from parsers.moves.clauses import Sentence
from parsers.moves.cues import Cue
from parsers.moves.details import TELLING
from parsers.moves.message import AnalysedMessage

_LONGEST_READ_WHOLE = 150
_LONGEST_READ = 600
_KEPT_CUES = (*(cue for row in TELLING.values() for cue in row), Cue.JOKE, Cue.CORRECTION)


def abridged(message: AnalysedMessage) -> tuple[AnalysedMessage, bool]:
    """Returns the message without sentences that say nothing of a move, and if all else is there.

    Of one that is still too long, only the end is kept.
    """
    if len(message.terms) <= _LONGEST_READ_WHOLE:
        return message, True
    telling = [each for each in message.sentences[:-1] if _may_matter(each)]
    telling.append(message.sentences[-1])
    kept: list[Sentence] = []
    room = _LONGEST_READ
    while telling and (room := room - len(telling[-1].terms)) >= 0:
        kept.insert(0, telling.pop())
    clauses = [clause for sentence in kept for clause in sentence.clauses]
    terms = [term for sentence in kept for term in sentence.terms]
    return replace(message, sentences=kept, clauses=clauses, terms=terms), not telling


def _may_matter(sentence: Sentence) -> bool:
    named = any(term.is_name or term.number is not None for term in sentence.terms)
    return named or sentence.has_pair or sentence.has(*_KEPT_CUES)
