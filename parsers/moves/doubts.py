"""Makes the question about a message that could not be read, and says why it is asked."""

from parsers.moves.candidates import LIKELY, list_candidates
from parsers.moves.cues import INTENT, OUTCOMES, Cue
from parsers.moves.details import TELLING, grounds
from parsers.moves.guesses import Guess
from parsers.moves.message import AnalysedMessage, unclear
from parsers.moves.moods import Mood, plain_moods
from parsers.moves.terms import Term
from parsers.moves.views import Role, TargetView, list_target_views
from rules.facts.readings import Chatter, Doubt, Result, Unclear

_WAVERING = (Cue.MAYBE, Cue.UNDECIDED, Cue.JOKE)
_DECISIONS = {"attack", "withdraw", "deflect", "result"}


def question(message: AnalysedMessage, guesses: list[Guess], reason: Doubt | None) -> Unclear:
    """Returns the question. `reason` is that of a check, where one objected."""
    moves = [guess for guess in guesses if not isinstance(guess.reading, Chatter | Unclear)]
    likely = [guess for guess in moves if guess.chance >= LIKELY]
    lead = next((guess for guess in moves if guess in likely or guess.views), None)
    reason = reason or _reason(message, lead, {guess.reading.kind for guess in likely})
    return unclear(reason, _signs(message, lead), list_candidates(message, moves, likely))


def _signs(message: AnalysedMessage, lead: Guess | None) -> list[Term]:
    """Returns the words that made the message look like a move."""
    cues = [cue for row in TELLING.values() for cue in row]
    signs = [term for term in message.terms if term.is_name or term.pair or term.has(*cues)]
    return grounds(message, lead) + message.rivals(signs) if lead else signs or message.terms


def _reason(message: AnalysedMessage, lead: Guess | None, likely: set[str]) -> Doubt:
    if len(likely & _DECISIONS) > 1 and len(message.clauses) > 1:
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
