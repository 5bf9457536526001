"""The tabs of a mailbox, which all versions show as links that end in "used/limit"."""

import re
from itertools import groupby, islice
from typing import NamedTuple

from bs4 import Tag

from parsers.pages.address import numbers, vocabulary
from parsers.pages.document import Document
from parsers.pages.model import Folder, Mailbox, Usage
from parsers.pages.phpfusion import links
from parsers.pages.tree import attr, href, text_of

_USAGE = re.compile(r"([0-9]{1,9}) ?/ ?([0-9]{1,9}|∞)[\])]?$")
_STOCK_ORDER: tuple[Folder, ...] = ("inbox", "outbox", "archive")


class Tab(NamedTuple):
    link: Tag
    usage: Usage

    @property
    def address(self) -> str:
        return attr(self.link, "href")


def tabs(document: Document) -> dict[Folder, Tab]:
    """Finds the tab of each folder of the mailbox.

    A subject may end in "3/20" too, but the link to each message has a number of its own.
    """
    counted = (
        Tab(link, Usage(int(match[1]), None if match[2] == "∞" else int(match[2]) or None))
        for link in document.links
        if (match := _USAGE.search(text_of(link)))
    )
    for _, neighbours in groupby(counted, lambda tab: numbers(tab.address)):
        group = list(neighbours)
        named = {name: tab for tab in reversed(group) if (name := links.folder(tab.address))}
        if len(named) > 1:
            return dict(reversed(named.items()))
        if len({tab.address for tab in group}) == len(group) == len(_STOCK_ORDER):
            return dict(zip(_STOCK_ORDER, group, strict=True))
    return {}


def mailbox(document: Document, folder: Folder, found: dict[Folder, Tab]) -> Mailbox:
    return Mailbox(
        folder,
        {name: tab.usage for name, tab in found.items()},
        {name: tab.address for name, tab in found.items()},
        _compose_address(document, next(iter(found.values()))) if found else None,
    )


def _compose_address(document: Document, first: Tab) -> str | None:
    """Finds the link by the tabs that writes to member 0 or "new", or else the one before them."""
    for box in islice(first.link.parents, 3):
        near = list(map(href, document.links_in(box)))
        for address in near:
            to_nobody = numbers(address).count(0) > numbers(first.address).count(0)
            if to_nobody or "new" in vocabulary(address):
                return address
        if near[1:2] == [first.address] and not links.folder(near[0]):
            return near[0]
    return None
