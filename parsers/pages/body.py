"""Separates an author's own words from what he quoted or struck out.

A quote may be rendered or left as typed, and the forum pairs the two kinds wrongly when they nest.
So each kind is paired by itself, and words are the author's only outside both.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from bs4.element import NavigableString, PageElement, Tag

from parsers import bbcode
from parsers.pages.model import Body
from parsers.pages.tree import as_typed, attr, classes, is_text, strings, text_of, until

_Role = Literal["quote", "struck", "heading"]

_SILENT = {"script", "style", "noscript", "object", "iframe", "svg", "select", "textarea", "button"}
_BLOCKS = {"div", "p", "center", "blockquote", "pre", "li", "tr", "hr", "h1", "h2", "h3", "h4"}
_EMPTY_LINES = re.compile(r"\n{3,}")


class _Span(NamedTuple):
    start: int
    end: int
    role: _Role


def read_body(nodes: Iterable[PageElement], stop: PageElement | None = None) -> Body:
    """Reads a message's text from `nodes`, up to `stop`.

    Badly nested tags may have pulled `stop` inside one of the nodes.
    """
    shown, spans = _flatten(nodes, stop)
    spans += _typed_spans(shown)
    whole = _tidy(shown)
    if not spans:
        return Body(whole, (), whole)
    own: list[str] = []
    quotes: dict[_Span, list[str]] = {span: [] for span in sorted(spans) if span.role == "quote"}
    for text, outermost, quote in _stretches(shown, spans):
        if outermost is None:
            own.append(text)
        else:
            own.append("\n" if outermost.role == "quote" else " ")
        if quote:
            quotes[quote].append(text)
    quoted = (_tidy(" ".join(parts)) for parts in quotes.values())
    return Body(_tidy("".join(own)), tuple(filter(None, quoted)), whole)


def _stretches(text: str, spans: list[_Span]) -> Iterator[tuple[str, _Span | None, _Span | None]]:
    """Cuts the text wherever a span starts or ends.

    Each stretch comes with the outermost span over it, and the innermost quote whose words it is.
    """
    waiting = sorted(spans, key=lambda span: (span.start, -span.end), reverse=True)
    cuts = sorted({0, len(text), *(s.start for s in spans), *(s.end for s in spans)})
    begun: deque[_Span] = deque()
    quotes: list[_Span] = []
    heading_end = 0
    for start, end in pairwise(cuts):
        while waiting and waiting[-1].start <= start:
            begun.append(span := waiting.pop())
            if span.role == "quote":
                quotes.append(span)
            elif span.role == "heading":
                heading_end = max(heading_end, span.end)
        while begun and begun[0].end <= start:
            begun.popleft()
        while quotes and quotes[-1].end <= start:
            quotes.pop()
        quote = quotes[-1] if quotes and heading_end <= start else None
        yield text[start:end], begun[0] if begun else None, quote


def _flatten(nodes: Iterable[PageElement], stop: PageElement | None) -> tuple[str, list[_Span]]:
    """Returns the text as a browser shows it, and where its quotes and struck-out words are.

    It does not recurse, since authors can nest tags as deep as they like.
    """
    parts: list[str] = []
    spans: list[_Span] = []
    length, stopped = 0, False
    stack: list[tuple[Iterator[PageElement], Tag | None, int]] = [(iter(nodes), None, 0)]
    while stack:
        node = None if stopped else next(stack[-1][0], None)
        if node is None:
            _, parent, start = stack.pop()
            if parent is None:
                break
            if role := _role(parent):
                spans.append(_Span(start, length, role))
            text = _gap(parent)
        elif node is stop:
            stopped = True
            continue
        elif type(node) is NavigableString:
            text = as_typed(node).replace("\n", " ")
        elif not isinstance(node, Tag):
            continue
        elif node.name == "br":
            text = "\n"
        elif _is_furniture(node):
            continue
        else:
            stack.append((iter(node.contents), node, length))
            text = _gap(node)
        parts.append(text)
        length += len(text)
    return "".join(parts), spans


def _gap(tag: Tag) -> str:
    if tag.name in _BLOCKS:
        return "\n"
    return " " if tag.name == "td" else ""


def _is_furniture(tag: Tag) -> bool:
    """Tells whether a tag is the forum's own addition, such as the caption of a quote."""
    if tag.name in _SILENT or (tag.name == "p" and "citation" in classes(tag)):
        return True
    parent = tag.parent
    in_code = tag.name == "div" and parent is not None and "code_bbcode" in classes(parent)
    return in_code and tag.find(("code", "pre")) is None


def _role(tag: Tag) -> _Role | None:
    if tag.name in bbcode.STRUCK or "line-through" in attr(tag, "style"):
        return "struck"
    if _is_quote(tag):
        return "quote"
    # Before version 8 the quote button types a bold "NAME wrote:" into the quote.
    parent = tag.parent
    if tag.name in ("a", "b", "strong") and parent is not None and _is_quote(parent):
        is_first = not any(map(is_text, until(parent, tag.previous_elements)))
        if is_first and next(strings(tag), "").strip() and text_of(tag).endswith(":"):
            return "heading"
    return None


def _is_quote(tag: Tag) -> bool:
    if tag.name != "div":
        return tag.name == "blockquote"
    # Version 6 frames a code block as a quote, but with a style.
    return "quote" in classes(tag) and "nowrap" not in attr(tag, "style")


def _typed_spans(text: str) -> Iterator[_Span]:
    """Finds the quotes and struck-out words whose tags the forum has left as typed."""
    for name, opening, closing in bbcode.pairs(text, "quote", "spoiler", *bbcode.STRUCK):
        if name != "spoiler":
            yield _Span(opening.start(), closing.end(), "quote" if name == "quote" else "struck")
        yield _Span(*opening.span(), "heading")
        yield _Span(*closing.span(), "heading")


def _tidy(text: str) -> str:
    lines = [" ".join(line.split()) for line in text.split("\n")]
    return _EMPTY_LINES.sub("\n\n", "\n".join(lines)).strip()
