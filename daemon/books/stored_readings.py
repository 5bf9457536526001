"""Gives each message that the fold comes to its stored reading, or makes one."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from daemon.books.answer_context import exchanges
from daemon.books.quote_check import is_copied, without_broken_quote
from parsers import moves
from parsers.moves.answers import read_in_context
from parsers.moves.answers.quoting import as_shown
from rules import fold
from rules.facts.actions import Undo
from rules.facts.journal import Journal, numbered
from rules.facts.messages import Edit, Message, ReadingEntry, Sent
from rules.facts.readings import Chatter, Reading, Unclear, alike
from rules.facts.setup import Setup
from rules.facts.source import Source, minute
from rules.facts.timeline import Event
from rules.moves.apply import ask, candidates_in
from rules.state.campaign import Campaign
from rules.state.outcomes import Cause
from rules.state.reader_view import Scene, Utterance

log = logging.getLogger(__name__)

Reader = Callable[[Utterance, Scene], Reading]
Version = Message | Edit


class StoredReadings:
    """Applies messages to `state` by their readings, for one fold. `passed` are folded already."""

    def __init__(
        self,
        journal: Journal,
        setup: Setup,
        state: Campaign,
        reader: Reader,
        passed: Iterable[Event],
    ) -> None:
        self.new: list[ReadingEntry] = []
        self._journal, self._setup, self._state, self._reader = journal, setup, state, reader
        self._stored: dict[int, dict[int, Reading]] = defaultdict(dict)
        """The stored readings, by the entry that was read, and then by the reading's own number."""
        for number, read in numbered(journal, ReadingEntry):
            self._stored[read.entry][number] = read.reading
        self._newest = max((number for number, _ in numbered(journal, Undo)), default=0)
        """The latest entry that the state rests on. A reading older than it is stale."""
        self._versions: dict[str, list[Version]] = defaultdict(list)
        self._replies: dict[str, list[tuple[int, Sent]]] = defaultdict(list)
        for number, sent in numbered(journal, Sent):
            if sent.about:
                self._replies[sent.about].append((number, sent))
        for event in passed:
            self.note(event)

    def apply(self, event: Event, fact: Version) -> None:
        """Applies a message or an edit to the state, by the reading that stands."""
        if self._is_ignored(fact):
            return
        earlier = self._versions[fact.ref] if isinstance(fact, Edit) else []
        readings = self._all_readings(event, fact, earlier)
        # A move that was acted on stands, and a later reading of it is the master's to take.
        acted_on = (r for r in readings if not isinstance(r, Chatter | Unclear))
        standing = next(acted_on, readings[-1])
        if self._is_history(fact) and standing.kind != "join":
            return  # Of what was said before the start, only sign-ups matter.
        fold.apply_message(self._state, event, standing, appended=bool(_added(fact, earlier)))
        if not alike(standing, readings[-1]):
            judged = self._state.messages[fact.ref]
            ask(self._state, judged, Cause.READ_AGAIN, candidates_in(readings[-1]))

    def note(self, event: Event) -> None:
        """Remembers an event that has been folded, since later readings depend on it."""
        self._newest = max(self._newest, event.entry)
        if isinstance(event.fact, Version) and event.fact.ref in self._state.messages:
            self._versions[event.fact.ref].append(event.fact)

    def _is_ignored(self, fact: Version) -> bool:
        return fact.ours or (self._is_history(fact) and self._setup.phase != "registration")

    def _is_history(self, fact: Version) -> bool:
        return self._setup.at is not None and minute(fact.at) < minute(self._setup.at)

    def _all_readings(self, event: Event, fact: Version, earlier: list[Version]) -> list[Reading]:
        """Returns a fact's readings, oldest first, with a new one if they are stale or lacking."""
        stored = self._stored[event.entry]
        readings = list(stored.values())
        if not stored or (max(stored) < self._newest and not event.published):
            fresh = self._read(event.entry, fact, earlier)
            if not stored or not alike(fresh, readings[-1]):
                readings.append(fresh)
                self.new.append(
                    ReadingEntry(
                        entry=event.entry, message=fact.ref, reader=moves.VERSION, reading=fresh
                    )
                )
        return readings

    def _read(self, entry: int, fact: Version, earlier: list[Version]) -> Reading:
        message = next(each for each in (fact, *reversed(earlier)) if isinstance(each, Message))
        judged, now = self._state.messages[fact.ref], Source(fact.ref, entry, fact.at)
        talk = []
        if judged.role == "player":
            talk = exchanges(self._state, self._versions, self._replies, message, now)

        def read(text: str, quoted: bool = False) -> Reading:
            text = without_broken_quote(text, self._known_to(judged.author, besides=fact.ref))
            utterance = Utterance(message.type, judged.author, message.subject, text)
            try:
                scene, context = self._state.scene(), [] if quoted else talk
                return read_in_context(utterance, fact.quotes, scene, context, self._reader)
            except Exception as error:
                # One message must not stop every later poll. The error's text may be sealed.
                log.error("The reader failed on %s with %s.", fact.ref, type(error).__name__)
                return Unclear(reason="not_understood")

        reading = read(fact.text)
        if isinstance(fact, Edit):
            # A merged reply is a message of its own. Padding keeps the evidence's offsets true.
            added = _added(fact, earlier)
            if added and not isinstance(own := read(added.rjust(len(fact.text))), Chatter):
                return own
            # The resource may have changed hands since, which is no change in the words (D5).
            if alike(read(earlier[-1].text), reading):
                reading = judged.reading
        if isinstance(reading, Chatter) and judged.role == "player":
            for quote in fact.quotes:
                candidates = candidates_in(read(quote, quoted=True))
                if candidates and not is_copied(quote, self._known_to(judged.author)):
                    return Unclear(
                        reason="inside_quote", candidates=candidates, answer=reading.answer
                    )
        if isinstance(reading, Chatter) and message.pulled:
            return Unclear(reason="not_understood")
        return reading

    def _known_to(self, player: str, besides: str | None = None) -> Iterator[str]:
        """Yields the texts that he could have quoted, the latest first.

        Other people's mail is left out, or our answer would tell him what is in it (C4).
        """
        for ref, versions in reversed(self._versions.items()):
            is_his = bool(versions) and self._state.messages[ref].author == player
            if ref != besides and (ref.startswith("post:") or is_his):
                yield from (version.text for version in versions)
        sent = (entry for _, entry in numbered(self._journal, Sent))
        yield from (as_shown(entry.text) for entry in sent if entry.to in (None, player))


def _added(fact: Version, earlier: list[Version]) -> str:
    """Returns the lines by which a post has grown, as when the forum merges a reply into it."""
    before = earlier[-1].text if earlier else ""
    return fact.text[len(before) :] if before and fact.text.startswith(before + "\n") else ""
