"""BBCode as HTML, the way a stock PHP-Fusion 7.02 shows it.

Unlike the forum's, the output is always well nested, loads nothing and has no inline styles. Its
classes are `quote`, `code_bbcode`, `center`, `small`, `mail` and `forum-img`.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from markupsafe import Markup, escape

_MAX_QUOTE_DEPTH = 20
_ELEMENTS = {
    "b": ("<strong>", "</strong>"),
    "i": ("<i>", "</i>"),
    "u": ("<u>", "</u>"),
    "url": ('<a href="{}" rel="noreferrer">', "</a>"),
    "center": ('<div class="center">', "</div>"),
    "small": ('<span class="small">', "</span>"),
    "quote": ('<div class="quote">', "</div>"),
    "code": (
        '<div class="code_bbcode"><div class="tbl-border tbl2"><strong>Kodas</strong></div>'
        '<div class="tbl-border tbl1"><code>',
        "</code></div></div>",
    ),
}
# No part may run past a "[", which keeps the scan linear.
_TOKEN = re.compile(
    r"""
      \[url\] \n* (?P<link>[^\s\[]+) \n* \[/url\]
    | \[mail\] \n* (?P<mail>[^\s\[;:+]+) \n* \[/mail\]
    | \[mail= (?P<named_mail>[^\s\[\];:+]+) \] [^\[]* \[/mail\]
    | \[img\] (?P<image>https?://[^\s\[]+\.(?:jpe?g|gif|png)) \[/img\]
    | \[url= (?P<target>[^\s\[\]]+) \]
    | \[ (?P<opens>b|i|u|center|small|code|quote) \]
    | \[/ (?P<closes>b|i|u|url|center|small|code|quote) \]
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)


def to_html(bbcode: str) -> Markup:
    """Turns stock tags into elements. All else, unclosed tags included, stays as it was typed."""
    return Markup("".join(_render(re.sub(r"\r\n?", "\n", bbcode))))


def _render(text: str) -> Iterator[str]:
    tokens = list(_TOKEN.finditer(text))
    paired = _pair(tokens)
    opened: list[tuple[str, str]] = []
    position = 0
    for token in tokens:
        yield _plain(text[position : token.start()])
        position = token.end()
        if token.start() not in paired:
            yield _standalone(token)
        elif tag := _opens(token):
            start = _ELEMENTS[tag][0].format(escape(_address(token["target"] or "")))
            opened.append((tag, start))
            yield start
        else:
            yield from _close(token["closes"].lower(), opened)
    yield _plain(text[position:])


def _pair(tokens: list[re.Match[str]]) -> set[int]:
    """Returns where the tags that count begin. A closing tag takes the earliest one waiting."""
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    paired: set[int] = set()
    for token in tokens:
        if tag := _opens(token):
            if len(waiting[tag]) < (_MAX_QUOTE_DEPTH if tag == "quote" else 1):
                waiting[tag].append(token.start())
        elif token["closes"] and (starts := waiting[token["closes"].lower()]):
            paired |= {starts.popleft(), token.start()}
    return paired


def _opens(token: re.Match[str]) -> str:
    if token["target"]:
        return "url" if _address(token["target"]) else ""
    return (token["opens"] or "").lower()


def _close(tag: str, opened: list[tuple[str, str]]) -> Iterator[str]:
    """Closes a tag. What was opened inside is closed with it and opened again, as in a browser."""
    index = max(i for i, (name, _) in enumerate(opened) if name == tag)
    yield from (_ELEMENTS[name][1] for name, _ in reversed(opened[index:]))
    del opened[index]
    yield from (start for _, start in opened[index:])


def _standalone(token: re.Match[str]) -> str:
    if (link := token["link"]) and (address := _address(link)):
        start, end = _ELEMENTS["url"]
        return f"{start.format(escape(address))}{escape(_shorten(link))}{end}"
    if mail := token["mail"] or token["named_mail"]:
        return f'<span class="mail">{escape(mail)}</span>'
    if image := token["image"]:
        return f'<img class="forum-img" alt="{escape(image)}" />'
    return _plain(token[0])


def _address(typed: str) -> str:
    """Returns what was typed as a web address, or nothing if it has another scheme."""
    if typed.lower().startswith(("http://", "https://")):
        return typed
    return "" if _SCHEME.match(typed) else f"http://{typed}"


def _shorten(link: str) -> str:
    head = f"{link[:17]}..." if len(link) > 20 else link
    return head + link[-10:] if len(link) > 30 else head


def _plain(text: str) -> str:
    return str(escape(text)).replace("\n", "<br />\n")
