"""What makes no sense is refused where the master acts, here on the command line."""

import pytest

from daemon.master.publishing import announced_state
from rules.facts.messages import Sent
from rules.state.score import standings
from templates.chart import kpt_by_turn
from tests.daemon.cli.support import list_a_battle

ATTACK = "Puolu Bitę, resursą Teisėtos pretenzijos."
WON = "Laimėjau prieš Bitę 5:2."


def refused(master, line):
    before = master.books.journal()
    said = master.run(f"{line} --reason x -y", status=1)
    assert master.books.journal() == before
    return said


def open_the_next_turn(master):
    """Aras declared in pm:101 and reported his victory in post:501. Turn 2 has opened."""
    master.reach(list_a_battle).hear("post", "Aras", WON)
    master.announce("summary", "opening")


@pytest.fixture
def next_turn(newcomer):
    return newcomer.reach(open_the_next_turn)


def test_a_move_cannot_be_dated_before_the_last_announcement(sealed):
    line = f"enter Aras '{ATTACK}' --received '2011-05-02 19:00' --overrule"
    assert "before the last announcement" in refused(sealed, line)


def test_a_preview_gives_the_time_and_who_will_be_outrun(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    said = sealed.run(f"enter Ežys '{ATTACK}' --received '2011-05-02 19:05' --preview")
    assert "received 2011-05-02 19:05" in said
    assert "Aras will be outrun by Ežys" in said.partition("If the phase closed now")[2]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("correct pm:101 'Puolu Ežį, resursą Sultono palankumas'", "earlier turn"),
        ("dismiss pm:101", "cancel its battle"),
        ("dismiss post:501", "rule on its battle or cancel it: 1.1"),
    ],
)
def test_a_new_reading_does_not_reach_across_an_announcement(next_turn, line, complaint):
    assert complaint in refused(next_turn, line)


def test_an_old_result_is_corrected_in_words_about_its_own_battle(next_turn):
    next_turn.run("correct post:501 'Pralaimėjau prieš Bitę 2:5.' -y")
    verdict = next_turn.state.battles["1.1"].result
    assert (verdict.winner, verdict.score) == ("Bitė", (2, 5))
    entry = len(next_turn.books.journal())
    next_turn.post("correction")
    assert "announced since" in refused(next_turn, f"undo {entry}")


def test_a_correction_that_needs_a_remedy_names_the_holder_and_takes_one(next_turn):
    next_turn.hear("pm", "Cezaris", "Puolu Arą, resursą Teisėtos pretenzijos.")
    next_turn.announce("interim", "battle_list")
    next_turn.hear("post", "Cezaris", "Laimėjau prieš Arą 4:1.")
    line = "correct post:501 'Pralaimėjau prieš Bitę 2:5.'"
    assert "is now held by Cezaris" in refused(next_turn, line)
    next_turn.run(f"{line} --remedy move -y")
    assert "Teisėtos pretenzijos" in next_turn.state.hands["Bitė"]


def test_a_player_is_fined_once_for_a_battle_and_not_if_it_was_played(fighting):
    fighting.run("cancel 1.1 --fine Aras --reason x -y")
    assert "fined for this battle already" in refused(fighting, "cancel 1.1 --fine Aras")
    assert "cancelled already" in refused(fighting, "cancel 1.1")
    fighting.run("cancel 1.1 --fine Bitė --reason x -y")
    assert "Aras for battle 1.1 will be lifted" in fighting.run("rule 1.1 Aras --reason x -y")
    assert fighting.state.adjustments == []


def test_he_is_warned_of_a_battle_that_would_outlive_the_campaign(fighting):
    fighting.run("carry 1.1 -y")
    assert "count for nobody if the campaign ends so: 1.1" in fighting.run("last-turn 1 -y")
    assert "this is the last turn" in refused(fighting, "carry 1.1")
    fighting.post("summary")
    assert "1.1 Aras – Bitė" in fighting.draft("finale").text


def test_a_ruling_after_the_finale_is_drafted_and_published_once_it_is_posted(fighting):
    fighting.run("last-turn 1 -y")
    fighting.announce("summary", "finale")
    assert "will be won by Aras" in fighting.run("adjust Aras 20 --reason x -y")
    assert "1 ėjimas: be mūšių, pirmauja Aras (23 KPT)" in fighting.draft("finale").text
    assert standings(announced_state(fighting.books))[0].player != "Aras"
    fighting.post("finale")
    public = announced_state(fighting.books)
    assert standings(public)[0].kpt == kpt_by_turn(public)["Aras"][1] == 23


def test_undoing_an_announcement_warns_that_its_post_stays(sealed):
    assert "stays on the forum" in sealed.run("undo --preview")


def test_undoing_a_ruling_warns_that_the_players_were_told(fighting):
    fighting.hear("post", "Aras", WON)
    fighting.run("rule 1.1 Bitė --reason x -y")
    assert "have been told" not in fighting.run("undo --preview")
    draft = fighting.drafts("ruling")[0]
    fighting.books.record(Sent(at=fighting.books.now(), key=draft.key, text=draft.text))
    assert "have been told" in fighting.run("undo --preview")


def test_another_spelling_of_a_player_is_no_second_player_unless_he_insists(sealed):
    assert "in use: Ežys" in refused(sealed, "admit Ezys")
    sealed.run("admit Ezys --overrule --reason 'Kitas žmogus' -y")
    assert {"Ezys", "Ežys"} <= set(sealed.state.roster)


def test_one_who_quit_is_admitted_again_with_a_new_hand(sealed):
    sealed.run("quit Ežys -y")
    assert "in use: Ežys" in refused(sealed, "admit Ezys")
    sealed.run("admit ežys -y")
    assert (sealed.state.plays("Ežys"), len(sealed.state.hands["Ežys"])) == (True, 3)


def test_the_deal_waits_for_two_players_and_for_open_sign_ups(newcomer):
    newcomer.run("start")
    newcomer.run("admit Aras -y")
    assert "at least two players" in refused(newcomer, "deal")
    newcomer.run("admit Bitė -y")
    newcomer.hear("post", "Cezaris", "Dalyvausiu, žaisiu už Nomadus.")
    assert "wait for your answer: Cezaris" in refused(newcomer, "deal")
    newcomer.run("deal --overrule --reason Vėluoja -y")
    assert newcomer.state.dealt


def test_a_score_that_no_game_gives_is_refused(fighting):
    assert "too high" in refused(fighting, "rule 1.1 Aras --score 999:1")


def test_after_the_finale_nothing_is_arranged_for_a_turn_to_come(fighting):
    fighting.run("carry 1.1 -y")
    fighting.run("last-turn 1 -y")
    fighting.announce("summary", "finale")
    for line in ("leave Aras", "quit Aras", "admit Jonas", "neutral Forpostas", "last-turn 3"):
        assert "cannot be done in this phase (rule A3)" in refused(fighting, line)


def test_he_is_told_why_a_backdated_move_changes_nothing(sealed):
    line = f"enter Aras '{ATTACK}' --received '2011-05-02 19:05' --preview"
    sealed.clock.sleep(600)
    assert "has written again" not in sealed.run(line)
    sealed.hear("pm", "Aras", "Puolu Ežį, resursą Sultono palankumas.")
    assert "Aras has written again since that time" in sealed.run(line)
