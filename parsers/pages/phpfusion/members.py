"""Who is named in a cell, and which of its links are the forum's own."""

import re

from bs4 import Tag

from parsers.pages import links
from parsers.pages.document import attr, inside, is_own_link, words
from parsers.pages.model import Member

_ABSOLUTE = re.compile(r"\w+:|//")


def profile_link(cell: Tag) -> Tag | None:
    """The link around the name. An avatar's has no text, and so has that of a missing account."""
    return next((a for a in inside(cell, "a") if is_own_link(a) and words(a)), None)


def member(cell: Tag) -> Member:
    """The member whom this element names, with or without a link."""
    link = profile_link(cell)
    return linked(link) if link else Member(words(cell))


def linked(link: Tag) -> Member:
    name, address = words(link), attr(link, "href")
    return Member(name, links.member_id(address, name), address or None)


def names_a_member(link: Tag, author: Member) -> bool:
    """Whether a link among typed text is the forum's own to a profile, as in an edit notice.

    A typed link is always absolute and has its address as a title.
    """
    address = attr(link, "href")
    typed = _ABSOLUTE.match(address) and not _ABSOLUTE.match(author.address or "")
    if typed or not is_own_link(link) or _ABSOLUTE.match(attr(link, "title")):
        return False
    return bool(words(link) and linked(link).id)
