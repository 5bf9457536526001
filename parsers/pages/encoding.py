"""A page's bytes to text. What it declares may be stale: browsers re-encode what they save."""

import codecs
import email
import re

_FALLBACK = "cp1257"
_META = re.compile(rb"<meta\b[^<>]{0,200}?charset\s*=\s*[\"']?([\w.:-]{1,40})", re.IGNORECASE)
_WEB_ARCHIVE = re.compile(rb"(?:From: <Saved by|MIME-Version:)", re.IGNORECASE)
_WEB_CHARSET = re.compile(r"utf-8|cp(?:125\d|866|874|932|949)|iso8859-\d+|koi8-.|gb.*|big5|euc_..")
# Browsers read these labels as a larger charset, and send forms in that.
_AS_BROWSERS_DO = {"iso8859-1": "cp1252", "ascii": "cp1252", "iso8859-9": "cp1254"}


def decode_page(data: bytes, header: str | None) -> tuple[str, str]:
    """The text, and the codec that the forum itself uses."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = _unpacked(data).removeprefix(codecs.BOM_UTF8)
    meta = _META.search(data)
    declared = [c for c in (_codec(header), _codec(meta[1].decode() if meta else None)) if c]
    text = data.decode("utf-8", "replace")
    if _mostly_sound(text):
        return text, declared[0] if declared else "utf-8"
    legacy = next((codec for codec in declared if codec != "utf-8"), None)
    text = data.decode(legacy or _FALLBACK, "replace")
    return text, legacy or (declared[0] if declared else _FALLBACK)


def _mostly_sound(text: str) -> bool:
    """The forum shortens titles by bytes, so even a UTF-8 page may hold a broken letter."""
    broken = text.count("\ufffd")
    return not broken or len(text) - len(text.encode("ascii", "ignore")) > 2 * broken


def _codec(label: str | None) -> str | None:
    try:
        name = codecs.lookup(label or "").name
    except (LookupError, ValueError):
        return None
    name = _AS_BROWSERS_DO.get(name, name)
    return name if _WEB_CHARSET.fullmatch(name) else None


def _unpacked(data: bytes) -> bytes:
    """The page inside a browser's "single file" (MHTML)."""
    if _WEB_ARCHIVE.match(data):
        for part in email.message_from_bytes(data).walk():
            payload = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(payload, bytes):
                return payload
    return data
