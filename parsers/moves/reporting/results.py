"""Reports: which battle ended how, and how surely the message says so."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import FEW_WORDS, MOST_CANDIDATES, Message, evidence, unclear
from parsers.moves.moods import Mood, having, is_hearsay, judge
from parsers.moves.reporting.battles import fitting_battles, own_battles
from parsers.moves.reporting.outcomes import Outcome, as_results, find_outcome, result
from parsers.moves.reporting.signs import find_signs, is_plain, may_report
from parsers.moves.terms import Term
from parsers.moves.turns import named_turn, recalls_turn
from rules.readings import Result, Unclear


def read_result(message: Message) -> Result | Unclear | None:
    if not any(map(may_report, message.clauses)):
        return None
    clauses = having(judge(message, _mood, _is_fact), Mood.MEANT, Mood.DOUBTED)
    objection = _last_objection(message)
    clauses = [c for c in clauses if not (c.index <= objection and _is_quoted(c))]
    if not any(map(may_report, clauses)):
        return None
    battles, names = fitting_battles(message, clauses)
    outcomes = [find_outcome(sides, clauses) for sides in battles[:MOST_CANDIDATES]]
    signs = find_signs(message, clauses, outcomes)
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


def _last_objection(message: Message) -> int:
    """The index of the last clause that may deny what was quoted before it."""
    if not message.has(Cue.WROTE, Cue.SAID):
        return -1
    denying = (
        clause.index
        for clause in message.clauses
        if clause.saying(Cue.DISPUTE, Cue.WRONG)
        or clause.denying(Cue.CONFIRM, Cue.AGREE, Cue.PLAYED)
        or clause.opens_with(Cue.BUT, Cue.BECAUSE)
    )
    return max(denying, default=-1)


def _is_quoted(clause: Clause) -> bool:
    """„Darius paskelbė 5:2“ and „anot Dariaus, ...“ are his claim, and not the author's."""
    lead = clause.previous
    if lead and lead.opens_with(Cue.SAID) and not lead.has_pair:
        return True
    verbs = clause.saying(Cue.WROTE, Cue.SAID)
    return clause.has_pair and any(v.person in ("you", "other") or v.has(Cue.SAID) for v in verbs)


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
    if any(_is_interrupted(clause) for clause in telling):
        return True
    if _is_hollow(message, telling, outcome) or _is_denied(message, outcome):
        return True
    if any(recalls_turn(clause, outcome.sides.battle.turn) for clause in telling):
        return True
    if any(clause.has(Cue.OR) and clause.has_pair for clause in clauses):
        return True
    if outcome.score is None and not any(map(_is_outright, telling)):
        return True
    named = any(term.is_name for term in message.terms)
    if outcome.score is None and not named and message.strays > FEW_WORDS:
        return True
    return _is_only_numbers(message, outcome) or _may_be_another_game(message, telling, outcome)


def _is_interrupted(clause: Clause) -> bool:
    """„Nebaigėm, klubą uždarė esant 3:2“."""
    lead = clause.previous
    goes_on = clause.opens_with(Cue.BUT, Cue.THEN) or any(t.is_verb for t in clause.terms)
    return lead is not None and lead.has(Cue.UNFINISHED) and clause.has_pair and not goes_on


def _is_hollow(message: Message, telling: list[Clause], outcome: Outcome) -> bool:
    """„Laimėjau tik patirties: 1:7“: a victory of some other sort, and his number is the less."""
    behind = [c for c in telling if any(t.pair and t.pair[0] < t.pair[1] for t in c.terms)]
    if outcome.winner != message.side or not behind or behind[0].has(*OUTCOMES):
        return False
    return behind[0].opens_with(Cue.BUT) or any(c.strays and c.has(Cue.WON) for c in telling)


def _is_denied(message: Message, outcome: Outcome) -> bool:
    """He objects after stating another's victory, so he may only have repeated it."""
    if outcome.winner == message.side or any(term.person == "me" for term in outcome.grounds):
        return False
    end = max((term.place for term in outcome.grounds), default=("text", 0))
    later = (term for term in message.terms if term.place > end)
    return any(term.says(Cue.DISPUTE) or term.denies(Cue.CONFIRM, Cue.AGREE) for term in later)


def _is_only_numbers(message: Message, outcome: Outcome) -> bool:
    """Among unknown words, 1:1 may as well be how paint is thinned."""
    if message.strays <= FEW_WORDS or message.has(Cue.PLAYED, Cue.BATTLE, Cue.RESULT):
        return False
    named = any(term.is_name for term in message.terms)
    return not named and all(term.pair for term in outcome.grounds)


def _is_outright(clause: Clause) -> bool:
    """„Pranešu, kad“ vouches for what follows; an unknown „..., kad“ may not."""
    lead = clause.previous
    embedded = clause.opens_with(Cue.THAT) and lead is not None and not lead.has(Cue.STATE)
    return is_plain(clause, strays=0) and not embedded


def _may_be_another_game(message: Message, telling: list[Clause], outcome: Outcome) -> bool:
    """Nothing ties it to the stake, and it is against a stranger or there is talk of a friendly."""
    sentences = {clause.sentence for clause in telling}
    names = [t for sentence in sentences for t in sentence.terms if t.is_name]
    if any(map(outcome.sides.is_stake, names)):
        return False
    if message.has(Cue.FRIENDLY) and not any(sentence.has(Cue.CAMPAIGN) for sentence in sentences):
        return True
    if any(map(outcome.sides.of, names)):
        return False
    heads = [t for sentence in sentences for t in sentence.terms[1:2] if t.follows(Cue.WITH)]
    opponents = [t for clause in telling for t in clause.terms if t.follows(Cue.AGAINST, Cue.WITH)]
    return any(term.is_unknown for term in heads + opponents) or bool(message.rivals(heads))
