"""A whole turn, from `init` to the posted summary, with the players in their own browsers.

It always runs against the practice forum, by a clock that skips every wait. To run it against
another forum too, which takes some minutes, set:

    ADJUTANTAS_TEST_RULES          the address of a public thread for the announcements
    ADJUTANTAS_TEST_DISCUSSION     that of another, for open declarations
    ADJUTANTAS_TEST_RESULTS        that of a third, for results
    ADJUTANTAS_TEST_MASTER         NAME:PASSWORD of an ordinary member
    ADJUTANTAS_TEST_PLAYERS        NAME:PASSWORD of four others, with commas between them
    ADJUTANTAS_TEST_MAILBOX        the address of the inbox, if it is not found
    ADJUTANTAS_TEST_FLOOD_SECONDS  the forum's flood interval, if it is not 15

Use a throwaway PHP-Fusion 7.02 or phpBB 3.3 with the stock theme, whose mail folders hold 20
messages, whose charset has the Lithuanian letters, and whose clock agrees with this computer's. The
test posts, fills and empties the five accounts' inboxes, and ends their logins. The story differs
only by the habits that the engine declares.
"""

import re
from contextlib import ExitStack
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

import pytest

from daemon.system.clock import SystemClock
from tests.integration.command_line import CommandLine
from tests.integration.forums import named_forum, practice_forum
from tests.support.site import named

FORUMS = {"practice": practice_forum} | ({"named": named_forum} if named("RULES") else {})
STANDINGS = "KAMPANIJOS PADĖTIS"
SLACK = timedelta(seconds=3)
"""Between the forum's time for a message and the moment when its sender saw it go."""


