"""A live campaign with no forum: messages are put straight into the journal."""

import shlex
from itertools import count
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
    def __init__(self, path, clock):
        self.path, self.clock = path, clock
        self.books = Books(load_config(path), clock)
        self._ids = {"pm": count(101), "post": count(501)}

    @property
    def state(self):
        return self.books.state()

    def begin(self):
        players = [Seat(name=n, resources=hand, account=ACCOUNTS[n]) for n, hand in HANDS.items()]
        setup = Setup(at=START, master={"name": "null"}, players=players, pack=builtin_pack())
        self.books.record(setup)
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
        message = Message(
            type=channel,
            id=next(self._ids[channel]),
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
        step = [draft.step.model_copy(update={"at": now})] if draft.step else []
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


@pytest.fixture
def sealed(newcomer):
    newcomer.begin().run("neutral 'Palanki viešoji nuomonė' -y")
    newcomer.post("opening")
    return newcomer


@pytest.fixture
def fighting(sealed):
    """Battle 1.1: Aras attacks Bitė for Teisėtos pretenzijos."""
    sealed.hear("pm", "Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    sealed.announce("interim", "battle_list")
    return sealed
