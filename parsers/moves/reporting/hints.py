"""Who the words say has won one particular battle."""

from collections.abc import Iterator
from typing import NamedTuple

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.reporting.scores import is_score
from parsers.moves.reporting.sides import Sides, subject_of
from parsers.moves.terms import Term

_TELLING = frozenset(
    {*OUTCOMES, Cue.FAILED, Cue.SUCCEEDED, Cue.HELD, Cue.TOOK, Cue.CEDED, Cue.RESOURCE}
)
_BETWEEN_STAKE_AND_HOLDER = (Cue.STAYS, Cue.PASSES, Cue.NOW, Cue.PLAIN, Cue.TOWARDS)


class WinnerHint(NamedTuple):
    winner: str
    term: Term
    clause: Clause


def find_hints(sides: Sides, clauses: list[Clause]) -> list[WinnerHint]:
    """Every hint, agreed or not: „I held it“ names both the author and the defender."""
    return [
        WinnerHint(winner, term, clause)
        for clause in clauses
        for term in clause.terms
        if term.pair or term.mention or not term.cues.isdisjoint(_TELLING)
        for winner in _winners(sides, term, clause)
        if winner
    ]


def agreed_winner(hints: list[WinnerHint]) -> str | None:
    winners = {hint.winner for hint in hints}
    return winners.pop() if len(winners) == 1 else None


def _winners(sides: Sides, term: Term, clause: Clause) -> Iterator[str | None]:
    if term.has(Cue.WON, Cue.BEAT, Cue.LOST):
        yield _by_verb(sides, term, clause)
    elif term.says(Cue.DRAW) or (term.has(Cue.FAILED) and clause.has(Cue.ASSAULT)):
        yield sides.defender
    elif term.says(Cue.SUCCEEDED):
        yield sides.attacker if _is_success(sides, term, clause) else None
    elif term.has(Cue.DEFENDER_WON, Cue.ATTACKER_WON) or _is_transfer(sides, term, clause):
        yield from _by_role(sides, term, clause)
    elif term.says(Cue.TOOK, Cue.CEDED) and not term.has(Cue.SCORED):
        yield _by_score_taken(sides, term)
    elif term.pair and is_score(term, clause):
        yield _favoured(sides, term) or _by_grammar(sides, term.pair, clause)
    elif sides.is_stake(term):
        yield from _by_possession(sides, term, clause)


def _by_verb(sides: Sides, verb: Term, clause: Clause) -> str | None:
    subject = subject_of(sides, verb, clause)
    if any(t.follows(Cue.AGAINST) and sides.of(t) == subject for t in clause.terms):
        return None  # Nobody wins against himself, so „jis“ is a third player.
    # „Ne mano naudai“, „laimėjau ne aš“
    denied = verb.negated or any(t.negated and sides.of(t) == subject for t in clause.terms)
    if denied and (verb.has(Cue.LOST) or clause.sentence.has(Cue.DRAW)):
        return None
    return sides.other(subject) if denied or verb.has(Cue.LOST) else subject


def _is_success(sides: Sides, verb: Term, clause: Clause) -> bool:
    """„Ataka pavyko“, but not „ataką pavyko atremti“."""
    subjects = (term for term in clause.terms if term.start < verb.start)
    attack = any(
        t.has(Cue.ASSAULT) or (t.names("scenario") and sides.is_stake(t)) for t in subjects
    )
    return attack and (verb is clause.terms[-1] or verb.precedes(Cue.WITH))


def _by_score_taken(sides: Sides, verb: Term) -> str | None:
    """„Darius išplėšė 4:3“, „Darius krito 5:2“."""
    doer, score = verb.before, verb.after
    score = score.after if score and score.is_mark else score
    if not (doer and "nominative" in doer.cases and score and score.pair):
        return None
    return sides.of(doer) if verb.has(Cue.TOOK) else sides.other(sides.of(doer))


def _is_transfer(sides: Sides, term: Term, clause: Clause) -> bool:
    """Reports are full of things taken and held; only the stake and the attack itself count."""
    if not term.has(Cue.HELD, Cue.TOOK, Cue.CEDED):
        return False
    repelled = term.has(Cue.HELD) and (clause.has(Cue.ASSAULT) or clause.names("player"))
    return repelled or any(map(sides.is_stake, clause.terms))


