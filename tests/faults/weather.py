"""Faults between a club's daemon and its forum, and in the daemon's own process."""

import io
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from unittest.mock import patch

from daemon.forum.http import wire
from db.connection import Connection

DRIP_SECONDS = 0.25

OF_A_READ = ("500", "dropped reply", "slow drip", "error page", "expired login", "maintenance")
OF_A_WRITE = (
    *OF_A_READ,
    "500 after storing",
    "stored late",
    "killed before a forum write",
    "killed after a forum write",
)


class Killed(BaseException):
    """The process is gone: nothing that it does on its way out takes effect."""


class Weather:
    """`choose(place)` names the fault for a "read", a "write" or the "database", or None."""

    def __init__(self, club, choose):
        self.club, self.choose = club, choose
        self.met = Counter()
        self._dead, self._late = False, []
        self._exchange, self._run = wire.exchange, Connection.run

    def through(self, job):
        """Runs one of the daemon's jobs. Returns whether the process survived it."""
        with self._blowing(), suppress(Killed):
            job()
        survived, self._dead = not self._dead, False
        if not survived:
            self.club.restart()
        while self._late:
            self.club.wait(seconds=10)
            b"".join(self.club.app(self._late.pop(), lambda *_: None))
        self.club.board.settings.maintenance = False
        return survived

    @contextmanager
    def _blowing(self):
        def run(connection, sql, parameters=()):
            fault = None if sql.startswith("SELECT") else self._fault("database")
            return self._killable(fault, lambda: self._run(connection, sql, parameters))

        with patch.object(wire, "exchange", self._request), patch.object(Connection, "run", run):
            yield

    def _fault(self, place):
        if self._dead:
            raise Killed
        if fault := self.choose(place):
            self.met[fault] += 1
        return fault

    def _killable(self, fault, action):
        self._dead = self._dead or (fault or "").startswith("killed before")
        result = None if self._dead else action()
        self._dead = self._dead or (fault or "").startswith("killed after")
        if self._dead:
            raise Killed
        return result

    def _request(self, url, headers, body):
        club, fault = self.club, self._fault("read" if body is None else "write")
        if fault == "slow drip":
            return self._drip(lambda: self._exchange(url, headers, body))
        if fault in ("500", "500 after storing"):
            club.answer("", acted=fault != "500")
        elif fault == "error page":
            club.answer("", "200 OK", b"<b>Unable to establish connection to MySQL</b>")
        elif fault == "dropped reply":
            club.intercept("", self._drop)
        elif fault == "stored late":
            club.intercept("", self._put_off)
        elif fault == "expired login":
            club.board.end_logins(club.master)
        elif fault == "maintenance":
            club.board.settings.maintenance = True
        return self._killable(fault, lambda: self._exchange(url, headers, body))

    def _drop(self, environ, start_response):
        b"".join(self.club.app(environ, lambda *_: None))
        start_response("200 OK", [("Content-Length", "5000")])
        yield b"<html>"

    def _put_off(self, environ, start_response):
        """A proxy gives up on a forum that is still working."""
        self._late.append(environ | {"wsgi.input": io.BytesIO(environ["wsgi.input"].read())})
        start_response("504 Gateway Timeout", [])
        return []

    def _drip(self, exchange):
        acted, over = threading.Event(), threading.Event()

        def drip(environ, start_response):
            b"".join(self.club.app(environ, lambda *_: None))
            acted.set()
            start_response("200 OK", [])
            while not over.is_set():
                yield b" "
                time.sleep(DRIP_SECONDS / 10)

        self.club.intercept("", drip)
        try:
            with patch.object(wire, "DEADLINE_SECONDS", DRIP_SECONDS):
                return exchange()
        finally:
            over.set()
            # On a busy machine the deadline may pass before the request has even left.
            if not acted.wait(timeout=5):
                self.club.hooks.clear()
            self.club.wait(seconds=wire.DEADLINE_SECONDS)
