"""The daemon in a process of its own, so that its CPU time and memory are not the forum's."""

import multiprocessing
import subprocess
import threading
import time
from collections import Counter
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from daemon.books import campaign
from daemon.config import load_config
from daemon.console.server import serving
from daemon.drafts import approval
from daemon.forum.http import wire
from daemon.master import actions
from daemon.master.overview import overview
from daemon.running.service import Service, connect
from daemon.system.clock import ManualClock


class Daemon:
    """As `adjutantas run` puts it together, but told when to poll. It lives in the child."""

    def __init__(self, path, now):
        self.books = campaign.Books(load_config(path), ManualClock(now))
        self.service = Service(self.books, connect(self.books), threading.Event())

    def once(self):
        """A sweep, if one is due, and a cycle."""
        assert self.service.once(), self.books.store.alerts.active()

    def cycle(self):
        assert self.service._cycle(), self.books.store.alerts.active()

    def cost(self):
        """Of one cycle: requests, replays of the journal, and seconds of CPU."""
        calls = Counter()
        with _counting(wire, "exchange", calls), _counting(campaign, "ingest", calls):
            began = time.process_time()
            self.cycle()
            return calls["exchange"], calls["ingest"], time.process_time() - began

    def record(self, *entries):
        self.books.record(*entries)

    def approve_announcement(self):
        self.once()
        actions.perform(self.books, actions.prepare(self.books, "call"))
        (draft,) = overview(self.books).announcements
        approval.approve(self.books, draft.id, draft.revision, despite_questions=True)

    def stage(self):
        state = self.books.state()
        return state.turn, state.phase, len(state.messages)


@contextmanager
def _counting(module, name, calls):
    """A mock would keep the arguments, old states among them, and they would be weighed too."""
    function = getattr(module, name)

    def counted(*arguments, **keywords):
        calls[name] += 1
        return function(*arguments, **keywords)

    setattr(module, name, counted)
    try:
        yield
    finally:
        setattr(module, name, function)


def _obey(pipe, path, now):
    daemon = Daemon(path, now)
    with closing(daemon.books), serving(daemon.books, lambda: None) as link:
        with requests.Session() as browser:
            browser.trust_env = False
            browser.get(link).raise_for_status()
        for now, name, arguments in iter(pipe.recv, None):
            move_to(daemon.books.clock, now)
            pipe.send((getattr(daemon, name)(*arguments), daemon.books.clock.now()))


class Remote:
    """Calls the `Daemon`'s methods, and keeps its clock and the forum's together."""

    def __init__(self, pipe, pid, clock):
        self._pipe, self._pid, self._clock = pipe, pid, clock

    def __call__(self, name, *arguments):
        self._pipe.send((self._clock.now(), name, arguments))
        result, now = self._pipe.recv()
        move_to(self._clock, now)
        return result

    def megabytes(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._pid)])) / 1024


def move_to(clock, at):
    clock.sleep((at - clock.now()) / timedelta(seconds=1))


@contextmanager
def configured(stage):
    """Serves the forum, and yields a configuration for it under which nothing is sent unasked."""
    with stage.served(), TemporaryDirectory() as folder:
        path = stage.configure(Path(folder), "lt")
        text = path.read_text(encoding="utf-8").replace("send_automatically =", "#")
        # Its wait for flood control would pass on the daemon's clock, and not on the forum's.
        text = text.replace("# standings_post = true", "standings_post = false")
        path.write_text(text, encoding="utf-8")
        yield path


@contextmanager
def remote(path, clock):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_obey, args=(theirs, path, clock.now()), daemon=True)
    child.start()
    theirs.close()
    yield Remote(ours, child.pid, clock)
    ours.send(None)
    child.join()
