import pytest

from db.mail import MailNote

ATTACK = "Puolu Bitę, resursą Teisėtos pretenzijos."


@pytest.mark.parametrize("command", ["status", "status --json", "turn", "journal", "drafts"])
def test_the_master_can_look_around_without_seeing_sealed_targets(sealed, command):
    before = sealed.run(command).count("Teisėtos")
    sealed.hear("pm", "Aras", ATTACK)
    sealed.run(f"enter Cezaris '{ATTACK}' -y")
    assert sealed.run(command).count("Teisėtos") == before


@pytest.mark.parametrize("command", ["turn", "journal"])
def test_he_sees_sealed_targets_when_he_asks(sealed, command):
    sealed.hear("pm", "Aras", ATTACK)
    assert "Bitė: Teisėtos pretenzijos" in sealed.run(f"{command} --sealed")


def test_status_does_not_pass_an_unread_forum_off_as_no_news(sealed):
    assert "There may be news" in sealed.run("status")
    sealed.books.store.memory.set("poll.last_ok", sealed.books.now().isoformat())
    assert "There may be news" not in sealed.run("status")
    sealed.clock.sleep(3600)
    assert "There may be news" in sealed.run("status")


def test_status_says_why_a_draft_is_in_doubt(sealed):
    sealed.hear("pm", "Aras", ATTACK)
    sealed.run("drafts")
    drafts = sealed.books.store.drafts
    [receipt] = drafts.having("waiting")
    drafts.save(receipt.but(status="unsure", problem="It waits for a moderator."))
    assert f"Did draft {receipt.id} go out? It waits for a moderator." in sealed.run("status")


def test_both_sides_of_a_dispute_are_shown(fighting):
    fighting.hear("post", "Aras", "Laimėjau prieš Bitę 5:2.")
    fighting.hear("post", "Bitė", "Nesutinku, rezultatas neteisingas.")
    assert "rule 1.1" in fighting.run("status")
    shown = fighting.run("turn")
    assert "Aras names Aras (post:501" in shown
    assert "Bitė disputes it (post:502" in shown


def test_standings_give_each_scores_parts(fighting):
    fighting.hear("post", "Aras", "Laimėjau prieš Bitę 5:2.")
    assert fighting.run("standings").split("\n")[1].split()[:6] == ["1", "Aras", "9", "8", "1", "0"]
    assert "Aras" in fighting.run("standings --csv")


def test_a_players_words_cannot_steer_the_terminal(sealed):
    sealed.hear("pm", "Aras", "Puolu Bitę \x1b]0;title\x07")
    assert "Puolu Bitę ?]0;title?" in sealed.run("questions")


def published(master):
    master.run("publish site")
    return [path.read_bytes() for path in sorted((master.path.parent / "site").iterdir())]


def test_the_public_page_changes_only_with_an_announcement(sealed):
    opened = published(sealed)
    sealed.hear("pm", "Aras", ATTACK)
    assert published(sealed) == opened
    sealed.announce("interim", "battle_list")
    listed = published(sealed)
    sealed.hear("pm", "Aras", "Laimėjau prieš Bitę 5:2.")
    assert published(sealed) == listed != opened
    sealed.announce("summary")
    summed_up = published(sealed)
    sealed.run("rule 1.1 Bitė --reason Dažymas -y")
    assert published(sealed) == summed_up != listed
    sealed.post("correction")
    assert published(sealed) != summed_up


def test_copying_the_templates_never_overwrites_his_own(sealed):
    sealed.run("templates mine")
    own = sealed.path.parent / "mine" / "receipt.txt"
    own.write_text("Gauta.")
    sealed.run("templates mine")
    assert own.read_text() == "Gauta."


def test_the_printed_pack_starts_a_campaign(newcomer):
    pack = newcomer.run("pack").replace("Raudonoji ranka", "Juodoji koja")
    (newcomer.path.parent / "mine.toml").write_text(pack, encoding="utf-8")
    newcomer.run("start --pack mine.toml")
    assert newcomer.state.red_hand == "Juodoji koja"


def test_mail_that_was_left_alone_can_be_listed_and_pulled_in(sealed):
    left = MailNote(
        id=7, sender="Praeivis", seen=sealed.books.now(), was_unread=True, fate="unopened"
    )
    sealed.books.store.mail.save(left)
    assert "Praeivis  not from a player" in sealed.run("mail")
    sealed.run("mail --pull 7")
    assert sealed.books.store.mail.get(7).fate == "wanted"


def test_an_announcement_that_he_delivered_himself_changes_the_phase(sealed):
    sealed.run("next -y")
    number = sealed.draft("interim").id
    assert "no doubt" in sealed.run(f"sent {number} --no", status=1)
    sealed.run(f"sent {number}", typing="y\n")
    assert sealed.state.phase == "open"


def test_an_alert_is_shown_with_the_command_that_puts_it_away(sealed):
    sealed.books.store.alerts.begin("inbox:full", "The inbox is full.", sealed.books.now())
    assert "The inbox is full.  [adjutantas clear-alert 1]" in sealed.run("status")
    sealed.run("clear-alert 1")
    status = sealed.run("status")
    assert "Put away, but not over" in status
    assert "clear-alert" not in status


def test_a_mistyped_name_gets_a_suggestion_in_any_case_and_without_lithuanian_letters(sealed):
    for typed, meant in (("ezis", "Ežys"), ("ARSA", "Aras"), ("Cezaras", "Cezaris")):
        assert f"(did you mean {meant!r}?)" in sealed.run(f"explain {typed}", status=1)
