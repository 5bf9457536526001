"""Letters, writing to players and watching threads, on the command line."""

import json

from daemon.books.watched_threads import watched_threads
from daemon.master.letters import waiting_letters
from db.letters import Letter


def hold(master, ref, author, *topics, thread=None):
    books = master.books
    when = {"at": books.now(), "turn": 1, "phase": "sealed", "saw": len(books.journal())}
    letter = Letter(ref=ref, author=author, topics=topics, text="SLAPTA", thread=thread, **when)
    books.store.letters.save(letter)


def waiting(master):
    return {letter.ref: letter.topics for letter in waiting_letters(master.books)}


def test_status_lists_a_letter_and_its_sealed_words_need_asking_for(sealed):
    hold(sealed, "pm:7", "Aras", "leave")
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


def test_writing_answers_the_one_letter_from_there_but_not_the_request_in_it(sealed):
    hold(sealed, "pm:7", "Aras", "words", "leave")
    hold(sealed, "post:8", "Bitė", "words", thread=3)
    hold(sealed, "pm:9", "Ežys", "words")
    sealed.run("write --to Ežys ' ' --yes", status=1)
    said = sealed.run("write --to aras Labas --yes")
    assert ("Answered: pm:7" in said, "SLAPTA" in said) == (True, False)
    sealed.run("write --thread 3 Labas --yes")
    assert waiting(sealed) == {"pm:7": ("leave",), "pm:9": ("words",)}


def test_which_of_several_letters_is_answered_is_asked_and_never_guessed(sealed):
    hold(sealed, "pm:7", "Aras", "words")
    hold(sealed, "pm:8", "Aras", "words")
    assert sealed.run("write --to Aras Labas --yes").count("Still waiting") == 2
    sealed.run("write --to Aras Labas", typing="y\nn\ny\n")
    assert list(waiting(sealed)) == ["pm:7"]


def test_interpret_gives_a_letter_or_a_query_as_chatter(sealed, tmp_path):
    texts = "Pasitraukiu iš kampanijos.", "Iki kada?"
    lines = (json.dumps({"type": "pm", "author": "Aras", "text": text}) for text in texts)
    (path := tmp_path / "messages.jsonl").write_text("\n".join(lines))
    letter, query = map(json.loads, sealed.run(f"interpret --json {path}").splitlines())
    assert (letter["kind"], letter["letter"]) == ("chatter", ["quit"])
    assert (query["kind"], query["queries"]) == ("chatter", ["deadline"])
