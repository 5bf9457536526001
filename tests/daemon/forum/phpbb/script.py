"""Scripted answers of a phpBB board, in pages that the tests build."""

import re
from urllib.parse import parse_qs

from daemon.forum.engines import client_for
from daemon.forum.settings import ForumSettings
from daemon.system.clock import ManualClock
from daemon.system.memory import Forgetful
from tests.daemon.forum.support import START
from tests.parsers.pages import phpbb_builders as build

URL = "https://board.example/"
EXACT = "2027-01-11T09:00:30+00:00"
REPLY = "mode=reply"


def session(account):
    return [("Set-Cookie", f"x_{n}") for n in (f"u={account}", "sid=1")]


def posts(ids):
    return [build.post(number, exact=EXACT) for number in ids]


class Script:
    """Answers by a pattern for the request's line. The latest script for a line wins."""

    def __init__(self, mock):
        self.clock, self.memory = ManualClock(START), Forgetful()
        self.requests, self.sent, self._scripts = [], [], []
        for method in ("GET", "POST"):
            mock.add_callback(method, re.compile(".*"), self._answer)
        self.on("GET .*mode=login", build.login(), headers=session(1))
        self.on("POST .*mode=login", "", status=302, headers=[*session(58), ("Location", URL)])

    def on(self, pattern, *pages, status=200, headers=()):
        """Several pages come in turn, and the last one stays."""
        self._scripts.insert(0, (pattern, list(pages), status, list(headers)))

    def thread(self, shown):
        """Serves thread 21, in pages of ten from any offset."""

        def page(line):
            start = int((re.findall(r"start=(\d+)", line) or [0])[0])
            start = start if start < len(shown) else (len(shown) - 1) // 10 * 10
            return build.thread(shown[start : start + 10], start=start, total=len(shown))

        self.on("GET viewtopic", page)

    def reply_form(self, last_post, method="GET", **parts):
        hidden = {"topic_cur_post_id": last_post}
        self.on(f"{method} .*{REPLY}", build.editor(f"{REPLY}&t=21", hidden=hidden, **parts))

    def client(self, secret="right", **settings):
        """A new one is the same daemon after a restart."""
        settings = ForumSettings(url=URL, engine="phpbb", account="Meistras", **settings)
        return client_for(settings, secret, self.memory, self.clock)

    def count(self, pattern):
        return sum(bool(re.match(pattern, line)) for line in self.requests)

    def _answer(self, request):
        line = f"{request.method} {request.url.removeprefix(URL)}"
        self.requests.append(line)
        if request.body:
            self.sent.append({k: v[-1] for k, v in parse_qs(request.body.decode()).items()})
        for pattern, pages, status, headers in self._scripts:
            if re.match(pattern, line):
                page = pages.pop(0) if len(pages) > 1 else pages[0]
                return status, headers, (page(line) if callable(page) else page).encode()
        return 404, [], b""
