"""Reads the pages of PHP-Fusion 6 to 9.

`tables` and `bootstrap` each know one family of markup; the other modules serve both.
"""

from dataclasses import replace
from datetime import date

from parsers.pages import refusals
from parsers.pages.dates import Dates, read_dates
from parsers.pages.document import Document
from parsers.pages.model import Page, PageError, PageKind
from parsers.pages.phpfusion import bootstrap, links, surround, tables
from parsers.pages.tree import href
from rules.facts.text import Translatable


def read(document: Document, date_format: str | None, today: date | None) -> Page:
    """Reads a page that shows no sign of another engine."""
    # The readers go first: they set members' text aside, so that it is not taken for the frame.
    page = bootstrap.read(document) or tables.read(document)
    logouts = surround.logout_links(document)
    page = page or Page(_kind_without_content(document, logged_in=bool(logouts)))
    clock = surround.clock(document, date_format, today)
    return replace(
        _dated(page, date_format, document.language, today, clock),
        version=surround.version(document),
        release=surround.release(document),
        root=surround.root(document),
        logged_in=bool(logouts) or page.kind in ("mailbox", "message"),
        account=surround.account(document, logouts) if logouts else None,
        notices=tuple(surround.notices(document)),
        clock=clock.times[0],
        last_visit=surround.last_visit(document, date_format, today),
    )


def _kind_without_content(document: Document, logged_in: bool) -> PageKind:
    """Tells the kind of a page in which no reader found anything, and refuses one with messages."""
    has_boxes = any(document.element("input", name=name) for name in ("pmID", "check_mark[]"))
    if has_boxes and any(links.folder(href(link)) for link in document.links):
        raise PageError(refusals.UNKNOWN_MAILBOX)
    if surround.is_maintenance(document):
        return "maintenance"
    asks_to_log_in = not logged_in and document.elements("input", name="user_pass")
    return "login" if asks_to_log_in else "other"


def _dated(page: Page, hint: str | None, language: str, today: date | None, clock: Dates) -> Page:
    """Gives the messages and the listed threads their times, which share one format."""
    texts = [text for message in page.messages for text in (message.time_text, message.edited_text)]
    texts += [row.last_time_text for row in page.threads]
    # A clock tells the order only on a live page, and not on a day like the 5th of May.
    tells = today and any(time and time.at.day != time.at.month for time in clock.times)
    dates = read_dates(texts, hint, language, today, clock.format if tells else None)
    if page.messages and not any(dates.times):
        raise PageError(
            Translatable(
                "no date on the page can be read; the first is {texts}. The forum's date "
                "format must show the day, the month and the year",
                texts=repr(texts[0][:80]),
            )
        )
    times = iter(dates.times)
    return replace(
        page,
        messages=tuple(replace(m, time=next(times), edited=next(times)) for m in page.messages),
        threads=tuple(replace(row, last_time=next(times)) for row in page.threads),
        date_format=dates.format,
        date_ambiguous=dates.ambiguous,
    )
