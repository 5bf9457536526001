"""The last net: a message that no stage could read must deserve to be called chatter.

No vocabulary has every verb. So a message that is about the things that moves are about goes to
the master, unless it has a plain reason to be: it asks, or looks ahead, or tells of another game.
"""

from itertools import chain

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import FEW_WORDS, AnalysedMessage, unclear
from parsers.moves.moods import Mood, having, plain_moods
from parsers.moves.planning.aims import as_attacks, attacks_on, find_aims
from parsers.moves.reporting.battles import battles_of, own_battles
from parsers.moves.reporting.reports import as_results, find_report
from parsers.moves.reporting.scores import could_be_points, is_score
from parsers.moves.reporting.sides import Sides
from parsers.moves.terms import Term
from parsers.moves.turns import recalls_turn
from rules.facts.readings import Confirm, Dispute, Doubt, Join, Move, Unclear, Withdraw

_OF_PLANNING = (Cue.ATTACK, Cue.ASSAULT, Cue.CANCEL, Cue.WITHDRAW, Cue.NEUTRAL, Cue.DEFLECT)
_STANCES = (Cue.CONFIRM, Cue.AGREE, Cue.DISPUTE, Cue.WRONG)
_OF_REPORTS = (
    (*OUTCOMES, Cue.HELD, Cue.TOOK, Cue.CEDED, Cue.PLAYED),
    (Cue.RESULT, Cue.POINTS),
    _STANCES,
)
_NO_REPORT = (Cue.FORECAST, Cue.EARLIER, Cue.UNFINISHED, Cue.LATER, Cue.EXAMPLE, Cue.SEEMED)
_NO_LETTER = (Cue.FORECAST, Cue.POINTS, Cue.SCORED, Cue.WROTE)
_OTHER_BUSINESS = (Cue.FRIENDLY, Cue.ELSEWHERE, Cue.DAY, Cue.UNIT)


def suspect(message: AnalysedMessage) -> Unclear | None:
    moods = plain_moods(message)
    stated = having(moods, Mood.MEANT)
    asks = Mood.ASKED in moods.values()
    if message.scene.phase == "registration":
        return _newcomer(message, [c for c in stated if not asks or c.names("faction")])
    if not message.by_player:
        return None
    if not message.in_planning:
        return _about_battle(message, stated, asks)
    if message.private:
        return _letter(message, having(moods, Mood.MEANT, Mood.DOUBTED, Mood.SUPPOSED), asks)
    return _post(message, stated) if message.scene.phase == "open" else None


def _newcomer(message: AnalysedMessage, clauses: list[Clause]) -> Unclear | None:
    """A few words about himself, in the thread where people sign up."""
    declines = message.has(Cue.DECLINE, Cue.WOULD, Cue.LATER)
    if message.by_player or declines or message.has(Cue.ELSEWHERE, Cue.POLITE):
        return None
    terms = [term for clause in clauses for term in clause.terms]
    signs = [term for term in terms if term.is_first_person or term.names("faction")]
    if (
        not signs
        or any(t.negated or (t.is_verb and t.person == "other") for t in terms)
        or message.strays > 2 * FEW_WORDS
    ):
        return None
    factions = dict.fromkeys(name for term in signs for name in term.names("faction"))
    return unclear("not_understood", signs, [Join(faction=name) for name in factions] or [Join()])


def _letter(message: AnalysedMessage, clauses: list[Clause], asks: bool) -> Unclear | None:
    """A letter that is read as chatter is not even kept, so it takes little to ask about one."""
    if asks:  # A question has a heading and a preamble, which declare nothing.
        clauses = [c for c in clauses if c.terms[0].part == "text" and c.names("player")]
    terms = [term for clause in clauses for term in clause.terms]
    rivals = [term for term in message.rivals(terms) if term.is_exact]
    signs = rivals + [term for term in terms if term.names("resource") and term.is_sure_name]
    signs += [term for term in terms if term.part == "text" and term.has(*_OF_PLANNING)]
    if all(term.part == "subject" for term in message.terms):  # He may have forgotten the text.
        signs += [term for term in terms if term.has(Cue.TURN, *_OF_PLANNING)]
    signs = signs or _about_own_turn(message, clauses) or ([] if asks else _in_sealed(message))
    if not signs:
        return None
    guesses = chain(as_attacks(find_aims(message, clauses)), attacks_on(message.holdings(rivals)))
    reason: Doubt = "no_resource" if signs == rivals else "not_understood"
    return unclear(reason, signs, chain(guesses, [Withdraw()]))


