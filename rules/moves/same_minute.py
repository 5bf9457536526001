"""B3: nothing orders a post against a private message within one minute.

They count in the order in which they were learnt, and the master is told where that matters.
"""

from itertools import takewhile

from rules.facts.readings import Attack, Deflect, Result, Withdraw
from rules.facts.source import minute
from rules.state.campaign import Campaign
from rules.state.outcomes import Outcome, Referred


def move_in_doubt(state: Campaign) -> Outcome | None:
    """The latest move, or one that it ties with, if the other order would end differently."""
    outcomes = reversed(state.outcomes)
    latest = next(outcomes)
    for other in takewhile(lambda outcome: _moment(outcome) == _moment(latest), outcomes):
        channels = {latest.source.channel, other.source.channel}
        waiting = isinstance(latest.verdict, Referred) or isinstance(other.verdict, Referred)
        if channels == {"pm", "post"} and not waiting:
            for one, another in ((latest, other), (other, latest)):
                if _would_undo(one, another):
                    return one
    return None


def _moment(outcome: Outcome) -> tuple[str, int]:
    return outcome.phase, minute(outcome.source.at)


def _would_undo(one: Outcome, other: Outcome) -> bool:
    same_author = one.author == other.author
    match one.reading, other.reading:
        case Deflect(), Attack(targets=targets):
            return one.phase == "open" and any(target.player == one.author for target in targets)
        case Withdraw(), Attack():
            return same_author
        case Result() as mine, Result() as also:
            return same_author and mine.battle == also.battle and mine.winner != also.winner
        case _:
            return False
