"""Who is named in a cell, and which of its links are the forum's own."""

import re

from bs4 import Tag

from parsers.pages.model import Member
from parsers.pages.phpfusion import links
from parsers.pages.tree import attr, href, inside, is_own_link, text_of

_ABSOLUTE = re.compile(r"\w+:|//")


def profile_link(cell: Tag) -> Tag | None:
    """Finds the link around a name. An avatar's has no text, nor has that of a missing account."""
    return next((a for a in inside(cell, "a") if is_own_link(a) and text_of(a)), None)


def member(cell: Tag) -> Member:
    """Reads the member whom this element names, with or without a link."""
    link = profile_link(cell)
    return linked(link) if link else Member(text_of(cell))


def linked(link: Tag) -> Member:
    """Reads the member whose profile a link leads to."""
    name, address = text_of(link), href(link)
    return Member(name, links.member_id(address, name), address or None)


def names_a_member(link: Tag, author: Member) -> bool:
    """Tells whether a link among typed text is the forum's own to a profile, as in an edit notice.

    A typed link is always absolute and has its address as a title.
    """
    address = href(link)
    typed = _ABSOLUTE.match(address) and not _ABSOLUTE.match(author.address or "")
    if typed or not is_own_link(link) or _ABSOLUTE.match(attr(link, "title")):
        return False
    return bool(text_of(link) and linked(link).id)
