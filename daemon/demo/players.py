"""What the simulated players decide to write.

They write in waves, and look at the campaign before each. So they collide as people do who have
not seen each other's messages, and try again when the first attempt came to nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from daemon.demo.voices import Persona, club, person, thing
from rules.due.schedule import owing
from rules.facts.battle import Battle
from rules.facts.readings import Target
from rules.moves.targets import free_targets, this_turn
from rules.state.campaign import Campaign

WAVES = 3
"""How many times the players write in each phase."""

_ONE_IN = 8
"""How many players there are for each who is vague, changes his mind or disputes."""


@dataclass(frozen=True, slots=True)
class Remark:
    """A message that a simulated player is about to send."""

    author: str
    place: Literal["pm", "discussion", "results"]
    text: str
    subject: str = ""


class Players:
    """Decides what the simulated players write, by seeded dice."""

    def __init__(self, personas: Sequence[Persona], seed: int) -> None:
        self._personas = {persona.name: persona for persona in personas}
        self._dice = Random(seed)

    def wave(self, state: Campaign, number: int) -> list[Remark]:
        """What they write next, in order. The first wave of a phase is number 0."""
        moves = {"sealed": self._sealed, "open": self._open, "execution": self._execution}
        if state.phase not in moves:
            return []
        remarks = list(moves[state.phase](state, number))
        for name in self._some(self._active(state, state.roster)) if number < WAVES - 1 else ():
            chatter = Remark(name, "discussion", self._write(name, "chatter"))
            remarks.insert(self._dice.randint(0, len(remarks)), chatter)
        if (state.turn, state.phase, number) == (1, "sealed", 1):
            for name, kind in zip(self._personas, ("query", "letter"), strict=False):
                remarks.append(Remark(name, "pm", self._say(name, kind), self._say(name, "asking")))
        return remarks

    def _sealed(self, state: Campaign, number: int) -> Iterator[Remark]:
        waiting, targets = self._active(state, owing(state)), free_targets(state)
        vague = self._some(waiting) if number == 0 else []
        fickle = [] if number else self._some([name for name in waiting if name not in vague])
        for name in waiting:
            if choices := _offered(state, name):
                text = self._say(name, "ordinal" if choices > 1 else "yes")
            elif name in vague:
                text = self._aim(name, "vague", self._pick(state, name, _held(targets)))
            elif number == 0 and state.can_use(name, "double_attack"):
                text = self._double(state, name, _held(targets))
            else:
                text = self._attack(name, self._pick(state, name, targets), plainly=number > 0)
            yield Remark(name, "pm", text, self._write(name, "subject"))
        for name in fickle:
            if not state.can_use(name, "double_attack"):
                text = self._aim(name, "second_thought", self._pick(state, name, _held(targets)))
                yield Remark(name, "pm", text, self._write(name, "subject"))

    def _open(self, state: Campaign, number: int) -> Iterator[Remark]:
        attacked = (b.stake.player for b in this_turn(state) if b.stake and b.stake.player)
        for name in self._active(state, list(attacked)) if number == 0 else ():
            if state.can_use(name, "deflection"):
                yield Remark(name, "discussion", self._write(name, "deflect"))
        targets = free_targets(state)
        for name in self._active(state, owing(state)):
            target = self._pick(state, name, targets)
            text = self._attack(name, target, plainly=number == WAVES - 1)
            if target and number == 0 and name in state.planning.outrun:
                text = f"{self._write(name, 'outrun')} {text}"
            yield Remark(name, "discussion", text)

    def _execution(self, state: Campaign, number: int) -> Iterator[Remark]:
        battles = [b for b in state.current if b.status == "pending" and b.resource]
        self._dice.shuffle(battles)
        duels = [battle for battle in battles if len(self._active(state, battle.sides)) == 2]
        disputed = duels[: 1 + len(duels) // (2 * _ONE_IN)] if state.turn % 2 == 0 else []
        for battle in battles:
            if not (sides := self._active(state, battle.sides)):
                continue
            report = self._report(sides[0], battle, plainly=number > 0)
            subject = club(self._personas[sides[0]].language).result_subject
            answer = None
            if number == 0 and battle in disputed:
                answer = "dispute"
            elif battle in duels and self._dice.random() < 0.4:
                answer = "confirm"
            # A report that the opponent will answer must be where he can see it.
            yield report if answer else replace(report, place="pm", subject=subject)
            if answer:
                yield Remark(sides[1], "results", self._write(sides[1], answer))

    def _report(self, name: str, battle: Battle, plainly: bool) -> Remark:
        mine, theirs = self._dice.sample(range(8), 2)
        kind = ("plain_" if plainly else "") + ("won" if mine > theirs else "lost")
        blanks = person("foe", battle.opponent(name) or "") | thing("prize", battle.resource or "")
        return Remark(name, "results", self._write(name, kind, mine=mine, theirs=theirs, **blanks))

    def _pick(self, state: Campaign, name: str, targets: Sequence[Target]) -> Target | None:
        """Picks a target. Everybody wants the dearest resources, which is why they collide."""
        others = [target for target in targets if target.player != name]
        worth = [max(state.pack.catalogue[target.resource].points, 1) ** 2 for target in others]
        return self._dice.choices(others, worth)[0] if others else None

    def _attack(self, name: str, target: Target | None, plainly: bool) -> str:
        kind = "attack" if target and target.player else "neutral"
        return self._aim(name, f"plain_{kind}" if plainly else kind, target)

    def _double(self, state: Campaign, name: str, targets: Sequence[Target]) -> str:
        first = self._pick(state, name, targets)
        second = first and self._pick(state, name, [t for t in targets if t.player != first.player])
        if second is None:
            return self._attack(name, first, plainly=False)
        other = person("other", second.player or "") | thing("other_prize", second.resource)
        return self._aim(name, "double", first, **other)

    def _aim(self, name: str, kind: str, target: Target | None, **blanks: str) -> str:
        if target is None:
            return self._write(name, "withdraw")
        blanks |= person("foe", target.player or "") | thing("prize", target.resource)
        return self._write(name, kind, **blanks)

    def _write(self, name: str, kind: str, **blanks: object) -> str:
        return self._personas[name].write(kind, self._dice, **blanks)

    def _say(self, name: str, kind: str) -> str:
        """Returns the first line of a kind, where the demo must always say the same."""
        return club(self._personas[name].language).lines[kind][0]

    def _active(self, state: Campaign, names: Sequence[str]) -> list[str]:
        """Shuffles the names, and leaves out anyone whom the master has added or let go."""
        ours = [name for name in names if name in self._personas and state.plays(name)]
        return self._dice.sample(ours, len(ours))

    def _some(self, names: Sequence[str]) -> list[str]:
        return self._dice.sample(names, -(-len(names) // _ONE_IN))


def asked_back(state: Campaign) -> set[str]:
    """The messages whose authors have been sent a question, and so need time to answer it."""
    return {o.source.ref for o in state.outcomes if f"question:{o.entry}" in state.told}


def _offered(state: Campaign, name: str) -> int:
    """How many choices he has been sent in a question that is still open."""
    own = [question for question in state.questions.values() if question.author == name]
    return next((len(q.candidates) for q in own if q.source.ref in asked_back(state)), 0)


def _held(targets: Sequence[Target]) -> list[Target]:
    return [target for target in targets if target.player]
