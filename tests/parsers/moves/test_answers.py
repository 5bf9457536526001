"""Answers in many wordings, each after the question or receipt that was really written."""

import copy
import re
from functools import cache
from pathlib import Path

import pytest

from parsers.moves.answers.quoting import as_shown
from rules.facts.readings import Chatter, alike
from tests.support.table import attack, target
from tests.support.talk import OUTPOST, SUPPLY, Talk, doubt

LISTED = (Path(__file__).parent / "answers.txt").read_text(encoding="utf-8")
WORDINGS = {
    (scene, expected): [t.replace("\\n", "\n") for t in re.split(r" \| |\n", body.strip())]
    for scene, expected, body in re.findall(
        r"^\[(\w+) (\w+)\]\n(.*?)(?:\n\n|\Z)", LISTED, re.M | re.S
    )
}
QUOTINGS = {
    "tags": "[quote]{ours}[/quote]\n{own}",
    "tags below": "{own}\n[quote=null]{ours}[/quote]",
    "marks": "null rašė:\n{marked}\n\n{own}",
    "marks below": "{own}\n\n{marked}",
    "nothing": "{ours}\n{own}",
    "nothing below": "{own}\n\n-----Original Message-----\n{ours}",
}


def sealed():
    return Talk().steps("open_turn")


def fighting(*defenders):
    """Bitė attacks Aras in battle 1.1, and is attacked in 1.2."""
    table = sealed()
    table.pm("Bitė", OUTPOST)
    table.pm(*defenders or ["Aras"], attack("Bitė"))
    return table.steps("close_sealed", "close_planning")


@cache
def _replied(scene, language):
    table = fighting() if scene == "battles" else sealed()
    if scene == "battles":
        results = table.result("1.1", "Bitė", (5, 2)), table.result("1.2", "Bitė", (2, 5))
        table.pm("Bitė", doubt(*results, reason="several_battles"))
    else:
        readings = {"two": doubt(OUTPOST, SUPPLY), "one": doubt(OUTPOST), "receipt": OUTPOST}
        table.pm("Bitė", readings[scene])
    return table, table.reply(language)


def outcome(scene, text, language="lt", form="{own}", subject=None):
    table, sent = _replied(scene, language)
    table, ours = copy.copy(table), as_shown(sent.text)
    table.journal, table._ids = list(table.journal), dict(table._ids)
    text = form.format(own=text, ours=ours, marked=re.sub("(?m)^", "> ", ours))
    ref = table.pm("Bitė", text, subject=subject or f"RE: {sent.subject}")
    state = table.state
    reading = state.messages[ref].reading
    if scene == "receipt":
        assert [c.target for c in state.planning.claims["Bitė"]] == [*OUTPOST.targets], text
        causes = [question.cause.code for question in state.questions.values()]
        return causes[0] if causes else "thanks"
    if sent.about in state.questions:
        return "nothing" if reading.answer else "unrelated"
    return next((str(n) for n, c in enumerate(sent.choices, 1) if alike(c, reading)), "other")


@pytest.mark.parametrize(("scene", "expected"), [key for key in WORDINGS if key[0] != "first"])
def test_each_wording_comes_to_what_it_means(scene, expected):
    found = {text: outcome(scene, text) for text in WORDINGS[scene, expected]}
    assert not (wrong := {text: got for text, got in found.items() if got != expected}), str(wrong)


@pytest.mark.parametrize("language", ["lt", "en"])
@pytest.mark.parametrize("form", QUOTINGS.values(), ids=QUOTINGS)
def test_our_own_words_count_for_nothing_however_they_are_quoted(form, language):
    cases = [
        ("two", "1", "1"),
        ("two", "tą antrą", "2"),
        ("two", "Aro tiekimo liniją", "2"),
        ("two", "taip", "nothing"),
        ("two", "", "nothing"),
        ("one", "jo", "1"),
        ("one", "ne", "nothing"),
        ("battles", "2", "2"),
        ("receipt", "ačiū", "thanks"),
        ("receipt", "ne tą", "objection"),
    ]
    assert [(s, text, outcome(s, text, language, form)) for s, text, _ in cases] == cases


@pytest.mark.parametrize("text", ["Ar paskolinsi baltų dažų?", "Turiu 2 naujus modelius"])
def test_a_letter_on_another_subject_is_no_answer(text):
    assert outcome("two", text, subject="Dažai") == "unrelated"
    assert outcome("receipt", text, subject="Dažai") == "thanks"


@pytest.mark.parametrize("expected", ["keeps", "loses"])
def test_only_a_firm_message_on_one_defender_keeps_a_place(expected):
    def first_is_ahead(text):
        table = sealed()
        table.pm("Bitė", table.says(text, doubt(OUTPOST, SUPPLY)))
        table.pm("Dundulis", SUPPLY)
        table.pm("Bitė", table.says("Puolu Aro forpostą.", OUTPOST))
        return table.steps("close_sealed").state.current[0].attacker == "Bitė"

    assert [
        t for t in WORDINGS["first", expected] if first_is_ahead(t) != (expected == "keeps")
    ] == []


def test_a_yes_in_the_thread_to_somebody_else_picks_nothing():
    table = sealed().steps("close_sealed")
    first = table.post("Bitė", doubt(OUTPOST), thread=1)
    table.reply()
    table.post("Bitė", "taip", thread=2)
    table.post("Bitė", "taip", thread=1, quotes=["Ar būsi rytoj klube?"])
    table.post("Bitė", "taip, būsiu klube", thread=1)
    assert list(table.state.questions) == [first]


