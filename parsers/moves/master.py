"""The master's own posts: announcements, lists and rules, and now and then one result."""

from parsers.moves.cues import Cue
from parsers.moves.message import Message, evidence
from parsers.moves.moods import Mood, having, judge, plainly
from parsers.moves.results import read_result
from rules.readings import Chatter, Reading, Step
from rules.scene import Phase

_NEXT: dict[Phase, tuple[Step, ...]] = {
    "registration": ("open_turn",),
    "sealed": ("close_sealed",),
    "open": ("close_planning",),
    "execution": ("close_turn",),
    "between": ("finish", "open_turn"),
    "finished": (),
}
_LONGEST_REPORT = 400
"""Terms. Anything longer is rules or a story."""


def read_master(message: Message) -> Reading:
    if not message.private and (announcement := _announcement(message)):
        return announcement
    if _listed_players(message) > 3 or len(message.terms) > _LONGEST_REPORT:
        return Chatter()
    named = any(term.names("player") or term.person == "me" for term in message.terms)
    return (read_result(message) if named else None) or Chatter()


def _announcement(message: Message) -> Chatter | None:
    clauses = having(judge(message, plainly), Mood.MEANT)
    for step in _NEXT[message.scene.phase]:
        # "The turn ends when..." explains the rules, and "ends tomorrow" only reminds.
        terms = [
            term
            for clause in clauses
            if not clause.sentence.has(Cue.BECAUSE) and not clause.has(Cue.FORECAST)
            for term in clause.saying(Cue(step))
        ]
        if terms or (step in ("close_sealed", "close_planning") and _lists_pairs(message)):
            return Chatter(announces=step, evidence=evidence(terms))
    return None


def _lists_pairs(message: Message) -> bool:
    """Several lines that each set one player against another."""
    lines = [
        sentence
        for sentence in message.sentences
        if sum(bool(term.names("player")) for term in sentence.terms) == 2
        and any(
            term.key in ("-", "->") or term.has(Cue.AGAINST, Cue.ATTACK) for term in sentence.terms
        )
    ]
    return len(lines) > 1 and 4 * len(lines) > len(message.sentences)


def _listed_players(message: Message) -> int:
    return len(
        {
            term.names("player")[0]
            for term in message.terms
            if term.names("player") and term.is_sure_name
        }
    )
