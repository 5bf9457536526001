"""The master's requests that need the forum, such as pulling mail. The next cycle does them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import books_command, yes_option
from daemon.cli.live import check_clock, phrases
from daemon.cli.output import say, table

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from db.mail import MailNote


@books_command("adjutantas mail --pull 101")
@click.option(
    "--pull", type=int, metavar="ID", help="Have this one stored, as a move or a question."
)
@click.option("--fetch", type=int, metavar="ID", help="Have a player's words shown in `letters`.")
def mail(books: Books, pull: int | None, fetch: int | None) -> None:
    """List the private messages that were left alone.

    They are from people who do not play, or were read as no move. While a player's account is
    not known, a stranger's is listed with its subject, since he may be that player.
    """
    from daemon.cycle.known.unknown_accounts import unopened_subjects
    from daemon.master.errands import pull_mail
    from daemon.master.letters import fetch_text

    if fetch is not None:
        fetch_text(books, fetch)
        say("It is fetched at the next cycle. Then see `adjutantas letters`.")
        return
    if pull is not None:
        pull_mail(books, pull)
        say(f"It will be read at the next cycle, as pm:{pull}.")
        return
    why = {"unopened": "not from a player", "personal": "no move"}
    left = books.store.mail.having("unopened", "personal")
    about = {number: f", subject: {text}" for number, text in unopened_subjects(books).items()}
    rows = [
        (m.id, phrases(books).time(m.at or m.seen), _sender(m), why[m.fate] + about.get(m.id, ""))
        for m in left
    ]
    say(table([("Id", "When", "From", "Why"), *rows]) if rows else "There are none.")


def _sender(mail: MailNote) -> str:
    return f"{mail.sender} (account {mail.account})" if mail.account else mail.sender


@books_command("adjutantas sent 12")
@click.argument("draft", type=int)
@click.option("--no", "stayed_in", is_flag=True, help="It did not go out, so send it again.")
@yes_option
def sent(books: Books, draft: int, stayed_in: bool, yes: bool) -> None:
    """Say that a draft went out.

    It is for a draft that the forum cannot vouch for, or one that you delivered some other way.
    One that you paste on the forum is recognised without this.
    """
    from daemon.cli.draft_text import confirm_texts, current_draft
    from daemon.master import errands

    check_clock(books)
    known = current_draft(books, draft)
    if known.status == "unsure" or stayed_in:
        now = errands.settle_unsure(books, draft, went_out=not stayed_in)
    else:
        confirm_texts(books, [known], "Is this what went out?", yes)
        now = errands.mark_sent_by_hand(books, draft, known.revision)
    say(f"Draft {draft} is {now.status}.")


@books_command("adjutantas log-in")
def log_in(books: Books) -> None:
    """Have the daemon log in again, ending your own login."""
    from daemon.master.errands import ask_to_log_in

    ask_to_log_in(books)
    say("It will log in at its next cycle.")


@books_command("adjutantas clear-alert 3")
@click.argument("alert", type=int)
def clear_alert(books: Books, alert: int) -> None:
    """Put an alert away for as long as its fault lasts."""
    from daemon.master.errands import dismiss_alert

    dismiss_alert(books, alert)
    say(f"Alert {alert} is put away.")
