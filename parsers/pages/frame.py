"""What surrounds the content of a page of any engine: its base, links, forms and redirect."""

import re
from collections.abc import Iterator

from bs4 import Tag

from parsers.pages.document import Document
from parsers.pages.model import Form
from parsers.pages.tree import attr, href, inside

_REFRESH = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
# From the script's start only: the forum's "jump to" function holds the same statement.
_SCRIPT_REDIRECT = re.compile(r"\s*(?:document|window)\.location(?:\.href)?\s*=\s*['\"]([^'\"]+)")


def base(document: Document) -> str | None:
    return next(filter(None, map(href, document.elements("base"))), None)


def links(document: Document) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(href, document.links)))


def forms(document: Document) -> Iterator[Form]:
    for form in document.elements("form"):
        controls = [
            (attr(tag, "name"), tag)
            for tag in inside(form, "input", "button", "select", "textarea")
            if attr(tag, "name") and document.is_own(tag)
        ]
        yield Form(
            name=attr(form, "name") or attr(form, "id"),
            action=attr(form, "action"),
            hidden={n: attr(t, "value") for n, t in controls if attr(t, "type") == "hidden"},
            controls=frozenset(name for name, _ in controls),
            values={name: attr(tag, "value") for name, tag in controls if _is_filled_in(tag)},
        )


def _is_filled_in(control: Tag) -> bool:
    kind = attr(control, "type")
    return "checked" in control.attrs if kind in ("radio", "checkbox") else kind != "hidden"


def redirect(document: Document) -> str | None:
    for refresh in document.headers("refresh"):
        if match := _REFRESH.search(refresh):
            return match[1].strip()
    for script in document.elements("script"):
        if match := _SCRIPT_REDIRECT.match(script.string or ""):
            return match[1].replace("&amp;", "&")
    return None