def _in_sealed(message: AnalysedMessage) -> list[Term]:
    """Players write to the master now to make a move: „tas pats, kaip praeitą kartą“."""
    explained = message.has(*_NO_LETTER) and not (message.has(Cue.EARLIER) and message.has(Cue.NOW))
    if message.scene.phase != "sealed" or explained or message.has(*_OTHER_BUSINESS):
        return []
    return [
        term
        for term in message.terms
        if term.has(*_OF_PLANNING, Cue.TURN, Cue.ATTACKED, Cue.EARLIER, Cue.CHOOSE, Cue.UNDECIDED)
        or term.names("faction")
        if not term.has(Cue.POLITE)
    ]


def _post(message: AnalysedMessage, clauses: list[Clause]) -> Unclear | None:
    """A possible target, and a word for an attack or for the author himself."""
    if message.has(Cue.ADVISE, Cue.ELSEWHERE, Cue.SEEMED, Cue.WOULD) or any(
        _is_news(message, c) for c in clauses
    ):
        return None
    aims = [
        aim
        for aim in find_aims(message, clauses)
        if aim.target
        and (aim.anchor.is_sure_name or aim.owners)
        and not aim.clause.opens_with(Cue.ASKING)
    ]
    if not aims:
        signs = _about_own_turn(message, clauses) or _bare_choice(message, clauses)
        return unclear("not_understood", signs, [Withdraw()]) if signs else None
    signs = [term for clause in clauses for term in clause.saying(Cue.ATTACK, Cue.ASSAULT)]
    signs += [
        term
        for term in aims[0].clause.sentence.terms
        if term.is_first_person or message.faction in term.names("faction")
    ]
    return unclear("not_understood", signs + aims[0].grounds, as_attacks(aims)) if signs else None


def _bare_choice(message: AnalysedMessage, clauses: list[Clause]) -> list[Term]:
    """„Tada Stasys“, „imu, kas liko“: next to nothing but a choice."""
    if message.strays or message.has(*_OTHER_BUSINESS):
        return []
    terms = [term for clause in clauses for term in clause.terms]
    picked = [term for term in message.rivals(terms) if term.follows(Cue.THEN) and not term.after]
    return picked + [t for t in terms if t.has(Cue.CHOOSE, Cue.INSTEAD) and t.person == "me"]


def _about_own_turn(message: AnalysedMessage, clauses: list[Clause]) -> list[Term]:
    """„Mano ataką ...“ or „šį ėjimą ...“, and then a verb that the reader does not know."""
    if message.has(Cue.FORECAST, *_OTHER_BUSINESS):
        return []
    return [
        term
        for clause in clauses
        if 1 <= clause.strays <= FEW_WORDS and any(t.is_first_person for t in clause.terms)
        for term in clause.terms
        if term.has(Cue.ASSAULT) or (term.has(Cue.NOW) and " " in term.typed)
    ]


def _is_news(message: AnalysedMessage, clause: Clause) -> bool:
    """Its attack is denied, past, or has a player for its subject."""
    rivals = message.rivals(clause.terms)
    for verb in (term for term in clause.terms if term.has(Cue.ATTACK, Cue.ATTACKED)):
        has_subject = len(rivals) > 1 or any(rival.start < verb.start for rival in rivals)
        foreseen = verb.person != "me" and (has_subject or message.has(Cue.FORECAST))
        if verb.negated or verb.has(Cue.ATTACKED) or foreseen:
            return True
    return False


def _about_battle(message: AnalysedMessage, stated: list[Clause], asks: bool) -> Unclear | None:
    if message.has(Cue.FRIENDLY):
        return None
    scores = _scores(message)
    if scores and not asks and (witnessed := _witnessed(message)):
        return _unread(message, witnessed, scores)
    own = own_battles(message)
    if not (own or message.private):
        return None
    opponents = [t for t in message.rivals(message.terms) if any(sides.of(t) for sides in own)]
    if not opponents and _is_memory(message):
        return None
    told = [term for term in message.terms if term.person == "me" and term.has(*OUTCOMES)]
    if scores and (opponents or told or message.private):
        return _unread(message, own, scores + opponents + told)
    if message.has(*_NO_REPORT, *_OTHER_BUSINESS) or any(c.denying(Cue.PLAYED) for c in stated):
        return None
    heard = message.clauses if opponents else stated
    terms = [term for clause in heard for term in clause.terms if term.part == "text"]
    stakes = [term for term in terms if term.is_exact and any(s.is_stake(term) for s in own)]
    kinds = [opponents, stakes, *([t for t in terms if t.has(*cues)] for cues in _OF_REPORTS)]
    # A question is let pass, unless it is put to the opponent about the points.
    idle = asks and not (opponents and message.has(Cue.RESULT, Cue.POINTS, *_STANCES))
    weight = sum(map(bool, kinds)) + (message.private and message.has(*OUTCOMES))
    weight += _is_curt(message)
    answers = _is_answer(message, terms, asks) or _may_object(message, own, opponents, asks)
    if answers or (weight >= 2 and not idle):
        return _unread(message, own, [*chain(*kinds)] or message.terms[:1])
    return None


