import json
from datetime import timedelta

import pytest

from daemon.drafts import approval
from daemon.drafts.refresh import refresh_drafts

DAY = 24 * 3600
ATTACK = "Puolu Bitę, resursą Teisėtos pretenzijos."
LISTED = "Aras – Bitė"


def test_the_interim_announcement_is_drafted_at_the_deadline_and_once(sealed):
    sealed.clock.sleep((sealed.state.deadline - sealed.books.now()).total_seconds() - 60)
    assert not sealed.drafts("interim")
    sealed.clock.sleep(60)
    first = sealed.draft("interim")
    sealed.clock.sleep(3 * DAY)
    assert sealed.draft("interim").id == first.id


def test_approving_does_not_change_the_phase_but_posting_does(sealed):
    sealed.run("next -y")
    sealed.run(f"approve {sealed.draft('interim').id} -y")
    assert sealed.state.phase == "sealed"
    sealed.post("interim")
    assert sealed.state.phase == "open"


def test_an_approval_lapses_when_a_move_changes_the_text(sealed):
    sealed.run("next -y")
    number = sealed.draft("interim").id
    sealed.run(f"approve {number} -y")
    sealed.hear("pm", "Aras", ATTACK)
    assert sealed.draft("interim").status == "waiting"
    shown = sealed.run(f"show {number}")
    assert "The facts have changed" in shown
    assert any(line.startswith("+") and LISTED in line for line in shown.split("\n"))


def test_an_approval_outlives_small_talk_and_midnight(sealed):
    sealed.run("next -y")
    before = sealed.draft("interim")
    sealed.run(f"approve {before.id} -y")
    sealed.hear("post", "Bitė", "Labas vakaras visiems.")
    sealed.clock.sleep(8 * 3600)
    after = sealed.draft("interim")
    assert (after.status, after.text) == ("approved", before.text)
    assert after.step.saw == len(sealed.books.journal())


def test_an_approval_lapses_once_the_deadline_that_it_names_is_days_old(sealed):
    sealed.run("next -y")
    before = sealed.draft("interim")
    sealed.run(f"approve {before.id} -y")
    sealed.clock.sleep(3 * DAY)
    after = sealed.draft("interim")
    assert after.status == "waiting"
    assert after.step.deadline == before.step.deadline + timedelta(days=3)


def test_an_approval_of_an_older_revision_is_refused(sealed):
    sealed.run("next -y")
    seen = sealed.draft("interim")
    sealed.hear("pm", "Aras", ATTACK)
    with pytest.raises(approval.StaleDraftError):
        approval.approve(sealed.books, seen.id, seen.revision)
    assert sealed.draft("interim").status == "waiting"


def test_his_edits_survive_a_change_of_facts(sealed, monkeypatch):
    sealed.run("next -y")
    number = sealed.draft("interim").id
    monkeypatch.setattr("click.edit", lambda text, **_: text + "Sėkmės!\r\n")
    sealed.run(f"edit {number}")
    sealed.hear("pm", "Aras", ATTACK)
    draft = sealed.draft("interim")
    assert draft.text.endswith("\nSėkmės!")
    assert LISTED in draft.text
    assert "Your own words are merged in" in sealed.run(f"show {number}")
    sealed.run(f"edit {number} --reset")
    assert sealed.draft("interim").text == draft.generated


def test_an_edit_saved_after_the_facts_moved_is_kept_and_flagged(sealed, monkeypatch):
    sealed.run("next -y")

    def slow_editor(text, **_):
        sealed.hear("pm", "Aras", ATTACK)
        refresh_drafts(sealed.books)
        return "Mano žodžiai"

    monkeypatch.setattr("click.edit", slow_editor)
    assert "The facts have changed" in sealed.run(f"edit {sealed.draft('interim').id}")
    assert sealed.draft("interim").text == "Mano žodžiai"