def test_a_yes_after_a_no_picks_nothing():
    table = sealed()
    first = table.pm("Bitė", doubt(OUTPOST))
    table.reply()
    table.pm("Bitė", "ne")
    table.pm("Bitė", "ok")
    assert list(table.state.questions) == [first]


def test_another_number_after_the_answer_is_asked_about():
    table = sealed()
    table.pm("Bitė", doubt(OUTPOST, SUPPLY))
    table.reply()
    table.pm("Bitė", "1")
    same, other = table.pm("Bitė", "pirmą"), table.pm("Bitė", "oi, antrą")
    assert isinstance(table.reading(same), Chatter)
    assert [c.targets for c in table.state.questions[other].candidates] == [SUPPLY.targets]


@pytest.mark.parametrize(
    "text",
    [
        "Laimėjau prieš Arą 5:2. Pralaimėjau Ežiui 1:4.",
        "Laimėjau prieš Arą 5:2, o prieš Ežį pralaimėjau 1:4",
        "Du rezultatai:\nBitė - Aras 5:2\nEžys - Bitė 4:1",
        "I beat Aras 5:2 and lost to Ežys 1:4",
    ],
)
def test_two_results_in_one_post_both_count(text):
    table = fighting("Ežys")
    table.post("Bitė", text)
    told = [(b.winner, b.result and b.result.score) for b in table.state.current]
    assert told == [("Bitė", (5, 2)), ("Ežys", (4, 1))]


def test_a_corrected_opponent_is_not_a_second_result():
    table = fighting("Ežys")
    table.post("Bitė", "Laimėjau prieš Arą 5:2. Oi, suklydau, laimėjau prieš Ežį 5:2.")
    assert sum(battle.status == "played" for battle in table.state.current) < 2


@pytest.mark.parametrize(
    ("rest", "named"),
    [
        (", o jei užimtas, tai Ežio Sultono palankumą.", "(Ežys, Sultono palankumas)"),
        (". Jei Aras jau užimtas – Cezarį.", "(Cezaris)"),
        (". Plan B is Cezaris, Žvalgybos tinklas.", "(Cezaris, Žvalgybos tinklas)"),
        (", jei galima. Linkėjimai Ežiui.", None),
    ],
)
def test_the_receipt_mentions_a_fallback_target(rest, named):
    table = sealed()
    table.pm("Bitė", table.says("Puolu Aro forpostą" + rest, OUTPOST))
    mentioned = re.search(r"Atsarginio taikinio (\(.*?\))", table.reply().text)
    assert (mentioned and mentioned[1]) == named


@pytest.mark.parametrize(
    ("author", "text", "objects"),
    [
        ("Aras", "Patvirtinu, tik rezultatas buvo 6:4, ne 6:5. Sveikinu.", True),
        ("Aras", "Confirmed, though it was 6-4", True),
        ("Bitė", "ačiū, tik buvo 6:4", True),
        ("Aras", "Patvirtinu, 5:6. Revanšas rytoj 18:00?", False),
        ("Aras", "Patvirtinu, 6:5", False),
    ],
)
def test_another_score_in_a_reply_to_a_result_is_an_objection(author, text, objects):
    table = sealed()
    table.pm("Bitė", OUTPOST)
    table.steps("close_sealed", "close_planning").post("Bitė", table.result("1.1", "Bitė", (6, 5)))
    table.reply()
    table.post(author, text)
    assert [q.cause.code for q in table.state.questions.values()] == ["objection"] * objects
    assert table.state.current[0].winner == "Bitė"


@pytest.mark.parametrize("text", ["nieko, aš tik šiaip", "Aro, čia toks reikalas keblus"])
def test_an_answer_that_picks_and_adds_nothing_raises_no_second_question(text):
    table = sealed()
    first = table.pm("Bitė", doubt(OUTPOST, SUPPLY))
    answer = table.pm("Bitė", text, subject=f"RE: {table.reply().subject}")
    assert (list(table.state.questions), table.reading(answer).answer.to) == ([first], first)


def test_nobodys_is_the_neutral_one():
    table, neutral = sealed(), attack(target(None, "Forpostas"))
    table.pm("Bitė", doubt(OUTPOST, neutral))
    table.reply()
    assert table.reading(table.pm("Bitė", "niekieno")).targets == neutral.targets


@pytest.mark.parametrize(
    ("text", "winners"), [("Ežiui", [None, "Ežys"]), ("1 and 2, both of them", ["Aras", "Ežys"])]
)
def test_he_says_to_whom_he_lost(text, winners):
    table = fighting("Ežys")
    guesses = ("1.1", "Aras"), ("1.2", "Ežys"), ("1.1", "Bitė"), ("1.2", "Bitė")
    unclear = doubt(*(table.result(*guess) for guess in guesses), reason="several_battles")
    table.post("Bitė", table.says("pralošiau", unclear))
    table.reply()
    table.post("Bitė", text)
    assert ([b.winner for b in table.state.current], table.state.questions) == (winners, {})


def test_a_reply_to_a_question_that_is_over_goes_to_the_master_and_is_not_asked_about():
    table = sealed()
    table.pm("Bitė", doubt(OUTPOST, SUPPLY))
    subject = f"RE: {table.reply().subject}"
    table.pm("Bitė", "1")
    table.pm("Bitė", table.says("Juk jau sutarėm dėl forposto!", doubt(OUTPOST)), subject=subject)
    assert [q.cause.code for q in table.state.questions.values()] == ["objection"]
