"""The words that a fold has passed. Only the numbers of their entries are kept."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain

from rules.facts.indexed import IndexedJournal
from rules.facts.messages import Edit, Message, Sent


class Said:
    def __init__(self) -> None:
        self._entries: dict[str | None, array[int]] = {None: array("L")}
        """By the one player who knows the text, or under None if everyone does."""

    def copy(self) -> "Said":
        other = Said()
        other._entries = {audience: entries[:] for audience, entries in self._entries.items()}
        return other

    def add(self, entry: int, audience: str | None) -> None:
        self._entries.setdefault(audience, array("L")).append(entry)

    def versions(self, journal: IndexedJournal, post: str) -> list[Message | Edit]:
        """Of a post, in the order in which they were passed."""
        numbers = set(journal.lookup.versions(post))
        passed = journal.pick(n for n in self._entries[None] if n in numbers)
        return [fact for _, fact in passed if isinstance(fact, Message | Edit)]

    def includes(self, journal: IndexedJournal, quote: str, player: str) -> bool:
        """Whether he could have copied these lines, leaving aside "NAME wrote:".

        Other people's mail is not searched, or the answer would tell him what is in it (C4).
        """
        lines = {_words(line) for line in quote.split("\n") if not line.rstrip().endswith(":")}
        known = map(_words, self._known_to(journal, player))
        while lines and (words := next(known, None)) is not None:
            lines = {line for line in lines if line not in words}
        return not lines

    def _known_to(self, journal: IndexedJournal, player: str) -> Iterator[str]:
        """The likeliest to be quoted come first."""
        passed = chain(self._entries.get(player, ()), reversed(self._entries[None]))
        for _, entry in journal.pick(chain(passed, journal.lookup.of_type("sent"))):
            if isinstance(entry, Message | Edit) or (
                isinstance(entry, Sent) and entry.to in (None, player)
            ):
                yield entry.text


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
