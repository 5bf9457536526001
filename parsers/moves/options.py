"""The readings that a message's views allow, and which of the model's outputs speak for each."""

from enum import IntEnum, auto
from itertools import combinations
from typing import NamedTuple

from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.moods import Mood, having, plain_moods
from parsers.moves.views import BattleView, FactionView, TargetView, View


class Output(IntEnum):
    """What the model says of a view. Each kind of view uses only its own few."""

    CHATTER = 0
    UNCLEAR = auto()
    WITHDRAW = auto()
    DEFLECT = auto()
    CONFIRM = auto()
    DISPUTE = auto()
    JOIN = auto()
    JOIN_AS = auto()
    SOLE_TARGET = auto()
    ONE_OF_TWO = auto()
    FIRST_WON = auto()
    SECOND_WON = auto()
    DRAWN = auto()


class Option(NamedTuple):
    """One possible reading. Its weight is the sum of this output over these views."""

    output: Output
    views: tuple[int, ...]


_OUTPUTS: dict[type[View], tuple[Output, ...]] = {
    View: tuple(Output)[: Output.JOIN],
    FactionView: (Output.JOIN_AS,),
    TargetView: (Output.SOLE_TARGET,),
    BattleView: (Output.FIRST_WON, Output.SECOND_WON, Output.DRAWN),
}


def _uses_a_taught_verb(message: AnalysedMessage) -> bool:
    """Tells whether the author plainly uses a word that the master has said to be a move."""
    if not any(term.taught for term in message.terms) or message.has(Cue.FRIENDLY):
        return False
    return any(
        term.taught and (term.person == "me" or any(each.is_name for each in clause.terms))
        for clause in having(plain_moods(message), Mood.MEANT)
        for term in clause.saying(Cue.ATTACK, *OUTCOMES)
    )


def list_options(message: AnalysedMessage, views: list[View]) -> list[Option]:
    options = [Option(out, (at,)) for at, view in enumerate(views) for out in _OUTPUTS[type(view)]]
    if _uses_a_taught_verb(message):
        options.remove(Option(Output.CHATTER, (0,)))
    if message.may_join:
        options.append(Option(Output.JOIN, (0,)))
    targets = [at for at, view in enumerate(views) if isinstance(view, TargetView)]
    return options + [Option(Output.ONE_OF_TWO, pair) for pair in combinations(targets, 2)]
