"""Each transcript in cases/ must reach the state that stands beside it."""

import json
from pathlib import Path

import pytest

from daemon.books.ingest import ingest
from parsers.transcript import read_transcript
from rules.as_json import report

TRANSCRIPTS = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
CONVERSATIONS = sorted((Path(__file__).parent / "talk").glob("*.jsonl"))


def comparable(value):
    """Lists have no order, and a case says nothing of places and battle numbers."""
    if isinstance(value, dict):
        return {k: comparable(value[k]) for k in sorted(value.keys() - {"place", "number"})}
    return sorted(map(comparable, value), key=str) if isinstance(value, list) else value


def test_there_are_cases_for_every_chapter_of_the_rules():
    assert {path.name[0] for path in TRANSCRIPTS} == set("abcdefgh")


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_a_transcript_reaches_its_state(path):
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    about = expected.pop("about")
    state = report(ingest(read_transcript(path.read_bytes()).journal).state)

    assert set(expected.pop("review_includes", ())) <= set(state["review"]), about
    assert set(expected.pop("review_excludes", ())).isdisjoint(state["review"]), about
    assert comparable({key: state[key] for key in expected}) == comparable(expected), about


@pytest.mark.parametrize("path", CONVERSATIONS, ids=lambda path: path.stem)
def test_a_conversation_ends_in_its_battles(path):
    """These cases give only the keys of a battle that matter to them."""
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    state = report(ingest(read_transcript(path.read_bytes()).journal).state)

    assert set(expected.get("review_includes", ())) <= set(state["review"])
    assert set(expected.get("review_excludes", ())).isdisjoint(state["review"])
    for battle, stated in zip(state["battles"], expected["battles"], strict=True):
        assert {key: battle[key] for key in stated} == stated, expected["about"]
