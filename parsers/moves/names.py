"""Stage 2: which players, resources, scenarios and factions the words may name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from parsers.moves.cues import Case
from parsers.moves.grammar import Grammar
from parsers.moves.words import Word, fold, lower, one_typo_apart, shared_start, split_words
from rules.scene import Cast

Kind = Literal["player", "master", "resource", "scenario", "faction"]
Parts = tuple[str, ...]
"""The words of a name, in their dictionary form."""

ANY_CASE: frozenset[Case] = frozenset(get_args(Case))
_SHORTEST_PART = 4
_MOST_PARTS_TO_SHORTEN = 5
_HEAD = 5


@dataclass(frozen=True, slots=True)
class Mention:
    names: Mapping[Kind, Sequence[str]]
    cases: frozenset[Case]
    exact: bool
    """No word of it is mistyped or clipped."""
    full: bool
    """It is a whole name, or at least two words of one."""


class _Form(NamedTuple):
    parts: Parts
    """More than one where they are written together: IronDuke."""
    spelling: str
    case: Case | None


class _Path(NamedTuple):
    """A name that is being read, word by word."""

    parts: Parts
    cases: frozenset[Case]
    slips: int


_Names = dict[Kind, list[str]]


class NameIndex:
    """Every form of every name in a cast. A look-up costs the same however many there are."""

    def __init__(self, cast: Cast, grammar: Grammar) -> None:
        self._grammar = grammar
        self._forms: dict[str, set[_Form]] = defaultdict(set)
        self._by_head: dict[str, set[str]] = defaultdict(set)
        self._whole: dict[Parts, _Names] = defaultdict(dict)
        self._shortened: dict[Parts, _Names] = defaultdict(dict)
        self._beginnings: set[Parts] = set()
        self._readings = lru_cache(maxsize=1 << 12)(self._read_word)
        for kind, name, spellings in _names(cast):
            for spelling in spellings:
                self._add(kind, name, spelling)

    def match(self, words: Sequence[Word], start: int, accents: bool) -> tuple[int, Mention | None]:
        """The longest name at `start`. With `accents`, the author is known to type them."""
        if not words[start].key.isalnum() or not self._readings(words[start].typed, accents):
            return 0, None
        length, best = 0, None
        paths = [_Path((), ANY_CASE, 0)]
        for at in range(start, len(words)):
            if _is_glue(words, at):
                continue
            paths = [
                _Path(path.parts + step.parts, path.cases & step.cases or step.cases, slips)
                for path in paths
                for step in self._readings(words[at].typed, accents)
                if path.parts + step.parts in self._beginnings
                and (slips := path.slips + step.slips) <= 1 + len(path.parts) // 2
            ]
            if not paths:
                break
            if mention := self._mention(paths):
                length, best = at + 1 - start, mention
        return self._with_loose_ending(words, start + length, length, best)

    def _with_loose_ending(
        self, words: Sequence[Word], end: int, length: int, mention: Mention | None
    ) -> tuple[int, Mention | None]:
        """The ending of kazak_77'ą is a word of its own."""
        if mention and words[end - 1].key.isdigit() and end < len(words):
            after = words[end]
            if after.start - words[end - 1].end <= 1 and after.key in self._grammar.endings:
                return length + (len(after.key) > 1 or after.key in "au"), mention
        return length, mention

    def _mention(self, paths: list[_Path]) -> Mention | None:
        """An exact name beats a mistyped one, and then a whole name beats part of one."""
        for slips in sorted({path.slips for path in paths}):
            for table in (self._whole, self._shortened):
                if fits := [p for p in paths if p.slips == slips and p.parts in table]:
                    return Mention(
                        names=_merged([table[path.parts] for path in fits]),
                        cases=frozenset().union(*(path.cases for path in fits)),
                        exact=not slips,
                        full=table is self._whole or len(fits[0].parts) > 1,
                    )
        return None

    def _read_word(self, typed: str, accents: bool) -> list[_Path]:
        key, spelling = fold(typed), lower(typed)
        forms = self._forms.get(key, set())
        if accents or not spelling.isascii():
            # Bitę is not Bitė, but only from someone who types the difference.
            forms = {f for f in forms if f.spelling[-2:] == spelling[-2:]} or forms
        guesses = {f for near in self._near(key) for f in self._forms[near]}
        known = _paths(forms, slips=0)
        return known + [p for p in _paths(guesses, slips=1) if p[0] not in {k[0] for k in known}]

    def _near(self, key: str) -> list[str]:
        """Forms one typo away, or else those of which this is a pet form or a clipping."""
        if len(key) < _SHORTEST_PART or not key.isalpha():
            return []
        alike = {form for head in _heads(key) for form in self._by_head.get(head, ())}
        alike = {form for form in alike if form[0] == key[0]}
        typos = [form for form in alike if len(form) > 4 and one_typo_apart(key, form)]
        stem = self._grammar.stem
        pet = [form for form in self._grammar.without_diminutive(key) if form in self._forms]
        return typos or pet or [
            form
            for form in alike
            if shared_start(key, form) >= min(len(stem(key)), max(len(stem(form)), _HEAD))
        ]

    def _add(self, kind: Kind, name: str, spelling: str) -> None:
        parts = _parts(spelling)
        for key, heads, form in _forms(parts, kind in ("player", "master"), self._grammar):
            if key not in self._forms:
                for head in heads:
                    self._by_head[head].add(key)
            self._forms[key].add(form)
        for table, runs in ((self._whole, [parts]), (self._shortened, _shortenings(parts))):
            for run in runs:
                self._beginnings.update(run[: cut + 1] for cut in range(len(run)))
                names = table[run].setdefault(kind, [])
                if name not in names[-1:]:
                    names.append(name)


