"""The letters that wait for the master, and writing to players in his own words."""

from __future__ import annotations

from collections.abc import Iterator
from shlex import quote
from textwrap import indent
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import books_command, yes_option
from daemon.cli.live import phrases, player_named
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from db.letters import Letter
    from rules.state.campaign import Campaign
    from templates.phrases import Phrases


@books_command("adjutantas letters --put-away pm:101")
@click.option("--put-away", metavar="REF", help="Forget this one.")
@click.option("--sealed", is_flag=True, help="Show private words in the sealed round too.")
def letters(books: Books, put_away: str | None, sealed: bool) -> None:
    """List what players have written for you, besides moves.

    A letter leaves the list when you do what it asks, or put it away.
    """
    from daemon.master import letters as held

    if put_away:
        held.put_away(books, put_away)
        say(f"{put_away} is put away.")
        return
    state, waiting = books.state(), held.waiting_letters(books)
    for letter in waiting:
        say(headline(letter, phrases(books)))
        hidden = state.phase == "sealed" and letter.channel == "pm" and not sealed
        if letter.text is not None:
            words = f"{letter.subject}\n{letter.text}".strip()
            say(indent("(sealed: add --sealed)" if hidden else words, "  > "))
        for command in _commands(state, letter):
            say(f"  adjutantas {command}")
    if not waiting:
        say("No letter is waiting.")


def headline(letter: Letter, words: Phrases) -> str:
    """Says who wrote, when and why, with none of his words."""
    topics = "; ".join(words.say("letter", topic) for topic in letter.topics)
    return f"{letter.ref} from {letter.author}, {words.time(letter.at)}: {topics}"


def _commands(state: Campaign, letter: Letter) -> Iterator[str]:
    from daemon.master.letters import offers

    for offer in offers(state, letter):
        yield {
            "leave": f"leave {quote(letter.author)}",
            "quit": f"quit {quote(letter.author)}",
            "carry": f"carry {offer.battle}",
            "cancel": f"cancel {offer.battle}",
            "extend": "extend UNTIL",
            "fetch": f"mail --fetch {letter.number}",
            "pull": f"mail --pull {letter.number}",
            "settle": f"correct {letter.ref} WORDS",
            "watch": f"watch {letter.number}",
        }[offer.do]
    yield f"letters --put-away {letter.ref}"


@books_command('adjutantas write --to Starfish "Get well soon."')
@click.argument("text")
@click.option("--to", "player", metavar="PLAYER", help="Send it as a private message.")
@click.option("--thread", type=int, metavar="ID", help="Post it in this thread.")
@click.option("--subject", default="", help="For a private message.")
@yes_option
def write(
    books: Books, text: str, player: str | None, thread: int | None, subject: str, yes: bool
) -> None:
    """Write to a player, or in a thread, in your own words.

    It asks whether that answers a letter that waits from him or there, which then leaves the
    list. With --yes it does so only where just one waits.
    """
    from daemon.master import letters as held

    to = player_named(books, player) if player else thread
    if to is None or (player and thread):
        raise click.UsageError("Give either --to or --thread.")
    if not yes:
        click.confirm(f"Send it to {to}?" if player else f"Post it in thread {to}?", abort=True)
    waiting, words = held.awaiting_reply(books, to), phrases(books)
    if yes:
        answered = waiting if len(waiting) == 1 else []
    else:
        for letter in waiting:
            say(headline(letter, words))
        answered = [letter for letter in waiting if click.confirm(f"Does it answer {letter.ref}?")]
    draft = held.write(books, to, text, subject, [letter.ref for letter in answered])
    say(f"It is in the outbox, as draft {draft.id}.")
    for letter in waiting:
        say(f"{'Answered' if letter in answered else 'Still waiting'}: {headline(letter, words)}")


@books_command("adjutantas watch 57")
@click.argument("thread", type=click.IntRange(min=1))
@click.option("--stop", is_flag=True, help="Stop watching one that you added.")
def watch(books: Books, thread: int, stop: bool) -> None:
    """Have another thread read, such as a player's battle report."""
    from daemon.master import letters as held

    (held.stop_watching if stop else held.watch)(books, thread)
    say(f"Thread {thread} is {'no longer' if stop else 'now'} watched.")
