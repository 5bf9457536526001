"""Reading a page, against a bare BeautifulSoup parse of the same bytes. The target is 1.5 times."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from time import process_time
from timeit import timeit

from bs4 import BeautifulSoup

from parsers.pages import read_page
from tests.bench.figure import Figure
from tests.parsers.pages.builders import LOGOUT, VERSIONS, Post, mailbox, thread

ROUNDS = 30
# A stock theme puts about this much around the content.
PANELS = (
    LOGOUT + "<div class='panel'><span>·</span> <a href='news.php'>Naujienos</a><br></div>" * 60
)
TEXT = "<div class='quote'><b>Bitė rašė:</b><br>Kada žaidžiam?</div>" + "Puolu <b>Bitę</b>.<br>" * 4


def measure() -> Iterator[Figure]:
    """Median CPU time of alternating rounds, on full pages of 20 posts or private messages."""
    posts = [
        Post(n, TEXT, edited=Post.time * (n % 5 == 0), signature="Mano tinklaraštis")
        for n in range(1, 21)
    ]
    letters = [(n, "Pirmas ėjimas", n % 2 == 0) for n in range(1, 21)]
    pages = {f"thread of version {v}": thread(posts, v, side=PANELS) for v in VERSIONS}
    pages |= {f"inbox of version {v}": mailbox(letters, v, side=PANELS) for v in (7, 9)}
    for name, data in pages.items():
        yield Figure(f"Page against a bare parse: {name}", _compare(data), "times", 1.5)


def _compare(data: bytes) -> float:
    readers = partial(read_page, data), partial(BeautifulSoup, data, "lxml")
    rounds = [[timeit(r, timer=process_time, number=1) for r in readers] for _ in range(ROUNDS)]
    return median(ours / bare for ours, bare in rounds)
