"""Reads one post or opened private message from the stretch of the page that shows it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bs4.element import PageElement, Tag

from parsers.pages.body import read_body
from parsers.pages.content import UndatedMessage
from parsers.pages.dates import time_of_day
from parsers.pages.document import attr, classes, inside, is_text, strings, words
from parsers.pages.model import Body, PageError, ShownMessage, ShownTime
from parsers.pages.phpbb.author import BYLINES, NAMES, author, is_name
from parsers.pages.phpbb.edit import read_edit, sentences
from parsers.pages.phpbb.markup import classed, tags, within
from parsers.pages.phpbb.times import exact_time, first_date
from rules.facts.text import Translatable

_TEXT = re.compile(r"(?:post|message)[-_]{0,2}(?:content|text|message)|message|post-?body", re.I)
_DIGIT = re.compile(r"[0-9]")
_SIGNATURE_ID = re.compile(r"sig[0-9]+")
_SIGNATURE_RULE = "_" * 17
_CARD_ID = re.compile(r"profile[0-9]+")
_CARDS = ("postprofile", "profile", "post-profile", "profile-joined")
_DATES = ("postdate", "post-date", "post_date")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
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


def read_message(number: int, nodes: Sequence[PageElement], language: str) -> UndatedMessage:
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
    apart, notices = _apart(nodes, box, start, language)
    before = [node for node in nodes[:start] if id(node) not in apart]
    after = [node for node in nodes[start:] if id(node) not in apart]
    writer = author(list(tags(before + after)))
    if writer is None:
        raise PageError(Translatable("message {number} does not tell who wrote it", number=number))
    cards = _cards(nodes) | within(() if is_of_2 else classed(nodes, "postdetails"))
    # The nearest text comes first, since a subject that precedes the date may hold one too.
    lines = [node for node in before[::-1] + after if id(node) not in cards]
    byline = _byline(before + after)
    stated = _stated_time(byline + lines + before + after, nodes)
    time = first_date(_texts(byline, writer.name), language)
    if not time and not any(map(time_of_day, _texts(byline, writer.name))):
        time = first_date(_texts(lines, writer.name), language)
    edited, editor = read_edit(notices, language)
    message = ShownMessage(number, writer, stated, read_text(box), editor=editor)
    return UndatedMessage(message, time, edited)


def _stated_time(places: list[PageElement], nodes: Sequence[PageElement]) -> ShownTime | None:
    """The first exact time in these places, other than that of its author's joining."""
    joined = within(classed(nodes, "profile-joined"))
    stamps = (attr(tag, "datetime") for tag in tags(places) if id(tag) not in joined)
    return next(filter(None, map(exact_time, stamps)), None)


def _apart(
    nodes: Sequence[PageElement], box: Tag, start: int, language: str
) -> tuple[set[int], list[Tag]]:
    """Returns the ids of all that can tell neither author nor date, and the message's notices."""
    signatures = within(filter(_is_signature, tags(nodes[start + 1 :])))
    notices = [n for n in classed(nodes[start:], "notice", "gensmall") if id(n) not in signatures]
    apart = signatures | (within([box]) - _cards(list(box.descendants)))
    apart |= within([*classed(nodes, "attachbox", "ignore"), *classed(notices, "notice")])
    apart |= within(filter(_tells_time, notices))
    # Where no name stands before the text, the sentence after it may be the byline.
    if any(map(is_name, tags(nodes[:start]))):
        known = apart | _cards(nodes) | within(classed(nodes, *BYLINES))
        unclassed = list(sentences((n for n in nodes[start:] if id(n) not in known), language))
        notices += unclassed
        apart |= within(unclassed)
    return apart, notices


def _cards(nodes: Sequence[PageElement]) -> set[int]:
    """Returns the ids of all that is in the author's card."""
    return within([*classed(nodes, *_CARDS), *filter(_has_card_id, tags(nodes))])


def _has_card_id(tag: Tag) -> bool:
    return bool(_CARD_ID.fullmatch(attr(tag, "id")))


def read_text(box: Tag) -> Body:
    """Reads a message's text. It takes the board's own additions out of the page for good."""
    added = list(classed(box.descendants, *_ADDED))
    for tag in tags(box.descendants):
        names = classes(tag)
        if tag.name == "cite" or _has_card_id(tag):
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
    rules = [text for text in strings(box) if text.strip() == _SIGNATURE_RULE]
    return read_body(box.contents, rules[-1] if rules and box.name == "td" else None)


def _caption(codebox: Tag) -> list[Tag]:
    """Returns what stands before the code in its box. A spoiler may borrow that box."""
    parts = list(tags(codebox.contents))
    for index, part in enumerate(parts):
        if part.name in ("code", "pre") or any(inside(part, "code", "pre")):
            return parts[:index]
    return [part for part in parts if part.name in ("p", "dt")][:1]


def _is_signature(tag: Tag) -> bool:
    if "signature" in attr(tag, "class") or _SIGNATURE_ID.fullmatch(attr(tag, "id")):
        return True
    return "postbody" in classes(tag) and words(tag).startswith(_SIGNATURE_RULE)


def _tells_time(notice: Tag) -> bool:
    """Tells a line of small print about an edit from a row of buttons in the same class."""
    return notice.name == "span" and bool(_DIGIT.search(words(notice)))


def _byline(nodes: list[PageElement]) -> list[PageElement]:
    """Returns the nodes of the line that tells who wrote and when, without the name."""
    line = within(classed(nodes, *BYLINES, *_DATES)) - within(classed(nodes, *NAMES))
    line -= within(tag for tag in tags(nodes) if tag.name == "strong" and any(inside(tag, "a")))
    return [node for node in nodes if id(node) in line]


def _texts(nodes: list[PageElement], name: str) -> Iterator[str]:
    """Yields each text that may be the message's date: a shown one, or a tooltip."""
    subject = within(tag for tag in tags(nodes) if tag.name in _HEADINGS)
    subject -= within(tag for tag in tags(nodes) if tag.name == "small")
    shown = [str(n) for n in nodes if is_text(n) and id(n) not in subject and str(n) != name]
    yield from filter(_DIGIT.search, shown)
    yield from (attr(tag, "title") for tag in tags(nodes) if tag.name in ("span", "abbr", "time"))
