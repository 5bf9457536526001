"""The state of a campaign. Only the fold changes it; everyone else reads."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from rules.facts.actions import Estate
from rules.facts.battle import Battle
from rules.facts.pack import Ability, Named, Pack
from rules.facts.readings import Move, Reading
from rules.facts.source import Source
from rules.state.outcomes import Outcome, Question
from rules.state.reader_view import Cast, Phase, Scene
from rules.state.records import Adjustment, Claim, Correction, Miss, Repricing, Standing, Transfer


@dataclass(slots=True)
class Player:
    name: str
    joined: Source
    aliases: tuple[str, ...] = ()
    account: int | None = None
    earlier_victories: int = 0
    """The battles that he won before the campaign was taken over."""
    spent: set[Ability] = field(default_factory=set)
    leave: set[int] = field(default_factory=set)
    """The turns for which he is on leave."""
    estate: Estate | None = None
    """What becomes of his resources, once he has quit."""


@dataclass(slots=True)
class Planning:
    """The state of one turn's planning, which matters only until the battle list is out."""

    claims: dict[str, list[Claim]] = field(default_factory=dict)
    """Each player's declarations in the sealed round, for the master's eyes only (C4)."""
    places: int = 0
    """How many places in the queue have been given out."""
    kept_places: dict[str, int] = field(default_factory=dict)
    """By message in doubt, the place in the queue that an answer may still take up (I3)."""
    numbers: int = 0
    """How many battle numbers have been given out."""
    withdrawn: set[str] = field(default_factory=set)
    doubling: set[str] = field(default_factory=set)
    """Those who asked for two targets, and so may replace one that they lost (F1)."""
    outrun: set[str] = field(default_factory=set)
    deflecting: dict[str, Source] = field(default_factory=dict)
    """Deflections that wait for the sealed round to close."""
    shielded: dict[str, Source] = field(default_factory=dict)
    """Those who have deflected an attack, and whom no player may attack this turn (F2)."""
    deflected: dict[str, datetime] = field(default_factory=dict)
    """Attackers who have yet to choose again, and since when."""


@dataclass(slots=True)
class JudgedMessage:
    """A message that the fold has passed: who wrote it, how it last read, and what it did."""

    source: Source
    author: str
    account: int | None
    role: Literal["player", "master", "stranger"]
    """A master who plays is a `player`."""
    turn: int
    reading: Reading
    move: Move | None = None
    """The move that it made, if one was accepted. An edit does not change it (D5)."""
    maybe_ours: bool = False
    editor: str | None = None
    """Who last edited it, if not its author."""
    second_move: bool = False
    """`reading` was added below `move`, so settling the one must not take back the other."""

    @property
    def accepted(self) -> bool:
        return self.move is not None


@dataclass(slots=True)
class Campaign:
    """Everything that is true of a campaign after some of its journal."""

    pack: Pack
    master: Named
    seed: int
    turn: int
    phase: Phase
    since: Source
    """The announcement that began this phase."""
    opened: datetime | None = None
    """When this turn began."""
    deadline: datetime | None = None
    extension: Source | None = None
    called: bool = False
    """The master has asked for the next announcement without waiting."""
    last_turn: int | None = None
    dealt: Source | None = None
    planned_neutral: tuple[str, ...] | None = None

    players: dict[str, Player] = field(default_factory=dict)
    """Everyone who has played, even if he has quit since."""
    factions: dict[str, str | None] = field(default_factory=dict)
    hands: dict[str, list[str]] = field(default_factory=dict)
    neutral: list[str] = field(default_factory=list)

    planning: Planning = field(default_factory=Planning)
    battles: dict[str, Battle] = field(default_factory=dict)
    """The battles of all turns, by number."""
    current: list[Battle] = field(default_factory=list)
    """This turn's battles, and those carried into it."""

    messages: dict[str, JudgedMessage] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    history: dict[int, tuple[Standing, ...]] = field(default_factory=dict)
    """By turn, the standings that its summary announced. The first are those at the start."""
    repricings: list[Repricing] = field(default_factory=list)
    """The changes in what resources are worth since the last summary."""
    final_table: tuple[Standing, ...] = ()
    """The standings, once the campaign is finished."""
    revisions: list[int] = field(default_factory=list)
    """The journal entries that have changed the standings since the finale."""
    told: set[str] = field(default_factory=set)
    """The keys of the drafts that have reached the forum."""

    accounts: dict[int, str] = field(default_factory=dict)
    master_account: int | None = None
    _cast: Cast | None = None

    @property
    def red_hand(self) -> str:
        return self.pack.red_hand.name

    @property
    def in_planning(self) -> bool:
        return self.phase in ("sealed", "open")

    @property
    def roster(self) -> list[str]:
        return [name for name, player in self.players.items() if player.estate is None]

    def plays(self, name: str) -> bool:
        return name in self.players and self.players[name].estate is None

    @property
    def leave_turn(self) -> int:
        """The turn for which a leave would be granted now (A6)."""
        return self.turn if self.in_planning else self.turn + 1

    def on_leave(self, name: str) -> bool:
        return self.turn in self.players[name].leave

    def can_use(self, name: str, ability: Ability) -> bool:
        held = (self.pack.catalogue[resource].effects.ability for resource in self.hands[name])
        return ability not in self.players[name].spent and ability in held

    def misses_in(self, turn: int) -> list[Miss]:
        return [miss for miss in self.misses if miss.turn == turn]

    def names_changed(self) -> None:
        """Drops the cached names, so that the reader indexes them anew."""
        self._cast = None

    def scene(self) -> Scene:
        """Returns the public facts against which the next message is read."""
        if self._cast is None:
            players = (Named(name=n, aliases=self.players[n].aliases) for n in self.roster)
            self._cast = Cast(self.master, tuple(players), self.pack)
        return Scene(
            self._cast, self.turn, self.phase, self.hands, self.factions, self.neutral, self.current
        )
