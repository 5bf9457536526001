"""Reports: whether a message gives a result at all, and how surely."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import FEW_WORDS, MOST_CANDIDATES, Message, evidence, unclear
from parsers.moves.moods import Mood, having, is_hearsay, judge
from parsers.moves.planning.turns import named_turn
from parsers.moves.reporting.battles import fitting_battles, own_battles
from parsers.moves.reporting.outcomes import Outcome, as_results, find_outcome, result
from parsers.moves.reporting.scores import could_be_points, is_score
from parsers.moves.terms import Term
from rules.readings import Result, Unclear

_SIGNS = (*OUTCOMES, Cue.HELD, Cue.TOOK, Cue.CEDED, Cue.STAYS, Cue.PASSES, Cue.PLAYED, Cue.POINTS)


def read_result(message: Message) -> Result | Unclear | None:
    if not any(map(_may_report, message.clauses)):
        return None
    clauses = having(judge(message, _mood, _is_fact), Mood.MEANT, Mood.DOUBTED)
    battles, names = fitting_battles(message, clauses)
    outcomes = [find_outcome(sides, clauses) for sides in battles[:MOST_CANDIDATES]]
    signs = _score_signs(message, clauses, outcomes) or _word_signs(message, clauses, outcomes)
    if not signs:
        return None
    if not outcomes:
        return _no_battle(message, clauses, signs + names)
    # Words may rule a battle out by contradicting it, but not by saying too little of it.
    outcomes = [outcome for outcome in outcomes if not outcome.contradicted] or outcomes
    sides, winner, score, doubt, grounds, _ = outcomes[0]
    if len(outcomes) > 1:
        doubt = "several_battles"
    elif not doubt and _is_hedged(message, clauses, outcomes[0]):
        doubt = "undecided"
    grounds = names + (grounds or signs)
    if doubt or winner is None:
        return unclear(doubt or "no_winner", grounds, as_results(outcomes))
    shown = evidence(grounds, (*sides.battle.sides, sides.battle.resource))
    return result(sides, winner, score).model_copy(update={"evidence": shown})


def _may_report(clause: Clause) -> bool:
    if clause.has(*_SIGNS) or clause.has_pair:
        return True
    return any(could_be_points(term) and not term.follows(Cue.TURN) for term in clause.terms)


def _is_told(clause: Clause) -> bool:
    """It has a verb for something that has happened, or a score in somebody's favour."""
    if clause.has(Cue.FAVOUR) and clause.has_pair:
        return True
    return any(term.person and term.has(*OUTCOMES, Cue.PLAYED) for term in clause.terms)


def _is_fact(clause: Clause) -> bool:
    return _is_told(clause) and not clause.opens_with(Cue.THAT, Cue.AND)


def _mood(clause: Clause) -> Mood | None:
    if clause.has(Cue.EARLIER, Cue.FRIENDLY, Cue.UNFINISHED, Cue.SEEMED) or is_hearsay(clause):
        return Mood.ASIDE
    if clause.denying(Cue.PLAYED):
        return Mood.DENIED
    told = _is_told(clause)
    if clause.saying(Cue.FORECAST) and not (told and clause.has_pair):
        return Mood.ASIDE
    is_ahead = clause.has(Cue.ATTACK) or (clause.has(Cue.BATTLE) and clause.has(Cue.DAY, Cue.STAYS))
    if is_ahead and not (told or clause.has_pair or clause.has(Cue.PLAYED) or clause.following):
        return Mood.ASIDE
    earlier = [each for each in clause.sentence.clauses if each.index < clause.index]
    if clause.opens_with(Cue.THAT) or any(each.has(Cue.FRIENDLY, Cue.EARLIER) for each in earlier):
        return Mood.MEANT if clause.has(Cue.CAMPAIGN) else None
    return Mood.MEANT if told or clause.has(Cue.FINAL, Cue.RESULT) else None


def _score_signs(message: Message, clauses: list[Clause], outcomes: list[Outcome]) -> list[Term]:
    """The numbers that make a message a report. 5-2 needs more company than 5:2."""
    scores = [term for clause in clauses for term in clause.terms if is_score(term, clause)]
    if any(outcome.score or (scores and outcome.winner) for outcome in outcomes):
        return scores or [term for outcome in outcomes for term in outcome.grounds]
    if not any(term.mention and not term.is_stray for term in message.terms) and any(
        map(_has_strange_subject, clauses)
    ):
        return []
    colon = any(":" in term.typed for term in scores)
    told = any(clause.has(*OUTCOMES, Cue.PLAYED, Cue.RESULT, Cue.AGAINST) for clause in clauses)
    bare = message.strays <= 1 and not message.has(Cue.DAY, Cue.UNIT)
    return scores if colon or told or bare else []


