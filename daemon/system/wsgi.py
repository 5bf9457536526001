"""Serves a WSGI application with waitress, for the length of a `with` block."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server


@contextmanager
def in_a_thread(app: WSGIApplication, listener: socket.socket, **options: Any) -> Iterator[None]:
    """Serves `app` on `listener` from a background thread. `options` are passed to waitress."""
    channels: dict[int, Any] = {}
    server: Any = create_server(app, map=channels, sockets=[listener], **options)
    stopping = threading.Event()

    # Waitress's own loop ends only on a signal, which a thread never gets.
    def run() -> None:
        while not stopping.is_set():
            wasyncore.loop(timeout=1, map=channels, count=1)

    thread = threading.Thread(target=run, name="waitress-loop", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown()
        stopping.set()
        server.pull_trigger()
        thread.join()
        wasyncore.close_all(channels)
