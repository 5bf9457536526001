"""The master's own posts: announcements, lists and rules, and now and then one result."""

from parsers.moves.clauses import Sentence
from parsers.moves.cues import Cue
from parsers.moves.message import ANNOUNCING, AnalysedMessage, evidence
from parsers.moves.moods import Mood, having, plain_moods
from rules.facts.readings import Chatter, Step
from rules.state.reader_view import Phase

_NEXT: dict[Phase, tuple[Step, ...]] = {
    "registration": ("open_turn",),
    "sealed": ("close_sealed",),
    "open": ("close_planning",),
    "execution": ("close_turn",),
    "between": ("finish", "open_turn"),
    "finished": (),
}
_MOST_PLAYERS_IN_REPORT = 3
_LONGEST_REPORT = 400
"""The most terms in a report. Anything longer is rules or a story."""


def read_master(message: AnalysedMessage) -> Chatter | None:
    """Reads the master's post as chatter, unless it may be a report or his own move."""
    if not message.private and (announcement := _announcement(message)):
        return announcement
    players = {term.names("player")[0] for term in message.rivals(message.terms) if term.is_exact}
    is_list = len(players) > _MOST_PLAYERS_IN_REPORT or len(message.terms) > _LONGEST_REPORT
    if is_list or message.has(*ANNOUNCING):  # The latter is posted again, or ahead of its time.
        return Chatter()
    if message.by_player:
        return Chatter() if message.has(Cue.EXAMPLE) else None
    names_a_side = bool(players) or any(term.person == "me" for term in message.terms)
    scores_a_stake = any(
        s.has_pair and any(t.is_exact and t.names("resource") for t in s.terms)
        for s in message.sentences
    )
    return None if names_a_side or scores_a_stake else Chatter()


def _announcement(message: AnalysedMessage) -> Chatter | None:
    # „The turn ends when...“ explains the rules, and „ends tomorrow“ only reminds.
    clauses = [
        clause
        for clause in having(plain_moods(message), Mood.MEANT)
        if not clause.sentence.has(Cue.BECAUSE) and not clause.has(Cue.FORECAST)
    ]
    for step in _NEXT[message.scene.phase]:
        terms = [term for clause in clauses for term in clause.saying(Cue(step))]
        if terms or (message.in_planning and _lists_battles(message)):
            return Chatter(announces=step, evidence=evidence(terms))
    return None


def _lists_battles(message: AnalysedMessage) -> bool:
    """Whether a good part of a post is lines that each set one player against another."""
    lines = sum(map(_is_pairing, message.sentences))
    return lines > 1 and 4 * lines > len(message.sentences)


def _is_pairing(line: Sentence) -> bool:
    linked = line.has(Cue.AGAINST, Cue.ATTACK) or any(t.key in ("-", "->") for t in line.terms)
    return linked and sum(bool(term.names("player")) for term in line.terms) == 2
