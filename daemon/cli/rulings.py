"""The master's rulings on battles, points and resources."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import click

from daemon.cli.acting import action_command, remedy_option
from daemon.cli.live import phrases, player_named, resource_named
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from rules.facts.actions import Action


def _score(_context: click.Context, _option: object, typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    if parts := re.fullmatch(r"(\d{1,3})[:-](\d{1,3})", typed):
        return int(parts[1]), int(parts[2])
    raise click.BadParameter("write it as the attacker's and the defender's SPT, such as 5:2")


@click.command()
@click.argument("battle")
@click.argument("winner")
@click.option("--score", callback=_score, help="The attacker's and the defender's SPT.")
@remedy_option
@action_command
def rule(
    books: Books, battle: str, winner: str, score: tuple[int, int] | None, remedy: str | None
) -> Action:
    """Rule who won a battle, of this turn or an earlier one.

    \b
    Example:
      adjutantas rule 1.5 tauras --score 5:5 --reason "Neįskaičiau taško už dažymą"
    """
    from daemon.master.actions import prepare
    from parsers.spelling import spell

    cast = books.state().scene().cast
    name = spell(winner, (*cast.players, cast.pack.red_hand), "player")
    return prepare(books, "result", battle=battle, winner=name, score=score, remedy=remedy)


@click.command()
@click.argument("battle")
@click.option("--fine", multiple=True, metavar="PLAYER", help="Fine him. May be repeated.")
@remedy_option
@action_command
def cancel(books: Books, battle: str, fine: tuple[str, ...], remedy: str | None) -> Action:
    """Cancel a battle, and perhaps fine its players.

    \b
    Example:
      adjutantas cancel 2.7 --fine Aras --reason "Neatvyko"
    """
    from daemon.master.actions import prepare

    fined = [player_named(books, name) for name in fine]
    return prepare(books, "cancel", battle=battle, fine=fined, remedy=remedy)


@click.command()
@click.argument("battle")
@action_command
def carry(books: Books, battle: str) -> Action:
    """Let an unplayed battle go on into the next turn.

    \b
    Example:
      adjutantas carry 2.7
    """
    from daemon.master.actions import prepare

    return prepare(books, "carry", battle=battle)


@click.command()
@click.argument("player")
@click.argument("resource", required=False)
@action_command
def red_hand(books: Books, player: str, resource: str | None) -> Action:
    """Send the Red Hand against a player's resource.

    With no RESOURCE, a player who has no target gets a battle for the victory point alone.

    \b
    Example:
      adjutantas red-hand Bitė Forpostas
    """
    from daemon.master.actions import prepare

    name = player_named(books, player)
    if resource is None:
        return prepare(books, "red_hand", attacker=name)
    target = {"player": name, "resource": resource_named(books, resource)}
    return prepare(books, "red_hand", target=target)


# Unknown options are let through, so that a negative number is not taken for an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("player")
@click.argument("points", type=click.IntRange(-1000, 1000))
@action_command
def adjust(books: Books, player: str, points: int) -> Action:
    """Add KPT to a player's score, or take some away.

    \b
    Example:
      adjutantas adjust Aras -1 --reason "Pavėlavo"
    """
    from daemon.master.actions import prepare

    return prepare(books, "adjust", player=player_named(books, player), points=points)


@click.command()
@click.argument("resource")
@click.argument("player", required=False)
@action_command
def give(books: Books, resource: str, player: str | None) -> Action:
    """Give a resource to a player, or make it neutral.

    \b
    Example:
      adjutantas give Forpostas Aras --reason "Geriausias mūšio aprašymas"
    """
    return _hand(books, "give", resource, player)


@click.command()
@click.argument("resource")
@click.argument("player", required=False)
@action_command
def take(books: Books, resource: str, player: str | None) -> Action:
    """Take a resource from a player, or from the neutral ones.

    \b
    Example:
      adjutantas take Forpostas Aras --reason "Duota per klaidą"
    """
    return _hand(books, "take", resource, player)


def _hand(books: Books, do: str, resource: str, player: str | None) -> Action:
    from daemon.master.actions import prepare

    name = None if player is None else player_named(books, player)
    return prepare(books, do, player=name, resource=resource_named(books, resource))


@click.command()
@click.argument("entry", type=click.IntRange(min=1), required=False)
@action_command
def undo(books: Books, entry: int | None) -> Action:
    """Take back one of your actions: the latest, or that ENTRY.

    \b
    Example:
      adjutantas undo 57
    """
    from daemon.master.actions import ActionError, prepare
    from daemon.master.guards import undoable

    journal = books.journal()
    mine = {n: fact for n in undoable(books) if (fact := journal[n - 1]).type == "master"}
    entry = entry or max((n for n, action in mine.items() if action.do != "undo"), default=None)
    if entry is None:
        raise ActionError("You have done nothing since the last announcement.")
    if entry in mine:
        say(f"Entry {entry}: {phrases(books).action(mine[entry])}")
    return prepare(books, "undo", entry=entry)
