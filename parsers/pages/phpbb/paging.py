"""Finds the page bar of a thread or a folder."""

import re
from collections.abc import Callable

from parsers.pages.document import Document, inside, strings, words
from parsers.pages.model import Paging
from parsers.pages.paging import Bar, read_paging
from parsers.pages.phpbb.markup import classed, href

_NUMBER = re.compile(r"[0-9]{1,9}")


def read_pages(
    document: Document, shown: int, start: int | None, keeps_id: Callable[[str], bool] = bool
) -> Paging:
    """Reads where this page and the last one begin. `read_paging` explains the arguments."""
    return read_paging(_bar(document), shown, start, keeps_id)


def _bar(document: Document) -> Bar | None:
    """Finds the links that are labelled with a page's number, and the number that has no link."""
    numbered = [link for link in document.links if _NUMBER.fullmatch(words(link))]
    boxes = document.classed("pagination") or [
        link.parent for link in numbered if link.parent and "start=" in href(link)
    ]
    own = set(map(id, numbered))
    for box in boxes:
        found = {int(words(a)): href(a) for a in inside(box, "a") if id(a) in own}
        addresses = {page: a.partition("#")[0] for page, a in found.items() if a[:1] not in "#"}
        if addresses:
            marked = [*classed(box.descendants, "active"), *inside(box, "strong", "b")]
            labels = (text.strip() for tag in marked for text in strings(tag))
            pages = (int(label) for label in labels if _NUMBER.fullmatch(label))
            current = next(pages, min({*range(1, len(addresses) + 2)} - addresses.keys()))
            # A link to the first page has no offset, so a 0 or a 1 in it means something else.
            later = {page: address for page, address in addresses.items() if page > 1}
            return Bar(current, max(current, *addresses), later)
    return None
