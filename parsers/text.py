"""Turns a file into text, whichever of the documented encodings and line ends it was saved with."""

import unicodedata

from bs4.dammit import UnicodeDammit

from rules.facts.errors import AdjutantasError

BALTIC = "windows-1257"
"""The encoding in which a Lithuanian Windows saves "ANSI" text and CSV."""
WESTERN = "windows-1252"
"""The encoding in which an English Windows does."""


class BadFileError(AdjutantasError):
    """A file cannot be used. The message gives the place and the cause, but not the file's name."""


def decode(data: bytes, ansi: str = BALTIC) -> str:
    """Returns a file's text, with composed letters and `\\n` line ends.

    A file that has no byte-order mark and is not UTF-8 is read in the `ansi` encoding. One that
    fits none of them is refused, since the library's guess could change a name unseen.
    """
    if not data:
        return ""  # The library would log it as undecodable.
    read = UnicodeDammit(data, user_encodings=["utf-8", ansi])
    text = read.unicode_markup or ""
    if read.original_encoding not in ("utf-8", "utf-16le", "utf-16be", ansi) or "\0" in text:
        raise BadFileError(
            f"this is not text in UTF-8, UTF-16 or {ansi}, or is cut short. "
            "If it is whole, save it as UTF-8"
        )
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
