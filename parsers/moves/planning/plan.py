"""A message as far as attacks go: which clauses stand, and what they aim at."""

from typing import NamedTuple

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.moods import Mood, Moods, having
from parsers.moves.planning.aims import Aim, find_aims
from parsers.moves.planning.intent import after_correction, attack_moods, intent
from parsers.moves.planning.references import elliptical_aims, points_back, recalled_aims
from parsers.moves.terms import Term


class Plan(NamedTuple):
    moods: Moods
    meant: list[Clause]
    dropped: list[Clause]
    """Denied, or taken back."""
    cues: list[Term]
    aims: list[Aim]


def make_plan(message: AnalysedMessage) -> Plan:
    moods = attack_moods(message)
    meant, dropped = after_correction(message, having(moods, Mood.MEANT))
    dropped += having(moods, Mood.DENIED)
    aims = find_aims(message, meant, dropped)
    if not aims and message.has(Cue.FALLBACK) and not (message.has(Cue.IF) or message.private):
        # In public, a second choice with no first one is what the outrun player now picks.
        meant = having(moods, Mood.MEANT, Mood.SUPPOSED)
        aims = find_aims(message, meant, dropped)
    if len(aims) == 1 and _is_disowned(message, aims[0]):
        later = [clause for clause in meant if clause.index > aims[0].clause.index]
        aims = elliptical_aims(message, later, [aims[0].clause]) or aims
    aims = aims or elliptical_aims(message, meant, dropped + having(moods, Mood.ASIDE))
    aims = aims or elliptical_aims(message, [c for c in meant if c.saying(*INTENT)], meant)
    aims = aims or recalled_aims(message, meant, having(moods, Mood.ASKED, Mood.DOUBTED))
    if not aims and any(map(points_back, meant)):
        aims = recalled_aims(message, meant, having(moods, Mood.ASIDE))
    # A verb outlives the correction of its object.
    spoken = dict.fromkeys([*having(moods, Mood.MEANT), *meant])
    cues = [term for clause in spoken for term in intent(message, clause)]
    return Plan(moods, meant, dropped, cues, aims)


def is_taken_back(message: AnalysedMessage, plan: Plan, aim: Aim) -> bool:
    return _is_dropped_later(plan, aim) or _is_disowned(message, aim)


def _is_dropped_later(plan: Plan, aim: Aim) -> bool:
    """„Puolu X tinklą. ... Tinklo nereikia.“"""
    later = (c for c in plan.dropped if c.index > aim.clause.index and not c.names("player"))
    spared = (t for c in later if c.has(Cue.SPARE) and not c.strays for t in c.terms)
    return any(aim.options[0].resource in term.names("resource") for term in spared)


def _is_disowned(message: AnalysedMessage, aim: Aim) -> bool:
    """„Puolu Domo postą. ... Ne Domo, o Jurgio.“"""
    owners = {name for owner in aim.owners for name in owner.names("player")}
    last = max(term.place for term in aim.grounds)
    denied = (t for t in message.terms if t.negated and t.follows(Cue.NOT) and t.place > last)
    bare = (term for term in denied if term.after is None or term.after.is_mark)
    return any(not owners.isdisjoint(term.names("player")) for term in bare)
