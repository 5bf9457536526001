"""Declarations: the targets, and what else is said of them."""

from typing import Literal

from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage, evidence, unclear
from parsers.moves.moods import Mood, having
from parsers.moves.planning.aimless import read_aimless
from parsers.moves.planning.aims import Aim, as_attacks, find_aims
from parsers.moves.planning.choice import choose, doubt_about
from parsers.moves.planning.declaring import is_outright, may_declare
from parsers.moves.planning.plan import Plan, is_taken_back, make_plan
from parsers.moves.terms import Term
from parsers.moves.turns import named_turn
from rules.facts.readings import Attack, Unclear


def read_attack(message: AnalysedMessage) -> Attack | Unclear | None:
    if not (message.in_planning or message.has(Cue.ATTACK)):
        return None
    if not (message.has(*INTENT) or any(term.mention for term in message.terms)):
        return None
    plan = make_plan(message)
    if not plan.aims:
        return read_aimless(message, plan)
    if not may_declare(message, plan):
        return None
    chosen = choose(message, plan.aims)
    grounds = plan.cues + [term for aim in chosen for term in aim.grounds]
    doubt = doubt_about(message, plan.aims, chosen)
    if is_taken_back(message, plan, chosen[-1]):
        doubt = doubt or "undecided"
    if doubt or not is_outright(message, plan, chosen[0]):
        return unclear(doubt or "not_understood", grounds, as_attacks(chosen + plan.aims))
    targets = tuple(aim.options[0] for aim in chosen)
    turn = named_turn(message, having(plan.moods, Mood.MEANT))
    if turn and _is_threat(message, turn, chosen[0], plan.cues):
        return (
            unclear("undecided", grounds, as_attacks(chosen)) if message.has(Cue.ATTACK) else None
        )
    given_up = [aim.target for aim in find_aims(message, plan.dropped) if aim.target]
    names = [name for target in targets for name in (target.player, target.resource)]
    return Attack(
        targets=targets,
        turn=turn.count if turn else None,
        relation="instead" if given_up else _relation(plan, chosen),
        instead_of=next((target for target in given_up if target not in targets), None),
        evidence=evidence([*grounds, turn] if turn else grounds, names),
    )


def _is_threat(message: AnalysedMessage, turn: Term, aim: Aim, cues: list[Term]) -> bool:
    """In public, a later turn in the very clause of the attack is more often talk than a slip."""
    is_later = (turn.count or 0) > message.scene.turn
    home = next(clause for clause in message.clauses if turn in clause.terms)
    of_attack = home is aim.clause or any(cue.person and cue in home.terms for cue in cues)
    foretold = home.sentence is aim.clause.sentence and aim.clause.has(Cue.FORECAST)
    return is_later and not message.private and (of_attack or foretold)


def _relation(plan: Plan, chosen: list[Aim]) -> Literal["instead", "as_well"] | None:
    if any(clause.has(Cue.INSTEAD, Cue.INSTEAD_OF) for clause in plan.meant + plan.dropped):
        return "instead"
    # "Puolu ir X" with nothing for the "ir" to join.
    adds = len(chosen) == 1 and any(
        cue.has(Cue.ATTACK) and cue.precedes(Cue.AND) for cue in plan.cues
    )
    return (
        "as_well" if adds or any(aim.clause.sentence.has(Cue.AS_WELL) for aim in chosen) else None
    )
