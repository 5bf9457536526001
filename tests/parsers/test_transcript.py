import json
import unicodedata

import pytest
from click.testing import CliRunner

from daemon.cli import adjutantas

SETUP = {
    "type": "setup",
    "master": {"name": "null"},
    "players": [{"name": "Aras"}, {"name": "Bitė", "resources": ["Įtakos sfera"]}],
}
AT = {"at": "2011-05-02T19:00+03:00"}
OPEN = {"type": "master", "do": "open_turn"} | AT
PM = {"type": "pm", "id": 1, "author": "Aras", "text": "Puolu Bitės įtakos sferą"} | AT
CLOSE = {"type": "master", "do": "close_sealed"} | AT


def lines(*objects):
    return "".join(json.dumps(o, ensure_ascii=False) + "\n" for o in objects)


GOOD = lines(SETUP, OPEN, PM, CLOSE)


@pytest.fixture
def run(tmp_path):
    def run(command, *contents, as_json=True):
        paths = [tmp_path / f"{number}.jsonl" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = [*command.split(), *map(str, paths), *["--json"] * as_json]
        result = CliRunner().invoke(adjutantas, arguments, catch_exceptions=False)
        printed = list(map(json.loads, result.stdout.splitlines())) if as_json else result.output
        return result.exit_code, printed

    return run


def test_a_transcript_replays_the_same_however_it_was_saved(run):
    status, states = run(
        "replay",
        GOOD,
        GOOD.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        GOOD.encode("cp1257"),
        unicodedata.normalize("NFD", GOOD),
        GOOD.replace('"type": "pm"', '"Type": "PM"').replace('"author": "Aras', '"author": "ARAS'),
    )
    assert (status, states[0]["battles"][0]["defender"]) == (0, "Bitė")
    assert states == [states[0]] * 5


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "line 1: the transcript is empty"),
        (lines(OPEN), "line 1: the first line"),
        (lines(SETUP) + "\n{oops", "line 3: this is not JSON"),
        (lines(SETUP) + "[" * 100_000, "line 2: this is not usable JSON"),
        (lines(SETUP) + '{"text": "\\ud800"}', "line 2: this is not usable JSON"),
        (lines(SETUP, [1]), "line 2: each line must be one JSON object"),
        (lines(SETUP, PM | {"at": "2011-05-02T19:00"}), "line 2: at: Input should have timezone"),
        (lines(SETUP, OPEN | {"do": "dance"}), "line 2: Input tag 'dance'"),
        (lines(SETUP, PM, PM), "line 3: pm:1 appears twice"),
        (lines(SETUP, {"type": "delete", "post": 5} | AT), "line 2: no earlier line has post:5"),
        (lines(SETUP, OPEN | {"do": "undo", "entry": 1}), "line 2: entry 1 is not an earlier"),
        (lines(SETUP | {"format": 3}), "from a newer release"),
        (GOOD.replace("Įtakos sfera", "Sfera"), "line 1: Bitė: the pack has no resource 'Sfera'"),
        (GOOD.replace("resources", "resorces"), 'players["Bitė"].resorces: is not a known key'),
    ],
    ids=range(14),
)
def test_a_bad_file_gives_its_line_and_cause_and_the_others_are_still_done(run, content, complaint):
    status, (bad, good) = run("replay", content, GOOD)
    assert (status, good["phase"]) == (1, "open")
    assert "0.jsonl" in bad["error"]
    assert complaint in bad["error"]


def test_a_line_of_the_master_that_the_rules_refuse_is_reported(run):
    status, printed = run("replay", lines(SETUP, CLOSE), as_json=False)
    assert status == 0
    assert "Refused: line 2: that cannot be done in this phase (rule A3)" in printed


def test_interpret_reads_each_line_by_itself(run):
    messages = lines(PM, {"type": "post"}, PM | {"subject": None, "text": "Labas"})
    status, (attack, bad, chatter) = run("interpret --transcript", lines(SETUP, OPEN), messages)
    assert (status, chatter["kind"]) == (1, "chatter")
    assert attack["targets"] == [{"player": "Bitė", "resource": "Įtakos sfera"}]
    assert "line 2" in bad["error"]
