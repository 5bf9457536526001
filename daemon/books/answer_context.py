"""Finds what a player's message may answer: his earlier ones, and our replies to them (I1)."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from rules.facts.messages import Edit, Message, Sent
from rules.facts.source import Source, minute
from rules.state.campaign import Campaign
from rules.state.outcomes import ASKED_BACK
from rules.state.reader_view import Exchange, Utterance

Versions = Mapping[str, Sequence[Message | Edit]]


def exchanges(
    state: Campaign,
    versions: Versions,
    replies: Mapping[str, Sequence[tuple[int, Sent]]],
    message: Message,
    now: Source,
) -> list[Exchange]:
    """Returns the author's messages of this phase that the rules have judged, oldest first.

    `replies` has what was sent about each message, after its number in the journal.
    """
    author = state.messages[message.ref].author
    own = [ref for ref in _of_the_phase(state, author, now) if ref in versions and ref != now.ref]
    written = (h.source for h in reversed(state.messages.values()) if h.author == author)
    last = next((source for source in written if source.ref != now.ref), None)
    found = []
    for ref in own:
        judged, first = state.messages[ref], versions[ref][0]
        assert isinstance(first, Message)
        if judged.role != "player":
            continue
        question = state.questions.get(ref)
        waiting = question is not None and question.cause in ASKED_BACK
        reached = [
            (number, sent)
            for number, sent in replies.get(ref, ())
            if _precedes(number, sent, now) and _can_answer(author, message, first, sent)
        ]
        said = Utterance(first.type, author, first.subject, versions[ref][-1].text)
        candidates = question.candidates if question else ()
        sent = reached[-1][1] if reached else None
        fresh = bool(reached) and not (last and _precedes(*reached[-1], last))
        found.append(Exchange(ref, said, judged.reading, candidates, waiting, sent, fresh))
    return found


def _of_the_phase(state: Campaign, author: str, now: Source) -> list[str]:
    """Returns the refs of his messages that were judged in the phase of this one."""
    outcomes = state.outcomes
    phase: tuple[int, str] = state.turn, state.phase
    if minute(now.at) < minute(state.since.at):  # It was learnt after that phase had ended.
        outcomes = [o for o in outcomes if (o.turn, o.phase) != phase]
        phase = (outcomes[-1].turn, outcomes[-1].phase) if outcomes else phase
    recent = list(takewhile(lambda o: (o.turn, o.phase) == phase, reversed(outcomes)))
    return list(dict.fromkeys(o.source.ref for o in reversed(recent) if o.author == author))


def _precedes(number: int, sent: Sent, message: Source) -> bool:
    """Whether our reply, which has this number in the journal, went out before a message."""
    if sent.posts and message.channel == "post" and minute(sent.at) == minute(message.at):
        return sent.posts[0] < int(message.ref.partition(":")[2])
    return (minute(sent.at), number) < (minute(message.at), message.entry)


def _can_answer(author: str, message: Message, first: Message, sent: Sent) -> bool:
    """Whether he writes by private message, or where our reply was posted."""
    if message.type == "pm":
        return sent.to in (None, author)
    return sent.to is None and (first.thread is None or message.thread in (None, first.thread))
