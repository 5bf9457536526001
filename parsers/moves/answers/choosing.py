"""Tells which of a question's choices an answer picks (I2). In any doubt it picks none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parsers.moves.answers.phrases import Clause, Phrase, clauses, phrases
from rules.facts.readings import Attack, Confirm, Dispute, Evidence, Join, Move, Result
from rules.state.reader_view import Scene

_IDLE = {"", "filler", "turn", "where", "one", "because", "rather"}
_NO_POINTER = {*_IDLE, "yes", "okay", "no", "doubt", "but", "negative", "span"}


@dataclass(frozen=True)
class Choice:
    """What some words say to a question."""

    move: Move | None
    """The choice that they pick, with those words as its evidence."""
    by_yes: bool
    bare: bool
    """They hold nothing but an answer's stock phrases and the choices' names."""
    answers: bool
    """They begin as an answer does, whether or not they pick anything."""


def choose(text: str, author: str, choices: Sequence[Move], scene: Scene, direct: bool) -> Choice:
    """Read an answer. In a `direct` reply to the question, one unknown word spoils nothing."""
    said = [c for whole in clauses(text, "answer", author, scene) for c in _split(whole)]
    pointer = _Pointer(text, author, choices, scene)
    pointed = {p: fit for p in phrases(said) if (fit := pointer.fits(p, said)) is not None}
    known = all(phrase.role for phrase in phrases(said))
    if direct and [phrase.role for phrase in phrases(said)].count("") == 1:
        said = [_without_stray(clause, pointed) for clause in said]
    plain = [clause for clause in said if not clause.has("")]
    telling = [p for p in phrases(plain) if p in pointed or p.role in ("yes", "okay", "no")]
    left = _left(said, pointed, len(choices))
    move = None
    if left is not None and len(left) == 1 and _is_firm(said, pointed, len(choices)):
        evidence = (Evidence("text", p.start, p.end, text[p.start : p.end], "cue") for p in telling)
        move = choices[min(left)].model_copy(update={"evidence": tuple(evidence)})
    bare = known and all(fit for p, fit in pointed.items() if p.role in ("name", "score"))
    opens = bool(said) and not said[0].has("") and bool(telling or said[0].has("doubt"))
    return Choice(move, not any(p in pointed for p in telling), bare, opens)


def _split(clause: Clause) -> Iterator[Clause]:
    """A clause in parts, where „o“ or „nes“ stands without its comma."""
    part = Clause(asks=clause.asks)
    for phrase in clause.phrases:
        if part.phrases and phrase.role in ("because", "rather", "but"):
            yield part
            part = Clause(asks=clause.asks)
        part.phrases.append(phrase)
    yield part


def _without_stray(clause: Clause, pointed: dict[Phrase, set[int]]) -> Clause:
    """A clause that points or begins with a yes, without its unknown word."""
    if clause.phrases[0].role != "yes" and pointed.keys().isdisjoint(clause.phrases):
        return clause
    return Clause([phrase for phrase in clause.phrases if phrase.role], clause.asks)


def _left(said: list[Clause], pointed: dict[Phrase, set[int]], count: int) -> set[int] | None:
    """The choices that all the words allow, or None if no plain clause stands for any."""
    left, stands = set(range(count)), False
    denied = False
    for clause in said:
        # The „ne“ of „ne tą, kur puoliau“ reaches over its comma.
        denied = denied and clause.phrases[0].role == "where"
        for phrase in clause.phrases:
            denied |= phrase.role == "no"
            fit = pointed.get(phrase)
            if fit is None:
                continue
            if not denied:
                left &= fit
                stands |= not clause.has("")
            elif len(fit) < count or count == 1:
                left -= fit
        if clause.has("no") and any(p in pointed for p in clause.phrases[: _denial(clause)]):
            return None  # „Antrą ne“ and "second not first" cannot be told apart.
    nods = ("yes",) if any(clause.has("") for clause in said) else ("yes", "okay")
    nodded = count == 1 and any(clause.has(*nods) and not clause.has("") for clause in said)
    return left if stands or nodded else None


def _denial(clause: Clause) -> int:
    return next(n for n, phrase in enumerate(clause.phrases) if phrase.role == "no")


def _is_firm(said: list[Clause], pointed: dict[Phrase, set[int]], count: int) -> bool:
    """Whether nothing in the words asks, wavers or takes the answer back."""
    answered = False
    for clause in said:
        points = any(phrase in pointed for phrase in clause.phrases)
        tells = points or clause.has("yes", "okay")
        if answered and not tells and clause.has("") and (clause.asks or clause.has("because")):
            continue  # It gives his reason, or asks about something else.
        if clause.has("doubt", "negative", "span") or (clause.asks and tells):
            return False
        if clause.has("but") and (clause.has("") or not points):
            return False
        if clause.has("no") and (count == 1 or (answered and not points)):
            return False
        answered |= tells and not clause.has("no") and (points or count == 1)
    return True


class _Pointer:
    """Finds the choices that one phrase points at."""

    def __init__(self, text: str, author: str, choices: Sequence[Move], scene: Scene) -> None:
        self._text, self._author, self._choices, self._scene = text, author, choices, scene
        self._battles = {battle.number: battle for battle in scene.battles}
        results = [move for move in choices if isinstance(move, Result)]
        one_battle = len({result.battle for result in results}) == 1
        self._who_won = one_battle and len({result.winner for result in results}) > 1

    def fits(self, phrase: Phrase, said: list[Clause]) -> set[int] | None:
        """The positions of those choices, or None for a phrase that does not point."""
        role, count = phrase.role, len(self._choices)
        if role.isdigit() or role == "last":
            return {count - 1 if role == "last" else int(role) - 1} & set(range(count))
        if role == "other":  # Which one it is, only the other words can say.
            return set(range(count)) if count > 1 else set()
        greets = phrase.names("master") or phrase.names("player") == {self._author}
        if role in _NO_POINTER or role == "me" or greets:
            alone = len([p for p in phrases(said) if p.role not in ("filler", "where")]) == 1
            if role == "one" and len(phrases(said)) == 1:
                return {0}
            if role == "me" and self._who_won and alone:
                return self.fits(Phrase("i_won", phrase.start, phrase.end), said)
            fit = self._matching(phrase) if greets and self._who_won and alone else None
            return fit or None
        return self._matching(phrase)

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
