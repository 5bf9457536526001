"""The daemon itself."""

import sys
from pathlib import Path

import click

from daemon.cli.output import progress_bar
from daemon.cli.signals import set_on_signal


@click.command()
@click.option("--once", is_flag=True, help="One cycle and no console, for cron.")
@click.pass_obj
def run(path: Path, once: bool) -> None:
    """Watch the forum, draft the posts and send what you approve.

    It also serves the console, and runs until Ctrl-C. With --once, the exit status is 1 if the
    forum could not be read in full.

    \b
    Example:
      adjutantas run
    """
    import logging
    from contextlib import closing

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
