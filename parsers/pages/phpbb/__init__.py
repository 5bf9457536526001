"""Reads the pages of phpBB, in its stock styles and in those that boards derive from them.

`thread`, `mail` and `section` each find one kind of content, `message` reads a post or an opened
private message, and `surround` reads what every page has around them.
"""

import re
from dataclasses import replace
from datetime import date

from parsers.pages import refusals
from parsers.pages.document import Document
from parsers.pages.model import Page, PageError, PageKind
from parsers.pages.phpbb import mail, section, surround, thread
from parsers.pages.phpbb.times import dated
from rules.facts.text import Translatable

_FILES = re.compile(r"\bstyles/[^/]+/(?:theme|template)/|\bassets_version=|\bstyle\.php\?.*\bid=")


def recognises(document: Document) -> bool:
    """Tells whether phpBB made a page, by signs that no member's text can hold."""
    return (
        bool(document.element("body", id="phpbb"))
        or any(map(_FILES.search, document.files))
        or bool(document.classed("postprofile", "postauthor", "postdetails", "section-viewtopic"))
        or (bool(document.classed("postbody")) and surround.root(document) is not None)
    )


def read(document: Document, date_format: str | None, today: date | None) -> Page:
    """Reads a page that `recognises` has taken for phpBB's."""
    # The readers go first: they set members' text aside, so that it is not taken for the frame.
    review = mail.review(document)
    page = mail.read(document) or thread.read(document) or section.read(document)
    logged_in, zone = surround.is_logged_in(document), surround.zone(document)
    page = page or Page(_kind_without_content(document, logged_in))
    messages, dates = dated(page.messages, date_format, document.language, zone, today)
    if page.kind == "thread" and messages and not any(message.time for message in messages):
        raise PageError(
            Translatable(
                "no date on the page can be read; the first is {time}. In the account's board "
                "preferences, choose a date format that always shows the day, the month and "
                "the year",
                time=repr(messages[0].time_text[:80]),
            )
        )
    return replace(
        page,
        engine="phpbb",
        root=surround.root(document),
        logged_in=logged_in,
        messages=messages,
        review=dated(review, date_format, document.language, zone, today)[0],
        notices=tuple(surround.notices(document)),
        zone=zone,
        date_format=dates.format,
        date_ambiguous=dates.ambiguous,
    )


def _kind_without_content(document: Document, logged_in: bool) -> PageKind:
    """Tells the kind of a page in which no reader found anything, and refuses a thread's."""
    if surround.announcement(document):
        return "other"
    if thread.is_promised(document):
        raise PageError(refusals.UNKNOWN_THREAD)
    asks_to_log_in = not logged_in and document.element("input", name="password")
    return "login" if asks_to_log_in else "other"
