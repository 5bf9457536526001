"""The demo's clock, which the command line beside it must keep too."""

import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

from daemon.config import Config
from daemon.system.clock import Clock, SystemClock
from daemon.system.files import load, write_private

_FILE = "demo-clock"


class FastClock:
    """Real time, plus every sleep that it has skipped. It keeps their sum in a file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE
        self._skipped = load(self._path, float) if self._path.exists() else 0.0
        self._lock = threading.Lock()

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=self._skipped)

    def sleep(self, seconds: float) -> None:
        with self._lock:
            self._skipped += max(seconds, 0)
            write_private(self._path, str(self._skipped).encode())


def clock_for(config: Config) -> Clock:
    """Returns the real clock, unless this is the configuration of a running demo."""
    return FastClock(config.folder) if (config.folder / _FILE).exists() else SystemClock()
