"""A whole campaign in bad weather, checked against what the forum really accepted.

The players and the checks look only at the forum's own log, never at the daemon's books.
"""

import random
from collections import Counter

from daemon.books.ingest import ingest
from daemon.drafts import approval
from daemon.master import errands
from rules.as_json import report
from rules.facts.actions import Announce, LastTurn
from rules.facts.messages import Message, Sent
from rules.moves.targets import without_target
from tests.faults.weather import OF_A_READ, OF_A_WRITE, Weather
from tests.support.club import open_club

CHANCE = {"read": 0.04, "write": 0.45, "database": 0.006}
FAULTS = {
    "read": OF_A_READ,
    "write": OF_A_WRITE,
    "database": ("killed before a database write", "killed after a database write"),
}
PERSONAL = "Labas, ar ateisi šeštadienį į klubą?"
MOST_ROUNDS_A_TURN = 600


def play(folder, seed, turns):
    """Returns the faults that were met."""
    with open_club(folder) as club:
        # Small enough that moves are cleared from the inbox in every turn.
        club.board.settings.folder_limit = 12
        club.board.settings.merge_posts = seed % 2 == 1
        club.board.keep_copies(club.master, seed % 3 != 2)
        campaign = Campaign(club.begin(), random.Random(seed), turns)
        campaign.play()
        campaign.check()
        return campaign.weather.met


class Campaign:
    def __init__(self, club, dice, turns):
        self.club, self.dice, self.turns = club, dice, turns
        self.weather = Weather(club, self._choose)
        self.approved = {}
        """The step of each text that the master has approved."""
        self.plans, self.announcements_seen = [], 0
        club.do("last_turn", turn=turns)

    def _choose(self, place):
        return self.dice.choice(FAULTS[place]) if self.dice.random() < CHANCE[place] else None

    def play(self):
        club, dice = self.club, self.dice
        for _ in range(MOST_ROUNDS_A_TURN * self.turns):
            if club.state.phase == "finished":
                return
            self._players_act(dice.choice((0, 1, 2)))
            self._master_acts()
            self.weather.through(club.sweep if dice.random() < 0.03 else club.cycle)
            busy = club.books.store.drafts.having("waiting", "approved", "sending", "unsure")
            club.wait(minutes=dice.uniform(1, 30) if busy or self.plans else 20 * 60)
            if self.plans and dice.random() < 0.1:
                self.weather.met["three days' downtime"] += 1
                self._players_act(len(self.plans))
                club.wait(days=3)
                club.restart()
        raise AssertionError(f"The campaign is stuck in {club.state.phase}: {club.alerts}")

    def _master_acts(self):
        club = self.club
        for draft in club.drafts(status="unsure"):
            said = draft.to, draft.text
            errands.settle_unsure(club.books, draft.id, self._accepted()[said] > self._sent()[said])
        approval.approve_all(club.books, {draft.id: draft.revision for draft in club.drafts()})
        for draft in club.drafts():
            if not draft.routine and (not self.plans or self.dice.random() < 0.3):
                self.approved[draft.text] = club.approve(draft.kind).step

    def _players_act(self, count):
        transcript = self._transcript()
        announcements = sum(isinstance(entry, Announce) for entry in transcript)
        if announcements != self.announcements_seen:
            self.announcements_seen, self.plans = announcements, self._plan(transcript)
            self.dice.shuffle(self.plans)
        for _ in self.plans[:count]:
            self._write(*self.plans.pop())
        for name in self.club.hands:
            read = [mail.id for mail in self.club.received(name)]
            self.club.board.delete_mail(self.club.ids[name], read)

    def _plan(self, transcript):
        state, dice = ingest(transcript).state, self.dice

        def attack(name):
            rival = dice.choice([n for n in state.roster if n != name and state.hands[n]])
            return f"Puolu žaidėją {rival}, resursą „{dice.choice(state.hands[rival])}“."

        if state.phase == "sealed":
            declaring = dice.sample(list(state.roster), 4)
            moves = [("pm", name, attack(name)) for name in declaring]
            return [*moves, ("pm", declaring[0], PERSONAL)]
        if state.phase == "open":
            return [("post", name, attack(name)) for name in without_target(state)]
        if state.phase == "execution":
            outcomes = ("Laimėjau 5:2", "Pralaimėjau 1:4")
            return [
                ("post", b.attacker, f"{dice.choice(outcomes)} mūšį dėl resurso „{b.resource}“.")
                for b in state.current
            ]
        return []

    def _write(self, channel, name, text):
        club = self.club
        if channel == "pm":
            club.pm(name, text)
            return
        # A player's merged post counts from when it is seen, which the forum's log cannot tell.
        threads = club.talk, club.results, club.rules
        free = [t for t in threads if club.board.posts(t)[-1].author_id != club.ids[name]]
        club.post(name, text, self.dice.choice(free[:2]))

    def _log(self):
        """Each message that the forum accepted: its line of the log, and its own words."""
        texts = {}
        for line in self.club.board.log("post", "merge", "mail"):
            if line.mail:
                yield line, line.mail.text
                continue
            added = line.post.text.removeprefix(texts.get(line.post.id, ""))
            texts[line.post.id] = line.post.text
            yield line, added.strip().partition("\n")[2] if line.kind == "merge" else added

    def _transcript(self):
        club, setup = self.club, self.club.books.journal()[0]
        entries = [setup, LastTurn(at=setup.at, turn=self.turns)]
        for line, text in self._log():
            if line.member_id != club.master:
                author = club.board.member(line.member_id).name
                kind, message = ("pm", line.mail) if line.mail else ("post", line.post)
                entries.append(
                    Message(type=kind, id=message.id, at=line.at, author=author, text=text)
                )
            elif step := self.approved.get(text):
                entries.append(Announce(do=step.do, at=line.at, neutral=step.neutral))
        return entries

    def _accepted(self):
        board, since = self.club.board, self.club.books.journal()[0].at
        return Counter(
            (line.mail and board.member(line.mail.owner_id).name, text)
            for line, text in self._log()
            if line.member_id == self.club.master and line.at > since
        )

    def _sent(self):
        return Counter((e.to, e.text) for e in self.club.books.journal() if isinstance(e, Sent))

    def check(self):
        club, transcript = self.club, self._transcript()
        club.wait(hours=4)
        assert club.cycle().problems == ()
        assert report(club.state) == report(ingest(transcript).state)
        assert any(battle.status == "played" for battle in club.state.battles.values())

        written = {e.ref: e.text for e in transcript if isinstance(e, Message)}
        stored = [m for m in club.messages("pm") + club.messages("post") if not m.official]
        moves = {ref: text for ref, text in written.items() if text != PERSONAL}
        assert sorted((m.ref, m.text) for m in stored) == sorted(moves.items()), "a lost move"
        left = {f"pm:{mail.id}": mail.read for mail in club.board.folder(club.master)}
        personal = {ref: read for ref, read in left.items() if ref not in moves}
        assert personal == dict.fromkeys(written.keys() - moves.keys(), False), "personal mail"

        keys = [entry.key for entry in club.books.journal() if isinstance(entry, Sent)]
        assert len(keys) == len(set(keys))
        assert self._accepted() == self._sent(), "a double post, or one that never went out"
        assert club.board.log("flood", "ban", "bounce") == []
        assert [key for key in club.alerts if not key.startswith("notice:downtime")] == []
