"""Reading, editing, approving and rejecting drafts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import books_command, json_option, yes_option
from daemon.cli.output import say, say_json, table

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from db.drafts import Draft

_FINISHED_SHOWN = 20


@books_command("adjutantas drafts")
@click.option("--all", "everything", is_flag=True, help="Also the latest that are done with.")
@json_option
def drafts(books: Books, everything: bool, as_json: bool) -> None:
    """List the drafts that are still of use."""
    from daemon.cli.draft_text import title
    from daemon.drafts.refresh import refresh_drafts

    refresh_drafts(books)
    store = books.store.drafts
    listed = store.having("waiting", "approved", "sending", "unsure", "rejected")
    if everything:
        listed += store.latest("sent", _FINISHED_SHOWN) + store.latest("lapsed", _FINISHED_SHOWN)
        listed = sorted(listed, key=lambda draft: draft.id)
    if as_json:
        for draft in listed:
            say_json(draft.model_dump(include={"id", "kind", "status", "to", "thread", "url"}))
    else:
        rows = [(d.id, _status(d), title(books, d), d.problem or d.url or "") for d in listed]
        say(table(rows) or "There are no drafts.")


def _status(draft: Draft) -> str:
    is_automatic = draft.automatic and draft.status in ("approved", "sent")
    return f"{draft.status} automatically" if is_automatic else draft.status


@books_command("adjutantas show 12")
@click.argument("draft", type=int)
def show(books: Books, draft: int) -> None:
    """Print a draft, and what has changed under it."""
    from daemon.cli.draft_text import current_draft, show_draft

    show_draft(books, current_draft(books, draft))


@books_command("adjutantas edit 12", "adjutantas edit 12 --keep new")
@click.argument("draft", type=int)
@click.option("--reset", is_flag=True, help="Drop your edits and go back to the template's text.")
@click.option("--restore", is_flag=True, help="Bring back the text that you dropped or replaced.")
@click.option(
    "--keep",
    type=click.Choice(["mine", "new"]),
    multiple=True,
    help="Where your words collide with new facts: once for all, or once for each place.",
)
def edit(books: Books, draft: int, reset: bool, restore: bool, keep: tuple[str, ...]) -> None:
    """Edit a draft in $EDITOR. It then needs your approval.

    When the facts change, your words are merged onto them. Where the two collide, you choose.
    """
    from daemon.cli.draft_text import current_draft, show_draft
    from daemon.drafts import approval

    if reset + restore + bool(keep) > 1:
        raise click.UsageError("Give only one of --reset, --restore and --keep.")
    shown = current_draft(books, draft)
    if keep:
        show_draft(books, _choose(books, shown, keep))
    elif restore:
        show_draft(books, approval.restore_edit(books, draft, shown.revision))
    elif reset:
        show_draft(books, approval.edit(books, draft, shown.base, None))
        if shown.edited is not None:
            say(f"\nTo bring your text back: adjutantas edit {draft} --restore", err=True)
    elif (text := click.edit(shown.text + "\n", extension=".txt")) is None:
        say("Nothing was saved, so the draft is as it was.")
    else:
        try:
            saved = approval.edit(books, draft, shown.base, text, shown.edits)
        except approval.DraftError:
            say(f"Your text, so that it is not lost:\n{text}", err=True)
            raise
        show_draft(books, saved)


def _choose(books: Books, draft: Draft, keep: tuple[str, ...]) -> Draft:
    from daemon.cli.draft_text import confirm_texts
    from daemon.drafts import approval
    from daemon.drafts.edits import merged

    collisions = merged(draft).collisions
    if collisions:
        confirm_texts(books, [draft], "", yes=True)
    sides = keep * len(collisions) if len(keep) == 1 else keep
    if collisions and len(sides) != len(collisions):
        raise click.UsageError(f"Give --keep once, or once for each of {len(collisions)} places.")
    chosen = [
        c.mine if side == "mine" else c.new for c, side in zip(collisions, sides, strict=False)
    ]
    return approval.choose(books, draft.id, draft.revision, chosen)


@books_command("adjutantas approve 12 13")
@click.argument("drafts", nargs=-1, type=int)
@click.option("--replies", is_flag=True, help="All that wait, but for announcements.")
@click.option("--despite-questions", is_flag=True, help="Close a phase over open questions.")
@yes_option
def approve(
    books: Books, drafts: tuple[int, ...], replies: bool, despite_questions: bool, yes: bool
) -> None:
    """Approve drafts. A running daemon sends them at once.

    It shows the exact texts first. With --yes it shows only those that have changed unseen, and
    then stops. An approval lapses if the facts change before they go out. A phase announcement
    is shown and approved with the replies that it would outdate; with --yes, add --replies.
    """
    from daemon.cli.draft_text import confirm_texts, current_draft, title
    from daemon.drafts import approval
    from daemon.master.errands import ask_for_cycle

    if not drafts and not replies:
        raise click.UsageError("Name the drafts, or give --replies.")
    named = [current_draft(books, number) for number in drafts]
    routine, owed = _replies_with(books, named, every=replies)
    if not yes:
        routine, owed = routine + owed, []
    if not named and not routine:
        say("No replies are waiting.")
        return
    for draft in named:
        approval.require_merged(draft)
    confirm_texts(books, named + routine, "Approve?", yes)
    for draft in named:
        try:
            approval.approve(books, draft.id, draft.revision, despite_questions)
        except approval.OpenQuestionsError as error:
            raise click.ClickException(
                f"{error} Answer them, or add --despite-questions."
            ) from None
        say(f"Approved {draft.id}: {title(books, draft)}")
    approved = approval.approve_all(books, {draft.id: draft.revision for draft in routine})
    for draft in approved:
        say(f"Approved {draft.id}: {title(books, draft)}")
    ask_for_cycle(books)
    for draft in owed:
        say(f"Still waiting, and dropped when the phase ends: {draft.id}, {title(books, draft)}")
    if books.config.forum.read_only:
        say("This configuration never writes to the forum, so paste the text there yourself.")
    for draft in routine:
        approval.require_merged(draft)
    if changed := len(routine) - len(approved):
        raise click.ClickException(f"Left alone, having changed since you saw them: {changed}.")


def _replies_with(books: Books, named: list[Draft], every: bool) -> tuple[list[Draft], list[Draft]]:
    """Returns all waiting replies if asked to, and the others that these drafts would outdate."""
    from daemon.drafts.overtaken import replies_before
    from daemon.master.overview import overview

    ids = {draft.id for draft in named}
    routine = [d for d in overview(books).replies if d.id not in ids] if every else []
    owed = [r for d in named for r in replies_before(books, d) if r not in (*named, *routine)]
    return routine, owed


@books_command("adjutantas reject 13")
@click.argument("drafts", nargs=-1, type=int, required=True)
def reject(books: Books, drafts: tuple[int, ...]) -> None:
    """Reject drafts, or take an approval back.

    A rejected draft can still be approved later. A phase announcement comes back by itself when
    its facts change.
    """
    from daemon.cli.draft_text import current_draft, title
    from daemon.drafts import approval

    for draft in [current_draft(books, number) for number in drafts]:
        approval.reject(books, draft.id, draft.revision)
        say(f"Rejected {draft.id}: {title(books, draft)}")
