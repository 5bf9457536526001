import re
import time

import pytest

from daemon.forum.common import likeness
from daemon.forum.protocol import Body

MASKS = ["****", "####", "#@$%!", "[cenzūra]", "[censored]", "[žodis pašalintas]"]
OTHERS = ["xxx", "gėlė", "čia buvo keiksmas", "*", "(pyp)", ""]
TEXT = """[b]Velnias[/b] pradeda 3 ėjimą.
Aras puola Velniaragį, o Bitė gina pusvelnių tvirtovę (velnias buvo ten).
Ežys turi 12 taškų: [url]https://example.org/a/b[/url] ir laukia, kol ateis velnias"""


def shows(sent, shown, **how):
    return likeness.shows(sent, Body(shown, whole=shown), "utf-8", **how)


def censored(text, words, replacement):
    return re.sub(words, replacement, re.sub(r"\[/?(b|url)\]", "", text), flags=re.IGNORECASE)


@pytest.mark.parametrize(
    ("sent", "shown", "same"),
    [
        ("[b]1[/b] ėjimas:  [i]A[/i]ras", "1 ėjimas: Aras", True),
        ("[color=red]Aras[/color] [[b][/b]b]", "[color=red]Aras[/color] [b]", True),
        ("a[quote]b[/quote]c", "a\nb\nc", True),
        ("Žr. [url]https://example.org/a/long/path[/url] čia", "Žr. https://exa...th čia", True),
        ("Aras puola Velniaragį", "Aras puola ****ragį", True),
        ("a\\b", "ab", True),
        ("Antras", "Pirmas\n\nMerged on 1 May:\nAntras", True),
        ("Ėjimas 1", "Ėjimas 12", False),
        ("Aras puola Bitę", "Bitę puola Aras", False),
        ("Aras puola Bitę", "Aras puola", False),
        ("...", "Bet kas", False),
    ],
)
def test_a_sent_text_is_known_by_its_words(sent, shown, same):
    assert shows(sent, shown) is same


@pytest.mark.parametrize("words", ["velnias", "veln", "bitė|tvirtov", "o Bitė gina"])
@pytest.mark.parametrize("replacement", MASKS + OTHERS)
@pytest.mark.parametrize("post", ["{}", "Aras pradeda.\n\nMerged on 1 May:\n{}\n\nSėkmės!"])
def test_a_text_just_sent_is_known_whatever_the_censor_put_in(words, replacement, post):
    shown = post.format(censored(TEXT, words, replacement))
    assert shows(TEXT, shown, just_sent=True)
    assert shows(TEXT, shown) is (replacement in MASKS)
    assert not shows(TEXT, shown, exactly=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("12", "13"),
        ("12", "daug"),
        ("3 ", ""),
        ("puola", "15"),
        ("Aras puola", "Aras nebe puola"),
        ("velnias buvo", "Cezaris buvo"),
        ("Aras puola Velniaragį, o Bitė", "Bitė puola Velniaragį, o Aras"),
        ("Aras puola Velniaragį, o Bitė", "Cezaris puola Velniaragį, o Dovas"),
        ("Aras puola Velniaragį, o Bitė gina", ""),
    ],
)
def test_a_difference_that_no_censor_explains_is_another_text(old, new):
    assert not shows(TEXT, TEXT.replace(old, new), just_sent=True)


def test_a_mask_excuses_no_other_difference():
    shown = censored(TEXT, "velnias", "####")
    assert not shows(TEXT, shown.replace("Bitė", "Cezaris"), just_sent=True)
    assert not shows(TEXT, shown.replace("12", "13"), just_sent=True)
    assert not shows("Aras puola Velniaragį", "Aras puola ####kalnį")
    assert not shows("Aras puola Bitę", "#### #### ####")


def test_signs_that_the_text_has_itself_are_no_mask():
    assert not shows("Aras puola Bitę ### Ežys laukia", "Aras puola ### ### Ežys laukia")


@pytest.mark.parametrize("replacement", ["####", "čia buvo keiksmas", ""])
@pytest.mark.parametrize(
    "line", ["{} mūšis: Aras puola Velniaragį, o Bitė laukia.", "a a a veln a"]
)
def test_the_longest_post_is_compared_in_good_time(line, replacement):
    sent = "\n".join(map(line.format, range(6000)))[:60_000] + " 1"
    shown = censored(sent, "veln", replacement)
    began = time.process_time()
    assert shows(sent, shown, just_sent=True)
    assert not shows(sent + " 2 3 4 5 6", shown, just_sent=True)
    assert time.process_time() - began < 3
