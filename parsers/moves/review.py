"""Stage 8: the reading beside the second opinion. Where they disagree, the master is asked."""

from collections.abc import Iterator

from parsers.moves.message import FEW_WORDS, AnalysedMessage, unclear
from parsers.moves.opinion import is_sure, opinion
from parsers.moves.planning.aims import as_attacks, find_aims
from parsers.moves.reporting.battles import own_battles
from parsers.moves.reporting.reports import as_results, find_report
from rules.facts.readings import (
    Chatter,
    Confirm,
    Deflect,
    Dispute,
    Join,
    Move,
    Reading,
    Unclear,
    Withdraw,
)

_LEAST_FOR_CHATTER = 0.5
_LEAST_FOR_A_MOVE = 0.25
"""Lower, since a move rests on words that were found, and chatter only on finding none."""


def review(message: AnalysedMessage, reading: Reading) -> Reading:
    if isinstance(reading, Unclear):
        return _settled(message, reading)
    if not message.strays:
        return reading  # The rules have accounted for every word, however unusual the message.
    if isinstance(reading, Chatter):
        return _overlooked(message) or reading
    likely = opinion(message)
    if likely[reading.kind] + likely["unclear"] >= _LEAST_FOR_A_MOVE:
        return reading
    return Unclear(reason="not_understood", candidates=(reading,), evidence=reading.evidence)


def _settled(message: AnalysedMessage, doubt: Unclear) -> Reading:
    """Where the rules only lacked a word, and there are no details to get wrong."""
    if doubt.reason != "not_understood":
        # They found half a move in a post about something else: a film, a football match.
        idle = not message.private and message.strays > FEW_WORDS and is_sure(message, "chatter")
        return Chatter() if idle else doubt
    for candidate in doubt.candidates:
        if isinstance(candidate, Deflect | Confirm | Dispute) and is_sure(message, candidate.kind):
            return candidate.model_copy(update={"evidence": doubt.evidence})
    return doubt


def _overlooked(message: AnalysedMessage) -> Unclear | None:
    may_move = message.by_player or (
        message.scene.phase == "registration" and not message.by_master
    )
    signs = [term for term in message.terms if term.mention or term.cues or term.pair]
    if not (may_move and signs):
        return None
    likely = opinion(message)
    if likely["chatter"] >= _LEAST_FOR_CHATTER:
        return None
    guesses = sorted(_guesses(message), key=lambda move: -likely[move.kind])
    return unclear("not_understood", signs, guesses)


def _guesses(message: AnalysedMessage) -> Iterator[Move]:
    if message.scene.phase == "registration":
        named = (name for term in message.terms for name in term.names("faction"))
        yield Join(faction=next(named, None))
    elif message.in_planning:
        yield from as_attacks(find_aims(message, message.clauses))
        yield Withdraw()
        yield from [Deflect()] if message.author_has("deflection") else []
    else:
        yield from as_results([find_report(s, message.clauses) for s in own_battles(message)])
        yield from (Confirm(), Dispute())
