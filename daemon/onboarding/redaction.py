"""Removes the secrets from a forum page, so that it is fit for a bug report.

The page is one that could not be read, so this goes by patterns in its bytes. The markup stays.
"""

import html
import re
from contextlib import suppress
from urllib.parse import quote_plus

_GONE = b"REMOVED"
_PRIVATE = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # Of each match, the first group is kept and the rest is removed.
        rb"(<input\b(?=[^<>]{0,2000}(?:token|pass|sess))[^<>]{0,2000}?\bvalue\s*=\s*)"
        rb"""(?:"[^"]*"|'[^']*'|[^\s>]+)""",
        rb"""((?:\baid|token|sess\w{0,8}|\bsid)["']?\s{0,9}[=:]\s{0,9}["']?)[\w.%+/-]{6,}""",
        rb"(msg_read=[^<>]{0,500}>(?:\s{0,99}<\w[^<>]{0,500}>){0,3})[^<]+",  # a message's subject
        rb"()\b[0-9a-f]{32,}\b",  # the hash in a login cookie or a token
        rb"()\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+",
        rb"()\b(?:\d{1,3}\.){3}\d{1,3}\b",  # moderators are shown each author's IP address
    )
)


def redacted(page: bytes, secret: str) -> bytes:
    """Returns the page without private data or `secret`: the password, or the browser's cookies."""
    cookie_values = re.findall(r"=([^;\s]{8,})", secret)
    for text in filter(None, (secret, *cookie_values)):
        for charset in ("utf-8", "cp1257"):
            with suppress(UnicodeEncodeError):
                for form in (text, html.escape(text), quote_plus(text, encoding=charset)):
                    page = page.replace(form.encode(charset), _GONE)
    for pattern in _PRIVATE:
        page = pattern.sub(rb"\1" + _GONE, page)
    return page
