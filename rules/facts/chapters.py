"""The timeline a stretch at a time, so that the closed ones need never be gone through again.

An announcement is a barrier: nothing that it did not see can count before it. So the stretches
behind it stay as they are, however the journal grows, unless what they rest on is changed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from rules.facts.indexed import IndexedJournal
from rules.facts.source import minute
from rules.facts.timeline import DAWN, Event, announcements, timeline, undone


@dataclass(frozen=True)
class Bookmark:
    """A place in the timeline, just before an announcement. By default, its start."""

    stretch: int = 0
    """The first that is not behind it."""
    first: int = 1
    """Every entry before this one counts behind it."""
    last: int = 0
    """No entry after this one does."""
    minute: int = DAWN
    """Of the latest fact behind it."""
    basis: object = None

    def holds(self, journal: IndexedJournal) -> bool:
        """Whether the same events lie behind it in this journal, which has grown since."""
        return self.stretch == 0 or self.basis == _basis(self, journal)


def chapters(journal: IndexedJournal, mark: Bookmark) -> Iterator[tuple[list[Event], Bookmark]]:
    """Each further stretch and the place after it, but for the last two.

    The latest announcement may well be undone, which would open the stretch before it again.
    """
    for number, announcement in list(announcements(journal).items())[mark.stretch : -1]:
        last = max(mark.last, number, announcement.saw or 0)
        if last > len(journal):
            return
        events = timeline(journal, mark.first, last)
        own = [event for event in events if event.stretch == mark.stretch]
        first = min(event.entry for event in events if event.stretch > mark.stretch)
        latest = max([mark.minute, *(minute(event.fact.at) for event in own)])
        mark = Bookmark(mark.stretch + 1, first, last, latest)
        mark = replace(mark, basis=_basis(mark, journal))
        yield own, mark


def events_from(journal: IndexedJournal, mark: Bookmark) -> list[Event]:
    return [event for event in timeline(journal, mark.first) if event.stretch >= mark.stretch]


def _basis(mark: Bookmark, journal: IndexedJournal) -> object:
    """All in a longer journal that can change what lies behind the mark.

    One thing is an undo. The other is a later announcement that is dated before a post which
    only its id has put behind the mark (B3).
    """
    later = list(announcements(journal).items())[mark.stretch :]
    early = takewhile(lambda pair: minute(pair[1].at) < mark.minute, later)
    return {n for n in undone(journal) if n <= mark.last}, [number for number, _ in early]
