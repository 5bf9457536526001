"""What surrounds the content of any phpBB page: its login, notices, zone and page bar."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bs4 import Tag

from parsers.pages.document import Document
from parsers.pages.model import Notice
from parsers.pages.paging import Bar
from parsers.pages.phpbb.links import bare_href
from parsers.pages.tree import attr, classed, href, inside, strings, text_of

_SCRIPT = re.compile(r"(|[^?]*/)(?:ucp|viewforum|viewtopic|memberlist)\.php")
_LOGOUT = re.compile(r"[?&]mode=logout\b")
_PAGE = re.compile(r"[0-9]{1,9}")
_OFFSET = re.compile(r"UTC(?:([+-])([01][0-9]):([0-5][0-9]))?")
_ZONE_NAME = re.compile(r"[A-Za-z_]{1,20}(?:/[A-Za-z0-9_+-]{1,30}){1,2}")


def root(document: Document) -> str | None:
    """Returns the board's top folder, as the links to its own scripts name it."""
    found = (_SCRIPT.match(href(link)) for link in document.links)
    return next((match[1] for match in found if match), None)


def is_logged_in(document: Document) -> bool:
    return any(_LOGOUT.search(href(link)) for link in document.links)


def announcement(document: Document) -> Tag | None:
    """Finds the box that stands in place of a page: for a success as well as for a refusal."""
    return document.element("div", id="message")


def notices(document: Document) -> Iterator[Notice]:
    """Yields the board's announcement, and its complaints about a form."""
    if box := announcement(document):
        text = " ".join(text_of(line) for line in inside(box, "p")) or text_of(box)
        yield Notice("info", text, links=tuple(map(bare_href, inside(box, "a"))))
    for box in document.classed("error"):
        if text := text_of(box):
            yield Notice("danger", text, links=tuple(map(bare_href, inside(box, "a"))))


def zone(document: Document) -> tzinfo | None:
    """Reads the footer's time zone. A language may translate its name, which leaves the offset."""
    for span in reversed(document.elements("span")):
        if "title" in span.attrs and (offset := _OFFSET.fullmatch(text_of(span))):
            if _ZONE_NAME.fullmatch(name := attr(span, "title")):
                with suppress(ZoneInfoNotFoundError, ValueError, OSError):
                    return ZoneInfo(name)
            ahead = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
            return timezone(-ahead if offset[1] == "-" else ahead)
    return None


def find_bar(document: Document) -> Bar | None:
    """Finds the links that are labelled with a page's number, and the number that has no link."""
    numbered = [link for link in document.links if _PAGE.fullmatch(text_of(link))]
    boxes = document.classed("pagination") or [
        link.parent for link in numbered if link.parent and "start=" in bare_href(link)
    ]
    own = set(map(id, numbered))
    for box in boxes:
        found = {int(text_of(a)): bare_href(a) for a in inside(box, "a") if id(a) in own}
        if addresses := {page: url for page, a in found.items() if (url := a.partition("#")[0])}:
            marked = [*classed(box.descendants, "active"), *inside(box, "strong", "b")]
            labels = (text.strip() for tag in marked for text in strings(tag))
            bar = Bar.of(addresses, next(map(int, filter(_PAGE.fullmatch, labels)), None))
            # A link to the first page has no offset, so a 0 or a 1 in it means something else.
            return bar._replace(addresses={page: a for page, a in addresses.items() if page > 1})
    return None
