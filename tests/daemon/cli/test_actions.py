import json

import pytest

from daemon.master import actions, guards
from rules.as_json import report

ATTACK = "Puolu Bitę, resursą Teisėtos pretenzijos."
WON = "Laimėjau prieš Bitę 5:2."


def line_ups(master):
    return [(b.attacker, b.defender, b.resource) for b in master.state.current]


def kpt(master, name):
    return report(master.state)["players"][name]["kpt"]


def test_a_move_by_phone_takes_its_place_by_the_time_it_was_received(sealed):
    sealed.hear("pm", "Cezaris", "Puolu Bitę, resursą Ginkluotės gamykla.")
    sealed.run(f"enter aras '{ATTACK}' --received '2011-05-02 19:05' --reason SMS -y")
    sealed.announce("interim")
    assert line_ups(sealed) == [("Aras", "Bitė", "Teisėtos pretenzijos")]
    explained = sealed.run("explain cezaris")
    assert "pm:101" in explained
    assert "Aras, the master's entry" in explained
    assert "SMS" in explained


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (f"enter Aras '{ATTACK}' --received '2031-01-01 10:00'", "not possible"),
        ("enter Aras 'Puolu Bitę'", "no resource"),
        ("enter Aras Labas", "does not read as a move"),
        (f"enter Arras '{ATTACK}'", "did you mean 'Aras'"),
        ("red-hand Aras", "rule A3"),
        ("rule 9.9 Aras --reason x", "no such battle"),
        ("adjust Aras 1", "Give a reason"),
        ("take Forpostas Bitė --reason x", "not there"),
        ("accept pm:7", "no message pm:7"),
        ("dismiss 7", "no message 7"),
        ("extend '2001-01-01 10:00'", "in the past"),
        ("undo 1", "not one of the master's actions"),
        ("undo 2", "announced since"),
        ("admit bitė", "in use"),
        ("deal", "have been dealt"),
        ("amend missing.toml", "missing.toml"),
    ],
)
def test_what_cannot_be_done_says_why_and_records_nothing(sealed, line, complaint):
    before = sealed.books.journal()
    assert complaint in sealed.run(f"{line} -y", status=1)
    assert sealed.books.journal() == before


@pytest.mark.parametrize(
    "line",
    [
        "rule 1.1 Aras --score 5:2",
        "cancel 1.1 --fine Aras --fine Bitė",
        "adjust Aras -2",
        "give Forpostas Bitė",
        "give Forpostas",
        "take 'tiekimo linija' Aras",
        "take 'Palanki viesoji nuomone'",
        "admit Fredas --faction 'yu jing'",
        "quit Bitė --red-hand --neutral",
        f"enter Aras '{WON}'",
    ],
)
def test_an_action_can_be_previewed_done_and_undone(fighting, line):
    before = report(fighting.state)
    assert " will " in fighting.run(f"{line} --preview")
    assert report(fighting.state) == before
    fighting.run(f"{line} --reason 'Taip nusprendžiau' -y")
    assert report(fighting.state) != before
    assert "Taip nusprendžiau" in fighting.run("journal")
    fighting.run("undo -y")
    assert report(fighting.state) == before


def test_a_ruling_asks_for_its_reason_and_explain_gives_it(fighting):
    shown = fighting.run("rule 1.1 Aras", typing="Mačiau pats\ny\n")
    assert "Aras will have 9 KPT instead of 3." in shown
    explained = fighting.run("explain Aras")
    assert explained.startswith("Aras: 9 KPT")
    assert explained.count("Mačiau pats") == 2


def test_a_score_that_gives_the_battle_to_the_other_side_needs_overruling(fighting):
    assert "SPT first" in fighting.run("rule 1.1 Bitė --score 5:4 --reason x -y", status=1)
    fighting.run("rule 1.1 Bitė --score 4:4 --reason x -y")
    fighting.run("rule 1.1 Aras --score 4:4 --reason x --overrule -y")
    assert fighting.state.battles["1.1"].winner == "Aras"


def test_a_player_is_admitted_as_the_forum_spells_him(sealed):
    sealed.hear("post", "Žygis", "Labas visiems")
    assert "Admit Žygis" in sealed.run("admit zygis -y")
    assert sealed.state.players["Žygis"].account == 99


