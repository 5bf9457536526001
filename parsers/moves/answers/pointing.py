"""Finds the choices of a question that a phrase of its answer points at."""

import re
from collections.abc import Sequence

from parsers.moves.answers.phrases import Clause, Phrase, phrases
from rules.facts.readings import Attack, Confirm, Dispute, Join, Move, Result
from rules.state.reader_view import Scene

Pointed = dict[Phrase, set[int]]
"""Each phrase that points, with the positions of the choices that it fits."""

_IDLE = {"", "filler", "turn", "where", "one", "because", "rather", "and"}
_NO_POINTER = {*_IDLE, "yes", "okay", "no", "doubt", "but", "negative", "span", "pity"}


class Pointer:
    """One answer's text, beside the choices that its author was offered."""

    def __init__(self, text: str, author: str, choices: Sequence[Move], scene: Scene) -> None:
        self._text, self._author, self._choices, self._scene = text, author, choices, scene
        self._battles = {battle.number: battle for battle in scene.battles}
        results = [move for move in choices if isinstance(move, Result)]
        one_battle = len({result.battle for result in results}) == 1
        self._who_won = one_battle and len({result.winner for result in results}) > 1

    def pointed(self, said: list[Clause]) -> Pointed:
        return {p: fit for p in phrases(said) if (fit := self.fits(p, said)) is not None}

    def fits(self, phrase: Phrase, said: list[Clause]) -> set[int] | None:
        """The positions of those choices, or None for a phrase that does not point."""
        role, count = phrase.role, len(self._choices)
        if role.isdigit() or role == "last":
            return {count - 1 if role == "last" else int(role) - 1} & set(range(count))
        if role == "other":  # Which one it is, only the other words can say.
            return set(range(count)) if count > 1 else set()
        greets = phrase.names("master") or phrase.names("player") == {self._author}
        if role == "one" and len(phrases(said)) == 1:
            return {0}
        if role == "me" or greets:
            return self._as_winner(phrase, said)
        return None if role in _NO_POINTER else self._matching(phrase)

    def _as_winner(self, phrase: Phrase, said: list[Clause]) -> set[int] | None:
        """Takes „aš“, his name or the master's for a winner, if it is all that he says."""
        others = [p for p in phrases(said) if p.role not in ("filler", "where", "and")]
        if not self._who_won or len(others) != 1:
            return None
        if phrase.role == "me":
            return self._matching(Phrase("i_won", phrase.start, phrase.end))
        return self._matching(phrase) or None

    def _matching(self, phrase: Phrase) -> set[int]:
        return {n for n, move in enumerate(self._choices) if self._describes(phrase, move)}

    def _describes(self, phrase: Phrase, move: Move) -> bool:
        if phrase.role == "name":
            named = phrase.names("player", "resource", "scenario", "faction")
            return not named.isdisjoint(self._names(move))
        if isinstance(move, Attack):
            neutral = any(target.player is None for target in move.targets)
            both = phrase.role == "as_well" and len(move.targets) == 2
            return both or phrase.role == move.relation or (phrase.role == "neutral" and neutral)
        if not isinstance(move, Result | Confirm | Dispute) or move.battle not in self._battles:
            return False
        battle, words = self._battles[move.battle], self._text[phrase.start : phrase.end]
        result = move if isinstance(move, Result) else None
        score = sorted(map(int, re.findall(r"\d+", words)))
        return {
            "battle": words == battle.number,
            "neutral": battle.neutral,
            "i_attacked": battle.attacker == self._author,
            "i_defended": battle.defender == self._author,
            "i_won": result is not None and result.winner == self._author,
            "i_lost": result is not None and result.winner != self._author,
            "score": result is not None and sorted(result.score or ()) == score,
        }.get(phrase.role, False)

    def _names(self, move: Move) -> set[str | None]:
        """The names by which a player may call a choice."""
        players: list[str | None] = []
        resources: list[str | None] = []
        if isinstance(move, Join):
            return {move.faction}
        if isinstance(move, Attack):
            players = [target.player for target in move.targets]
            resources = [target.resource for target in move.targets]
        elif isinstance(move, Result | Confirm | Dispute) and move.battle in self._battles:
            battle = self._battles[move.battle]
            winner = move.winner if isinstance(move, Result) and self._who_won else None
            players, resources = [winner] if winner else list(battle.sides), [battle.resource]
        catalogue = self._scene.cast.pack.catalogue
        scenarios = (catalogue[name].scenario for name in resources if name in catalogue)
        factions = (self._scene.factions.get(name) for name in players if name)
        return {*players, *resources, *scenarios, *factions}
