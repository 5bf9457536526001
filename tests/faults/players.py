"""The players, who go by what the forum shows and never by the daemon's books."""

from daemon.books.ingest import ingest
from rules.facts.actions import Announce
from rules.moves.targets import without_target
from tests.faults.witness import PERSONAL


class Players:
    def __init__(self, club, witness, dice):
        self._club, self._witness, self._dice = club, witness, dice
        self._announcements = 0
        self.state = ingest(witness.transcript()).state
        """The campaign as it stood at the last announcement."""
        self.plans = []

    def act(self, count):
        """Makes so many of the moves that the present phase calls for."""
        transcript = self._witness.transcript()
        announcements = sum(isinstance(entry, Announce) for entry in transcript)
        if announcements != self._announcements:
            self._announcements, self.state = announcements, ingest(transcript).state
            self.plans = self._plan()
            self._dice.shuffle(self.plans)
        for _ in self.plans[:count]:
            self.write(*self.plans.pop())
        for name in self._club.hands:
            read = [mail.id for mail in self._club.received(name)]
            self._club.board.delete_mail(self._club.ids[name], read)

    def attack(self, name):
        state, dice = self.state, self._dice
        rival = dice.choice([n for n in state.roster if n != name and state.hands[n]])
        return f"Puolu žaidėją {rival}, resursą „{dice.choice(state.hands[rival])}“."

    def _plan(self):
        state, dice = self.state, self._dice
        if state.phase == "sealed":
            declaring = dice.sample(list(state.roster), 4)
            moves = [("pm", name, self.attack(name)) for name in declaring]
            return [*moves, ("pm", declaring[0], PERSONAL)]
        if state.phase == "open":
            return [("post", name, self.attack(name)) for name in without_target(state)]
        if state.phase == "execution":
            outcomes = ("Laimėjau 5:2", "Pralaimėjau 1:4")
            return [
                ("post", b.attacker, f"{dice.choice(outcomes)} mūšį dėl resurso „{b.resource}“.")
                for b in state.current
            ]
        return []

    def write(self, channel, name, text):
        club = self._club
        if channel == "pm":
            return club.pm(name, text)
        # A player's merged post counts from when it is seen, which the forum's log cannot tell.
        threads = club.talk, club.results, club.rules
        free = [t for t in threads if club.board.posts(t)[-1].author_id != club.ids[name]]
        if not free:
            free = [club.post("Praeivis", "Sėkmės.").thread_id]
        return club.post(name, text, self._dice.choice(free[:2]))
