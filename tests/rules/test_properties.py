"""What holds for every campaign, as seeded state machines. RULES_EXAMPLES=500 runs them longer."""

import os
from collections import Counter
from dataclasses import fields, is_dataclass
from datetime import timedelta
from functools import cache
from itertools import count, repeat, takewhile
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from daemon.books.ingest import ingest
from rules.as_json import report
from rules.diff import consequences
from rules.due import due
from rules.due.schedule import next_step
from rules.facts.actions import Undo
from rules.facts.messages import Message, ReadingEntry
from rules.facts.pack import Amendment
from rules.facts.readings import Attack, Chatter, Confirm, Deflect, Dispute, Join, Result, Withdraw
from rules.master.announced import announced
from rules.state.records import Pool
from rules.state.score import explain, standings
from tests.rules.play import CHURCH, UNCLEAR
from tests.support.table import RED_HAND, Table, target

DOUBLE, DEFLECTION = "Politinis užnugaris", "Apgaulingas planavimas"
HANDS = {
    "Aras": (DOUBLE, "Forpostas", "Forpostas"),
    "Bitė": (DEFLECTION, "Forpostas"),
    "Cezaris": (DOUBLE, DEFLECTION),
    "Dundulis": (CHURCH,),
}
RESOURCES = (CHURCH, "Forpostas", DOUBLE, DEFLECTION)


class Fair(RuleBasedStateMachine):
    """Players say anything; the master keeps to the rules, and facts arrive in order.

    Hypothesis seeds each step. Its dice then pick moves that fit the state, since blind ones
    would seldom get as far as a battle.
    """

    def __init__(self):
        super().__init__()
        self.table = Table(HANDS)
        self.folded = ingest(self.table.journal)
        self.state = self.folded.state
        self.actions = []
        self.dice = Random(0)

    def catch_up(self):
        """Goes on from the last fold, as the daemon does."""
        self.folded = ingest(self.table.journal, self.table.read, earlier=self.folded)
        self.state = self.folded.state

    @rule(seed=st.integers())
    def play_some_of_a_phase(self, seed):
        self.dice = Random(seed + len(self.table.journal))
        for _ in range(self.dice.randint(2, 8)):
            self.pick(*[self.write] * 4, self.rewrite, self.act)()
            self.catch_up()
        if self.state.phase == "between" or self.pick(True, True, True, False):
            self.announce()
            self.catch_up()

    def pick(self, *options):
        return self.dice.choice(options)

    def name(self):
        return self.pick(*HANDS)

    def aim(self):
        owner = self.pick(None, *HANDS)
        held = self.state.hands.get(owner, self.state.neutral)
        return target(owner, self.pick(*held, *held, self.pick(*RESOURCES)))

    def battle(self):
        battles = [b for b in (*self.state.current * 4, *self.state.battles.values()) if b.defender]
        return self.pick(*battles) if battles else None

    def move(self):
        """With its author."""
        battle = self.battle()
        if battle and self.dice.random() < (0.1 if self.state.in_planning else 0.9):
            sides = {"attacker": battle.attacker, "defender": battle.defender}
            result = Result(battle=battle.number, winner=self.pick(*battle.sides), **sides)
            return self.pick(*battle.sides), self.pick(result, result, Confirm(), Dispute())
        aims = [self.aim() for _ in range(self.pick(1, 1, 1, 2))]
        attack = Attack(targets=aims, relation=self.pick(None, "instead", "as_well"))
        return self.name(), self.pick(*[attack] * 6, Withdraw(), Deflect())

    def timing(self):
        return {}

    def write(self):
        author, move = self.move()
        usual = self.table.pm if self.state.phase == "sealed" else self.table.post
        send = self.pick(*[usual] * 6, self.table.pm, self.table.post)
        send(author, self.pick(*[move] * 9, Chatter(), UNCLEAR, Join()), **self.timing())

    def rewrite(self):
        if posts := [ref for ref in self.state.messages if ref.startswith("post")]:
            if self.pick(True, False):
                self.table.edit(self.pick(*posts), self.move()[1], **self.timing())
            else:
                self.table.delete(self.pick(*posts))

    def orders(self):
        (author, move), name = self.move(), self.name()
        message = self.pick("pm:1", *list(self.state.messages)[-5:], *self.state.questions)
        yield "enter", {"player": author, "move": move}
        yield "settle", {"message": message, "move": self.pick(move, None)}
        yield "acknowledge", {"message": message}
        yield "red_hand", self.pick({"target": self.aim()}, {"attacker": name})
        yield "adjust", {"player": name, "points": self.pick(-2, 1)}
        yield "leave", {"player": name}
        if battle := self.battle():
            yield "result", {"battle": battle.number, "winner": self.pick(*battle.sides)}
            yield "cancel", {"battle": battle.number, "fine": self.pick([], [battle.attacker])}
            yield "carry", {"battle": battle.number}

    def act(self):
        do, details = self.pick(*self.orders())
        self.actions.append(self.table.do(do, **details))

    def announce(self):
        step = next_step(self.state)
        neutral = [self.pick(*RESOURCES)] if step == "open_turn" else []
        self.table.do(step, neutral=neutral)


