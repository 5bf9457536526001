"""Reads the pages of PHP-Fusion 6 to 9 and of phpBB by their markup, never by their wording.

`phpbb` reads that engine. `tables` and `bootstrap` each know one family of PHP-Fusion's markup.
A link is known by its place and its numbers, since a site may spell its addresses as it likes.
"""

from contextlib import closing
from dataclasses import replace
from datetime import date

from parsers.pages import bootstrap, frame, links, phpbb, tables
from parsers.pages.content import Content
from parsers.pages.dates import Dates, read_dates
from parsers.pages.document import Document, attr
from parsers.pages.encoding import decode_saved, decode_served
from parsers.pages.model import Page, PageError

__all__ = ["Page", "PageError", "read_page"]


def read_page(
    data: bytes,
    *,
    date_format: str | None = None,
    charset: str | None = None,
    today: date | None = None,
) -> Page:
    """Reads a forum page: a live one in its forum's `charset`, or without that, a saved one.

    `date_format` settles the order of day, month and year. `today`, the day on which the page was
    served, settles it too, since no message is from a later day.
    """
    text = decode_served(data, charset) if charset else decode_saved(data)
    with closing(Document(text)) as document:
        if document.cut_short and not frame.redirect(document):
            raise PageError("the page is cut short")
        if phpbb.recognises(document):
            return phpbb.read(document, date_format)
        return _page(document, date_format, today)


def _page(document: Document, date_format: str | None, today: date | None) -> Page:
    # The readers go first: they set members' text aside, so that it is not taken for the frame.
    content = bootstrap.read(document) or tables.read(document)
    logged_in = bool(frame.logout_links(document))
    content = content or _bare(document, logged_in)
    clock = frame.clock(document, date_format, today)
    dates = _dates(content, date_format, frame.language(document), today, clock)
    times = iter(dates.times)
    return Page(
        kind=content.kind,
        version=frame.version(document),
        release=frame.release(document),
        base=frame.base(document),
        root=frame.root(document),
        links=tuple(dict.fromkeys(attr(link, "href") for link in document.links)),
        logged_in=logged_in or content.kind in ("mailbox", "message"),
        account=frame.account(document) if logged_in else None,
        messages=tuple(
            replace(entry.message, time=next(times), edited=next(times))
            for entry in content.entries
        ),
        threads=tuple(replace(row, last_time=next(times)) for row, _ in content.rows),
        paging=content.paging,
        thread=content.thread,
        mailbox=content.mailbox,
        forms=tuple(frame.forms(document)),
        notices=tuple(frame.notices(document)),
        redirect=frame.redirect(document),
        clock=clock.times[0],
        last_visit=frame.last_visit(document, date_format, today),
        date_format=dates.format,
        date_ambiguous=dates.ambiguous,
    )


def _bare(document: Document, logged_in: bool) -> Content:
    """Tells the kind of a page in which no reader found anything, and refuses one with messages."""
    opens_mail = any(links.folder(attr(link, "href")) for link in document.links)
    boxes = document.controls("input", "pmID") + document.controls("input", "check_mark[]")
    if boxes and opens_mail:
        raise PageError("this looks like a mailbox, but its markup is unknown")
    if frame.is_maintenance(document):
        return Content("maintenance")
    asks_to_log_in = not logged_in and document.controls("input", "user_pass")
    return Content("login" if asks_to_log_in else "other")


def _dates(
    content: Content, hint: str | None, language: str, today: date | None, clock: Dates
) -> Dates:
    """Reads each message's time and edit time in turn, then those of the listed threads."""
    texts = [text for entry in content.entries for text in (entry.time, entry.edited)]
    texts += [text for _, text in content.rows]
    # A clock tells the order only on a live page, and not on a day like the 5th of May.
    tells = today and any(time and time.at.day != time.at.month for time in clock.times)
    dates = read_dates(texts, hint, language, today, clock.format if tells else None)
    if content.entries and not any(dates.times):
        raise PageError(
            f"no date on the page can be read; the first is {texts[0][:80]!r}. "
            "The forum's date format must show the day, the month and the year"
        )
    return dates
