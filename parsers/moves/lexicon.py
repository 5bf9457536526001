"""An index of the forms of some names. A look-up costs the same however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from parsers.moves.cues import Case
from parsers.moves.grammar import Grammar
from parsers.moves.words import fold, lower, one_typo_apart, shared_start, split_words

NameKind = Literal["player", "master", "resource", "scenario", "faction"]
Names = dict[NameKind, list[str]]
Parts = tuple[str, ...]
"""The words of a name, in their dictionary form."""

ANY_CASE: frozenset[Case] = frozenset(get_args(Case))
_SHORTEST_PART = 4
_MOST_PARTS_TO_SHORTEN = 5
_MOST_PARTS_TO_JOIN = 3
_HEAD = 5
"""The letters by which mistyped words are looked up."""


class KnownName(NamedTuple):
    """One spelling of one name."""

    kind: NameKind
    name: str
    spelling: str
    """The name itself, or an alias."""


class Path(NamedTuple):
    """Words that are being read as a name."""

    parts: Parts
    cases: frozenset[Case]
    slips: int

    @classmethod
    def start(cls) -> "Path":
        return cls((), ANY_CASE, 0)

    def then(self, step: "Path") -> "Path":
        # The words of „Geležinį Vilką“ agree; in „Kebabų kioską“ the last one has the case.
        cases = self.cases & step.cases or step.cases
        return Path(self.parts + step.parts, cases, self.slips + step.slips)


_Endings = frozenset[tuple[str, Case | None]]
"""The last two letters of some forms, as they are spelt, and the case of each."""


class _WordForm(NamedTuple):
    parts: Parts
    """More than one where they are written together: ironduke."""
    ending: str
    case: Case | None


class Lexicon:
    """Finds the names of which a word is a form, a typo or a pet form."""

    def __init__(self, entries: Iterable[KnownName], grammar: Grammar) -> None:
        self.whole: dict[Parts, Names] = {}
        self.shortened: dict[Parts, Names] = {}
        self.read = lru_cache(maxsize=1 << 12)(self._read)
        self.has_word = lru_cache(maxsize=1 << 12)(self._has_word)
        self._grammar = grammar
        self._beginnings: set[Parts] = set()
        self._by_key: dict[str, tuple[Parts, ...]] = {}
        """What has a form of this key."""
        self._by_head: dict[str, tuple[Parts, ...]] = {}
        self._by_stem: dict[str, set[str]] = defaultdict(set)
        self._declined: set[Parts] = set()
        for entry in dict.fromkeys(entries):
            self._add(entry)

    def _has_word(self, key: str) -> bool:
        """Whether some name has this very word. It is much quicker than `read`."""
        return key in self._by_key or any(self._with_any_ending(key))

    def allows(self, path: Path) -> bool:
        """Whether some name begins so, with at most every other word mistyped."""
        return path.parts in self._beginnings and path.slips <= (len(path.parts) + 1) // 2

    def _add(self, entry: KnownName) -> None:
        parts = _parts(entry.spelling)
        personal = entry.kind in ("player", "master")
        shortest = _SHORTEST_PART - personal
        for table, runs in ((self.whole, [parts]), (self.shortened, _shortenings(parts, shortest))):
            for run in runs:
                self._beginnings.update(run[: cut + 1] for cut in range(len(run)))
                names = table.setdefault(run, {}).setdefault(entry.kind, [])
                if entry.name not in names[-1:]:
                    names.append(entry.name)
        for run in set(_joinings(parts)) - self._declined:
            self._declined.add(run)
            _file(self._by_key, _decline(run, self._grammar), run)
            _file(self._by_head, _heads_of_forms(run, self._grammar), run)
        if not personal:
            # A person is declined strictly, to keep Linas from Lina; a thing takes any ending.
            for part in (part for part in parts if len(part) >= _SHORTEST_PART):
                self._by_stem[self._grammar.stem(fold(part))].add(part)

    def _read(self, typed: str, accents: bool) -> list[Path]:
        """What one word may be: its exact readings, and loose ones of other names."""
        key = fold(typed)
        forms = [f for run in self._by_key.get(key, ()) for f in _forms(run, key, self._grammar)]
        if forms and (accents or not typed.isascii()):
            spelling = lower(typed)
            # Bitę is not Bitė, but only from someone who types the difference.
            forms = [form for form in forms if form.ending == spelling[-2:]] or forms
        forms, near = [*forms, *self._with_any_ending(key)], self._near(key)
        if not (forms or near):
            return []
        exact = _cases(forms)
        loose = _cases(form for form in near if form.parts not in exact)
        return [
            Path(parts, cases, slips)
            for slips, found in enumerate((exact, loose))
            for parts, cases in sorted(found.items())
        ]

    def _with_any_ending(self, key: str) -> Iterator[_WordForm]:
        for stem in self._grammar.stems(key) if self._by_stem else ():
            for part in self._by_stem.get(stem, ()):
                yield _WordForm((part,), key[-2:], None)

    def _near(self, key: str) -> list[_WordForm]:
        """Forms one typo away, or else those of which this is a pet form or a clipping."""
        if len(key) < _SHORTEST_PART or not key.isalpha():
            return []
        grammar = self._grammar
        runs = {run for head in _heads(key) for run in self._by_head.get(head, ())}
        pets = [run for k in grammar.without_diminutive(key) for run in self._by_key.get(k, ())]
        if not (runs or pets):
            return []
        if typos := self._mistyped(key, runs):
            return typos
        guesses = pets or [run for run in runs if len(run) == 1 and self._is_clipping(key, run[0])]
        return [_WordForm(run, key[-2:], None) for run in guesses]

    def _mistyped(self, key: str, runs: set[Parts]) -> list[_WordForm]:
        """Returns the forms that are one typo away. Short forms allow none."""
        grammar, lengths = self._grammar, range(max(_HEAD, len(key) - 1), len(key) + 2)
        alike = ((run, k) for run in runs for k in _decline(run, grammar) if len(k) in lengths)
        typos = [(run, k) for run, k in alike if one_typo_apart(key, k)]
        return [form for run, k in typos for form in _forms(run, k, grammar)]

    def _is_clipping(self, key: str, part: str) -> bool:
        """Whether one stem begins the other: Mindė for Mindaugas, kebabinė for kebabų."""
        name, stem = fold(part), self._grammar.stem
        shared = shared_start(key, name)
        if shared < _SHORTEST_PART:
            return False
        return shared >= min(len(stem(key)), max(len(stem(name)), _HEAD))


@lru_cache(maxsize=4)
def lexicon(entries: tuple[KnownName, ...], grammar: Grammar) -> Lexicon:
    return Lexicon(entries, grammar)


@lru_cache(maxsize=1 << 12)
def _parts(spelling: str) -> Parts:
    return tuple(filter(None, (lower(word.typed) for word in split_words(spelling))))


def _shortenings(parts: Parts, shortest: int) -> list[Parts]:
    """Lists the ways to shorten a name.

    People leave words out or swap two, but do not call a thing by a number or a preposition.
    """
    if len(parts) > _MOST_PARTS_TO_SHORTEN:
        return [parts[:2], parts[:3]]
    telling = [part for part in parts if len(part) >= shortest and not part.isdigit()]
    runs = (run for size in range(1, len(parts)) for run in combinations(parts, size))
    kept = [run for run in runs if run[-1] in telling and (run[0] in telling or run[0] == parts[0])]
    return [*kept, parts[::-1]] if len(parts) == 2 == len(telling) else kept


def _joinings(parts: Parts) -> Iterator[Parts]:
    """Each word by itself, and neighbours that may be written together."""
    for first in range(len(parts)):
        for last in range(first, min(first + _MOST_PARTS_TO_JOIN, len(parts))):
            yield parts[first : last + 1]


def _file(table: dict[str, tuple[Parts, ...]], keys: Iterable[str], run: Parts) -> None:
    alone = (run,)  # Most keys have no other, and share this.
    for key in keys:
        table[key] = table[key] + alone if key in table else alone


@lru_cache(maxsize=1 << 13)
def _decline(run: Parts, grammar: Grammar) -> dict[str, _Endings]:
    """Returns the endings of a run's forms, by the key of each form."""
    before, word = "".join(run[:-1]), run[-1]
    declinable = word[-1].isalpha() and len(before + word) > 2
    forms: Iterable[tuple[str, Case | None]] = (
        grammar.decline(word) if declinable else [(word, None)]
    )
    endings = defaultdict(set)
    for form, case in set(forms):
        endings[fold(before + form)].add(((before + form)[-2:], case))
    return {key: _shared(frozenset(found)) for key, found in endings.items()}


