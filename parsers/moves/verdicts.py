"""Who the words say has won one particular battle."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import Message
from parsers.moves.moods import is_nominative
from parsers.moves.terms import Term
from rules.battle import Battle

OUTCOMES = (Cue.WON, Cue.BEAT, Cue.LOST, Cue.DRAW, Cue.DEFENDER_WON, Cue.ATTACKER_WON)
_TRANSFERS = (Cue.HELD, Cue.TOOK, Cue.CEDED)


@dataclass(frozen=True, slots=True)
class Sides:
    """A battle as the author of a message sees it."""

    message: Message
    battle: Battle
    attacker: str
    defender: str

    @property
    def own(self) -> str | None:
        """The author's side. The master plays the Red Hand."""
        author = self.message.red_hand if self.message.by_master else self.message.author
        return author if author in (self.attacker, self.defender) else None

    def other(self, side: str | None) -> str | None:
        if side is None:
            return None
        return self.defender if side == self.attacker else self.attacker

    def of(self, term: Term | None) -> str | None:
        """The side that a name, a faction, a role or a pronoun stands for."""
        if term is None:
            return None
        if term.is_pronoun:
            if term.person == "other" and self.own is None:
                return self._antecedent(term)
            return self.own if term.person == "me" else self.other(self.own)
        if term.has(Cue.ATTACKER, Cue.DEFENDER):
            return self.attacker if term.has(Cue.ATTACKER) else self.defender
        if term.mention is None:
            return None
        fitting = [side for side in (self.attacker, self.defender) if self._fits(term, side)]
        return fitting[0] if len(fitting) == 1 else None

    def is_stake(self, term: Term) -> bool:
        resource = self.battle.resource
        if resource is None or term.mention is None:
            return term.has(Cue.RESOURCE)
        scenario = self.message.scene.cast.pack.catalogue[resource].scenario
        return resource in term.names("resource") or scenario in term.names("scenario")

    def _antecedent(self, pronoun: Term) -> str | None:
        """A bystander's "he" is clear only while the sentence has named one side."""
        named = set()
        term = pronoun.before
        while term:
            named.add(self.of(term) if term.mention else None)
            term = term.before
        named.discard(None)
        return named.pop() if len(named) == 1 else None

    def _fits(self, term: Term, side: str) -> bool:
        if term.names("master") and side == self.message.red_hand:
            return term.cases != {"other"}
        faction = self.message.scene.factions.get(side)
        return side in term.names("player") or faction in term.names("faction")


class Verdict(NamedTuple):
    winner: str
    term: Term
    clause: Clause


def find_verdicts(sides: Sides, clauses: list[Clause]) -> list[Verdict]:
    """Every hint, agreed or not: "I held it" names both the author and the defender."""
    return [
        Verdict(winner, term, clause)
        for clause in clauses
        for term in clause.terms
        if term.cues or term.pair or term.mention
        for winner in _winners(sides, term, clause)
        if winner
    ]


def subject_of(sides: Sides, verb: Term, clause: Clause) -> str | None:
    """Who does it. A third-person verb with no side for a subject is about a soldier."""
    if verb.person in ("me", "you"):
        return sides.own if verb.person == "me" else sides.other(sides.own)
    parties = [t for t in clause.terms if sides.of(t) and not _is_heading(sides, t)]
    if not parties and verb.after and verb.after.key in (":", "-") and verb.person != "me":
        if labelled := sides.of(verb.after.after):
            return labelled  # "Nugalėtojas: Jogaila"
    if verb.person is None and verb.before in parties and verb.before.cases == {"genitive"} and not verb.has(Cue.BEATEN):
        return sides.of(verb.before)  # "mūsų pergalė"
    parties = [t for t in parties if not t.is_stray or verb in (t.before, t.after) or t.follows(Cue.AGAINST, Cue.WITH)]
    place = clause.terms.index
    parties.sort(key=lambda term: abs(place(term) - place(verb)))
    for term in parties:
        if _can_be_subject(term, verb):
            return sides.of(term)
    for term in parties:
        if term.follows(Cue.AGAINST, Cue.WITH) or _is_object(term, verb):
            return sides.other(sides.of(term))
        if verb.person is None or _leads_army(term, verb):
            return sides.of(term)  # "Jogailos pergalė", "mano pajėgos laimėjo"
    if verb.has(Cue.FAVOUR) or clause.has(Cue.ASKING):
        return None
    if verb.person is None:
        return sides.other(sides.own) if clause.sentence.has(Cue.CONGRATULATE) else sides.own
    return _earlier_subject(sides, verb, clause)


def _is_heading(sides: Sides, term: Term) -> bool:
    """The Bitė of "Aras – Bitė" only names the battle."""
    dash = term.before
    return bool(dash and dash.key == "-" and dash.before and dash.before.names("player")) and (
        dash is not None and sides.of(dash.before) == sides.other(sides.of(term))
    )


def _can_be_subject(term: Term, verb: Term) -> bool:
    if term.follows(Cue.AGAINST, Cue.WITH, Cue.CONGRATULATE):
        return False
    if term.has(Cue.ATTACKER, Cue.DEFENDER):
        return True
    if verb.has(Cue.BEAT):
        return is_nominative(term, verb) and (verb.person is not None or term.start < verb.start)
    return "nominative" in term.cases


