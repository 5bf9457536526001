"""An attack with no target that stands: what to ask the master, and what to offer him."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage, unclear
from parsers.moves.moods import Mood, having
from parsers.moves.planning.aims import as_attacks, attacks_on, find_aims
from parsers.moves.planning.plan import Plan
from rules.facts.readings import Target, Unclear


def read_aimless(message: AnalysedMessage, plan: Plan) -> Unclear | None:
    return _no_resource(message, plan) or _hedged(message, plan) or _no_target(message, plan)


def _no_resource(message: AnalysedMessage, plan: Plan) -> Unclear | None:
    """A player is attacked, but for what?"""
    for clause in plan.meant:
        cues = clause.saying(*INTENT) if message.in_planning else clause.saying(Cue.ATTACK)
        of_own = any(t.is_mine and t.after and t.after.names("resource") for t in clause.terms)
        if not cues or clause.has(Cue.ELSEWHERE) or of_own:
            continue
        named = [term for term in message.rivals(clause.terms) if term.cases != {"other"}]
        if clause.saying(Cue.ATTACK):
            named = named or message.rivals(clause.sentence.terms)
        if named:
            said = {name for term in message.terms for name in term.names("resource")}
            held = sorted(message.holdings(named), key=lambda target: target.resource not in said)
            return unclear("no_resource", cues + named, attacks_on(held))
    return None


def _hedged(message: AnalysedMessage, plan: Plan) -> Unclear | None:
    """The only target hangs on an „if“ or a „maybe“, or a player's letter asks for it."""
    if not message.in_planning:
        return None
    moods = [Mood.SUPPOSED, Mood.DOUBTED]
    own = any(term.person == "me" and term.says(Cue.ATTACK) for term in message.terms)
    wonders = message.has(Cue.ASKING, Cue.IF, Cue.MAYBE)
    if message.by_player and (message.private or (own and not wonders)):
        moods.append(Mood.ASKED)
    clauses = [c for c in having(plan.moods, *moods) if not _only_frames(c)]
    aims = find_aims(message, clauses)
    cues = INTENT if any(aim.owners for aim in aims) else (Cue.ATTACK, Cue.CHOOSE)
    if aims and any(clause.saying(*cues) for clause in clauses):
        return unclear("undecided", aims[0].grounds, as_attacks(aims))
    return None


def _only_frames(clause: Clause) -> bool:
    """„Jei pulčiau X, koks būtų scenarijus?“ and „ar X veikia, kai puolu?“ only ask."""
    return clause.sentence.question and (clause.has(Cue.IF) or clause.opens_with(Cue.BECAUSE))


def _no_target(message: AnalysedMessage, plan: Plan) -> Unclear | None:
    cues = [
        term
        for clause in plan.meant
        if message.in_planning and not clause.has(Cue.ELSEWHERE)
        for term in clause.saying(*INTENT)
        if term.person == "me" and clause.has(Cue.ATTACK, Cue.RESOURCE, Cue.NEUTRAL, Cue.ASSAULT)
        if message.private or not term.has(Cue.ASKING)  # „Spėkit, ką puolu“
    ]
    if not cues:
        return None
    passed_over = as_attacks(find_aims(message, having(plan.moods, Mood.ASIDE)))
    neutral = attacks_on(Target(player=None, resource=name) for name in message.scene.neutral)
    return unclear("no_target", cues, [*passed_over, *neutral])
