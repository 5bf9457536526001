"""Stage 2: which players, resources, scenarios and factions the words may name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from parsers.moves.cues import Case
from parsers.moves.grammar import Grammar
from parsers.moves.lexicon import KnownName, Lexicon, NameKind, Names, Path, lexicon
from parsers.moves.words import Word, fold
from rules.facts.pack import Named, Pack
from rules.state.reader_view import Cast

_LONGEST_TITLE = 3
"""Letters, as in „Dr. Evil“."""


@dataclass(frozen=True, slots=True)
class Mention:
    """What some words may name, and how surely."""

    names: Mapping[NameKind, Sequence[str]]
    cases: frozenset[Case]
    exact: bool
    """No word of it is mistyped or clipped."""
    full: bool
    """It is a whole name, or at least two words of one."""


class _Find(NamedTuple):
    end: int
    path: Path
    whole: bool
    names: Names

    @property
    def rank(self) -> tuple[int, int, bool]:
        return self.end, -self.path.slips, self.whole


class NameIndex:
    """A cast's names. People and things are indexed apart, as only the people change often."""

    def __init__(self, cast: Cast, grammar: Grammar) -> None:
        self._endings = grammar.endings
        self._lexicons = (
            lexicon(tuple(_people(cast, grammar)), grammar),
            lexicon(tuple(_things(cast.pack)), grammar),
        )

    def match(self, words: Sequence[Word], start: int, accents: bool) -> tuple[int, Mention | None]:
        """The best name at `start`: how many words it takes, and what it may be.

        With `accents`, the author is known to type Lithuanian letters.
        """
        finds: list[_Find] = []
        for known in self._lexicons:
            if known.read(words[start].typed, accents):
                finds += _finds(known, words, start, accents)
        if not finds:
            return 0, None
        best = max(finds, key=lambda find: find.rank)
        equals = [find for find in finds if find.rank == best.rank]
        if (typed := words[start].typed.lower()).endswith("s"):
            # Simonas is not Simona's.
            equals = [find for find in equals if find.path.parts == (typed,)] or equals
        mention = Mention(
            names=_merged([find.names for find in equals]),
            cases=frozenset().union(*(find.path.cases for find in equals)),
            exact=not best.path.slips,
            full=best.whole or len(best.path.parts) > 1,
        )
        return best.end - start + self._has_loose_ending(words, best.end), mention

    def has_word(self, key: str) -> bool:
        people, things = self._lexicons
        return people.has_word(key) or things.has_word(key)

    def _has_loose_ending(self, words: Sequence[Word], end: int) -> bool:
        """After digits, as in kazak_77'ui, the ending is a word of its own."""
        if end == len(words) or not words[end - 1].key.isdigit():
            return False
        return words[end].key in self._endings and not words[end].spaced


@lru_cache(maxsize=4)
def name_index(cast: Cast, grammar: Grammar) -> NameIndex:
    return NameIndex(cast, grammar)


def _people(cast: Cast, grammar: Grammar) -> Iterator[KnownName]:
    players = [e for each in (*cast.players, cast.pack.red_hand) for e in _entries("player", each)]
    yield from (*_entries("master", cast.master), *players)
    # Witas is not also Vitas where a Vitas plays.
    taken = {fold(entry.spelling) for entry in players}
    for entry in players:
        if fold(sound := grammar.respell(entry.spelling)) not in taken:
            yield entry._replace(spelling=sound)


def _things(pack: Pack) -> Iterator[KnownName]:
    for faction in pack.factions:
        yield from _entries("faction", faction)
    for resource in pack.resources:
        for spelling in (resource.name, *resource.aliases):
            yield KnownName("resource", resource.name, spelling)
        scenario = pack.scenario_for(resource.name)
        for spelling in (resource.scenario, *(scenario.aliases if scenario else ())):
            yield KnownName("scenario", resource.scenario, spelling)


def _entries(kind: NameKind, named: Named) -> Iterator[KnownName]:
    return (KnownName(kind, named.name, spelling) for spelling in (named.name, *named.aliases))


def _finds(known: Lexicon, words: Sequence[Word], start: int, accents: bool) -> Iterator[_Find]:
    """Every name, whole or shortened, that begins at `start`."""
    paths = [Path.start()]
    spelt = [step.parts[0] for step in known.read(words[start].typed, accents) if not step.slips]
    for at in range(start, len(words)):
        if at > start and _is_glue(words, at):
            continue
        steps = known.read(words[at].typed, accents)
        paths = [longer for p in paths for step in steps if known.allows(longer := p.then(step))]
        if not paths:
            return
        for path in paths:
            for whole, table in ((True, known.whole), (False, known.shortened)):
                # A guess at a first word needs all of the name to bear it out.
                if path.parts in table and (whole or at == start or path.parts[0] in spelt):
                    yield _Find(at + 1, path, whole, table[path.parts])


def _is_glue(words: Sequence[Word], at: int) -> bool:
    """A mark inside a name: Yu-Jing, Dr. Evil, Citadelė: Forpostas."""
    mark, before = words[at], words[at - 1]
    if mark.key not in ("-", ".", ":") or not before.key.isalnum() or at + 1 == len(words):
        return False
    tight = not mark.spaced and not words[at + 1].spaced
    return tight or mark.key == ":" or (mark.key == "." and len(before.key) <= _LONGEST_TITLE)


def _merged(tables: list[Names]) -> Names:
    if len(tables) == 1:
        return tables[0]
    kinds = dict.fromkeys(kind for table in tables for kind in table)
    return {k: list(dict.fromkeys(n for t in tables for n in t.get(k, ()))) for k in kinds}
