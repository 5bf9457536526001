"""The daemon's memory over a whole campaign of club size, which takes eight months."""

from datetime import timedelta

from daemon.demo.players import Remark
from daemon.demo.stage import Stage
from daemon.system.clock import ManualClock
from rules.facts.actions import Announce, RuleOnBattle
from rules.facts.messages import Message
from rules.master.phases import BEGINS
from tests.bench.campaign import SIZES, START, THREADS, TURNS, journal, personas
from tests.bench.figure import CLUB_MEGABYTES, Figure
from tests.bench.rig import configured, move_to, remote

_POLL_EVERY = timedelta(days=2)
_IDLE_POLLS = 500
_PLACES = {thread: place for place, thread in THREADS.items()}


def measure():
    setup, *entries = journal(SIZES[0], TURNS)
    clock = ManualClock(START - timedelta(hours=1))
    stage, sizes, polled = Stage(clock, personas(SIZES[0])), [], START
    with configured(stage) as path, remote(path, clock) as daemon:
        daemon("record", setup)
        for entry in entries:
            while polled + _POLL_EVERY < entry.at or _crowded(stage):
                polled = clock.now() if _crowded(stage) else polled + _POLL_EVERY
                move_to(clock, polled)
                daemon("cycle")
                if _crowded(stage):  # With mail that is no definite move, which the master deletes.
                    left = [mail.id for mail in stage.board.folder(stage.master)]
                    stage.board.delete_mail(stage.master, left)
            move_to(clock, entry.at)
            if isinstance(entry, Message):
                place = _PLACES.get(entry.thread, "pm")
                stage.deliver(Remark(entry.author, place, entry.text, entry.subject))
            elif isinstance(entry, RuleOnBattle):
                daemon("record", entry)
            elif isinstance(entry, Announce):
                daemon("approve_announcement")
                clock.sleep(60)  # Flood control, waited out on both clocks.
                daemon("cycle")
                assert daemon("stage")[1] == BEGINS[entry.do], entry
                sizes.append(daemon.megabytes())
        turn, phase, heard = daemon("stage")
        assert (turn, phase) == (TURNS, "between")
        assert heard >= sum(isinstance(entry, Message) for entry in entries)
        for _ in range(_IDLE_POLLS):
            clock.sleep(300)
            daemon("cycle")
        idle = daemon.megabytes()
    yield Figure("Eight months, 40 players: most memory", max(sizes), "MB", CLUB_MEGABYTES)
    yield Figure(
        "Eight months, 40 players: growth after the first turn", sizes[-1] - sizes[3], "MB"
    )
    yield Figure(
        f"Memory after {_IDLE_POLLS} idle polls, against before", idle / sizes[-1], "times", 1.01
    )


def _crowded(stage):
    return len(stage.board.folder(stage.master)) >= stage.board.settings.folder_limit // 2
