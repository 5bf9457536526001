"""A journal that need not be in memory: it keeps an index, and fetches entries when asked."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import overload

from rules.facts.index import Index
from rules.facts.journal import Entry

Fetch = Callable[[list[int]], Mapping[int, Entry]]
"""Gives the entries that have these numbers."""

_BATCH = 100


class IndexedJournal(Sequence[Entry]):
    """Immutable. Going through all of it is slow, so ask `lookup` which entries to `pick`."""

    def __init__(self, lookup: Index, fetch: Fetch) -> None:
        self.lookup, self._fetch = lookup, fetch

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "IndexedJournal":
        if isinstance(entries, cls):
            return entries
        return cls(Index(), lambda _: {}).followed_by(entries)

    def followed_by(self, entries: Iterable[Entry]) -> "IndexedJournal":
        """These are kept in memory, and not stored."""
        added = dict(enumerate(entries, len(self) + 1))

        def fetch(numbers: list[int]) -> dict[int, Entry]:
            stored = self._fetch([n for n in numbers if n not in added])
            return {n: added[n] if n in added else stored[n] for n in numbers}

        return IndexedJournal(self.lookup.extended(added.values()), fetch)

    def pick(self, numbers: Iterable[int]) -> Iterator[tuple[int, Entry]]:
        """Each with its number, in the order asked for, and only a few at a time in memory."""
        left = iter(numbers)
        while batch := list(islice(left, _BATCH)):
            found = self._fetch(batch)
            yield from ((number, found[number]) for number in batch)

    def __len__(self) -> int:
        return len(self.lookup)

    def __iter__(self) -> Iterator[Entry]:
        return (entry for _, entry in self.pick(range(1, len(self) + 1)))

    @overload
    def __getitem__(self, place: int) -> Entry: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Entry]: ...
    def __getitem__(self, place: int | slice) -> Entry | Sequence[Entry]:
        numbers = range(1, len(self) + 1)[place]
        if isinstance(numbers, int):
            return self._fetch([numbers])[numbers]
        return tuple(entry for _, entry in self.pick(numbers))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)
