"""A club on the practice forum, with a campaign and a daemon that reads and writes there."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

from daemon.books.campaign import Books
from daemon.config import Config
from daemon.cycle import run_cycle, sweep
from daemon.drafts import approval
from daemon.forum.phpfusion.client import PhpFusion
from daemon.master import actions
from daemon.practice import PASSWORD, Board, create_app, serve
from daemon.system.clock import ManualClock
from parsers.pack import builtin_pack
from rules.facts.messages import Message
from rules.facts.setup import Seat, Setup
from tests.support.table import HANDS
from tests.support.web import called_directly

START = datetime(2027, 1, 11, 10, 0, tzinfo=UTC)
MASTER = "Meistras"


@contextmanager
def open_club(folder, hands=HANDS, start=START, **tables):
    """`tables` add to the configuration. Nothing has begun until `Club.begin`.

    The daemon calls the forum directly, but uses a real socket while a test waits to step in,
    so that a fault meets the real client. A daemon in another process always does.
    """
    club = Club(folder, hands, start)
    with serve(club) as url, called_directly(club, url, unless=lambda: club.hooks):
        club.tables["forum"]["url"] = url
        club.restart(**tables)
        try:
            yield club
        finally:
            club.books.close()


class Club:
    """Also the WSGI application, which notes each request and lets a test step in."""

    def __init__(self, folder, hands, start):
        self.folder, self.hands = folder, hands
        self.clock = ManualClock(start)
        self.own_clock = self.clock
        """The clock of the daemon's computer, from its next restart."""
        self.board = board = Board(self.clock)
        self.ids = {name: board.add_member(name).id for name in (MASTER, *hands, "Praeivis")}
        self.master = self.ids[MASTER]
        self.section = section = board.add_section("Kampanija").id
        self.rules, self.talk, self.results = (
            board.add_thread(section, self.master, title, "Sveiki.").id
            for title in ("Taisyklės", "Aptarimas", "Rezultatai")
        )
        self.tables = {
            "forum": {"account": MASTER, "login": "separate"},
            "threads": {"rules": self.rules, "discussion": self.talk, "results": self.results},
            # Most tests count the posts in the rules thread.
            "campaign": {"standings_post": False},
        }
        self.books, self.requests, self.hooks = None, [], []
        self.app = create_app(board)
        self.wait(minutes=2)

    def __call__(self, environ, start_response):
        line = f"{environ['REQUEST_METHOD']} {unquote(environ['REQUEST_URI'])}"
        self.requests.append(line)
        hook = next((hook for hook in self.hooks if hook[0] in f"{line}\n"), None)
        if hook is None:
            return self.app(environ, start_response)
        self.hooks.remove(hook)
        return hook[1](environ, start_response)

    def intercept(self, part, app):
        """Hand the next request whose line holds `part` to another WSGI application.

        A newline in `part` stands for the end of the line.
        """
        self.hooks.append((part, app))

    def before(self, part, action):
        """Do something once, just before the next such request."""

        def hook(environ, start_response):
            action()
            return self.app(environ, start_response)

        self.intercept(part, hook)

    def answer(self, part, status="500 Oops", body=b"", acted=False):
        """Answer the next such request so. If `acted`, the forum does what was asked first."""

        def hook(environ, start_response):
            if acted:
                b"".join(self.app(environ, lambda *_: None))
            start_response(status, [("Content-Type", "text/html")])
            return [body]

        self.intercept(part, hook)

    # The daemon.

    def restart(self, **tables):
        """A new process on the same files."""
        if self.books:
            self.books.close()
        for name, table in tables.items():
            self.tables[name] = self.tables.get(name, {}) | table
        config = Config(folder=self.folder, **self.tables)
        self.books = Books(config, self.own_clock)
        self.forum = PhpFusion(config.forum, PASSWORD, self.books.store.memory, self.own_clock)

    def begin(self, **setup):
        seats = [Seat(name=n, account=self.ids[n], resources=h) for n, h in self.hands.items()]
        fields = {"master": {"name": MASTER}, "players": seats, "pack": builtin_pack()}
        self.books.record(Setup(**fields | {"at": self.clock.now()} | setup))
        self.wait(minutes=1)
        self.cycle()
        return self

    def cycle(self):
        return run_cycle(self.books, self.forum)

    def later(self):
        """The cycle after any pause that a fault has caused."""
        self.wait(minutes=31)
        return self.cycle()

    def sweep(self):
        return sweep(self.books, self.forum)

    @property
    def state(self):
        return self.books.state()

    @property
    def alerts(self):
        return {alert.key: alert.text for alert in self.books.store.alerts.active()}

    def messages(self, channel):
        return [e for e in self.books.journal() if isinstance(e, Message) and e.type == channel]

    # The master.

    def drafts(self, kind=None, status="waiting"):
        return [d for d in self.books.store.drafts.having(status) if kind in (None, d.kind)]

    def approve(self, kind):
        """The only waiting draft of its kind."""
        (draft,) = self.drafts(kind)
        return approval.approve(self.books, draft.id, draft.revision, despite_questions=True)

    def do(self, do, **details):
        actions.perform(self.books, actions.prepare(self.books, do, **details))

    def announcement(self):
        """The draft of the next announcement, called for if it is not due yet."""
        self.cycle()
        if not any(draft.step for draft in self.drafts()):
            self.do("call")
        return next(draft for draft in self.drafts() if draft.step)

    def announce(self, times=1):
        for _ in range(times):
            draft = self.approve(self.announcement().kind)
            self.wait(minutes=1)
            self.cycle()
            self.wait(minutes=1)
        return self.fresh(draft)

    def fresh(self, draft):
        return self.books.store.drafts.get(draft.id)

    def posted(self, thread=None):
        """What the master's account has posted since the thread's first post."""
        posts = self.board.posts(thread or self.rules)[1:]
        return [post for post in posts if post.author_id == self.master]

    def received(self, player):
        return self.board.folder(self.ids[player])[::-1]

    # The players. Each waits a minute first, which keeps them clear of flood control.

    def wait(self, **time):
        self.clock.sleep(timedelta(**time).total_seconds())

    def post(self, author, text, thread=None):
        self.wait(minutes=1)
        return self.board.post(thread or self.talk, self.ids[author], text, smileys=False)

    def pm(self, author, text, subject="Ėjimas"):
        self.wait(minutes=1)
        return self.board.send(self.ids[author], self.master, subject, text, smileys=False)
