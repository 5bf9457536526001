"""Finds who wrote a message, among the names and links around its text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from bs4 import Tag

from parsers.pages.address import numbers, parameter
from parsers.pages.model import Member
from parsers.pages.phpbb.links import bare_href, linked_post
from parsers.pages.tree import attr, classed, classes, inside, subtree, tags, text_of

NAMES = ("username", "username-coloured")
"""The classes that the software itself gives a name, whatever the style."""
BYLINES = ("author", "post-author", "post_author")

_PROFILE = re.compile(r"mode=viewprofile|author_id=|\bmember[0-9]+\b|[-/]u[0-9]+(?:\.html|/)?$")
_GUEST = 1


def author(nearby: Sequence[Tag]) -> Member | None:
    """Reads the author from the elements of a message that are outside its text and notices."""
    name = next(filter(text_of, _names(nearby)), None)
    if name is None:
        return None
    found = member(name)
    if found.id:
        return found
    # Some styles link to the profile only by a button, an avatar or the count of posts.
    for link in filter(_is_profile_link, nearby):
        is_his = text_of(link) in ("", found.name) or text_of(link).isdigit()
        if is_his or any(inside(link, "img", "span", "i")):
            return Member(found.name, _member_id(bare_href(link), found.name), found.address)
    return found


def member(name: Tag) -> Member:
    """Reads the member whom an element names. It may be a link, hold one, or stand in one."""
    links = tags([*subtree(name), name.parent or name], "a")
    link = next((link for link in links if text_of(link) and not linked_post(link)), None)
    if link is None:
        return Member(text_of(name))
    shown = min(text_of(name), text_of(link), key=len)
    return Member(shown, _member_id(bare_href(link), shown), bare_href(link) or None)


def is_name(tag: Tag) -> bool:
    """Tells whether an element is a member's name, as the software itself writes one."""
    return _is_profile_link(tag) or not set(NAMES).isdisjoint(classes(tag))


def _is_profile_link(tag: Tag) -> bool:
    return tag.name == "a" and bool(_PROFILE.search(bare_href(tag)))


def _names(nearby: Sequence[Tag]) -> Iterator[Tag]:
    """Yields the elements that may hold the author's name, the surest first."""
    own = set(map(id, nearby))
    bylines = list(classed(nearby, *BYLINES))
    cards = list(classed(nearby, "postprofile"))
    for box in bylines + cards:
        yield from (name for name in classed(box.descendants, *NAMES) if id(name) in own)
    yield from classed(nearby, "postauthor")
    terms = [term for card in cards for term in list(inside(card, "dt"))[:1]]
    for box in bylines + terms:
        yield from filter(_is_profile_link, inside(box))
    for byline in bylines:
        # A label, such as "Sent:", may be in bold too.
        yield from (tag for tag in inside(byline, "strong", "b") if not text_of(tag).endswith(":"))
        yield from (link for link in inside(byline, "a") if not linked_post(link))
    for term in terms:
        yield from inside(term, "a", "strong", "span")
    yield from classed(nearby, *NAMES)
    yield from filter(_is_profile_link, nearby)
    yield from (tag for tag in nearby if attr(tag, "itemprop") == "author")
    yield from classed(nearby, "name", "poster", "poster-name", "author-name")


def _member_id(address: str, name: str) -> int | None:
    """Returns the account's number in a profile's address. A rewritten one may hold only a name."""
    if (stated := parameter(address, "u|author_id")) is not None:
        return stated if stated > _GUEST else None
    path = unquote(address.partition("#")[0].partition("?")[0])
    file = path.removesuffix("/").rpartition("/")[2]
    held = list((Counter(numbers(file)) - Counter(numbers(name))).elements())
    return held[0] if len(held) == 1 and held[0] > _GUEST else None
