"""From the order in which facts were learnt to the order in which they count.

Phase announcements cut time into stretches. A fact belongs to the stretch of its own time,
unless the announcement that ended that stretch was made without knowing of it: then it is
*late*, and falls into the first stretch that can still take it.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from rules.facts.actions import Acknowledge, Action, Announce, Declare, Enter, Settle, Undo
from rules.facts.journal import Journal, numbered
from rules.facts.messages import Deletion, Edit, Message, ReadingEntry, Sent
from rules.facts.setup import Setup
from rules.facts.source import minute

Fact = Message | Edit | Deletion | Action

_DAWN = -(2**62)
"""A minute before any other."""


@dataclass(frozen=True, slots=True)
class Event:
    """A fact in its place on the timeline."""

    entry: int
    fact: Fact
    late: bool = False
    pre_empted: bool = False
    """The next event settles this message, so that its own reading must do nothing."""
    published: bool = field(default=False, compare=False)
    """An announcement has followed it, which does not change how it was folded."""


class _Position(NamedTuple):
    stretch: int
    """How many announcements count before it. An announcement is the first of its stretch."""
    minute: int
    entry: int
    """Breaks ties within a minute. A fact that must follow another takes that one's."""
    after: tuple[int, ...] = ()


def undone(journal: Journal) -> dict[int, int]:
    """The entries that are undone, each with the entry that undid it. An undo can be undone."""
    found: dict[int, int] = {}
    for entry, undo in reversed(list(numbered(journal, Undo))):
        if entry not in found:
            found[undo.entry] = entry
    return found


def timeline(journal: Journal) -> list[Event]:
    """The facts that are in force, in the order in which they count."""
    struck = undone(journal)
    facts: dict[int, Fact] = {
        entry: fact
        for entry, fact in enumerate(journal, 1)
        if entry not in struck and not isinstance(fact, Setup | ReadingEntry | Sent)
    }
    stretches = _Stretches({n: fact for n, fact in facts.items() if isinstance(fact, Announce)})
    positions, late = {}, set()
    for entry, fact in facts.items():
        positions[entry], is_late = stretches.place(entry, fact)
        if is_late:
            late.add(entry)
    _order_by_id(facts, positions)
    _backdate_links(facts, positions)
    pre_empted = _attach_to_messages(facts, positions, stretches)
    return [
        Event(
            entry,
            facts[entry],
            late=entry in late,
            pre_empted=entry in pre_empted,
            published=positions[entry].stretch < len(stretches.announcements),
        )
        for entry in sorted(positions, key=positions.__getitem__)
    ]


class _Stretches:
    def __init__(self, announcements: dict[int, Announce]) -> None:
        self.announcements = list(announcements.values())
        self._posts = [announcement.post for announcement in self.announcements]
        self._index = {entry: index for index, entry in enumerate(announcements)}
        self._starts = list(accumulate(((minute(a.at), n) for n, a in announcements.items()), max))
        self._saw = list(accumulate((a.saw or n for n, a in announcements.items()), max))

    def place(self, entry: int, fact: Fact) -> tuple[_Position, bool]:
        if isinstance(fact, Announce):
            return _Position(self._index[entry] + 1, _DAWN, 0), False
        unseen_by = bisect_left(self._saw, entry)
        at = fact.at
        if isinstance(fact, Message):
            at = fact.edited or at
        elif isinstance(fact, Declare | Enter) and fact.received:
            # Behind an announcement it cannot take its own time, and counts from when it was told.
            at = fact.received if self._by_time(entry, fact.received) >= unseen_by else at
        own = self._by_time(entry, at)
        if isinstance(fact, Message) and fact.type == "post" and not fact.edited:
            own = self._by_post_id(fact, own)
        elif fact.type == "master" and any(a.saw for a in self.announcements[unseen_by:][:1]):
            # What a draft took into account comes before it, however early he pasted it.
            own = min(own, unseen_by)
        return _Position(max(own, unseen_by), minute(at), entry), own < unseen_by

    def _by_time(self, entry: int, at: datetime) -> int:
        return bisect_left(self._starts, (minute(at), entry))

    def _by_post_id(self, post: Message, stretch: int) -> int:
        """The stretch of a post, by its id against the announcements' own (B3).

        Ids say more than the clock does.
        """
        while stretch > 0 and (self._posts[stretch - 1] or post.id) > post.id:
            stretch -= 1
        while stretch < len(self._posts) and (self._posts[stretch] or post.id) < post.id:
            stretch += 1
        return stretch

    def is_sealed(self, stretch: int) -> bool:
        return stretch > 0 and self.announcements[stretch - 1].do == "open_turn"


def _backdate_links(facts: dict[int, Fact], positions: dict[int, _Position]) -> None:
    """Move the linking of an account to the start of its stretch.

    The account was his all along, so what it wrote since the last announcement counts. On an
    earlier forum its number was somebody else's.
    """
    admitted: dict[str, _Position] = {}
    moved = _Position(0, _DAWN, 0)
    for entry, fact in facts.items():
        if fact.type == "master" and fact.do == "admit":
            admitted[fact.player] = _just_after(positions[entry], entry)
        elif fact.type == "master" and fact.do == "change_forum":
            moved = positions[entry]
        elif fact.type == "master" and fact.do == "link":
            first = _Position(positions[entry].stretch, _DAWN, entry, (entry,))
            positions[entry] = max(
                first, admitted.get(fact.player, first), _just_after(moved, entry)
            )


def _order_by_id(facts: dict[int, Fact], positions: dict[int, _Position]) -> None:
    """Keep each message after those of its channel that have a lower id (B3)."""
    messages = [(n, f) for n, f in facts.items() if isinstance(f, Message) and not f.edited]
    latest: dict[tuple[int, str], _Position] = {}
    for entry, message in sorted(messages, key=lambda pair: pair[1].id):
        own = positions[entry]
        channel = own.stretch, message.type
        latest[channel] = max(own, latest.get(channel, own))
        positions[entry] = _Position(*latest[channel][:3], after=(message.id,))


def _attach_to_messages(
    facts: dict[int, Fact], positions: dict[int, _Position], stretches: _Stretches
) -> set[int]:
    """Keeps what refers to a message after it, and returns the messages that are pre-empted.

    In the sealed round nothing is granted yet, so the master's word on a message simply takes
    that message's place in the queue.
    """
    versions: dict[str, int] = {}
    settled: dict[int, int] = {}
    for entry, fact in facts.items():
        if isinstance(fact, Message):
            versions[fact.ref] = entry
        elif isinstance(fact, Edit | Deletion | Settle | Acknowledge):
            ref = fact.ref if isinstance(fact, Edit | Deletion) else fact.message
            if (version := versions.get(ref)) is None:
                continue
            own, next_to_it = positions[entry], _just_after(positions[version], entry)
            positions[entry] = max(own, next_to_it)
            same_round = own.stretch == next_to_it.stretch and stretches.is_sealed(own.stretch)
            if isinstance(fact, Edit):
                versions[ref] = entry
            elif isinstance(fact, Settle) and same_round:
                positions[entry] = next_to_it
                positions.pop(settled.get(version, 0), None)
                settled[version] = entry
    return set(settled)


def _just_after(position: _Position, entry: int) -> _Position:
    return position._replace(after=(*position.after, entry))
