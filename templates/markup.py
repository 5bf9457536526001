"""Reads and renders the HTML and CSS in `page/`, for the public page and the chart."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rules.facts.pack import Language
from templates.language import Formats
from templates.translations import translations


def page_file(name: str) -> str:
    return (files("templates") / "page" / name).read_text("utf-8")


def render(name: str, language: Language, **variables: object) -> Markup:
    template = _environment(language).get_template(name)
    return Markup(template.render(variables, language=language, t=translations("page", language)))


@cache
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader("templates", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(Formats(language).filters)
    return environment
