"""TOML and JSON that people type, and what to tell them when it is wrong."""

import re
import tomllib
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from parsers.text import BALTIC, BadFileError, decode
from rules.facts.text import Translatable, joined

Model = TypeVar("Model", bound=BaseModel)

_KEYED_BY_PLAYER = ("hands", "kpt")


def read_toml(data: bytes, ansi: str = BALTIC) -> dict[str, Any]:
    # Text copied from a web page has no-break spaces, which look like any other.
    text = decode(data, ansi).replace("\N{NO-BREAK SPACE}", " ")
    try:
        document: dict[str, Any] = lower_keys(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        # The library's words are English only, so a translation gives just the line.
        place = re.search(r"at line (\d+)", str(error))
        line = place[1] if place else len(text.splitlines())
        problem = Translatable("this is not valid TOML: {error}", error=error, line=line)
        raise BadFileError(problem) from None
    except RecursionError:
        raise BadFileError(Translatable("it is nested too deeply")) from None
    return document


def lower_keys(value: Any) -> Any:
    """Returns a document with its keys in lower case, except those that are players' names."""
    if isinstance(value, list):
        return [lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    lowered = {
        key.strip().lower(): item if key in _KEYED_BY_PLAYER else lower_keys(item)
        for key, item in value.items()
    }
    if len(lowered) < len(value):
        raise BadFileError(
            Translatable("two of these keys differ only in case: {value}", value=", ".join(value))
        )
    return lowered


def validate(model: type[Model], document: object) -> Model:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise BadFileError(describe(error, document, model)) from None


def describe(error: ValidationError, document: object, model: object = None) -> str:
    """Lists every problem with its place. It repeats no value, since one might be a password."""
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
    problems = list(dict.fromkeys(_problem(details, document, model) for details in own))
    if len(problems) == 1:
        return problems[0]
    return joined(Translatable("{count} problems:", count=len(problems)), *problems, by="\n  ")


def _problem(details: ErrorDetails, document: Any, model: object) -> str:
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
    causes = {
        "missing": Translatable("is missing"),
        "extra_forbidden": Translatable("is not a known key"),
    }
    # The library's own words are English only, so a translation puts general ones in their place.
    invalid = Translatable("{why_invalid}", why_invalid=details["msg"])
    raised = details["ctx"]["error"] if details["type"] == "value_error" else invalid
    cause = causes.get(details["type"]) or str(raised)
    if details["type"] == "extra_forbidden":
        *table, key = details["loc"]
        cause += did_you_mean(str(key), _keys_at(model, table))
    return joined(f"{place.lstrip('.')}:", cause) if place else cause


def _keys_at(kind: object, place: list[int | str]) -> list[str]:
    """Returns the keys of the table at this place in a model, seen through lists and unions."""
    if not hasattr(kind, "model_fields"):
        return [key for inner in get_args(kind) for key in _keys_at(inner, place)]
    names = [part for part in place if isinstance(part, str)]
    if not names:
        return list(kind.model_fields)
    field = kind.model_fields.get(names[0])
    return _keys_at(field.annotation, [*names[1:]]) if field else []


def did_you_mean(name: str, known: list[str], fold: Callable[[str], str] = str) -> str:
    """Suggests the known name that is closest to a wrong one, if any is close.

    `fold` takes out of the comparison what does not matter.
    """
    spellings = {fold(option): option for option in known}
    close = get_close_matches(fold(name), spellings, n=1)
    return Translatable(" (did you mean {name}?)", name=repr(spellings[close[0]])) if close else ""