@pytest.fixture(params=FORUMS)
def turn(request, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    # `run` raises this level, and caplog puts it back.
    caplog.set_level("INFO", "daemon")
    with FORUMS[request.param]() as forum, ExitStack() as browsers:
        if not isinstance(forum.clock, SystemClock):
            for method in ("now", "sleep"):
                monkeypatch.setattr(SystemClock, method, getattr(forum.clock, method))
        members = [forum.member(login) for login in (forum.master, *forum.players)]
        for member in members:
            browsers.callback(member.browser.close)
            member.log_in()
            member.empty_inbox()
        yield Turn(forum, *members)


def test_a_whole_turn_is_played_from_init_to_the_summary(turn):
    turn.the_master_sets_up()
    turn.the_opening_is_posted()
    turn.two_players_declare_on_the_same_defender()
    turn.the_master_logs_in_and_pastes_a_receipt()
    if turn.forum.habits.one_login:
        turn.the_daemon_gives_way_while_a_third_declares()
    else:
        turn.both_logins_last_while_a_third_declares()
    turn.log_in_catches_up_and_repeats_nothing()
    if turn.forum.habits.holds_mail:
        turn.a_declaration_is_held_back_by_the_masters_full_inbox()
        turn.he_makes_room_and_it_is_released()
        turn.its_receipt_is_sent_once_to_the_players_full_inbox()
    else:
        turn.a_declaration_bounces_off_the_masters_full_inbox()
        turn.he_makes_room_and_it_is_sent_again()
        turn.its_receipt_waits_for_room_in_the_players_inbox()
    turn.the_interim_announcement_tells_who_was_first()
    turn.the_outrun_player_declares_in_public()
    turn.the_master_pastes_the_battle_list()
    turn.the_players_report_their_battles()
    turn.the_summary_is_posted()
    turn.every_move_has_the_time_when_it_was_sent()
    turn.nothing_is_left_over_or_went_out_twice()


def as_shown(bbcode):
    """A draft's words as a reader sees them on the forum."""
    return " ".join(re.sub(r"\[/?(b|i|u|small|url)(=[^]]*)?]", "", bbcode).split())


class Turn:
    """The steps of the story, in order. The players are named for their parts in it."""

    def __init__(self, forum, master, defender, outrun, first, bounced):
        self.forum, self.master = forum, master
        self.defender, self.outrun, self.first, self.bounced = defender, outrun, first, bounced
        self.hands = {
            defender: ["Forpostas", "Tiekimo linija"],
            outrun: ["Įtakos sfera"],
            first: ["Strateginė pozicija"],
            bounced: ["Ginkluotės gamykla"],
        }
        self.adjutantas = CommandLine(forum.master.split(":", 1)[1])
        self.earlier_posts = len(defender.posts(forum.threads["rules"]))
        self.earlier_entries = 0
        self.announced, self.receipts, self.sent_at = [], {}, {}

    def the_master_sets_up(self):
        flags = [f"--{kind}={address}" for kind, address in self.forum.threads.items()]
        flags += [f"--mailbox={self.forum.mailbox}"] if self.forum.mailbox else []
        self.adjutantas("init", *flags, "--account", self.master.name)
        self.set_flood_seconds()
        rows = [f"{player.name};{', '.join(hand)}" for player, hand in self.hands.items()]
        Path("roster.csv").write_text("\n".join(["Žaidėjas;Resursai", *rows]), encoding="utf-8")
        self.adjutantas("start", "roster.csv", "--yes")
        self.adjutantas.cycle()
        self.earlier_entries = sum(entry["type"] != "kept" for entry in self.adjutantas.journal())
        assert self.points() == {self.defender: 3, self.outrun: 2, self.first: 4, self.bounced: 1}
        assert self.announcements() == []

    def the_opening_is_posted(self):
        self.announce("opening", "sealed")
        # A post shows no seconds, so a message of the same minute might be from before it.
        self.wait_for_the_next_minute()

    def two_players_declare_on_the_same_defender(self):
        assert self.declare(self.first, self.defender)
        self.forum.clock.sleep(2 * SLACK.total_seconds())
        assert self.declare(self.outrun, self.defender)
        self.adjutantas.cycle()
        self.approve_receipt(self.first)
        self.adjutantas.cycle()
        self.forum.start_flood_timer(self.master.name, "pm")
        assert self.mail(self.first) == [self.receipts[self.first]]
        assert self.mail(self.outrun) == []

    def the_master_logs_in_and_pastes_a_receipt(self):
        text = self.approve_receipt(self.outrun)
        self.master.log_in()
        assert self.master.write(self.outrun.name, "Gavau", text)

    def the_daemon_gives_way_while_a_third_declares(self):
        assert self.declare(self.defender, self.first)
        for _ in range(2):
            self.adjutantas.cycle(status=1)
            assert self.master.is_logged_in()
        assert "adjutantas log-in" in self.adjutantas("status")
        assert self.yet_to_act() == {self.defender, self.bounced}

    def both_logins_last_while_a_third_declares(self):
        assert self.declare(self.defender, self.first)
        self.adjutantas.cycle()
        assert self.master.is_logged_in()
        assert self.yet_to_act() == {self.bounced}

    def log_in_catches_up_and_repeats_nothing(self):
        self.forum.clock.sleep(2 * SLACK.total_seconds())
        self.call_the_daemon_back()
        assert "adjutantas log-in" not in self.adjutantas("status")
        assert self.yet_to_act() == {self.bounced}
        assert self.adjutantas.draft("receipt", self.outrun.name)["status"] == "sent"
        self.approve_receipt(self.defender)
        self.adjutantas.cycle()
        self.forum.start_flood_timer(self.defender.name, "pm")
        for player in (self.outrun, self.defender):
            assert self.mail(player) == [self.receipts[player]]

    def a_declaration_bounces_off_the_masters_full_inbox(self):
        self.fill_inbox(self.master)
        assert not self.declare(self.bounced, self.outrun)
        # His three stored moves are cleared away, and then chat takes their places too.
        self.adjutantas.cycle()
        status = self.adjutantas("status")
        assert "The inbox was full, so declarations may have bounced" in status
        assert "The inbox is nearly full (17 of 20)" in status
        self.fill_inbox(self.master)
        self.adjutantas.cycle()
        assert "The inbox is full" in self.adjutantas("status")
        assert self.yet_to_act() == {self.bounced}

    def he_makes_room_and_it_is_sent_again(self):
        self.master.log_in()
        self.master.empty_inbox()
        self.call_the_daemon_back()
        status = self.adjutantas("status")
        assert "The inbox was full, so declarations may have bounced" in status
        assert "The inbox is" not in status
        assert self.declare(self.bounced, self.outrun)
        self.adjutantas.cycle()
        assert self.yet_to_act() == set()

    def its_receipt_waits_for_room_in_the_players_inbox(self):
        self.fill_inbox(self.bounced)
        self.approve_receipt(self.bounced)
        self.adjutantas.cycle()
        assert f"for {self.bounced.name} cannot be sent" in self.adjutantas("status")
        assert self.mail(self.bounced) == []
        self.bounced.empty_inbox()
        self.approve_receipt(self.bounced)
        self.adjutantas.cycle()
        assert self.mail(self.bounced) == [self.receipts[self.bounced]]
        assert "cannot be sent" not in self.adjutantas("status")

    def a_declaration_is_held_back_by_the_masters_full_inbox(self):
        self.fill_inbox(self.master)
        assert self.declare(self.bounced, self.outrun)
        # His three stored moves are cleared away, unread, but a fourth message needs more room.
        for player in (self.first, self.outrun, self.defender):
            assert player.write(self.master.name, "Dažai", "O kur pirkai teptukus?")
        self.adjutantas.cycle(status=1)
        assert "The inbox is full" in self.adjutantas("status")
        assert self.yet_to_act() == {self.bounced}
        assert self.master.has_only_unread_mail()

    def he_makes_room_and_it_is_released(self):
        self.master.empty_inbox(release=False)
        self.adjutantas.cycle()
        assert "The inbox is full" not in self.adjutantas("status")
        assert self.yet_to_act() == set()

    def its_receipt_is_sent_once_to_the_players_full_inbox(self):
        self.fill_inbox(self.bounced)
        self.approve_receipt(self.bounced)
        self.adjutantas.cycle()
        assert self.adjutantas.draft("receipt", self.bounced.name)["status"] == "sent"
        assert self.mail(self.bounced) == []
        self.bounced.empty_inbox()
        assert self.mail(self.bounced) == [self.receipts[self.bounced]]

    def the_interim_announcement_tells_who_was_first(self):
        post = self.announce("interim", "open")
        assert f"{self.first.name} – {self.defender.name}: „Forpostas“" in post
        assert f"kiti buvo greitesni: {self.outrun.name}." in post
        assert self.adjutantas.state()["without_target"] == [self.outrun.name]

    def the_outrun_player_declares_in_public(self):
        self.post(self.outrun, "discussion", self.attack_on(self.bounced))
        # So that its own time differs from the time when it is found.
        self.wait_for_the_next_minute()
        self.adjutantas.cycle()
        assert {(b["attacker"], b["defender"]) for b in self.adjutantas.state()["battles"]} == {
            (self.first.name, self.defender.name),
            (self.defender.name, self.first.name),
            (self.bounced.name, self.outrun.name),
            (self.outrun.name, self.bounced.name),
        }

    def the_master_pastes_the_battle_list(self):
        text = self.adjutantas.approve("battle_list")
        self.master.log_in()
        self.master.post(self.forum.threads["rules"], text)
        self.call_the_daemon_back()
        post = self.is_announced(text, "execution")
        assert f"{self.outrun.name} – {self.bounced.name}: „Ginkluotės gamykla“" in post
        assert self.adjutantas.draft("battle_list")["status"] == "sent"

    def the_players_report_their_battles(self):
        players = {player.name: player for player in self.hands}
        battles = self.adjutantas.state()["battles"]
        winners = {b["number"]: b["attacker"] for b in battles}
        [lost] = [b for b in battles if b["attacker"] == self.defender.name]
        winners[lost["number"]] = lost["defender"]
        for battle in battles:
            winner = winners[battle["number"]]
            [loser] = {battle["attacker"], battle["defender"]} - {winner}
            self.post(players[loser], "results", f"Mūšį {battle['number']} laimėjo {winner} 5:2.")
        self.adjutantas.cycle()
        played = [b for b in self.adjutantas.state()["battles"] if b["status"] == "played"]
        assert {b["number"]: b["winner"] for b in played} == winners

    def the_summary_is_posted(self):
        post = self.announce("summary", "between")
        # What he now holds, and a point for each victory.
        points = {self.first: 4 + 2 + 2, self.bounced: 2 + 1, self.outrun: 1 + 1, self.defender: 1}
        assert self.points() == points
        standings = self.adjutantas("standings")
        [kept] = [text for text in self.masters_posts() if text.startswith(STANDINGS)]
        for place, (player, kpt) in enumerate(points.items(), 1):
            assert re.search(rf"^ *{place} +{re.escape(player.name)} +{kpt} ", standings, re.M)
            assert re.search(rf"{place}\. {re.escape(player.name)}\W+{kpt} KPT", post)
            assert re.search(rf"{place}\. {re.escape(player.name)}\W+{kpt} KPT", kept)

    def every_move_has_the_time_when_it_was_sent(self):
        moves = [
            entry
            for entry in self.adjutantas.journal()[self.earlier_entries :]
            if entry["type"] in ("pm", "post") and entry["author"] != self.master.name
        ]
        assert sorted((m["author"], m["text"]) for m in moves) == sorted(self.sent_at)
        for move in moves:
            sent = self.sent_at[move["author"], move["text"]]
            earliest = sent - SLACK
            if move["type"] == "post":
                earliest = earliest.replace(second=0, microsecond=0)
            assert earliest <= datetime.fromisoformat(move["at"]) <= sent + SLACK, move

    def nothing_is_left_over_or_went_out_twice(self):
        self.adjutantas.cycle()
        assert self.announcements() == self.announced
        for player, receipt in self.receipts.items():
            assert self.mail(player) == [receipt]
        assert self.adjutantas.state()["review"] == []
        assert "Approved, and not out yet" not in self.adjutantas("status")

    # What the master does.

    def set_flood_seconds(self):
        path = Path("adjutantas.toml")
        setting = f"flood_seconds = {self.forum.flood_seconds}"
        text, found = re.subn(r"(?m)^#? ?flood_seconds = .*", setting, path.read_text("utf-8"))
        assert found == 1
        path.write_text(text, "utf-8")

    def announce(self, kind, phase):
        text = self.adjutantas.approve(kind)
        self.adjutantas.cycle()
        self.forum.start_flood_timer(self.master.name, "post")
        return self.is_announced(text, phase)

    def approve_receipt(self, player):
        text = self.adjutantas.approve("receipt", player.name)
        self.receipts[player] = as_shown(text)
        return text

    def call_the_daemon_back(self):
        self.adjutantas("log-in")
        self.adjutantas.cycle()
        assert self.master.is_logged_in() is not self.forum.habits.one_login

    # What the players do.

    def attack_on(self, defender):
        return f"Puolu žaidėją {defender.name}, resursą {self.hands[defender][0]}."

    def declare(self, player, defender):
        """Returns whether the message arrived."""
        text = self.attack_on(defender)
        arrived = player.write(self.master.name, "1 ėjimas", text)
        if arrived:
            self.sent_at[player.name, text] = self.forum.clock.now()
        return arrived

    def post(self, player, kind, text):
        player.post(self.forum.threads[kind], text)
        self.sent_at[player.name, text] = self.forum.clock.now()

    def fill_inbox(self, member):
        others = cycle(player for player in self.hands if player is not member)
        chat = (p.write(member.name, "Dažai", "Kur pirkai tuos dažus?") for p in islice(others, 99))
        if self.forum.habits.holds_mail:
            while member.has_room():
                assert next(chat)
        else:
            assert not all(chat), f"the inbox of {member.name} does not fill"

    def wait_for_the_next_minute(self):
        minute = self.forum.clock.now().replace(second=0, microsecond=0)
        self.forum.wait_until(minute + timedelta(minutes=1) + SLACK)

    # What can be seen.

    def masters_posts(self):
        posts = self.defender.posts(self.forum.threads["rules"])[self.earlier_posts :]
        return [post.text for post in posts if post.author == self.master.name]

    def announcements(self):
        return [text for text in self.masters_posts() if not text.startswith(STANDINGS)]

    def is_announced(self, text, phase):
        """Checks that the draft is the thread's one new post, and returns that."""
        self.announced.append(as_shown(text))
        assert self.announcements() == self.announced
        assert self.adjutantas.state()["phase"] == phase
        return self.announced[-1]

    def mail(self, player):
        return player.mail_from(self.master.name)

    def yet_to_act(self):
        line = re.search(r"Yet to act: (.*)", self.adjutantas("status"))
        return {player for player in self.hands if line and player.name in line[1].split(", ")}

    def points(self):
        players = self.adjutantas.state()["players"]
        return {player: players[player.name]["kpt"] for player in self.hands}
