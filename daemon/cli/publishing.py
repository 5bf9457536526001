"""Files for the master to take away: the public page, the templates and the pack."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import FOLDER, books_command, command
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.books.campaign import Books


@books_command("adjutantas publish site")
@click.argument("folder", type=FOLDER)
def publish(books: Books, folder: Path) -> None:
    """Write the public page of what has been announced.

    FOLDER gets index.html and standings.csv, for any static host.
    """
    from daemon.master import publishing

    for path in publishing.publish(books, folder):
        say(f"Wrote {path}")


@books_command("adjutantas templates originals")
@click.argument("folder", type=FOLDER)
def templates(books: Books, folder: Path) -> None:
    """Copy the built-in templates into FOLDER, to make your own.

    A file in `templates` beside the configuration replaces its namesake. None is overwritten.
    """
    from templates.writer import builtin_templates

    folder.mkdir(parents=True, exist_ok=True)
    for name, source in builtin_templates(books.config.campaign.language).items():
        path = folder / name
        if path.exists():
            say(f"Kept your {path}")
        else:
            path.write_text(source, encoding="utf-8")
            say(f"Wrote {path}")


@command("adjutantas pack > my-game.toml")
def pack() -> None:
    """Print the built-in pack, to start your own from."""
    from parsers.pack import builtin_pack_file

    click.echo(builtin_pack_file(), nl=False)
