"""Letters, writing to players and watching threads, on the command line."""

import json

from daemon.books.watched_threads import watched_threads
from db.letters import Letter


def test_status_lists_a_letter_and_its_sealed_words_need_asking_for(sealed):
    books = sealed.books
    when = {"at": books.now(), "turn": 1, "phase": "sealed", "saw": len(books.journal())}
    letter = Letter(ref="pm:7", author="Aras", topics=("leave",), text="SLAPTA", **when)
    books.store.letters.save(letter)
    status, listed = sealed.run("status"), sealed.run("letters")
    assert "pm:7 from Aras" in status
    assert "adjutantas leave Aras" in listed
    assert "SLAPTA" not in status + listed
    assert "SLAPTA" in sealed.run("letters --sealed")
    sealed.run("next --yes")
    assert "pm:7 from Aras" in sealed.run(f"show {sealed.draft('interim').id}")
    sealed.run("letters --put-away pm:7")
    assert "No letter" in sealed.run("letters")


def test_he_writes_to_a_player_or_in_a_thread_that_he_watches(sealed):
    sealed.run("write --to bite Labas --yes")
    sealed.run("write --thread 57 Labas --yes", status=1)
    sealed.run("watch 57")
    sealed.run("write --thread 57 Labas --yes")
    assert [(d.to, d.thread) for d in sealed.drafts("own")] == [("Bitė", None), (None, 57)]
    sealed.run("watch 57 --stop")
    assert watched_threads(sealed.books) == (1, 2, 3)


def test_interpret_gives_a_letter_or_a_query_as_chatter(sealed, tmp_path):
    texts = "Pasitraukiu iš kampanijos.", "Iki kada?"
    lines = (json.dumps({"type": "pm", "author": "Aras", "text": text}) for text in texts)
    (path := tmp_path / "messages.jsonl").write_text("\n".join(lines))
    letter, query = map(json.loads, sealed.run(f"interpret --json {path}").splitlines())
    assert (letter["kind"], letter["letter"]) == ("chatter", ["quit"])
    assert (query["kind"], query["queries"]) == ("chatter", ["deadline"])
