"""What finds a journal's entries without reading them: a few bytes for each."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from rules.facts.actions import Announce, Undo
from rules.facts.journal import Entry
from rules.facts.messages import Deletion, Edit, Message, Read


class PostLine(NamedTuple):
    """A post, or its edit or deletion."""

    entry: int
    type: str
    post: int
    thread: int | None


@dataclass
class Index:
    """It is never changed once it is made. Its answers are entry numbers, rising."""

    announcements: dict[int, Announce] = field(default_factory=dict)
    """Without what they told."""
    undos: dict[int, int] = field(default_factory=dict)
    """The entry that each one names."""
    latest: datetime | None = None
    """The latest time of any entry."""
    # In columns, since a tuple for each entry would be twice the size.
    _types: list[str] = field(default_factory=list)
    _about: list[int] = field(default_factory=list)
    _threads: list[int | None] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self._types)

    def extended(self, entries: Iterable[Entry]) -> "Index":
        columns = self._types.copy(), self._about.copy(), self._threads.copy()
        longer = Index(self.announcements.copy(), self.undos.copy(), self.latest, *columns)
        for entry in entries:
            longer._add(entry)
        return longer

    def of_type(self, *types: str, after: int = 0) -> Iterator[int]:
        return (n for n, kind in enumerate(self._types[after:], after + 1) if kind in types)

    def versions(self, ref: str) -> list[int]:
        """A message and its edits."""
        channel, _, digits = ref.partition(":")
        types, wanted = ("post", "edit") if channel == "post" else (channel,), int(digits)
        named = [n for n, about in enumerate(self._about, 1) if about == wanted]
        return [n for n in named if self._types[n - 1] in types]

    def readings(self, entries: Container[int]) -> list[int]:
        named = [n for n, about in enumerate(self._about, 1) if about in entries]
        return [n for n in named if self._types[n - 1] == "reading"]

    def posts(self) -> Iterator[PostLine]:
        for n in self.of_type("post", "edit", "delete"):
            yield PostLine(n, self._types[n - 1], self._about[n - 1], self._threads[n - 1])

    def _add(self, entry: Entry) -> None:
        self._types.append(entry.type)
        self._about.append(_about(entry))
        self._threads.append(entry.thread if isinstance(entry, Message) else None)
        if isinstance(entry, Announce):
            self.announcements[len(self)] = entry.model_copy(update={"announced": None})
        elif isinstance(entry, Undo):
            self.undos[len(self)] = entry.entry
        if entry.type != "reading" and entry.at:
            self.latest = max(self.latest or entry.at, entry.at)


def _about(entry: Entry) -> int:
    """The id of the message, or the number of the entry that was read."""
    if isinstance(entry, Message):
        return entry.id
    if isinstance(entry, Edit | Deletion):
        return entry.post
    return entry.entry if isinstance(entry, Read) else 0