def _is_object(term: Term, verb: Term) -> bool:
    if verb.has(Cue.BEAT):
        return verb.before is not term and verb.person is None or not term.cases.isdisjoint({"accusative", "dative"})
    if verb.has(Cue.BEATEN):
        return "genitive" in term.cases and not term.precedes(Cue.ARMY)
    return verb.has(Cue.LOST) and "dative" in term.cases


def _leads_army(term: Term, verb: Term) -> bool:
    return "genitive" in term.cases and term.start < verb.start and term.precedes(Cue.ARMY)


def _earlier_subject(sides: Sides, verb: Term, clause: Clause) -> str | None:
    """ "Mindaugas puolė ir pralaimėjo"."""
    if any(term.is_unknown and term.start < verb.start for term in clause.terms):
        return None
    earlier = [t for t in clause.sentence.terms if t.start < clause.terms[0].start]
    subjects = [t for t in earlier if "nominative" in t.cases and not t.follows(Cue.WITH)]
    return next(filter(None, map(sides.of, reversed(subjects))), None)


def _winners(sides: Sides, term: Term, clause: Clause) -> Iterator[str | None]:
    if term.has(Cue.WON, Cue.BEAT, Cue.LOST) and not term.denies(Cue.LOST):
        subject = subject_of(sides, term, clause)
        yield subject if term.says(Cue.WON, Cue.BEAT) else sides.other(subject)
    elif term.says(Cue.DRAW):
        yield sides.defender
    elif term.has(Cue.DEFENDER_WON, Cue.ATTACKER_WON) or _is_transfer(sides, term, clause):
        yield from _by_role(sides, term, clause)
    elif term.has(Cue.FAILED) and clause.has(Cue.ASSAULT):
        yield sides.defender
    elif term.pair:
        yield _favoured(sides, term) or _by_object(sides, clause)
    elif sides.is_stake(term):
        yield from _by_possession(sides, term, clause)


def _is_transfer(sides: Sides, term: Term, clause: Clause) -> bool:
    """Reports are full of things taken and held; only the stake and the attack itself count."""
    if not term.has(*_TRANSFERS):
        return False
    repelled = term.has(Cue.HELD) and (clause.has(Cue.ASSAULT) or clause.names("player"))
    return repelled or any(map(sides.is_stake, clause.terms))


def _by_role(sides: Sides, term: Term, clause: Clause) -> Iterator[str | None]:
    succeeded = term.negated == clause.has(Cue.FAILED)
    defence_won = term.has(Cue.HELD, Cue.DEFENDER_WON) == succeeded
    subject = subject_of(sides, term, clause) if term.person else None
    if subject:
        yield subject if succeeded != term.has(Cue.CEDED) else sides.other(subject)
    # Either side of a battle for a neutral resource may take it.
    if not (sides.battle.neutral and term.has(Cue.TOOK, Cue.CEDED)):
        yield sides.defender if defence_won else sides.attacker


def _favoured(sides: Sides, score: Term) -> str | None:
    """ "4:2 man"."""
    after = score.after
    if after and after.has(Cue.POINTS):
        after = after.after
    if after and after.cases and after.cases <= {"dative", "other"} and "dative" in after.cases:
        return sides.of(after)
    return None


def _by_object(sides: Sides, clause: Clause) -> str | None:
    """Slang has no end, but whoever has something done to him by 5:1 is the loser."""
    known = any(term.is_verb or term.has(*OUTCOMES) for term in clause.terms)
    if known:
        return None
    if not clause.strays:
        first, *rest = clause.terms
        leads = len(rest) == 1 and rest[0].pair and rest[0].pair[0] > rest[0].pair[1]
        alone = sum(bool(sides.of(term)) for term in clause.sentence.terms) == 1
        return sides.of(first) if leads and alone and "nominative" in first.cases else None
    for term in clause.terms:
        bare = not term.follows(Cue.AGAINST, Cue.WITH, Cue.TOWARDS, Cue.PREPOSITION)
        if bare and "accusative" in term.cases and "nominative" not in term.cases:
            return sides.other(sides.of(term))
    return None


def _by_possession(sides: Sides, stake: Term, clause: Clause) -> Iterator[str | None]:
    """ "Kioskas mano", "lieka jam", "pereina Mindaugui"."""
    rest = clause.terms[clause.terms.index(stake) + 1 :]
    links = (Cue.STAYS, Cue.PASSES, Cue.NOW, Cue.PLAIN, Cue.TOWARDS)
    holder = next((term for term in rest if not term.has(*links)), None)
    moves = [term for term in rest if term.says(Cue.STAYS, Cue.PASSES)]
    if holder is None or not (side := sides.of(holder)):
        return
    if moves or ((holder is rest[-1] or bool(holder.after and holder.after.pair)) and "genitive" in holder.cases and not holder.negated):
        yield side
    if moves and moves[0].has(Cue.STAYS) and not sides.battle.neutral:
        yield sides.defender
