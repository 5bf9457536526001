"""What surrounds the content of a page of any engine: its base, links, forms and redirect."""

import re
from dataclasses import replace

from bs4 import Tag

from parsers.pages.document import Document
from parsers.pages.model import Form, Page
from parsers.pages.tree import attr, href, inside

_REFRESH = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
# From the script's start only: the forum's "jump to" function holds the same statement.
_SCRIPT_REDIRECT = re.compile(r"\s*(?:document|window)\.location(?:\.href)?\s*=\s*['\"]([^'\"]+)")


def framed(page: Page, document: Document) -> Page:
    """Adds the frame to a page. Its content is read first, which sets members' text aside."""
    return replace(
        page,
        base=next(filter(None, map(href, document.elements("base"))), None),
        links=tuple(dict.fromkeys(map(href, document.links))),
        forms=tuple(_form(document, form) for form in document.elements("form")),
        redirect=redirect(document),
    )


def _form(document: Document, form: Tag) -> Form:
    controls = [
        (attr(tag, "name"), tag)
        for tag in inside(form, "input", "button", "select", "textarea")
        if attr(tag, "name") and document.is_own(tag)
    ]
    return Form(
        name=attr(form, "name") or attr(form, "id"),
        action=attr(form, "action").partition("#")[0],
        hidden={n: attr(t, "value") for n, t in controls if attr(t, "type") == "hidden"},
        controls=frozenset(name for name, _ in controls),
        values={name: attr(tag, "value") for name, tag in controls if _is_filled_in(tag)},
    )


def _is_filled_in(control: Tag) -> bool:
    kind = attr(control, "type")
    return "checked" in control.attrs if kind in ("radio", "checkbox") else kind != "hidden"


def redirect(document: Document) -> str | None:
    """Returns where a meta tag or a script sends the browser."""
    for refresh in document.headers("refresh"):
        if match := _REFRESH.search(refresh):
            return match[1].strip()
    for script in document.elements("script"):
        if match := _SCRIPT_REDIRECT.match(script.string or ""):
            return match[1].replace("&amp;", "&")
    return None