def test_an_unclear_message_is_settled_by_a_candidate_and_keeps_its_time(sealed):
    ref = sealed.hear("pm", "Aras", "Puolu Bitę.")
    sealed.hear("pm", "Cezaris", ATTACK)
    assert "2. attacks Bitė" in sealed.run("questions")
    assert "from 1 to 2" in sealed.run(f"accept {ref} -y", status=1)
    wanted = sealed.state.questions[ref].candidates[1].targets[0].resource
    sealed.run("accept 101 2 -y")
    sealed.announce("interim")
    assert line_ups(sealed) == [("Aras", "Bitė", wanted)]
    assert "no questions" in sealed.run("questions")


def test_a_correction_offers_the_unknown_word_as_an_alias(sealed):
    ref = sealed.hear("pm", "Aras", "Puolu Medunešę, resursą Forpostas.")
    assert "adjutantas alias" in sealed.run(f"correct {ref} '{ATTACK}' -y")
    sealed.run("alias Bitė Medunešė -y")
    sealed.hear("pm", "Cezaris", "Puolu Medunešės gamyklą.")
    assert "Cezaris  Bitė: Ginkluotės gamykla" in sealed.run("turn --sealed")


def test_dismissing_a_message_takes_back_what_it_did(fighting):
    ref = fighting.hear("post", "Aras", WON)
    assert kpt(fighting, "Aras") == 9
    fighting.run(f"dismiss {ref} -y")
    assert kpt(fighting, "Aras") == 3


