"""Serves the console on its port, for the length of a `with` block."""

import errno
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from daemon.books.campaign import Books
from daemon.config import ConsoleTable
from daemon.console.access import Access, link
from daemon.console.app import MAX_REQUEST, create_app
from daemon.console.context import Demo
from daemon.system.wsgi import in_a_thread
from rules.facts.errors import AdjutantasError

__all__ = ["Demo", "serving"]


@contextmanager
def serving(books: Books, wake: Callable[[], None], extras: Demo | None = None) -> Iterator[str]:
    """Runs the console, and yields its address: a one-time link while no password is set.

    `wake` is called when something should go to the forum soon.
    """
    settings, access = books.config.console, Access(books.store)
    app = create_app(books, wake, extras)
    # A request that waits its turn during a cycle is not worth a line in the log.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Waitress stores a whole body before Flask sees it. A little more lets Flask explain.
    options = {"ident": "Adjutantas", "max_request_body_size": 2 * MAX_REQUEST}
    with _listen(settings) as listener, in_a_thread(app, listener, **options):
        home = settings.address(listener.getsockname()[1])
        yield home if access.has_password() else link(home, access.new_link())


def _listen(settings: ConsoleTable) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise AdjutantasError(
                f"The console cannot start: port {settings.port} is in use. "
                "Stop the program that has it, or choose another console.port."
            ) from None
        raise AdjutantasError(
            f"The console cannot listen on {settings.host}, port {settings.port}: "
            f"{error.strerror or error}. Check console.host and console.port."
        ) from None
