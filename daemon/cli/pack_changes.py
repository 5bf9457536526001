"""Adding and changing the pack's resources and scenarios, one at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from daemon.cli.declaring import action_command

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from rules.facts.actions import Action

_aliases = click.option(
    "--alias", "aliases", multiple=True, help='Its other names, in place of the old. "" for none.'
)
_note_lt = click.option("--note-lt", help='A note for players, in Lithuanian. "" for none.')
_note_en = click.option("--note-en", help="The same in English.")


def _given(
    note_lt: str | None = None, note_en: str | None = None, **options: Any
) -> dict[str, Any]:
    """Returns the options that were given, under the keys that the pack has for them."""
    if (note_lt, note_en) != (None, None):
        options["note"] = _given(lt=note_lt, en=note_en)
    return {
        key: tuple(filter(None, value)) if isinstance(value, tuple) else value
        for key, value in options.items()
        if value not in (None, ())
    }


@action_command('adjutantas resource "Kosminis liftas" --points 3 --scenario Invazija --swc 0.5')
@click.argument("name")
@click.option("--points", type=int, help="The KPT that it is worth.")
@click.option("--scenario", help="What is played for it.")
@_aliases
@click.option("--army-points", type=int, help="Added to its holder's army.")
@click.option("--swc", metavar="NUMBER", help="Added to its holder's SWC.")
@click.option("--wip", type=int, help="Added to WIP.")
@click.option("--mercenaries", help='The faction that its holder may hire. "" for none.')
@click.option("--discount", type=int, help="On mercenaries, in percent.")
@click.option(
    "--ability",
    type=click.Choice(["double_attack", "deflection", "tabletop", ""]),
    help='What it lets its holder do. "" for none.',
)
@_note_lt
@_note_en
def resource(books: Books, name: str, discount: int | None, **options: Any) -> Action:
    """Add or change a resource.

    A new one needs --points and --scenario. Of an old one, only what you give is changed.
    """
    from daemon.master.pack_changes import change_resource

    effects = {
        key: options.pop(key) for key in ("army_points", "swc", "wip", "mercenaries", "ability")
    }
    given = _given(**effects, mercenary_discount_percent=discount)
    return change_resource(books, name, _given(**options, effects=given))


@action_command('adjutantas scenario "Naktinis reidas" --rounds 4')
@click.argument("name")
@click.option("--rounds", type=click.IntRange(0), help="How long it lasts. 0 if it does not say.")
@click.option("--variant", "variants", multiple=True, help='In place of the old. "" for none.')
@_aliases
@_note_lt
@_note_en
def scenario(books: Books, name: str, rounds: int | None, **options: Any) -> Action:
    """Add or change a scenario.

    Only what you give is changed. `objective` sets its objectives.
    """
    from daemon.master.pack_changes import change_scenario

    return change_scenario(books, name, _given(**options, rounds="" if rounds == 0 else rounds))


@action_command('adjutantas objective "Naktinis reidas" attacker "Užimti bokštą" --points 3')
@click.argument("scenario")
@click.argument("side", type=click.Choice(["attacker", "defender", "both"]))
@click.argument("name")
@click.option("--points", type=int, help="The scenario points that it gives.")
@click.option("--per-item/--once", default=None, help="Whether it scores for each item.")
@click.option("--max-items", type=click.IntRange(0), help="For how many at most. 0 for any.")
@_note_lt
@_note_en
@click.option("--remove", is_flag=True, help="Take it out of the scenario.")
def objective(
    books: Books, scenario: str, side: str, name: str, remove: bool, **options: Any
) -> Action:
    """Add, change or remove a scenario's objective."""
    from daemon.master.pack_changes import change_objective

    if options["max_items"] == 0:
        options["max_items"] = ""
    return change_objective(books, scenario, side, name, None if remove else _given(**options))
