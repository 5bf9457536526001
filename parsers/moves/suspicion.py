"""The last net: a message that no stage could read must deserve to be called chatter.

The earlier stages pass over whatever looks like a question, a condition or an aside. Here only
plain reasons count, such as "next turn" or "a friendly game".
"""

from parsers.moves.aims import find_aims, rivals
from parsers.moves.attacks import attack_candidates
from parsers.moves.battles import all_battles
from parsers.moves.cues import Cue
from parsers.moves.message import Message, unclear
from parsers.moves.moods import Mood, having, judge, plainly
from parsers.moves.results import result_candidates
from parsers.moves.scores import is_score
from parsers.moves.verdicts import OUTCOMES
from rules.readings import Confirm, Dispute, Unclear, Withdraw

_OF_PLANNING = (Cue.ATTACK, Cue.ASSAULT, Cue.CANCEL, Cue.WITHDRAW, Cue.NEUTRAL, Cue.DEFLECT)
_NO_REPORT = (Cue.FORECAST, Cue.FRIENDLY, Cue.EARLIER, Cue.UNFINISHED, Cue.LATER, Cue.EXAMPLE)


def suspect(message: Message) -> Unclear | None:
    if not message.by_player:
        return None
    if message.in_planning:
        return _letter_about_targets(message) if message.private else _post_about_target(message)
    return _own_score(message) or (_letter_about_result(message) if message.private else None)


def _letter_about_targets(message: Message) -> Unclear | None:
    """A letter that is read as chatter is not even kept, so it takes little to ask about one."""
    moods = judge(message, plainly)
    clauses = having(moods, Mood.MEANT, Mood.DOUBTED, Mood.SUPPOSED)
    if Mood.ASKED in moods.values():
        # A question has a heading and a preamble, which declare nothing.
        clauses = [c for c in clauses if c.terms[0].part == "text" and c.names("player")]
    terms = [term for clause in clauses for term in clause.terms]
    named = [term for term in terms if term.names("resource")] + rivals(message, terms)
    signs = [term for term in terms if term.part == "text" and term.has(*_OF_PLANNING)]
    signs += [term for term in named if term.is_sure_name]
    if not signs:
        return None
    return unclear("not_understood", signs, [*attack_candidates(message, clauses), Withdraw()])


def _post_about_target(message: Message) -> Unclear | None:
    """Somebody's resource by name, and the author's own word for an attack or for the books."""
    if message.scene.phase != "open" or not message.has(Cue.ASSAULT, Cue.ATTACK, Cue.CHOOSE):
        return None
    clauses = having(judge(message, plainly), Mood.MEANT)
    verbs = [term for clause in clauses for term in clause.terms if term.has(Cue.ATTACK, Cue.ATTACKED)]
    # A verb that is denied, past, or has a player for its subject explains the names away.
    for verb in verbs:
        named = rivals(message, [t for c in clauses if verb in c.terms for t in c.terms])
        news = verb.person != "me" and (len(named) > 1 or any(t.start < verb.start for t in named))
        if verb.negated or verb.has(Cue.ATTACKED) or news or message.has(Cue.FORECAST):
            return None
    signs = verbs + [term for clause in clauses for term in clause.saying(Cue.ASSAULT)]
    aims = [aim for aim in find_aims(message, clauses) if aim.target and aim.grounds[0].is_sure_name]
    if not (signs and aims):
        return None
    return unclear("not_understood", signs + aims[0].grounds, attack_candidates(message, clauses))


def _own_score(message: Message) -> Unclear | None:
    """Points, in a message that names the author's opponent or speaks of winning."""
    scores = [
        term
        for clause in message.clauses
        if not clause.sentence.has(*_NO_REPORT) and not clause.has(Cue.IF)
        for term in clause.terms
        if is_score(term, clause) or (term.number is not None and term.number < 13 and term.precedes(Cue.POINTS) and not clause.sentence.question)
    ]
    if not scores or message.has(Cue.FRIENDLY):
        return None
    own = [sides for sides in all_battles(message) if sides.own]
    named = [t for t in rivals(message, message.terms) if any(sides.of(t) for sides in own)]
    named += [term for term in message.terms if term.has(*OUTCOMES) and term.person == "me"]
    return unclear("not_understood", scores + named, result_candidates(message)) if named else None


def _letter_about_result(message: Message) -> Unclear | None:
    moods = judge(message, plainly)
    signs = [
        term
        for clause in having(moods, Mood.MEANT, Mood.DOUBTED)
        for term in clause.terms
        if term.part == "text" and (is_score(term, clause) or term.has(*OUTCOMES))
    ]
    answers = Cue.RESULT in message.answers and Mood.ASKED not in moods.values()
    if signs or (answers and message.stray_words):
        guesses = result_candidates(message) if signs else []
        return unclear("not_understood", signs, [*guesses, Confirm(), Dispute()])
    return None
