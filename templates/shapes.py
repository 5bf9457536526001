"""The campaign's things as plain data. docs/templates.md promises these shapes to the master."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

from rules.facts.battle import Battle
from rules.facts.readings import Score, Target
from rules.moves.spoils import prize_gone
from rules.moves.targets import battle_over, free_targets
from rules.state.campaign import Campaign
from rules.state.records import Correction, Pool, Standing, Transfer
from rules.state.score import army
from templates.language import Formats, alphabetical

Data = dict[str, Any]


@dataclass(frozen=True)
class Shapes:
    """Turns the things of one state into the dictionaries that templates get."""

    state: Campaign
    formats: Formats
    zone: tzinfo

    def resource(self, name: str) -> Data:
        resource = self.state.pack.catalogue[name]
        effects = resource.effects
        return {
            "name": name,
            "kpt": resource.points,
            "scenario": resource.scenario,
            "points": effects.army_points,
            "swc": effects.swc,
            "wip": effects.wip,
            "mercenaries": [effects.mercenaries] if effects.mercenaries else [],
            "discount": effects.mercenary_discount_percent,
            "note": self.formats.note(resource.note),
        }

    def army(self, side: str) -> Data:
        own = army(self.state, side)
        return {
            "player": side,
            "faction": self.state.factions.get(side),
            "points": own.points,
            "swc": own.swc_bonus,
            "wip": own.wip_bonus,
            "mercenaries": list(own.mercenaries),
            "discount": own.mercenary_discount,
            "abilities": [self.resource(resource.name) for resource in own.abilities],
        }

    def hand(self, player: str) -> Data:
        return {
            "player": player,
            "faction": self.state.factions[player],
            "resources": [self.resource(name) for name in alphabetical(self.state.hands[player])],
        }

    def battle(self, battle: Battle) -> Data:
        return {
            "number": battle.number,
            "attacker": battle.attacker,
            "defender": battle.defender,
            "resource": self.resource(battle.resource) if battle.resource else None,
            "neutral": battle.neutral,
            "status": battle.status,
            "winner": battle.winner,
            "score": score(battle.result.score) if battle.result else None,
            "fate": self._fate(battle),
            "prize_gone": prize_gone(self.state, battle),
        }

    def _fate(self, battle: Battle) -> str | None:
        if battle.stake is None or battle.winner is None or battle.won_bare:
            return None
        if battle.winner == battle.stake.player:
            return "kept"
        for transfer in reversed(self.state.transfers):
            if transfer.battle == battle.number:
                return fate(transfer)
        return "neutral" if battle.neutral and battle.winner == self.state.red_hand else None

    def correction(self, correction: Correction) -> Data:
        battle = self.state.battles[correction.battle]
        occasion, latest_first = (correction.source, battle.number), reversed(self.state.transfers)
        moved = next((t for t in latest_first if (t.source, t.battle) == occasion), None)
        result = battle.result
        in_force = result is not None and result.source == correction.source
        return {
            "battle": self.battle(battle),
            "old_winner": correction.old_winner,
            "new_winner": correction.new_winner,
            "score": score(result.score) if result and in_force else None,
            "fate": fate(moved) if moved else None,
            "giver": moved.giver if moved and isinstance(moved.giver, str) else None,
            "taker": moved.taker if moved and isinstance(moved.taker, str) else None,
            "remedy": correction.remedy,
            "pardoned": list(correction.pardoned),
            "reason": correction.source.reason,
        }

    def free(self, but: str | None = None) -> Data | None:
        """Lists the free targets, in the open round only (C4). `but` is left out of them."""
        if self.state.phase != "open":
            return None
        held: dict[str, list[str]] = {}
        neutral = []
        for free in free_targets(self.state):
            if free.player is None:
                battle = battle_over(self.state, free)
                rival = battle.attacker if battle else None
                if but is None or rival != but:
                    neutral.append({"resource": free.resource, "rival": rival})
            elif free.player != but:
                held.setdefault(free.player, []).append(free.resource)
        players = [
            {"player": player, "resources": alphabetical(names)} for player, names in held.items()
        ]
        return {"players": players, "neutral": neutral}


def fate(transfer: Transfer) -> str:
    """Says in the templates' words where a battle's resource went."""
    if isinstance(transfer.taker, str):
        return "taken"
    return "neutral" if transfer.taker is Pool.NEUTRAL else "gone"


def target(target: Target) -> Data:
    return {"player": target.player, "resource": target.resource}


def score(score: Score | None) -> str | None:
    return f"{score[0]}:{score[1]}" if score else None


def ranking(rows: tuple[Standing, ...], before: tuple[Standing, ...] = ()) -> list[Data]:
    """Lists the standings, each with the places that it has gained since `before`."""
    earlier = {row.player: row.place for row in before}
    return [
        {
            "player": row.player,
            "place": row.place,
            "last_place": row.place + sum(other.place == row.place for other in rows) - 1,
            "rise": earlier.get(row.player, row.place) - row.place,
            "kpt": row.kpt,
            "resources": row.resource_points,
            "victories": row.victory_points,
            "fines": row.fines,
            "adjustments": row.adjustments,
        }
        for row in rows
    ]
