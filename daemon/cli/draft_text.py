"""Shows a draft in the terminal, and makes sure that what he confirms is what he has seen."""

from difflib import unified_diff
from textwrap import indent

import click

from daemon.books.campaign import Books
from daemon.cli.letters import headline
from daemon.cli.live import phrases
from daemon.cli.output import say
from daemon.drafts.approval import find_draft
from daemon.drafts.edits import merged
from daemon.drafts.refresh import refresh_drafts
from daemon.master.conversations import answered_by
from daemon.master.letters import waiting_letters
from db.drafts import Draft


def title(books: Books, draft: Draft) -> str:
    where = f"to {draft.to}" if draft.to else f"in thread {draft.thread}"
    subject = f" “{draft.subject}”" if draft.to else ""
    return f"{phrases(books).say('kind', draft.kind)}{subject} {where}"


def current_draft(books: Books, number: int) -> Draft:
    refresh_drafts(books)
    return find_draft(books, number)


def show_draft(books: Books, draft: Draft) -> None:
    """Prints a draft. Only a text that can be sent goes to standard output, to be piped."""
    say(f"Draft {draft.id}: {title(books, draft)} ({draft.status})", err=True)
    _show_answered(books, draft)
    if draft.collides:
        _show_collisions(draft)
    else:
        say(draft.text)
    if draft.outdated is not None:
        is_merged = draft.edited is not None and not draft.collides
        kept = ". Your own words are merged in, so check that they still hold" if is_merged else ""
        old, new = draft.outdated.split("\n"), draft.generated.split("\n")
        changed = [line for line in list(unified_diff(old, new, n=0))[2:] if line[0] != "@"]
        say("\n".join((f"\nThe facts have changed{kept}:", *changed)), err=True)
    if draft.standings and draft.status != "sent":
        say(f"\nWith it, the standings post becomes:\n{draft.standings}", err=True)
    if draft.questions and draft.status == "waiting":
        say(f"\nOpen questions: {', '.join(draft.questions)}", err=True)
    if draft.step and draft.status == "waiting":
        for letter in waiting_letters(books):
            say(f"A letter waits: {headline(letter, phrases(books))}", err=True)
    if note := draft.problem or draft.url:
        say(f"\n{note}", err=True)
    if _is_unseen_change(books, draft):
        books.store.memory.set(f"shown.{draft.id}", str(draft.revision))


def _show_answered(books: Books, draft: Draft) -> None:
    for quoted in answered_by(books, draft):
        ref, words = quoted.source.ref, f"{quoted.subject}\n{quoted.version.text}".strip()
        say(f"{quoted.author} wrote ({ref}):\n{indent(words, '> ')}", err=True)
        say(f'If that is misread: adjutantas correct {ref} "WORDS"\n', err=True)


def _show_collisions(draft: Draft) -> None:
    for part in merged(draft).parts:
        if isinstance(part, str):
            say(part, err=True)
        else:
            sides = "<<<<<<< mine", *part.mine, "=======", *part.new, ">>>>>>> new"
            say("\n".join(sides), err=True)
    say(
        "\nYour words collide with the new facts, so this cannot be approved. Choose with "
        f"`adjutantas edit {draft.id} --keep new` or `--keep mine`, once for all or once for each.",
        err=True,
    )


def _is_unseen_change(books: Books, draft: Draft) -> bool:
    """Whether a draft has changed since it was last shown here, or else since it was made."""
    return draft.revision > int(books.store.memory.get(f"shown.{draft.id}") or 1)


def confirm_texts(books: Books, chosen: list[Draft], question: str, yes: bool) -> None:
    """Shows the drafts, and asks the master to confirm them.

    --yes spares him the question, but stops at a draft that has changed unseen: the number that he
    typed now stands for another text.
    """
    to_show = [draft for draft in chosen if not yes or _is_unseen_change(books, draft)]
    for draft in to_show:
        show_draft(books, draft)
        say()
    if not yes:
        click.confirm(question, abort=True)
    elif to_show:
        raise click.ClickException(
            "Nothing was done, as the text above has changed and had not been shown here. "
            "Read it, and give the command again."
        )
