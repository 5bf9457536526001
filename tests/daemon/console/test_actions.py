from datetime import datetime, timedelta
from typing import get_args

import pytest

from daemon.console.forms import FORMS
from rules.facts.actions import Action
from rules.facts.readings import Chatter, Join, Unclear, Withdraw
from rules.state.score import standings
from tests.daemon.console.support import Visitor
from tests.support.table import VILNIUS, attack, target

SEALED = ("open_turn",)
OPEN = (*SEALED, "close_sealed")
FIGHTING = (*OPEN, "close_planning")
NEW_RESOURCE = '[[resources]]\nname = "Švyturys"\npoints = 3\nscenario = "Relikvijos"\n'


def reach(office, steps):
    """Aras attacks Bitė in battle 1.1."""
    for step in steps:
        office.do(step)
        if step == "open_turn":
            office.pm("Aras", "Puolu Bitę", attack("Bitė"))


def carry_out(page, reason="Taip sutarta", **filled):
    preview = page.press("Show the consequences", **filled)
    assert "nothing has changed yet" in preview.text
    return preview.press("Confirm", reason=reason)


def kpt(office, player):
    return next(row.kpt for row in standings(office.state) if row.player == player)


def targets_of(state, player):
    return [claim.target for claim in state.planning.claims.get(player, ())]


# The form, how far the turn has gone, what he fills in, and what is then true.
CASES = [
    ("call", SEALED, {}, lambda s: s.called),
    (
        "extend",
        SEALED,
        {"until": "2027-07-01T22:00"},
        lambda s: s.deadline == datetime(2027, 7, 1, 22, tzinfo=VILNIUS),
    ),
    ("announce", (), {"resources": ["Forpostas"]}, lambda s: s.neutral == ["Forpostas"]),
    ("plan_neutral", (), {"resources": []}, lambda s: s.planned_neutral == ()),
    ("last_turn", (), {"turn": "8"}, lambda s: s.last_turn == 8),
    (
        "enter",
        SEALED,
        {"player": "Ežys", "words": "Puolu Aro forpostą"},
        lambda s: targets_of(s, "Ežys") == [target("Aras")],
    ),
    (
        "enter",
        SEALED,
        {"player": "Dundulis", "kind": "attack", "target": "Aras: Forpostas"}
        | {"second": "Ežys: Sultono palankumas", "received": "2027-01-11T12:15"},
        lambda s: (
            targets_of(s, "Dundulis") == [target("Aras"), target("Ežys")]
            and s.planning.claims["Dundulis"][0].place == 1
        ),
    ),
    (
        "enter",
        FIGHTING,
        {"player": "Bitė", "kind": "result", "outcome": "Battle 1.1 (Aras – Bitė) was won by Bitė"}
        | {"attacker_score": "0", "defender_score": "4"},
        lambda s: s.battles["1.1"].result.score == (0, 4),
    ),
    ("settle?message=pm:101", SEALED, {"kind": "withdraw"}, lambda s: not targets_of(s, "Aras")),
    (
        "red_hand",
        OPEN,
        {"target": "Aras: Forpostas"},
        lambda s: s.battles["1.2"].sides == (s.red_hand, "Aras"),
    ),
    (
        "red_hand",
        OPEN,
        {"role": "defends", "player": "Ežys"},
        lambda s: s.battles["1.2"].sides == ("Ežys", s.red_hand),
    ),
    ("result?battle=1.1", FIGHTING, {"winner": "Aras"}, lambda s: len(s.hands["Aras"]) == 3),
    (
        "cancel?battle=1.1",
        FIGHTING,
        {"fine": ["Aras", "Bitė"]},
        lambda s: [a.player for a in s.adjustments] == ["Aras", "Bitė"],
    ),
    ("carry?battle=1.1", FIGHTING, {}, lambda s: s.battles["1.1"].carry),
    (
        "admit",
        (),
        {"player": " Fredas ", "faction": "ALEPH", "account": "40"},
        lambda s: (len(s.hands["Fredas"]), s.accounts[40]) == (3, "Fredas"),
    ),
    ("leave?player=Ežys", SEALED, {}, lambda s: s.on_leave("Ežys")),
    ("quit", (), {"player": "Ežys", "resources": "neutral"}, lambda s: len(s.neutral) == 2),
    ("alias", (), {"name": "Ežys", "alias": "Ežiukas"}, lambda s: s.players["Ežys"].aliases),
    ("adjust", (), {"player": "Ežys", "points": "−2"}, lambda s: s.adjustments[0].points == -2),
    ("give", (), {"resource": "Forpostas"}, lambda s: s.neutral == ["Forpostas"]),
    ("take", (), {"held": "Aras: Forpostas"}, lambda s: s.hands["Aras"] == ["Tiekimo linija"]),
    (
        "amend",
        (),
        {"format": "toml", "pasted": NEW_RESOURCE},
        lambda s: s.pack.catalogue["Švyturys"].points == 3,
    ),
    ("undo", SEALED, {"entry": "2"}, lambda s: s.turn == 0),
]


