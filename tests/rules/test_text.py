"""A text stays translatable wherever it is passed or stored, and is plain English otherwise."""

import copy
import json

import pytest
from pydantic import ValidationError

from rules.facts.errors import AdjutantasError
from rules.facts.source import message_name
from rules.facts.text import StoredText, Translatable, ValueWithTexts, joined, reworded

FULL = Translatable("{who} is full.", who="{Aras}")


class Row(ValueWithTexts):
    text: StoredText


def test_it_reads_as_english_and_braces_in_a_value_stay():
    assert f"{FULL}" == "{Aras} is full."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (copy.deepcopy(FULL), "{Aras} pilna."),
        (str(AdjutantasError(FULL)), "{Aras} pilna."),
        (Translatable("({error})", error=AdjutantasError(FULL)), "({Aras} pilna.)"),
        (FULL + " is full.", "{Aras} pilna. is full."),
        (joined(FULL, "", FULL, by="\n"), "{Aras} pilna.\n{Aras} pilna."),
    ],
)
def test_its_patterns_are_translated_and_its_plain_values_are_not(text, expected):
    assert reworded(text, lambda pattern: pattern.replace("is full", "pilna")) == expected


def test_it_is_stored_as_english_with_its_pattern_beside_it():
    stored = Row(text=FULL + "!").model_dump_json()
    assert json.loads(stored)["text"] == "{Aras} is full.!"
    text = Row.model_validate_json(stored).text
    assert reworded(text, lambda pattern: pattern.replace("is full", "pilna")) == "{Aras} pilna.!"


def test_a_text_stored_without_a_pattern_opens_and_is_stored_again_as_it_was():
    row = Row.model_validate_json('{"text":"{old}"}')
    assert reworded(row.text, str.upper) == "{old}"
    assert row.model_dump_json() == '{"text":"{old}"}'


def test_a_damaged_pattern_is_a_damaged_row():
    with pytest.raises(ValidationError):
        Row.model_validate_json('{"text":"a","patterns":{"text":{"pattern":"{a}","values":{}}}}')


@pytest.mark.parametrize(
    ("ref", "name"), [("pm:101", "laiškas 101"), ("post:7", "įrašas 7"), ("{x}", "{x}")]
)
def test_a_messages_name_is_its_ref_in_english_and_can_be_translated(ref, name):
    words = {"pm:{number}": "laiškas {number}", "post:{number}": "įrašas {number}"}
    assert message_name(ref) == ref
    assert reworded(message_name(ref), lambda pattern: words.get(pattern, pattern)) == name
