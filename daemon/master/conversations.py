"""Quotes players' messages beside a question or a draft, so that the master can check a reading."""

from dataclasses import dataclass, replace

from daemon.books.campaign import Books
from db.drafts import Draft
from rules.due.replies import reply_key
from rules.facts.journal import versions
from rules.facts.messages import Edit, Message
from rules.facts.readings import Reading
from rules.facts.source import Source
from rules.moves.answers import answers_to
from rules.state.outcomes import Question


@dataclass(frozen=True)
class Quotation:
    """A stored message, with its edits and its reading."""

    source: Source
    author: str
    versions: list[Message | Edit]
    """The oldest first."""
    reading: Reading

    @property
    def original(self) -> Message:
        assert isinstance(self.versions[0], Message)
        return self.versions[0]

    @property
    def subject(self) -> str:
        return self.original.subject

    @property
    def version(self) -> Message | Edit:
        """The message as it now stands."""
        return self.versions[-1]


def quotation(books: Books, ref: str) -> Quotation:
    """Quotes a message that the fold has passed, with the reading that is in force."""
    judged = books.state().messages[ref]
    written = versions(books.journal(), ref)
    return Quotation(judged.source, judged.author, written, judged.move or judged.reading)


def objected_to(books: Books, question: Question) -> Quotation | None:
    """The earlier message whose receipt the question's message objects to, if it does."""
    answer = question.reading.answer
    if answer and answer.objects and answer.to in books.state().messages:
        return quotation(books, answer.to)
    return None


def answers(books: Books, question: Question) -> list[Quotation]:
    """What the author has answered about the question's message, without settling it."""
    found = answers_to(books.state(), question.source.ref)
    return [quotation(books, judged.source.ref) for judged in found]


def answered_by(books: Books, draft: Draft) -> list[Quotation]:
    """The messages that a routine draft answers, each with the reading that it tells of."""
    state = books.state()
    told = {
        outcome.source.ref: outcome.reading
        for outcome in state.outcomes
        if draft.routine and draft.key == reply_key(state, draft.kind, outcome)
    }
    return [
        replace(quotation(books, ref), reading=reading)
        for ref, reading in told.items()
        if reading and ref in state.messages
    ]
