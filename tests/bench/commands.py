"""Whole commands, each in a new process: `--help`, `replay` and the demo."""

import os
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rules.facts.journal import to_json
from tests.bench.campaign import SIZES, TURNS, journal
from tests.bench.figure import Figure
from tests.daemon.demo.process import ADJUTANTAS


def measure():
    yield Figure("--help", _seconds(3, "--help"), "s")
    club, large = _replay(SIZES[0], rounds=3), _replay(SIZES[1], rounds=1)
    yield Figure(f"replay from raw text, {SIZES[0]} players", club, "s")
    yield Figure(f"replay from raw text, {SIZES[1]} players", large, "s")
    yield Figure("replay, ten times the players against the club", large / club, "times", 12)
    yield Figure("demo --headless", _seconds(1, "demo", "--headless"), "s")


def _replay(players, rounds):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "campaign.jsonl"
        path.write_text("\n".join(map(to_json, journal(players, TURNS))), encoding="utf-8")
        return _seconds(rounds, "replay", "--json", path)


def _seconds(rounds, *arguments):
    """The median CPU time of the command, with its start-up."""

    def used():
        times = os.times()
        return times.children_user + times.children_system

    def run():
        before = used()
        subprocess.run([*ADJUTANTAS, *arguments], check=True, stdout=subprocess.DEVNULL)
        return used() - before

    return median(run() for _ in range(rounds))
