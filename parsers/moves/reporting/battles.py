"""Which of the turn's battles a message is about."""

from collections.abc import Iterator
from itertools import takewhile

from parsers.moves.clauses import Clause, Sentence
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import MOST_CANDIDATES, AnalysedMessage
from parsers.moves.reporting.sides import Sides, subject_of
from parsers.moves.terms import Term, distinct
from rules.facts.battle import Battle


def own_battles(message: AnalysedMessage) -> list[Sides]:
    return battles_of(message, {message.side})[:MOST_CANDIDATES]


def battles_of(message: AnalysedMessage, players: set[str] | None) -> list[Sides]:
    """Those of some players, or of all. Those that still wait for a result come first."""

    def wanted(battle: Battle) -> bool:
        return players is None or battle.attacker in players or battle.defender in players

    battles = sorted(filter(wanted, message.scene.battles), key=lambda b: not b.undecided)
    return [Sides(message, b, b.attacker, b.defender) for b in battles if b.defender]


def fitting_battles(
    message: AnalysedMessage, clauses: list[Clause]
) -> tuple[list[Sides], list[Term]]:
    """The battles that fit, and the names that chose them.

    A name in the report proper must fit. Any other name only helps to choose.
    """
    named = [(term, clause) for clause in clauses for term in clause.terms if _is_name(term)]
    binding = _binding(message, clauses, named)
    battles = _bound(message, binding, _speaks_for_himself(clauses, binding))
    near = distinct(t for t, c in named if c.sentence.has(*OUTCOMES) or _has_figures(c.sentence))
    hints = distinct(term for term, _ in named)
    recalled = distinct(
        t for c in message.clauses if _is_recalled(message, c) for t in c.terms if t.is_sure_name
    )
    # Whoever is spoken to before the news is the opponent; after it, he may be the next one.
    opening = takewhile(lambda term: not (term.pair or term.has(*OUTCOMES)), message.terms)
    addressed = distinct(term for term in message.rivals(opening) if "other" in term.cases)
    for group in (near, hints, recalled, addressed):
        if len(battles) > 1 and group:
            fits = [sum(_is_in(sides, term) for term in group) for sides in battles]
            best = max(fits)
            battles = [sides for sides, fit in zip(battles, fits, strict=True) if fit == best]
    for said in (clauses, [clause for clause in clauses if clause.sentence.has_pair]):
        if len(battles) == 2:
            battles = [sides for sides in battles if all(_roles(sides, said))] or battles
    return battles, [term for term in hints if any(_is_in(sides, term) for sides in battles[:2])]


def _binding(
    message: AnalysedMessage, clauses: list[Clause], named: list[tuple[Term, Clause]]
) -> list[Term]:
    # Beside a score of his own, congratulations are for somebody else.
    scored = any(clause.has_pair for clause in clauses)
    asides = {c for c in clauses if scored and c.has(Cue.CONGRATULATE) and not c.sentence.has_pair}
    binding = distinct(t for t, clause in named if _is_binding(t, clause) and clause not in asides)
    if binding or _speaks_for_himself(clauses, binding):
        return binding
    # With no word of his own part, the players beside the figures are the ones who played.
    beside = message.rivals(term for term, clause in named if _has_figures(clause.sentence))
    return distinct(term for term in beside if term.is_sure_name and term.cases != {"other"})


def _has_figures(sentence: Sentence) -> bool:
    return sentence.has_pair or sum(term.key.isdigit() for term in sentence.terms) > 1


def _is_recalled(message: AnalysedMessage, clause: Clause) -> bool:
    """What he corrects or quotes, or a defeat that he has now avenged, names the opponent."""
    avenged = (
        clause.has(Cue.EARLIER) and clause.following is not None and clause.following.has(Cue.NOW)
    )
    return avenged or message.has(Cue.CORRECTION) or clause.has(Cue.WROTE, Cue.SAID)


def _bound(message: AnalysedMessage, binding: list[Term], only_own: bool) -> list[Sides]:
    """The battles that all these names fit: the author's own, if any of his do."""

    def fitting(battles: list[Sides]) -> list[Sides]:
        return [sides for sides in battles if all(_is_in(sides, term) for term in binding)]

    own = fitting(own_battles(message))
    if only_own or (own and not message.by_master):
        return own
    players = {name for term in binding for name in term.names("player")}
    return fitting(battles_of(message, players or None))


