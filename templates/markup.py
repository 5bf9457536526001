"""What the public page, the chart and the spreadsheet share: the files in `page/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rules.facts.pack import Language
from templates.language import Grammar


def page_file(name: str) -> str:
    return (files("templates") / "page" / name).read_text("utf-8")


@cache
def words(language: Language) -> dict[str, Any]:
    return dict(tomllib.loads(page_file("words.toml"))[language])


def render(name: str, language: Language, **variables: object) -> Markup:
    template = _environment(language).get_template(name)
    return Markup(template.render(variables, language=language, t=words(language)))


@cache
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader("templates", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(Grammar(language).filters)
    return environment
