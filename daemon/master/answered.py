"""Finds the players' messages that a draft answers, so that the master can check the reading."""

from dataclasses import dataclass

from daemon.books.campaign import Books
from db.drafts import Draft
from rules.facts.journal import versions
from rules.facts.messages import Edit, Message
from rules.state.outcomes import Outcome


@dataclass(frozen=True)
class Answered:
    """A player's message as it now stands, and what came of it."""

    outcome: Outcome
    subject: str
    message: Message | Edit


def answered_by(books: Books, draft: Draft) -> list[Answered]:
    if not draft.routine:
        return []
    outcomes = (o for o in books.state().outcomes if draft.key == f"{draft.kind}:{o.entry}")
    found = {o.source.ref: (o, versions(books.journal(), o.source.ref)) for o in outcomes}
    return [
        Answered(outcome, said[0].subject, said[-1])
        for outcome, said in found.values()
        if said and isinstance(said[0], Message)
    ]
