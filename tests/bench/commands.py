"""Whole commands, each in a new process: `--help`, `replay` and the demo."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from rules.facts.journal import to_json
from tests.bench.campaign import SIZES, TURNS, journal
from tests.bench.figure import Figure
from tests.daemon.demo.process import ADJUTANTAS


def measure():
    yield Figure("--help", median(_seconds("--help") for _ in range(3)), "s")
    club, large = _replays()
    yield Figure(f"replay from raw text, {SIZES[0]} players", club, "s")
    yield Figure(f"replay from raw text, {SIZES[1]} players", large, "s")
    yield Figure("replay, ten times the players against the club", large / club, "times", 12)
    yield Figure("demo --headless", _seconds("demo", "--headless"), "s")


def _replays():
    """Times the club's campaign again and again while the large one runs.

    A machine's speed drifts from minute to minute, and so both meet the same.
    """
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as beside:
        club, large = (_transcript(Path(folder), players) for players in SIZES)
        long = beside.submit(_seconds, "replay", "--json", large)
        short = []
        while not (short and long.done()):
            short.append(_seconds("replay", "--json", club))
        return mean(short), long.result()


def _transcript(folder, players):
    path = folder / f"{players}.jsonl"
    path.write_text("\n".join(map(to_json, journal(players, TURNS))), encoding="utf-8")
    return path


def _seconds(*arguments):
    """The CPU time of the command, with its start-up."""
    with subprocess.Popen([*ADJUTANTAS, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return used.ru_utime + used.ru_stime
