"""Getting into the console."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from daemon.cli.live import with_desk
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.desk import Desk


@click.command("login-link")
@with_desk
def login_link(desk: Desk) -> None:
    """Print a one-time link that sets the console's password.

    It works for a day, while `adjutantas run` is running. Setting a password logs every browser
    out.

    \b
    Example:
      adjutantas login-link
    """
    from daemon.console.access import Access, address, link

    console = desk.config.console
    if console.port == 0 and console.url is None:
        raise click.ClickException("console.port is 0, so the address is not known. Set a port.")
    say(link(address(console), Access(desk.store).new_link()))
