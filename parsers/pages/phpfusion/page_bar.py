"""Finds the page bar of a thread, a section or a folder."""

import re
from itertools import count, islice

from bs4 import Tag

from parsers.pages.paging import Bar
from parsers.pages.tree import href, strings, text_of, within

_LABEL = re.compile(r"[0-9]{1,9}|[<>]{1,2}")
_PAGE_X_OF_Y = re.compile(r"\D*([0-9]{1,9})\s*[^\d\s]+\s*([0-9]{1,9})(?![0-9])")


def find_bar(links: list[Tag], *, bare: bool = False) -> Bar | None:
    """Finds the numbered links after "page X of Y" in any language, or if `bare`, also without."""
    labelled = [a for a in links if re.search("[0-9]", href(a)) and _LABEL.fullmatch(text_of(a))]
    for link in labelled:
        for box in islice(link.parents, 3):
            texts = filter(str.strip, strings(box))
            if match := _PAGE_X_OF_Y.match(" ".join(islice(texts, 5))):
                held = within([box])
                addresses = _by_number([a for a in labelled if id(a) in held])
                return Bar(int(match[1]), int(match[2]), addresses)
    if bare and (addresses := _by_number(labelled)):
        current = next(page for page in count(1) if page not in addresses)
        return Bar(current, max(current, *addresses), addresses)
    return None


def _by_number(links: list[Tag]) -> dict[int, str]:
    return {int(label): href(a).partition("#")[0] for a in links if (label := text_of(a)).isdigit()}
