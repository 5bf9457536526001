"""The numbers by which the journal knows a forum's messages.

A forum that is put back from its backup gives old ids to new messages, and so does another forum.
Each time that happens a new era begins. A message's number is its id plus a billion for each era
before its own, so the first era's numbers are the forum's ids, and a later message always has
a higher number.
"""

from collections.abc import Callable, Iterable
from datetime import datetime

from daemon.books.campaign import Books
from daemon.forum.protocol import Channel
from rules.facts.source import minute
from rules.facts.text import Translatable
from rules.facts.value import Value

_ERA = 10**9

Newest = tuple[int, datetime]
"""The highest number among a channel's known messages, and the latest time."""


def forum_id(number: int) -> int:
    """Returns the forum's own id for the message with this number."""
    return number % _ERA


def is_lost(number: int, known: Iterable[int]) -> bool:
    """Whether the forum has gone back to before a message: a later era has given a lower id."""
    return any(other > number and forum_id(other) < forum_id(number) for other in known)


class _EraEnds(Value):
    ends: tuple[datetime, ...] = ()
    """The time of the last known message of each era that is over."""
    first: int = 0
    """The first era of the present forum. The earlier ones were on another."""


class Eras:
    """The eras of one channel, since posts and private messages count their ids apart."""

    def __init__(self, books: Books, channel: Channel) -> None:
        self._books, self._channel, self._key = books, channel, f"eras.{channel}"
        stored = _EraEnds.model_validate_json(books.store.memory.get(self._key) or "{}")
        self._ends, self._first = stored.ends, stored.first

    def change_forum(self, after: datetime) -> None:
        """Begins the first era of another forum, none of whose messages is a known one."""
        self._ends += (after,)
        self._first = len(self._ends)
        self._save()

    def is_before_the_move(self, at: datetime | None) -> bool:
        """Whether a message was written here while the campaign was still on another forum."""
        if not self._first or at is None:
            return False
        return minute(at) <= minute(self._ends[self._first - 1])

    def is_left_behind(self, number: int) -> bool:
        """Whether the message with this number is on a forum that the campaign has left."""
        return number < self._first * _ERA

    def number(
        self,
        given_id: int,
        at: datetime | None,
        is_it: Callable[[int], bool | None],
        newest: Newest | None,
    ) -> int:
        """Returns a message's number, and begins an era if its id shows that the forum went back.

        `is_it` says whether the message known by a number is this one, or None if none is known.
        """
        numbers = [era * _ERA + given_id for era in range(self._first, len(self._ends) + 1)]
        answers = {number: is_it(number) for number in numbers}
        if same := [number for number in numbers if answers[number]]:
            return same[-1]
        era = sum(at is None or end <= at for end in self._ends[self._first :])
        free = next((number for number in numbers[era:] if answers[number] is None), None)
        if newest is None:
            return free or numbers[-1]
        highest, latest = newest
        if free is not None and (free > highest or at is None or at <= latest):
            return free
        return self._begin(latest, given_id)

    def _save(self) -> None:
        stored = _EraEnds(ends=self._ends, first=self._first)
        self._books.store.memory.set(self._key, stored.model_dump_json())

    def _begin(self, after: datetime, given_id: int) -> int:
        """Begins an era with the message that has this id, and returns its number."""
        self._ends += (after,)
        number = len(self._ends) * _ERA + given_id
        kind = Translatable("post") if self._channel == "post" else Translatable("private message")
        text = Translatable(
            "The forum has given an old id to a new {kind}, as it does when it is put back from a "
            "backup. Its new {kind} {given_id} is called {channel}:{number} here, and later ones "
            "likewise. All that was recorded stands. Ask the players to repeat any move that got "
            "no answer, and see whether your announcements are there.",
            kind=kind,
            given_id=given_id,
            channel=self._channel,
            number=number,
        )
        with self._books.store.transaction():
            self._save()
            self._books.notice(self._key, text)
        return number
