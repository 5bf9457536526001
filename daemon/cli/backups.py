"""Keeping the campaign safe: `backup` and `restore`, `export` and `import`."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import FILE, books_command, command
from daemon.cli.output import say
from rules.facts.errors import AdjutantasError

if TYPE_CHECKING:
    from daemon.books.campaign import Books


@books_command("adjutantas backup /media/usb/campaign.sqlite")
@click.argument("file", type=FILE, required=False)
def backup(books: Books, file: Path | None) -> None:
    """Copy the database now. The daemon may be running.

    With no FILE the copy goes beside the daily ones, in the data folder's `backups`.
    """
    from daemon.books.backups import back_up

    books.journal()
    say(f"Wrote {back_up(books.config, books.store, books.now(), file)}")


@command("adjutantas restore data/backups/daily-2027-03-01.sqlite")
@click.argument("file", type=FILE, required=False)
@click.pass_obj
def restore(path: Path, file: Path | None) -> None:
    """Put a backup in place of the database.

    With no FILE it lists the backups. Stop the daemon first. The database that is replaced is kept
    among the backups, so this can be taken back.
    """
    from daemon.books.backups import backup_folder, list_backups
    from daemon.config import load_config
    from daemon.running import archive
    from daemon.system.clock import SystemClock

    config = load_config(path)
    if file is None:
        backups = "".join(f"\n  {backup}" for backup in list_backups(config))
        raise AdjutantasError(
            f"Name the backup to restore. Newest first:{backups}"
            if backups
            else f"There is no backup in {backup_folder(config)}. Name one that is elsewhere."
        )
    by_name = backup_folder(config) / file
    source = by_name if by_name.exists() and not file.exists() else file
    _tell_what_follows(source, archive.restore(config, source, SystemClock().now()))


@books_command("adjutantas export campaign.jsonl")
@click.argument("file", type=FILE)
def export(books: Books, file: Path) -> None:
    """Write the whole campaign as a transcript.

    `import` and `replay` read it. It holds sealed targets, so keep it to yourself. It holds no
    password or login.
    """
    from daemon.running import archive

    say(f"Wrote {archive.export(books, file)} lines to {file}")


@command("adjutantas import campaign.jsonl")
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Set aside the campaign that is already here.")
@click.option("--moved", is_flag=True, help="It was played on another forum of the same software.")
@click.pass_obj
def import_(path: Path, file: Path, replace: bool, moved: bool) -> None:
    """Take a whole campaign from a transcript.

    On a new computer, run `init` and then this in place of `start`. Do the same to move the
    campaign to another forum; a change of the forum's software is noticed.
    """
    from daemon.books.campaign import Books
    from daemon.config import load_config
    from daemon.cycle.known.forum_change import follow_forum
    from daemon.running import archive
    from daemon.system.clock import SystemClock

    config = load_config(path)
    replaced = archive.import_transcript(config, file, SystemClock().now(), replace)
    with closing(Books(config, SystemClock())) as books:
        move = follow_forum(books, moved=moved)
    _tell_what_follows(file, replaced, move)


def _tell_what_follows(source: Path, replaced: Path | None, move: str | None = None) -> None:
    say(f"The campaign is now as it was in {source}.")
    if replaced:
        say(f"The database that was here is kept as {replaced}.")
    if move:
        say(f"- {move}")
    say("- The forum is read first, and what was announced or answered since then binds.")
    say("- The file lacks newer rulings. Once it has caught up, make again any still missing.")
    say("- Unless it is the latest backup, it may lack moves since cleared from the inbox.")
    say("- Nothing is sent in the first 20 minutes, to keep clear of the forum's flood control.")
    say("- The console's password must be set again, by the link that `run` prints.")
    say("Next: adjutantas run")