@pytest.mark.parametrize(("form", "steps", "filled", "holds"), CASES, ids=[c[0] for c in CASES])
def test_each_form_is_previewed_and_then_carried_out(office, master, form, steps, filled, holds):
    reach(office, steps)
    before = len(office.books.journal())
    preview = master.open(f"/actions/{form}").press("Show the consequences", **filled)
    assert len(office.books.journal()) == before
    done = preview.press("Confirm", reason="Taip sutarta")
    assert "Done." in done.text
    assert holds(office.state)
    assert (office.last_action.reason, office.wakes) == ("Taip sutarta", 1)


def test_every_action_of_the_rules_has_a_form():
    classes = get_args(get_args(Action)[0])
    names = {do for cls in classes for do in get_args(cls.model_fields["do"].annotation)}
    steps = {"open_turn", "close_sealed", "close_planning", "close_turn", "finish"}
    # `enter` declares, `admit` links, and the configuration changes the forum.
    assert names - steps - {"declare", "link", "change_forum"} == set(FORMS) - {"announce"}


def test_the_rules_post_can_be_pasted_to_amend_the_pack(office, master):
    post = "Forpostas (+5 KPT)\nScenarijus: Citadelė: Forpostas\n"
    carry_out(master.open("/actions/amend"), pasted=post)
    assert office.state.pack.catalogue["Forpostas"].points == 5


def test_a_sign_up_is_admitted_in_one_tap_and_then_dealt_to(make_office):
    office = make_office().begin({}, phase="registration")
    master = Visitor(office).logged_in()
    office.post("Fredas", "Žaisiu", Join(faction="ALEPH"), author_id=40)
    home = master.open("/questions").press("Admit Fredas (ALEPH)")
    assert (office.state.factions, office.state.accounts) == ({"Fredas": "ALEPH"}, {40: "Fredas"})
    office.do("admit", player="Gintė")
    carry_out(home.follow("Deal the resources"), seed="7")
    assert (len(office.state.hands["Fredas"]), office.state.seed) == (3, 7)


def test_the_preview_shows_what_would_change(office, master):
    page = master.open("/actions/adjust").press("Show", player="Aras", points="3")
    was = kpt(office, "Aras")
    assert page.texts(".changes li")[0] == f"Aras will have {was + 3} KPT instead of {was}."


def test_a_sealed_preview_tells_in_its_fold_who_is_outrun(office, master):
    reach(office, SEALED)
    received = office.books.now() - timedelta(minutes=1)
    words = "Puolu Bitę, resursą Teisėtos pretenzijos"
    form = master.open("/actions/enter?player=Ežys")
    preview = form.press("Show", words=words, received=f"{received:%Y-%m-%dT%H:%M}")
    assert "Aras will be outrun by Ežys" in preview.text
    assert "outrun" not in preview.in_sight
    assert f"{received:%H:%M}" in preview.texts(".deed")[0]


