import re
from pathlib import Path

import pytest

from templates.writer import builtin_templates
from tests.templates.scenes import scenes, writer


def write(pen, kind):
    return next(pen.write(due, state) for _, due, state in scenes() if due.kind == kind)


@pytest.mark.parametrize("language", ["lt", "en"])
def test_copies_of_the_built_in_templates_change_nothing(language):
    copies, builtin = writer(language, overrides=builtin_templates(language)), writer(language)
    for _, due, state in scenes():
        assert copies.write(due, state) == builtin.write(due, state)
    assert copies.problems == []


def test_an_override_saved_on_windows_replaces_its_own_text_only():
    source = '\ufeff{% set subject = "Gauta" %}\r\n{{ player }},\r\n{{ targets[0].player }}\r\n'
    pen = writer(overrides={"receipt.txt": source})
    assert (write(pen, "receipt").subject, write(pen, "receipt").body) == ("Gauta", "Aras,\nBitė")
    assert write(pen, "opening") == write(writer(), "opening")
    assert pen.problems == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ turn|shout }}", "shout"),
        ("{{ trun }}", "'trun' is undefined"),
        ("{{ 1 // 0 }}", "by zero"),
        ("{{ turn.__class__ }}", "unsafe"),
        ("{{ targets.clear() }}", "unsafe"),
        ("{{ targets|random }}", "random"),
        ('{% include "../../pyproject.toml" %}', "there is no template"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "recursion"),
        ('{% import "parts.txt" as parts %}{{ parts.target(7) }}', "no attribute 'player'"),
    ],
)
def test_a_broken_override_gives_its_file_and_line_and_stops_nothing(line, cause):
    pen = writer(overrides={"receipt.txt": f"Labas\n\n{line}\n", "opening.txt": "Pradedam"})
    assert write(pen, "receipt") == write(pen, "receipt") == write(writer(), "receipt")
    assert write(pen, "opening").body == "Pradedam"
    (problem,) = pen.problems
    assert problem.startswith("receipt.txt, line 3: ")
    assert cause in problem


def test_an_empty_text_is_never_sent():
    pen = writer(overrides={"receipt.txt": " \n"})
    assert write(pen, "receipt") == write(writer(), "receipt")
    assert pen.problems == [
        "receipt.txt, line 1: the text came out empty. The built-in text is used instead."
    ]


def test_an_unknown_file_name_is_reported_with_the_nearest_known_one():
    assert writer(overrides={"Reciept.txt": "Labas"}).problems == [
        "Reciept.txt: no template has this name, so it is not used. Is it receipt.txt?"
    ]


def test_shared_phrases_can_be_overridden_for_all_texts():
    parts = builtin_templates("lt")["parts.txt"].replace("Laisvi taikiniai", "Grobis")
    pen = writer(overrides={"parts.txt": parts})
    assert "[b]Grobis:[/b]" in write(pen, "interim").body


def test_a_shared_phrase_that_is_missing_is_laid_at_the_door_of_its_file():
    pen = writer(overrides={"parts.txt": "{# nieko #}"})
    assert write(pen, "interim") == write(writer(), "interim")
    assert pen.problems[0].startswith("parts.txt, as used by interim.txt: ")


@pytest.mark.parametrize(
    ("source", "subject"),
    [
        ("Labas", "Kodas: Begalybė"),
        ('{% set subject = "a\\nb" ~ "ž" * 40 %}Labas', "a b" + "ž" * 29),
    ],
)
def test_a_subject_is_one_line_of_1_to_32_characters(source, subject):
    assert write(writer(overrides={"receipt.txt": source}), "receipt").subject == subject


def test_templates_get_plain_data_and_the_manual_names_all_of_it():
    manual = (Path(__file__).parents[2] / "docs" / "templates.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(\w+)`", manual))

    def check(value, is_keyed_by_player=False):
        if isinstance(value, dict):
            assert is_keyed_by_player or value.keys() <= named
            for key, item in value.items():
                check(item, key == "armies")
        elif isinstance(value, list):
            for item in value:
                check(item)
        else:
            assert type(value) in (str, int, float, bool, type(None))

    for _, due, state in scenes():
        check(writer().variables(due, state))