def test_the_rules_warn_him_and_obey_when_he_overrules(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    sealed.announce("interim")
    assert "--overrule" in sealed.run("red-hand Bitė 'Ginkluotės gamykla' -y", status=1)
    sealed.run("red-hand Bitė 'Ginkluotės gamykla' --overrule --reason Siužetas -y")
    assert line_ups(sealed) == [("Raudonoji ranka", "Bitė", "Ginkluotės gamykla")]


def test_correcting_an_old_turn_asks_for_a_remedy_and_leaves_its_summary_alone(fighting):
    fighting.hear("post", "Aras", WON)
    fighting.announce("summary", "opening")
    published = fighting.state.history[1]
    fighting.hear("pm", "Cezaris", "Puolu Arą, resursą Teisėtos pretenzijos.")
    fighting.announce("interim", "battle_list")
    fighting.hear("post", "Cezaris", "Laimėjau prieš Arą 4:1.")
    assert "--remedy" in fighting.run("rule 1.1 Bitė --reason Dažymas -y", status=1)
    fighting.run("rule 1.1 Bitė --remedy copy --reason Dažymas -y")
    assert [kpt(fighting, name) for name in ("Aras", "Bitė", "Cezaris")] == [3, 7, 11]
    assert fighting.state.history[1] == published
    assert "Dažymas" in fighting.draft("correction").text


def test_an_action_is_refused_if_it_would_no_longer_do_what_he_was_shown(fighting):
    action = actions.prepare(fighting.books, "adjust", player="Aras", points=1, reason="Premija")
    shown = actions.preview(fighting.books, action).changes
    fighting.run("adjust Aras 5 --reason Kita -y")
    with pytest.raises(actions.StalePreviewError):
        actions.perform(fighting.books, action, shown)


def test_an_announcement_in_his_own_words_takes_that_posts_time(newcomer):
    newcomer.begin()
    ref = newcomer.hear("post", "null", "Pirmojo ėjimo planavimo fazė prasideda! Laukiu žinučių.")
    newcomer.hear("pm", "Aras", ATTACK)
    assert ref in newcomer.run("status")
    newcomer.run("announced --post 501 --neutral Forpostas -y")
    assert (newcomer.state.phase, newcomer.state.neutral) == ("sealed", ["Forpostas"])
    assert list(newcomer.state.planning.claims) == ["Aras"]
    assert not newcomer.drafts("opening")
    assert not newcomer.state.questions


def test_an_amendment_changes_scores_from_now_on_only(fighting):
    fighting.announce("summary")
    published = fighting.state.history[1]
    toml = '[[resources]]\nname = "Forpostas"\npoints = 7\nscenario = "Ataka"\n'
    (fighting.path.parent / "new.toml").write_text(toml + "[calendar]\nopen_days = 2")
    assert "Forpostas, KPT: it will be 7 instead of 2." in fighting.run("amend new.toml -y")
    assert (kpt(fighting, "Aras"), fighting.state.history[1]) == (8, published)
    calendar = fighting.state.pack.calendar
    assert (calendar.open_days, calendar.sealed_days) == (2, 4)


def test_his_rules_post_amends_the_pack_after_he_sees_the_difference(sealed):
    post = "RESURSAI\n\nSlapta bazė. Toli nuo akių. +3 KPT. +1 SWC. Scenarijus: „Ataka“.\n"
    (sealed.path.parent / "post.txt").write_text(post, encoding="utf-8")
    assert "Resource Slapta bazė" in sealed.run("amend post.txt", typing="y\n")
    added = sealed.state.pack.catalogue["Slapta bazė"]
    assert (added.points, added.effects.swc, len(sealed.state.pack.resources)) == (3, 1, 22)


def test_a_campaign_from_sign_up_to_finale(newcomer):
    assert "adjutantas start" in newcomer.run("status", status=1)
    newcomer.run("start")
    assert "already begun" in newcomer.run("start", status=1)
    newcomer.post("registration")
    newcomer.run(f"accept {newcomer.hear('post', 'Aras', 'Dalyvausiu, žaisiu už Nomadus.')} -y")
    newcomer.run("admit Bitė --account 12 -y")
    assert newcomer.state.factions == {"Aras": "Nomads", "Bitė": None}
    assert newcomer.run("deal --seed 7 --preview") in newcomer.run("deal --seed 7 -y")
    newcomer.post("deal")
    newcomer.run("last-turn 1 -y")
    newcomer.post("opening")
    newcomer.run("admit Cezaris -y")
    newcomer.run("leave Cezaris -y")
    newcomer.run("extend '2011-05-09 20:00' -y")
    assert "20:00" in newcomer.draft("extension").text
    assert "Yet to act: Aras, Bitė\n" in newcomer.run("status")
    newcomer.announce("interim")
    newcomer.run("red-hand Aras -y")
    newcomer.announce("battle_list")
    newcomer.run("carry 1.1 --overrule --reason Serga -y")
    newcomer.post("summary")
    newcomer.post("finale")
    final = json.loads(newcomer.run("status --json"))
    assert final["phase"] == "finished"
    assert [len(player["resources"]) for player in final["players"].values()] == [3, 3, 3]


def test_a_campaign_under_way_is_taken_over_from_a_spreadsheet(newcomer):
    sheet = (
        "Kodas: Begalybė;;;;\r\n;;;;\r\nŽaidėjas;Resursai;Pergalės;Panaudota;Telefonas\r\n"
        "Aras;Forpostas, Politinis užnugaris;2;Politinis užnugaris;860\r\nBitė;Įtakos sfera;0;;\r\n"
    )
    (newcomer.path.parent / "players.csv").write_bytes(sheet.encode("cp1257"))
    assert "Columns left out: Telefonas" in newcomer.run("start players.csv --turn 2", typing="y\n")
    assert kpt(newcomer, "Aras") == 8
    assert not newcomer.state.can_use("Aras", "double_attack")
    assert newcomer.draft("opening").text.count("3 ĖJIMAS") == 1


def test_a_lithuanian_campaigns_roster_is_read_as_a_baltic_windows_saves_it(newcomer):
    sheet = "Player,Resources\r\nBitė,Forpostas\r\nKoń,Tiekimo linija\r\n"
    (newcomer.path.parent / "players.csv").write_bytes(sheet.encode("cp1257"))
    newcomer.run("start players.csv --turn 2 --yes")
    assert list(newcomer.state.hands) == ["Bitė", "Koń"]


def test_an_english_campaigns_roster_is_read_as_a_western_windows_saves_it(newcomer):
    with newcomer.path.open("a", encoding="utf-8") as config:
        config.write('[campaign]\nlanguage = "en"\n')
    sheet = "Player,Resources\r\nRené,Forpostas\r\nMuñoz,Tiekimo linija\r\n"
    (newcomer.path.parent / "players.csv").write_bytes(sheet.encode("cp1252"))
    newcomer.run("start players.csv --turn 2 --yes")
    assert list(newcomer.state.hands) == ["René", "Muñoz"]


def test_what_a_posted_deal_or_extension_rests_on_cannot_be_undone(newcomer):
    newcomer.run("start")
    newcomer.run("admit Aras -y")
    newcomer.run("admit Bitė -y")
    assert "rule A3" in newcomer.run("next -y", status=1)
    newcomer.run("deal -y")
    newcomer.post("deal")
    newcomer.run("extend '2011-06-01 20:00' -y")
    newcomer.post("extension")
    assert guards.undoable(newcomer.books) == set()


def test_an_announcement_that_is_undone_comes_back_with_a_warning(sealed):
    sealed.run("undo -y")
    assert "already on the forum" in sealed.run(f"show {sealed.draft('opening').id}")


def test_admitting_a_player_again_mends_his_faction(sealed):
    assert "Aras: faction" in sealed.run("admit Aras --faction Nomadai -y")
    assert sealed.state.factions["Aras"] == "Nomads"
