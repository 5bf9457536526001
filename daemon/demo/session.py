"""The demo with the user as its master."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from daemon.console.server import Demo, serving
from daemon.demo.clock import FastClock
from daemon.demo.show import TURNS, Show, staged
from daemon.demo.voices import club
from rules.facts.pack import Language


@dataclass(frozen=True)
class Session:
    """A running demo, with its console."""

    show: Show
    console: str
    """An address that logs in by itself."""
    woken: threading.Event
    """Set when the console has approved something."""


@contextmanager
def attended(language: Language = "lt") -> Iterator[Session]:
    """Sets up a campaign with a console. Nothing moves until the show's `step` or `skip`."""
    woken = threading.Event()
    with (
        TemporaryDirectory(prefix="adjutantas-demo-") as folder,
        staged(
            Path(folder), FastClock(Path(folder)), club(language).players, TURNS, language
        ) as show,
        serving(show.books, woken.set, Demo(f"{show.stage.url}forum/index.php", show.skip)) as link,
    ):
        yield Session(show, link, woken)
