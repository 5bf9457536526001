"""Faults that meet a job of the daemon's: between it and its forum, and in its own process."""

import io
import re
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode

from werkzeug.http import http_date

from daemon.forum.http import wire
from daemon.practice import PASSWORD
from daemon.practice.records import CHARSET
from db.connection import Connection
from tests.support.club import MASTER

OUTAGES = ("500", "dropped reply", "slow drip", "error page", "maintenance", "a proxy's refusal")
LOST_LOGINS = ("expired login", "the master's own login")
OF_A_READ = ("a stale cached page", "a wrong charset header", "a sleeping laptop")
OF_A_WRITE = (
    "500 after storing",
    "stored late",
    "killed before a forum write",
    "killed after a forum write",
)
OF_THE_DATABASE = ("killed before a database write", "killed after a database write")
CLOCKS = {"our clock days slow": timedelta(days=-4), "our clock days fast": timedelta(days=9)}
CENSOR = "a censor"


class Killed(BaseException):
    """The process is gone: nothing that it does on its way out takes effect."""


class OwnClock:
    """The clock of the daemon's computer, which is `ahead` of the right one."""

    def __init__(self, right):
        self._right, self.sleep, self.ahead = right, right.sleep, timedelta(0)

    def now(self):
        return self._right.now() + self.ahead


class Weather:
    """`choose(place)` names the fault for a "job", "read", "write" or the "database", or None.

    A fault is counted only where it took effect. `meanwhile` is called while the laptop sleeps.
    """

    def __init__(self, club, choose, meanwhile=lambda: None):
        self.club, self.choose, self.meanwhile = club, choose, meanwhile
        self.met = Counter()
        self.uncensored = {}
        """What was sent, by the text that the censor made of it."""
        self._dead, self._late, self._cache = False, [], {}
        self._exchange, self._run = wire.exchange, Connection.run
        self._clock = club.own_clock = OwnClock(club.clock)
        club.restart()

    def through(self, job):
        """Runs one of the daemon's jobs. Returns whether the process survived it."""
        if fault := self.choose("job"):
            self.met[fault] += 1
            self._clock.ahead = CLOCKS[fault]
        with self._blowing(), suppress(Killed):
            job()
        survived, self._dead, self._clock.ahead = not self._dead, False, timedelta(0)
        if not survived:
            self.club.restart()
        self._store_late()
        self.club.board.settings.maintenance = False
        return survived

    def _store_late(self):
        while self._late:
            self.club.wait(seconds=10)
            b"".join(self.club.app(self._late.pop(), lambda *_: None))

    @contextmanager
    def _blowing(self):
        def run(connection, sql, parameters=()):
            if sql.startswith("SELECT") and not self._dead:
                return self._run(connection, sql, parameters)
            fault = self._fault("database")
            return self._killable(fault, lambda: self._run(connection, sql, parameters))

        with patch.object(wire, "exchange", self._request), patch.object(Connection, "run", run):
            yield

    def _fault(self, place):
        if self._dead:
            raise Killed
        return self.choose(place)

    def _killable(self, fault, action):
        if fault:
            self.met[fault] += 1
        self._dead = self._dead or (fault or "").startswith("killed before")
        result = None if self._dead else action()
        self._dead = self._dead or (fault or "").startswith("killed after")
        if self._dead:
            raise Killed
        return result

    def _request(self, url, headers, body):
        fault, page = self._fault("read" if body is None else "write"), (url, headers.get("Cookie"))
        if fault == "a stale cached page" and page in self._cache:
            return self._killable(fault, lambda: self._from_the_cache(page))
        if fault == CENSOR:
            sent, body = body, self._censored(body)
            fault = fault if body != sent else None
        fault = None if fault == "a stale cached page" else fault
        answer = self._killable(fault, lambda: self._answer(fault, url, headers, body))
        if body is None and not fault and answer.status == 200:
            self._cache[page] = self.club.clock.now(), answer
        return answer

    def _answer(self, fault, url, headers, body):
        club = self.club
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
        elif fault == "the master's own login":
            club.board.log_in(MASTER, PASSWORD)
        elif fault == "maintenance":
            club.board.settings.maintenance = True
        elif fault == "a sleeping laptop":
            self._store_late()
            club.wait(hours=4)
            self.meanwhile()
            club.wait(hours=4)
        elif fault == "a proxy's refusal":
            # The client uses no proxy on loopback. The wire's own tests have a real one.
            raise wire.WireError("no connection through the proxy", sent=False)
        answer = self._exchange(url, headers, body)
        if fault == "slow drip":
            club.wait(seconds=wire.DEADLINE_SECONDS)
            raise wire.WireError("no whole answer in time")
        if fault == "a wrong charset header":
            wrong = ("utf-8", "iso-8859-1")[self.met[fault] % 2]
            answer.headers["Content-Type"] = f"text/html; charset={wrong}"
        return answer

    def _drop(self, environ, start_response):
        b"".join(self.club.app(environ, lambda *_: None))
        start_response("200 OK", [("Content-Length", "5000")])
        yield b"<html>"

    def _put_off(self, environ, start_response):
        """A proxy gives up on a forum that is still working."""
        self._late.append(environ | {"wsgi.input": io.BytesIO(environ["wsgi.input"].read())})
        start_response("504 Gateway Timeout", [])
        return []

    def _from_the_cache(self, page):
        """Returns an earlier answer. Caches tell its age, keep its date, or do neither."""
        (at, answer), now = self._cache[page], self.club.clock.now()
        headers, habit = answer.headers.copy(), self.met["a stale cached page"] % 3
        headers.discard("Set-Cookie")
        if habit:
            headers["Date"] = http_date(now)
        if habit == 1:
            headers["Age"] = str(int((now - at).total_seconds()))
        return replace(answer, headers=headers)

    def _censored(self, body):
        """Returns a form with a plain word in place of the longest one of its message."""
        form = dict(parse_qsl(body.decode(), keep_blank_values=True, encoding=CHARSET))
        text = form.get("message", "")
        if not (words := re.findall(r"(?<= )[a-ząčęėįšųūž]{5,}(?= )", text)):
            return body
        form["message"] = text.replace(max(words, key=len), "cypt")
        self.uncensored[form["message"]] = text
        return urlencode(form, encoding=CHARSET).encode()