class Books(Fair):
    @invariant()
    def nobody_attacks_or_is_attacked_more_often_than_allowed(self):
        battles = self.state.battles.values()
        defences = Counter((b.turn, b.defender) for b in battles if b.stake and not b.neutral)
        attacks = Counter(
            (b.turn, side)
            for b in battles
            for side in (b.sides if b.neutral else [b.attacker])
            if side != RED_HAND
        )
        doubles = Counter(name for (_, name), count in attacks.items() if count == 2)
        assert max(defences.values(), default=0) <= 1
        assert max(attacks.values(), default=0) <= 2
        assert max(doubles.values(), default=0) <= 1
        ever_held = {t.taker for t in self.state.transfers if t.resource == DOUBLE}
        assert doubles.keys() <= ever_held | {b.attacker for b in battles if b.carried}

    @invariant()
    def resources_are_conserved_but_for_the_red_hand_and_the_master(self):
        state = self.state
        from_master = (t for t in state.transfers if t.giver is Pool.BOX and t.battle is None)
        brought = Counter(t.resource for t in from_master)
        present = Counter(state.neutral) + sum(map(Counter, state.hands.values()), Counter())
        lost = Counter(b.resource for b in state.battles.values() if b.winner == RED_HAND)
        # A5: a neutral resource that is won and given back may find its name taken.
        given_back = {b.resource for b in state.battles.values() if b.neutral and b.carried}
        given_back |= {state.battles[c.battle].resource for c in state.corrections}
        assert not present - brought
        assert (brought - present - lost).keys() <= given_back
        assert len(set(state.neutral)) == len(state.neutral)

    @invariant()
    def an_undo_restores_the_state(self):
        before = self.state
        self.pick(self.act, self.act, self.announce)()
        self.table.do("undo", entry=len(self.table.journal))
        self.catch_up()
        assert consequences(before, self.state) == []
        assert report(before) == report(self.state)


class Polls(Fair):
    @precondition(lambda self: self.state.phase in ("open", "between"))
    @invariant()
    def the_state_does_not_depend_on_how_messages_were_split_among_polls(self):
        def read(utterance, scene):
            """Like the real reader, it needs the state to make sense of a declaration."""
            reading = self.table.read(utterance, scene)
            aims = reading.targets if isinstance(reading, Attack) else ()
            held = all(aim.resource in scene.hands.get(aim.player, scene.neutral) for aim in aims)
            return reading if held else UNCLEAR

        def polled(sizes):
            journal, left = [], next(sizes)
            for fact in self.table.journal:
                if not isinstance(fact, ReadingEntry):
                    journal.append(fact)
                    left -= 1
                if not left:
                    journal += ingest(journal, read).new_readings
                    left = next(sizes)
            return ingest(journal, read).state

        at_once = polled(repeat(10**6))
        bit_by_bit = polled(self.dice.randint(1, 20) for _ in count())
        assert consequences(at_once, bit_by_bit) == []


class Published(Fair):
    """Each announcement stores what it told, as the daemon's do."""

    def announce(self):
        super().announce()
        told = {"announced": announced(self.table.state)}
        self.table.journal.append(self.table.journal.pop().but(**told))

    @precondition(lambda self: self.state.since.entry == len(self.table.journal) > 1)
    @invariant()
    def published_turns_stay_the_same_when_the_pack_is_swapped(self):
        def scores(state):
            tables = [rows for turn, rows in state.history.items() if turn]
            return [{r.player: (r.kpt, r.victories, r.resources) for r in rows} for rows in tables]

        setup, *facts = self.table.journal
        dearer = [r.but(points=7) for r in setup.pack.resources]
        options = {"open_round_for_all": False, "red_hand_takes_neutral": False}
        pack = setup.pack.amended(Amendment(resources=dearer, options=options))
        swapped = ingest([setup.but(pack=pack), *facts], self.table.read).state
        assert announced(swapped) == announced(self.state)
        assert scores(swapped) == scores(self.state)

    @invariant()
    def published_turns_stay_the_same_when_the_reader_is_swapped(self):
        def published(state):
            before = takewhile(lambda outcome: outcome.entry != state.since.entry, state.outcomes)
            return state.turn and (list(before), state.history)

        # An undo makes every stored reading stale, so the new reader is asked all that it may be.
        journal = [*self.table.journal, Undo(at=self.table.now, entry=1)]
        assert published(ingest(journal, lambda *_: Withdraw()).state) == published(self.state)


