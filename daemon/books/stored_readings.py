"""Gives each message that the fold comes to its stored reading, or makes one."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from daemon.books.quote_check import Said
from parsers import moves
from rules import fold
from rules.facts.indexed import IndexedJournal
from rules.facts.messages import Edit, Message, Read
from rules.facts.readings import Chatter, Reading, Unclear, alike
from rules.facts.setup import Setup
from rules.facts.source import minute
from rules.facts.timeline import Event
from rules.moves import apply
from rules.state.campaign import Campaign
from rules.state.fork import fork
from rules.state.outcomes import Cause
from rules.state.reader_view import Scene, Utterance

log = logging.getLogger(__name__)

Reader = Callable[[Utterance, Scene], Reading]
Version = Message | Edit


@dataclass
class Progress:
    """How far a fold has come: the state, and what later readings need to know besides."""

    setup: Setup
    state: Campaign
    said: Said = field(default_factory=Said)
    newest: int = 0
    """The latest entry that the state rests on. A reading older than it is stale."""

    def fork(self) -> "Progress":
        return Progress(self.setup, fork(self.state), self.said.copy(), self.newest)

    def note(self, event: Event) -> None:
        """Of an event that has been folded."""
        self.newest, fact = max(self.newest, event.entry), event.fact
        if isinstance(fact, Version):
            audience = self.state.heard[fact.ref].author if fact.type == "pm" else None
            self.said.add(event.entry, audience)


class Readings:
    """For some events, which are the next to be folded."""

    def __init__(
        self, journal: IndexedJournal, events: list[Event], progress: Progress, reader: Reader
    ) -> None:
        self.new: list[Read] = []
        self._journal, self._progress, self._reader = journal, progress, reader
        self._setup, self._state = progress.setup, progress.state
        self._last_undo = max(journal.lookup.undos, default=0)
        self._stored: dict[int, tuple[Reading, ...]] = defaultdict(tuple)
        self._stored_at: dict[int, int] = {}
        """Where in the journal the last of an entry's readings stands."""
        for number, entry in journal.pick(journal.lookup.readings({e.entry for e in events})):
            assert isinstance(entry, Read)
            self._stored[entry.entry] += (entry.reading,)
            self._stored_at[entry.entry] = number

    def hear(self, event: Event, fact: Version) -> None:
        if self._is_ignored(fact):
            return
        earlier = self._earlier(fact)
        readings = self._all_readings(event, fact, earlier)
        # A move that was acted on stands, and a later reading of it is the master's to take.
        acted_on = (r for r in readings if not isinstance(r, Chatter | Unclear))
        standing = next(acted_on, readings[-1])
        if self._is_history(fact) and standing.kind != "join":
            return  # Of what was said before the start, only sign-ups matter.
        fold.apply_message(self._state, event, standing, appended=bool(_added(fact, earlier)))
        if not alike(standing, readings[-1]):
            candidates = apply.candidates_in(readings[-1])
            apply.ask(self._state, self._state.heard[fact.ref], Cause.READ_AGAIN, candidates)

    def _earlier(self, fact: Version) -> list[Version]:
        """The versions that an edit follows."""
        return self._progress.said.versions(self._journal, fact.ref) if fact.type == "edit" else []

    def _is_ignored(self, fact: Version) -> bool:
        return fact.ours or (self._is_history(fact) and self._setup.phase != "registration")

    def _is_history(self, fact: Version) -> bool:
        return self._setup.at is not None and minute(fact.at) < minute(self._setup.at)

    def _all_readings(self, event: Event, fact: Version, earlier: list[Version]) -> list[Reading]:
        stored = self._stored[event.entry]
        readings = list(stored)
        newest = max(self._progress.newest, self._last_undo)
        if not stored or (self._stored_at[event.entry] < newest and not event.published):
            fresh = self._read(fact, earlier)
            if not stored or not alike(fresh, readings[-1]):
                readings.append(fresh)
                self.new.append(
                    Read(entry=event.entry, message=fact.ref, reader=moves.VERSION, reading=fresh)
                )
        return readings

    def _read(self, fact: Version, earlier: list[Version]) -> Reading:
        message = next(each for each in (fact, *reversed(earlier)) if isinstance(each, Message))
        heard, said = self._state.heard[fact.ref], self._progress.said

        def read(text: str) -> Reading:
            utterance = Utterance(message.type, heard.author, message.subject, text)
            try:
                return self._reader(utterance, self._state.scene())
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
                reading = heard.reading
        if isinstance(reading, Chatter) and heard.role == "player":
            for quote in fact.quotes:
                candidates = apply.candidates_in(read(quote))
                if candidates and not said.includes(self._journal, quote, heard.author):
                    return Unclear(reason="inside_quote", candidates=candidates)
        return reading


def _added(fact: Version, earlier: list[Version]) -> str:
    """The lines by which a post has grown, as when the forum merges a reply into it."""
    before = earlier[-1].text if earlier else ""
    return fact.text[len(before) :] if before and fact.text.startswith(before + "\n") else ""
