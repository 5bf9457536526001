"""The first entry of every journal: who plays, with what, and under which pack."""

from collections import Counter
from typing import Literal, Self

from pydantic import NonNegativeInt, PositiveInt, model_validator

from rules.facts.pack import Ability, Named, Pack
from rules.facts.value import Time, Value

FORMAT = 2


class Seat(Named):
    """A player as the roster has him, with what he brings to a campaign that is taken over."""

    faction: str | None = None
    account: PositiveInt | None = None
    resources: tuple[str, ...] = ()
    victories: NonNegativeInt = 0
    adjustment: int = 0
    spent: tuple[Ability, ...] = ()


class Setup(Value):
    type: Literal["setup"] = "setup"
    format: int = FORMAT
    at: Time | None = None
    """The roster is true as of then, so a campaign that is taken over skips earlier messages."""
    master: Named
    players: tuple[Seat, ...] = ()
    neutral: tuple[str, ...] = ()
    turn: NonNegativeInt = 0
    phase: Literal["registration", "between"] = "between"
    seed: NonNegativeInt = 0
    pack: Pack

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        names = [self.pack.red_hand.name, *(seat.name for seat in self.players)]
        accounts = [seat.account for seat in self.players if seat.account]
        for what, values in (
            ("name", [name.casefold() for name in names]),
            ("account", accounts),
            ("neutral resource", self.neutral),
        ):
            for value, count in Counter(values).items():
                if count > 1:
                    raise ValueError(f"the {what} {value!r} is used {count} times")
        holdings = {seat.name: seat.resources for seat in self.players} | {"neutral": self.neutral}
        for holder, resources in holdings.items():
            for resource in resources:
                if resource not in self.pack.catalogue:
                    raise ValueError(f"{holder}: the pack has no resource {resource!r}")
        return self
