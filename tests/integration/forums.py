"""The forums on which the turn is played."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from daemon.forum.engines import find_site, habits_of
from daemon.practice import PASSWORD, Board, create_app, serve
from daemon.system.clock import Clock, ManualClock, SystemClock
from tests.integration.browser import PhpFusionMember
from tests.integration.phpbb_member import PhpBBMember
from tests.support.schemes import SCHEMES
from tests.support.site import named

KINDS = "rules", "discussion", "results"
MEMBERS = {"phpfusion": PhpFusionMember, "phpbb": PhpBBMember}


@dataclass
class Forum:
    threads: dict
    """An address for each of `KINDS`, as a browser shows it."""
    mailbox: str | None
    master: str
    players: list
    """Each, like `master`, as NAME:PASSWORD."""
    clock: Clock
    flood_seconds: int
    engine: str = "phpfusion"
    _timers: dict = field(default_factory=dict)

    @property
    def habits(self):
        return habits_of(self.engine)

    def member(self, login):
        return MEMBERS[self.engine](login, self)

    def wait_until(self, moment):
        self.clock.sleep((moment - self.clock.now()).total_seconds())

    def start_flood_timer(self, name, channel):
        for each in ("post", "pm") if self.habits.one_flood_timer else (channel,):
            self._timers[name, each] = self.clock.now() + timedelta(seconds=self.flood_seconds + 1)

    def wait_out_flood(self, name, channel):
        self.wait_until(self._timers.get((name, channel), self.clock.now()))


@contextmanager
def named_forum():
    yield Forum(
        threads={kind: named(kind.upper()) for kind in KINDS},
        mailbox=named("MAILBOX"),
        master=named("MASTER"),
        players=named("PLAYERS").split(","),
        clock=SystemClock(),
        flood_seconds=int(named("FLOOD_SECONDS") or 15),
        engine=find_site([named("RULES")], SystemClock())[1],
    )


@contextmanager
def practice_forum():
    """It has addresses of its own, and a discussion that has just filled a page."""
    clock, scheme = ManualClock(datetime(2027, 1, 11, 10, 0, tzinfo=UTC)), SCHEMES["words"]
    board = Board(clock)
    names = "Meistras", "Aras", "Bitė", "Cezaris", "Daina"
    host, talker, *_ = [board.add_member(name).id for name in names]
    section = board.add_section("Kampanija").id
    threads = {kind: board.add_thread(section, host, kind, "Sveiki.").id for kind in KINDS}
    for _ in range(19):
        clock.sleep(60)
        board.post(threads["discussion"], talker, "Kas turi atliekamų kauliukų?")
    clock.sleep(3600)
    with serve(scheme.before(create_app(board))) as url:

        def shown(address):
            return url + scheme.spell(address)[1:]

        master, *players = (f"{name}:{PASSWORD}" for name in names)
        yield Forum(
            threads={k: shown(f"forum/viewthread.php?thread_id={n}") for k, n in threads.items()},
            mailbox=shown("messages.php"),
            master=master,
            players=players,
            clock=clock,
            flood_seconds=board.settings.flood_seconds,
        )