@lru_cache(maxsize=1 << 12)
def _shared(endings: _Endings) -> _Endings:
    """Returns the first equal set that it was given, so that names share their endings."""
    return endings


def _forms(run: Parts, key: str, grammar: Grammar) -> list[_WordForm]:
    return [_WordForm(run, ending, case) for ending, case in _decline(run, grammar)[key]]


@lru_cache(maxsize=1 << 13)
def _heads_of_forms(run: Parts, grammar: Grammar) -> tuple[str, ...]:
    if run[-1].isdigit():
        return ()  # A wrong digit makes another name, not a typo.
    starts = {key[:_HEAD] for key in _decline(run, grammar)}
    return tuple({head for start in starts for head in _heads(start)})


def _heads(key: str) -> set[str]:
    """Returns a word's look-up keys. Words that are one typo apart share one of them.

    A typo in the first letter is not found.
    """
    head = key[:_HEAD].ljust(_HEAD)
    return {head[:cut] + head[cut + 1 :] for cut in range(1, _HEAD)}


def _cases(forms: Iterable[_WordForm]) -> dict[Parts, frozenset[Case]]:
    cases: dict[Parts, set[Case]] = defaultdict(set)
    for form in forms:
        cases[form.parts].update([form.case] if form.case else [])
    return {parts: frozenset(found) or ANY_CASE for parts, found in cases.items()}
