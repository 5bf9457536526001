"""The master's rulings on battles, points and resources."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import action_command, remedy_option
from daemon.cli.live import phrases, player_named, prepare, resource_named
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


@action_command('adjutantas rule 1.5 tauras --score 5:5 --reason "Neįskaičiau taško už dažymą"')
@click.argument("battle")
@click.argument("winner")
@click.option("--score", callback=_score, help="The attacker's and the defender's SPT.")
@remedy_option
def rule(
    books: Books, battle: str, winner: str, score: tuple[int, int] | None, remedy: str | None
) -> Action:
    """Rule who won a battle, of this turn or an earlier one."""
    from parsers.spelling import spell

    cast = books.state().scene().cast
    name = spell(winner, (*cast.players, cast.pack.red_hand), "player")
    return prepare(books, "result", battle=battle, winner=name, score=score, remedy=remedy)


@action_command('adjutantas cancel 2.7 --fine Aras --reason "Neatvyko"')
@click.argument("battle")
@click.option("--fine", multiple=True, metavar="PLAYER", help="Fine him. May be repeated.")
@remedy_option
def cancel(books: Books, battle: str, fine: tuple[str, ...], remedy: str | None) -> Action:
    """Cancel a battle, and perhaps fine its players."""
    fined = [player_named(books, name) for name in fine]
    return prepare(books, "cancel", battle=battle, fine=fined, remedy=remedy)


@action_command("adjutantas carry 2.7")
@click.argument("battle")
def carry(books: Books, battle: str) -> Action:
    """Let an unplayed battle go on into the next turn."""
    return prepare(books, "carry", battle=battle)


@action_command("adjutantas red-hand Bitė Forpostas")
@click.argument("player")
@click.argument("resource", required=False)
def red_hand(books: Books, player: str, resource: str | None) -> Action:
    """Send the Red Hand against a player's resource.

    With no RESOURCE, a player who has no target gets a battle for the victory point alone.
    """
    name = player_named(books, player)
    if resource is None:
        return prepare(books, "red_hand", attacker=name)
    target = {"player": name, "resource": resource_named(books, resource)}
    return prepare(books, "red_hand", target=target)


@action_command('adjutantas adjust Aras -1 --reason "Pavėlavo"')
@click.argument("player")
@click.argument("points", type=click.IntRange(-1000, 1000))
def adjust(books: Books, player: str, points: int) -> Action:
    """Add KPT to a player's score, or take some away."""
    return prepare(books, "adjust", player=player_named(books, player), points=points)


# Or a negative number would be taken for an option.
adjust.ignore_unknown_options = True


@action_command('adjutantas give Forpostas Aras --reason "Geriausias mūšio aprašymas"')
@click.argument("resource")
@click.argument("player", required=False)
def give(books: Books, resource: str, player: str | None) -> Action:
    """Give a resource to a player, or make it neutral."""
    return _hand(books, "give", resource, player)


@action_command('adjutantas take Forpostas Aras --reason "Duota per klaidą"')
@click.argument("resource")
@click.argument("player", required=False)
def take(books: Books, resource: str, player: str | None) -> Action:
    """Take a resource from a player, or from the neutral ones."""
    return _hand(books, "take", resource, player)


def _hand(books: Books, do: str, resource: str, player: str | None) -> Action:
    name = None if player is None else player_named(books, player)
    return prepare(books, do, player=name, resource=resource_named(books, resource))


@action_command("adjutantas undo 57")
@click.argument("entry", type=click.IntRange(min=1), required=False)
def undo(books: Books, entry: int | None) -> Action:
    """Take back one of your actions: the latest, or that ENTRY."""
    from daemon.master.actions import ActionError
    from daemon.master.guards import undoable

    journal = books.journal()
    mine = {n: fact for n in undoable(books) if (fact := journal[n - 1]).type == "master"}
    entry = entry or max((n for n, action in mine.items() if action.do != "undo"), default=None)
    if entry is None:
        raise ActionError("You have done nothing since the last announcement.")
    if entry in mine:
        say(f"Entry {entry}: {phrases(books).action(mine[entry])}")
    return prepare(books, "undo", entry=entry)
