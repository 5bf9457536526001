"""Gathers the variables of the reply to a player's queries.

They are public facts and his own move. Neither a value nor its absence may depend on what
anybody else has declared in the sealed round (C4).
"""

from rules.due.occasions import Due
from rules.moves.targets import attacks_by
from rules.state.score import standings
from templates.shapes import Data, Shapes, ranking, target


def information(shapes: Shapes, due: Due) -> Data:
    state, player = shapes.state, due.asker
    assert player is not None
    own = [battle for battle in state.current if player in battle.sides]
    if state.phase == "sealed":
        targets = [claim.target for claim in state.planning.claims.get(player, ())]
    else:
        targets = [battle.stake for battle in attacks_by(state, player) if battle.stake]
    # A question about an accepted move may be about a collision, so it is not told of.
    asked = (ref for ref, question in state.questions.items() if question.author == player)
    return {
        "player": player,
        "public": due.to is None,
        "queries": list(due.queries),
        "standing": next(r for r in ranking(standings(state)) if r["player"] == player),
        "resources": shapes.hand(player)["resources"],
        "army": shapes.army(player),
        "free": shapes.free(but=player),
        "battles": [shapes.battle(battle) for battle in own if state.phase != "between"],
        "targets": [target(each) for each in targets],
        "withdrawn": player in state.planning.withdrawn,
        "on_leave": state.on_leave(player),
        "deflecting": state.phase == "sealed" and player in state.planning.deflecting,
        "undecided": any(
            ref in state.messages and not state.messages[ref].accepted for ref in asked
        ),
    }
