import pytest
from hypothesis import given
from hypothesis import strategies as st

from daemon.drafts.three_way import Collision, merge

OLD, NEW = "Aras – Bitė: Forpostas", "Aras – Ežys: Kavinė"


def text(*pairings):
    return "\n".join(["[b]1 ĖJIMAS[/b]", *pairings, "", "Iki sausio 14 d."])


@pytest.mark.parametrize(
    "edit",
    [
        lambda t: f"Sveiki!\n{t}\nSėkmės, ar ne?",
        lambda t: t.replace("ĖJIMAS", "ĖJIMAS prasideda"),
        lambda t: t.replace("\n\n", "\nBus karšta!\n\n"),
        lambda t: t.replace("\n\nIki sausio 14 d.", ""),
        lambda t: f"Su gimtadieniu, Cezari!\n{t}",
    ],
)
def test_an_edit_of_other_lines_is_merged_onto_the_new_facts(edit):
    assert merge(text(OLD), edit(text(OLD)), text(NEW)).text() == edit(text(NEW))


@pytest.mark.parametrize("mine", [(f"{OLD}!",), (f"[b]{OLD}[/b]",), ("Paslaptis",), ()])
def test_an_edit_of_the_line_that_changed_collides(mine):
    merged = merge(text(OLD), text(*mine), text(NEW))
    assert merged.collisions == [Collision(mine, (NEW,))]
    assert merged.text([(NEW,)]) == text(NEW)


@pytest.mark.parametrize(
    "remark", ["Laikykis, Bite!", "kova del forposto", "[b]Bitę[/b] puola", OLD]
)
def test_his_own_line_collides_if_it_names_what_the_facts_have_dropped(remark):
    merged = merge(text(OLD), f"Sveiki!\n{remark}\n{text(OLD)}", text(NEW))
    assert merged.collisions == [Collision((remark,), ())]
    assert merged.text([()]) == f"Sveiki!\n{text(NEW)}"


def test_a_name_that_moves_to_another_line_collides_too():
    before, after = text(OLD, "Cezaris – Ežys: Kavinė"), text("Cezaris – Bitė: Forpostas", NEW)
    assert merge(before, f"Aras puola Bitę!\n{before}", after).collisions


def test_a_remark_collides_on_a_line_that_has_the_name_for_another_reason():
    idle = "Dar nepasirinko: Bitė."
    assert merge(
        text(OLD, "", idle), text(OLD, "", f"{idle} Bitė puolama!"), text(NEW, "", idle)
    ).collisions


def test_a_date_that_he_repeats_collides_when_it_changes():
    assert merge(text(), f"Tik iki 14 d.!\n{text()}", text().replace("14", "15")).collisions


def test_with_no_base_every_difference_collides():
    merged = merge("", f"Sveiki!\n{text(OLD)}", text(NEW))
    assert merged.collisions == [Collision(("Sveiki!",), ()), Collision((OLD,), (NEW,))]


texts = st.lists(st.sampled_from(["a", "b", "c", "d", ""]), min_size=2).map("\n".join)


@given(texts, texts)
def test_a_change_on_one_side_or_the_same_on_both_never_collides(base, other):
    for mine, new in ((base, other), (other, base), (other, other)):
        assert merge(base, mine, new).text() == other