def _has_strange_subject(clause: Clause) -> bool:
    """ "Lietuva laimėjo 3:1"."""
    verbs = [term for term in clause.saying(*OUTCOMES) if term.person == "other"]
    has_pronoun = any(term.is_pronoun for term in clause.terms)
    return bool(verbs) and clause.terms[0].is_unknown and not has_pronoun


def _word_signs(message: Message, clauses: list[Clause], outcomes: list[Outcome]) -> list[Term]:
    """The words that make a message a report when it has no score."""
    if not message.in_reporting or any(clause.denying(Cue.PLAYED) for clause in message.clauses):
        return []
    involved = any(outcome.sides.own for outcome in outcomes) or message.by_master
    verdicts = {term for outcome in outcomes for term in outcome.grounds}
    finished = message.has(Cue.RESULT) or message.private or message.strays <= 1
    signs = []
    for clause in clauses:
        for term in clause.terms:
            if term.has(Cue.PLAYED):
                ours = term.person == "me" or (term.person is None and message.has(Cue.RESULT))
                counts = ours and involved and finished
            elif term.person == "me" and term.has(*OUTCOMES):
                counts = _is_plain(clause, strays=1)
            else:
                witnessed = term.person == "other" and len(outcomes) == 1
                counts = (
                    term in verdicts and (involved or witnessed) and _states(message, term, clause)
                )
            signs += [term] * counts
    return signs


def _states(message: Message, verdict: Term, clause: Clause) -> bool:
    """A noun such as "lygiosios" is also used to talk of rules, and of other people's news."""
    if verdict.number is not None or not _is_plain(clause, strays=1):
        return False
    if clause.has(Cue.CONGRATULATE):
        return not message.by_master
    return bool(verdict.person or verdict.mention or not clause.sentence.strays)


def _is_plain(clause: Clause, strays: int) -> bool:
    """With no score to go by, "I won an auction" must not pass for a report."""
    names = (term for term in clause.terms if term.names("player") or term.names("resource"))
    return clause.strays <= strays or any(not term.is_stray for term in names)


def _no_battle(message: Message, clauses: list[Clause], signs: list[Term]) -> Unclear | None:
    if message.in_planning and not (message.private or message.has(*OUTCOMES)):
        return None
    turn = named_turn(message, clauses)
    if message.scene.phase == "execution" and turn and turn.count != message.scene.turn:
        return None  # A memory of an earlier turn.
    guesses = [find_outcome(sides, clauses) for sides in own_battles(message)]
    return unclear("no_battle", signs, as_results(guesses))


def _is_hedged(message: Message, clauses: list[Clause], outcome: Outcome) -> bool:
    grounds = set(outcome.grounds)
    telling = [clause for clause in clauses if not grounds.isdisjoint(clause.terms)]
    if any(clause.has(Cue.MAYBE) for clause in telling):
        return True
    if any(clause.has(Cue.OR) and clause.has_pair for clause in clauses):
        return True
    if outcome.score is None and not any(map(_is_outright, telling)):
        return True
    return _may_be_another_game(message, telling, outcome)


def _is_outright(clause: Clause) -> bool:
    """ "Pranešu, kad" vouches for what follows; an unknown "..., kad" may not."""
    lead = clause.previous
    embedded = clause.opens_with(Cue.THAT) and lead is not None and not lead.has(Cue.STATE)
    return _is_plain(clause, strays=0) and not embedded


def _may_be_another_game(message: Message, telling: list[Clause], outcome: Outcome) -> bool:
    """Nothing ties it to the stake, and it is against a stranger or there is talk of a friendly."""
    sentences = {clause.sentence for clause in telling}
    in_words = any(not term.pair for term in outcome.grounds) or any(
        t.mention and not t.is_stray for t in message.terms
    )
    if not (
        in_words or message.has(Cue.PLAYED, Cue.BATTLE, Cue.RESULT) or message.strays <= FEW_WORDS
    ):
        return True
    names = [t for sentence in sentences for t in sentence.terms if t.mention and not t.is_stray]
    if any(map(outcome.sides.is_stake, names)):
        return False
    if message.has(Cue.FRIENDLY) and not any(sentence.has(Cue.CAMPAIGN) for sentence in sentences):
        return True
    opponents = (t for clause in telling for t in clause.terms if t.follows(Cue.AGAINST, Cue.WITH))
    return any(term.is_unknown for term in opponents) and not any(map(outcome.sides.of, names))
