"""One post of versions 6 to 8: rows of two cells, as a table or as a skin's own blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bs4.element import Comment, PageElement, Tag

from parsers.pages.address import first_parameter, numbers, patterns
from parsers.pages.body import read_body
from parsers.pages.model import Member, ShownMessage
from parsers.pages.phpfusion import links
from parsers.pages.phpfusion.members import linked, member, names_a_member, profile_link
from parsers.pages.tree import (
    attr,
    cells,
    classes,
    inside,
    is_text,
    next_row,
    since,
    strings,
    tags,
    text_of,
)

_AFTER_BODY = {"emulated-fieldset", "post-edited", "forum_sig"}
_TWO_NUMBERS = re.compile(r"[0-9]\D+[0-9]")
_MAIL_BUTTON = re.compile(r"([^?#]+)\?msg_send=[0-9]+")


class PostParts(NamedTuple):
    """Where the parts of a post are."""

    mark: Tag
    """The element by which the post was found, such as its anchor."""
    author: Member
    time: str
    text: Tag
    """The cell with the author's words, and then attachments, edit notice and signature."""
    rows: list[Tag]
    """The whole post, with its buttons."""

    @property
    def is_of_6(self) -> bool:
        return len(self.rows) == 4

    @property
    def buttons(self) -> list[str]:
        """The addresses in the row of buttons of versions 7 and 8."""
        return links.own_addresses(self.rows[-1:]) if len(self.rows) == 3 else []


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
        return PostParts(anchor, member(head[0]), " ".join(date).strip(), main[1], rows)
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
    return PostParts(anchor, author, text_of(date), main[0], list(rows))


def identified(post: PostParts, others: list[PostParts]) -> PostParts:
    """Gives the post's author his id, where his name does not tell it.

    A banned member's name has no link, but the button for writing to him stays. Where the site
    respells that button, it is the one that holds the author's id on other posts.
    """
    if post.author.id is not None:
        return post
    spellings = {
        pattern
        for other in others
        if other.author.id
        for address in other.buttons
        for pattern in patterns(address, other.author.id, "id")
    }
    fitting = {
        number
        for address in post.buttons
        for number in numbers(address)
        if spellings.intersection(patterns(address, number, "id"))
    }
    number = first_parameter(post.buttons, "msg_send")
    number = number or (fitting.pop() if len(fitting) == 1 else None)
    return post._replace(author=replace(post.author, id=number))


def read_post(
    number: int, post: PostParts, end: PageElement | None, *, marks_signatures: bool
) -> ShownMessage:
    """Reads one post, whose author's own words stop at `end`."""
    edited, editor = _edit_notice(post, end, marks_signatures)
    return ShownMessage(
        number,
        post.author,
        body=read_body(post.text.contents, end),
        editor=editor,
        edit_address=links.edit_address(number, post.rows),
        mailbox_address=next((m[1] for m in map(_MAIL_BUTTON.fullmatch, post.buttons) if m), None),
        time_text=post.time,
        edited_text=edited,
    )


def _edit_notice(
    post: PostParts, end: PageElement | None, marks_signatures: bool
) -> tuple[str, Member | None]:
    """Returns the time in the notice of an edit, and whom that names.

    Where a signature has no markup of its own, only a link to the editor tells a notice.
    """
    for line in _lines_below(post.text, end):
        found = list(tags(line, "a", "img"))
        by_member = len(found) == 1 and names_a_member(found[0], post.author)
        if by_member or (marks_signatures and not any(map(text_of, found))):
            time = next((str(node).strip() for node in reversed(line) if is_text(node)), "")
            if _TWO_NUMBERS.search(time):
                return time, linked(found[0]) if by_member else None
    return "", None


def is_end_comment(node: PageElement | None) -> bool:
    """Tells whether a node is the comment that the forum puts after a post's text."""
    return type(node) is Comment and node.strip() == "sub_forum_post_message"


def end_of_body(cell: Tag) -> PageElement | None:
    """Finds where a post's text ends: at the forum's comment, or else at what may follow it."""
    first = None
    for node in cell.descendants:
        if is_end_comment(node):
            return node
        if first is None and type(node) is Tag:
            follows = node.name == "hr" or not _AFTER_BODY.isdisjoint(classes(node))
            first = node if follows else None
    return first


def _lines_below(cell: Tag, end: PageElement | None) -> Iterator[list[PageElement]]:
    """Yields the lines that may be an edit notice: the first after the text and under each rule.

    The reason for an edit is not such a line.
    """
    line: list[PageElement] | None = []
    for node in since(end, cell.descendants) if end else ():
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
