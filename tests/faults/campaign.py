"""A whole campaign in bad weather, with the default settings, and the master who runs it."""

import random
from collections import Counter

from daemon.books.backups import daily_backup
from daemon.drafts import approval
from daemon.drafts.refresh import refresh_drafts
from daemon.master import errands
from rules.facts.messages import Sent
from rules.state.outcomes import Cause
from tests.faults import weather as faults
from tests.faults.mishaps import Mishaps
from tests.faults.players import Players
from tests.faults.witness import Witness
from tests.support.club import open_club

DEFAULTS = {"forum": {"login": "shared"}, "campaign": {"standings_post": True}}
"""The settings in which a test's club differs from a real one, put back."""
FAULTS = {
    "job": tuple(faults.CLOCKS),
    "read": faults.OUTAGES + faults.LOST_LOGINS + faults.OF_A_READ * 2,
    "write": faults.OUTAGES + faults.LOST_LOGINS + (*faults.OF_A_WRITE, faults.CENSOR) * 2,
    "database": faults.OF_THE_DATABASE,
}
# The chance of a fault in each place. Little gets through a storm, so fair spells come between.
STORM = {"job": 0.15, "read": 0.5, "write": 0.8, "database": 0.03}
FAIR = {"job": 0.15, "read": 0.03, "write": 0.5, "database": 0.003}
STORMY = 0.5
MOST_ROUNDS_A_TURN = 600
HARMLESS_NOTICES = tuple(
    f"notice:{what}"
    for what in ("downtime", "unread", "eras", "restored", "standings", "overtaken")
)
"""The last tells of a reply that kept failing until the announcement had gone out."""


def play(folder, seed, turns):
    """Returns the faults that were met."""
    with open_club(folder, **DEFAULTS) as club:
        club.board.settings.merge_posts = seed % 2 == 1
        club.board.keep_copies(club.master, seed % 3 != 2)
        campaign = Campaign(club.begin(), random.Random(seed), turns)
        try:
            campaign.play()
            campaign.check()
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        return campaign.weather.met


class Campaign:
    def __init__(self, club, dice, turns):
        self.club, self.dice, self.turns = club, dice, turns
        self._chances = FAIR
        self.weather = faults.Weather(club, self._choose, self._while_asleep)
        self.witness = Witness(club, turns, self.weather.uncensored)
        self.players = Players(club, self.witness, dice)
        self._mishaps = Mishaps(self)
        club.do("last_turn", turn=turns)
        self.backed_up = club.clock.now()
        self._back_up_daily()

    def _choose(self, place):
        chance = self._chances.get(place, 0)
        return self.dice.choice(FAULTS[place]) if self.dice.random() < chance else None

    def _while_asleep(self):
        # A move in the instant before an announcement is the master's to rule on.
        if not self.club.drafts(status="sending"):
            self.players.act(1)

    def play(self):
        club, dice = self.club, self.dice
        for _ in range(MOST_ROUNDS_A_TURN * self.turns):
            if club.state.phase == "finished":
                return
            self.players.act(dice.choice((0, 0, 1, 2)))
            for kind, (mishap, chance) in self._mishaps.kinds.items():
                refresh_drafts(club.books)
                if dice.random() < chance and mishap():
                    self.weather.met[kind] += 1
            self._master_acts()
            self._chances = STORM if dice.random() < STORMY else FAIR
            if self.weather.through(club.sweep if dice.random() < 0.05 else club.cycle):
                self._back_up_daily()
            busy = club.books.store.drafts.having("waiting", "approved", "sending", "unsure")
            club.wait(minutes=dice.uniform(5, 40) if busy or self.players.plans else 30 * 60)
        raise AssertionError(f"The campaign is stuck in {club.state.phase}: {club.alerts}")

    def _back_up_daily(self):
        books = self.club.books
        daily_backup(books.config, books.store, books.clock.surely_reached())

    def calm(self):
        """Runs cycles without a fault, until the forum is read whole and nothing is under way."""
        club, self._chances = self.club, {}
        for _ in range(5):
            errands.ask_to_log_in(club.books)
            self._settle_doubts()
            if not club.cycle().problems and not club.books.store.drafts.having(
                "sending", "unsure"
            ):
                return
            club.wait(minutes=31)
        raise AssertionError(f"The daemon does not recover: {club.alerts}")

    def _master_acts(self):
        club = self.club
        if "poll:displaced" in club.alerts and self.dice.random() < 0.7:
            errands.ask_to_log_in(club.books)
        self._settle_doubts()
        for ref, question in club.state.questions.items():
            if question.cause is Cause.EDITED_BY_ANOTHER:
                club.do("settle", message=ref)
            elif question.cause is Cause.DELETED:
                assert self.witness.was_wiped(ref), f"{ref} was never deleted"
                club.do("acknowledge", message=ref)
        refresh_drafts(club.books)
        approval.approve_all(club.books, {draft.id: draft.revision for draft in club.drafts()})
        for draft in club.drafts():
            if not draft.routine and (not self.players.plans or self.dice.random() < 0.2):
                approved = approval.approve(
                    club.books, draft.id, draft.revision, despite_questions=True
                )
                self.witness.approved[draft.text] = approved.step
                is_standings = draft.kind == "standings"
                self.witness.standings.add(draft.text if is_standings else approved.standings)

    def _settle_doubts(self):
        """The master looks on the forum, or asks the player, whether a draft went out."""
        books = self.club.books
        for draft in self.club.drafts(status="unsure"):
            came = Counter((to, text) for _, to, text in self.witness.said())
            known = Counter((e.to, e.text) for e in books.journal() if isinstance(e, Sent))
            errands.settle_unsure(books, draft.id, (draft.to, draft.text) in came - known)

    def check(self):
        club = self.club
        club.wait(hours=4)
        self.calm()
        assert club.sweep().problems == ()
        self._master_acts()
        self.witness.check()
        left = {k: text for k, text in club.alerts.items() if not k.startswith(HARMLESS_NOTICES)}
        assert not left, left
