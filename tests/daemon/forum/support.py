"""A practice forum with a master and two players."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import unquote

from daemon.forum.phpfusion.client import PhpFusion
from daemon.forum.settings import ForumSettings
from daemon.practice import PASSWORD, Board, create_app
from daemon.system.clock import ManualClock
from daemon.system.memory import Forgetful

START = datetime(2027, 1, 11, 10, 0, tzinfo=UTC)


def wait(forum, clock, channel):
    clock.sleep(max((forum.ready_at(channel) - clock.now()).total_seconds(), 0))


def sweep(forum, thread):
    stretches = [forum.reread(thread)]
    while stretches[-1].next is not None:
        stretches.append(forum.reread(thread, stretches[-1].next))
    return stretches


@dataclass
class Club:
    """The practice forum as a WSGI application that notes requests and lets a test step in."""

    url: str = ""
    requests: list = field(default_factory=list)
    hooks: list = field(default_factory=list)

    def open(self, start=START):
        self.clock = ManualClock(start)
        self.board = board = Board(self.clock)
        self.memory = Forgetful()
        self.master, self.aras, self.bite = (
            board.add_member(name).id for name in ("Meistras", "Aras", "Bite")
        )
        self.section = board.add_section("Kampanija").id
        self.thread = self.add_thread()
        self.requests.clear()
        self.hooks.clear()
        self._app = create_app(board)
        return self

    def __call__(self, environ, start_response):
        line = f"{environ['REQUEST_METHOD']} {unquote(environ['REQUEST_URI'])}"
        self.requests.append(line)
        for hook in [hook for hook in self.hooks if hook[0] in line][:1]:
            self.hooks.remove(hook)
            hook[1]()
        return self._app(environ, start_response)

    def before(self, part, action):
        """Do something once, just before the next request whose line holds `part`."""
        self.hooks.append((part, action))

    def client(self, secret=PASSWORD, **settings):
        """A new one is the same daemon after a restart."""
        settings = ForumSettings(**{"url": self.url, "account": "Meistras", **settings})
        return PhpFusion(settings, secret, self.memory, self.clock)

    def add_thread(self, section=None):
        self.clock.sleep(60)
        return self.board.add_thread(section or self.section, self.aras, "Tema", "Pradžia").id

    def say(self, text="Puolu", *, author=None, thread=None):
        self.clock.sleep(60)
        return self.board.post(thread or self.thread, author or self.aras, text)

    def fill(self, total):
        """The ids of the thread's posts, once it has this many."""
        for number in range(len(self.board.posts(self.thread)), total):
            self.say(f"Žinutė {number}")
        return [post.id for post in self.board.posts(self.thread)]

    def write(self, subject="Puolimas", text="Puolu Bitę"):
        """Aras writes to the master."""
        self.clock.sleep(60)
        return self.board.send(self.aras, self.master, subject, text)

    def cost(self, action):
        before = len(self.requests)
        action()
        return len(self.requests) - before
