"""Everything that the master can do. Each is one journal entry, and can be undone."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from rules.facts.battle import Status
from rules.facts.pack import Amendment, Name
from rules.facts.readings import Attack, Move, Score, Step, Target
from rules.facts.value import Time, Value

Remedy = Literal["copy", "move", "none"]
"""What a resource's rightful holder gets: a new copy, the very one, or nothing (H3)."""
Estate = Literal["vanish", "neutral"]
"""What becomes of the resources of a player who quits (A6)."""


class _Action(Value):
    type: Literal["master"] = "master"
    at: Time
    reason: str = ""
    overrule: bool = False
    """He has been warned that the rules forbid it, and insists."""


class Decision(_Action):
    """An action that may say who won a battle."""

    remedy: Remedy | None = None
    lifts_fines: bool = False
    """If it makes a cancelled battle a played one, the fines for not playing it go."""


class ListedBattle(Value):
    """A battle as an announcement lists it."""

    number: str = Field(pattern=r"^\d{1,6}\.\d{1,6}$")
    attacker: str
    defender: str | None
    stake: Target | None
    status: Status
    winner: str | None


class Announced(Value):
    """What an announcement told the club. It binds, whatever a later engine would work out."""

    battles: tuple[ListedBattle, ...]
    hands: dict[str, tuple[str, ...]]
    kpt: dict[str, int]


class Announce(_Action):
    """A phase announcement appeared on the forum, at `at` (A4)."""

    do: Step
    neutral: tuple[str, ...] = ()
    deadline: Time | None = None
    post: int | None = None
    saw: PositiveInt | None = None
    """How long the journal was when this was drafted."""
    announced: Announced | None = None


class CallNext(_Action):
    """Have the next announcement drafted now, without waiting for anyone."""

    do: Literal["call"] = "call"


class Extend(_Action):
    do: Literal["extend"] = "extend"
    until: Time


class LastTurn(_Action):
    do: Literal["last_turn"] = "last_turn"
    turn: PositiveInt


class PlanNeutral(_Action):
    """Choose the next opening's neutral resources, in place of the suggested ones (A5)."""

    do: Literal["plan_neutral"] = "plan_neutral"
    resources: tuple[str, ...]


class Amend(_Action):
    do: Literal["amend"] = "amend"
    amendment: Amendment


class Declare(_Action):
    """Enter an attack for a player: the short form of `Enter` (B6)."""

    do: Literal["declare"] = "declare"
    player: str
    target: Target
    received: Time | None = None

    @property
    def move(self) -> Attack:
        return Attack(targets=(self.target,))


class Enter(Decision):
    """Enter a player's move that reached the master some other way (B6)."""

    do: Literal["enter"] = "enter"
    player: str
    move: Move
    received: Time | None = None


class Settle(Decision):
    """Say what a message really meant. With no `move` it meant nothing."""

    do: Literal["settle"] = "settle"
    message: str
    move: Move | None = None


class Acknowledge(_Action):
    """End a question, and leave things as they stand."""

    do: Literal["acknowledge"] = "acknowledge"
    message: str


class RedHand(_Action):
    """Send the Red Hand at `target`, or let `attacker` fight it for the point alone (E3)."""

    do: Literal["red_hand"] = "red_hand"
    target: Target | None = None
    attacker: str | None = None


class BattleRef(Value):
    """A battle of the current turn, named by who fights over what."""

    attacker: str
    defender: str | None
    resource: str | None = None
    neutral: bool | None = None


class RuleOnBattle(Decision):
    """Say who won a battle, of this turn or an earlier one (G3, H3)."""

    do: Literal["result"] = "result"
    battle: str | BattleRef
    winner: str
    score: Score | None = None


class Cancel(_Action):
    do: Literal["cancel"] = "cancel"
    battle: str | BattleRef
    fine: tuple[str, ...] = ()
    remedy: Remedy | None = None


class Carry(_Action):
    """Let an unplayed battle go on into the next turn (G5)."""

    do: Literal["carry"] = "carry"
    battle: str | BattleRef


class Adjust(_Action):
    do: Literal["adjust"] = "adjust"
    player: str
    points: int


class GiveOrTake(_Action):
    """Give or take one copy of a resource. With no `player` it is a neutral one."""

    do: Literal["give", "take"]
    player: str | None
    resource: str


class Admit(_Action):
    do: Literal["admit"] = "admit"
    player: Name
    faction: str | None = None
    account: int | None = None
    resources: tuple[str, ...] = ()
    returning: bool = False
    """He has quit, and comes back with his victories and fines."""


class Link(_Action):
    """Name a player's forum account, where the roster spells him otherwise than the forum."""

    do: Literal["link"] = "link"
    player: str
    account: PositiveInt


class ChangeForum(_Action):
    """The campaign goes on at another forum, where the known accounts are other people's."""

    do: Literal["change_forum"] = "change_forum"


class Deal(_Action):
    """Give out the starting hands (A1). They are stored, so no new shuffle changes them."""

    do: Literal["deal"] = "deal"
    seed: NonNegativeInt
    hands: dict[str, tuple[str, ...]]


class Leave(_Action):
    """Excuse a player from a turn: this one during planning, and otherwise the next (A6)."""

    do: Literal["leave"] = "leave"
    player: str


class Quit(_Action):
    do: Literal["quit"] = "quit"
    player: str
    battles: Literal["cancel", "red_hand"] = "cancel"
    resources: Estate = "vanish"


class Alias(_Action):
    """Add another name for a player or a resource."""

    do: Literal["alias"] = "alias"
    name: str
    alias: Name


class Undo(_Action):
    do: Literal["undo"] = "undo"
    entry: PositiveInt


Action = Annotated[
    Announce
    | CallNext
    | Extend
    | LastTurn
    | PlanNeutral
    | Amend
    | Declare
    | Enter
    | Settle
    | Acknowledge
    | RedHand
    | RuleOnBattle
    | Cancel
    | Carry
    | Adjust
    | GiveOrTake
    | Admit
    | Link
    | ChangeForum
    | Deal
    | Leave
    | Quit
    | Alias
    | Undo,
    Field(discriminator="do"),
]
