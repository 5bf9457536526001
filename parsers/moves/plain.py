"""Messages that hold nothing but a move in its barest form, which are read without the model.

Such forms must be read always, and not just very likely.
"""

import re

from parsers.moves.cues import Cue
from parsers.moves.guesses import Guess
from parsers.moves.message import AnalysedMessage
from parsers.moves.scores import is_score
from parsers.moves.terms import Term
from parsers.moves.views import BattleView, Role, list_battle_views, list_target_views
from rules.facts.readings import Attack, Deflect, Result, Withdraw

_ATTACK = re.compile(r"A&?(R|OR(&OR)?)")
"""„I attack“ and a resource, or an owner and a resource, and perhaps „and“ a second of each."""
_BESIDE_ANY = (Cue.RESOURCE, Cue.POLITE)
_BESIDE_A_PLAN = (*_BESIDE_ANY, Cue.TURN, Cue.AS_WELL, Cue.INSTEAD, Cue.CORRECTION)
_BESIDE_A_REPORT = (*_BESIDE_ANY, Cue.BATTLE, Cue.RESULT, Cue.AGAINST)
_FILLERS = (",", ":", "-", "dar", "del", "zaideja", "for", "player", "the")


def plain_move(message: AnalysedMessage) -> Guess | None:
    """Returns the move, if the message has one of these forms and each name fits one thing."""
    if any(sentence.question for sentence in message.sentences):
        return None
    forms = _attack, _withdrawal, _deflection, _report, _score_line
    return next(filter(None, (form(message) for form in forms)), None)


def _attack(message: AnalysedMessage) -> Guess | None:
    """Reads „Puolu žaidėją Arą, resursą „Forpostas““."""
    terms = _telling(message, _BESIDE_A_PLAN) if message.has(Cue.ATTACK) else []
    if not _ATTACK.fullmatch("".join(map(_letter, terms))):
        return None
    names = [term for term in terms if _letter(term) in "OR"]
    views, chosen = list_target_views(message), []
    for at in range(0, len(names), 2):
        named = set(names[at : at + 2])
        fitting = [v for v in views if named <= {*v.terms(Role.OWNER, Role.NEUTRAL, Role.RESOURCE)}]
        if len(fitting) != 1 or len(fitting[0].targets) > 1:
            return None
        chosen += fitting
    return Guess(Attack(targets=tuple(view.targets[0] for view in chosen)), 1, tuple(chosen))


def _withdrawal(message: AnalysedMessage) -> Guess | None:
    """Reads „Šį ėjimą nieko nepuolu“."""
    match _telling(message, _BESIDE_A_PLAN) if message.has(Cue.TURN) else []:
        case [term] if term.says(Cue.WITHDRAW) or (term.denies(Cue.ATTACK) and term.person == "me"):
            return Guess(Withdraw(), 1, ())
    return None


def _deflection(message: AnalysedMessage) -> Guess | None:
    """Reads „Naudoju resursą „Apgaulingas planavimas““, and perhaps „tegul renkasi kitą“."""
    terms = _telling(message, (*_BESIDE_A_PLAN, Cue.DEFLECT)) if message.has(Cue.USE) else []
    match [term for term in terms if term.key != "tegul"]:
        case [verb, card] if verb.says(Cue.USE) and verb.person == "me" and card.is_exact:
            return Guess(Deflect(), 1, ()) if message.names_ability(card, "deflection") else None
    return None


def _report(message: AnalysedMessage) -> Guess | None:
    """Reads „Mūšis prieš Arą dėl resurso „Forpostas“. Laimėjau 5:2“, in any order."""
    terms = _telling(message, (*_BESIDE_A_REPORT, Cue.DEFENDED))
    names = {term for term in terms if term.is_exact and not term.negated}
    match sorted((term for term in terms if term not in names), key=is_score):
        case [verb, score] if score.pair and is_score(score) and not verb.negated:
            low, high = sorted(score.pair)
        case _:
            return None
    own = verb.person == "me" and verb.has(Cue.WON, Cue.BEAT, Cue.LOST)
    if not (verb.has(Cue.DRAW) if low == high else own):
        return None
    views = [view for view in list_battle_views(message) if _is_meant(message, view, names)]
    return _result(views, (low, high) if verb.has(Cue.LOST) else (high, low))


def _is_meant(message: AnalysedMessage, view: BattleView, names: set[Term]) -> bool:
    """Tells whether it is the author's battle, and all that he says of it is so."""
    defences = [term for term in message.terms if term.has(Cue.DEFENDED)]
    if defences and (view.battle.defender != message.side or defences[0].person == "other"):
        return False
    return message.side in view.sides and names <= {*view.terms(Role.SECOND_SIDE, Role.STAKE)}


def _score_line(message: AnalysedMessage) -> Guess | None:
    """Reads „Aras - Bitė 5:2“."""
    match [term for term in message.terms if term.key not in (",", ":")]:
        case [one, dash, other, score] if dash.key == "-" and score.pair and is_score(score):
            pair = score.pair
        case _:
            return None
    views = [
        view
        for view in list_battle_views(message)
        if {view.roles.get(one), view.roles.get(other)} == {Role.FIRST_SIDE, Role.SECOND_SIDE}
    ]
    if not (views and one.names("player") and other.names("player")):
        return None
    return _result(views, pair if views[0].roles[one] is Role.FIRST_SIDE else pair[::-1])


def _result(views: list[BattleView], tally: tuple[int, int]) -> Guess | None:
    if len(views) != 1:
        return None
    battle = views[0].battle
    attacker, defender = battle.sides
    score = tally if views[0].sides[0] == attacker else tally[::-1]
    winner = attacker if score[0] > score[1] else defender
    result = Result(
        battle=battle.number, attacker=attacker, defender=defender, winner=winner, score=score
    )
    return Guess(result, 1, (views[0],), tally)


def _telling(message: AnalysedMessage, asides: tuple[Cue, ...]) -> list[Term]:
    """Returns the terms that may change what the message means."""
    return [term for term in message.terms if not _is_aside(term, asides)]


def _is_aside(term: Term, asides: tuple[Cue, ...]) -> bool:
    if term.key in _FILLERS and " " not in term.typed and not term.is_sure_name:
        return not term.negated
    if term.negated or term.is_exact or term.has(Cue.EARLIER, Cue.LATER, Cue.ATTACK, Cue.NEUTRAL):
        return False
    numbers_turn = term.count and (term.precedes(Cue.TURN) or term.follows(Cue.TURN))
    return bool(numbers_turn) or term.has(*asides)


def _letter(term: Term) -> str:
    """Returns the term's letter in the shape of an attack, or ? if it has none."""
    if term.negated:
        return "?"
    if term.is_exact:
        return "O" if term.names("player") else "R" if term.names("resource") else "?"
    if term.has(Cue.ATTACK) and term.person == "me" and not term.has(Cue.FORECAST):
        return "A"
    return "O" if term.has(Cue.NEUTRAL) else "&" if term.has(Cue.AND) else "?"
