"""Faults that happen between the daemon's jobs. Each returns whether it found its occasion."""

from daemon.books.backups import back_up, list_backups
from daemon.drafts import approval
from daemon.practice import PASSWORD
from daemon.running.archive import restore
from tests.support.club import MASTER

GREETING = "Labas visiems."
WAVES = (8, 7, 7)


class Mishaps:
    def __init__(self, campaign):
        self._campaign, self._club, self._dice = campaign, campaign.club, campaign.dice
        self._players, self._witness = campaign.players, campaign.witness
        self._forum_backup = None
        self.kinds = {
            "three days' downtime": (self._downtime, 0.06),
            "a moved post": (self._move_a_post, 0.04),
            "a moderator's edit": (self._moderate, 0.12),
            "the forum put back from its backup": (self._put_the_forum_back, 0.04),
            "our database restored": (self._restore, 0.04),
            "a burst of declarations": (self._burst, 0.14),
            "a rejected draft sent by hand": (self._send_by_hand, 0.15),
        }
        """Each mishap, with its chance in a round."""

    def _downtime(self):
        if not self._players.plans:
            return False
        self._players.act(len(self._players.plans))
        self._club.wait(days=3)
        self._club.restart()
        return True

    def _move_a_post(self):
        club = self._club
        source, target = self._dice.sample([club.talk, club.results], 2)
        posts = [post for post in club.board.posts(source) if post.author_id != club.master]
        return bool(posts and club.board.move(self._dice.choice(posts[-3:]).id, target))

    def _moderate(self):
        """A moderator turns a player's greeting into an attack, which must never count."""
        club, players = self._club, self._players
        if players.state.phase != "open":
            return False
        name = self._dice.choice(list(players.state.roster))
        post, words = players.write("post", name, GREETING), players.attack(name)
        self._witness.moderated[post.id, words] = GREETING
        if self._dice.random() < 0.5:
            self._campaign.weather.through(club.cycle)
        club.wait(minutes=10)
        return bool(club.board.edit(post.id, words, editor_id=club.ids["Praeivis"]))

    def _put_the_forum_back(self):
        """Backs the forum up, and the next time puts it back.

        Nothing can save what the daemon had no chance to read, or what both backups lack.
        """
        club = self._club
        self._campaign.calm()
        club.wait(minutes=1)
        if self._forum_backup is None:
            self._forum_backup = club.clock.now(), club.board.back_up()
            return False
        (since, backup), self._forum_backup = self._forum_backup, None
        back_up(club.books.config, club.books.store, club.books.now())
        self._campaign.backed_up = club.clock.now()
        club.board.put_back(backup)
        self._witness.wiped.append((since, club.clock.now()))
        club.wait(minutes=1)
        return True

    def _restore(self):
        club, config = self._club, self._club.books.config
        latest = next(p for p in list_backups(config) if p.name.startswith(("daily", "manual")))
        club.books.close()
        restore(config, latest, club.clock.now())
        club.restart()
        self._witness.read_at_a_restore |= {m for m in club.board.folder(club.master) if m.read}
        self._witness.forgotten.append((self._campaign.backed_up, club.clock.now()))
        return True

    def _burst(self):
        """More declarations than the inbox holds, with one whole poll before each wave."""
        players = self._players
        if players.state.phase != "sealed" or not players.plans:
            return False
        for wave in (*WAVES, 0):
            self._campaign.calm()
            players.act(0)
            if players.state.phase != "sealed":
                return False
            for name in self._dice.choices(list(players.state.roster), k=wave):
                players.write("pm", name, players.attack(name))
        return True

    def _send_by_hand(self):
        """The master rejects a reply, sends it himself, and then approves it after all."""
        club, board = self._club, self._club.board
        # Where the outbox keeps no copies, nothing shows a private message that he has sent.
        shown = board.member(club.master).keeps_copies
        drafts = [d for d in club.drafts() if d.routine and (shown or not d.to)]
        said = {(to, text) for _, to, text in self._witness.said()}
        if not (drafts := [draft for draft in drafts if (draft.to, draft.text) not in said]):
            return False
        draft = self._dice.choice(drafts)
        draft = approval.reject(club.books, draft.id, draft.revision)
        club.wait(minutes=1)
        board.log_in(MASTER, PASSWORD)
        if draft.to:
            board.send(club.master, draft.account, draft.subject, draft.text, smileys=False)
        else:
            board.post(draft.thread, club.master, draft.text, smileys=False)
        self._witness.by_hand.add((draft.to, draft.text))
        approval.approve(club.books, draft.id, draft.revision)
        return True
