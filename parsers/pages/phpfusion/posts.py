"""One post of versions 6 to 8: rows of two cells, as a table or as a skin's own blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import dropwhile
from operator import is_not
from typing import NamedTuple

from bs4.element import Comment, NavigableString, PageElement, Tag

from parsers.pages import links
from parsers.pages.address import numbers, patterns
from parsers.pages.body import read_body
from parsers.pages.content import UndatedMessage
from parsers.pages.document import (
    attr,
    cells,
    classes,
    inside,
    is_own_link,
    is_text,
    next_row,
    strings,
    words,
)
from parsers.pages.model import Member, PageError, ShownMessage
from parsers.pages.phpfusion.members import linked, member, names_a_member, profile_link
from rules.facts.text import Translatable

END_OF_BODY = "sub_forum_post_message"
_AFTER_BODY = {"emulated-fieldset", "post-edited", "forum_sig"}
_TWO_NUMBERS = re.compile(r"[0-9]\D+[0-9]")

_MAIL_BUTTON = re.compile(r"([^?#]+)\?msg_send=[0-9]+")


class PostParts(NamedTuple):
    """Where the parts of a post are."""

    author: Member
    time: str
    text: Tag
    """The cell with the author's words, and then attachments, edit notice and signature."""
    rows: list[Tag]
    """The whole post, with its buttons."""


def layout(anchor: Tag) -> PostParts | None:
    """Finds the parts of a post of version 7 or 8 from its anchor.

    It has three rows: the name beside the date, the member's details beside the text, and buttons.
    """
    for row in (anchor, *anchor.parents)[:5]:
        head, below = cells(row), next_row(row)
        if below is None or len(head) != 2 or len(main := cells(below)) != 2:
            continue
        if row is not anchor and not any(tag is head[1] for tag in anchor.parents):
            continue
        box = anchor if anchor.parent is head[1] else anchor.parent
        date = (text for text in strings(head[1]) if all(p is not box for p in text.parents))
        buttons = next_row(below)
        rows = [row, below, buttons] if buttons else [row, below]
        return PostParts(member(head[0]), " ".join(date).strip(), main[1], rows)
    return None


def layout_of_6(anchor: Tag) -> PostParts | None:
    """Finds the parts of a post of version 6 from its anchor.

    It has four rows: the subject, the member beside the date, the text, and buttons.
    """
    subject = anchor.parent.parent if anchor.parent else None
    row = next_row(subject)
    head, main = cells(row), cells(next_row(row))
    if len(head) != 2 or len(main) != 1 or not attr(head[0], "rowspan"):
        return None
    author = member(head[0]) if profile_link(head[0]) else Member("")
    date = next(inside(head[1], "td"), head[1])
    rows = filter(None, (subject, row, next_row(row), next_row(next_row(row))))
    return PostParts(author, words(date), main[0], list(rows))


def identified(post: PostParts, others: list[PostParts]) -> PostParts:
    """Gives the post's author his id, where his name does not tell it.

    A banned member's name has no link, but the button for writing to him stays.

    Where the site respells that button, it is the one that holds the author's id on other posts.
    """
    if post.author.id is not None or len(post.rows) != 3:
        return post
    spellings = {
        pattern
        for other in others
        for address in (_buttons(other) if other.author.id else ())
        for pattern in patterns(address, other.author.id or 0, "id")
    }
    fitting = {
        number
        for address in _buttons(post)
        for number in numbers(address)
        if spellings.intersection(patterns(address, number, "id"))
    }
    number = links.first_parameter(_buttons(post), "msg_send")
    number = number or (fitting.pop() if len(fitting) == 1 else None)
    return post._replace(author=Member(post.author.name, number, post.author.address))


def _own_addresses(parts: list[Tag]) -> Iterator[str]:
    return (attr(a, "href") for part in parts for a in inside(part, "a") if is_own_link(a))


def _buttons(post: PostParts) -> list[str]:
    return list(_own_addresses(post.rows[-1:]))


def _mailbox_address(post: PostParts) -> str | None:
    """Finds the mailbox behind a post's mail button, where the buttons have a row of their own."""
    buttons = map(_MAIL_BUTTON.fullmatch, _buttons(post) if len(post.rows) == 3 else ())
    return next((button[1] for button in buttons if button), None)


def edit_address(number: int, parts: list[Tag]) -> str | None:
    """Finds the link of a post's edit button among the post's parts."""
    own = _own_addresses(parts)
    return next((link for link in own if "edit" in link and links.edits(link, number)), None)


def unknown_layout(number: int) -> PageError:
    return PageError(
        Translatable("post {number} is not laid out as PHP-Fusion does it", number=number)
    )


def read_post(
    number: int, post: PostParts, end: PageElement | None, *, marks_signatures: bool
) -> UndatedMessage:
    """Reads one post, and the time and the editor in its edit notice if it has one.

    Where a signature has no markup of its own, only a link to the editor tells a notice.
    """
    button, body = edit_address(number, post.rows), read_body(post.text.contents, end)
    message = ShownMessage(
        number, post.author, None, body, edit_address=button, mailbox_address=_mailbox_address(post)
    )
    for line in _lines_below(post.text, end):
        found = [node for node in line if isinstance(node, Tag) and node.name in ("a", "img")]
        by_member = len(found) == 1 and names_a_member(found[0], post.author)
        if by_member or (marks_signatures and not any(map(words, found))):
            texts = [node.strip() for node in line if type(node) is NavigableString]
            time = next(filter(None, reversed(texts)), "")
            if _TWO_NUMBERS.search(time):
                editor = linked(found[0]) if by_member else None
                return UndatedMessage(replace(message, editor=editor), post.time, time)
    return UndatedMessage(message, post.time)


def end_of_body(cell: Tag) -> PageElement | None:
    """Finds where a post's text ends: at the forum's comment, or else at what may follow it."""
    first = None
    for node in cell.descendants:
        if type(node) is Comment and node.strip() == END_OF_BODY:
            return node
        if first is None and type(node) is Tag:
            follows = node.name == "hr" or not _AFTER_BODY.isdisjoint(classes(node))
            first = node if follows else None
    return first


def _lines_below(cell: Tag, end: PageElement | None) -> Iterator[list[PageElement]]:
    """The first line after the text, and under each rule below it. An edit's reason is not one."""
    line: list[PageElement] | None = []
    for node in dropwhile(partial(is_not, end), cell.descendants) if end else ():
        if isinstance(node, Tag):
            names = classes(node)
            opens = node.name == "hr" or "post-edited" in names
            breaks = node.name in ("br", "div") and any(map(is_text, line or ()))
            if opens or breaks or "forum_sig" in names:
                if line:
                    yield line
                line = [] if opens else None
        if line is not None:
            line.append(node)
    if line:
        yield line
