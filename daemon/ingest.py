"""The one loop that reads each message and then applies it.

The cycle, `replay` and every preview go through here. A reading depends on the state that the
messages before it left, so reading and folding cannot be separate passes.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from parsers import moves
from rules import fold, hearing
from rules.actions import Undo
from rules.fork import fork
from rules.journal import Journal
from rules.messages import Deletion, Edit, Message, Read, Sent
from rules.outcomes import Cause
from rules.readings import Chatter, Reading, Unclear, alike
from rules.scene import Scene, Utterance
from rules.setup import Setup
from rules.source import minute
from rules.state import Campaign
from rules.timeline import Event, timeline

log = logging.getLogger(__name__)

Reader = Callable[[Utterance, Scene], Reading]


@dataclass(frozen=True)
class Books:
    state: Campaign
    new_readings: list[Read]
    """Made on the way, for whoever keeps the journal to append."""
    events: list[Event]


def ingest(
    journal: Journal,
    reader: Reader = moves.read,
    only: Callable[[Event], bool] | None = None,
    earlier: Books | None = None,
) -> Books:
    """`only` picks the events to fold, for a state that knows no more than the club does.

    `earlier` are the books of a beginning of this journal. They save work and change no result.
    """
    setup = journal[0]
    assert isinstance(setup, Setup)
    events = list(filter(only, timeline(journal)))
    if earlier and _begins_with(events, earlier.events):
        state, done = fork(earlier.state), len(earlier.events)
    else:
        state, done = fold.begin(setup), 0
    state.told = {entry.key for entry in journal if isinstance(entry, Sent)}
    readings = _Readings(setup, journal, state, reader)
    for event in events[:done]:
        readings.pass_by(event)
    for event in events[done:]:
        fact = event.fact
        if isinstance(fact, Message):
            fold.introduce(state, event.entry, fact)
        if isinstance(fact, Edit | Deletion) and fact.ref not in state.heard:
            continue
        if isinstance(fact, Message | Edit):
            readings.hear(event, fact)
        elif isinstance(fact, Deletion):
            fold.apply_deletion(state, fact)
        else:
            fold.apply_action(state, event.entry, fact)
        readings.pass_by(event)
    return Books(state, readings.new, events)


def _begins_with(events: list[Event], earlier: list[Event]) -> bool:
    """Not after an undo, or a fact that was learnt late."""
    return 0 < len(earlier) <= len(events) and all(
        new.fact is old.fact and (new.late, new.pre_empted) == (old.late, old.pre_empted)
        for new, old in zip(events, earlier, strict=False)
    )


class _Readings:
    """Gives each message its stored reading, or makes one."""

    def __init__(self, setup: Setup, journal: Journal, state: Campaign, reader: Reader) -> None:
        self.new: list[Read] = []
        self._newest = 0
        """The latest entry that the state so far rests on. A reading older than it is stale."""
        self._state, self._reader = state, reader
        self._setup = setup
        self._messages: dict[str, Message] = {}
        self._texts: dict[str, str] = {}
        self._said: dict[str | None, list[str]] = defaultdict(list)
        """By the one player who knows the text, or under None if everyone does."""
        self._stored: dict[int, tuple[Reading, ...]] = defaultdict(tuple)
        self._stored_at: dict[int, int] = {}
        """Where in the journal the last of an entry's readings stands."""
        for number, entry in enumerate(journal, 1):
            if isinstance(entry, Read):
                self._stored[entry.entry] += (entry.reading,)
                self._stored_at[entry.entry] = number
            elif isinstance(entry, Undo):
                self._newest = number
            elif isinstance(entry, Sent):
                self._said[entry.to].append(entry.text)

    def hear(self, event: Event, fact: Message | Edit) -> None:
        if isinstance(fact, Message):
            self._messages[fact.ref] = fact
        heard = self._state.heard[fact.ref]
        if not self._is_ignored(fact):
            readings = self._all_readings(event, fact)
            # A move that was acted on stands, and a later reading of it is the master's to take.
            acted_on = (r for r in readings if not isinstance(r, Chatter | Unclear))
            standing = next(acted_on, readings[-1])
            if self._is_history(fact) and standing.kind != "join":
                return  # Of what was said before the start, only sign-ups matter.
            fold.apply_message(self._state, event, standing, appended=bool(self._added(fact)))
            if not alike(standing, readings[-1]):
                candidates = hearing.candidates_in(readings[-1])
                hearing.ask(self._state, heard, Cause.READ_AGAIN, candidates)

    def pass_by(self, event: Event) -> None:
        """Notes what later readings need to know of an event that has been folded."""
        self._newest, fact = max(self._newest, event.entry), event.fact
        if isinstance(fact, Message | Edit):
            heard = self._state.heard[fact.ref]
            # `fact.ref` is a new string each time, and these keys are kept for every message.
            ref = heard.source.ref
            if isinstance(fact, Message):
                self._messages[ref] = fact
            self._texts[ref] = fact.text
            self._said[heard.author if fact.type == "pm" else None].append(fact.text)

    def _added(self, fact: Message | Edit) -> str:
        """The lines by which a post has grown, as when the forum merges a reply into it."""
        before = self._texts.get(fact.ref)
        return fact.text[len(before) :] if before and fact.text.startswith(before + "\n") else ""

    def _is_ignored(self, fact: Message | Edit) -> bool:
        return fact.ours or (self._is_history(fact) and self._setup.phase != "registration")

    def _is_history(self, fact: Message | Edit) -> bool:
        return self._setup.at is not None and minute(fact.at) < minute(self._setup.at)

    def _all_readings(self, event: Event, fact: Message | Edit) -> list[Reading]:
        stored = self._stored[event.entry]
        readings = list(stored)
        if not stored or (self._stored_at[event.entry] < self._newest and not event.published):
            fresh = self._read(fact)
            if not stored or not alike(fresh, readings[-1]):
                readings.append(fresh)
                self.new.append(
                    Read(entry=event.entry, message=fact.ref, reader=moves.VERSION, reading=fresh)
                )
        return readings

    def _read(self, fact: Message | Edit) -> Reading:
        message, heard = self._messages[fact.ref], self._state.heard[fact.ref]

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
            added = self._added(fact)
            if added and not isinstance(own := read(added.rjust(len(fact.text))), Chatter):
                return own
            # The resource may have changed hands since, which is no change in the words (D5).
            if alike(read(self._texts[fact.ref]), reading):
                reading = heard.reading
        if isinstance(reading, Chatter) and heard.role == "player":
            for quote in fact.quotes:
                candidates = hearing.candidates_in(read(quote))
                if candidates and not self._was_said(quote, heard.author):
                    return Unclear(reason="inside_quote", candidates=candidates)
        return reading

    def _was_said(self, quote: str, player: str) -> bool:
        """Whether he could have copied these lines, leaving aside "NAME wrote:".

        Other people's mail is not searched, or the answer would tell him what is in it (C4).
        """
        known = self._said[None] + self._said[player]
        lines = (_words(line) for line in quote.split("\n") if not line.rstrip().endswith(":"))
        return all(any(line in _words(text) for text in reversed(known)) for line in lines)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
