"""Notes on a draft that it went out, stayed in, or is in doubt. For use inside a transaction."""

import re
from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.drafts.refresh import is_next
from daemon.drafts.standings import draft_standings
from db.drafts import Draft
from rules.due.schedule import open_questions
from rules.facts.actions import Announce
from rules.facts.journal import Entry
from rules.facts.messages import Sent
from rules.facts.readings import Move
from rules.facts.source import message_name, minute
from rules.facts.text import Translatable, joined
from rules.state.outcomes import Cause

TRIES = 3
"""After so many failures in a row a draft is put off, so that it holds nothing else up."""

_PUT_OFF = timedelta(minutes=30)
_LISTED = re.compile(r"^(?:\d+[.)]|-) .*\S", re.MULTILINE)


def mark_part_sent(
    books: Books, draft: Draft, at: datetime, post: int | None = None, merged: bool = False
) -> tuple[Draft, list[Entry]]:
    """Notes that its next part is on the forum. The caller records the entries, after any news."""
    if not draft.parts_sent:
        # A merged post keeps an old id, which says nothing of the announcement's place.
        step = draft.step and _dated(books, draft, draft.step, at, None if merged else post)
        draft = draft.but(sent_at=at, step=step)
    draft = draft.but(
        parts_sent=draft.parts_sent + 1,
        posts=draft.posts if post in (None, *draft.posts) else (*draft.posts, post),
        stored_as=None,
        failures=0,
        problem=None,
    )
    if draft.parts_sent < draft.parts:
        status = "approved" if draft.maybe_out else draft.status
        return books.store.drafts.save(draft.but(status=status)), []
    sent = Sent(
        at=at,
        key=draft.key,
        to=draft.to,
        posts=draft.posts,
        subject=draft.subject,
        text=draft.text,
        about=draft.about,
        choices=_choices_sent(draft),
    )
    entries: list[Entry] = [sent]
    if draft.step and is_next(draft.step, books.state()):
        entries.append(draft.step)
        if draft.status != "approved" and not draft.maybe_out:
            _tell_of_questions(books, draft, draft.step)
    draft_standings(books, draft)
    return books.store.drafts.save(draft.but(status="sent")), entries


def _choices_sent(draft: Draft) -> tuple[Move, ...]:
    """Returns the choices of a question, unless the master's edit has changed their list."""
    kept = _LISTED.findall(draft.text) == _LISTED.findall(draft.generated)
    return draft.choices if kept else ()


def _tell_of_questions(books: Books, draft: Draft, step: Announce) -> None:
    """Tells the master of the open questions that an announcement has closed a phase over.

    He sent it unapproved, so he never said that the phase may close over them.
    """
    passed_over = [
        Translatable(
            "{ref} from {author}", ref=message_name(question.source.ref), author=question.author
        )
        for question in open_questions(books.state())
        if question.source.entry <= (step.saw or 0) and question.cause is not Cause.ANNOUNCEMENT
    ]
    if passed_over:
        text = Translatable(
            "Draft {draft}, which you sent yourself, closed the phase over open questions: "
            "{passed_over}. It took no account of them. If one was a move, enter it with "
            "`adjutantas correct`.",
            draft=draft.id,
            passed_over=joined(*passed_over, by=", "),
        )
        books.notice(f"questions:{draft.id}", text)


def _dated(books: Books, draft: Draft, step: Announce, at: datetime, post: int | None) -> Announce:
    """Returns a draft's step as of the time and the post in which it went out."""
    if draft.maybe_out:
        # On a forum whose clock is slow, it must still follow the rulings that it announces.
        at = max([at, *books.times_before_restore(step.saw)], key=minute)
    return step.but(at=at.astimezone(books.config.zone), post=post)


def mark_unsent(books: Books, draft: Draft, problem: str | None, failures: int = 1) -> Draft:
    """Notes that a draft did not go out. Its approval stands for as long as the facts do."""
    failures += draft.failures
    return books.store.drafts.save(draft.but(status="approved", problem=problem, failures=failures))


def mark_unsure(books: Books, draft: Draft, problem: str) -> Draft:
    """Notes that a draft may have gone out. It is held until it is found, or the master says."""
    return books.store.drafts.save(draft.but(status="unsure", problem=problem))


def is_stuck(draft: Draft) -> bool:
    """Whether a draft has failed too often. Approving it again has it tried at once."""
    return draft.failures >= TRIES and draft.problem is not None


def is_put_off(draft: Draft, now: datetime) -> bool:
    return is_stuck(draft) and draft.tried_at is not None and now < draft.tried_at + _PUT_OFF
