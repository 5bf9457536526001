"""The players: beginning a campaign, joining it, pausing and leaving."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import FILE, TIME, action_command, books_command, yes_option
from daemon.cli.live import ask_the_time, phrases, player_named, prepare
from daemon.cli.output import say, table

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from rules.facts.actions import Action
    from rules.facts.setup import Setup


@books_command("adjutantas start players.csv --turn 2")
@click.argument("roster", type=FILE, required=False)
@click.option("--pack", type=FILE, help="A pack of your own in place of „Kodas: Begalybė“.")
@click.option("--turn", type=click.IntRange(min=0), help="How many turns have been played.")
@click.option("--since", type=TIME, help="When the roster was true. Later messages count.")
@yes_option
def start(
    books: Books,
    roster: Path | None,
    pack: Path | None,
    turn: int | None,
    since: datetime | None,
    yes: bool,
) -> None:
    """Begin a campaign, or take one over from a ROSTER.

    With no roster it begins with registration. A roster is TOML, CSV or .xlsx.
    """
    from daemon.master import starting
    from daemon.system.files import load
    from parsers.pack import builtin_pack, read_pack
    from parsers.roster import Roster

    game = load(pack, read_pack) if pack else builtin_pack()
    language = books.config.campaign.language
    listed = starting.load_roster(roster, game, language) if roster else Roster()
    ask_the_time(books)
    setup = starting.plan_start(books, game, listed, turn, since)
    say(f"{game.name}. {phrases(books).phase(setup.turn, setup.phase)}.")
    _show_roster(setup)
    if listed.ignored_columns:
        say(f"Columns left out: {', '.join(listed.ignored_columns)}")
    if roster and not yes:
        click.confirm("Begin?", abort=True)
    starting.start(books, setup)
    say("The campaign has begun. Next: adjutantas run")


def _show_roster(setup: Setup) -> None:
    from rules.fold import begin
    from rules.state.score import standings

    kpt = {row.player: row.kpt for row in standings(begin(setup))}
    rows = [
        (s.name, s.faction or "", kpt[s.name], s.victories, *map(", ".join, (s.resources, s.spent)))
        for s in setup.players
    ]
    if rows:
        say(table([("Player", "Faction", "KPT", "Victories", "Resources", "Spent"), *rows]))
    if setup.neutral:
        say(f"Neutral: {', '.join(setup.neutral)}")


@action_command('adjutantas admit Starfish --faction "Yu Jing"')
@click.argument("player")
@click.option("--faction", help="If his sign-up does not say.")
@click.option("--account", type=click.IntRange(min=1), help="The number in his profile's address.")
def admit(books: Books, player: str, faction: str | None, account: int | None) -> Action:
    """Admit a player. After the deal he gets his resources at once.

    For one who already plays, it mends his --account or his --faction. One who has quit returns.
    """
    from daemon.master.actions import admission
    from parsers.roster import faction_named

    chosen = faction_named(faction, books.state().pack) if faction else None
    return admission(books, player, chosen, account)


@action_command("adjutantas deal --seed 2027")
@click.option("--seed", type=click.IntRange(min=0), help="The same seed gives the same hands.")
def deal(books: Books, seed: int | None) -> Action:
    """Deal the starting resources, which ends registration."""
    from daemon.master.actions import dealing

    return dealing(books, seed)


@action_command('adjutantas leave Rūta --reason "Sesija"')
@click.argument("player")
def leave(books: Books, player: str) -> Action:
    """Grant a player leave for one turn.

    It is this turn during planning, and otherwise the next.
    """
    return prepare(books, "leave", player=player_named(books, player))


@action_command("adjutantas quit Vytas --red-hand --neutral")
@click.argument("player")
@click.option("--red-hand", is_flag=True, help="The Red Hand plays his defence.")
@click.option("--neutral", is_flag=True, help="His resources turn neutral.")
def quit_(books: Books, player: str, red_hand: bool, neutral: bool) -> Action:
    """Let a player leave the campaign.

    By default his battles are cancelled and his resources vanish.
    """
    return prepare(
        books,
        "quit",
        player=player_named(books, player),
        battles="red_hand" if red_hand else "cancel",
        resources="neutral" if neutral else "vanish",
    )
