"""Takes our own question or receipt out of an answer, however it was quoted."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from parsers.bbcode import FORMATTING, tag_pattern
from parsers.moves.quotes import Span, blanked, without_paired_quotes
from parsers.moves.words import Word, split_words

_TAG = re.compile(tag_pattern(*FORMATTING), re.IGNORECASE)
_MARKED_LINE = re.compile(r"^[ \t]*(?:>|&gt;).*", re.MULTILINE)
_HEADING = re.compile(
    r"^.{0,80}\b(?:wrote|said|(?:pa)?ra[sš][eė])\b.{0,30}:[ \t]*$|^[ \t]*-{2,}.{0,40}-{2,}[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_LIST = re.compile(r"(?:^.*[?:][ \t]*\n+)?(?:^[ \t]*\d[.)][ \t]+\S.*\n?){2,}", re.MULTILINE)
_ASKED = re.compile(
    r"^.*\b(?:puoli|puolate|renkiesi|renkat[eė]s|tur[eė]j(?:ai|ote)|d(?:o|id) you|are you)\b.*\?",
    re.MULTILINE | re.IGNORECASE,
)
_SHORTEST_COPY = 4
"""The fewest words in a row that make a quote. Fewer may be the author's own."""
_MOST_WORDS = 600


def as_shown(text: str) -> str:
    """One of our texts as its reader sees it, without formatting."""
    return _TAG.sub("", text)


def own_words(text: str, ours: Iterable[str]) -> str:
    """The text with spaces in place of quotes, so that every word keeps its position."""
    text = without_paired_quotes(text)
    text = blanked(text, [m.span() for p in (_MARKED_LINE, _HEADING) for m in p.finditer(text)])
    for source in ours:
        text = blanked(text, _copied(text, as_shown(source)))
    return text


def without_question(text: str) -> str:
    """The text without a retyped question: a numbered list, or a line that asks "do you"."""
    return blanked(text, [m.span() for p in (_LIST, _ASKED) for m in p.finditer(text)])


def is_from(quote: str, source: str) -> bool:
    """Whether a quote repeats some of a text."""
    quoted, known = _words(quote), _words(as_shown(source))
    shortest = min(_SHORTEST_COPY, len(quoted), len(known))
    return any(size >= shortest for _, _, size in _runs(quoted, known))


def _copied(text: str, source: str) -> list[Span]:
    """Where the text repeats our words. A copy of one choice alone is the author's answer."""
    words, known = _words(text), _words(source)
    runs = [run for run in _runs(words, known) if run[2] >= _SHORTEST_COPY]
    copies = [source[known[b].start : known[b + size - 1].end] for _, b, size in runs]
    choices = [line for line in source.split("\n") if re.match(r"(\d[.)]|-) ", line)]
    if any(all(copy in line for copy in copies) for line in choices):
        return []
    spans = []
    for a, _, size in runs:
        end = words[a + size - 1].end
        marks = re.match(r"[.?!:)“”\"]*", text[end:])
        spans.append((words[a].start, end + (marks.end() if marks else 0)))
    return spans


def _runs(words: list[Word], known: list[Word]) -> Iterator[tuple[int, int, int]]:
    matcher = SequenceMatcher(None, [w.key for w in words], [w.key for w in known], autojunk=False)
    return (run for run in matcher.get_matching_blocks() if run.size)


def _words(text: str) -> list[Word]:
    return [word for word in split_words(text) if word.key[0].isalnum()][:_MOST_WORDS]
