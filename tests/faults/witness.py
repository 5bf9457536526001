"""What really happened, by the forum's own log, and the checks of the daemon against that."""

import re
from collections import Counter

from daemon.books.ingest import ingest
from parsers.bbcode import without_tags
from rules.as_json import report
from rules.facts.actions import Announce, LastTurn
from rules.facts.messages import Message, Sent

PERSONAL = "Labas, ar ateisi šeštadienį į klubą?"
_ERA = 10**9
_NEXT_REPLY = re.compile(r"\n\n(?=\[b]\w+\[/b]: )")


class Witness:
    """Knows only the forum's log and what people did, and never learns from the daemon's books."""

    def __init__(self, club, turns, uncensored):
        self._club, self._uncensored = club, uncensored
        self._setup = setup = club.books.journal()[0]
        self._opening = [setup, LastTurn(at=setup.at, turn=turns)]
        self.approved = {}
        """The step of each text that the master has approved."""
        self.standings = set()
        """The texts that he has approved for the standings post."""
        self.moderated = {}
        """The words of a post's author, by its id and what a moderator put in their place."""
        self.forgotten = []
        """The spans of time that a restore took out of the daemon's database."""
        self.read_at_a_restore = set()
        """Mail that was read then. Restored books cannot know whether the master had read it."""
        self.by_hand = set()
        """The recipient and the text of each draft that the master sent himself."""
        self.wiped = []
        """The spans of time that the forum lost when it was put back."""

    def _log(self):
        """Each message that the forum accepted: its line of the log, and its own words."""
        for line in self._club.board.log("post", "merge", "mail"):
            text = (line.mail or line.post).text
            if line.kind == "merge":
                text = text.rpartition("\n\nSujungta ")[2].partition("\n")[2]
            yield line, self._uncensored.get(text, text)

    def transcript(self):
        """The campaign as the log has it. A message's number ends in its id, and always rises."""
        club, entries = self._club, list(self._opening)
        for line, text in self._log():
            if line.member_id != club.master:
                author = club.board.member(line.member_id).name
                kind, message = ("pm", line.mail) if line.mail else ("post", line.post)
                number = message.id + _ERA * sum(end < line.at for _, end in self.wiped)
                entries.append(Message(type=kind, id=number, at=line.at, author=author, text=text))
            elif step := self.approved.get(text):
                entries.append(Announce(do=step.do, at=line.at, neutral=step.neutral))
        return entries

    def said(self):
        """Each announcement and reply of the master's account: when, to whom, and the text."""
        club = self._club
        return [
            (line.at, line.mail and club.board.member(line.mail.owner_id).name, part)
            for line, text in self._log()
            if line.member_id == club.master and line.at > self._setup.at
            if text not in self.standings
            for part in ([text] if text in self.approved else _NEXT_REPLY.split(text))
        ]

    def was_wiped(self, ref):
        """Whether the forum lost a post with this one's id when it was put back."""
        wiped = (line for line in self._club.board.log("post") if _within(line.at, self.wiped))
        return int(ref.partition(":")[2]) % _ERA in {line.post.id for line in wiped}

    def check(self):
        club, transcript = self._club, self.transcript()
        books, truth = report(club.state), report(ingest(transcript).state)
        for each in (books, truth):
            each["review"] = [int(ref.partition(":")[2]) % _ERA for ref in each["review"]]
        assert books == truth, {k: (books[k], truth[k]) for k in books if books[k] != truth[k]}
        assert any(battle.status == "played" for battle in club.state.battles.values())
        written = [entry for entry in transcript if isinstance(entry, Message)]
        self._check_moves([message for message in written if message.text != PERSONAL])
        self._check_personal([message for message in written if message.text == PERSONAL])
        self._check_sending()
        self._check_standings()
        assert club.board.log("flood", "ban", "bounce") == []

    def _check_moves(self, moves):
        def summary(messages):
            return Counter(
                (m.type, m.id % _ERA, m.author, self._authors_words(m)) for m in messages
            )

        club = self._club
        stored = summary(m for m in club.messages("pm") + club.messages("post") if not m.official)
        assert not summary(moves) - stored, f"lost moves: {summary(moves) - stored}"
        assert not stored - summary(moves), f"doubled moves: {stored - summary(moves)}"

    def _authors_words(self, message):
        """A post may have been first seen with a moderator's words in place of its author's."""
        return self.moderated.get((message.id % _ERA, message.text), message.text)

    def _check_personal(self, letters):
        inbox = self._club.board.folder(self._club.master)
        excused = self.read_at_a_restore
        left = {
            mail.id: mail.read and mail not in excused for mail in inbox if mail.text == PERSONAL
        }
        kept = [letter.id % _ERA for letter in letters if not _within(letter.at, self.wiped)]
        assert left == dict.fromkeys(kept, False), f"personal mail: {left}, {kept}"

    def _check_standings(self):
        """The standings are edited in place, so there is never a second post of them."""
        shown = (
            self._uncensored.get(text, text)
            for post in self._club.posted()
            for text in re.split(r"\n\nSujungta .*\n", post.text)
        )
        assert sum(text in self.standings for text in shown) <= 1, "two standings posts"

    def _check_sending(self):
        """Each text is in the books as often as the forum took it, and no occasion had two.

        They may lack a reply that went out once, by hand or before a restore, and was outdated
        by the time that the daemon could look for it.
        """
        entries = [entry for entry in self._club.books.journal() if isinstance(entry, Sent)]
        keys = Counter(entry.key for entry in entries)
        assert set(keys.values()) == {1}, f"told twice: {keys.most_common(1)}"
        entries = [entry for entry in entries if not entry.key.startswith("standings:")]
        uncensored = {_words(shown): _words(text) for shown, text in self._uncensored.items()}
        sent = Counter((e.to, uncensored.get(_words(e.text), _words(e.text))) for e in entries)
        accepted = Counter((to, _words(text)) for _, to, text in self.said())
        assert not sent - accepted, f"never went out: {sent - accepted}"
        lost = {(to, _words(text)) for at, to, text in self.said() if _within(at, self.forgotten)}
        lost |= {(to, _words(text)) for to, text in self.by_hand}
        for said in accepted - sent:
            assert said in lost, f"not in the books, or sent twice: {said}"
            assert accepted[said] == 1, f"sent twice: {said}"


def _words(text):
    """A text without its tags, which one that was recovered from a page no longer has."""
    return " ".join(without_tags(text).split())


def _within(at, spans):
    return any(start <= at <= end for start, end in spans)
