"""The ways around the forum that all versions share: page links, folder tabs, thread buttons."""

import re
from collections.abc import Iterator

from bs4 import Tag

from parsers.pages import links
from parsers.pages.document import (
    Document,
    around,
    attr,
    classes,
    first_number,
    inside,
    strings,
    words,
)
from parsers.pages.model import Folder, Paging, Thread, Usage

_STOCK_PAGE_SIZE = 20
_NUMBER = re.compile(r"[0-9]{1,9}")
_POSITION = re.compile(r"#([0-9]{1,9})")
_USAGE = re.compile(r"([0-9]{1,9}) ?/ ?([0-9]{1,9}|∞)\]?$")


def paging(document: Document, *, of_thread: bool = False) -> Paging:
    """Every bar opens with "page X of Y" in some language; its links give the page size."""
    for bar in _page_bars(document):
        anchors = list(inside(bar, "a"))
        numbers = _NUMBER.findall(" ".join(strings(bar)))
        if len(numbers) < 2 or of_thread != (first_number(links.THREAD, anchors) is not None):
            continue
        size = next(filter(None, map(_page_size, anchors)), None)
        current, last = (max(int(n) - 1, 0) * (size or _STOCK_PAGE_SIZE) for n in numbers[:2])
        return Paging(current, last, size)
    return Paging()


def thread_paging(document: Document, first_label: str) -> Paging:
    """A post's label, "#21", gives the exact offset, which need not be a page's start."""
    found = paging(document, of_thread=True)
    label = _POSITION.fullmatch(first_label)
    if label is None:
        return found
    rowstart = max(int(label[1]) - 1, 0)
    # The second of two pages links only to the first, which tells nothing of their size.
    guessed = found.size is None and 0 < found.rowstart == found.last_rowstart
    return Paging(rowstart, rowstart if guessed else found.last_rowstart, found.size)


def _page_bars(document: Document) -> Iterator[Tag]:
    yield from document.classed("pagenav")
    for link in document.links:
        if "rowstart=" in attr(link, "href") or "data-value" in link.attrs:
            in_table = "small" in classes(link)
            if bar := around(link, "table" if in_table else "nav"):
                yield bar


def _page_size(link: Tag) -> int | None:
    label, offset = words(link), first_number(links.ROWSTART, [link])
    if offset and _NUMBER.fullmatch(label) and int(label) > 1:
        return offset // (int(label) - 1)
    return None


def folder_tabs(document: Document) -> dict[Folder, tuple[Tag, Usage]]:
    tabs = {}
    for link in document.links:
        address = attr(link, "href")
        folder = links.folder(address)
        # A subject may end in "3/20" too.
        if folder and not links.PRIVATE_MESSAGE.search(address):
            match = _USAGE.search(words(link))
            if match and folder not in tabs:
                limit = None if match[2] == "∞" else int(match[2]) or None
                tabs[folder] = link, Usage(int(match[1]), limit)
    return tabs


def thread(document: Document, title: str, breadcrumbs: list[Tag]) -> Thread:
    """Side panels link to other threads, so the id comes only from this thread's own buttons."""
    buttons = [link for link in document.links if links.REPLY.search(attr(link, "href"))]
    bar_links = (link for bar in _page_bars(document) for link in inside(bar, "a"))
    thread_id = (
        first_number(links.PRINTED_THREAD, document.links)
        or first_number(links.THREAD, buttons)
        or first_number(links.THREAD, bar_links)
    )
    crumbs = [link for trail in breadcrumbs for link in inside(trail, "a")]
    return Thread(thread_id, first_number(links.FORUM, reversed(crumbs)), title, bool(buttons))
