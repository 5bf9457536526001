"""The last net: a message that no stage could read must deserve to be called chatter.

The earlier stages pass over whatever looks like a question, a condition or an aside. Here only
plain reasons count, such as "next turn" or "a friendly game".
"""

from itertools import chain

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import FEW_WORDS, Message, unclear
from parsers.moves.moods import Mood, having, judge, plainly
from parsers.moves.planning.aims import as_attacks, attacks_on, find_aims
from parsers.moves.reporting.battles import own_battles
from parsers.moves.reporting.outcomes import as_results, find_outcome
from parsers.moves.reporting.scores import could_be_points, is_score
from parsers.moves.terms import Term
from rules.readings import Confirm, Dispute, Doubt, Result, Unclear, Withdraw

_OF_PLANNING = (Cue.ATTACK, Cue.ASSAULT, Cue.CANCEL, Cue.WITHDRAW, Cue.NEUTRAL, Cue.DEFLECT)
_MOST_STRAYS = 3
_NO_REPORT = (Cue.FORECAST, Cue.EARLIER, Cue.UNFINISHED, Cue.LATER, Cue.EXAMPLE)


def suspect(message: Message) -> Unclear | None:
    if not message.by_player:
        return None
    if message.in_planning:
        return _letter_about_targets(message) if message.private else _post_about_target(message)
    letter = _letter_about_result(message) if message.private else None
    return _own_score(message) or letter or _remark_on_result(message)


def _letter_about_targets(message: Message) -> Unclear | None:
    """A letter that is read as chatter is not even kept, so it takes little to ask about one."""
    moods = judge(message, plainly)
    clauses = having(moods, Mood.MEANT, Mood.DOUBTED, Mood.SUPPOSED)
    if Mood.ASKED in moods.values():
        # A question has a heading and a preamble, which declare nothing.
        clauses = [c for c in clauses if c.terms[0].part == "text" and c.names("player")]
    terms = [term for clause in clauses for term in clause.terms]
    rivals = [term for term in message.rivals(terms) if term.is_exact]
    signs = rivals + [term for term in terms if term.names("resource") and term.is_sure_name]
    signs += [term for term in terms if term.part == "text" and term.has(*_OF_PLANNING)]
    if not signs:
        return None
    guesses = chain(as_attacks(find_aims(message, clauses)), attacks_on(message.holdings(rivals)))
    reason: Doubt = "no_resource" if rivals and signs == rivals else "not_understood"
    return unclear(reason, signs, chain(guesses, [Withdraw()]))


def _post_about_target(message: Message) -> Unclear | None:
    """A possible target, and a word for an attack or some verb of the author's own."""
    if message.scene.phase != "open" or message.has(Cue.FORECAST):
        return None
    clauses = having(judge(message, plainly), Mood.MEANT)
    if any(_explains_names(message, clause) for clause in clauses):
        return None
    aims = [aim for aim in find_aims(message, clauses) if aim.target and aim.anchor.is_sure_name]
    signs = [term for clause in clauses for term in clause.saying(Cue.ATTACK, Cue.ASSAULT)]
    signs += [
        term
        for aim in aims
        for term in aim.clause.terms
        if term.sounds_like_own_verb
        or (term.is_verb and term.person == "me" and term.has(Cue.JOIN, Cue.PLAY))
    ]
    if not (aims and signs):
        # "Mano ataką ...", and a word that the reader does not know.
        own = [t for t in signs if t.has(Cue.ASSAULT) and t.before and t.before.is_mine]
        return (
            unclear("not_understood", own, [Withdraw()])
            if own and message.strays <= FEW_WORDS
            else None
        )
    return unclear("not_understood", signs + aims[0].grounds, as_attacks(aims))


def _explains_names(message: Message, clause: Clause) -> bool:
    """Its attack is denied, past, or has a player for its subject."""
    rivals = message.rivals(clause.terms)
    for verb in (term for term in clause.terms if term.has(Cue.ATTACK, Cue.ATTACKED)):
        has_subject = len(rivals) > 1 or any(rival.start < verb.start for rival in rivals)
        if verb.negated or verb.has(Cue.ATTACKED) or (verb.person != "me" and has_subject):
            return True
    return False


def _own_score(message: Message) -> Unclear | None:
    """Points, in a message that names the author's opponent or says that he won or lost."""
    scores = [
        term
        for clause in message.clauses
        if not clause.sentence.has(*_NO_REPORT) and not clause.has(Cue.IF)
        for term in clause.terms
        if is_score(term, clause) or (_is_points(term) and not clause.sentence.question)
    ]
    if not scores or message.has(Cue.FRIENDLY):
        return None
    own = own_battles(message)
    signs = [term for term in message.rivals(message.terms) if any(s.of(term) for s in own)]
    signs += [term for term in message.terms if term.person == "me" and term.has(*OUTCOMES)]
    return unclear("not_understood", scores + signs, _own_results(message)) if signs else None


def _is_points(term: Term) -> bool:
    labelled = term.key.isdigit() and term.before is not None and term.before.key in (":", "-")
    return could_be_points(term) and (
        term.follows(Cue.SCORED)
        or term.precedes(Cue.POINTS)
        or (labelled and not (term.after and term.after.is_unknown))
    )


def _letter_about_result(message: Message) -> Unclear | None:
    moods = judge(message, plainly)
    signs = [
        term
        for clause in having(moods, Mood.MEANT, Mood.DOUBTED)
        for term in clause.terms
        if term.part == "text" and (is_score(term, clause) or term.has(*OUTCOMES))
    ]
    if signs:
        return unclear("not_understood", signs, _own_results(message))
    if Cue.RESULT in message.answers and message.strays and Mood.ASKED not in moods.values():
        return unclear("not_understood", message.terms[:1], [Confirm(), Dispute()])
    return None


def _remark_on_result(message: Message) -> Unclear | None:
    """A few words about "the result" from someone who has a battle are likely a yes or a no."""
    clauses = having(judge(message, plainly), Mood.MEANT)
    signs = [t for clause in clauses for t in clause.saying(Cue.RESULT) if t.part == "text"]
    idle = message.has(*_NO_REPORT, Cue.DAY) or message.strays > _MOST_STRAYS
    if not signs or idle or not own_battles(message):
        return None
    return unclear("not_understood", signs, [Confirm(), Dispute()])


def _own_results(message: Message) -> list[Result]:
    """What the message would report if every word of it were meant."""
    return list(as_results([find_outcome(s, message.clauses) for s in own_battles(message)]))
