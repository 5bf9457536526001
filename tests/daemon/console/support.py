"""A campaign with no forum behind it, and a master who fills in the console's real forms."""

from copy import deepcopy
from datetime import UTC, datetime
from functools import cached_property
from urllib.parse import urlencode

import lxml.etree
import lxml.html
from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

from daemon.books.campaign import Books
from daemon.config import Config
from daemon.console.access import Access
from daemon.console.app import create_app
from daemon.master import actions
from daemon.master.overview import overview
from daemon.system.clock import ManualClock
from parsers.pack import builtin_pack
from rules.facts.messages import Message, ReadingEntry
from rules.facts.readings import Result
from rules.facts.setup import Seat, Setup
from tests.support.table import HANDS

START = datetime(2027, 1, 11, 10, 0, tzinfo=UTC)


class Office:
    """The books, and shortcuts for whatever a test does not do through the console."""

    def __init__(self, folder, language="en", start=START, **tables):
        settings = {
            "forum": {"url": "http://127.0.0.1:9/", "account": "null", "login": "separate"},
            "threads": {"rules": 1},
            "campaign": {"language": language},
            "console": {"port": 0},
        }
        self.clock = ManualClock(start)
        self.books = Books(Config(folder=folder, **settings | tables), self.clock)
        self.wakes = 0
        self._ids = 100

    def begin(self, hands=HANDS, **setup):
        seats = [Seat(name=n, account=i, resources=hands[n]) for i, n in enumerate(hands, 2)]
        fields = {"master": {"name": "null"}, "players": seats, "pack": builtin_pack()}
        self.books.record(Setup(**fields | {"at": self.clock.now()} | setup))
        self._tick()
        return self

    def wake(self):
        self.wakes += 1

    @property
    def state(self):
        return self.books.state()

    @property
    def overview(self):
        return overview(self.books)

    @property
    def last_action(self):
        return next(e for e in reversed(self.books.journal()) if e.type == "master")

    def draft(self, number):
        return self.books.store.drafts.get(number)

    def do(self, do, **details):
        self._tick()
        return actions.perform(self.books, actions.prepare(self.books, do, **details))

    def steps(self, *steps):
        for step in steps:
            self.do(step)
        return self

    def pm(self, author, text, reading=None, **details):
        """With a `reading`, the test does not depend on the reader. Returns the ref."""
        return self._message("pm", author, text, reading, details)

    def post(self, author, text, reading=None, **details):
        return self._message("post", author, text, reading, {"thread": 1} | details)

    def report(self, author, number, winner, text="Sužaidėm.", score=None):
        battle = self.state.battles[number]
        sides = {"attacker": battle.attacker, "defender": battle.defender}
        return self.post(author, text, Result(battle=number, winner=winner, score=score, **sides))

    def _message(self, channel, author, text, reading, details):
        self._tick()
        self._ids += 1
        at = self.clock.now()
        message = Message(type=channel, id=self._ids, at=at, author=author, text=text, **details)
        entry = len(self.books.journal()) + 1
        stored = (
            [ReadingEntry(entry=entry, message=message.ref, reader=0, reading=reading)]
            if reading
            else []
        )
        self.books.record(message, *stored)
        return message.ref

    def _tick(self):
        self.clock.sleep(7 * 60)
        self.books.store.memory.set("poll.last_ok", self.clock.now().isoformat())


class Visitor:
    def __init__(self, office, demo=None):
        self.app = create_app(office.books, office.wake, demo)
        self.app.testing = True
        self.client = self.app.test_client()
        self._access = Access(office.books.store)

    def logged_in(self):
        """Without the cost of hashing a password."""
        with self.client.session_transaction() as session:
            session["login"] = self._access.begin_session()
        return self

    def open(self, url):
        return Page(self, self.client.get(url, follow_redirects=True))


class Page:
    def __init__(self, visitor, response):
        self._visitor, self.response = visitor, response
        self.status, self.path = response.status_code, response.request.path

    @cached_property
    def html(self):
        return BeautifulSoup(self.response.text, "lxml")

    @cached_property
    def tree(self):
        """The same as `html`, for the tests that read hundreds of pages: it is much faster."""
        return lxml.html.document_fromstring(self.response.text)

    @cached_property
    def text(self):
        return " ".join(" ".join(self.tree.itertext()).split())

    @cached_property
    def in_sight(self):
        """All that can be seen or heard without opening a sealed fold."""
        tree = deepcopy(self.tree)
        for unseen in tree.xpath("//details[@class='sealed'] | //input[@type='hidden']"):
            unseen.drop_tree()
        return lxml.etree.tostring(tree, encoding="unicode")

    def texts(self, selector):
        return [" ".join(found.get_text().split()) for found in self.html.select(selector)]

    def follow(self, label):
        return self._visitor.open(self._find("main a", label)["href"].partition("#")[0])

    def press(self, label, /, **filled):
        """Sends the button's form as a browser would. An option may be named by its label."""
        button = self._find("button", label)
        form = self.html.find(id=button["form"]) if "form" in button.attrs else None
        form = form or button.find_parent("form")
        data = _defaults(form)
        for name, value in filled.items():
            assert form.find(attrs={"name": name}), f"the form has no field {name}"
            options = {o.text: o["value"] for o in form.select(f"select[name={name}] option")}
            data.setlist(name, value if isinstance(value, list) else [options.get(value, value)])
        if "name" in button.attrs:
            data[button["name"]] = ""
        url = form.get("action", self.response.request.full_path)
        if form["method"] == "get":
            return self._visitor.open(f"{url}?{urlencode(data)}")
        return Page(self._visitor, self._visitor.client.post(url, data=data, follow_redirects=True))

    def _find(self, selector, label):
        elements = self.html.select(selector)
        exact = [e for e in elements if e.get_text(strip=True) == label]
        found = exact or [e for e in elements if label in " ".join(e.get_text(" ").split())]
        assert found, f"no {selector} says {label!r} in: {self.text}"
        return found[0]


def _defaults(form):
    data = MultiDict()
    for field in form.select("[name]:not(button)"):
        if field.name == "select":
            chosen = field.select_one("option[selected]") or field.option
            data.add(field["name"], chosen["value"])
        elif field.name == "textarea":
            data.add(field["name"], field.text.removeprefix("\n").replace("\n", "\r\n"))
        elif field.get("type") not in ("radio", "checkbox") or "checked" in field.attrs:
            data.add(field["name"], field.get("value", "on").replace("\n", "\r\n"))
    return data
