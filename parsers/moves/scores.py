"""Adds up a battle's score from what the model takes each figure for."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum, auto

from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.terms import Term

_HIGHEST = 20
_HIGHEST_BONUS = 3
_LEAST_CHANCE = 0.002

Tally = tuple[int | None, int | None]
"""The points of a view's first and second side, as far as they have been stated."""
NO_TALLY: Tally = (None, None)


class Use(IntEnum):
    """What a figure is. Of a pair such as 2:5, it says whose the higher number is."""

    NOTHING = 0
    FIRSTS = auto()
    SECONDS = auto()
    EACH = auto()
    BONUS_TO_FIRST = auto()
    BONUS_TO_SECOND = auto()
    BONUS_TO_EACH = auto()


BONUSES = (Use.BONUS_TO_FIRST, Use.BONUS_TO_SECOND, Use.BONUS_TO_EACH)


def uses(term: Term) -> tuple[Use, ...]:
    """Returns what the term could be in a score, which for most terms is nothing."""
    if term.pair:
        if max(term.pair) > _HIGHEST:
            return ()
        return (Use.EACH,) if term.pair[0] == term.pair[1] else (Use.FIRSTS, Use.SECONDS)
    if term.number is None:
        return BONUSES if term.says(Cue.PAINTED, Cue.NO_PROXY) else ()
    if term.number > _HIGHEST:
        return ()
    return (Use.FIRSTS, Use.SECONDS, Use.EACH, *BONUSES * (0 < term.number <= _HIGHEST_BONUS))


def is_score(term: Term) -> bool:
    """Tells 5:2 from 18:30 and 9:05."""
    return bool(term.pair and uses(term)) and term.typed[-2] in ":-"


def counted(message: AnalysedMessage, tally: Tally, term: Term, use: Use) -> Tally:
    """Returns the tally after one more figure. Points replace earlier ones, and a bonus adds."""
    first, second = tally
    if use is Use.NOTHING:
        return tally
    if term.pair:
        low, high = sorted(term.pair)
        return (high, low) if use is Use.FIRSTS else (low, high)
    if use not in BONUSES:
        return (
            first if use is Use.SECONDS else term.number,
            second if use is Use.FIRSTS else term.number,
        )
    pack = message.scene.cast.pack
    bonus = term.number or (pack.painted_bonus if term.has(Cue.PAINTED) else pack.no_proxy_bonus)
    return (
        first if first is None or use is Use.BONUS_TO_SECOND else first + bonus,
        second if second is None or use is Use.BONUS_TO_FIRST else second + bonus,
    )


def tallies(
    message: AnalysedMessage, figures: Sequence[tuple[Term, Sequence[float]]]
) -> dict[Tally, float]:
    """Returns the chance of each final tally, given the chance of each use of each figure."""
    chances = {NO_TALLY: 1.0}
    for term, by_use in figures:
        after: dict[Tally, float] = defaultdict(float)
        for use in (Use.NOTHING, *uses(term)):
            for tally, chance in chances.items():
                if (both := chance * by_use[use]) >= _LEAST_CHANCE:
                    after[counted(message, tally, term, use)] += both
        chances = after
    return chances
