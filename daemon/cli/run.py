"""Running the daemon, and getting into its console."""

from __future__ import annotations

import logging
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import books_command, command
from daemon.cli.output import progress_bar, say
from daemon.cli.signals import set_on_signal

if TYPE_CHECKING:
    from daemon.books.campaign import Books


@command("adjutantas run")
@click.option("--once", is_flag=True, help="One cycle and no console, for cron.")
@click.pass_obj
def run(path: Path, once: bool) -> None:
    """Watch the forum, draft the posts and send what you approve.

    It also serves the console, and runs until Ctrl-C. With --once, the exit status is 1 if the
    forum could not be read in full.
    """
    from daemon.books.campaign import Books
    from daemon.config import load_config
    from daemon.running.lock import campaign_lock
    from daemon.running.service import Service, connect
    from daemon.system.clock import SystemClock

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S %Z")
    logging.getLogger("daemon").setLevel(logging.INFO)
    # It warns of each run that it skips while a long cycle is still sending.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    config, clock = load_config(path), SystemClock()
    with (
        set_on_signal(clock.stopping),
        campaign_lock(config),
        closing(Books(config, clock)) as books,
        progress_bar("Reading a long thread") as bar,
    ):
        books.state()
        service = Service(
            books, connect(books), clock.stopping, bar if sys.stderr.isatty() else None
        )
        if once:
            raise SystemExit(0 if service.once() else 1)
        from daemon.console.server import serving

        with serving(books, service.wake) as address:
            click.echo(f"The console is at {address}\nWatching {config.forum.url}; Ctrl-C stops.")
            service.run()


@books_command("adjutantas login-link")
def login_link(books: Books) -> None:
    """Print a one-time link that sets the console's password.

    It works for a day, while `adjutantas run` is running. Setting a password logs every browser
    out.
    """
    from daemon.console.access import Access, link

    console = books.config.console
    if console.port == 0 and console.url is None:
        raise click.ClickException("console.port is 0, so the address is not known. Set a port.")
    say(link(console.address(), Access(books.store).new_link()))
