"""Messages that hold nothing but a move in its barest form, which are read without the model.

Such forms must be read always, and not just very likely.
"""

import re

from parsers.moves.cues import Cue
from parsers.moves.guesses import Guess
from parsers.moves.message import AnalysedMessage
from parsers.moves.scores import is_score
from parsers.moves.terms import Term
from parsers.moves.views import Role, list_battle_views, list_target_views
from rules.facts.readings import Attack, Result, Withdraw

_SHAPE = re.compile(r"A&?OR(&OR)?")
"""„I attack“, an owner and a resource, and perhaps „and“ a second of each."""
_ASIDES = (Cue.TURN, Cue.RESOURCE, Cue.AS_WELL, Cue.INSTEAD, Cue.CORRECTION)
_FILLERS = (",", ":", "-", "dar")


def plain_attack(message: AnalysedMessage) -> Guess | None:
    """Returns the attack, if the message has that shape and each name fits one thing."""
    if not message.has(Cue.ATTACK) or any(sentence.question for sentence in message.sentences):
        return None
    terms = [term for term in message.terms if _letter(term)]
    if not _SHAPE.fullmatch("".join(map(_letter, terms))):
        return None
    names = [term for term in terms if _letter(term) in "OR"]
    views, chosen = list_target_views(message), []
    for owner, resource in zip(names[::2], names[1::2], strict=True):
        fitting = [
            view
            for view in views
            if view.roles.get(owner) in (Role.OWNER, Role.NEUTRAL)
            and view.roles.get(resource) is Role.RESOURCE
        ]
        if len(fitting) != 1:
            return None
        chosen += fitting
    return Guess(Attack(targets=tuple(view.targets[0] for view in chosen)), 1, tuple(chosen))


def plain_withdrawal(message: AnalysedMessage) -> Guess | None:
    """Returns the withdrawal, if the message only says „this turn I attack nobody“."""
    if not message.has(Cue.TURN) or any(sentence.question for sentence in message.sentences):
        return None
    match [term for term in message.terms if _letter(term) and not term.has(Cue.PLAIN)]:
        case [term] if term.says(Cue.WITHDRAW) or (term.denies(Cue.ATTACK) and term.person == "me"):
            return Guess(Withdraw(), 1, ())
    return None


def plain_score(message: AnalysedMessage) -> Guess | None:
    """Returns the result, if the message is only „Aras - Bitė 5:2“ and one battle is theirs."""
    match [term for term in message.terms if term.key not in (",", ":")]:
        case [one, dash, other, score] if dash.key == "-" and score.pair and is_score(score):
            names, pair = (one.names("player"), other.names("player")), score.pair
        case _:
            return None
    views = [
        view
        for view in list_battle_views(message)
        if {view.roles.get(one), view.roles.get(other)} == {Role.FIRST_SIDE, Role.SECOND_SIDE}
    ]
    if len(views) != 1 or not all(names) or message.sentences[-1].question:
        return None
    battle = views[0].battle
    attacker, defender = battle.sides
    points = pair if attacker in names[0] else pair[::-1]
    winner = attacker if points[0] > points[1] else defender
    result = Result(
        battle=battle.number, attacker=attacker, defender=defender, winner=winner, score=points
    )
    return Guess(result, 1, (views[0],), pair)


def _letter(term: Term) -> str:
    """Returns the term's letter in the shape: none if it changes nothing, and ? if it may."""
    if term.negated:
        return "?"
    if term.is_exact:
        return "O" if term.names("player") else "R" if term.names("resource") else "?"
    if term.has(Cue.ATTACK) and term.person == "me" and not term.has(Cue.FORECAST):
        return "A"
    if term.has(Cue.NEUTRAL, Cue.AND):
        return "O" if term.has(Cue.NEUTRAL) else "&"
    numbers_turn = term.count and term.precedes(Cue.TURN)
    is_aside = term.has(*_ASIDES) and not term.has(Cue.EARLIER, Cue.LATER)
    return "" if numbers_turn or is_aside or term.key in _FILLERS else "?"
