"""A player of the demo who changes his sealed target while its announcement is being edited."""

from daemon.demo.players import Remark
from daemon.drafts import approval
from daemon.master import actions
from daemon.master.overview import overview


class Rivalry:
    def __init__(self, show, verb):
        self._show, self._verb = show, verb
        self._attacker, self._first, self._second = show.books.state().roster[:3]

    def draft_the_interim(self):
        """Opens the turn, and returns the next announcement and the pairing in it."""
        books = self._show.books
        (opening,) = overview(books).announcements
        approval.approve(books, opening.id, opening.revision)
        self._show.cycle()
        pairing = self._declare(self._first)
        actions.perform(books, actions.prepare(books, "call"))
        (draft,) = overview(books).announcements
        return draft, pairing

    def declare_anew(self):
        return self._declare(self._second)

    def posted(self, words):
        """Lets what is approved go out, and returns the one post with these words."""
        self._show.books.clock.sleep(60)
        self._show.cycle()
        stage = self._show.stage
        (post,) = (p.text for p in stage.board.posts(stage.threads["rules"]) if words in p.text)
        return post

    def _declare(self, defender):
        books = self._show.books
        text = f"{self._verb} {defender}, {books.state().hands[defender][0]}"
        books.clock.sleep(300)
        self._show.stage.deliver(Remark(self._attacker, "pm", text, "Re"))
        self._show.cycle()
        return f"{self._attacker} – {defender}"
