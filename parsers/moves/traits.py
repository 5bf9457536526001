"""What the model is told of each term and of the whole message. No trait is anybody's name.

A change here, in the views or in the built-in vocabulary calls for new weights.
"""

from collections.abc import Iterator
from functools import lru_cache

from parsers.moves.message import AnalysedMessage
from parsers.moves.moods import plain_moods
from parsers.moves.terms import Term
from parsers.moves.words import fold

SPELLING, SENSE = "~", "#"
"""The first character of a trait that comes from a word's letters, or from the vocabulary."""
_GRAM = 4
_LONGEST_WORD = 24
_HIGHEST_NUMBER = 13


def message_traits(message: AnalysedMessage) -> list[str]:
    stage = "planning" if message.in_planning else "reporting" if message.in_reporting else "other"
    author = "player" if message.by_player else "master" if message.by_master else "stranger"
    own = sum(message.side in battle.sides for battle in message.scene.battles)
    return [
        f"stage {stage}",
        f"private {message.private}",
        f"by {author}" if stage != "other" else f"in {message.scene.phase}",
        f"own battles {min(own, 2)}",
        *(f"answers {cue}" for cue in sorted(message.answers)),
        *(["may deflect"] if message.author_has("deflection") else []),
        *(["may attack twice"] if message.author_has("double_attack") else []),
    ]


def term_traits(message: AnalysedMessage) -> list[list[str]]:
    """Returns the traits of each of the message's terms."""
    moods = {term: mood for clause, mood in plain_moods(message).items() for term in clause.terms}
    asked = {term for each in message.sentences if each.question for term in each.terms}
    found = []
    for term in message.terms:
        traits = [term.part, *_sense(term), *_figures(term, message.scene.turn)]
        if term.mention:
            traits += _name(message, term)
        if not (term.is_name or term.taught or term.pair or term.key.isdigit()):
            traits += _spelling(term.typed if term.key.isalnum() else term.key)
        if term in moods:
            traits.append(moods[term].name)
        if term.looks_like_a_name and not term.mention:
            traits.append("capital")
        traits += ["first"] * (term.before is None) + ["last"] * (term.after is None)
        found.append(traits + ["question"] * (term in asked))
    return found


def whole_word(key: str) -> str:
    """Returns the trait that only this word has."""
    return f"{SPELLING}<{key}>"


@lru_cache(maxsize=1 << 12)
def _spelling(typed: str) -> tuple[str, ...]:
    pieces = []
    for word in typed.split():
        key = f"<{fold(word)[:_LONGEST_WORD] or word}>"
        pieces += [key, key[:6], key[-3:]]
        pieces += [key[at : at + _GRAM] for at in range(len(key) - _GRAM + 1)]
    return tuple(SPELLING + piece for piece in dict.fromkeys(pieces))


def _sense(term: Term) -> Iterator[str]:
    for cue in sorted(term.cues):
        yield f"{SENSE}not {cue}" if term.negated else SENSE + cue
    if term.person:
        yield f"{SENSE}{'pronoun' if term.cases else 'verb'} {term.person}"
    if term.negated:
        yield "negated"
    if term.sounds_like_own_verb:
        yield "own ending"
    yield from sorted(term.cases) if len(term.cases) < 5 else ["any case"]


def _figures(term: Term, turn: int) -> Iterator[str]:
    if term.pair:
        first, second = term.pair
        yield "pair"
        yield "tie" if first == second else "falling" if first > second else "rising"
        # A score above ten is rare in the examples, and is still a score.
        highest = 10 if min(term.pair) < 6 and max(term.pair) < 16 else 2 * _HIGHEST_NUMBER
        yield f"pair up to {min(max(term.pair), highest) // 3}"
        yield "pair with " + next((mark for mark in ":-/" if mark in term.typed), "words")
        yield from ["leading zero"] * (term.typed[-2:-1] == "0")
    elif term.number is not None:
        yield "number"
        yield f"number {min(term.number, _HIGHEST_NUMBER)}"
    elif term.ordinal:
        yield "ordinal"
    if term.count:
        yield f"turn {(term.count > turn) - (term.count < turn)}"


def _name(message: AnalysedMessage, term: Term) -> Iterator[str]:
    assert term.mention
    yield "sure" if term.is_sure_name else "part" if term.is_exact else "guess"
    yield from (f"names {kind}" for kind in term.mention.names)
    players, resources = term.names("player"), term.names("resource")
    facts = {
        "author": message.author in players,
        "the red hand": message.red_hand in players,
        "two players": len(players) > 1,
        "own faction": message.faction in term.names("faction"),
        "in hand": any(name in message.hand for name in resources),
        "free": any(name in message.scene.neutral for name in resources),
        "deflection": message.names_ability(term, "deflection"),
        "before his resource": bool(term.after and _holds(message, term, term.after)),
        "after its holder": bool(term.before and _holds(message, term.before, term)),
        "double attack": message.names_ability(term, "double_attack"),
    }
    yield from (fact for fact, holds in facts.items() if holds)


def _holds(message: AnalysedMessage, player: Term, resource: Term) -> bool:
    hands = (message.scene.hands.get(name, ()) for name in player.names("player"))
    return any(name in hand for hand in hands for name in resource.names("resource"))
