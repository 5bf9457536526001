"""The clocks. One is passed in, so that the demo and the tests can run months in seconds."""

import threading
from datetime import UTC, datetime, timedelta
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime:
        """The present, in UTC."""

    def sleep(self, seconds: float) -> None: ...


class SystemClock:
    """Real time. Setting `stopping` cuts every sleep short."""

    def __init__(self) -> None:
        self.stopping = threading.Event()

    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, seconds: float) -> None:
        self.stopping.wait(seconds)


class ManualClock:
    """Time that passes only when somebody sleeps."""

    def __init__(self, start: datetime) -> None:
        self._now = start.astimezone(UTC)
        self._lock = threading.Lock()

    def now(self) -> datetime:
        return self._now

    def sleep(self, seconds: float) -> None:
        with self._lock:
            self._now += timedelta(seconds=max(seconds, 0))
