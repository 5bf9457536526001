"""The two sides of one battle, and which of them a word stands for."""

from dataclasses import dataclass

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.moods import is_nominative
from parsers.moves.terms import Term
from rules.facts.battle import Battle

_ROLES = (Cue.ATTACKER, Cue.DEFENDER, Cue.MASTER)


@dataclass(frozen=True, slots=True)
class Sides:
    """A battle as the author of a message sees it."""

    message: AnalysedMessage
    battle: Battle
    attacker: str
    defender: str

    @property
    def own(self) -> str | None:
        """The author's side."""
        side = self.message.side
        return side if side in (self.attacker, self.defender) else None

    def other(self, side: str | None) -> str | None:
        if side is None:
            return None
        return self.defender if side == self.attacker else self.attacker

    def of(self, term: Term | None) -> str | None:
        """The side that a name, a faction, a role or a pronoun stands for."""
        if term is None or not (term.mention or term.cases or term.has(*_ROLES)):
            return None
        if term.is_pronoun:
            if term.person == "other" and self.own is None:
                return self._antecedent(term)
            return self.own if term.person == "me" else self.other(self.own)
        if term.has(Cue.ATTACKER, Cue.DEFENDER):
            return self.attacker if term.has(Cue.ATTACKER) else self.defender
        fitting = [side for side in (self.attacker, self.defender) if self._fits(term, side)]
        return fitting[0] if len(fitting) == 1 else None

    def is_stake(self, term: Term) -> bool:
        resource = self.battle.resource
        if resource is None or term.mention is None:
            return term.has(Cue.RESOURCE)
        scenario = self.message.scene.cast.pack.catalogue[resource].scenario
        return resource in term.names("resource") or scenario in term.names("scenario")

    def _antecedent(self, pronoun: Term) -> str | None:
        """A bystander's „he“ is clear only while the sentence has named one side."""
        named = set()
        term = pronoun.before
        while term:
            if term.mention and (side := self.of(term)):
                named.add(side)
            term = term.before
        return named.pop() if len(named) == 1 else None

    def _fits(self, term: Term, side: str) -> bool:
        if side == self.message.red_hand and (term.names("master") or term.has(Cue.MASTER)):
            return term.cases != {"other"}  # "Baly, ..." only addresses him.
        faction = self.message.scene.factions.get(side)
        return side in term.names("player") or faction in term.names("faction")


def subject_of(sides: Sides, verb: Term, clause: Clause) -> str | None:
    """Who does it, or whose victory it is. A verb with no side for a subject is about a soldier."""
    if verb.person in ("me", "you"):
        return sides.own if verb.person == "me" else sides.other(sides.own)
    parties = _parties(sides, verb, clause)
    if verb.person is None and verb.before in parties and _is_possessive(verb.before, verb):
        return sides.of(verb.before)
    for term in parties:
        if _can_be_subject(term, verb) and not _is_lost_to(sides, term, verb, clause):
            return sides.of(term)
    for term in parties:
        if term.follows(Cue.AGAINST, Cue.WITH) or _is_attacked(term) or _is_object(term, verb):
            return sides.other(sides.of(term))
        if verb.person is None or _leads_army(term, verb):
            return sides.of(term)
    return _implied_subject(sides, verb, clause)


def _parties(sides: Sides, verb: Term, clause: Clause) -> list[Term]:
    """The words for a side that may go with the verb, nearest first."""

    def counts(term: Term) -> bool:
        placed = verb in (term.before, term.after) or term.follows(Cue.AGAINST, Cue.WITH)
        return (
            bool(sides.of(term)) and (placed or not term.is_stray) and not _is_heading(sides, term)
        )

    at = clause.terms.index(verb)
    places = sorted(range(len(clause.terms)), key=lambda place: abs(place - at))
    return [clause.terms[place] for place in places if counts(clause.terms[place])]


def _is_heading(sides: Sides, term: Term) -> bool:
    """The Bitė of „Aras – Bitė“ only names the battle."""
    dash = term.before
    if dash is None or dash.key != "-" or dash.before is None or not dash.before.names("player"):
        return False
    return sides.of(dash.before) == sides.other(sides.of(term))


