"""What the master does with a draft. Each call names the revision that he was looking at."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from daemon.books.campaign import Books
from daemon.drafts.refresh import refresh_drafts
from db.drafts import Draft, DraftStatus
from rules.facts.errors import AdjutantasError


class DraftError(AdjutantasError):
    pass


class StaleDraftError(DraftError):
    """The draft has changed since he saw it."""


class OpenQuestionsError(DraftError):
    """The draft would close a phase over open questions, which needs his explicit word."""


def find_draft(books: Books, number: int) -> Draft:
    draft = books.store.drafts.get(number)
    if draft is None:
        raise DraftError(f"There is no draft {number}.")
    return draft


def approve(books: Books, number: int, revision: int, despite_questions: bool = False) -> Draft:
    with draft_in(books, number, revision, "waiting", "approved", "rejected") as draft:
        if draft.questions and not despite_questions:
            raise OpenQuestionsError(
                f"Draft {number} would close the phase over open questions: "
                f"{', '.join(draft.questions)}."
            )
        return _approved(books, draft)


def approve_all(books: Books, seen: Mapping[int, int]) -> list[Draft]:
    """Approve the routine drafts that he saw, by number and revision, and that are unchanged."""
    refresh_drafts(books)
    with books.store.transaction():
        waiting = books.store.drafts.having("waiting")
        same = (
            draft for draft in waiting if draft.routine and seen.get(draft.id) == draft.revision
        )
        return [_approved(books, draft) for draft in same]


def _approved(books: Books, draft: Draft) -> Draft:
    approved = draft.but(status="approved", outdated=None, problem=None)
    return books.store.drafts.save(approved)


def reject(books: Books, number: int, revision: int) -> Draft:
    with draft_in(books, number, revision, "waiting", "approved", "rejected") as draft:
        return books.store.drafts.save(draft.but(status="rejected"))


def edit(books: Books, number: int, based_on: str, text: str | None) -> Draft:
    """Puts his words in place of the template's, or with None goes back to the template.

    `based_on` is the generated text that he began from. If the facts have moved on meanwhile,
    his words are still kept, and the draft shows what changed.
    """
    if text is not None:
        text = text.replace("\r\n", "\n").strip()
        if not text:
            raise DraftError("A draft cannot be empty. Reject it instead.")
    with draft_in(books, number, None, "waiting", "approved", "rejected", "lapsed") as draft:
        edited = None if text == draft.generated else text
        if draft.parts_sent and edited != draft.edited:
            draft = _from_the_start(draft)
        behind = edited is not None and based_on != draft.generated
        return books.store.drafts.save(
            draft.but(
                status="lapsed" if draft.status == "lapsed" else "waiting",
                revision=draft.revision + 1,
                edited=edited,
                outdated=based_on if behind else None,
            )
        )


def _from_the_start(draft: Draft) -> Draft:
    """Have a draft go out whole, whatever parts of it were sent.

    The parts of another text would not follow on from those that are out.
    """
    problem = (
        "Part of the earlier text is already on the forum. This one goes out whole, "
        "so remove that part if you can."
    )
    return draft.but(parts=1, parts_sent=0, posts=(), sent_at=None, url=None, problem=problem)


@contextmanager
def draft_in(
    books: Books, number: int, revision: int | None, *statuses: DraftStatus
) -> Iterator[Draft]:
    """The draft, in a transaction, if it has one of these statuses and is as he saw it."""
    # Outside the transaction, so that a refusal does not roll back what is found here.
    refresh_drafts(books)
    with books.store.transaction():
        draft = find_draft(books, number)
        if draft.status not in statuses:
            raise DraftError(f"Draft {number} is {draft.status}, so nothing was done.")
        if revision not in (None, draft.revision):
            raise StaleDraftError(f"Draft {number} has changed since you saw it. Read it again.")
        yield draft
