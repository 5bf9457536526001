"""Text for the master that is written in English, and can be translated when it is shown."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import WrapValidator, model_serializer, model_validator

from rules.facts.value import Value


class Translatable(str):
    """An English string that remembers the pattern and the values from which it was made.

    Commands and logs use it as any other string. It stays whole through `str(error)`, as a value of
    another, and when more is added to its end. An f-string or `str.join` leaves only the English.
    """

    __slots__ = ("pattern", "values")
    pattern: str
    values: dict[str, str]

    def __new__(cls, pattern: str, /, **values: object) -> Self:
        strings = {name: str(value) for name, value in values.items()}
        text = super().__new__(cls, pattern.format(**strings))
        text.pattern, text.values = pattern, strings
        return text

    def __str__(self) -> str:
        return self

    def __add__(self, more: str) -> "Translatable":
        return joined(self, more, by="")

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, str]]:
        return (self.pattern,), self.values


def joined(*parts: str, by: str = " ") -> Translatable:
    """Joins the parts that are not empty, so that each can still be translated."""
    values = {f"part{number}": part for number, part in enumerate(filter(None, parts))}
    return Translatable(by.join(f"{{{name}}}" for name in values), **values)


def reworded(text: str, translate: Callable[[str], str]) -> str:
    """Makes a text anew from the translations of its patterns. A plain string stays as it is."""
    if not isinstance(text, Translatable):
        return text
    values = {name: reworded(value, translate) for name, value in text.values.items()}
    return translate(text.pattern).format(**values)


def to_json(text: str) -> Any:
    if not isinstance(text, Translatable):
        return text
    return {"pattern": text.pattern, "values": {k: to_json(v) for k, v in text.values.items()}}


def _from_json(stored: Any) -> str:
    if isinstance(stored, str):
        return stored
    values = {name: _from_json(value) for name, value in stored["values"].items()}
    return Translatable(stored["pattern"], **values)


def _keep(value: object, validate: Callable[[object], str]) -> str:
    return value if isinstance(value, Translatable) else validate(value)


StoredText = Annotated[str, WrapValidator(_keep)]
"""A field of a `ValueWithTexts` that may hold a `Translatable`."""


class ValueWithTexts(Value):
    """A value whose JSON has each text in English, and under "patterns" what it was made from."""

    @model_serializer(mode="wrap", when_used="json")
    def _add_patterns(self, serialize: Callable[[Self], dict[str, Any]]) -> dict[str, Any]:
        patterns = {name: to_json(it) for name, it in self if isinstance(it, Translatable)}
        return serialize(self) | ({"patterns": patterns} if patterns else {})

    @model_validator(mode="before")
    @classmethod
    def _read_patterns(cls, stored: Any) -> Any:
        try:
            fields = dict(stored)
            patterns = fields.pop("patterns", {})
            return fields | {name: _from_json(it) for name, it in patterns.items()}
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("damaged") from error
