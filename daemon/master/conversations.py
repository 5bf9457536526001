"""The messages that the master needs beside a question: answers, and what is objected to."""

from dataclasses import dataclass

from daemon.books.campaign import Books
from rules.facts.journal import versions
from rules.facts.messages import Edit, Message
from rules.facts.readings import Reading
from rules.facts.source import Source
from rules.moves.answers import answers_to
from rules.state.campaign import Heard
from rules.state.outcomes import Question


@dataclass(frozen=True)
class Said:
    """A message in its latest version, with the reading that is in force."""

    source: Source
    version: Message | Edit
    reading: Reading


def objected_to(books: Books, question: Question) -> Said | None:
    """The earlier message whose receipt the question's message objects to, if it does."""
    answer = question.reading.answer
    heard = books.state().heard.get(answer.to) if answer and answer.objects else None
    return _said(books, heard) if heard else None


def answers(books: Books, question: Question) -> list[Said]:
    """What the author has answered about the question's message, without settling it."""
    return [_said(books, heard) for heard in answers_to(books.state(), question.source.ref)]


def _said(books: Books, heard: Heard) -> Said:
    latest = versions(books.journal(), heard.source.ref)[-1]
    return Said(heard.source, latest, heard.move or heard.reading)
