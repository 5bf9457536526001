"""What ought to be written now.

It is worked out afresh from the state, so nothing is missed after downtime and nothing stale
survives.
"""

from datetime import UTC, datetime

from rules.due.notices import briefings_due, notices_due, reminders_due, rulings_due
from rules.due.occasions import KIND_OF_STEP, Due
from rules.due.replies import replies_due
from rules.due.schedule import is_time, next_step
from rules.state.campaign import Campaign


def due(state: Campaign, now: datetime) -> list[Due]:
    """All that ought to be written now, in the order of sending.

    A reply must go before the announcement that would outdate it.
    """
    # Two times in one zone would be subtracted on the wall clock, which summer time shifts.
    now = now.astimezone(UTC)
    routine = (
        *replies_due(state),
        *rulings_due(state),
        *reminders_due(state, now),
        *briefings_due(state),
        *notices_due(state, now),
    )
    found = [item for item in routine if item.key not in state.told]
    if (step := next_step(state)) and is_time(state, now):
        found.append(Due(f"{step}:{state.turn}", KIND_OF_STEP[step], step=step))
    return found
