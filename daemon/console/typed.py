"""The fields of a submitted form, as the types that actions take."""

import re
from datetime import datetime, tzinfo
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict

from rules.facts.errors import AdjutantasError
from rules.facts.readings import Score

T = TypeVar("T")

_NATURAL = range(10**18)
_YEARS = range(1990, 3000)


class FieldError(AdjutantasError):
    """`problem` is a key in the wording's table of that name."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")
        self.field, self.problem = field, problem


class Typed:
    def __init__(self, fields: MultiDict[str, str], zone: tzinfo) -> None:
        self._fields, self._zone = fields, zone

    def optional(self, name: str) -> str | None:
        return self._fields.get(name, "").strip() or None

    def text(self, name: str) -> str:
        if (text := self.optional(name)) is None:
            raise FieldError(name, "missing")
        return text

    def several(self, name: str) -> list[str]:
        return self._fields.getlist(name)

    def number(self, name: str, within: range = _NATURAL) -> int:
        typed = re.sub("[−–]", "-", self.text(name))
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", typed):
            raise FieldError(name, "number")
        if int(typed) not in within:
            raise FieldError(name, "range")
        return int(typed)

    def optional_number(self, name: str, within: range = _NATURAL) -> int | None:
        return self.number(name, within) if self.optional(name) else None

    def time(self, name: str) -> datetime:
        """On the campaign's clock, wherever the phone is."""
        try:
            at = datetime.fromisoformat(self.text(name))
        except ValueError:
            raise FieldError(name, "time") from None
        if at.year not in _YEARS:
            raise FieldError(name, "time")
        return at if at.tzinfo else at.replace(tzinfo=self._zone)

    def optional_time(self, name: str) -> datetime | None:
        return self.time(name) if self.optional(name) else None

    def score(self) -> Score | None:
        """Both halves, or neither."""
        if not (self.optional("attacker_score") or self.optional("defender_score")):
            return None
        return self.number("attacker_score"), self.number("defender_score")

    def choice(self, name: str, kind: TypeAdapter[T]) -> T:
        """What a page offered as JSON."""
        try:
            return kind.validate_json(self.text(name))
        except ValidationError:
            raise FieldError(name, "choice") from None
