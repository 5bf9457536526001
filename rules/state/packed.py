"""The parts of a state that grow with every message. What is old in them can be packed small.

Packing loses nothing: whatever is asked for is unpacked again, a bundle at a time.
"""

import pickle
import zlib
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from types import MappingProxyType
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")

_BUNDLE = 100
"""Items. More would pack smaller, and make each look-up slower."""


@dataclass(frozen=True, slots=True)
class _Bundle(Generic[Item]):
    """Its bytes never leave the process, so they are no format and need no trust."""

    data: bytes

    @classmethod
    def of(cls, items: list[Item]) -> "_Bundle[Item]":
        return cls(zlib.compress(pickle.dumps(items)))

    @property
    def items(self) -> list[Item]:
        """Shared, so not to be changed."""
        return _unpack(self.data)


@lru_cache(maxsize=4)
def _unpack(data: bytes) -> list[Any]:
    return list(pickle.loads(zlib.decompress(data)))


def _batches(items: list[Item]) -> Iterator[list[Item]]:
    return (items[start : start + _BUNDLE] for start in range(0, len(items), _BUNDLE))


@dataclass(slots=True, eq=False)
class Log(Generic[Item]):
    """Frozen items, in the order in which they were added."""

    key: Callable[[Item], int]
    """What they are looked up by. It should mostly rise, so that a look-up opens few bundles."""
    loose: list[Item] = field(default_factory=list)
    _bundles: tuple[tuple[range, _Bundle[Item]], ...] = ()
    """Each with the span of its keys."""

    def append(self, item: Item) -> None:
        self.loose.append(item)

    def pack(self, count: int) -> None:
        """So many of the loose items, the oldest first."""
        for batch in _batches(self.loose[:count]):
            keys = [self.key(item) for item in batch]
            self._bundles += ((range(min(keys), max(keys) + 1), _Bundle.of(batch)),)
        del self.loose[:count]

    def having(self, *keys: int) -> list[Item]:
        packed = (b.items for span, b in self._bundles if any(key in span for key in keys))
        return [item for item in chain(*packed, self.loose) if self.key(item) in keys]

    def __iter__(self) -> Iterator[Item]:
        for _, bundle in self._bundles:
            yield from bundle.items
        yield from self.loose

    def __reversed__(self) -> Iterator[Item]:
        yield from reversed(self.loose)
        for _, bundle in reversed(self._bundles):
            yield from reversed(bundle.items)


@dataclass(slots=True, eq=False)
class Register(Mapping[str, Item]):
    """Items by name, in the order in which the names were added."""

    _loose: dict[str, Item] = field(default_factory=dict)
    """These hide any packed item of the same name."""
    _packed: Mapping[str, _Bundle[tuple[str, Item]]] = field(
        default_factory=lambda: MappingProxyType({})
    )
    """Read-only, so that forks of a state share it."""

    def to_change(self, name: str) -> Item:
        """A packed item is shared with other states, so it is first replaced by a copy."""
        if name not in self._loose:
            self._loose[name] = copy(self[name])
        return self._loose[name]

    def pack(self) -> None:
        packed = dict(self._packed)
        for batch in _batches(list(self._loose.items())):
            packed |= dict.fromkeys((name for name, _ in batch), _Bundle.of(batch))
        self._loose, self._packed = {}, MappingProxyType(packed)

    def __setitem__(self, name: str, item: Item) -> None:
        self._loose[name] = item

    def __getitem__(self, name: str) -> Item:
        return self._loose[name] if name in self._loose else dict(self._packed[name].items)[name]

    def __contains__(self, name: object) -> bool:
        return name in self._loose or name in self._packed

    def __iter__(self) -> Iterator[str]:
        yield from self._packed
        yield from (name for name in self._loose if name not in self._packed)

    def __len__(self) -> int:
        return len(self._packed) + sum(name not in self._packed for name in self._loose)
