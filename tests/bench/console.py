"""Every page of the console with 40 players after 9 turns, and how long it takes."""

import timeit
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from daemon.console.forms import FORMS
from rules.facts.messages import Message
from tests.bench.campaign import START, journal
from tests.bench.figure import Figure
from tests.daemon.console.support import Office, Visitor

PLAYERS, TURNS, ROUNDS = 40, 9, 3
PAGES = "/ /drafts /questions /turn /standings /players /resources /journal /mail /actions"


def measure() -> Iterator[Figure]:
    """The best of several rounds, in the tenth turn's slowest phase, with no reply approved."""
    entries = journal(PLAYERS, TURNS + 1)
    ends = [n for n, e in enumerate(entries) if getattr(e, "do", "").startswith(("close", "open"))]
    timings = defaultdict(list)
    with TemporaryDirectory() as folder:
        office, begin = Office(Path(folder), "lt", START), 0
        with closing(office.books) as books:
            master = Visitor(office).logged_in()
            for end in ends[-4:]:
                books.record(*entries[begin:end])
                office.clock.sleep((entries[end - 1].at - books.now()).total_seconds())
                begin = end
                for name, request in _requests(office, master):
                    assert request().status_code == 200, name
                    timings[name].append(min(timeit.repeat(request, number=1, repeat=ROUNDS)))
    for name, times in timings.items():
        yield Figure(f"Console: {name}", max(times) * 1000, "ms")


def _requests(office, master):
    def get(url):
        return partial(master.client.get, url)

    seen = office.overview
    yield from ((url, get(url)) for url in PAGES.split())
    for draft in (*seen.announcements, *seen.replies[:1]):
        yield "a draft", get(f"/drafts/{draft.id}")
        yield "a draft", get(f"/drafts/{draft.id}/edit")
    message = next(e for e in reversed(office.books.journal()) if isinstance(e, Message))
    for name in FORMS:
        yield "an action's form", get(f"/actions/{name}?message={message.ref}")
    token = master.open("/").html.find(attrs={"name": "csrf_token"})["value"]
    fields = {"csrf_token": token, "player": seen.state.roster[0], "points": "1"}
    ask = partial(master.client.post, "/actions/adjust", data=fields, follow_redirects=True)
    yield "an action's preview", ask
