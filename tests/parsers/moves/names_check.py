"""How many inflected names find their lemma in a roster.

`python -m tests.parsers.moves.names_check PATH`, where PATH has tab-separated `form` and `lemma`
columns. Each form is looked for in ten random rosters of twenty, with and without Lithuanian
letters. Only an exact match with that one player counts: a tie or a guess is a miss.
"""

import csv
import random
import sys
import unicodedata
from pathlib import Path

from parsers.moves import load_vocabulary
from parsers.moves.names import NameIndex
from parsers.moves.words import split_words
from parsers.pack import builtin_pack
from rules.facts.pack import Named
from rules.state.reader_view import Cast

NEEDED = 0.98
ROSTERS, PLAYERS = 10, 20


def share_found(pairs):
    chance = random.Random(1)
    lemmas = sorted({lemma for _, lemma in pairs})
    tries = [
        finds(roster, typed, lemma)
        for _ in range(ROSTERS)
        for roster in rosters(chance.sample(lemmas, len(lemmas)))
        for form, lemma in pairs
        if form != lemma and lemma in roster[0]
        for typed in (form, without_accents(form))
    ]
    return sum(tries) / len(tries)


def rosters(lemmas):
    for at in range(0, len(lemmas), PLAYERS):
        names = lemmas[at : at + PLAYERS]
        cast = Cast(Named(name="null"), tuple(Named(name=n) for n in names), builtin_pack())
        yield names, NameIndex(cast, load_vocabulary().grammar)


def finds(roster, typed, lemma):
    _, mention = roster[1].match(split_words(typed), 0, accents=False)
    return bool(mention and mention.exact and list(mention.names.get("player", ())) == [lemma])


def without_accents(word):
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def main(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        pairs = [(row["form"], row["lemma"]) for row in csv.DictReader(file, delimiter="\t")]
    share = share_found(pairs)
    print(f"names: {share:.1%} of inflected forms find their lemma ({NEEDED:.0%} needed)")
    return 0 if share >= NEEDED else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
