"""Reads the pages of PHP-Fusion 6 to 9.

`tables` and `bootstrap` each know one family of markup; the other modules serve both.
"""

from dataclasses import replace
from datetime import date

from parsers.pages import frame, refusals
from parsers.pages.content import Content
from parsers.pages.dates import Dates, read_dates
from parsers.pages.document import Document
from parsers.pages.model import Page, PageError
from parsers.pages.phpfusion import bootstrap, links, surround, tables
from rules.facts.text import Translatable


def read(document: Document, date_format: str | None, today: date | None) -> Page:
    """Reads a page that shows no sign of another engine."""
    # The readers go first: they set members' text aside, so that it is not taken for the frame.
    content = bootstrap.read(document) or tables.read(document)
    logouts = surround.logout_links(document)
    logged_in = bool(logouts)
    content = content or _bare(document, logged_in)
    clock = surround.clock(document, date_format, today)
    dates = _dates(content, date_format, document.language, today, clock)
    times = iter(dates.times)
    return Page(
        kind=content.kind,
        version=surround.version(document),
        release=surround.release(document),
        base=frame.base(document),
        root=surround.root(document),
        links=frame.links(document),
        logged_in=logged_in or content.kind in ("mailbox", "message"),
        account=surround.account(document, logouts) if logged_in else None,
        messages=tuple(
            replace(entry.message, time=next(times), edited=next(times))
            for entry in content.messages
        ),
        threads=tuple(replace(row, last_time=next(times)) for row, _ in content.rows),
        paging=content.paging,
        thread=content.thread,
        mailbox=content.mailbox,
        forms=tuple(frame.forms(document)),
        notices=tuple(surround.notices(document)),
        redirect=frame.redirect(document),
        clock=clock.times[0],
        last_visit=surround.last_visit(document, date_format, today),
        date_format=dates.format,
        date_ambiguous=dates.ambiguous,
    )


def _bare(document: Document, logged_in: bool) -> Content:
    """Tells the kind of a page in which no reader found anything, and refuses one with messages."""
    has_boxes = any(document.element("input", name=name) for name in ("pmID", "check_mark[]"))
    if has_boxes and any(map(links.folder, frame.links(document))):
        raise PageError(refusals.UNKNOWN_MAILBOX)
    if surround.is_maintenance(document):
        return Content("maintenance")
    asks_to_log_in = not logged_in and document.elements("input", name="user_pass")
    return Content("login" if asks_to_log_in else "other")


def _dates(
    content: Content, hint: str | None, language: str, today: date | None, clock: Dates
) -> Dates:
    """Reads each message's time and edit time in turn, then those of the listed threads."""
    texts = [text for entry in content.messages for text in (entry.time, entry.edited)]
    texts += [text for _, text in content.rows]
    # A clock tells the order only on a live page, and not on a day like the 5th of May.
    tells = today and any(time and time.at.day != time.at.month for time in clock.times)
    dates = read_dates(texts, hint, language, today, clock.format if tells else None)
    if content.messages and not any(dates.times):
        raise PageError(
            Translatable(
                "no date on the page can be read; the first is {texts}. The forum's date "
                "format must show the day, the month and the year",
                texts=repr(texts[0][:80]),
            )
        )
    return dates
