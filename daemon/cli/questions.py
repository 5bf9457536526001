"""Moves that need the master: what he is asked, and his answers."""

from __future__ import annotations

from datetime import datetime
from textwrap import indent
from typing import TYPE_CHECKING

import click

from daemon.cli.acting import action_command
from daemon.cli.live import TIME, local, phrases, player_named, with_desk
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.desk import Desk
    from rules.actions import Action


@click.command()
@with_desk
def questions(desk: Desk) -> None:
    """List the messages that wait for your decision.

    \b
    Example:
      adjutantas questions
    """
    from daemon.actions import message_versions

    words, asked = phrases(desk), desk.state().questions
    for ref, question in asked.items():
        say(f"{ref}  {question.author}, {words.time(question.source.at)}")
        versions = message_versions(desk, ref)
        subject = getattr(versions[0], "subject", "")
        say(indent("\n".join(filter(None, (subject, versions[-1].text))), "  > "))
        say(f"  Why: {words.question(question)}")
        for number, candidate in enumerate(question.candidates, 1):
            say(f"  {number}. {words.reading(candidate)}")
        say()
    say("Answer with `accept`, `correct` or `dismiss`." if asked else "There are no questions.")


@click.command()
@click.argument("message")
@click.argument("choice", type=click.IntRange(min=1), required=False)
@action_command
def accept(desk: Desk, message: str, choice: int | None) -> Action:
    """Accept a message, or one of its numbered readings.

    It keeps its own time. A sign-up admits the player.

    \b
    Example:
      adjutantas accept pm:101 2
    """
    from daemon.actions import acceptance, find_message

    return acceptance(desk, find_message(desk, message).source.ref, choice)


@click.command()
@click.argument("message")
@click.argument("words")
@action_command
def correct(desk: Desk, message: str, words: str) -> Action:
    """Say what a message meant, in the words of its author.

    It works on any stored message, whether or not you were asked about it.

    \b
    Example:
      adjutantas correct pm:101 "Puolu Bitės forpostą"
    """
    from daemon.actions import find_message, prepare, read_as

    heard = find_message(desk, message)
    return prepare(
        desk, "settle", message=heard.source.ref, move=read_as(desk, heard.author, words)
    )


@click.command()
@click.argument("message")
@click.option("--keep", is_flag=True, help="Close the question, and let an accepted move stand.")
@action_command
def dismiss(desk: Desk, message: str, keep: bool) -> Action:
    """Say that a message is no move, and take back what it did.

    \b
    Example:
      adjutantas dismiss post:501
    """
    from daemon.actions import find_message, prepare

    ref = find_message(desk, message).source.ref
    return prepare(desk, "acknowledge" if keep else "settle", message=ref)


@click.command()
@click.argument("player")
@click.argument("words")
@click.option("--received", type=TIME, help="When it reached you, if not now.")
@action_command
def enter(desk: Desk, player: str, words: str, received: datetime | None) -> Action:
    """Enter a move that came by phone, in the player's words.

    \b
    Example:
      adjutantas enter Aras "Puolu Bitės forpostą" --received "2027-05-03 12:10" --reason SMS
    """
    from daemon.actions import prepare, read_as

    name = player_named(desk, player)
    when = local(desk, received) if received else None
    return prepare(desk, "enter", player=name, move=read_as(desk, name, words), received=when)


@click.command()
@click.argument("name")
@click.argument("other_name")
@action_command
def alias(desk: Desk, name: str, other_name: str) -> Action:
    """Teach the reader another name for a player or a resource.

    \b
    Example:
      adjutantas alias Magyar Vengras
    """
    from daemon.actions import prepare
    from parsers.spelling import spell

    cast = desk.state().scene().cast
    known = spell(name, (*cast.players, *cast.pack.resources), "player or resource")
    return prepare(desk, "alias", name=known, alias=other_name)
