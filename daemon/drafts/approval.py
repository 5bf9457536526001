"""What the master does with a draft. Each call names the revision that he was looking at."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from daemon.books.campaign import Books
from daemon.drafts.edits import merged, with_words
from daemon.drafts.refresh import refresh_drafts
from daemon.drafts.three_way import Lines
from db.drafts import CHANGEABLE, Draft, DraftStatus, EarlierEdit
from rules.facts.errors import AdjutantasError
from rules.facts.source import message_name
from rules.facts.text import Translatable, joined


class DraftError(AdjutantasError):
    """What the master asks cannot be done with this draft."""


class StaleDraftError(DraftError):
    """The draft has changed since he saw it."""


class OpenQuestionsError(DraftError):
    """The draft would close a phase over open questions, which needs his explicit word."""


class CollisionError(DraftError):
    """His words collide with the new facts, and he has not chosen between them."""


class EditedElsewhereError(DraftError):
    """He has changed the text in another tab or editor since he began in this one."""


class EmptyDraftError(DraftError):
    """The edit would leave no text."""


def find_draft(books: Books, number: int) -> Draft:
    draft = books.store.drafts.get(number)
    if draft is None:
        raise DraftError(Translatable("There is no draft {number}.", number=number))
    return draft


def require_merged(draft: Draft) -> None:
    """Refuses a draft whose text may tell of old facts."""
    if draft.collides:
        raise CollisionError(
            Translatable(
                "Your words in draft {draft} collide with the new facts. See both with "
                "`adjutantas show {draft}`, and choose with `adjutantas edit {draft} --keep`.",
                draft=draft.id,
            )
        )


def approve(books: Books, number: int, revision: int, despite_questions: bool = False) -> Draft:
    with draft_in(books, number, revision, *CHANGEABLE) as draft:
        require_merged(draft)
        if draft.questions and not despite_questions:
            raise OpenQuestionsError(
                Translatable(
                    "Draft {number} would close the phase over open questions: {questions}.",
                    number=number,
                    questions=joined(*map(message_name, draft.questions), by=", "),
                )
            )
        return _approved(books, draft)


def approve_all(books: Books, seen: Mapping[int, int]) -> list[Draft]:
    """Approves the routine drafts that he saw, by number and revision, and that are unchanged."""
    refresh_drafts(books)
    with books.store.transaction():
        return [
            _approved(books, draft)
            for draft in books.store.drafts.having("waiting")
            if draft.routine and not draft.collides and seen.get(draft.id) == draft.revision
        ]


def _approved(books: Books, draft: Draft) -> Draft:
    approved = draft.but(status="approved", automatic=False, outdated=None, problem=None)
    return books.store.drafts.save(approved)


def reject(books: Books, number: int, revision: int) -> Draft:
    with draft_in(books, number, revision, *CHANGEABLE) as draft:
        return books.store.drafts.save(draft.but(status="rejected"))


def edit(
    books: Books, number: int, based_on: str, text: str | None, edits: int | None = None
) -> Draft:
    """Puts his words in place of the template's, or with None goes back to the template.

    `based_on` and `edits` are the draft's `base` and `edits` when he began. If the facts have
    moved on meanwhile, his words are merged onto them.
    """
    text = None if text is None else _tidy(text)
    with draft_in(books, number, None, *CHANGEABLE, "lapsed") as draft:
        edited_meanwhile = edits not in (None, draft.edits)
        if edited_meanwhile and with_words(draft, text, based_on).text != draft.text:
            raise EditedElsewhereError(
                Translatable(
                    "Draft {number} was edited elsewhere meanwhile, so nothing was saved.",
                    number=number,
                )
            )
        return _reworded(books, draft, text, based_on)


def choose(books: Books, number: int, revision: int, chosen: Sequence[Lines]) -> Draft:
    """Settles a draft's collisions with the lines that he has chosen for each, in their order."""
    with draft_in(books, number, revision, "waiting", "rejected") as draft:
        result = merged(draft)
        if not draft.collides:
            raise DraftError(Translatable("Nothing collides in draft {number}.", number=number))
        if len(chosen) != len(result.collisions):
            raise CollisionError(
                Translatable(
                    "Choose once for each collision: {count}.", count=len(result.collisions)
                )
            )
        return _reworded(books, draft, _tidy(result.text(chosen)), draft.generated)


def restore_edit(books: Books, number: int, revision: int) -> Draft:
    """Brings back the text that he last dropped or replaced, merged onto the present facts."""
    with draft_in(books, number, revision, *CHANGEABLE) as draft:
        if draft.earlier_edit is None:
            raise DraftError(
                Translatable("Draft {number} has no earlier text of yours.", number=number)
            )
        return _reworded(books, draft, draft.earlier_edit.text, draft.earlier_edit.base)


def _tidy(text: str) -> str:
    if not text.strip():
        raise EmptyDraftError(Translatable("A draft cannot be empty. Reject it instead."))
    return text.replace("\r\n", "\n").strip()


def _reworded(books: Books, old: Draft, text: str | None, base: str) -> Draft:
    """Saves a draft with another text of his, and keeps the one that it replaces."""
    new = with_words(old, text, base)
    if new.edited != old.edited:
        if old.parts_sent:
            new = _from_the_start(new)
        if old.edited is not None:
            new = new.but(earlier_edit=EarlierEdit(text=old.edited, base=old.base))
    behind = new.edited is not None and base != old.generated
    return books.store.drafts.save(
        new.but(
            status="lapsed" if old.status == "lapsed" else "waiting",
            revision=old.revision + 1,
            edits=old.edits + 1,
            outdated=base if behind and base else None,
        )
    )


def _from_the_start(draft: Draft) -> Draft:
    """Has a draft go out whole, whatever parts of it were sent.

    The parts of another text would not follow on from those that are out.
    """
    problem = Translatable(
        "Part of the earlier text is already on the forum. This one goes out whole, so "
        "remove that part if you can."
    )
    return draft.but(parts=1, parts_sent=0, posts=(), sent_at=None, url=None, problem=problem)


@contextmanager
def draft_in(
    books: Books, number: int, revision: int | None, *statuses: DraftStatus
) -> Iterator[Draft]:
    """Yields the draft, in a transaction, if it has one of these statuses and is as he saw it."""
    # Outside the transaction, so that a refusal does not roll back what is found here.
    refresh_drafts(books)
    with books.store.transaction():
        draft = find_draft(books, number)
        if draft.status not in statuses:
            raise DraftError(
                Translatable(
                    "Draft {number} is {status}, so nothing was done.",
                    number=number,
                    status=draft.status,
                )
            )
        if revision not in (None, draft.revision):
            raise StaleDraftError(
                Translatable(
                    "Draft {number} has changed since you saw it. Read it again.", number=number
                )
            )
        yield draft