def test_editing_takes_an_approval_back_and_an_empty_text_is_refused(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    draft = sealed.draft("receipt")
    approval.approve(sealed.books, draft.id, draft.revision)
    assert approval.edit(sealed.books, draft.id, draft.generated, "Gauta.").status == "waiting"
    with pytest.raises(approval.DraftError, match="empty"):
        approval.edit(sealed.books, draft.id, draft.generated, " \n")


def test_closing_a_phase_over_an_open_question_needs_his_word(sealed):
    sealed.run("next -y")
    number = sealed.draft("interim").id
    sealed.run(f"approve {number} -y")
    ref = sealed.hear("pm", "Aras", "Puolu Bitę.")
    assert sealed.draft("interim").status == "waiting"
    assert ref in sealed.run(f"approve {number} -y", status=1)
    sealed.run(f"approve {number} -y --despite-questions")
    assert sealed.draft("interim").status == "approved"


def test_approve_shows_the_text_and_takes_no_for_an_answer(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    draft = sealed.draft("receipt")
    assert draft.text in sealed.run(f"approve {draft.id}", typing="n\n", status=1)
    assert sealed.draft("receipt").status == "waiting"


def test_approving_the_replies_leaves_announcements_waiting(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    sealed.run("next -y")
    sealed.run("approve --replies -y")
    listed = [json.loads(line) for line in sealed.run("drafts --json").splitlines()]
    assert {d["kind"]: d["status"] for d in listed} == {"receipt": "approved", "interim": "waiting"}


def test_a_rejected_reply_stays_down_and_a_rejected_announcement_returns_with_new_facts(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    sealed.run("next -y")
    sealed.run(f"reject {sealed.draft('receipt').id} {sealed.draft('interim').id}")
    assert sealed.run("drafts").count("rejected") == 2
    assert "Interim announcement" in sealed.run("status")
    sealed.hear("pm", "Bitė", "Puolu Arą, resursą Forpostas.")
    assert [draft.to for draft in sealed.drafts("receipt")] == ["Bitė"]
    assert sealed.draft("interim").status == "waiting"


def test_a_reply_lapses_when_its_phase_is_over(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    number = sealed.draft("receipt").id
    sealed.announce("interim")
    assert "lapsed" in sealed.run(f"approve {number} -y", status=1)


def test_a_public_reply_goes_to_the_thread_where_the_player_wrote(sealed):
    sealed.announce("interim")
    sealed.hear("post", "Aras", ATTACK)
    assert (sealed.draft("receipt").thread, sealed.draft("receipt").to) == (3, None)


def test_only_the_chosen_kinds_are_sent_automatically(sealed):
    sealed.configure('[daemon]\nsend_automatically = ["receipt"]')
    sealed.hear("pm", "Aras", ATTACK)
    sealed.hear("pm", "Bitė", "Puolu Arą.")
    assert sealed.draft("receipt").status == "approved"
    assert sealed.draft("question").status == "waiting"


def write_template(master, name, text):
    folder = master.path.parent / "templates"
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")


def test_a_broken_template_is_an_alert_and_stops_nothing(sealed):
    write_template(sealed, "receipt.txt", "Gauta.\n{% if %}")
    sealed.hear("pm", "Aras", ATTACK)
    assert "Teisėtos pretenzijos" in sealed.draft("receipt").text
    (alert,) = sealed.books.store.alerts.active()
    assert "receipt.txt" in alert.text
    write_template(sealed, "receipt.txt", "Gauta!")
    assert sealed.draft("receipt").text == "Gauta!"
    assert not sealed.books.store.alerts.active()


def test_an_unknown_draft_is_a_plain_error(sealed):
    assert "no draft" in sealed.run(f"show {10**30}", status=1)


@pytest.mark.parametrize("command", ["approve", "sent"])
def test_yes_does_not_stand_for_a_changed_text_until_he_has_been_shown_it(sealed, command):
    sealed.run("next -y")
    number = sealed.draft("interim").id
    assert LISTED not in sealed.run(f"show {number}")
    sealed.hear("pm", "Aras", ATTACK)
    assert LISTED in sealed.run(f"{command} {number} -y", status=1)
    assert sealed.draft("interim").status == "waiting"
    sealed.run(f"{command} {number} -y")
    assert not sealed.drafts("interim", "waiting")


def test_a_rejected_reply_whose_text_changes_is_a_new_revision(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    seen = sealed.draft("receipt")
    sealed.run(f"reject {seen.id}")
    write_template(sealed, "receipt.txt", "Gauta!")
    with pytest.raises(approval.StaleDraftError):
        approval.approve(sealed.books, seen.id, seen.revision)
    assert sealed.draft("receipt", "rejected").text == "Gauta!"


def test_a_reply_that_changes_while_he_reads_does_not_hold_up_the_others(sealed, monkeypatch):
    sealed.hear("pm", "Aras", ATTACK)
    sealed.hear("pm", "Bitė", "Puolu Arą.")
    monkeypatch.setattr(
        "click.confirm", lambda *_, **__: write_template(sealed, "receipt.txt", "Gauta!")
    )
    assert "changed since you saw" in sealed.run("approve --replies", status=1)
    assert sealed.draft("receipt").status == "waiting"
    assert sealed.draft("question").status == "approved"


def test_a_dismissed_alert_returns_when_another_template_breaks(sealed):
    write_template(sealed, "receipt.txt", "{% if %}")
    sealed.hear("pm", "Aras", ATTACK)
    sealed.run("drafts")
    sealed.run(f"clear-alert {sealed.books.store.alerts.active()[0].id}")
    assert "receipt.txt" not in sealed.run("status")
    write_template(sealed, "interim.txt", "{% if %}")
    sealed.run("next -y")
    assert "interim.txt" in sealed.run("status")
