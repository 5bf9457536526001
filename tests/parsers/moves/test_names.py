import pytest

from parsers.moves import load_vocabulary
from parsers.moves.names import NameIndex
from parsers.moves.words import one_typo_apart, split_words
from parsers.pack import builtin_pack
from rules.facts.pack import Named
from rules.state.reader_view import Cast
from tests.parsers.moves.names_check import share_found

ROSTER = (
    "Kęstutis,Živilė,Starfish,Iron Duke,kazak_77,n00b,Geležinis Vilkas,"
    "Linas,Lina,Darius,Marius,Dr. Evil,[LT]Šaras"
)
CAST = Cast(Named(name="null"), tuple(Named(name=n) for n in ROSTER.split(",")), builtin_pack())


def find(typed):
    words = split_words(typed)
    length, mention = NameIndex(CAST, load_vocabulary().grammar).match(words, 0, accents=False)
    assert mention is None or length == len(words)
    return mention


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Kęstutis", "Kęstučio,kestuciui,Kęstutį,KESTUCHIU,Ke\u0328stuti\u0328"),
        ("Živilė", "Živilę,ziviles,Zhivilei,Živ\u00adilė"),
        ("Starfish", "Starfishą,Starfish'ui,Starfish’o,Starfišo,Starfish's"),
        ("Iron Duke", "Iron Duke'ą,IronDuke,ironduko,Duke,Iron-Duke"),
        ("kazak_77", "kazak77,kazak_77'ui,kazaką"),
        ("n00b", "n00bą,noobui"),
        ("Geležinis Vilkas", "Geležinį Vilką,gelezinio vilko,Vilkui"),
        ("Dr. Evil", "Dr. Evilą,dr evil"),
        ("[LT]Šaras", "[LT]Šarą,Šaro"),
        ("Raudonoji ranka", "Raudonąją ranką,raudonosios rankos,Red Hand"),
    ],
)
def test_a_handle_is_known_however_it_is_declined_and_typed(name, forms):
    for form in forms.split(","):
        mention = find(form)
        assert (mention.names["player"], mention.exact) == ([name], True), form


def test_look_alike_handles_are_kept_apart_or_both_offered():
    assert find("Lino").names["player"] == ["Linas"]
    assert find("Linos").names["player"] == ["Lina"]
    assert sorted(find("Liną").names["player"]) == ["Lina", "Linas"]
    assert find("Marių").names["player"] == ["Marius"]
    assert find("Varių") is None


@pytest.mark.parametrize("typed", ["Starfsih", "Kęstučiuką", "Stafishą"])
def test_a_typo_or_a_pet_name_is_only_a_guess(typed):
    assert not find(typed).exact


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("puolu", False),
        ("pulou", True),
        ("polu", True),
        ("puollu", True),
        ("puoli", True),
        ("pluou", False),
    ],
)
def test_one_typo(other, expected):
    assert one_typo_apart("puolu", other) == one_typo_apart(other, "puolu") == expected


def test_the_names_check_counts_ties_and_unknown_forms_as_misses():
    pairs = [("Jono", "Jonas"), ("Liną", "Linas"), ("Linos", "Lina"), ("Šunį", "Šuo")]
    assert share_found(pairs) == 0.5
