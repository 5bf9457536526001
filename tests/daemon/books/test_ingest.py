"""A fold that is kept up line by line, against one whole fold of the same journal."""

import os
from datetime import timedelta
from random import Random

import pytest

from daemon.books.ingest import ingest
from rules import fold
from rules.facts.messages import Edit, Message, Sent
from rules.facts.readings import Chatter
from tests.rules.test_properties import Wild, contents
from tests.support.table import Table, attack

SEEDS = range(int(os.environ.get("RULES_EXAMPLES", 6)))


class Antiquarian(Wild):
    """Everyone keeps going back to what happened turns ago, and clocks and ids disagree."""

    def __init__(self, seed):
        super().__init__()
        self.dice = Random(seed)

    def step(self):
        turns = [*[self.write] * 6, *[self.act, self.announce] * 2, self.rewrite, self.go_back]
        self.pick(*turns, self.quote, self.send)()

    def timing(self):
        far = {"at": self.table.now + timedelta(hours=self.pick(-30, -6, 3))}
        return far if self.dice.random() < 0.05 else super().timing()

    def announce(self):
        super().announce()
        if posts := self.facts(Message, type="post"):
            post = self.pick(None, posts[-1].id, posts[-1].id + 1, self.pick(*posts[-4:]).id)
            self.table.journal.append(self.table.journal.pop().but(post=post))

    def go_back(self):
        ref = self.pick("pm:1", *self.state.messages)
        post = self.pick("post:1", *(fact.ref for fact in self.facts(Message, type="post")))
        match self.dice.randrange(4):
            case 0:
                self.table.do("settle", message=ref, move=self.pick(None, self.move()[1]))
            case 1:
                self.table.edit(post, self.move()[1])
                self.table.do("settle", message=post, move=self.move()[1])
            case 2:
                before = [f.text for f in self.facts(Message | Edit) if f.ref == post] or [""]
                self.table.edit(post, f"{before[-1]}\nPuolu Aro forpostą")
            case 3:
                self.table.do("link", player=self.name(), account=self.dice.randint(1, 5))

    def quote(self):
        texts = [fact.text for fact in self.facts(Message | Edit | Sent)]
        self.table.post(self.name(), "Oho", quotes=[self.pick("Puolu Bitės forpostą", *texts)])

    def send(self):
        key, to = f"receipt:{len(self.table.journal)}", self.pick(None, self.name())
        self.table.add(type="sent", key=key, to=to, text=self.pick("Gauta", "Puolu Bitės forpostą"))

    def facts(self, kind, type=None):
        return [f for f in self.table.journal if isinstance(f, kind) and type in (None, f.type)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fold_that_goes_on_gives_the_state_and_the_readings_of_a_whole_one(seed):
    club = Antiquarian(seed)
    journal, read = club.table.journal, club.table.read
    folded = ingest(journal, read)
    for _ in range(80):
        earlier, before = folded, contents(folded.state)
        club.step()
        whole, folded = ingest(journal, read), ingest(journal, read, earlier=earlier)
        assert contents(folded.state) == contents(whole.state)
        assert folded.new_readings == whole.new_readings
        assert contents(earlier.state) == before
        journal += folded.new_readings
        club.state = whole.state


def test_only_what_is_new_is_folded_unless_it_counts_before_something_old(monkeypatch):
    table, folded_refs = Table().steps("open_turn"), []
    first = table.pm("Aras", attack("Bitė"))
    earlier, introduce = ingest(table.journal), fold.introduce

    def noting(state, entry, message):
        folded_refs.append(message.ref)
        return introduce(state, entry, message)

    monkeypatch.setattr(fold, "introduce", noting)
    second = table.pm("Bitė", attack("Aras"))
    ingest(table.journal, earlier=earlier)
    assert folded_refs == [second]
    late = table.post("Aras", Chatter(), at=table.now - timedelta(days=1))
    ingest(table.journal, earlier=earlier)
    assert folded_refs[1:] == [late, first, second]


def test_an_announcement_dated_before_a_closed_post_opens_its_stretch_again():
    table = Table().steps("open_turn")
    ref = table.post("Aras", Chatter(), at=table.now + timedelta(days=1))
    table.do("close_sealed", post=600)
    table.do("close_planning", post=601)
    earlier = ingest(table.journal, table.read)
    table.steps("close_turn", "open_turn")
    folded = ingest(table.journal, table.read, earlier=earlier)
    assert (earlier.state.messages[ref].turn, folded.state.messages[ref].turn) == (1, 2)
    assert contents(folded.state) == contents(table.state)


def test_a_correction_of_an_old_battle_leaves_earlier_states_as_they_were():
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.steps("close_sealed", "close_planning").do("result", battle="1.1", winner="Aras")
    table.steps("close_turn", "open_turn", "close_sealed")
    earlier = ingest(table.journal)
    for do, details in (("result", {"winner": "Bitė"}), ("cancel", {})):
        table.do(do, battle="1.1", **details)
        folded = ingest(table.journal, earlier=earlier)
        assert contents(folded.state) == contents(table.state)
        assert earlier.state.battles["1.1"].winner == "Aras"
