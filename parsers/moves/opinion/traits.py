"""A message as a bag of traits, none of which is anybody's name."""

from collections.abc import Iterator

from parsers.moves.message import AnalysedMessage
from parsers.moves.moods import plain_moods
from parsers.moves.reporting.battles import own_battles
from parsers.moves.reporting.sides import Sides
from parsers.moves.terms import Term

_STEM, _ENDING = 5, 3


def traits(message: AnalysedMessage) -> set[str]:
    """Changing these calls for new weights: `python -m tests.parsers.moves.train`."""
    stage = "planning" if message.in_planning else message.scene.phase
    author = "player" if message.by_player else "master" if message.by_master else "stranger"
    found = {
        f"{message.scene.phase} {'letter' if message.private else 'post'} by {author}",
        f"length {len(message.terms).bit_length()}",
        f"strays {message.strays.bit_length()}",
        *(f"answers {cue}" for cue in message.answers),
    }
    battles = own_battles(message)
    for clause, mood in plain_moods(message).items():
        previous, manner = "^", mood.name.lower()
        for term in clause.terms:
            if term.mention is None:
                found.update((f"{term.key[:_STEM]}-", f"-{term.key[-_ENDING:]}"))
            for label in _labels(message, term, battles):
                found.update((f"{stage} {label}", f"{manner} {label}", f"{previous} > {label}"))
            previous = label
    return found


def _labels(message: AnalysedMessage, term: Term, battles: list[Sides]) -> Iterator[str]:
    """At least one for every term."""
    if term.mention:
        yield _role(message, term, battles) + ("" if term.is_exact else "?")
    elif term.cues:
        denial, person = "not " if term.negated else "", f" {term.person}" if term.person else ""
        yield from (f"{denial}{cue}{person}" for cue in sorted(term.cues))
    elif term.pair:
        yield "pair"
    elif term.number is not None or term.ordinal:
        yield "ordinal" if term.ordinal else "number"
    else:
        yield term.person or ("own verb" if term.sounds_like_own_verb else "word")


def _role(message: AnalysedMessage, term: Term, battles: list[Sides]) -> str:
    if message.is_rival(term):
        return "@opponent" if any(sides.of(term) for sides in battles) else "@rival"
    if message.names_ability(term, "deflection") and message.author_has("deflection"):
        return "@deflection"
    if any(sides.is_stake(term) for sides in battles):
        return "@stake"
    assert term.mention
    return f"@{min(term.mention.names)}"
