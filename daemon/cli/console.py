"""Getting into the console."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from daemon.cli.live import with_books
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.books.campaign import Books


@click.command("login-link")
@with_books
def login_link(books: Books) -> None:
    """Print a one-time link that sets the console's password.

    It works for a day, while `adjutantas run` is running. Setting a password logs every browser
    out.

    \b
    Example:
      adjutantas login-link
    """
    from daemon.console.access import Access, link

    console = books.config.console
    if console.port == 0 and console.url is None:
        raise click.ClickException("console.port is 0, so the address is not known. Set a port.")
    say(link(console.address(), Access(books.store).new_link()))
