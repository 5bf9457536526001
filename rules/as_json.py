"""The state as the plain data that `replay --json` prints. See docs/formats.md."""

from dataclasses import asdict
from typing import Any

from rules.moves.targets import without_target
from rules.state.campaign import Campaign
from rules.state.score import army, leaders, standings


def report(state: Campaign) -> dict[str, Any]:
    return {
        "turn": state.turn,
        "phase": state.phase,
        "players": {
            row.player: {
                "kpt": row.kpt,
                "place": row.place,
                "victories": row.victories,
                "resources": list(row.resources),
                "army": _army(state, row.player),
            }
            for row in standings(state)
        },
        "neutral": sorted(state.neutral),
        "battles": [
            {
                "turn": battle.turn,
                "number": battle.number,
                "attacker": battle.attacker,
                "defender": battle.defender,
                "resource": battle.resource,
                "status": battle.status,
                "winner": battle.winner,
            }
            for battle in state.battles.values()
        ],
        "without_target": without_target(state),
        "review": list(state.questions),
        "winners": leaders(state) if state.phase == "finished" else [],
    }


def _army(state: Campaign, player: str) -> dict[str, Any]:
    fields = asdict(army(state, player))
    del fields["abilities"]
    return fields | {"mercenaries": list(fields["mercenaries"])}
