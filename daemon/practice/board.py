"""The practice forum without its web pages."""

from daemon.practice.postbox import Postbox
from daemon.practice.threads import Threads


class Board(Threads, Postbox):
    """A whole forum in memory, safe to use from several threads.

    Its methods take ids and return frozen records. They obey the same rules as the pages, and
    raise a `RefusedError` where a page would redirect. `log` tells what was really accepted.
    """
