"""Reads the pages of PHP-Fusion 6 to 9 by their markup, never by their wording."""

from parsers.pages.model import Page, PageError

__all__ = ["Page", "PageError", "read_page"]


def read_page(data: bytes, *, date_format: str | None = None, charset: str | None = None) -> Page:
    """`date_format` settles the order of day, month and year; `charset` is the server's word."""
    raise PageError("no reader knows this page")
