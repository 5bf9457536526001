"""Lean books, kept up line by line, against one whole fold of the same journal."""

import os
from datetime import timedelta
from itertools import chain
from random import Random

import pytest

from daemon.books.ingest import ingest
from rules.facts.chapters import Bookmark, chapters, events_from
from rules.facts.indexed import IndexedJournal
from rules.facts.messages import Edit, Message, Sent
from rules.facts.readings import Chatter
from rules.facts.timeline import timeline
from rules.state import packed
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
            self.table.journal.append(self.table.journal.pop().model_copy(update={"post": post}))

    def go_back(self):
        ref = self.pick("pm:1", *self.state.heard)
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


@pytest.fixture(autouse=True)
def small_bundles(monkeypatch):
    monkeypatch.setattr(packed, "_BUNDLE", 3)


@pytest.mark.parametrize("seed", SEEDS)
def test_lean_books_give_the_state_and_the_readings_of_a_whole_fold(seed):
    club, furthest = Antiquarian(seed), 0
    journal, read = club.table.journal, club.table.read
    books = ingest(journal, read, lean=True)
    for _ in range(150):
        earlier, before = books, contents(books.state)
        club.step()
        whole, books = ingest(journal, read), ingest(journal, read, earlier=earlier, lean=True)
        preview = ingest(journal, read, earlier=earlier)
        assert contents(books.state) == contents(preview.state) == contents(whole.state)
        assert books.new_readings == whole.new_readings
        assert contents(earlier.state) == before
        journal += books.new_readings
        club.state, furthest = whole.state, max(furthest, books.settled.mark.stretch)
    assert contents(ingest(journal, read, lean=True).state) == contents(club.state)
    assert len(books.state.heard) == len(club.state.heard)
    assert list(reversed(books.state.outcomes)) == list(club.state.outcomes)[::-1]
    for outcome in club.state.outcomes:
        assert books.state.outcomes.having(outcome.entry) == [outcome]
    assert furthest > 5


@pytest.mark.parametrize("seed", SEEDS)
def test_the_chapters_and_what_follows_them_are_the_timeline(seed):
    club = Antiquarian(seed)
    for _ in range(100):
        club.step()
        club.state = club.table.state
    journal = IndexedJournal.of(club.table.journal)
    closed, marks = zip(*chapters(journal, Bookmark()), strict=True)
    assert [*chain(*closed), *events_from(journal, marks[-1])] == timeline(journal)


def test_an_announcement_dated_before_a_closed_post_opens_its_stretch_again():
    table = Table().steps("open_turn")
    ref = table.post("Aras", Chatter(), at=table.now + timedelta(days=1))
    table.do("close_sealed", post=600)
    table.do("close_planning", post=601)
    earlier = ingest(table.journal, table.read, lean=True)
    table.steps("close_turn", "open_turn")
    books = ingest(table.journal, table.read, earlier=earlier, lean=True)
    assert (earlier.state.heard[ref].turn, books.state.heard[ref].turn) == (1, 2)
    assert contents(books.state) == contents(table.state)


def test_no_stretch_is_closed_while_an_announcement_claims_to_have_seen_the_future():
    table = Table()
    table.do("open_turn", saw=99)
    table.steps("close_sealed", "close_planning")
    assert ingest(table.journal, lean=True).settled.mark == Bookmark()


def test_a_correction_of_an_old_battle_leaves_earlier_states_as_they_were():
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.steps("close_sealed", "close_planning").do("result", battle="1.1", winner="Aras")
    table.steps("close_turn", "open_turn", "close_sealed")
    earlier = ingest(table.journal, lean=True)
    for do, details in (("result", {"winner": "Bitė"}), ("cancel", {})):
        table.do(do, battle="1.1", **details)
        books = ingest(table.journal, earlier=earlier, lean=True)
        assert contents(books.state) == contents(table.state)
        assert earlier.state.battles["1.1"].winner == "Aras"


def test_an_indexed_journal_is_a_sequence_of_its_entries():
    table = Table()
    table.post("Aras", Chatter(), thread=7)
    table.edit("post:501", "Labas")
    table.delete("post:501")
    journal = IndexedJournal.of(table.journal[:2]).followed_by(table.journal[2:])
    assert IndexedJournal.of(journal) is journal
    assert (journal, journal[-1], list(journal[1:3])) == (
        table.journal,
        table.journal[-1],
        table.journal[1:3],
    )
    assert list(journal.lookup.posts()) == [
        (2, "post", 501, 7),
        (4, "edit", 501, None),
        (5, "delete", 501, None),
    ]
