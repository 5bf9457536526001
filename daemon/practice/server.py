"""Serves a WSGI application on a loopback port, for the length of a `with` block."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from wsgiref.types import WSGIApplication

from daemon.system.wsgi import in_a_thread
from rules.facts.errors import AdjutantasError

_HOST = "127.0.0.1"


@contextmanager
def serve(app: WSGIApplication, port: int = 0) -> Iterator[str]:
    """Serves `app`, and yields its base URL, which ends in a slash. Port 0 takes any free one."""
    try:
        listener = socket.create_server((_HOST, port))
    except (OSError, OverflowError) as error:
        raise AdjutantasError(f"The practice forum cannot use port {port}: {error}") from error
    with listener, in_a_thread(app, listener, threads=8):
        yield f"http://{_HOST}:{listener.getsockname()[1]}/"
