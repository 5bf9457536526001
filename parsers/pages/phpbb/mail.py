"""Reads private messages: a folder's list, an opened message, and those under an answer's form."""

import re
from dataclasses import replace

from bs4 import Tag

from parsers.pages import refusals
from parsers.pages.address import numbers, parameter
from parsers.pages.document import Document
from parsers.pages.model import Folder, Mailbox, Member, Page, PageError, ShownMessage, Usage
from parsers.pages.paging import read_paging
from parsers.pages.phpbb.author import NAMES, member
from parsers.pages.phpbb.links import bare_href
from parsers.pages.phpbb.message import read_message
from parsers.pages.phpbb.surround import find_bar
from parsers.pages.phpbb.times import exact_time, first_date
from parsers.pages.tree import (
    around,
    attr,
    classed,
    inside,
    strings,
    subtree,
    tags,
    text_of,
    within,
)
from rules.facts.text import Translatable

_ID = re.compile(r"[0-9]{1,10}")
_FOLDER = re.compile(r"[?&]f=(-?[0-9]{1,10})\b")
_PERCENTAGE = re.compile(r"[0-9]+\s*%|%\s*[0-9]+")
_QUOTED_NAME = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^] ]*"""
_QUOTED_TIME = re.compile(rf"\s*\[quote=(?:{_QUOTED_NAME})(?: \w+=[0-9]+)*? time=([0-9]{{1,11}})\b")


def read(document: Document) -> Page | None:
    """Reads the page as a folder's or an opened message's, or returns None if it is neither."""
    form = document.element("form", id="viewfolder")
    boxes = document.elements("input", name="marked_msg_id[]")
    if form is None and not boxes:
        return None
    for number, box in document.numbered("post-"):
        if box.name == "div":
            return _opened(document, number, box)
    if form is None or (folder := _folder(attr(form, "action"))) is None:
        raise PageError(refusals.UNKNOWN_MAILBOX)
    messages = tuple(_row(document, box) for box in boxes)
    usage = _usage(form, len(messages))
    if usage and usage.used and not messages:
        raise PageError(refusals.unreadable_list(folder))
    mailbox = Mailbox(folder, {folder: usage} if usage else {}, held=_held(document))
    paging = read_paging(find_bar(document), len(messages))
    return Page("mailbox", messages=messages, paging=paging, mailbox=mailbox)


def review(document: Document) -> list[ShownMessage]:
    """Reads the exchange that the form for an answer repeats. Showing it marks nothing as read."""
    editor = document.element("textarea", name="message")
    form = around(editor, "form") if editor else None
    if editor is None or form is None or "i=" not in attr(form, "action"):
        return []
    # The quote that the form starts with tells the exact time of the message that is answered.
    stamp = _QUOTED_TIME.match(editor.get_text())
    times = {parameter(attr(form, "action"), "p"): exact_time(stamp[1])} if stamp else {}
    found = []
    for number, box in document.numbered("pr"):
        if box.name == "div":
            message = read_message(number, subtree(box), document.language)
            found.append(replace(message, time=times.get(number)))
            document.set_aside([box])
    return found


def _folder(address: str) -> Folder | None:
    """Tells the folder by its number. Mail on its way and delivered mail are both the outbox."""
    match = _FOLDER.search(address)
    if match is None:
        return None
    return "inbox" if int(match[1]) == 0 else "outbox" if int(match[1]) < 0 else "archive"


def _opened(document: Document, number: int, box: Tag) -> Page:
    field = document.element("input", name="cur_folder_id")
    folder = _folder(f"?f={attr(field, 'value')}") if field else None
    message = read_message(number, subtree(box), document.language)
    message = replace(message, subject=next(map(text_of, inside(box, "h3", "h2")), ""))
    if folder == "outbox":
        byline = next(classed(box.descendants, "author"), box)
        names = list(classed(byline.descendants, *NAMES))
        message = replace(message, author=member(names[1]) if len(names) > 1 else Member(""))
    document.set_aside([box, *document.classed("topicreview")])
    return Page("message", messages=(message,), mailbox=Mailbox(folder) if folder else None)


def _row(document: Document, checkbox: Tag) -> ShownMessage:
    """Reads a row of a folder. A withdrawn message has no subject, and a link that deletes it."""
    row = around(checkbox, "li", "tr")
    number = attr(checkbox, "value")
    title = next(classed(row.descendants, "topictitle"), None) if row else None
    if row is None or title is None or not _ID.fullmatch(number):
        raise PageError(Translatable("a row of the mailbox is not laid out as phpBB does it"))
    address = bare_href(title)
    is_withdrawn = "action=delete" in address
    names = list(classed(row.descendants, *NAMES))
    names += [link for link in inside(row, "a") if parameter(bare_href(link), "u|g")]
    typed = within([title, *names])
    time = first_date((text for text in strings(row) if id(text) not in typed), document.language)
    document.set_aside([title, *classed(row.descendants, "error")])
    return ShownMessage(
        int(number),
        member(names[0]) if names else Member(""),
        subject=None if is_withdrawn else text_of(title),
        unread=any("pm_unread" in attr(tag, "class") for tag in tags(subtree(row))),
        address=None if is_withdrawn else address,
        time_text=time,
    )


def _usage(form: Tag, listed: int) -> Usage | None:
    """Reads the sentence above the list, which has a percentage, the count and the limit."""
    sentence = next(map(text_of, inside(form, "p")), "")
    share, counts = _PERCENTAGE.search(sentence), numbers(_PERCENTAGE.sub("", sentence))
    if share is None or len(counts) not in (1, 2):
        return None
    if len(counts) == 1 or (listed and 0 in counts):
        return Usage(max(counts), None)
    # A language may name the two in either order.
    used, limit = sorted(counts, reverse=numbers(share[0]) > [100])
    return Usage(used, limit or None)


def _held(document: Document) -> int:
    """Reads how many messages wait for room, from the notice that offers to release them."""
    for notice in document.classed("notice"):
        if any(parameter(bare_href(link), "release") for link in inside(notice, "a")):
            return next(iter(numbers(text_of(notice))), 1)
    return 0
