"""After changing a text on purpose, run with UPDATE_GOLDEN=1 and read the difference."""

import os
import re
from pathlib import Path
from typing import get_args

import pytest

from rules.due.occasions import Announcement, Routine
from templates.bbcode import to_html
from templates.writer import Links
from tests.templates.scenes import scenes, writer

KINDS = (*get_args(Announcement), *get_args(Routine))
GOLDEN = Path(__file__).parent / "golden"
in_both_languages = pytest.mark.parametrize("language", ["lt", "en"])


def texts(language, **options):
    pen = writer(language, **options)
    return [(name, due, pen.write(due, state)) for name, due, state in scenes()]


@in_both_languages
@pytest.mark.parametrize("kind", KINDS)
def test_each_text_reads_as_its_golden_file(kind, language):
    pen, cases = writer(language), []
    for name, due, state in scenes():
        if due.kind == kind:
            text = pen.write(due, state)
            envelope = f"to {due.to}: {text.subject}" if due.to else "post"
            cases.append(f"=== {name} ({envelope})\n{text.body}\n")
    assert cases
    path = GOLDEN / language / f"{kind}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text("\n".join(cases), encoding="utf-8", newline="\n")
    assert "\n".join(cases) == path.read_text(encoding="utf-8")


@in_both_languages
def test_every_text_survives_windows_1257(language):
    for _, _, text in texts(language):
        whole = text.subject + text.body
        assert whole.encode("cp1257", "replace").decode("cp1257") == whole


@in_both_languages
def test_every_tag_is_stock_and_closed(language):
    for name, _, text in texts(language):
        assert "[" not in to_html(text.body), name


@in_both_languages
def test_no_text_turns_into_a_smiley_when_pasted_by_hand(language):
    smiley = re.compile(r""":[()|opd@]|[;b"']\)|\(y\)""", re.IGNORECASE)
    for name, _, text in texts(language):
        assert not smiley.search(text.body), name


@in_both_languages
def test_a_missing_link_leaves_no_trace(language):
    for name, _, text in texts(language, links=Links()):
        assert not re.search(r"\[url|None|(^| )[.,]( |$)|  ", text.body, re.MULTILINE), name


@in_both_languages
def test_without_a_public_page_the_opening_lists_the_holdings(language):
    opening = next(t for _, due, t in texts(language, links=Links()) if due.kind == "opening")
    assert re.search("- Aras: .Forpostas., .Tiekimo linija.\n", opening.body)


@in_both_languages
def test_a_public_reply_names_its_player(language):
    replies = [
        (due, text)
        for _, due, text in texts(language)
        if (due.outcome or due.asker) and due.to is None
    ]
    assert {due.kind for due, _ in replies} == set(get_args(Routine)) - {
        "ruling",
        "reminder",
        "briefing",
    }
    for due, text in replies:
        assert text.body.startswith(f"[b]{(due.asker or due.outcome.author)}[/b]: ")