def _by_role(sides: Sides, term: Term, clause: Clause) -> Iterator[str | None]:
    succeeded = term.negated == clause.has(Cue.FAILED)
    if term.person and (subject := subject_of(sides, term, clause)):
        yield subject if succeeded != term.has(Cue.CEDED) else sides.other(subject)
    # Either side of a battle for a neutral resource may take it.
    if not (sides.battle.neutral and term.has(Cue.TOOK, Cue.CEDED)):
        defence_won = term.has(Cue.HELD, Cue.DEFENDER_WON) == succeeded
        yield sides.defender if defence_won else sides.attacker
    elif not any(map(sides.of, clause.terms)) and not (term.person or sides.message.by_master):
        yield sides.own if succeeded != term.has(Cue.CEDED) else sides.other(sides.own)


def _favoured(sides: Sides, score: Term) -> str | None:
    """„4:2 man“, „4:2 į mano pusę“, „4:2, deja, ne man“."""
    after = score.after
    if after and after.has(Cue.POINTS):
        after = after.after
    if after and after.has(Cue.TOWARDS) and after.after and after.after.precedes(Cue.SIDE):
        return sides.of(after.after)
    if denied := _denied_favourite(after):
        return sides.other(sides.of(denied))
    if after is None or (score.before and score.before.is_unknown and not after.is_mine):
        return None  # „Įpaišiau 6:1 Dariui“ is not in his favour.
    is_last = after.after is None or after.after.is_mark
    claims = after.is_mine or (after.is_pronoun and "nominative" in after.cases)
    favoured = after.cases - {"other"} == {"dative"} or (claims and is_last)
    return sides.of(after) if favoured else None


def _denied_favourite(term: Term | None) -> Term | None:
    while term and (term.key == "," or term.has(Cue.AND, Cue.BUT, Cue.PLAIN)):
        term = term.after
    side = term.after if term and term.has(Cue.NOT) else None
    return side if side and side.cases == {"dative"} and side.after is None else None


def _by_grammar(sides: Sides, pair: tuple[int, int], clause: Clause) -> str | None:
    """Slang has no end, but whoever has something done to him by 5:1 is the loser."""
    if any(
        t.person == "me" and t.has(Cue.SCORED) and t.has(Cue.TOOK) and t.after and t.after.pair
        for t in clause.terms
    ):
        return sides.other(sides.own) if pair[0] < pair[1] else None  # „gavau 1:4“
    if len(clause.terms) == 1 and clause.previous and clause.previous.strays:
        clause = clause.previous  # „Darių apšvarinau, 6:2“
    if any(term.is_verb or term.has(*OUTCOMES) or term.negated for term in clause.terms):
        return None
    if not clause.strays:
        return _lone_leader(sides, pair, clause)
    for term in clause.terms:
        bare = not term.follows(Cue.AGAINST, Cue.WITH, Cue.TOWARDS, Cue.PREPOSITION)
        if bare and "accusative" in term.cases and "nominative" not in term.cases:
            winner = sides.other(sides.of(term))
            # Nobody boasts with his smaller number first: „Darių nuvertinau 1:5“.
            return None if winner == sides.own and pair[0] < pair[1] else winner
    return None


def _lone_leader(sides: Sides, pair: tuple[int, int], clause: Clause) -> str | None:
    """„Aurimas 6:4“, and no other side in the sentence."""
    first = clause.terms[0]
    alone = sum(bool(sides.of(term)) for term in clause.sentence.terms) == 1
    leads = len(clause.terms) == 2 and "nominative" in first.cases and pair[0] > pair[1]
    return sides.of(first) if alone and leads else None


def _by_possession(sides: Sides, stake: Term, clause: Clause) -> Iterator[str | None]:
    """„Kioskas mano“, „lieka jam“, „pereina Mindaugui“."""
    rest = [term for term in clause.terms if term.start > stake.start and not term.pair]
    holder = next((term for term in rest if not term.has(*_BETWEEN_STAKE_AND_HOLDER)), None)
    if holder is None or not (side := sides.of(holder)):
        return
    verbs = [term for term in rest if term.says(Cue.STAYS, Cue.PASSES)]
    ends = holder is rest[-1] or (holder.after is not None and holder.after.pair is not None)
    if verbs or (ends and "genitive" in holder.cases):
        yield side
    if verbs and verbs[0].has(Cue.STAYS) and not sides.battle.neutral:
        yield sides.defender
