"""Warnings that stand beside a preview."""

from daemon.books.campaign import Books
from daemon.master.actions import Preview
from rules.facts.actions import Announce, LastTurn, Undo
from rules.state.records import Pool
from templates.phrases import Phrases


def cautions(books: Books, shown: Preview, words: Phrases) -> list[str]:
    """What he should know before he decides, beside the changes themselves."""
    action, holder = shown.action, shown.holder
    if shown.refusal:
        resource = shown.refusal.about
        if isinstance(holder, Pool):
            return [words.say("caution", holder.value, resource=resource)]
        return [words.say("caution", "held", resource=resource, holder=holder)] if holder else []
    if isinstance(action, Undo) and isinstance(books.journal()[action.entry - 1], Announce):
        return [words.say("caution", "post_stays")]
    state = books.state()
    ends_now = isinstance(action, LastTurn) and action.turn == state.turn
    unfinished = [b.number for b in state.current if b.undecided and (b.carry or b.carried)]
    if ends_now and unfinished:
        return [words.say("caution", "undecided", battles=", ".join(unfinished))]
    return []
