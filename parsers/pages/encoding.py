"""Turns a page's bytes into text, whether a forum has served them or a browser has saved them."""

import codecs
import email
import re

from bs4.dammit import EncodingDetector, UnicodeDammit

from parsers.text import BALTIC

_WEB_ARCHIVE = re.compile(rb"(?:From: <Saved by|MIME-Version:)", re.IGNORECASE)
_WEB_CHARSET = re.compile(r"utf-8|cp(?:125\d|866|874|932|949)|iso8859-\d+|koi8-.|gb.*|big5|euc_..")
# Browsers read these labels as a larger charset, and send forms in that.
_AS_BROWSERS_DO = {"iso8859-1": "cp1252", "ascii": "cp1252", "iso8859-9": "cp1254"}


def decode_served(data: bytes, charset: str) -> str:
    """Decodes a live forum's page. The forum cuts titles by bytes, so a letter may be broken."""
    return data.decode(_AS_BROWSERS_DO.get(charset, charset), errors="replace")


def decode_saved(data: bytes) -> str:
    """Decodes a saved page, which the browser may have turned into Unicode whatever it declares."""
    if not (data := _unpacked(data)):
        return ""  # The library would log it as undecodable.
    charset = _declared(data) or BALTIC
    if charset == "utf-8":
        # For one broken letter the library would give up UTF-8 and guess.
        return decode_served(data, charset)
    return UnicodeDammit(data, user_encodings=["utf-8", charset]).unicode_markup or ""


def served_charset(data: bytes, header: str | None) -> str:
    """Settles a forum's charset: the one that a page's header or meta tag names, whichever fits.

    Either may be a mere default, of the server or of the forum's software.
    """
    named = [codec for codec in (_codec(header), _declared(data)) if codec] or ["utf-8", "cp1257"]
    if not data.isascii():
        # Latin-1 fits almost any bytes, and is what a server names when it knows nothing.
        named.sort(key=lambda codec: codec == "cp1252")
    return min(named, key=lambda codec: decode_served(data, codec).count("\ufffd"))


def _declared(data: bytes) -> str | None:
    return _codec(EncodingDetector.find_declared_encoding(data, is_html=True))


def _codec(label: str | None) -> str | None:
    """Returns the codec in which a browser reads a charset's label, if it is a charset at all."""
    try:
        name = codecs.lookup(label or "").name
    except (LookupError, ValueError):
        return None
    name = _AS_BROWSERS_DO.get(name, name)
    return name if _WEB_CHARSET.fullmatch(name) else None


def _unpacked(data: bytes) -> bytes:
    """Returns the page inside a browser's "single file" (MHTML), and any other page as it is."""
    if _WEB_ARCHIVE.match(data):
        for part in email.message_from_bytes(data).walk():
            payload = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(payload, bytes):
                return payload
    return data
