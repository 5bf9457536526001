"""The demo's campaign: the daemon's own cycle, with players who write while nothing waits."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from random import Random

from daemon.books.campaign import Books
from daemon.config import load_config
from daemon.cycle import run_cycle
from daemon.demo.players import WAVES, Players, asked_back
from daemon.demo.stage import Stage
from daemon.demo.voices import Persona
from daemon.forum.engines import client_for
from daemon.master.actions import perform, prepare
from daemon.master.overview import overview
from daemon.practice import PASSWORD
from daemon.running.lock import campaign_lock
from daemon.system.clock import Clock
from rules.due import due
from rules.facts.pack import Language

TURNS = 3

_SEED = 1


class Show:
    """Lets the demo's time pass. It is safe to use from several threads."""

    def __init__(self, stage: Stage, books: Books) -> None:
        self.stage, self.books = stage, books
        self._forum = client_for(books.config.forum, PASSWORD, books.store.memory, books.clock)
        self._players, self._dice = Players(stage.personas, _SEED), Random(_SEED)
        self._waves: dict[tuple[int, str], int] = {}
        self._lock = threading.RLock()

    def cycle(self) -> None:
        with self._lock:
            run_cycle(self.books, self._forum)

    def step(self) -> bool:
        """Lets a little happen, unless the master is needed. Returns whether anything did."""
        with self._lock:
            self.cycle()
            return not self.awaited() and self._move_on()

    def skip(self) -> None:
        """Goes on to the next thing that needs the master, past whatever he has left waiting."""
        with self._lock:
            self.cycle()
            ignored = set(self.awaited())
            while set(self.awaited()) <= ignored and self._move_on():
                pass

    def awaited(self) -> list[str]:
        """Lists what waits for the master, and so keeps the clock standing."""
        seen = overview(self.books)
        asked = asked_back(seen.state)
        return [
            *(f"a question on {q.source.ref}" for q in seen.questions if q.source.ref not in asked),
            *(f"the dispute over battle {battle.number}" for battle in seen.disputes),
            *(
                f"draft {draft.id} ({draft.kind.replace('_', ' ')})"
                for draft in (*seen.unsure, *seen.announcements, *seen.replies)
            ),
        ]

    def _move_on(self) -> bool:
        """Passes time to the next wave of messages, or else to the deadline."""
        state, now = self.books.state(), self.books.now()
        if state.deadline is None or any(item.step for item in due(state, now)):
            return False
        # A deflected attacker's time to choose again may outlast the deadline (F2).
        grace = timedelta(hours=state.pack.calendar.deflected_hours)
        end = max([state.deadline, *(at + grace for at in state.planning.deflected.values())])
        wave = self._waves.get((state.turn, state.phase), 0)
        self._waves[state.turn, state.phase] = wave + 1
        left = max(end - now, timedelta(hours=1)).total_seconds()
        if wave < WAVES:
            self.stage.tidy_inboxes()
            remarks = self._players.wave(state, wave)
            for remark in remarks:
                self.books.clock.sleep(self._dice.uniform(0.1, 0.6) * left / len(remarks))
                self.stage.deliver(remark)
        elif now < end:
            self.books.clock.sleep(left)
        else:
            # Only the master can end this phase: a dispute may be holding up its summary.
            return False
        self.cycle()
        return True


@contextmanager
def staged(
    folder: Path, clock: Clock, personas: Sequence[Persona], turns: int, language: Language = "lt"
) -> Iterator[Show]:
    """Sets up a campaign that is about to open its first turn, configured in `folder`."""
    stage = Stage(clock, personas, language)
    # Or a full outbox would be read again before each of the many private replies.
    stage.board.keep_copies(stage.master, False)
    with stage.served():
        config = load_config(stage.configure(folder, language))
        with closing(Books(config, clock)) as books, campaign_lock(config):
            clock.sleep(60)
            books.record(stage.setup(books.now()))
            show = Show(stage, books)
            # The first drafts link to the threads, whose addresses a cycle learns.
            show.cycle()
            perform(books, prepare(books, "last_turn", turn=turns))
            yield show
