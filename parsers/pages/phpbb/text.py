"""Finds what the author of a message wrote, and reads it without the board's own additions."""

import re
from collections.abc import Iterable

from bs4 import Tag
from bs4.element import PageElement

from parsers.pages.body import read_body
from parsers.pages.model import Body
from parsers.pages.tree import attr, classed, classes, inside, strings, tags

SIGNATURE_RULE = "_" * 17

_TEXT = re.compile(r"(?:post|message)[-_]{0,2}(?:content|text|message)|message|post-?body", re.I)
_CARD_ID = re.compile(r"profile[0-9]+")
_QUOTES = ("quotecontent", "quote")
# What the board adds inside a message's text: captions, attachments, their comments and buttons.
_ADDED = (
    *("quotetitle", "codetitle", "codeheader", "signature", "notice"),
    *("attachtitle", "attachcontent", "inline-attachment", "attachbox"),
    *("spoiltitle", "spoilheader", "spoilbtn", "spoiler-header"),
    *("post-buttons", "profile-icons"),
)


def text_box(nodes: Iterable[PageElement]) -> Tag | None:
    """Finds the element that holds what the author wrote."""
    found = None
    for tag in tags(nodes):
        names = classes(tag)
        if found and not any(parent is found for parent in tag.parents):
            if "content" in names and _is_wrapper(found):
                return tag
        elif "content" in names and not _is_wrapper(tag):
            return tag
        elif attr(tag, "itemprop") == "text" or any(map(_TEXT.fullmatch, names)):
            # A style may use such a name for the box around the text too, so the innermost wins.
            found = tag
    return None if found is None or _is_wrapper(found) else found


def _is_wrapper(box: Tag) -> bool:
    """Tells whether an element holds more of a message than its text."""
    return any(classed(box.descendants, "author", "postprofile", "postbody", "ignore"))


def read_text(box: Tag) -> Body:
    """Reads a message's text. It takes the board's own additions out of the page for good."""
    added = list(classed(box.descendants, *_ADDED))
    for tag in inside(box):
        names = classes(tag)
        if tag.name == "cite" or has_card_id(tag):
            added.append(tag)
        elif "codebox" in names:
            tag.name = "div"
            added += _caption(tag)
        elif not set(names).isdisjoint(_QUOTES):
            if tag.name == "td" and tag.parent:
                added += tag.parent.find_previous_siblings("tr")
            tag.name = "blockquote"
    for tag in added:
        tag.clear()
        tag.name = "div"
    rules = [text for text in strings(box) if text.strip() == SIGNATURE_RULE]
    return read_body(box.contents, rules[-1] if rules and box.name == "td" else None)


def _caption(codebox: Tag) -> list[Tag]:
    """Returns what stands before the code in its box. A spoiler may borrow that box."""
    parts = list(tags(codebox.contents))
    for index, part in enumerate(parts):
        if part.name in ("code", "pre") or any(inside(part, "code", "pre")):
            return parts[:index]
    return [part for part in parts if part.name in ("p", "dt")][:1]


def has_card_id(tag: Tag) -> bool:
    """Tells whether an element has the id of an author's card."""
    return bool(_CARD_ID.fullmatch(attr(tag, "id")))
