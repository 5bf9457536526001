"""Chooses the moves that a question offers: the likely ones, and those that its names allow.

A player reads the list, so a choice that nothing in his words suggests is left out.
"""

from collections.abc import Iterator
from typing import cast

from parsers.moves.cues import INTENT, OUTCOMES, Cue
from parsers.moves.guesses import Guess
from parsers.moves.message import AnalysedMessage
from parsers.moves.views import Role, TargetView
from rules.facts.readings import Attack, Confirm, Dispute, Move, Result, Target

LIKELY = 0.1
_POSSIBLE = 0.02
"""Enough for a move that names nothing, where there is no other to offer."""


def list_candidates(
    message: AnalysedMessage, moves: list[Guess], likely: list[Guess]
) -> list[Move]:
    """Returns them, the likeliest first. `moves` are the guesses that are moves, in that order."""
    named = [*_results(message, moves), *_attacks(message, moves, likely)]
    possible = [] if likely or named else [g for g in moves if g.chance >= _POSSIBLE]
    found = [*map(_move, likely), *named, *map(_move, possible)]
    if not likely and any(b.reports for b in message.scene.battles if message.author in b.sides):
        found.insert(0, Dispute())  # The model is not told of reports.
    return [m for m in found if message.scene.battles or not isinstance(m, Confirm | Dispute)]


def _move(guess: Guess) -> Move:
    return cast(Move, guess.reading)


def _results(message: AnalysedMessage, moves: list[Guess]) -> Iterator[Move]:
    """Yields each winner of the battle that fits best, or of several only the probable ones."""
    named = not message.in_planning and any(term.mention for term in message.terms)
    if not (named or any(term.pair or term.has(*OUTCOMES) for term in message.terms)):
        return
    fitting: dict[tuple[str, str], Guess] = {}
    best: dict[str, float] = {}
    for guess in moves:
        if isinstance(result := guess.reading, Result) and "worse" not in guess.views[0].facts:
            fitting.setdefault((result.battle, result.winner), guess)
            best.setdefault(result.battle, guess.chance)
    for (battle, _), guess in fitting.items():
        if len(best) == 1 or guess.chance >= LIKELY * best[battle]:
            yield _move(guess)


def _attacks(message: AnalysedMessage, moves: list[Guess], likely: list[Guess]) -> Iterator[Move]:
    """Yields the targets named with their owners, or else all that half a name may mean."""
    aims = {g.reading: g.views[0] for g in moves if len(g.views) == 1}
    single = {move: view for move, view in aims.items() if isinstance(view, TargetView)}
    owned = [move for move, view in single.items() if view.owners]
    sure = [move for move, view in single.items() if _names_its_resource(view)]
    yield from cast(list[Move], owned or sure or list(single))
    may_attack = not likely or any(isinstance(guess.reading, Attack) for guess in likely)
    reports = message.has(*OUTCOMES) and not message.has(*INTENT)
    if message.in_planning and may_attack and not (owned or reports):
        yield from _unnamed_targets(message, names_a_resource=bool(sure))


def _names_its_resource(view: TargetView) -> bool:
    return any(term.is_sure_name for term in view.terms(Role.RESOURCE))


def _unnamed_targets(message: AnalysedMessage, names_a_resource: bool) -> Iterator[Attack]:
    """Yields what he may attack, where he has only said whom, or that it is neutral."""
    targets = list(message.holdings(message.rivals(message.terms)))
    is_neutral = message.has(Cue.NEUTRAL) or (message.has(*INTENT) and not targets)
    if is_neutral and not names_a_resource:
        targets += [Target(player=None, resource=name) for name in message.scene.neutral]
    return (Attack(targets=(t,)) for t in targets if t.player != message.author)
