import json
from pathlib import Path

import pytest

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
