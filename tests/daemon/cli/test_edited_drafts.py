"""An edited draft on the command line, when Aras replaces his sealed target."""

import pytest

from daemon.drafts import approval
from db.drafts import DraftVersion
from tests.support.table import HANDS

OLD, NEW = "Aras – Bitė", "Aras – Ežys"


@pytest.fixture
def edited(sealed, monkeypatch):
    """Edits the interim announcement, has Aras change his target, and returns its number."""

    def edit(change):
        sealed.hear("pm", "Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
        sealed.run("next -y")
        number = sealed.draft("interim").id
        monkeypatch.setattr("click.edit", lambda text, **_: change(text))
        sealed.run(f"edit {number}")
        sealed.run(f"approve {number} -y")
        sealed.hear("pm", "Aras", f"Puolu Ežį, resursą {HANDS['Ežys'][0]}.")
        return number

    return edit


def greet(text):
    return f"Sveiki!\n{text}"


def touch(text):
    return greet(text.replace(OLD, f"Dėmesio: {OLD}"))


def test_a_greeting_goes_out_with_the_new_pairing_once_he_has_seen_it(sealed, edited):
    number = edited(greet)
    assert NEW in sealed.run(f"approve {number} -y", status=1)
    sealed.run(f"approve {number} -y")
    draft = sealed.draft("interim", "approved")
    assert draft.text == greet(draft.generated)
    assert OLD not in draft.text


def test_a_collision_stops_every_command_until_he_has_chosen(sealed, edited, monkeypatch):
    number = edited(touch)
    shown = sealed.run(f"edit {number} --keep new", status=1)
    assert shown.index(f"Dėmesio: {OLD}") < shown.index("=======") < shown.index(NEW)
    monkeypatch.setattr("click.edit", lambda text, **_: text)
    sealed.run(f"edit {number}")
    for command in ("approve", "approve", "sent", "sent"):
        assert "collide" in sealed.run(f"{command} {number} -y", status=1)
    sealed.run(f"edit {number} --keep new --keep mine --keep new", status=2)
    sealed.run(f"edit {number} --keep new")
    sealed.run(f"approve {number} -y")
    draft = sealed.draft("interim", "approved")
    assert draft.text == greet(draft.generated)


def test_he_may_keep_his_own_line(sealed, edited):
    number = edited(touch)
    sealed.run(f"show {number}")
    assert f"Dėmesio: {OLD}" in sealed.run(f"edit {number} --keep mine")
    assert "Nothing collides" in sealed.run(f"edit {number} --keep mine", status=1)


def test_a_collision_ends_by_itself_when_the_old_facts_return(sealed, edited):
    edited(touch)
    assert sealed.draft("interim").collides
    sealed.hear("pm", "Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    assert not sealed.draft("interim", "waiting").collides


def test_a_colliding_reply_goes_neither_automatically_nor_with_the_rest(sealed):
    sealed.configure('[daemon]\nsend_automatically = ["receipt"]')
    sealed.hear("pm", "Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    draft = sealed.draft("receipt")
    mine = approval.edit(sealed.books, draft.id, draft.base, draft.text.replace("iki", "ligi"))
    approval.approve(sealed.books, mine.id, mine.revision)
    sealed.run("extend '2027-02-20 20:00' -y")
    for _ in range(2):
        assert "collide" in sealed.run("approve --replies -y", status=1)
    assert sealed.draft("receipt").status == "waiting"


def test_dropped_edits_come_back_onto_the_present_facts(sealed, edited):
    number = edited(greet)
    assert "--restore" in sealed.run(f"edit {number} --reset")
    sealed.hear("pm", "Bitė", "Puolu Arą, resursą Forpostas.")
    sealed.run(f"edit {number} --restore")
    draft = sealed.draft("interim")
    assert draft.text == greet(draft.generated)


def test_an_editor_does_not_overwrite_what_another_saved_meanwhile(sealed, monkeypatch):
    sealed.run("next -y")
    draft = sealed.draft("interim")

    def slow_editor(text, **_):
        approval.edit(sealed.books, draft.id, draft.base, "Pirmas")
        return "Antras"

    monkeypatch.setattr("click.edit", slow_editor)
    assert "Antras" in sealed.run(f"edit {draft.id}", status=1)
    assert sealed.draft("interim").text == "Pirmas"


def test_a_reply_is_shown_with_the_players_words(sealed):
    ref = sealed.hear("pm", "Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    shown = sealed.run(f"show {sealed.draft('receipt').id}")
    assert "> Puolu Bitę" in shown
    assert f"adjutantas correct {ref}" in shown


@pytest.mark.parametrize(
    ("status", "warned", "changes", "merges"),
    [
        ("waiting", True, 1, True),
        ("waiting", True, 2, False),
        ("waiting", False, 1, False),
        ("approved", False, 1, False),
    ],
)
def test_an_edit_that_the_first_release_left_stale_is_merged_or_held(
    sealed, edited, status, warned, changes, merges
):
    edited(greet)
    draft = sealed.draft("interim")
    stale = greet(draft.outdated)
    stored = draft.but(
        status=status,
        edited=stale,
        edited_on=None,
        outdated=draft.outdated if warned else None,
        earlier=(DraftVersion(text=stale, step=draft.earlier[0].step),) * changes,
    )
    sealed.books.store.drafts.save(stored)
    sealed.configure("")
    draft = sealed.draft("interim", "waiting")
    assert (draft.collides, draft.text) == (not merges, greet(draft.generated) if merges else stale)