def _is_memory(message: AnalysedMessage) -> bool:
    """The only score is of an earlier turn's battle with somebody else."""
    scored = [clause for clause in message.clauses if clause.has_pair]
    recalls = len(scored) == 1 and recalls_turn(scored[0], message.scene.turn)
    return recalls and scored[0].names("player")


def _is_curt(message: AnalysedMessage) -> bool:
    """„Padariau Mindaugą“, „Mindaugas mane padarė“: who, to whom, and one unknown word."""
    objects = (t for t in message.terms if t.cases == {"accusative"} and not t.names("resource"))
    return message.strays == 1 and len(message.clauses) == 1 and any(objects)


def _is_answer(message: AnalysedMessage, terms: list[Term], asks: bool) -> bool:
    """A reply to a letter about the result, or a few words on the result or on his own notes."""
    if Cue.RESULT in message.answers and not asks:
        return bool(message.strays) or not message.has(Cue.POLITE)
    if terms and terms[0].has(Cue.PLUS) and all(term.number == 1 for term in terms[1:]):
        return True  # „+1“
    agrees = any(term.has(Cue.AGREE) for term in terms) and any(term.is_mine for term in terms)
    objects = bool(message.scene.battles) and any(t.denies(Cue.AGREE, Cue.CONFIRM) for t in terms)
    of_result = any(term.has(Cue.RESULT) for term in terms)
    return message.strays <= FEW_WORDS and (agrees or objects or of_result)


def _witnessed(message: AnalysedMessage) -> list[Sides]:
    """The battles whose two sides are both named."""
    named = {name for term in message.terms if term.is_exact for name in term.names("player")}
    battles = battles_of(message, named) if len(named) > 1 else []
    return [sides for sides in battles if {sides.attacker, sides.defender} <= named][:2]


def _may_object(
    message: AnalysedMessage, own: list[Sides], opponents: list[Term], asks: bool
) -> bool:
    """His opponent has reported, he has not, and he names him with a „no“ or a question."""
    waiting = [s for s in own if s.battle.reports and message.author not in s.battle.reports]
    named = any(sides.of(term) for sides in waiting for term in opponents)
    return named and (asks or any(term.negated for term in message.terms))


def _scores(message: AnalysedMessage) -> list[Term]:
    return [
        term
        for clause in message.clauses
        if (_is_decided(clause) or not clause.sentence.has(*_NO_REPORT)) and not clause.has(Cue.IF)
        for term in clause.terms
        if is_score(term, clause) or (_is_points(term) and not clause.sentence.question)
    ]


def _is_decided(clause: Clause) -> bool:
    """Whatever came before, it ends „..., laimėjo Rūta“."""
    last = clause.following
    if last is None or last.following or len(last.terms) != 2:
        return False
    return last.terms[0].says(Cue.WON) and last.terms[0].is_verb and last.names("player")


def _is_points(term: Term) -> bool:
    labelled = term.key.isdigit() and term.before is not None and term.before.key in (":", "-")
    counts_other = term.after is not None and term.after.is_unknown
    named = term.follows(Cue.SCORED) or term.precedes(Cue.POINTS)
    return could_be_points(term) and (named or (labelled and not counts_other))


def _unread(message: AnalysedMessage, own: list[Sides], signs: list[Term]) -> Unclear:
    """The candidates are what it would report if every word were meant, and a yes and a no."""
    results = list(as_results([find_report(sides, message.clauses) for sides in own]))
    replies: list[Move] = [Dispute(), Confirm()]
    reported = any(sides.battle.reports for sides in own)
    is_reply = reported or any(term.has(Cue.RESULT, *_STANCES) for term in signs)
    return unclear(
        "not_understood", signs, [*replies, *results] if is_reply else [*results, *replies]
    )
