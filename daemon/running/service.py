"""The running daemon: it schedules the cycle and the slow sweep, and survives their faults."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, timedelta
from functools import partial
from pathlib import Path

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from daemon.books.backups import daily_backup
from daemon.books.campaign import Books
from daemon.config import forum_secret
from daemon.cycle import run_cycle, sweep
from daemon.cycle.poll import SWEEP_INTERVAL, is_sweep_due
from daemon.cycle.report import CycleReport
from daemon.forum.engines import client_for
from daemon.forum.protocol import Forum, Progress
from daemon.running.notify import notify
from db.memory import WAKE
from rules.facts.errors import AdjutantasError
from rules.facts.text import Translatable

log = logging.getLogger(__name__)

Job = Callable[[Books, Forum, Progress], CycleReport]

_PAGES_WORTH_TELLING = 10
_JUMP = timedelta(minutes=1)


class _StoppingError(Exception):
    """Ends a long read at shutdown. Nothing of it is stored, so the next start reads it again."""


def connect(books: Books) -> Forum:
    """Returns a client for the campaign's forum. It makes no request."""
    return client_for(
        books.config.forum, forum_secret(books.config), books.store.memory, books.clock
    )


class Service:
    """Runs the daemon's jobs one at a time, and turns their failures into alerts.

    `show` displays the progress of a long read, which otherwise goes to the log.
    """

    def __init__(
        self, books: Books, forum: Forum, stopping: threading.Event, show: Progress | None = None
    ) -> None:
        self._books, self._forum, self._stopping, self._show = books, forum, stopping, show
        self._told: tuple[str, ...] = ()
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            # One thread, so that no two jobs use the forum at once.
            executors={"default": ThreadPoolExecutor(1)},
            # A run that is late because the laptop slept is made once, and not dropped.
            job_defaults={"misfire_grace_time": None},
        )

    def once(self) -> bool:
        """Runs a cycle, after a sweep if one is due. Returns whether the forum was read in full."""
        with self._surviving("clock"):
            self._forum.check_clock()
        if is_sweep_due(self._books):
            self._sweep()
        return self._cycle()

    def wake(self) -> None:
        """Asks for a cycle soon: after the one under way, which may have missed the news."""
        self._scheduler.add_job(self._cycle, id="wake", replace_existing=True, max_instances=2)

    def run(self) -> None:
        """Runs the jobs until `stopping` is set. A request under way is finished first."""
        own = self._books.clock.own
        last = own.now()
        self._schedule()
        self._scheduler.start()
        try:
            # Windows delivers no signal during a wait without an end.
            while not self._stopping.wait(timeout=1):
                # The scheduler's wait stands still while a laptop sleeps, and its next run is
                # days away once the clock has been put back.
                before, last = last, own.now()
                if abs(last - before) > _JUMP:
                    self._schedule()
                self._wake_if_asked()
        finally:
            self._stopping.set()
            self._scheduler.shutdown()

    def _wake_if_asked(self) -> None:
        """Wakes for a command that was given in another process."""
        memory = self._books.store.memory
        # A store that fails is the cycle's to report.
        with suppress(AdjutantasError):
            if memory.get(WAKE):
                memory.forget(WAKE)
                self.wake()

    def _schedule(self) -> None:
        """Asks for a run at once, and counts the intervals from now."""
        add = partial(self._scheduler.add_job, replace_existing=True)
        add(self.once, id="once")
        add(self._cycle, "interval", id="cycle", minutes=self._books.config.daemon.poll_minutes)
        add(self._sweep, "interval", id="sweep", seconds=SWEEP_INTERVAL.total_seconds())

    def _sweep(self) -> None:
        self._run("sweep", sweep)

    def _cycle(self) -> bool:
        whole = self._run("cycle", run_cycle)
        with self._surviving("chores"):
            today = self._books.clock.surely_reached().astimezone(self._books.config.zone)
            daily_backup(self._books.config, self._books.store, today)
            notify(self._books)
        return whole

    def _run(self, name: str, job: Job) -> bool:
        with self._surviving(name):
            if not self._stopping.is_set():
                report = job(self._books, self._forum, self._progress)
                self._log(report)
                return not report.problems
        return False

    @contextmanager
    def _surviving(self, name: str) -> Iterator[None]:
        """Turns any error of a block into an alert, which ends when the block next succeeds."""
        key = f"error:{name}"
        try:
            yield
            self._books.alert(key, None)
        except _StoppingError:
            return
        except Exception as error:
            text = _describe(error)
            log.error("%s", text)
            # The store itself may be what has failed.
            with suppress(AdjutantasError):
                self._books.alert(key, text)

    def _progress(self, done: int, total: int) -> None:
        if self._stopping.is_set():
            raise _StoppingError
        if self._show:
            self._show(done, total)
        elif done % _PAGES_WORTH_TELLING == 0:
            log.info("Reading a long thread: page %d of %d", done, total)

    def _log(self, report: CycleReport) -> None:
        """Logs what a job did, without quoting messages or drafts: they may be sealed."""
        if report.recorded:
            log.info("New messages, edits and deletions: %d", report.recorded)
        for draft in report.sent:
            log.info("Draft %d is out", draft.id)
        for problem in report.problems:
            if problem not in self._told:
                log.warning("%s", problem)
        if self._told and not report.problems:
            log.info("The forum can be read again")
        self._told = report.problems


def _describe(error: Exception) -> str:
    if isinstance(error, AdjutantasError):
        return Translatable("{error} Adjutantas keeps trying.", error=error)
    # Only the error's type and place are told: its text may quote a private message.
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    where = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return Translatable(
        "Adjutantas met a fault of its own ({name} at {where}), and keeps trying. If this "
        "lasts, moves are not being read: please report it.",
        name=type(error).__name__,
        where=where,
    )