def _is_possessive(term: Term | None, noun: Term) -> bool:
    """„Mūsų pergalė“ and „įrašyk man pralaimėjimą“, but not „Jogailos sutriuškintas“."""
    if term is None or noun.has(Cue.BEATEN):
        return False
    return term.cases == {"genitive"} or (term.is_pronoun and term.cases == {"dative"})


def _can_be_subject(term: Term, verb: Term) -> bool:
    if term.follows(Cue.AGAINST, Cue.WITH, Cue.CONGRATULATE) or _is_attacked(term):
        return False
    if term.before and term.before.has(Cue.PLAYED) and term.before.person is None:
        return verb.person is not None  # "Played Kazys and beat him"
    if term.has(Cue.ATTACKER, Cue.DEFENDER):
        return True
    if verb.has(Cue.BEAT):
        return is_nominative(term, verb) and (verb.person is not None or term.start < verb.start)
    return "nominative" in term.cases or term.has(Cue.MASTER)


def _is_lost_to(sides: Sides, term: Term, verb: Term, clause: Clause) -> bool:
    """In „Aras prašė perduoti, kad pralaimėjo neo404“ the name that cannot decline is a dative."""
    if not (verb.has(Cue.LOST) and term.start > verb.start and "dative" in term.cases):
        return False
    earlier = (each for each in clause.sentence.terms if each.start < verb.start)
    return sides.other(sides.of(term)) in map(sides.of, earlier)


def _is_attacked(term: Term) -> bool:
    """As in "my attack on Rūta"."""
    return (
        term.before is not None
        and term.before.has(Cue.TOWARDS)
        and term.before.follows(Cue.ASSAULT)
    )


def _is_object(term: Term, verb: Term) -> bool:
    if verb.has(Cue.BEAT):
        by_order = verb.person is None and term.start > verb.start  # English, and infinitives
        return by_order or not term.cases.isdisjoint({"accusative", "dative"})
    if verb.has(Cue.BEATEN):
        return "genitive" in term.cases and (term.after is verb or term.start > verb.start)
    return verb.has(Cue.LOST) and "dative" in term.cases


def _leads_army(term: Term, verb: Term) -> bool:
    """„Mano pajėgos laimėjo“, „Arūno kazokai laimėjo“."""
    army = term.after is not None and (
        term.after.has(Cue.ARMY) or bool(term.after.names("faction"))
    )
    return army and "genitive" in term.cases and term.start < verb.start


def _implied_subject(sides: Sides, verb: Term, clause: Clause) -> str | None:
    """For a clause that names nobody: „Nugalėtojas: Jogaila“, „Pergalė!“, „... ir pralaimėjo“."""
    label = verb.after.after if verb.after and verb.after.key in (":", "-") else None
    is_tally = label and label.after and label.after.number is not None
    if not is_tally and (labelled := sides.of(label)):
        return labelled
    if verb.has(Cue.FAVOUR) or clause.has(Cue.ASKING):
        return None
    if verb.person is None:
        if any(term.is_unknown and term.start > verb.start for term in clause.terms):
            return None  # „Pergalė išslydo“
        if (
            verb.has(Cue.BEATEN)
            and verb.before
            and not (verb.before.is_mark or verb.follows(Cue.PLAIN))
        ):
            return None  # „Leitenantas nukautas“
        return sides.other(sides.own) if clause.sentence.has(Cue.CONGRATULATE) else sides.own
    if any(term.is_unknown and term.start < verb.start for term in clause.terms):
        return None
    earlier = [term for term in clause.sentence.terms if term.start < clause.terms[0].start]
    subjects = [t for t in earlier if "nominative" in t.cases and not _is_governed(t)]
    return next(filter(None, map(sides.of, reversed(subjects))), None)


def _is_governed(term: Term) -> bool:
    """A name that cannot decline shows by its place that it is no subject: „nugalėjo neo404“."""
    if term.follows(Cue.WITH, Cue.AGAINST):
        return True
    return term.follows(Cue.BEAT, Cue.LOST) and "dative" in term.cases
