"""The gettext files agree with each other and with the code that uses them."""

import re
from datetime import UTC
from functools import cache
from http import HTTPStatus
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest
from babel.messages import Catalog

from daemon.console.wording import Words
from db import drafts
from rules.due.occasions import Kind
from rules.facts import battle
from rules.facts.letters import Topic
from rules.facts.pack import Ability, Calendar, Effects, Objective, Options, Resource, Scenario
from rules.facts.readings import Doubt
from rules.state.outcomes import Cause, Effect
from rules.state.reader_view import Phase
from templates.phrases import Phrases
from templates.translations import Domain, Translations, read_gettext_file, translations

ROOT = Path(__file__).parents[2]
USERS = {
    "console": ("daemon/console/**/*.py", "daemon/console/**/*.html"),
    "practice": ("daemon/practice/*.py", "daemon/practice/pages/*.html"),
    "page": ("templates/page/*.html", "templates/spreadsheet.py"),
    "phrases": (
        "templates/phrases.py",
        "templates/consequences.py",
        "daemon/**/*.py",
        "daemon/**/*.html",
    ),
}
# Tables that have one text for each value of a type.
TYPED = {
    ("console", "ability"): get_args(Ability),
    ("console", "status"): get_args(drafts.DraftStatus),
    ("page", "phase"): get_args(Phase),
    ("page", "status"): get_args(battle.Status),
    ("phrases", "cause"): [cause.code for cause in Cause],
    ("phrases", "doubt"): get_args(Doubt),
    ("phrases", "effect"): get_args(Effect),
    ("phrases", "kind"): [kind for group in get_args(Kind) for kind in get_args(group)],
    ("phrases", "letter"): get_args(Topic),
    ("phrases", "phase"): (*get_args(Phase), "before"),
    ("phrases", "status"): get_args(battle.Status),
}

each_domain = pytest.mark.parametrize("domain", get_args(Domain))


@cache
def entries(domain, language="en"):
    return {entry.context: entry for entry in read_gettext_file(domain, language) if entry.id}


@cache
def source(*patterns):
    """Joins the files, and respells `say("table", "name"` with one key, as other calls have."""
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    text = "\n".join(path.read_text("utf-8") for path in paths).replace("'", '"')
    text = re.sub(r'\.say\(\s*"(\w+)",\s*"(\w+)"(?=[,)])', r' say("\1.\2"', text)
    return re.sub(r'\.say\(\s*"(\w+)",', r' say("\1." ~', text)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


@each_domain
def test_the_lithuanian_file_translates_todays_english(domain):
    english, lithuanian = ({k: e.id for k, e in entries(domain, x).items()} for x in ("en", "lt"))
    assert lithuanian == english


@each_domain
def test_every_text_is_translated_in_every_form_with_the_same_placeholders(domain):
    for key, entry in entries(domain, "lt").items():
        assert not entry.fuzzy, key
        assert len(forms(entry.string)) == (3 if entry.pluralizable else 1), key
        for form in forms(entry.id) + forms(entry.string):
            assert form, key
            assert placeholders(form) == placeholders(forms(entry.id)[0]), key


@each_domain
def test_no_key_is_given_twice(domain):
    for language in ("en", "lt"):
        assert len(entries(domain, language)) == len(read_gettext_file(domain, language))


@each_domain
def test_every_key_that_the_code_spells_out_has_a_text(domain):
    call = "say" if domain == "phrases" else r"(?:\bt|words\(\))"
    key = r'"(\w+\.\w*[^\W_])"'
    found = re.findall(rf"{call}\(\s*{key}(?: if [^()]*? else {key})?", source(*USERS[domain]))
    used = {key for pair in found for key in pair if key}
    assert used
    assert used - set(entries(domain)) == set()


@pytest.mark.parametrize(("domain", "table"), TYPED)
def test_every_value_of_a_type_has_a_text_and_nothing_else_has(domain, table):
    keys = {key for key in entries(domain) if key.startswith(f"{table}.")}
    assert keys == {f"{table}.{value}" for value in TYPED[domain, table]}


@each_domain
def test_no_text_is_unused(domain):
    """A key is spelt out, or begun in the code and finished by a value that the code knows."""
    code = source(*USERS[domain])
    beginnings = set(re.findall(r'"(\w+\.\w*)(?:" ~|\{|(?<=\.)")', code))
    everything = source("daemon/**/*.py", "daemon/**/*.html", "db/*.py", "rules/**/*.py")
    known = set(re.findall(r"\w+", everything)) | {str(status.value) for status in HTTPStatus}

    def is_known(name):
        halves = ((name[: gap.start()], name[gap.end() :]) for gap in re.finditer("_", name))
        return name in known or any({first, second} <= known for first, second in halves)

    def is_used(key):
        ends = (key.removeprefix(start) for start in beginnings if key.startswith(start))
        is_typed = (domain, key.partition(".")[0]) in TYPED
        return is_typed or f'"{key}"' in code or any(map(is_known, ends))

    assert [key for key in entries(domain) if not is_used(key)] == []


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("lt", ["0 taškų", "1 taškas", "2 taškai", "11 taškų", "21 taškas", "-2 taškai"]),
        ("en", ["0 points", "1 point", "2 points", "11 points", "21 points", "-2 points"]),
    ],
)
def test_a_count_picks_the_plural_form(language, texts):
    t = Words(language, UTC)
    assert [t("count.points", n=n) for n in (0, 1, 2, 11, 21, -2)] == texts


def test_what_a_translator_has_not_finished_comes_out_in_english():
    unfinished = Catalog(locale="lt")
    unfinished.add("Today", "", context="nav.home")
    unfinished.add("Turn {number}", "{number} eilė", context="turn.number", flags=["fuzzy"])
    t = Translations(unfinished)
    assert (t("nav.home"), t("turn.number", number=2)) == ("Today", "Turn 2")


def test_braces_in_a_value_stay_as_they_are():
    assert translations("page", "lt")("page.gained", taker="{n} %s") == "gauna {n} %s"


def test_an_alert_is_worded_by_its_whole_key_or_else_by_its_family():
    words = Phrases("en", UTC)
    assert [words.alert(key) for key in ("poll:login", "poll:new", "new")] == [
        "Adjutantas cannot log in",
        "The forum cannot be read",
        "Something has gone wrong",
    ]


def test_every_key_of_the_pack_that_a_preview_can_show_has_a_name():
    models = Calendar, Effects, Objective, Options, Resource, Scenario
    keys = {key for model in models for key in model.model_fields} - {"effects"}
    assert {f"pack.{key}" for key in (*keys, *get_args(Ability))} <= set(entries("phrases"))
