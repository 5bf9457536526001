"""The practice forum without its web pages."""

from copy import deepcopy

from daemon.practice.postbox import Postbox
from daemon.practice.threads import Threads

_NOT_BACKED_UP = {"clock", "settings", "lock", "_log"}


class Board(Threads, Postbox):
    """A whole forum in memory, safe to use from several threads.

    Its methods take ids and return frozen records. They obey the same rules as the pages, and
    raise a `RefusedError` where a page would redirect. `log` tells what was really accepted.
    """

    def back_up(self) -> dict[str, object]:
        """Returns a copy of the members, threads and mail, for `put_back`."""
        with self.lock:
            return deepcopy({k: v for k, v in vars(self).items() if k not in _NOT_BACKED_UP})

    def put_back(self, backup: dict[str, object]) -> None:
        """Goes back to a backup, so that the ids given since are given again. The log stays."""
        with self.lock:
            vars(self).update(deepcopy(backup))
