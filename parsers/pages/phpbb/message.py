"""Reads one post or opened private message from the stretch of the page that shows it."""

import re
from collections.abc import Iterable, Sequence

from bs4.element import PageElement, Tag

from parsers.pages.dates import time_of_day
from parsers.pages.model import PageError, ShownMessage, ShownTime
from parsers.pages.phpbb.author import BYLINES, NAMES, author, is_name
from parsers.pages.phpbb.edit import read_edit, unclassed_notices
from parsers.pages.phpbb.text import SIGNATURE_RULE, has_card_id, read_text, text_box
from parsers.pages.phpbb.times import exact_time, first_date
from parsers.pages.tree import attr, classed, classes, inside, is_text, tags, text_of, within
from rules.facts.text import Translatable

_DIGIT = re.compile(r"[0-9]")
_SIGNATURE_ID = re.compile(r"sig[0-9]+")
_CARDS = ("postprofile", "profile", "post-profile", "profile-joined")
_DATES = ("postdate", "post-date", "post_date")


def read_message(number: int, nodes: Sequence[PageElement], language: str) -> ShownMessage:
    """Reads a message from all the nodes that show it, in the page's order."""
    box = text_box(nodes)
    if box is None:
        raise PageError(
            Translatable(
                "message {number} shows no text, or is not laid out as phpBB does it", number=number
            )
        )
    # Version 2 closes the text's element at every quote, so there the cell around it is taken.
    is_of_2 = box.name == "span" and box.parent is not None and box.parent.name == "td"
    box = box.parent if is_of_2 and box.parent else box
    start = next((index for index, node in enumerate(nodes) if node is box), 0)
    cards = _cards(nodes)
    apart, notices = _apart(nodes, box, start, cards, language)
    before, after = _outside(apart, nodes[:start]), _outside(apart, nodes[start:])
    writer = author(list(tags(before + after)))
    if writer is None:
        raise PageError(Translatable("message {number} does not tell who wrote it", number=number))
    details = within(() if is_of_2 else classed(nodes, "postdetails"))
    # The nearest text comes first, since a subject that precedes the date may hold one too.
    lines = _outside(cards | details, before[::-1] + after)
    byline = _byline(before + after)
    stated = _stated_time(byline + lines + before + after, nodes)
    in_byline = _texts(byline, writer.name)
    time = first_date(in_byline, language)
    if not time and not any(map(time_of_day, in_byline)):
        time = first_date(_texts(lines, writer.name), language)
    edited, editor = read_edit(notices, language)
    return ShownMessage(
        number, writer, stated, read_text(box), editor=editor, time_text=time, edited_text=edited
    )


def _outside(apart: set[int], nodes: Iterable[PageElement]) -> list[PageElement]:
    return [node for node in nodes if id(node) not in apart]


def _stated_time(places: list[PageElement], nodes: Sequence[PageElement]) -> ShownTime | None:
    """Returns the first exact time in these places, other than that of its author's joining."""
    joined = within(classed(nodes, "profile-joined"))
    stamps = (attr(tag, "datetime") for tag in tags(places) if id(tag) not in joined)
    return next(filter(None, map(exact_time, stamps)), None)


def _apart(
    nodes: Sequence[PageElement], box: Tag, start: int, cards: set[int], language: str
) -> tuple[set[int], list[Tag]]:
    """Returns the ids of all that can tell neither author nor date, and the message's notices."""
    signatures = within(filter(_is_signature, tags(nodes[start + 1 :])))
    notices = [n for n in classed(nodes[start:], "notice", "gensmall") if id(n) not in signatures]
    apart = signatures | (within([box]) - _cards(list(box.descendants)))
    apart |= within([*classed(nodes, "attachbox", "ignore"), *classed(notices, "notice")])
    apart |= within(filter(_tells_time, notices))
    # Where no name stands before the text, the sentence after it may be the byline.
    if any(map(is_name, tags(nodes[:start]))):
        known = apart | cards | within(classed(nodes, *BYLINES))
        unclassed = list(unclassed_notices(_outside(known, nodes[start:]), language))
        notices += unclassed
        apart |= within(unclassed)
    return apart, notices


def _cards(nodes: Sequence[PageElement]) -> set[int]:
    """Returns the ids of all that is in the author's card."""
    return within([*classed(nodes, *_CARDS), *filter(has_card_id, tags(nodes))])


def _is_signature(tag: Tag) -> bool:
    if "signature" in attr(tag, "class") or _SIGNATURE_ID.fullmatch(attr(tag, "id")):
        return True
    return "postbody" in classes(tag) and text_of(tag).startswith(SIGNATURE_RULE)


def _tells_time(notice: Tag) -> bool:
    """Tells a line of small print about an edit from a row of buttons in the same class."""
    return notice.name == "span" and bool(_DIGIT.search(text_of(notice)))


def _byline(nodes: list[PageElement]) -> list[PageElement]:
    """Returns the nodes of the line that tells who wrote and when, without the name."""
    line = within(classed(nodes, *BYLINES, *_DATES)) - within(classed(nodes, *NAMES))
    line -= within(tag for tag in tags(nodes, "strong") if any(inside(tag, "a")))
    return [node for node in nodes if id(node) in line]


def _texts(nodes: list[PageElement], name: str) -> list[str]:
    """Returns each text that may be the message's date: a shown one, or a tooltip."""
    subject = within(tags(nodes, "h1", "h2", "h3", "h4", "h5")) - within(tags(nodes, "small"))
    shown = map(str, filter(is_text, _outside(subject, nodes)))
    tooltips = [attr(tag, "title") for tag in tags(nodes, "span", "abbr", "time")]
    return [text for text in shown if text != name and _DIGIT.search(text)] + tooltips
