"""The demo's clock, which the command line beside it must keep too."""

import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

from daemon.clock import Clock, SystemClock
from daemon.config import Config
from daemon.files import write_private

FILE_NAME = "demo-clock"


class FastClock:
    """Real time, plus every sleep that it has skipped. Their sum is in a file, for all to read."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._lock = threading.Lock()

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=self._skipped())

    def sleep(self, seconds: float) -> None:
        with self._lock:
            write_private(self._path, str(self._skipped() + max(seconds, 0)).encode())

    def _skipped(self) -> float:
        try:
            return float(self._path.read_bytes())
        except FileNotFoundError:
            return 0


def clock_for(config: Config) -> Clock:
    """The real one, unless this is the configuration of a running demo."""
    return FastClock(config.folder) if (config.folder / FILE_NAME).exists() else SystemClock()
