"""The forum's time, by which the whole daemon goes, whatever this computer's clock says."""

from contextlib import suppress
from datetime import datetime, timedelta

from pydantic import AwareDatetime, ValidationError

from daemon.system.clock import Clock
from daemon.system.memory import Memory
from rules.facts.value import Value

_KEY = "forum.clock"
_NONE = timedelta(0)
_TOLERANCE = timedelta(seconds=2)
_RENEWED_AFTER = timedelta(minutes=1)
_TRUSTED_FOR = timedelta(hours=1)
_FORMER_KEPT = timedelta(days=1)


class _Comparison(Value):
    """How the forum's clock stood to ours when it last told its time."""

    at: AwareDatetime
    """When that was, by the forum's clock."""
    difference: timedelta
    """How far it was then ahead of our own clock."""
    since: AwareDatetime
    former: timedelta
    """The difference before `since`, which holds again if our clock is put back as it was."""

    def holds(self, own: datetime) -> bool:
        """Tells whether our clock has only gone on a little since then."""
        return _NONE <= own + self.difference - self.at <= _TRUSTED_FOR


class ForumClock:
    """Our own clock, plus the difference that was last measured from the forum's answers.

    The difference is in the store, so that the daemon, the console and the commands agree.
    """

    def __init__(self, clock: Clock, memory: Memory) -> None:
        self.own: Clock = clock.own if isinstance(clock, ForumClock) else clock
        self._memory = memory
        self._unconfirmed: timedelta | None = None

    def now(self) -> datetime:
        """Returns the present. In doubt it is the earliest that fits, so that nothing passes."""
        known, own = self._comparison(), self.own.now()
        if known is None:
            return own
        if known.holds(own):
            return own + known.difference
        candidates = (own + known.difference, own + known.former, own)
        fitting = [at for at in candidates if at >= known.at - _TRUSTED_FOR]
        return max(min(fitting, default=known.at), known.at)

    def sleep(self, seconds: float) -> None:
        self.own.sleep(seconds)

    @property
    def difference(self) -> timedelta:
        """How far the forum's clock was ahead of ours when it was last measured."""
        known = self._comparison()
        return known.difference if known else _NONE

    def in_doubt(self) -> bool:
        """Tells whether our clock has gone back, or far ahead, since the forum last told its time.

        Only the forum can tell a clock that jumped from a computer that was off.
        """
        known = self._comparison()
        return known is not None and not known.holds(self.own.now())

    def surely_reached(self) -> datetime:
        """Returns the present, or in doubt the time that the forum last told."""
        known = self._comparison()
        return known.at if known and not known.holds(self.own.now()) else self.now()

    def hear(self, told: datetime, asked: datetime) -> bool:
        """Takes the time in an answer to a request made at `asked`, by our own clock.

        A new difference needs two answers in a row, since one may be a cache's or a proxy's.
        Returns whether this one was believed.
        """
        least, most = told - self.own.now(), told - asked
        for difference in (self.difference, self._unconfirmed):
            if difference is not None and least - _TOLERANCE <= difference <= most + _TOLERANCE:
                self.set(difference)
                return True
        self._unconfirmed = _NONE if least - _TOLERANCE <= _NONE <= most + _TOLERANCE else least
        return False

    def set(self, difference: timedelta) -> None:
        """Notes that the forum's clock is now this far ahead of ours."""
        self._unconfirmed = None
        known, at = self._comparison(), self.own.now() + difference
        since, former = at, self.difference
        if known and known.difference == difference:
            if _NONE <= at - known.at < _RENEWED_AFTER:
                return
            since, former = known.since, known.former if at - known.since < _FORMER_KEPT else _NONE
        new = _Comparison(at=at, difference=difference, since=since, former=former)
        self._memory.set(_KEY, new.model_dump_json())

    def _comparison(self) -> _Comparison | None:
        if stored := self._memory.get(_KEY):
            # The next answer tells it again.
            with suppress(ValidationError):
                return _Comparison.model_validate_json(stored)
        return None
