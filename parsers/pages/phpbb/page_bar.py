"""Finds the page bar of a thread or a folder."""

import re

from parsers.pages.document import Document
from parsers.pages.paging import Bar
from parsers.pages.phpbb.links import bare_href
from parsers.pages.tree import classed, inside, strings, text_of

_NUMBER = re.compile(r"[0-9]{1,9}")


def find_bar(document: Document) -> Bar | None:
    """Finds the links that are labelled with a page's number, and the number that has no link."""
    numbered = [link for link in document.links if _NUMBER.fullmatch(text_of(link))]
    boxes = document.classed("pagination") or [
        link.parent for link in numbered if link.parent and "start=" in bare_href(link)
    ]
    own = set(map(id, numbered))
    for box in boxes:
        found = {int(text_of(a)): bare_href(a) for a in inside(box, "a") if id(a) in own}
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
