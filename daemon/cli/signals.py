"""Ctrl-C and SIGTERM as a request to stop, which a command's own loop looks at."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def set_on_signal(*events: threading.Event) -> Iterator[None]:
    """Within the block, Ctrl-C and SIGTERM set these events, in order, and raise nothing.

    An exception would be lost if the signal came while a finalizer was running.
    """

    def set_all() -> None:
        for event in events:
            event.set()

    def handle(*_: object) -> None:
        # In another thread, since the interrupted one may be holding an event's lock.
        threading.Thread(target=set_all).start()

    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, handle))
        yield
