"""TOML and JSON that people type, and what to tell them when it is wrong."""

import tomllib
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from parsers.text import BadFileError, decode

Model = TypeVar("Model", bound=BaseModel)

_KEYED_BY_PLAYER = ("hands", "kpt")


def read_toml(data: bytes) -> dict[str, Any]:
    try:
        document: dict[str, Any] = lower_keys(tomllib.loads(decode(data)))
    except tomllib.TOMLDecodeError as error:
        raise BadFileError(f"this is not valid TOML: {error}") from None
    except RecursionError:
        raise BadFileError("it is nested too deeply") from None
    return document


def lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    lowered = {
        key.strip().lower(): item if key in _KEYED_BY_PLAYER else lower_keys(item)
        for key, item in value.items()
    }
    if len(lowered) < len(value):
        raise BadFileError(f"two of these keys differ only in case: {', '.join(value)}")
    return lowered


def validate(model: type[Model], document: object) -> Model:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise BadFileError(describe(error, document)) from None


def describe(error: ValidationError, document: object) -> str:
    """Every problem with its place. It repeats no value, since one might be a password."""
    errors = error.errors(include_input=False)
    places = [details["loc"] for details in errors]
    # A list with a bad item is also reported as too short, which only confuses.
    own = (
        details
        for details in errors
        if details["type"] != "too_short"
        or not any(
            p != details["loc"] and p[: len(details["loc"])] == details["loc"] for p in places
        )
    )
    problems = list(dict.fromkeys(_problem(details, document) for details in own))
    if len(problems) == 1:
        return problems[0]
    return f"{len(problems)} problems:" + "".join(f"\n  {problem}" for problem in problems)


def _problem(details: ErrorDetails, document: Any) -> str:
    place, here = "", document
    missing = details["loc"][-1] if details["type"] == "missing" else None
    for part in details["loc"]:
        if isinstance(part, int) and isinstance(here, list | tuple) and part < len(here):
            here = here[part]
            name = here.get("name") if isinstance(here, dict) else None
            place += f'["{name}"]' if isinstance(name, str) else f"[{part + 1}]"
        elif isinstance(here, dict) and (part in here or part == missing):
            here = here.get(part)
            place += f".{part}"
        # Any other part is the name of a union's member, which the user never wrote.
    causes = {"missing": "is missing", "extra_forbidden": "is not a known key"}
    cause = causes.get(details["type"]) or details["msg"].removeprefix("Value error, ")
    return f"{place.lstrip('.')}: {cause}" if place else cause


def did_you_mean(name: str, known: list[str]) -> str:
    close = get_close_matches(name, known, n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""
