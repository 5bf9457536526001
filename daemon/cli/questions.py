"""Moves that need the master: what he is asked, and his answers."""

from __future__ import annotations

from datetime import datetime
from textwrap import indent
from typing import TYPE_CHECKING

import click

from daemon.cli.acting import action_command, remedy_option
from daemon.cli.live import TIME, local, phrases, player_named, with_books
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from daemon.master.conversations import Said
    from rules.facts.actions import Action


@click.command()
@with_books
def questions(books: Books) -> None:
    """List the messages that wait for your decision.

    \b
    Example:
      adjutantas questions
    """
    from daemon.master.actions import message_versions
    from daemon.master.conversations import answers, objected_to

    words, asked = phrases(books), books.state().questions
    for ref, question in asked.items():
        say(f"{ref}  {question.author}, {words.time(question.source.at)}")
        versions = message_versions(books, ref)
        subject = getattr(versions[0], "subject", "")
        say(indent("\n".join(filter(None, (subject, versions[-1].text))), "  > "))
        say(f"  Why: {words.question(question)}")
        if first := objected_to(books, question):
            _say_beside(books, "About", first)
        for answer in answers(books, question):
            _say_beside(books, "Answered in", answer)
        for number, candidate in enumerate(question.candidates, 1):
            say(f"  {number}. {words.reading(candidate)}")
        say()
    say("Answer with `accept`, `correct` or `dismiss`." if asked else "There are no questions.")


def _say_beside(books: Books, label: str, said: Said) -> None:
    words = phrases(books)
    say(f"  {label} {said.source.ref}, {words.time(said.source.at)}:")
    say(indent(said.version.text, "    > "))
    if said.reading.kind != "chatter":
        say(f"    Read as: {words.reading(said.reading)}")


@click.command()
@click.argument("message")
@click.argument("choice", type=click.IntRange(min=1), required=False)
@remedy_option
@action_command
def accept(books: Books, message: str, choice: int | None, remedy: str | None) -> Action:
    """Accept a message, or one of its numbered readings.

    It keeps its own time. A sign-up admits the player.

    \b
    Example:
      adjutantas accept pm:101 2
    """
    from daemon.master.actions import acceptance, find_message

    return acceptance(books, find_message(books, message).source.ref, choice, remedy)


@click.command()
@click.argument("message")
@click.argument("words")
@remedy_option
@action_command
def correct(books: Books, message: str, words: str, remedy: str | None) -> Action:
    """Say what a message meant, in the words of its author.

    It works on any stored message, whether or not you were asked about it.

    \b
    Example:
      adjutantas correct pm:101 "Puolu Bitės forpostą"
    """
    from daemon.master.actions import find_message, prepare, read_as

    heard = find_message(books, message)
    move = read_as(books, heard.author, words, heard.source.ref)
    return prepare(books, "settle", message=heard.source.ref, move=move, remedy=remedy)


@click.command()
@click.argument("message")
@click.option("--keep", is_flag=True, help="Close the question, and let an accepted move stand.")
@action_command
def dismiss(books: Books, message: str, keep: bool) -> Action:
    """Say that a message is no move, and take back what it did.

    \b
    Example:
      adjutantas dismiss post:501
    """
    from daemon.master.actions import find_message, prepare

    ref = find_message(books, message).source.ref
    return prepare(books, "acknowledge" if keep else "settle", message=ref)


@click.command()
@click.argument("player")
@click.argument("words")
@click.option("--received", type=TIME, help="When it reached you, if not now.")
@remedy_option
@action_command
def enter(
    books: Books, player: str, words: str, received: datetime | None, remedy: str | None
) -> Action:
    """Enter a move that came by phone, in the player's words.

    \b
    Example:
      adjutantas enter Aras "Puolu Bitės forpostą" --received "2027-05-03 12:10" --reason SMS
    """
    from daemon.master.actions import prepare, read_as

    name = player_named(books, player)
    when = local(books, received) if received else None
    move = read_as(books, name, words)
    return prepare(books, "enter", player=name, move=move, received=when, remedy=remedy)


@click.command()
@click.argument("name")
@click.argument("other_name")
@action_command
def alias(books: Books, name: str, other_name: str) -> Action:
    """Teach the reader another name for a player or a resource.

    \b
    Example:
      adjutantas alias Magyar Vengras
    """
    from daemon.master.actions import prepare
    from parsers.spelling import spell

    cast = books.state().scene().cast
    known = spell(name, (*cast.players, *cast.pack.resources), "player or resource")
    return prepare(books, "alias", name=known, alias=other_name)
