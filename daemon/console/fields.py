"""The WTForms fields and validators that the master's forms are built from.

An error's message is the key of its wording, such as "problem.number".
"""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter, ValidationError
from wtforms import Field, FieldList, Form, FormField
from wtforms.validators import InputRequired, NumberRange, Optional, StopValidation

from daemon.console.context import books

Validator = Callable[[Form, Field], None]

REQUIRED, OPTIONAL = InputRequired("problem.missing"), Optional()


def between(least: int, most: int | None = None) -> NumberRange:
    return NumberRange(least, most, "problem.range")


def only_if(applies: Callable[[Form], object]) -> Validator:
    """Skips a field unless `applies`, since a browser also sends the fields that it hides."""

    def validator(form: Form, field: Field) -> None:
        if not applies(form):
            field.errors.clear()
            raise StopValidation

    return validator


def wrong_fields(fields: Iterable[Field]) -> Iterator[Field]:
    """Yields a form's fields that have errors, looking inside its lists and nested forms."""
    for field in fields:
        if isinstance(field, FieldList | FormField):
            yield from wrong_fields(field)
        elif field.errors:
            yield field


class NumberField(Field):
    """A whole number. Its minus may be one of the dashes that a phone's keyboard offers."""

    def process_formdata(self, values: list[str]) -> None:
        if values:
            if not re.fullmatch("[-−–+]?[0-9]{1,18}", values[0]):
                raise ValueError("problem.number")
            self.data = int(re.sub("[−–]", "-", values[0]))


class TimeField(Field):
    """A date and time in ISO 8601, on the campaign's clock unless it has an offset."""

    def process_formdata(self, values: list[str]) -> None:
        if values:
            try:
                at = datetime.fromisoformat(values[0])
            except ValueError:
                raise ValueError("problem.time") from None
            if not 1990 <= at.year < 3000:
                raise ValueError("problem.time")
            self.data = at.replace(tzinfo=at.tzinfo or books().config.zone)


class JsonField(Field):
    """A value of type `kind`, such as a target, that the page offered as JSON."""

    def __init__(self, kind: Any, **options: Any) -> None:
        super().__init__(**options)
        self.kind = kind

    def process_formdata(self, values: list[str]) -> None:
        if values:
            try:
                self.data = TypeAdapter(self.kind).validate_json(values[0])
            except ValidationError:
                raise ValueError("problem.choice") from None
