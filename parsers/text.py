"""Files as people save them: in any likely encoding, with any line ends."""

import codecs
import unicodedata

from rules.facts.errors import AdjutantasError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class BadFileError(AdjutantasError):
    """The message gives the place in the file and the cause. The caller adds the file's name."""


def decode(data: bytes) -> str:
    """Text with composed letters and `\\n` line ends.

    What has no byte-order mark and is not UTF-8 is taken for windows-1257, in which Lithuanian
    Windows saves "ANSI" text and CSV.
    """
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked or ["utf-8", "cp1257"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    raise BadFileError("this is not text in UTF-8, UTF-16 or windows-1257; save it as UTF-8")