def test_a_backdated_open_move_names_only_whom_it_displaces(office, master):
    office.steps("open_turn", "close_sealed")
    received = f"{office.books.now() + timedelta(minutes=1):%Y-%m-%dT%H:%M}"
    office.post("Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    office.post("Bitė", "Puolu Cezarį, resursą Strateginė pozicija.")
    form = master.open("/actions/enter?player=Ežys&kind=attack")

    def preview(target):
        return form.press("Show", target=target, received=received).texts(".changes li")

    assert preview("Aras: Forpostas") == ["Ežys will attack (Aras: Forpostas)."]
    assert preview("Bitė: Ginkluotės gamykla") == [
        "Aras will be outrun by Ežys (Bitė: Teisėtos pretenzijos).",
        "Ežys will attack (Bitė: Ginkluotės gamykla).",
    ]


def test_a_change_of_points_needs_a_reason(office, master):
    page = carry_out(master.open("/actions/adjust"), reason=" ", player="Aras", points="3")
    assert (page.status, office.state.adjustments) == (422, [])


def test_confirming_twice_acts_once(office, master):
    preview = master.open("/actions/adjust").press("Show", player="Aras", points="3")
    preview.press("Confirm", reason="Už dažymą")
    again = preview.press("Confirm", reason="Už dažymą")
    assert len(office.state.adjustments) == 1
    assert "This has been done" in again.text
    assert "Confirm" not in again.texts("button")


def test_a_preview_that_no_longer_holds_is_shown_again(office, master):
    preview = master.open("/actions/adjust").press("Show", player="Aras", points="3")
    office.do("adjust", player="Aras", points=1, reason="Kita")
    again = preview.press("Confirm", reason="Už dažymą")
    assert (again.status, len(office.state.adjustments)) == (409, 1)
    assert "The campaign has moved on" in again.text


def test_a_rule_is_overruled_only_with_his_word_a_reason_and_a_second_look(office, master):
    reach(office, OPEN)
    warned = master.open("/actions/leave?player=Bitė").press("Show")
    assert "already has battles" in warned.text
    assert "Confirm" not in warned.press("Show", reason="Serga").texts("button")
    preview = warned.press("Show", overrule="on", reason="Serga")
    assert "of Aras (Bitė: Teisėtos pretenzijos) will be void" in preview.text
    assert preview.press("Confirm", reason="").status == 422
    assert not office.state.on_leave("Bitė")
    preview.press("Confirm")
    assert (office.state.on_leave("Bitė"), office.last_action.overrule) == (True, True)


def test_what_cannot_be_overruled_offers_only_a_way_back(office, master):
    refused = master.open("/actions/alias").press("Show", name="Aras", alias="Bitė")
    assert refused.texts("main button") == ["Change"]
    assert refused.press("Change").html.find(id="alias")["value"] == "Bitė"


def test_correcting_an_old_battle_asks_for_the_remedy(office, master):
    reach(office, FIGHTING)
    office.report("Aras", "1.1", "Aras")
    office.steps("close_turn", "open_turn")
    office.pm("Ežys", "Puolu", attack(target("Aras", "Teisėtos pretenzijos")))
    office.steps("close_sealed", "close_planning")
    office.report("Ežys", "2.1", "Ežys")
    picked = master.open("/actions/result").press("Next", battle="1.1")
    asked = picked.press("Show", winner="Bitė")
    asked.press("Show", remedy="copy").press("Confirm", reason="Klaida")
    assert all("Teisėtos pretenzijos" in office.state.hands[name] for name in ("Bitė", "Ežys"))


def test_an_action_is_undone_from_its_notice_and_redone_from_the_journal(office, master):
    done = carry_out(master.open("/actions/adjust"), player="Aras", points="3")
    preview = done.press("Undo")
    assert "Adjust the KPT of Aras by +3" in preview.text
    preview.press("Confirm")
    assert office.state.adjustments == []
    journal = master.open("/journal")
    assert "Undone by No. 3" in journal.text
    journal.press("Undo").press("Confirm")
    assert len(office.state.adjustments) == 1


@pytest.mark.parametrize(
    ("form", "filled", "problem"),
    [
        ("adjust", {"player": "Aras", "points": "du"}, "whole number"),
        ("adjust", {"points": "2"}, "Fill in"),
        ("admit", {"player": "  "}, "Fill in"),
        ("adjust", {"player": "Aras", "points": "1_0"}, "whole number"),
        ("deal", {"seed": "9" * 19}, "whole number"),
        ("enter", {"words": "Puolu Arą"}, "Fill in"),
        ("enter", {"player": "Aras", "kind": "attack"}, "Fill in"),
        ("extend", {"until": "rytoj"}, "a date and a time"),
        ("extend", {"until": "0001-01-01T00:00"}, "a date and a time"),
        ("last_turn", {"turn": "0"}, "too small"),
        ("adjust", {"player": "Aras", "points": "1001"}, "too large"),
        ("take", {"held": "{"}, "Choose from the list"),
        ("announce", {"step": "adjust"}, "Choose from the list"),
        ("announce", {"post": "77"}, "no message post:77"),
        ("admit", {"player": "Fredas", "account": "-1"}, "too small"),
        ("enter", {"player": "Aras", "words": "Labas rytas"}, "one clear move"),
        ("amend", {"format": "toml", "pasted": "points = "}, "not valid TOML"),
    ],
)
def test_a_bad_field_is_explained_and_what_he_typed_is_kept(master, form, filled, problem):
    page = master.open(f"/actions/{form}").press("Show", **filled)
    assert page.status == 422
    assert problem in page.texts("#problem")[0]
    for field in page.html.select("input[id], textarea[id]"):
        if field["name"] in filled:
            assert field.get("value", field.text.removeprefix("\n")) == filled[field["name"]]


def test_half_a_score_marks_the_other_half(office, master):
    reach(office, FIGHTING)
    form = master.open("/actions/result?battle=1.1")
    page = form.press("Show", winner="Aras", attacker_score="0")
    assert [field["name"] for field in page.html.select("[aria-invalid]")] == ["defender_score"]


def test_the_fields_of_another_kind_of_move_are_ignored(office, master):
    reach(office, SEALED)
    hidden = {"words": "Labas", "attacker_score": "-1", "second": "{"}
    carry_out(master.open("/actions/enter"), player="Aras", kind="withdraw", **hidden)
    assert targets_of(office.state, "Aras") == []


class TestQuestions:
    @pytest.fixture
    def asked(self, office):
        office.do("open_turn")
        candidates = attack("Aras"), attack(target("Aras", "Tiekimo linija"))
        return office.pm("Bitė", "Puolu Arą", Unclear(reason="no_resource", candidates=candidates))

    def test_a_candidate_is_one_tap(self, office, master, asked):
        page = master.open("/questions").press("Attacks Aras: Tiekimo linija")
        assert targets_of(office.state, "Bitė") == [target("Aras", "Tiekimo linija")]
        assert (page.path, office.state.questions) == ("/", {})

    @pytest.mark.parametrize(
        ("answer", "do"), [("No move", "settle"), ("Leave as it stands", "acknowledge")]
    )
    def test_so_is_saying_no(self, office, master, asked, answer, do):
        master.open("/questions").press(answer)
        assert (office.last_action.do, office.state.questions) == (do, {})
        assert targets_of(office.state, "Bitė") == []

    def test_a_tap_on_a_question_already_answered_only_previews(self, office, master, asked):
        page = master.open("/questions")
        office.do("settle", message=asked, move=Withdraw())
        assert page.press("Attacks Aras: Forpostas").status == 409
        assert office.last_action.move == Withdraw()

    def test_a_tap_that_would_be_refused_shows_why(self, office, master, asked):
        office.do("close_sealed")
        office.post("Ežys", "Puolu Arą", attack("Aras"))
        page = master.open("/questions").press("Attacks Aras: Forpostas")
        assert "The target is taken" in page.text
        assert asked in office.state.questions

    def test_something_else_is_typed_in_plain_words(self, office, master, asked):
        carry_out(master.open("/questions").follow("Something else"), words="Puolu Dundulio sferą")
        assert targets_of(office.state, "Bitė") == [target("Dundulis")]

    def test_the_recognised_words_are_marked(self, office, master):
        office.do("open_turn")
        office.pm("Bitė", "Labas! Šį kartą puolu Arą.")
        page = master.open("/questions")
        assert page.texts("mark") == ["puolu", "Arą"]
        assert page.texts(".message") == ["Labas! Šį kartą puolu Arą."]

    def test_a_corrected_nickname_is_offered_as_an_alias(self, office, master):
        office.do("open_turn")
        office.pm("Bitė", "Puolu Erelio tiekimo liniją", Unclear(reason="unsure_name"))
        form = master.open("/questions").follow("Something else")
        done = carry_out(form, kind="attack", target="Aras: Tiekimo linija")
        done.press("Remember it").press("Confirm")
        assert office.state.players["Aras"].aliases[0].startswith("Erel")

    def test_his_own_post_can_be_taken_as_the_opening(self, office, master):
        office.post("null", "Pradedam!", Chatter(announces="open_turn"))
        posted = office.clock.now()
        office.pm("Aras", "Puolu Bitę", attack("Bitė"))
        carry_out(master.open("/questions").follow("Yes"), resources=["Forpostas"])
        assert (office.state.opened, office.state.neutral) == (posted, ["Forpostas"])
        assert targets_of(office.state, "Aras") == [target("Bitė")]

    def test_a_message_that_raised_no_question_is_corrected_from_the_journal(self, office, master):
        reach(office, SEALED)
        assert (
            carry_out(master.open("/journal").follow("Correct"), kind="nothing").path == "/journal"
        )
        assert targets_of(office.state, "Aras") == []


def test_a_tap_that_is_sent_again_says_that_it_was_done(office, master):
    office.do("open_turn")
    office.pm("Bitė", "Puolu", Unclear(reason="no_resource", candidates=[attack("Aras")]))
    page = master.open("/questions")
    page.press("Attacks Aras: Forpostas")
    entries = len(office.books.journal())
    assert "This has been done" in page.press("Attacks Aras: Forpostas").text
    assert len(office.books.journal()) == entries


def test_a_preview_that_is_no_longer_kept_cannot_be_confirmed(master):
    assert master.open("/actions/adjust?proposal=0").status == 404


def test_a_score_that_no_game_gives_is_refused_in_an_entered_result(office, master):
    reach(office, FIGHTING)
    result = {"kind": "result", "outcome": "Battle 1.1 (Aras – Bitė) was won by Aras"}
    score = {"attacker_score": "99999", "defender_score": "1"}
    page = master.open("/actions/enter").press("Show", player="Aras", **result, **score)
    assert "too high" in page.text


class TestAnOldResult:
    @pytest.fixture
    def ref(self, office):
        reach(office, FIGHTING)
        ref = office.report("Aras", "1.1", "Aras", score=(5, 2))
        office.steps("close_turn", "open_turn")
        return ref

    @pytest.mark.parametrize("form", ["settle?message={}", "result?battle=1.1"])
    def test_its_form_starts_with_what_is_in_force(self, office, master, ref, form):
        carry_out(master.open(f"/actions/{form.format(ref)}"), defender_score="3")
        verdict = office.state.battles["1.1"].result
        assert (verdict.winner, verdict.score) == ("Aras", (5, 3))

    def test_calling_it_no_move_leads_to_cancelling_its_battle(self, office, master, ref):
        page = master.open(f"/actions/settle?message={ref}").press("Show", kind="nothing")
        carry_out(page.follow("Cancel a battle"))
        assert office.state.battles["1.1"].status == "cancelled"

    def test_a_late_report_is_accepted_with_a_remedy(self, office, master, ref):
        office.pm("Ežys", "Puolu", attack(target("Aras", "Teisėtos pretenzijos")))
        office.steps("close_sealed", "close_planning")
        office.report("Bitė", "1.1", "Bitė")
        asked = master.open("/questions").press("was won by Bitė")
        assert "Teisėtos pretenzijos is now held by Aras" in asked.text
        preview = asked.press("Show", remedy="move")
        assert "will lose its prize" in preview.text
        preview.press("Confirm")
        assert (office.state.battles["1.1"].winner, office.state.questions) == ("Bitė", {})


def test_a_result_that_comes_a_turn_late_can_be_read_as_that_of_its_battle(office, master):
    office.do("open_turn")
    office.pm("Aras", "Puolu", attack("Bitė"))
    office.steps("close_sealed", "close_planning", "close_turn", "open_turn")
    ref = office.post("Aras", "Pamiršau parašyti, kaip sekėsi aną kartą.")
    won = "Battle 1.1 (Aras – Bitė) was won by Aras"
    carry_out(master.open(f"/actions/settle?message={ref}"), kind="result", outcome=won)
    assert office.state.battles["1.1"].winner == "Aras"


def test_correcting_an_old_result_starts_from_its_battle_and_its_score(office, master):
    office.do("open_turn")
    office.pm("Aras", "Puolu", attack("Bitė"))
    office.steps("close_sealed", "close_planning")
    ref = office.report("Aras", "1.1", "Aras", score=(5, 2))
    office.steps("close_turn", "open_turn")
    for url in (f"/actions/settle?message={ref}", "/actions/result?battle=1.1"):
        preview = master.open(url).press("Show the consequences", defender_score="3")
        assert "won by Aras, 5:3 (instead of: won by Aras, 5:2)" in preview.text


def test_one_who_quit_is_admitted_again_from_the_list_of_players(office, master):
    office.do("quit", player="Ežys")
    master.open("/players").press("Admit again").press("Confirm")
    assert office.state.plays("Ežys")
