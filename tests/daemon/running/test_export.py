import json
import re
from pathlib import Path

import pytest

from parsers.text import BadFileError
from parsers.transcript import read_transcript
from rules.as_json import report


@pytest.fixture
def exported(club, configure, cli):
    """A campaign with a row in every table."""
    club.begin().announce()
    club.pm("Aras", 'Puolu Bitę, resursą „Ginkluotės gamykla“. "\\ <b> \u2028 ☃')
    club.pm("Praeivis", "Parduodu dažus.")
    club.cycle()
    club.books.store.alerts.begin("inbox", "Dėžutė pilna", club.books.now())
    club.books.store.memory.set("console.key", "signing-key")
    cli("export", "all.jsonl")
    return Path("all.jsonl")


def tables(books):
    run = books.store.connection.run
    return {
        table: run(f"SELECT * FROM {table}") for table in ("journal", "drafts", "alerts", "mail")
    }


def test_an_export_comes_back_whole_on_another_computer(club, exported, cli):
    before, text = tables(club.books), exported.read_text(encoding="utf-8")
    assert all(before.values())
    club.books.close()
    Path("data").rename("old-computer")
    cli("import", exported)
    cli("export", "again.jsonl")
    assert Path("again.jsonl").read_text(encoding="utf-8") == text
    club.restart()
    assert tables(club.books) == before
    assert club.later().recorded == 0


def test_an_export_holds_no_login(club, exported):
    text = exported.read_text(encoding="utf-8")
    assert '"table":"memory"' in text
    assert not any(secret in text for secret in ("fusionPrakt", "signing-key", "treniruote"))


def test_replay_reads_an_export(club, exported, cli):
    assert json.loads(cli("replay", "--json", exported)) == report(club.state)


def test_an_export_that_is_cut_anywhere_is_refused(exported):
    whole = exported.read_bytes()
    ends = [place + 1 for place, byte in enumerate(whole) if byte == ord("\n")]
    for length in (*ends[:-1], *(end - 2 for end in ends), whole.index("ė".encode()) + 1):
        with pytest.raises(BadFileError, match="cut short"):
            read_transcript(whole[:length])


def test_an_export_that_does_not_state_its_length_is_imported(club, exported, cli):
    before = tables(club.books)
    older, count = re.subn(rb',"lines":\d+', b"", exported.read_bytes())
    assert count == 1
    exported.write_bytes(older)
    club.books.close()
    cli("import", exported, "--replace")
    club.restart()
    assert tables(club.books)["journal"] == before["journal"]


def test_a_database_of_zero_bytes_is_to_be_restored(club, exported, cli):
    cli("backup")
    club.books.close()
    club.books.config.database.write_bytes(b"")
    for _ in range(2):
        advice = cli("status", status=1)
        assert "adjutantas restore manual-" in advice
        assert "adjutantas start" not in advice


def test_importing_sets_a_campaign_aside_only_when_told_to(club, exported, cli):
    club.books.close()
    assert "add --replace" in cli("import", exported, status=1)
    assert "is kept as" in cli("import", exported, "--replace")


def test_an_export_replaces_only_an_earlier_export(club, exported, cli):
    cli("export", exported)
    for path in ("adjutantas.toml", "data", "data/campaign.sqlite"):
        assert "is not an export" in cli("export", path, status=1)
    assert "there is no folder" in cli("export", "nowhere/all.jsonl", status=1)


@pytest.mark.parametrize(
    ("table", "row", "cause"),
    [
        ("journal", {"entry": 1, "line": "{}"}, "there is no table 'journal'"),
        ("memory", {"key": "a"}, "must have key, value"),
        ("memory", {"key": "a", "value": None}, "must have key, value"),
        ("drafts", {"id": 1, "status": "sent", "draft": "{"}, "row 1 of drafts is damaged"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(club, exported, cli, table, row, cause):
    before = tables(club.books)
    with exported.open("a", encoding="utf-8") as file:
        file.write(json.dumps({"type": "kept", "table": table, "row": row}))
    assert cause in cli("import", exported, "--replace", status=1)
    club.restart()
    assert tables(club.books) == before
