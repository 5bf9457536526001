"""A database that the first release wrote. Every later release must open it: never make it anew."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from daemon.books.ingest import ingest
from daemon.running.archive import check_whole
from db.drafts import DraftStatus
from db.mail import Fate
from db.store import Store
from rules.state.score import standings


def words(text):
    return set(text.split())


@pytest.fixture
def store(tmp_path):
    copy = shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path)
    with closing(Store(Path(copy))) as store:
        check_whole(store)
        yield store


def test_every_kind_of_journal_line_is_read(store):
    entries = store.journal.entries()
    assert {e.type for e in entries} == words("setup pm post edit delete reading sent master")
    assert {e.do for e in entries if e.type == "master"} == words(
        "open_turn close_sealed close_planning close_turn finish call extend last_turn "
        "plan_neutral amend declare enter settle acknowledge red_hand result cancel carry adjust "
        "give take admit link deal leave quit alias undo"
    )
    assert {e.reading.kind for e in entries if e.type == "reading"} == words(
        "attack withdraw deflect result confirm dispute join chatter unclear"
    )
    assert [e.text for e in entries if e.type == "edit"] == ["Labas visiems, „ąčęėįšųūž“."]


def test_the_campaign_ends_as_it_did_without_reading_anything_again(store):
    books = ingest(store.journal.entries())
    assert (books.state.phase, books.new_readings) == ("finished", [])
    assert {row.player: row.kpt for row in standings(books.state)} == {
        "Aras": 4,
        "Bitė": 7,
        "Cezaris": 5,
        "Dundulis": 9,
        "Ežys": 5,
    }
    assert [(b.number, b.status, b.winner) for b in books.state.battles.values()] == [
        ("1.1", "played", "Aras"),
        ("1.2", "played", "Bitė"),
        ("1.3", "played", "Dundulis"),
        ("1.4", "cancelled", None),
        ("1.5", "pending", None),
    ]


def test_every_kind_of_draft_alert_and_mail_is_read(store):
    drafts = store.drafts.having(*get_args(DraftStatus))
    assert {draft.kind for draft in drafts} == words(
        "registration deal opening interim battle_list summary finale correction extension "
        "receipt question refusal result dispute reminder briefing"
    )
    assert {d.status for d in drafts} == words(
        "waiting approved sending unsure sent rejected lapsed"
    )
    assert {draft.text for draft in drafts if draft.edited} == {"[b]Taisyta[/b]"}
    assert [alert.text for alert in store.alerts.active()] == ["The inbox is nearly full."]
    assert {mail.fate for mail in store.mail.having(*get_args(Fate))} == words(
        "unopened opening personal wanted stored gone"
    )
    assert "thread_id=1101" in store.memory.get("thread.1101.url")
