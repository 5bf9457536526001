"""What the master asks of the forum side. The daemon acts on it at its next cycle."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from daemon.cli.acting import yes_option
from daemon.cli.drafts import confirm_texts, current_draft
from daemon.cli.live import phrases, with_desk
from daemon.cli.output import say, table

if TYPE_CHECKING:
    from daemon.desk import Desk
    from db.mail import Mail


@click.command()
@click.option("--pull", type=int, metavar="ID", help="Have this one opened and stored.")
@with_desk
def mail(desk: Desk, pull: int | None) -> None:
    """List the private messages that were left alone.

    They are from people who do not play, or were read as no move.

    \b
    Example:
      adjutantas mail --pull 101
    """
    from daemon.errands import pull_mail

    if pull is not None:
        pull_mail(desk, pull)
        say(f"It will be read at the next cycle, as pm:{pull}.")
        return
    why = {"unopened": "not from a player", "personal": "no move"}
    left = desk.store.mail.having("unopened", "personal")
    rows = [(m.id, phrases(desk).time(m.seen), _sender(m), why[m.fate]) for m in left]
    say(table([("Id", "First seen", "From", "Why"), *rows]) if rows else "There are none.")


def _sender(mail: Mail) -> str:
    return f"{mail.sender} (account {mail.account})" if mail.account else mail.sender


@click.command()
@click.argument("draft", type=int)
@click.option("--no", "stayed_in", is_flag=True, help="It did not go out, so send it again.")
@yes_option
@with_desk
def sent(desk: Desk, draft: int, stayed_in: bool, yes: bool) -> None:
    """Say that a draft went out.

    It is for a draft that the forum cannot vouch for, or one that you delivered some other way.
    One that you paste on the forum is recognised without this.

    \b
    Example:
      adjutantas sent 12
    """
    from daemon import errands

    known = current_draft(desk, draft)
    if known.status == "unsure" or stayed_in:
        now = errands.settle_unsure(desk, draft, went_out=not stayed_in)
    else:
        confirm_texts(desk, [known], "Is this what went out?", yes)
        now = errands.mark_sent_by_hand(desk, draft, known.revision)
    say(f"Draft {draft} is {now.status}.")


@click.command()
@with_desk
def log_in(desk: Desk) -> None:
    """Have the daemon log in again, ending your own login.

    \b
    Example:
      adjutantas log-in
    """
    from daemon.errands import ask_to_log_in

    ask_to_log_in(desk)
    say("It will log in at its next cycle.")


@click.command()
@click.argument("alert", type=int)
@with_desk
def clear_alert(desk: Desk, alert: int) -> None:
    """Put an alert away for as long as its fault lasts.

    \b
    Example:
      adjutantas clear-alert 3
    """
    from daemon.errands import dismiss_alert

    dismiss_alert(desk, alert)
    say(f"Alert {alert} is put away.")