def _is_name(term: Term) -> bool:
    if term.names("player") and term.before and term.before.is_mine and not term.is_sure_name:
        return False  # „Mano Zero“ is a soldier, though zero9 plays.
    if term.mention:
        # Someone who is spoken to in passing („..., Dariau“) need not be the opponent.
        addressed = term.names("player") and term.cases == {"other"} and term.start > 0
        is_title = term.typed.istitle() and (term.before is not None or term.precedes(Cue.WITH))
        return not addressed and (not term.cues or is_title or term.precedes(Cue.BATTLE))
    stranger = term.is_unknown and term.looks_like_a_name and term.follows(Cue.AGAINST)
    return stranger or term.has(Cue.NEUTRAL, Cue.MASTER) or _is_battle_number(term)


def _is_battle_number(term: Term) -> bool:
    """As the battle list gives it: „mūšis 3.2“."""
    placed = (
        term.before is None
        or term.follows(Cue.BATTLE, Cue.ABBREVIATION)
        or term.precedes(Cue.BATTLE)
    )
    return placed and "." in term.key and term.key[0].isdigit()


def _is_binding(term: Term, clause: Clause) -> bool:
    if _is_battle_number(term):
        return term.follows(Cue.BATTLE)
    if term.is_unknown:
        return clause.has(*OUTCOMES, Cue.BATTLE, Cue.PLAYED)
    if term.names("player") and term.follows(Cue.AGAINST):
        return True
    reports = clause.has(*OUTCOMES, Cue.BATTLE, Cue.PLAYED, Cue.AGAINST) or clause.has_pair
    reports = reports and term.cases != {"other"}
    return reports and term.is_sure_name and bool(term.names("resource") or term.names("player"))


def _is_in(sides: Sides, term: Term) -> bool:
    if term.has(Cue.NEUTRAL):
        return sides.battle.neutral
    if term.key == sides.battle.number:
        return True
    players = term.names("player")
    if sides.attacker in players or sides.defender in players:
        return True
    return sides.is_stake(term) or sides.of(term) is not None


def _speaks_for_himself(clauses: list[Clause], binding: list[Term]) -> bool:
    """He says „I won“, or names an opponent and nobody for him to be against."""
    terms = [term for clause in clauses for term in clause.terms]
    if any(term.person == "me" and term.has(Cue.WON, Cue.BEAT, Cue.LOST) for term in terms):
        return True
    if any(t.person == "me" and "accusative" in t.cases and t.precedes(Cue.BEAT) for t in terms):
        return True
    if any(t.is_pronoun and t.person == "other" and "nominative" in t.cases for t in terms):
        return False
    players = [term for term in binding if term.names("player")]
    return len(players) == 1 and players[0].follows(Cue.AGAINST, Cue.WITH)


def _roles(sides: Sides, clauses: list[Clause]) -> Iterator[bool]:
    """Whether each word about who attacked, or whose the resource was, is true of this battle."""
    for clause in clauses:
        for term in clause.terms:
            if term.has(Cue.ATTACKED, Cue.DEFENDED) and (who := subject_of(sides, term, clause)):
                yield (who == sides.attacker) == term.has(Cue.ATTACKED)
            elif term.has(Cue.ATTACKER, Cue.DEFENDER) and (who := _bearer(sides, term, clause)):
                yield sides.of(term) == who
            elif term.after and (side := sides.of(term)):
                yield from _role_of(sides, side, term, term.after)


def _bearer(sides: Sides, role: Term, clause: Clause) -> str | None:
    """„Gynėjas buvo jis“, „kaip gynėjas“."""
    if not (clause.has(*OUTCOMES) or clause.has_pair or clause.strays):
        named = (t for t in clause.terms if t is not role and "nominative" in t.cases)
        if who := next(filter(None, map(sides.of, named)), None):
            return who
    return sides.own if role.follows(Cue.ASKING) else None


def _role_of(sides: Sides, side: str, term: Term, after: Term) -> Iterator[bool]:
    if "genitive" in term.cases and after.has(Cue.ASSAULT):
        yield side == sides.attacker
    elif "genitive" in term.cases and sides.is_stake(after):
        yield side == sides.defender
    elif after.key == "-" and sides.of(after.after) and (sides.message.by_master or not sides.own):
        yield side == sides.attacker  # As in the battle list: attacker – defender.
