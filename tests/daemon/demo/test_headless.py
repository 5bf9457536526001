import json

from click.testing import CliRunner

from daemon.books.ingest import ingest
from daemon.cli import adjutantas
from daemon.master.offline import load_transcript, replay_file
from rules.facts.messages import ReadingEntry, Sent
from rules.state.outcomes import Accepted, Cause


def test_the_demo_plays_a_whole_campaign_that_replays_to_the_same_state(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.chdir(tmp_path)
    transcript = tmp_path / "demo.jsonl"
    command = ["demo", "--headless", "--json", "--export", str(transcript)]
    done = CliRunner().invoke(adjutantas, command, catch_exceptions=False)
    assert (done.exit_code, done.stderr, caplog.text) == (0, "", "")
    printed = json.loads(done.stdout)
    assert list(tmp_path.iterdir()) == [transcript]
    assert (printed["turn"], printed["phase"], len(printed["players"])) == (3, "finished", 8)
    assert printed["winners"]
    assert {battle["status"] for battle in printed["battles"]} == {"played"}
    assert replay_file(transcript) == printed

    journal = load_transcript(transcript).journal
    state = ingest(journal).state
    effects = {o.verdict.effect for o in state.outcomes if isinstance(o.verdict, Accepted)}
    assert effects >= {"queued", "granted", "deflected", "reported", "disputed"}
    assert {miss.cause for miss in state.misses} >= {Cause.OUTRUN, Cause.DEFLECTED}
    spent = set().union(*(player.spent for player in state.players.values()))
    assert spent == {"double_attack", "deflection"}
    assert any(
        entry.reading.kind == "unclear" for entry in journal if isinstance(entry, ReadingEntry)
    )
    keys = [entry.key for entry in journal if isinstance(entry, Sent)]
    assert any(o.reading.answer and o.reading.answer.picked for o in state.outcomes if o.reading)
    assert any(key.startswith("information:") for key in keys)
    assert len(keys) == len(set(keys))
