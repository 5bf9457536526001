"""Makes the question about a message that could not be read: its reason and its candidates."""

from collections.abc import Iterator

from parsers.moves.cues import INTENT, OUTCOMES, Cue
from parsers.moves.details import TELLING, grounds
from parsers.moves.guesses import Guess
from parsers.moves.message import AnalysedMessage, unclear
from parsers.moves.moods import Mood, plain_moods
from parsers.moves.terms import Term
from parsers.moves.views import Role, TargetView, list_target_views
from rules.facts.readings import (
    Attack,
    Chatter,
    Confirm,
    Deflect,
    Dispute,
    Doubt,
    Move,
    Result,
    Target,
    Unclear,
    Withdraw,
)

_LIKELY = 0.1
_WAVERING = (Cue.MAYBE, Cue.UNDECIDED, Cue.JOKE)


def question(message: AnalysedMessage, guesses: list[Guess], reason: Doubt | None) -> Unclear:
    """Returns the question. `reason` is that of a check, where one objected."""
    offered = {move: guess for guess in guesses if (move := _to_offer(message, guess))}
    likely = [move for move, guess in offered.items() if guess.chance >= _LIKELY]
    ranked = likely + [move for move, guess in offered.items() if guess.views]
    lead = offered[ranked[0]] if ranked else None
    reason = reason or _reason(message, lead, likely)
    moves = [*ranked, *offered] if likely else _with_no_likely_move(message, ranked, list(offered))
    moves = [] if reason == "no_battle" and not ranked else moves
    return unclear(reason, _signs(message, lead), moves)


def _with_no_likely_move(
    message: AnalysedMessage, named: list[Move], offered: list[Move]
) -> list[Move]:
    """Returns the candidates, with those that only the state of the campaign suggests."""
    reported = any(b.reports for b in message.scene.battles if message.author in b.sides)
    guessed = list(_unnamed_targets(message)) if message.has(*INTENT) else []
    others = [] if guessed and message.says(Cue.ATTACK) else offered
    return [*[Dispute()] * reported, *named, *guessed, *others]


def _signs(message: AnalysedMessage, lead: Guess | None) -> list[Term]:
    """Returns the words that made the message look like a move."""
    cues = [cue for row in TELLING.values() for cue in row]
    signs = [term for term in message.terms if term.is_name or term.pair or term.has(*cues)]
    return grounds(message, lead) + message.rivals(signs) if lead else signs or message.terms


def _to_offer(message: AnalysedMessage, guess: Guess) -> Move | None:
    """Returns the guess's move, unless it is both unlikely and out of place in this phase."""
    move = guess.reading
    if isinstance(move, Chatter | Unclear):
        return None
    if guess.chance >= _LIKELY:
        return move
    if isinstance(move, Attack):
        return move if len(move.targets) == 1 or message.author_has("double_attack") else None
    if isinstance(move, Confirm | Dispute):
        return move if message.scene.battles else None
    if isinstance(move, Deflect | Withdraw):
        able = isinstance(move, Withdraw) or message.author_has("deflection")
        return move if message.in_planning and able else None
    return move


def _unnamed_targets(message: AnalysedMessage) -> Iterator[Attack]:
    """Yields what he may attack, where he has only said whom, or that it is neutral."""
    targets = list(message.holdings(message.rivals(message.terms)))
    if message.has(Cue.NEUTRAL) or not targets:
        targets += [Target(player=None, resource=name) for name in message.scene.neutral]
    return (
        Attack(targets=(t,)) for t in targets if message.in_planning and t.player != message.author
    )


def _reason(message: AnalysedMessage, lead: Guess | None, likely: list[Move]) -> Doubt:
    if len({move.kind for move in likely}) > 1:
        return "several_moves"
    if lead and isinstance(lead.reading, Result):
        return _about_result(message, lead)
    if lead and isinstance(view := next(iter(lead.views), None), TargetView):
        return _about_target(message, view)
    if message.has(*OUTCOMES) and not message.has(*INTENT):
        return "no_battle"
    if message.has(*INTENT) and message.in_planning and not likely:
        return "no_resource" if message.rivals(message.terms) else "no_target"
    return "undecided" if message.has(*_WAVERING) else "not_understood"


def _about_target(message: AnalysedMessage, view: TargetView) -> Doubt:
    resources = view.terms(Role.RESOURCE, Role.SCENARIO)
    if not view.owners and message.rivals(message.terms):
        return "not_held"
    if message.has(*_WAVERING) or Mood.SUPPOSED in plain_moods(message).values():
        return "undecided"
    stranger = any(
        t.before and t.before.is_unknown and t.before.looks_like_a_name for t in resources
    )
    if stranger or any(term.is_stray for term in view.roles):
        return "unsure_name"
    if len(view.targets) > 1 or len(list_target_views(message)) > 1:
        return "several_targets"
    return "not_understood"


def _about_result(message: AnalysedMessage, lead: Guess) -> Doubt:
    view, (first, second) = lead.views[0], lead.tally
    if any(t.is_name and t not in view.roles for t in message.rivals(message.terms)):
        return "no_battle" if not view.terms(Role.SECOND_SIDE) else "several_battles"
    if "best" not in view.facts:
        return "several_battles"
    if not message.has(*OUTCOMES):
        return "no_winner"
    if first is not None and message.says(Cue.DRAW) != (first == second):
        return "score_conflict"
    return "undecided" if message.has(*_WAVERING) else "not_understood"
