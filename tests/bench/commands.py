"""Whole commands, each in a new process: `--help`, `replay` and the demo."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.facts.journal import to_json
from tests.bench.campaign import SIZES, TURNS, journal
from tests.bench.figure import Figure
from tests.daemon.demo.process import ADJUTANTAS


def measure():
    yield Figure("--help", _seconds(5, "--help"), "s", 0.3)
    club, large = (_replay(players) for players in SIZES)
    yield Figure(f"replay from raw text, {SIZES[0]} players", club, "s", 3)
    yield Figure(f"replay from raw text, {SIZES[1]} players", large, "s")
    yield Figure("replay, ten times the players against the club", large / club, "times", 12)
    yield Figure("demo --headless", _seconds(1, "demo", "--headless"), "s", 30)


def _replay(players):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "campaign.jsonl"
        path.write_text("\n".join(map(to_json, journal(players, TURNS))), encoding="utf-8")
        return _seconds(3, "replay", "--json", path)


def _seconds(rounds, *arguments):
    """CPU time with start-up, and the least of the rounds: other work only ever adds to it."""

    def used():
        times = os.times()
        return times.children_user + times.children_system

    def run():
        before = used()
        subprocess.run([*ADJUTANTAS, *arguments], check=True, stdout=subprocess.DEVNULL)
        return used() - before

    return min(run() for _ in range(rounds))
