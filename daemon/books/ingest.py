"""The one loop that reads each message and then applies it.

The cycle, `replay` and every preview go through here. A reading depends on the state that the
messages before it left, so reading and folding cannot be separate passes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from daemon.books.stored_readings import Progress, Reader, Readings
from parsers import moves
from rules import fold
from rules.facts.chapters import Bookmark, chapters, events_from
from rules.facts.indexed import IndexedJournal
from rules.facts.journal import Entry
from rules.facts.messages import Deletion, Edit, Message, Read, Sent
from rules.facts.setup import Setup
from rules.facts.timeline import Event
from rules.state.campaign import Campaign


@dataclass(frozen=True)
class Settled:
    """The fold of all that lies behind a bookmark."""

    mark: Bookmark
    progress: Progress


@dataclass(frozen=True)
class Folded:
    new_readings: list[Read]
    """Made on the way, for whoever keeps the journal to append."""
    settled: Settled
    course: list[tuple[int, bool, bool]]
    """What was folded after that, and how."""
    progress: Progress
    length: int
    """Of the journal."""

    @property
    def state(self) -> Campaign:
        return self.progress.state


def ingest(
    entries: Sequence[Entry],
    reader: Reader = moves.read,
    only: Callable[[Event], bool] | None = None,
    earlier: Folded | None = None,
    lean: bool = False,
) -> Folded:
    """`only` picks the events to fold, for a state that knows no more than the club does.

    `earlier` are the folded of a beginning of this journal, and save work. `lean` saves memory:
    closed phases are folded one at a time, and packed away. Neither changes any result.
    """
    journal, new = IndexedJournal.of(entries), []
    settled = (
        earlier.settled if earlier and earlier.settled.mark.holds(journal) else _start(journal)
    )
    for events, mark in chapters(journal, settled.mark) if lean else ():
        progress = settled.progress.fork()
        new += _fold(journal, list(filter(only, events)), progress, reader)
        progress.state.pack_away()
        settled = Settled(mark, progress)

    events = list(filter(only, events_from(journal, settled.mark)))
    course = [(event.entry, event.late, event.pre_empted) for event in events]
    # Not after an undo, or a fact that was learnt late.
    if earlier and earlier.settled is settled and course[: len(earlier.course)] == earlier.course:
        progress, events = earlier.progress.fork(), events[len(earlier.course) :]
    else:
        progress = settled.progress.fork()
    new += _fold(journal, events, progress, reader)
    progress.state.told = _told(journal, earlier)
    return Folded(new, settled, course, progress, len(journal))


def _start(journal: IndexedJournal) -> Settled:
    setup = journal[0]
    assert isinstance(setup, Setup)
    return Settled(Bookmark(), Progress(setup, fold.begin(setup)))


def _fold(
    journal: IndexedJournal, events: list[Event], progress: Progress, reader: Reader
) -> list[Read]:
    """Returns the readings that it had to make."""
    state, readings = progress.state, Readings(journal, events, progress, reader)
    for event in events:
        fact = event.fact
        if isinstance(fact, Message):
            fold.introduce(state, event.entry, fact)
        if isinstance(fact, Edit | Deletion) and fact.ref not in state.heard:
            continue
        if isinstance(fact, Message | Edit):
            readings.hear(event, fact)
        elif isinstance(fact, Deletion):
            fold.apply_deletion(state, fact)
        else:
            fold.apply_action(state, event.entry, fact)
        progress.note(event)
    return readings.new


def _told(journal: IndexedJournal, earlier: Folded | None) -> set[str]:
    told, length = (earlier.state.told, earlier.length) if earlier else (set(), 0)
    sent = journal.pick(journal.lookup.of_type("sent", after=length))
    return told | {entry.key for _, entry in sent if isinstance(entry, Sent)}
