"""Whether naming a target declares an attack on it, or is only talk."""

from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import FEW_WORDS, AnalysedMessage
from parsers.moves.moods import Mood
from parsers.moves.opinion import is_sure
from parsers.moves.planning.aims import Aim
from parsers.moves.planning.plan import Plan
from parsers.moves.planning.references import points_back
from parsers.moves.terms import Term


def may_declare(message: AnalysedMessage, plan: Plan) -> bool:
    """Whether naming these things may be a move at all. A post needs more to show than a letter."""
    if any(cue.has(Cue.ATTACK) for cue in plan.cues):
        return True
    if not (message.in_planning and message.by_player):
        return False
    owned = any(aim.owners for aim in plan.aims)
    if not (plan.cues or owned) and Mood.ASKED in plan.moods.values():
        return False  # The heading of a question about the rules.
    terse = not message.strays and (bool(plan.cues) or len(message.clauses) <= FEW_WORDS)
    if message.private or terse or (owned and message.has(Cue.TURN)):
        return True
    return any(_stands_out(aim, plan.cues) or _sounds_declared(message, aim) for aim in plan.aims)


def _sounds_declared(message: AnalysedMessage, aim: Aim) -> bool:
    return bool(aim.owners or aim.anchor.is_sure_name) and is_sure(message, "attack")


def _stands_out(aim: Aim, cues: list[Term]) -> bool:
    after = aim.anchor.after
    if aim.anchor.cases == {"genitive"} and after and after.is_unknown:
        return False  # „Forposto maketas“ is no resource.
    plain = aim.clause.strays < FEW_WORDS and not aim.clause.has(Cue.SEEMED)
    if ((aim.owners or aim.anchor.follows(Cue.THEN)) and aim.target and plain) or _has_unknown_verb(
        aim
    ):
        return True
    urged = not set(cues).isdisjoint(aim.clause.sentence.terms)
    return urged and (bool(aim.owners) or (aim.anchor.is_exact and plain))


def is_outright(message: AnalysedMessage, plan: Plan, aim: Aim) -> bool:
    """In public, „einam į klubą“ is an attack only if little else is said, or with the owner."""
    is_slight = not (aim.owners or aim.anchor.is_sure_name or any(map(points_back, plan.meant)))
    if is_slight and aim.clause.strays > aim.anchor.is_stray and not aim.clause.has(*INTENT):
        return False  # One word of a name, among other talk.
    if not plan.cues:
        return _needs_no_verb(message, aim)
    if _is_only_discussed(message, plan, aim):
        return False
    if aim.clause.has(Cue.ELSEWHERE) and not message.private:
        return False
    if message.private or any(cue.has(Cue.ATTACK, Cue.ASSAULT) for cue in plan.cues):
        return True
    owned = any(owner in aim.clause.terms for owner in aim.owners)
    plain = aim.clause.strays < FEW_WORDS and not aim.clause.has(Cue.DAY)
    return owned or plain or _sounds_declared(message, aim)


def _is_only_discussed(message: AnalysedMessage, plan: Plan, aim: Aim) -> bool:
    """„Visi galvoja, kad puolu X“, and in public „pulti X būtų kvaila“."""
    clause, lead = aim.clause, aim.clause.previous
    if lead and clause.opens_with(Cue.THAT) and clause.has(Cue.ATTACK):
        vouched = lead.has(Cue.STATE, *INTENT) or any(_is_speaker(t) for t in lead.terms)
        passed_on = lead.names("player") or not message.private
        return passed_on and not vouched and not lead.names("resource")
    if message.private or any(
        c.person or " " in c.typed or not c.has(Cue.ATTACK) for c in plan.cues
    ):
        return False
    judged = clause.sentence.strays or clause.has(Cue.FORECAST)
    own = any(term.is_first_person for term in clause.sentence.terms)
    return bool(judged) and not own and not _sounds_declared(message, aim)


def _is_speaker(term: Term) -> bool:
    """Not „mano“, which before „kad“ is „they think“."""
    return term.person == "me" and not (term.is_mine and term.after and term.after.is_mark)


def _needs_no_verb(message: AnalysedMessage, aim: Aim) -> bool:
    """The names must be nearly all that is said, or stand under a turn's heading."""
    sentence = aim.clause.sentence
    if sentence.has(Cue.WRONG, Cue.ELSEWHERE) and not sentence.has(Cue.CORRECTION):
        return False
    if aim.clause.has(Cue.POINTS, Cue.WROTE):
        return False  # A remark on the tables.
    if not message.private and sentence.has(Cue.ALLOWED, Cue.STAYS) and not sentence.has(Cue.IF):
        return False  # A list of what is still free.
    if _has_unknown_verb(aim) or _sounds_declared(message, aim):
        return True
    headed = message.has(Cue.TURN, Cue.NOW, Cue.CORRECTION) or any(t.ordinal for t in message.terms)
    if aim.anchor.is_sure_name and aim.anchor.follows(Cue.THEN) and not aim.anchor.after:
        return True  # „Tada Forpostas“
    if not aim.owners:
        return message.private and sentence.strays <= 1 and (headed or not message.strays)
    if message.private:
        return headed or aim.clause.strays <= FEW_WORDS
    return not aim.clause.strays and (
        message.strays <= FEW_WORDS or (headed and not sentence.strays)
    )


def _has_unknown_verb(aim: Aim) -> bool:
    """„Claiminu X“, „mano kariai apgula X“: an unknown word is what is done to the target."""
    clause = aim.clause
    strays = [term for term in clause.terms if term.is_stray and term not in aim.grounds]
    if not 1 <= len(strays) <= 1 + bool(aim.owners) or any(term.is_verb for term in clause.terms):
        return False
    is_object = "accusative" in aim.anchor.cases or clause.has(Cue.TOWARDS, Cue.AGAINST)
    by_army = any(term.is_mine and term.precedes(Cue.ARMY) for term in clause.terms)
    return is_object and (by_army or any(term.sounds_like_own_verb for term in strays))
