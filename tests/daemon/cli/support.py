"""A live campaign with no forum: messages are put straight into the journal."""

import shlex
from typing import ClassVar
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from daemon.books.campaign import Books
from daemon.cli import adjutantas
from daemon.config import load_config
from daemon.drafts.refresh import refresh_drafts
from daemon.forum.http import wire
from daemon.system.clock import ManualClock
from parsers.pack import builtin_pack
from rules.facts.messages import Message, Sent
from rules.facts.setup import Seat, Setup
from tests.support.table import HANDS, START

CONFIG = """
[forum]
url = "http://127.0.0.1:9/"
account = "null"
[threads]
rules = 1
discussion = [2, 3]
"""
ACCOUNTS = {name: number for number, name in enumerate(HANDS, 11)}


class Master:
    _reached: ClassVar[dict] = {}
    """By stage: the database, the time and the last ids, as playing it left them."""

    def __init__(self, path, clock):
        self.path, self.clock = path, clock
        self.books = Books(load_config(path), clock)
        self._ids = {"pm": 100, "post": 500}

    @property
    def state(self):
        return self.books.state()

    def begin(self):
        players = [Seat(name=n, resources=hand, account=ACCOUNTS[n]) for n, hand in HANDS.items()]
        setup = Setup(at=START, master={"name": "null"}, players=players, pack=builtin_pack())
        self.books.record(setup)
        return self

    def reach(self, stage):
        """Has `stage` play the campaign so far, or copies what it did for an earlier test."""
        database = self.books.config.database
        if stage not in self._reached:
            stage(self)
            self.books.close()
            self._reached[stage] = database.read_bytes(), self.clock.now(), dict(self._ids)
        self.books.close()
        stored, now, ids = self._reached[stage]
        database.write_bytes(stored)
        self.clock.sleep((now - self.clock.now()).total_seconds())
        self.books, self._ids = Books(self.books.config, self.clock), dict(ids)
        return self

    def configure(self, more):
        self.books.close()
        self.path.write_text(CONFIG + more, encoding="utf-8")
        self.books = Books(load_config(self.path), self.clock)

    def run(self, line, typing=None, status=0):
        arguments = ["--config", str(self.path), *shlex.split(line)]
        result = CliRunner().invoke(adjutantas, arguments, input=typing, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def hear(self, channel, author, text):
        self.clock.sleep(300)
        self._ids[channel] += 1
        message = Message(
            type=channel,
            id=self._ids[channel],
            at=self.books.now(),
            author=author,
            author_id=ACCOUNTS.get(author, 2 if author == "null" else 99),
            text=text,
            thread=3 if channel == "post" else None,
        )
        self.books.record(message)
        self.clock.sleep(300)
        return message.ref

    def drafts(self, kind, *statuses):
        refresh_drafts(self.books)
        drafts = self.books.store.drafts.having(*statuses or ("waiting", "approved"))
        return [draft for draft in drafts if draft.kind == kind]

    def draft(self, kind, *statuses):
        (draft,) = self.drafts(kind, *statuses)
        return draft

    def post(self, kind):
        """As the outbox would, once he has approved it."""
        draft = self.draft(kind)
        self.clock.sleep(120)
        now = self.books.now()
        step = [draft.step.but(at=now)] if draft.step else []
        self.books.record(Sent(at=now, key=draft.key, text=draft.text), *step)
        self.books.store.drafts.save(draft.but(status="sent"))
        self.clock.sleep(120)

    def announce(self, *kinds):
        for kind in kinds:
            self.run("next -y")
            self.post(kind)


@pytest.fixture
def newcomer(tmp_path, monkeypatch):
    """He has a configuration, and no campaign yet."""
    clock = ManualClock(START)
    monkeypatch.setattr("daemon.demo.clock.clock_for", lambda config: clock)
    monkeypatch.setattr(wire, "exchange", Mock(side_effect=wire.WireError("no connection")))
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "adjutantas.toml"
    path.write_text(CONFIG, encoding="utf-8")
    master = Master(path, clock)
    yield master
    master.books.close()


def open_a_turn(master):
    master.begin().run("neutral 'Palanki viešoji nuomonė' -y")
    master.post("opening")


def list_a_battle(master):
    """Battle 1.1: Aras attacks Bitė for Teisėtos pretenzijos."""
    master.reach(open_a_turn).hear("pm", "Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    master.announce("interim", "battle_list")


@pytest.fixture
def sealed(newcomer):
    return newcomer.reach(open_a_turn)


@pytest.fixture
def fighting(newcomer):
    return newcomer.reach(list_a_battle)
