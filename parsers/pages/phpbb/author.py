"""Finds who wrote a message, among the names and links around its text."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from bs4 import Tag

from parsers.pages.address import numbers
from parsers.pages.document import attr, classes, inside, words
from parsers.pages.model import Member
from parsers.pages.phpbb.markup import classed, href, linked_post, tags

NAMES = ("username", "username-coloured")
"""The classes that the software itself gives a name, whatever the style."""
BYLINES = ("author", "post-author", "post_author")

_STATED_ID = re.compile(r"[?&](?:u|author_id)=([0-9]{1,10})(?![0-9])")
_PROFILE = re.compile(r"mode=viewprofile|author_id=|\bmember[0-9]+\b|[-/]u[0-9]+(?:\.html|/)?$")
_FILE = re.compile(r"([^/]*)/?$")
_GUEST = 1


def author(around: Sequence[Tag]) -> Member | None:
    """Reads the author from the elements of a message that are outside its text and notices."""
    name = next(filter(words, _names(around)), None)
    if name is None:
        return None
    found = member(name)
    if found.id:
        return found
    # Some styles link to the profile only by a button, an avatar or the count of posts.
    for link in around:
        if link.name == "a" and _PROFILE.search(address := href(link)):
            is_his = words(link) in ("", found.name) or words(link).isdigit()
            if is_his or any(inside(link, "img", "span", "i")):
                return Member(found.name, _member_id(address, found.name), found.address)
    return found


def member(name: Tag) -> Member:
    """Reads the member whom an element names. It may be a link, hold one, or stand in one."""
    links = (tag for tag in tags((name, *name.descendants, name.parent or name)) if tag.name == "a")
    link = next((link for link in links if words(link) and not linked_post(link)), None)
    if link is None:
        return Member(words(name))
    shown = min(words(name), words(link), key=len)
    return Member(shown, _member_id(href(link), shown), href(link) or None)


def is_name(tag: Tag) -> bool:
    """Tells whether an element is a member's name, as the software itself writes one."""
    is_link = tag.name == "a" and bool(_PROFILE.search(href(tag)))
    return is_link or not set(NAMES).isdisjoint(classes(tag))


def _names(around: Sequence[Tag]) -> Iterator[Tag]:
    """Yields the elements that may hold the author's name, the surest first."""
    own = set(map(id, around))
    bylines = list(classed(around, *BYLINES))
    cards = list(classed(around, "postprofile"))
    for box in bylines + cards:
        yield from (name for name in classed(box.descendants, *NAMES) if id(name) in own)
    yield from classed(around, "postauthor")
    terms = [term for card in cards for term in list(inside(card, "dt"))[:1]]
    for box in bylines + terms:
        yield from (link for link in inside(box, "a") if _PROFILE.search(href(link)))
    for byline in bylines:
        # A label, such as "Sent:", may be in bold too.
        yield from (tag for tag in inside(byline, "strong", "b") if not words(tag).endswith(":"))
        yield from (link for link in inside(byline, "a") if not linked_post(link))
    for term in terms:
        yield from inside(term, "a", "strong", "span")
    yield from classed(around, *NAMES)
    yield from (tag for tag in around if tag.name == "a" and _PROFILE.search(href(tag)))
    yield from (tag for tag in around if attr(tag, "itemprop") == "author")
    yield from classed(around, "name", "poster", "poster-name", "author-name")


def _member_id(address: str, name: str) -> int | None:
    """Returns the account's number in a profile's address. A rewritten one may hold only a name."""
    if stated := _STATED_ID.search(address):
        return int(stated[1]) if int(stated[1]) > _GUEST else None
    last = _FILE.search(unquote(address.partition("#")[0].partition("?")[0]))
    held = numbers(last[1]) if last else []
    for number in numbers(name):
        if number in held:
            held.remove(number)
    return held[0] if len(held) == 1 and held[0] > _GUEST else None