class Wild(Fair):
    """The master overrules and undoes at will, and facts arrive at any time."""

    def timing(self):
        earlier = self.table.now - timedelta(minutes=self.pick(0, 7, 30, 300, -60))
        return self.pick({}, {}, {"at": earlier})

    def write(self):
        super().write()
        if isinstance(message := self.table.journal[-2], Message) and self.dice.random() < 0.1:
            self.table.journal[-2] = message.but(edited=self.table.now)

    def orders(self):
        yield from super().orders()
        name, resource = self.name(), self.pick(*RESOURCES)
        estate = {"battles": self.pick("cancel", "red_hand"), "resources": "neutral"}
        yield self.pick("give", "take"), {"player": self.pick(name, None), "resource": resource}
        yield self.pick(("quit", {"player": name} | estate), ("admit", {"player": "Ežys"}))
        yield "undo", {"entry": self.pick(*self.actions or [1])}

    def act(self):
        do, details = self.pick(*self.orders())
        if do in ("result", "cancel"):
            details["remedy"] = self.pick(None, "copy", "move", "none")
        overrule = self.pick(True, False)
        self.actions.append(self.table.do(do, overrule=overrule, **details, **self.timing()))

    def announce(self):
        step = next_step(self.state)
        saw = max(1, len(self.table.journal) - self.pick(0, 0, 5))
        told = self.pick(None, None, announced(self.state))
        neutral = [self.pick(*RESOURCES)]
        entry = self.table.do(step, neutral=neutral, saw=saw, announced=told, **self.timing())
        self.actions.append(entry)

    @invariant()
    def kpt_equals_its_explanation(self):
        for row in standings(self.state):
            assert sum(point.points for point in explain(self.state, row.player)) == row.kpt

    @invariant()
    def no_journal_makes_the_fold_raise(self):
        """Not even one with lines lost, repeated or out of their order."""
        setup, *facts = (
            entry for entry in self.table.journal if not isinstance(entry, ReadingEntry)
        )
        for fact in self.dice.sample(facts, len(facts) // 20):
            facts.remove(fact)
            for _ in range(self.pick(0, 1, 2)):
                facts.insert(self.dice.randint(0, len(facts)), fact)
        for state in (self.state, ingest([setup, *facts], self.table.read).state):
            due(state, self.table.now)
            assert report(state)["players"].keys() == set(state.roster)


class Resumed(Wild):
    """After every line, the fold that went on is held against a whole one."""

    def __init__(self):
        super().__init__()
        self.snapshot = contents(self.state)

    def catch_up(self):
        earlier, before = self.state, self.snapshot
        super().catch_up()
        self.snapshot = contents(self.state)
        assert self.snapshot == contents(self.table.state)
        assert contents(earlier) == before


def contents(value):
    """A deep snapshot, but for the cached names."""
    kind = type(value)
    if kind is list:
        return [contents(item) for item in value]
    if kind is dict:
        return [(key, contents(item)) for key, item in value.items()]
    if kind is set:
        return frozenset(value)
    names = changeable_fields(kind)
    return [contents(getattr(value, name)) for name in names] if names else value


@cache
def changeable_fields(kind):
    is_mutable = is_dataclass(kind) and not kind.__dataclass_params__.frozen
    return [field.name for field in fields(kind) if field.name != "_cast"] if is_mutable else []


SETTINGS = settings(
    max_examples=int(os.environ.get("RULES_EXAMPLES", 8)),
    stateful_step_count=14,
    derandomize=True,
    database=None,
    # A seed cannot be made simpler, so shrinking would only take time.
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("machine", [Books, Polls, Published, Wild, Resumed])
def test_the_invariants_hold_in_random_campaigns(machine):
    run_state_machine_as_test(machine, settings=SETTINGS)
