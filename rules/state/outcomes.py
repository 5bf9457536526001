"""What came of a move or of the master's action. A refusal is a record, not an exception."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import Literal

from rules.facts.readings import Move, Reading, Target
from rules.facts.source import Source
from rules.state.reader_view import Phase


class Cause(Enum):
    """Why something was refused or went to the master, and under which rule."""

    # Declarations
    NOT_A_PLAYER = "B4", "not_a_player"
    NOT_PLANNING = "B4", "not_planning"
    ONESELF = "B4", "oneself"
    NOT_THERE = "B4", "not_there"
    OTHER_TURN = "B5", "other_turn"
    ON_LEAVE = "A6", "on_leave"
    TARGET_ON_LEAVE = "A6", "target_on_leave"
    CARRIED_OVER = "G5", "carried_over"
    PUBLIC_IN_SEALED = "C1", "public_in_sealed"
    PRIVATE_IN_OPEN = "D1", "private_in_open"
    NOT_OUTRUN = "D2", "not_outrun"
    TAKEN = "D3", "taken"
    OUTRUN = "B3", "outrun"
    ALREADY_ATTACKING = "D4", "already_attacking"
    WITHDRAWING_GRANTED = "D4", "withdrawing_granted"
    # Abilities
    NO_DOUBLE_ATTACK = "F1", "no_double_attack"
    ONE_DEFENDER = "F1", "one_defender"
    THIRD_TARGET = "F1", "third_target"
    INSTEAD_OR_AS_WELL = "F1", "instead_or_as_well"
    NO_DEFLECTION = "F2", "no_deflection"
    NOBODY_TO_DEFLECT = "F2", "nobody_to_deflect"
    DEFLECTED = "F2", "deflected"
    # Results
    BYSTANDER = "G3", "bystander"
    WHICH_BATTLE = "G3", "which_battle"
    ALREADY_RULED = "G3", "already_ruled"
    NOT_IN_BATTLE = "G3", "not_in_battle"
    NO_BATTLE = "G3", "no_battle"
    NOTHING_REPORTED = "G4", "nothing_reported"
    NOT_STARTED = "A3", "not_started"
    BATTLE_OVER = "G5", "battle_over"
    NEEDS_REMEDY = "H3", "needs_remedy"
    # Messages
    UNCLEAR = "B1", "unclear"
    OBJECTION = "I5", "objection"
    LATE = "A4", "late"
    SAME_MINUTE = "B3", "same_minute"
    EDITED = "D5", "edited"
    EDITED_UNSEEN = "D5", "edited_unseen"
    MERGED_UNSEEN = "D5", "merged_unseen"
    EDITED_BY_ANOTHER = "D5", "edited_by_another"
    OLD_POST = "D5", "old_post"
    DELETED = "D5", "deleted"
    READ_AGAIN = "B6", "read_again"
    MAYBE_OURS = "G3", "maybe_ours"
    SIGN_UP = "A1", "sign_up"
    ANNOUNCEMENT = "A4", "announcement"
    # The master's actions
    WRONG_PHASE = "A3", "wrong_phase"
    UNKNOWN_PLAYER = "A1", "unknown_player"
    UNKNOWN_RESOURCE = "A5", "unknown_resource"
    UNKNOWN_MESSAGE = "B6", "unknown_message"
    NAME_IN_USE = "A1", "name_in_use"
    ALREADY_DEALT = "A1", "already_dealt"
    ALREADY_NEUTRAL = "A5", "already_neutral"
    BAD_AMENDMENT = "A5", "bad_amendment"
    AT_STAKE = "G2", "at_stake"
    HAS_BATTLES = "A6", "has_battles"
    NO_TARGET = "E3", "no_target"
    SCORE_CONFLICT = "G1", "score_conflict"
    PAST_DEADLINE = "A4", "past_deadline"
    WRONG_TIME = "A4", "wrong_time"
    CANNOT_UNDO = "H3", "cannot_undo"
    ALREADY_ANNOUNCED = "H3", "already_announced"
    BEFORE_ANNOUNCEMENT = "B6", "before_announcement"
    EARLIER_TURN = "H3", "earlier_turn"
    ALREADY_LISTED = "H3", "already_listed"
    RESULT_ANNOUNCED = "H3", "result_announced"
    ALREADY_CANCELLED = "G5", "already_cancelled"
    ALREADY_FINED = "G5", "already_fined"
    NO_NEXT_TURN = "G5", "no_next_turn"
    OPEN_SIGN_UPS = "A1", "open_sign_ups"
    TOO_FEW_PLAYERS = "A1", "too_few_players"
    UNLIKELY_SCORE = "G1", "unlikely_score"

    def __init__(self, rule: str, code: str) -> None:
        self.rule = rule
        self.code = code


ASKED_BACK = frozenset(
    {
        Cause.UNCLEAR,
        Cause.OTHER_TURN,
        Cause.PUBLIC_IN_SEALED,
        Cause.PRIVATE_IN_OPEN,
        Cause.INSTEAD_OR_AS_WELL,
        Cause.WHICH_BATTLE,
    }
)
"""The doubts that a player can clear up himself. The rest are the master's alone."""


@dataclass(frozen=True, slots=True)
class Refused:
    """The verdict on something that the rules forbid. It changed nothing."""

    cause: Cause
    about: str | None = None
    """The player, resource or battle that the cause speaks of."""
    can_overrule: bool = False


@dataclass(frozen=True, slots=True)
class Referred:
    """The verdict on something that only the master can decide. It changed nothing."""

    cause: Cause
    candidates: tuple[Move, ...] = ()


Effect = Literal[
    "queued",  # in the sealed round; it says nothing of who else wants the target
    "granted",
    "unchanged",
    "withdrawn",
    "deflection_queued",
    "deflected",
    "reported",
    "disputed",
    "done",  # one of the master's actions
]


@dataclass(frozen=True, slots=True)
class Accepted:
    """The verdict on something that has taken effect."""

    effect: Effect
    targets: tuple[Target, ...] = ()
    """All of the player's own targets, as they then stood."""
    missed: tuple[Refused, ...] = ()
    """The half of a double attack that failed."""
    battle: str | None = None


DONE = Accepted("done")
Verdict = Accepted | Refused | Referred


@dataclass(frozen=True, slots=True)
class Outcome:
    """The record of one move or action: whose it was, when, and its verdict."""

    entry: int
    """The journal entry that brought it about."""
    source: Source
    """The message, with its own time even if the master settled it later."""
    turn: int
    phase: Phase
    author: str | None
    """None for an action that the master takes in his own name."""
    reading: Reading | None
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Question:
    """A message that waits for the master's decision."""

    source: Source
    author: str
    cause: Cause
    reading: Reading
    candidates: tuple[Move, ...]
    """What the master can accept in one tap, likeliest first."""
    earliest: datetime | None = None
    """When the move may have been written, if that is before the time from which it counts."""
