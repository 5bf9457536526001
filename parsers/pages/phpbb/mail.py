"""Reads private messages: a folder's list, an opened message, and those under an answer's form."""

import re
from dataclasses import replace

from bs4 import Tag

from parsers.pages import links
from parsers.pages.address import numbers
from parsers.pages.content import Content, UndatedMessage
from parsers.pages.document import Document, around, attr, inside, strings, words
from parsers.pages.model import Folder, Mailbox, Member, PageError, ShownMessage, Usage
from parsers.pages.phpbb.author import NAMES, member
from parsers.pages.phpbb.markup import classed, href, tags, within
from parsers.pages.phpbb.message import read_message
from parsers.pages.phpbb.paging import read_pages
from parsers.pages.phpbb.times import exact_time, first_date
from rules.facts.text import Translatable

_ID = re.compile(r"[0-9]{1,10}")
_OPENED = re.compile(r"post-([0-9]{1,10})")
_REPEATED = re.compile(r"pr([0-9]{1,10})")
_FOLDER = re.compile(r"[?&]f=(-?[0-9]{1,10})\b")
_PERCENTAGE = re.compile(r"[0-9]+\s*%|%\s*[0-9]+")
_QUOTED_NAME = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^] ]*"""
_QUOTED_TIME = re.compile(rf"\s*\[quote=(?:{_QUOTED_NAME})(?: \w+=[0-9]+)*? time=([0-9]{{1,11}})\b")


def read(document: Document, language: str) -> Content | None:
    """Reads the page as a folder's or an opened message's, or returns None if it is neither."""
    form = next((f for f in document.named("form") if attr(f, "id") == "viewfolder"), None)
    boxes = document.controls("input", "marked_msg_id[]")
    if form is None and not boxes:
        return None
    for box in document.named("div"):
        if opened := _OPENED.fullmatch(attr(box, "id")):
            return _opened(document, int(opened[1]), box, language)
    folder = _folder(attr(form, "action")) if form else None
    if form is None or folder is None:
        raise PageError(Translatable("this looks like a mailbox, but its markup is unknown"))
    entries = [_row(document, box, language) for box in boxes]
    usage = _usage(form, len(entries))
    if usage and usage.used and not entries:
        raise PageError(
            Translatable("the {folder} has messages, but its list cannot be read", folder=folder)
        )
    mailbox = Mailbox(folder, {folder: usage} if usage else {}, held=_held(document))
    return Content("mailbox", entries, read_pages(document, len(entries), None), mailbox=mailbox)


def review(document: Document, language: str) -> list[UndatedMessage]:
    """Reads the exchange that the form for an answer repeats. Showing it marks nothing as read."""
    editor = next(iter(document.controls("textarea", "message")), None)
    form = around(editor, "form") if editor else None
    if editor is None or form is None or "i=" not in attr(form, "action"):
        return []
    # The quote that the form starts with tells the exact time of the message that is answered.
    stamp = _QUOTED_TIME.match(editor.get_text())
    times = {links.parameter(attr(form, "action"), "p"): exact_time(stamp[1])} if stamp else {}
    found = []
    for box in document.named("div"):
        if repeated := _REPEATED.fullmatch(attr(box, "id")):
            entry = read_message(int(repeated[1]), [box, *box.descendants], language)
            message = replace(entry.message, time=times.get(entry.message.id))
            found.append(replace(entry, message=message))
            document.set_aside([box])
    return found


def _folder(address: str) -> Folder | None:
    """Tells the folder by its number. Mail on its way and delivered mail are both the outbox."""
    match = _FOLDER.search(address)
    if match is None:
        return None
    return "inbox" if int(match[1]) == 0 else "outbox" if int(match[1]) < 0 else "archive"


def _opened(document: Document, number: int, box: Tag, language: str) -> Content:
    fields = document.controls("input", "cur_folder_id")
    folder = _folder(f"?f={attr(fields[0], 'value')}") if fields else None
    entry = read_message(number, [box, *box.descendants], language)
    subject = next(map(words, inside(box, "h3", "h2")), "")
    message = replace(entry.message, subject=subject)
    if folder == "outbox":
        byline = next(classed(box.descendants, "author"), box)
        names = list(classed(byline.descendants, *NAMES))
        message = replace(message, author=member(names[1]) if len(names) > 1 else Member(""))
    document.set_aside([box, *document.classed("topicreview")])
    mailbox = Mailbox(folder) if folder else None
    return Content("message", [replace(entry, message=message)], mailbox=mailbox)


def _row(document: Document, checkbox: Tag, language: str) -> UndatedMessage:
    """Reads a row of a folder. A withdrawn message has no subject, and a link that deletes it."""
    row = next((tag for tag in checkbox.parents if tag.name in ("li", "tr")), None)
    number = attr(checkbox, "value")
    title = next(classed(row.descendants, "topictitle"), None) if row else None
    if row is None or title is None or not _ID.fullmatch(number):
        raise PageError(Translatable("a row of the mailbox is not laid out as phpBB does it"))
    address = href(title)
    is_withdrawn = "action=delete" in address
    names = list(classed(row.descendants, *NAMES))
    names += [link for link in inside(row, "a") if links.parameter(href(link), "u|g")]
    typed = within([title, *names])
    time = first_date((text for text in strings(row) if id(text) not in typed), language)
    message = ShownMessage(
        int(number),
        member(names[0]) if names else Member(""),
        None,
        subject=None if is_withdrawn else words(title),
        unread=any("pm_unread" in attr(tag, "class") for tag in tags((row, *row.descendants))),
        address=None if is_withdrawn else address,
    )
    document.set_aside([title, *classed(row.descendants, "error")])
    return UndatedMessage(message, time)


def _usage(form: Tag, listed: int) -> Usage | None:
    """Reads the sentence above the list, which has a percentage, the count and the limit."""
    sentence = next(map(words, inside(form, "p")), "")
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
        if any(links.parameter(href(link), "release") for link in inside(notice, "a")):
            return next(iter(numbers(words(notice))), 1)
    return 0
