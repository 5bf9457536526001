"""The journal: facts in the order in which they were learnt, numbered from 1."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Annotated, TypeVar

from pydantic import Field, TypeAdapter

from rules.facts.actions import Action
from rules.facts.messages import Deletion, Edit, Message, ReadingEntry, Sent
from rules.facts.setup import Setup

Entry = Annotated[
    Setup | Message | Edit | Deletion | ReadingEntry | Sent | Action, Field(discriminator="type")
]
Journal = Sequence[Entry]

_Kind = TypeVar("_Kind")


@cache
def entry_adapter() -> TypeAdapter[Entry]:
    """Returns the validator that makes an entry of stored or typed JSON."""
    return TypeAdapter(Entry)


def numbered(journal: Journal, kind: type[_Kind]) -> Iterator[tuple[int, _Kind]]:
    """The entries of one kind, each after its number."""
    return ((number, entry) for number, entry in enumerate(journal, 1) if type(entry) is kind)


def versions(journal: Journal, ref: str) -> list[Message | Edit]:
    """A message and its edits, oldest first."""
    return [entry for entry in journal if isinstance(entry, Message | Edit) and entry.ref == ref]


def times(journal: Iterable[Entry]) -> Iterator[datetime]:
    return (entry.at for entry in journal if entry.type != "reading" and entry.at)


def to_json(entry: Entry) -> str:
    """An entry as it is stored: with its defaults, so that changing one cannot change it."""
    return entry.model_dump_json()
