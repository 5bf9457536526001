"""What a poll costs: with nothing new, with one new post, and the first time."""

from contextlib import closing
from datetime import timedelta
from statistics import median

from daemon.books.campaign import Books
from daemon.config import load_config
from daemon.demo.stage import Stage
from daemon.practice.records import PAGE_SIZE
from daemon.system.clock import ManualClock
from rules.facts.actions import Acknowledge
from rules.facts.messages import Message
from tests.bench.campaign import SIZES, START, TURNS, journal, personas
from tests.bench.figure import CLUB_MEGABYTES, Figure
from tests.bench.rig import configured, move_to, remote

ROUNDS = 10


def measure():
    few, many = SIZES
    club = yield from _late_in_the_campaign(few)
    large = yield from _late_in_the_campaign(many)
    yield Figure(f"Memory in the last turn, {few} players", club, "MB", CLUB_MEGABYTES)
    yield Figure(f"Memory in the last turn, {many} players", large, "MB")
    yield Figure(
        "Memory, ten times the players against the club", large / club, "times", many / few
    )
    yield from _first_read(1000)


def _late_in_the_campaign(players):
    """Yields the figures of polling, and returns the daemon's memory in megabytes.

    It is just after the last battle list, when most drafts wait: a briefing for each side.
    """
    entries = journal(players, TURNS)
    end = max(n for n, e in enumerate(entries, 1) if getattr(e, "do", "") == "close_planning")
    stage = _stage(players)
    clock = stage.board.clock
    with configured(stage) as path:
        with closing(Books(load_config(path), clock)) as books:
            books.record(*_posted(stage, entries[:end]))
        move_to(clock, entries[end - 1].at)
        with remote(path, clock) as daemon:
            idle = [_poll(daemon, clock) for _ in range(2 + ROUNDS)][2:]
            busy = []
            for persona in stage.personas[:3]:
                stage.board.post(stage.threads["discussion"], stage.accounts[persona.name], "Labas")
                busy.append(_poll(daemon, clock))
            memory = daemon.megabytes()
    requests, replays, seconds = zip(*idle, strict=True)
    yield Figure(f"Idle poll, {players} players: requests", max(requests), limit=2)
    yield Figure(f"Idle poll, {players} players: replays", max(replays), limit=0)
    yield Figure(f"Idle poll, {players} players: CPU", median(seconds) * 1000, "ms")
    cpu = median(seconds for _, _, seconds in busy)
    yield Figure(f"Poll with a new post, {players} players: CPU", cpu * 1000, "ms")
    return memory


def _poll(daemon, clock):
    clock.sleep(300)
    return daemon("cost")


def _stage(players):
    stage = Stage(ManualClock(START - timedelta(hours=1)), personas(players))
    stage.board.settings.flood_seconds = 0
    return stage


def _posted(stage, entries):
    """The journal with the ids that its posts get on this forum."""
    refs = {}
    for entry in entries:
        if isinstance(entry, Message) and entry.type == "post":
            move_to(stage.board.clock, entry.at)
            post = stage.board.post(entry.thread, entry.author_id, entry.text)
            refs[entry.ref] = f"post:{post.id}"
            yield entry.but(id=post.id)
        elif isinstance(entry, Acknowledge):
            yield entry.but(message=refs.get(entry.message, entry.message))
        else:
            yield entry


def _first_read(posts):
    """The whole first cycle, with the login and the inbox, over three threads."""
    stage = _stage(SIZES[0])
    board, entries = stage.board, journal(SIZES[0], TURNS)
    said = [entry for entry in entries if getattr(entry, "type", "") == "post"]
    for number in range(posts - len(stage.threads)):
        message = said[number % len(said)]
        board.clock.sleep(60)
        board.post(message.thread, message.author_id, message.text)
    pages = sum(-(-len(board.posts(thread)) // PAGE_SIZE) for thread in stage.threads.values())
    with configured(stage) as path, remote(path, board.clock) as daemon:
        daemon("record", entries[0])
        requests, _, seconds = daemon("cost")
        assert daemon("stage")[2] == posts
    yield Figure(
        f"First read of {posts} posts: requests beyond its pages", requests - pages, limit=3
    )
    yield Figure(f"First read of {posts} posts: CPU", seconds, "s")
