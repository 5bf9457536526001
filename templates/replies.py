"""Gathers the variables for the template of each text that speaks to one player.

In the sealed round they come from his own message alone (C4).
"""

from collections.abc import Callable

from rules.due.occasions import Due, Routine
from rules.facts.readings import Attack, Confirm, Dispute, Move, Result, Unclear
from rules.moves.targets import attacks_by
from rules.state.outcomes import Accepted, Cause, Referred, Refused
from templates.information import information
from templates.shapes import Data, Shapes, score, target

_LACKING = {Cause.NO_DOUBLE_ATTACK: "double_attack", Cause.NO_DEFLECTION: "deflection"}


def _message(shapes: Shapes, due: Due) -> Data:
    assert due.outcome is not None
    return {
        "player": due.outcome.author,
        "public": due.to is None,
        "time": shapes.formats.moment(due.outcome.source.at, shapes.zone),
    }


def _refused(shapes: Shapes, refused: Refused) -> Data:
    about = refused.about
    if ability := _LACKING.get(refused.cause):
        giving = (r.name for r in shapes.state.pack.resources if r.effects.ability == ability)
        about = next(giving, None)
    return {"cause": refused.cause.code, "rule": refused.cause.rule, "about": about}


def _receipt(shapes: Shapes, due: Due) -> Data:
    assert due.outcome is not None
    reading, verdict = due.outcome.reading, due.outcome.verdict
    assert isinstance(verdict, Accepted)
    return _message(shapes, due) | {
        "effect": verdict.effect,
        "targets": [target(own) for own in verdict.targets],
        "fallback": list(reading.fallback) if isinstance(reading, Attack) else [],
        "missed": [_refused(shapes, miss) for miss in verdict.missed],
        "free": shapes.free(but=due.outcome.author),
    }


def _refusal(shapes: Shapes, due: Due) -> Data:
    outcome = due.outcome
    assert outcome is not None
    assert outcome.author is not None
    assert outcome.reading is not None
    assert isinstance(outcome.verdict, Refused)
    granted = attacks_by(shapes.state, outcome.author) if shapes.state.phase == "open" else []
    return _message(shapes, due) | {
        "move": outcome.reading.kind,
        "refusal": _refused(shapes, outcome.verdict),
        "targets": [target(battle.stake) for battle in granted if battle.stake],
        "free": shapes.free(but=outcome.author),
    }


def _question(shapes: Shapes, due: Due) -> Data:
    assert due.outcome is not None
    reading, verdict = due.outcome.reading, due.outcome.verdict
    assert isinstance(verdict, Referred)
    return _message(shapes, due) | {
        "doubt": reading.reason if isinstance(reading, Unclear) else verdict.cause.code,
        "guesses": [_guess(shapes, move) for move in due.choices],
    }


def _guess(shapes: Shapes, move: Move) -> Data:
    number = move.battle if isinstance(move, Result | Confirm | Dispute) else None
    battle = shapes.state.battles.get(number or "")
    return {
        "move": move.kind,
        "targets": [target(own) for own in move.targets] if isinstance(move, Attack) else [],
        "battle": shapes.battle(battle) if battle else None,
        "winner": move.winner if isinstance(move, Result) else None,
        "score": score(move.score) if isinstance(move, Result) else None,
        "relation": move.relation if isinstance(move, Attack) else None,
    }


def _result(shapes: Shapes, due: Due) -> Data:
    assert due.battle is not None
    return _message(shapes, due) | {"battle": shapes.battle(shapes.state.battles[due.battle])}


def _dispute(shapes: Shapes, due: Due) -> Data:
    assert due.battle is not None
    battle = shapes.state.battles[due.battle]
    return _result(shapes, due) | {
        "reports": [
            {"player": side, "winner": report.winner, "score": score(report.score)}
            for side, report in battle.reports.items()
            if side not in battle.objections
        ],
        "objectors": list(battle.objections),
    }


def _ruling(shapes: Shapes, due: Due) -> Data:
    assert due.battle is not None
    battle = shapes.state.battles[due.battle]
    reason = battle.result.source.reason if battle.result else ""
    return {"player": due.to, "battle": shapes.battle(battle), "reason": reason}


def _reminder(shapes: Shapes, due: Due) -> Data:
    state = shapes.state
    unplayed = [b for b in state.current if b.status == "pending" and not b.carry]
    own = [b for b in unplayed if due.to in b.sides and state.phase == "execution"]
    return {
        "player": due.to,
        "battles": [shapes.battle(battle) for battle in own],
        "free": shapes.free(but=due.to),
    }


def _briefing(shapes: Shapes, due: Due) -> Data:
    assert due.battle is not None
    pack, battle = shapes.state.pack, shapes.state.battles[due.battle]
    return {
        "player": due.to,
        "battle": shapes.battle(battle),
        "scenario": _scenario(shapes, battle.resource) if battle.resource else None,
        "armies": {side: shapes.army(side) for side in battle.sides},
        "painted_bonus": pack.painted_bonus,
        "no_proxy_bonus": pack.no_proxy_bonus,
    }


def _scenario(shapes: Shapes, resource: str) -> Data:
    pack = shapes.state.pack
    scenario = pack.scenario_for(resource)
    return {
        "name": pack.catalogue[resource].scenario,
        "rounds": scenario.rounds if scenario else None,
        "note": shapes.formats.note(scenario.note) if scenario else "",
        "objectives": [
            {
                "side": objective.side,
                "name": objective.name,
                "spt": objective.points,
                "each": objective.per_item,
                "most": objective.max_items and objective.max_items * objective.points,
                "note": shapes.formats.note(objective.note),
            }
            for objective in (scenario.objectives if scenario else ())
        ],
    }


VARIABLES: dict[Routine, Callable[[Shapes, Due], Data]] = {
    "receipt": _receipt,
    "question": _question,
    "refusal": _refusal,
    "result": _result,
    "dispute": _dispute,
    "ruling": _ruling,
    "reminder": _reminder,
    "briefing": _briefing,
    "information": information,
}
