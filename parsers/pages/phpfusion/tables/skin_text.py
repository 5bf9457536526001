"""Finds quotes, code and the end of an author's words where a skin has renamed their markup."""

from collections.abc import Iterator

from bs4.element import PageElement, Tag

from parsers.pages.model import PageError
from parsers.pages.phpfusion.members import names_a_member
from parsers.pages.phpfusion.tables.post import PostParts, end_of_body, is_end_comment
from parsers.pages.tree import (
    around,
    attr,
    classes,
    href,
    inside,
    is_text,
    tags,
    text_of,
    until,
    within,
)
from rules.facts.text import Translatable

_BOXES = ("div", "section", "aside", "footer", "fieldset", "figure", "table", "p", "q")


def restore_posts(posts: list[PostParts]) -> list[PageElement | None]:
    """Restores the quotes of these posts, and says where each author's text ends."""
    ends = [_end(post) for post in posts]
    texts = [list(until(end, post.text.descendants)) for post, end in zip(posts, ends, strict=True)]
    for post, end, nodes in zip(posts, ends, restore_quotes(texts), strict=True):
        if not is_end_comment(end) and any(
            names_a_member(a, post.author) for a in tags(nodes, "a")
        ):
            raise PageError(
                Translatable("the thread's markup does not tell where an author's words end")
            )
    return ends


def restore_quotes(texts: list[list[PageElement]]) -> list[list[PageElement]]:
    """Gives quotes and code their stock markup back, and returns the nodes outside those quotes.

    Of the boxes that a member can type, all but code and aligned text are quotes. That holds only
    if the skin does not box his own words too, so some text must have words outside any box.
    """
    boxes = [box for nodes in texts for box in _unknown_boxes(nodes)]
    boxed = {id(node) for box in boxes for node in box.descendants}
    bare = [[node for node in nodes if id(node) not in boxed] for nodes in texts]
    if boxes and not any(is_text(node) for nodes in bare for node in nodes):
        raise PageError(
            Translatable("the page's markup does not tell an author's words from a quote")
        )
    for box in boxes:
        box.name = "blockquote"
    return bare


def _end(post: PostParts) -> PageElement | None:
    """Finds where the author's own text ends in a post.

    Without the forum's comment, attachments are known by the author's name that heads them.
    """
    end = end_of_body(post.text)
    if is_end_comment(end):
        return end
    for box in tags(until(end, post.text.descendants), *_BOXES):
        link = next(inside(box, "a"), None)
        is_his = link and href(link) == post.author.address and not attr(link, "title")
        if is_his and box.parent is post.text and text_of(box).startswith(post.author.name):
            return box
    return end


def _mark_code(nodes: list[PageElement]) -> set[int]:
    """Gives each frame of code its stock class, and returns the ids of all that shows code."""
    own, of_code = set(map(id, nodes)), set[int]()
    for code in tags(nodes, "code", "pre"):
        box = around(code, "div")
        if box is None or id(box) not in own:
            continue
        # From version 7 on, a frame holds a caption and the box.
        frame = box.parent
        parts = [node for node in (frame.contents if frame else ()) if node.text.strip()]
        is_framed = len(parts) == 2 and parts[1] is box and getattr(parts[0], "name", "") == "div"
        if frame and is_framed and id(frame) in own:
            frame["class"], box = "code_bbcode", frame
        of_code |= within([box])
    return of_code


def _unknown_boxes(nodes: list[PageElement]) -> Iterator[Tag]:
    of_code = _mark_code(nodes)
    for tag in tags(nodes, *_BOXES):
        is_plain = "text-align" in attr(tag, "style") or (tag.name == "p" and not tag.attrs)
        is_known = is_plain or id(tag) in of_code or {"quote", "citation"} & set(classes(tag))
        if not is_known and text_of(tag):
            yield tag
