"""What a chosen reading carries besides its meaning: its words, its turn, the battle answered."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, OUTCOMES, Cue
from parsers.moves.guesses import Guess
from parsers.moves.message import AnalysedMessage, evidence
from parsers.moves.moods import Mood, having, plain_moods
from parsers.moves.terms import Term
from parsers.moves.turns import named_turn
from parsers.moves.views import Role, list_battle_views, list_target_views
from rules.facts.readings import Attack, Confirm, Dispute, Join, Reading, Result, Target

_ANSWERS = (Cue.CONFIRM, Cue.AGREE, Cue.DISPUTE, Cue.WRONG)
TELLING = {
    "attack": INTENT,
    "withdraw": (Cue.WITHDRAW, Cue.CANCEL, Cue.PASS, Cue.ATTACK),
    "deflect": (Cue.DEFLECT, Cue.USE, Cue.ABILITY),
    "result": (*OUTCOMES, Cue.HELD, Cue.TOOK, Cue.CEDED, Cue.FAVOUR, Cue.PLUS),
    "confirm": _ANSWERS,
    "dispute": _ANSWERS,
    "join": (Cue.JOIN, Cue.PLAY),
}
"""The cues that show each kind of move."""
_SHOWN = set(Role) - {Role.OWNERS_OTHER_RESOURCE, Role.FOR_FIRST_SIDE, Role.FOR_SECOND_SIDE}


def grounds(message: AnalysedMessage, guess: Guess) -> list[Term]:
    """Returns the names, cues and figures of a guess, or else all that the model had to go on."""
    kind = guess.reading.kind
    found = [term for view in guess.views for term in view.terms(*_SHOWN)]
    found += [term for term in message.terms if term.has(*TELLING.get(kind, ()))]
    if kind == "result":
        stated = {*guess.tally} - {None}
        found += [t for t in message.terms if t.number in stated or (t.pair and stated)]
    if kind == "deflect":
        found += [term for term in message.terms if message.names_ability(term, "deflection")]
    return found or message.terms


def detailed(message: AnalysedMessage, guess: Guess) -> Reading:
    """Returns the guess's move with its evidence and details."""
    move, terms = guess.reading, grounds(message, guess)
    details: dict[str, object] = {}
    meant: list[str | None] = []
    if isinstance(move, Attack):
        meant = [name for target in move.targets for name in (target.player, target.resource)]
        turn = named_turn(message, having(plain_moods(message), Mood.MEANT))
        details = {"turn": turn and turn.count, **_relation(message, move, guess)}
        terms = [*terms, turn] if turn else terms
    elif isinstance(move, Result):
        battle = next(each for each in message.scene.battles if each.number == move.battle)
        meant = [*battle.sides, battle.resource]
    elif isinstance(move, Join):
        meant = [move.faction]
    elif isinstance(move, Confirm | Dispute):
        details["battle"], names = _answered_battle(message)
        terms = terms + names
    return move.but(**details, evidence=evidence(terms, meant))


def _relation(message: AnalysedMessage, attack: Attack, guess: Guess) -> dict[str, object]:
    """Returns how the attack stands to the author's earlier one (F1)."""
    named = {term for view in guess.views for term in view.terms(Role.RESOURCE, Role.SCENARIO)}
    given_up = _given_up(message, attack, named)
    clauses = having(plain_moods(message), Mood.MEANT)
    if given_up or any(clause.has(Cue.INSTEAD, Cue.INSTEAD_OF) for clause in clauses):
        return {"relation": "instead", "instead_of": given_up}
    adds = any(s.has(Cue.AS_WELL) and not named.isdisjoint(s.terms) for s in message.sentences)
    # „Puolu ir X“, with nothing for the „ir“ to join.
    dangles = any(term.has(Cue.ATTACK) and term.precedes(Cue.AND) for term in message.terms)
    return {"relation": "as_well"} if adds or (dangles and len(attack.targets) == 1) else {}


def _given_up(message: AnalysedMessage, attack: Attack, named: set[Term]) -> Target | None:
    dropped = {term for clause in message.clauses if _gives_up(clause) for term in clause.terms}
    for view in list_target_views(message) if dropped else ():
        owners = dropped.intersection(view.owners)
        resources = dropped.intersection(view.terms(Role.RESOURCE))
        singled_out = owners or ("only copy" in view.facts and not resources <= named)
        if resources and singled_out and view.targets[0] not in attack.targets:
            return view.targets[0]
    return None


def _gives_up(clause: Clause) -> bool:
    refuses = clause.saying(Cue.INSTEAD_OF, Cue.INSTEAD, Cue.CANCEL, Cue.WITHDRAW)
    return bool(refuses or clause.denying(*INTENT))


def _answered_battle(message: AnalysedMessage) -> tuple[str | None, list[Term]]:
    """Returns the one battle that the names single out, and those names."""
    for view in list_battle_views(message)[:1]:
        named = view.terms(Role.FIRST_SIDE, Role.SECOND_SIDE, Role.STAKE, Role.BATTLE_NUMBER)
        named = [t for t in named if not t.is_stray and message.author not in t.names("player")]
        if named and "best" in view.facts:
            return view.battle.number, named
    return None, []