@lru_cache(maxsize=4)
def name_index(cast: Cast, grammar: Grammar) -> NameIndex:
    return NameIndex(cast, grammar)


def _names(cast: Cast) -> Iterator[tuple[Kind, str, Iterable[str]]]:
    pack = cast.pack
    yield "master", cast.master.name, (cast.master.name, *cast.master.aliases)
    for player in (*cast.players, pack.red_hand):
        yield "player", player.name, (player.name, *player.aliases)
    for faction in pack.factions:
        yield "faction", faction.name, (faction.name, *faction.aliases)
    for resource in pack.resources:
        yield "resource", resource.name, (resource.name, *resource.aliases)
    for resource in pack.resources:
        scenario = pack.scenario_for(resource.name)
        yield "scenario", resource.scenario, (resource.scenario,)
        yield "scenario", resource.scenario, scenario.aliases if scenario else ()


@lru_cache(maxsize=1 << 12)
def _parts(spelling: str) -> Parts:
    words = split_words(spelling)
    return tuple(lower(word.typed) for word in words if word.key.isalnum())


def _shortenings(parts: Parts) -> list[Parts]:
    """People leave words out of a long name, but do not call it by a number or a preposition."""
    if len(parts) > _MOST_PARTS_TO_SHORTEN:
        return [parts[:2], parts[:3]]
    return [
        run
        for size in range(1, len(parts))
        for run in combinations(parts, size)
        if not run[0].isdigit()
        and len(run[0]) >= _SHORTEST_PART - (size > 1 or run[0] == parts[0])
        and (size == 1 or len(run[-1]) >= _SHORTEST_PART)
    ]


@lru_cache(maxsize=1 << 12)
def _forms(parts: Parts, personal: bool, grammar: Grammar) -> list[tuple[str, set[str], _Form]]:
    """A person's name is declined strictly, to keep Linas from Lina; a thing takes any ending."""
    found = set()
    for last, part in enumerate(parts):
        forms: list[tuple[str, Case | None]] = [(part, None)]
        if part[-1].isalpha() and len(part) > 2:
            forms = list(grammar.decline(part))
            if not personal and len(part) >= _SHORTEST_PART:
                stem = grammar.stem(fold(part))
                forms += [(grammar.attach(stem, ending), None) for ending in grammar.endings]
        for first in range(max(0, last - 3), last + 1):
            before = "".join(parts[first:last])
            found |= {_Form(parts[first : last + 1], before + form, case) for form, case in forms}
    return [(key := fold(form.spelling), _heads(key), form) for form in found]


def _heads(key: str) -> set[str]:
    """Two words that are one typo apart have one of these in common."""
    head = key[:_HEAD].ljust(_HEAD)
    return {head[:cut] + head[cut + 1 :] for cut in range(1, _HEAD)}


def _paths(forms: Iterable[_Form], slips: int) -> list[_Path]:
    cases: dict[Parts, set[Case]] = defaultdict(set)
    for form in forms:
        cases[form.parts].update([form.case] if form.case else [])
    return [_Path(parts, frozenset(cases[parts]) or ANY_CASE, slips) for parts in sorted(cases)]


def _merged(tables: list[_Names]) -> _Names:
    if len(tables) == 1:
        return tables[0]
    kinds = dict.fromkeys(kind for table in tables for kind in table)
    return {k: list(dict.fromkeys(n for t in tables for n in t.get(k, ()))) for k in kinds}


def _is_glue(words: Sequence[Word], at: int) -> bool:
    """A mark inside a name: Yu-Jing, Dr. Evil, Citadelė: Forpostas."""
    if words[at].key not in ("-", ".", ":") or not words[at - 1].key.isalnum():
        return False
    tight = at + 1 < len(words) and words[at + 1].start - words[at - 1].end == 1
    return tight or words[at].key == ":" or (words[at].key == "." and len(words[at - 1].key) < 4)
