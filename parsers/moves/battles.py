"""Which of the turn's battles a message is about."""

from collections.abc import Iterator

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import Message
from parsers.moves.terms import Term
from parsers.moves.verdicts import OUTCOMES, Sides, subject_of

_REPORTING = (*OUTCOMES, Cue.BATTLE, Cue.PLAYED, Cue.AGAINST)


def all_battles(message: Message) -> list[Sides]:
    """Those that still wait for a result come first."""
    battles = sorted(message.scene.battles, key=lambda battle: not battle.undecided)
    return [Sides(message, b, b.attacker, b.defender) for b in battles if b.defender]


def fitting_battles(message: Message, clauses: list[Clause]) -> tuple[list[Sides], list[Term]]:
    """The battles that fit, and the names that chose them.

    A name in the report proper must fit. Any other name only helps to choose.
    """
    battles = all_battles(message)
    named = [(term, clause) for clause in clauses for term in clause.terms if _is_name(term)]
    binding = list({t.typed: t for t, clause in named if _is_binding(t, clause)}.values())
    for term in binding:
        battles = [sides for sides in battles if _is_in(sides, term)]
    own = [sides for sides in battles if sides.own]
    if _speaks_for_himself(message, clauses, binding):
        battles = own
    elif own and not message.by_master:
        battles = own
    hints = list({term.typed: term for term, _ in named}.values())
    near = {t.typed: t for t, clause in named if clause.sentence.has(*OUTCOMES)}.values()
    for group in (near, hints):
        fits = [sum(_is_in(sides, term) for term in group) for sides in battles]
        best = max(fits, default=0)
        battles = [sides for sides, fit in zip(battles, fits, strict=True) if fit == best]
    if len(battles) > 1 and message.has(Cue.CORRECTION):
        # What he is correcting is set aside, but it still names the battle.
        recalled = {t.typed: t for t in message.terms if t.is_sure_name and not t.cues}.values()
        battles = [s for s in battles if all(_is_in(s, term) for term in recalled)] or battles
    if len(battles) == 2:
        battles = [sides for sides in battles if all(_roles(sides, clauses))] or battles
    return battles, [term for term in hints if any(_is_in(sides, term) for sides in battles[:2])]


def _is_name(term: Term) -> bool:
    if term.mention:
        return not term.cues or term.precedes(Cue.BATTLE)
    return (
        term.is_unknown
        and term.looks_like_a_name
        and term.follows(Cue.AGAINST)
        or term.has(Cue.NEUTRAL)
    )


def _is_binding(term: Term, clause: Clause) -> bool:
    reports = clause.has(*_REPORTING) or any(each.pair for each in clause.terms)
    if term.is_unknown:
        return clause.has(Cue.WON, Cue.BEAT, Cue.LOST, Cue.BATTLE, Cue.PLAYED)
    if term.names("resource"):
        return reports and term.is_sure_name
    if not term.names("player") or term.mention is None:
        return False
    if term.follows(Cue.AGAINST):
        return True
    return reports and term.is_sure_name and term.cases != {"other"}


def _is_in(sides: Sides, term: Term) -> bool:
    if term.has(Cue.NEUTRAL):
        return sides.battle.neutral
    players = term.names("player")
    if sides.attacker in players or sides.defender in players:
        return True
    return term.mention is not None and (sides.is_stake(term) or sides.of(term) is not None)


def _speaks_for_himself(message: Message, clauses: list[Clause], binding: list[Term]) -> bool:
    """He says "I won", or names an opponent and nobody for him to be against."""
    verbs = (
        term for clause in clauses for term in clause.terms if term.has(Cue.WON, Cue.BEAT, Cue.LOST)
    )
    if any(verb.person == "me" for verb in verbs):
        return True
    if any(t.is_pronoun and t.person == "other" and "nominative" in t.cases for c in clauses for t in c.terms):
        return False
    players = [term for term in binding if term.names("player")]
    opponents = [term for term in players if term.follows(Cue.AGAINST, Cue.WITH)]
    return bool(opponents) and len(opponents) == len(players) == 1


def _roles(sides: Sides, clauses: list[Clause]) -> Iterator[bool]:
    """Whether each word about who attacked, or whose the resource was, is true of this battle."""
    for clause in clauses:
        for term in clause.terms:
            if term.has(Cue.ATTACKED, Cue.DEFENDED) and (who := subject_of(sides, term, clause)):
                yield (who == sides.attacker) == term.has(Cue.ATTACKED)
            elif "genitive" in term.cases and term.after and (owner := sides.of(term)):
                if term.after.has(Cue.ASSAULT):
                    yield owner == sides.attacker
                elif sides.is_stake(term.after):
                    yield owner == sides.defender
            elif sides.own is None and term.after and term.after.key == "-":
                # The battle list's own way to name a battle: attacker – defender.
                if sides.of(term) and sides.of(term.after.after):
                    yield sides.of(term) == sides.attacker
