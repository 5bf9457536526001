"""A WSGI application on a loopback port, for the length of a `with` block."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from rules.errors import AdjutantasError

_HOST = "127.0.0.1"


@contextmanager
def serve(app: WSGIApplication, port: int = 0) -> Iterator[str]:
    """Yields the base URL, which ends in a slash. Port 0 takes any free one."""
    try:
        listener = socket.create_server((_HOST, port))
    except (OSError, OverflowError) as error:
        raise AdjutantasError(f"The practice forum cannot use port {port}: {error}") from error
    channels: dict[int, Any] = {}
    server: Any = create_server(app, map=channels, sockets=[listener], threads=8)
    stopping = threading.Event()

    # Waitress's own loop ends only on a signal, which a thread never gets.
    def run() -> None:
        while not stopping.is_set():
            wasyncore.loop(timeout=1, map=channels, count=1)

    loop = threading.Thread(target=run, name="practice-forum", daemon=True)
    loop.start()
    try:
        yield f"http://{_HOST}:{server.effective_port}/"
    finally:
        server.task_dispatcher.shutdown()
        stopping.set()
        server.pull_trigger()
        loop.join()
        wasyncore.close_all(channels)
