"""Moves that need the master: what he is asked, and his answers."""

from __future__ import annotations

from datetime import datetime
from textwrap import indent
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import TIME, action_command, books_command, remedy_option
from daemon.cli.live import phrases, player_named, prepare
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from daemon.master.conversations import Quotation
    from rules.facts.actions import Action


@books_command("adjutantas questions")
def questions(books: Books) -> None:
    """List the messages that wait for your decision."""
    from daemon.master.conversations import answers, objected_to, quotation

    words, asked = phrases(books), books.state().questions
    for ref, question in asked.items():
        say(f"{ref}  {question.author}, {words.time(question.source.at)}")
        message = quotation(books, ref)
        say(indent("\n".join(filter(None, (message.subject, message.version.text))), "  > "))
        say(f"  Why: {words.question(question)}")
        if first := objected_to(books, question):
            _say_beside(books, "About", first)
        for answer in answers(books, question):
            _say_beside(books, "Answered in", answer)
        for number, candidate in enumerate(question.candidates, 1):
            say(f"  {number}. {words.reading(candidate)}")
        say()
    say("Answer with `accept`, `correct` or `dismiss`." if asked else "There are no questions.")


def _say_beside(books: Books, label: str, quoted: Quotation) -> None:
    words = phrases(books)
    say(f"  {label} {quoted.source.ref}, {words.time(quoted.source.at)}:")
    say(indent(quoted.version.text, "    > "))
    if quoted.reading.kind != "chatter":
        say(f"    Read as: {words.reading(quoted.reading)}")


@action_command("adjutantas accept pm:101 2")
@click.argument("message")
@click.argument("choice", type=click.IntRange(min=1), required=False)
@remedy_option
def accept(books: Books, message: str, choice: int | None, remedy: str | None) -> Action:
    """Accept a message, or one of its numbered readings.

    It keeps its own time. A sign-up admits the player.
    """
    from daemon.master.actions import acceptance, find_message

    return acceptance(books, find_message(books, message).source.ref, choice, remedy)


@action_command('adjutantas correct pm:101 "Puolu Bitės forpostą"')
@click.argument("message")
@click.argument("words")
@remedy_option
def correct(books: Books, message: str, words: str, remedy: str | None) -> Action:
    """Say what a message meant, in the words of its author.

    It works on any stored message, whether or not you were asked about it.
    """
    from daemon.master.actions import find_message
    from daemon.master.corrections import read_as

    judged = find_message(books, message)
    move = read_as(books, judged.author, words, judged.source.ref)
    return prepare(books, "settle", message=judged.source.ref, move=move, remedy=remedy)


@action_command("adjutantas dismiss post:501")
@click.argument("message")
@click.option("--keep", is_flag=True, help="Close the question, and let an accepted move stand.")
def dismiss(books: Books, message: str, keep: bool) -> Action:
    """Say that a message is no move, and take back what it did."""
    from daemon.master.actions import find_message

    ref = find_message(books, message).source.ref
    return prepare(books, "acknowledge" if keep else "settle", message=ref)


@action_command(
    'adjutantas enter Aras "Puolu Bitės forpostą" --received "2027-05-03 12:10" --reason SMS'
)
@click.argument("player")
@click.argument("words")
@click.option("--received", type=TIME, help="When it reached you, if not now.")
@remedy_option
def enter(
    books: Books, player: str, words: str, received: datetime | None, remedy: str | None
) -> Action:
    """Enter a move that came by phone, in the player's words."""
    from daemon.master.corrections import read_as

    name = player_named(books, player)
    move = read_as(books, name, words)
    return prepare(books, "enter", player=name, move=move, received=received, remedy=remedy)


@action_command("adjutantas alias Magyar Vengras")
@click.argument("name")
@click.argument("other_name")
def alias(books: Books, name: str, other_name: str) -> Action:
    """Teach the reader another name for a player or a resource."""
    from parsers.spelling import spell

    cast = books.state().scene().cast
    known = spell(name, (*cast.players, *cast.pack.resources), "player or resource")
    return prepare(books, "alias", name=known, alias=other_name)
