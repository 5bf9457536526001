"""The base of what is stored as JSON in a row of its own, and replaced when it changes."""

from typing import Any, Self

from rules.facts.text import ValueWithTexts


class Record(ValueWithTexts):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
