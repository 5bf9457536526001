"""The command line. A command imports what it needs when it runs, so that help is instant."""

import sys
from pathlib import Path
from typing import Any

import click

from daemon.cli import (
    agenda,
    backups,
    demo,
    drafts,
    errands,
    letters,
    looking,
    offline,
    pack_changes,
    pages,
    players,
    publishing,
    questions,
    rulings,
    run,
    setup,
)
from rules.facts.errors import AdjutantasError

SECTIONS: dict[str, list[click.Command]] = {
    "Setting up and running": [
        demo.demo,
        setup.init,
        setup.doctor,
        players.start,
        run.run,
        run.login_link,
    ],
    "Looking": [
        looking.status,
        looking.standings,
        looking.turn,
        looking.explain,
        looking.journal,
    ],
    "Drafts": [drafts.drafts, drafts.show, drafts.edit, drafts.approve, drafts.reject],
    "Moves": [
        questions.questions,
        questions.accept,
        questions.correct,
        questions.dismiss,
        questions.enter,
        questions.alias,
    ],
    "Letters": [letters.letters, letters.write, letters.watch],
    "Rulings": [
        rulings.rule,
        rulings.cancel,
        rulings.carry,
        rulings.red_hand,
        rulings.adjust,
        rulings.give,
        rulings.take,
        rulings.undo,
    ],
    "Players": [players.admit, players.deal, players.leave, players.quit_],
    "The course of the campaign": [
        agenda.next_,
        agenda.extend,
        agenda.last_turn,
        agenda.neutral,
        agenda.announced,
        pack_changes.resource,
        pack_changes.scenario,
        pack_changes.objective,
        agenda.amend,
    ],
    "The forum": [errands.mail, errands.sent, errands.log_in, errands.clear_alert],
    "Files": [
        backups.backup,
        backups.restore,
        backups.export,
        backups.import_,
        publishing.publish,
        publishing.templates,
        publishing.pack,
    ],
    "Without a forum": [offline.replay, offline.interpret, pages.read_page, pages.read_catalog],
}


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(str(c.name), c.get_short_help_str(62)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AdjutantasError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


@click.group(
    cls=_Commands,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--config",
    type=click.Path(path_type=Path, dir_okay=False),
    default="adjutantas.toml",
    envvar="ADJUTANTAS_CONFIG",
    show_default=True,
    help="The campaign's configuration.",
)
@click.version_option(package_name="adjutantas")
@click.pass_context
def adjutantas(context: click.Context, config: Path) -> None:
    """The aide of a campaign master: it reads the forum, keeps the books and drafts the posts.

    \b
    Example:
      adjutantas demo
    """
    context.obj = config


def main() -> None:
    # A terminal that lacks Lithuanian letters should not end the command.
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    if any("\ud800" <= letter <= "\udfff" for letter in "".join(sys.argv)):
        sys.exit("Error: The command line is not valid text. Set the terminal to UTF-8.")
    adjutantas(prog_name="adjutantas")
