"""The one loop that reads each message and then applies it.

The cycle, `replay` and every preview go through here. A reading depends on the state that the
messages before it left, so reading and folding cannot be separate passes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from daemon.books.stored_readings import Reader, StoredReadings
from parsers import moves
from rules import fold
from rules.facts.journal import Journal
from rules.facts.messages import Deletion, Edit, Message, ReadingEntry, Sent
from rules.facts.setup import Setup
from rules.facts.timeline import Event, timeline
from rules.state.campaign import Campaign
from rules.state.fork import fork


@dataclass(frozen=True)
class Folded:
    """A journal's state, and how it was reached."""

    state: Campaign
    events: list[Event]
    new_readings: list[ReadingEntry]
    """The readings that were made on the way, for whoever keeps the journal to append."""


def ingest(
    journal: Journal,
    reader: Reader = moves.read,
    only: Callable[[Event], bool] | None = None,
    earlier: Folded | None = None,
) -> Folded:
    """Folds a journal into its state.

    `only` picks the events to fold, for a state that knows no more than the club does. `earlier` is
    the fold of a beginning of this journal: if all that is new counts after it, a copy of its state
    is folded further. After an undo or a fact learnt late, the fold starts anew.
    """
    setup, events = journal[0], list(filter(only, timeline(journal)))
    assert isinstance(setup, Setup)
    if earlier and events[: len(earlier.events)] == earlier.events:
        state, done = fork(earlier.state), len(earlier.events)
    else:
        state, done = fold.begin(setup), 0
    readings = StoredReadings(journal, setup, state, reader, events[:done])
    for event in events[done:]:
        fact = event.fact
        if isinstance(fact, Message):
            fold.introduce(state, event.entry, fact)
        if isinstance(fact, Message | Edit) and fact.ref in state.messages:
            readings.apply(event, fact)
        elif isinstance(fact, Deletion) and fact.ref in state.messages:
            fold.apply_deletion(state, fact)
        elif fact.type == "master":
            fold.apply_action(state, event.entry, fact)
        readings.note(event)
    state.told = {entry.key for entry in journal if isinstance(entry, Sent)}
    return Folded(state, events, readings.new)
