"""Reads the pages of PHP-Fusion 6 to 9 and of phpBB by their markup, never by their wording.

`phpfusion` and `phpbb` each read one engine, and the other modules serve both.
A link is known by its place and its numbers, since a site may spell its addresses as it likes.
"""

from contextlib import closing
from datetime import date

from parsers.pages import frame, phpbb, phpfusion
from parsers.pages.document import Document
from parsers.pages.encoding import decode_saved, decode_served
from parsers.pages.model import Page, PageError
from rules.facts.text import Translatable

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
            raise PageError(Translatable("the page is cut short"))
        engine = phpbb if phpbb.recognises(document) else phpfusion
        return frame.framed(engine.read(document, date_format, today), document)
