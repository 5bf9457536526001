"""A campaign pack: all the names and numbers that make the engine play one particular game."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    StringConstraints,
    model_validator,
)

from rules.facts.text import Translatable
from rules.facts.value import Value

Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=100),
    AfterValidator(lambda name: " ".join(name.split())),
]
Language = Literal["lt", "en"]
Note = dict[Language, str]
Days = Annotated[int, Field(ge=0, le=366)]
Hours = Annotated[int, Field(ge=0, le=366 * 24)]

Ability = Literal["double_attack", "deflection", "tabletop"]
"""What a resource lets its holder do (F1, F2). One for the table is only printed in briefings."""


class Effects(Value):
    """What a resource gives the army of its holder (G6)."""

    army_points: int = 0
    swc: int | float = 0
    wip: int = 0
    mercenaries: Name | None = None
    mercenary_discount_percent: int = Field(default=0, ge=0, le=100)
    ability: Ability | None = None


class Resource(Value):
    name: Name
    points: int
    scenario: Name
    aliases: tuple[Name, ...] = ()
    effects: Effects = Effects()
    note: Note = Field(default_factory=dict)


class Objective(Value):
    side: Literal["attacker", "defender", "both"]
    name: Name
    points: PositiveInt
    per_item: bool = False
    max_items: PositiveInt | None = None
    note: Note = Field(default_factory=dict)


class Scenario(Value):
    name: Name
    aliases: tuple[Name, ...] = ()
    variants: tuple[Name, ...] = ()
    rounds: PositiveInt | None = None
    objectives: tuple[Objective, ...] = ()
    note: Note = Field(default_factory=dict)


class Named(Value):
    """A faction, a person or an army, with the other names that people call it by."""

    name: Name
    aliases: tuple[Name, ...] = ()


class Calendar(Value):
    registration_days: Days = 14
    sealed_days: Days = 4
    open_days: Days = 3
    execution_days: Days = 21
    between_days: Days = 0
    deadline_hour: int = Field(default=22, ge=0, le=23)
    reminder_hours: Hours = 24
    deflected_hours: Hours = 24


class Options(Value):
    """The house rules that a club may switch."""

    balanced_hands: bool = False
    """Dealt hands are evened out in worth (A1)."""
    open_round_for_all: bool = True
    """Anyone without an attack may declare in the open round, not only the outrun (D2)."""
    red_hand_takes_neutral: bool = True
    """A neutral resource that the Red Hand defends leaves the game (E4)."""


class Amendment(Value):
    """A change to the pack: each resource, scenario and setting is replaced or added (A5)."""

    resources: tuple[Resource, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    calendar: dict[str, int] = Field(default_factory=dict)
    options: dict[str, bool] = Field(default_factory=dict)


class Pack(Value):
    name: Name
    red_hand: Named
    army_points: NonNegativeInt
    hand_size: NonNegativeInt
    neutral_per_turn: NonNegativeInt = 2
    victory_points: int = 1
    fine_points: NonNegativeInt = 1
    painted_bonus: NonNegativeInt = 0
    no_proxy_bonus: NonNegativeInt = 0
    calendar: Calendar = Calendar()
    options: Options = Options()
    factions: tuple[Named, ...] = ()
    resources: tuple[Resource, ...] = Field(min_length=1)
    scenarios: tuple[Scenario, ...] = ()

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        _refuse_repeats("resources", (resource.name for resource in self.resources))
        _refuse_repeats("factions", (faction.name for faction in self.factions))
        _refuse_repeats("scenarios", (n for s in self.scenarios for n in (s.name, *s.variants)))
        if self.hand_size > len(self.resources):
            raise ValueError(
                Translatable(
                    "hand_size is {hand_size}, but there are only {count} resources",
                    hand_size=self.hand_size,
                    count=len(self.resources),
                )
            )
        return self

    @cached_property
    def catalogue(self) -> dict[str, Resource]:
        return {resource.name: resource for resource in self.resources}

    def scenario_for(self, resource: str) -> Scenario | None:
        """The scenario of a battle (G1), or None where the pack names one that it lacks."""
        name = self.catalogue[resource].scenario.casefold()
        for scenario in self.scenarios:
            if name in map(str.casefold, (scenario.name, *scenario.variants, *scenario.aliases)):
                return scenario
        return None

    def amended(self, amendment: Amendment) -> "Pack":
        scenarios = {s.name: s for s in (*self.scenarios, *amendment.scenarios)}
        resources = {r.name: r for r in (*self.resources, *amendment.resources)}
        return Pack.model_validate(
            {name: getattr(self, name) for name in Pack.model_fields}
            | {
                "resources": resources.values(),
                "scenarios": scenarios.values(),
                "calendar": self.calendar.model_dump() | amendment.calendar,
                "options": self.options.model_dump() | amendment.options,
            }
        )


def _refuse_repeats(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(name.casefold() for name in names).items():
        if count > 1:
            raise ValueError(
                Translatable(
                    "{count} {what} are named {name}", count=count, what=what, name=repr(name)
                )
            )
