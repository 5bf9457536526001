"""Recognises a draft on the forum, whether the daemon posted it or the master pasted it.

This is the only way in which a post comes to count as sent, so a crash, a lost answer and a
success all end alike. It runs inside a transaction, and asks the client nothing but `split` and
`shows`, which make no request.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial

from daemon.books.campaign import Books
from daemon.cycle.fetch.batch import OutboxCopy
from daemon.cycle.known.believable_times import SKEW, believable
from daemon.cycle.known.eras import forum_id
from daemon.cycle.known.posts import KnownPosts
from daemon.cycle.record.posts import Sighting
from daemon.drafts.delivery import mark_part_sent, mark_unsent, mark_unsure
from daemon.drafts.refresh import is_next
from daemon.drafts.standings import is_standings
from daemon.forum.protocol import Body, Forum
from db.drafts import LIVE, Draft, DraftVersion
from rules.facts.journal import Entry
from rules.facts.source import minute
from rules.facts.text import Translatable

_PAST_DRAFTS = 20
_DISTINCTIVE_LETTERS = 80
# A forum may go on to store a message after we have stopped waiting for its answer.
_GRACE = timedelta(minutes=3)


class DraftMatcher:
    """Finds the drafts in one batch of posts and outbox copies, and notes them as sent."""

    def __init__(self, books: Books, forum: Forum) -> None:
        self.entries: list[Entry] = []
        """What the journal is to gain for them, after the messages that came with them."""
        self.sent: list[Draft] = []
        self._books, self._forum, self._drafts = books, forum, books.store.drafts

    def match_post(self, seen: Sighting) -> bool:
        """Looks for drafts in a post of the master's, and returns whether its news is ours."""
        post, body = seen.post, seen.addition or seen.post.body
        # Of a post that was rewritten and not just added to, only what it did not say is new.
        old = None if seen.addition else seen.before
        sending = [draft for draft in self._drafts.having("sending") if draft.thread == post.thread]
        stored = [draft for draft in sending if draft.stored_as == forum_id(post.id)]
        # A new post holds all that was sent, but the forum may have cut a merged one short.
        certain = [] if seen.before else stored
        found = self._find(body, seen.at, certain=certain, old=old.text if old else "")
        for draft in found:
            if seen.before and draft.maybe_out and not self._shows_end(draft, body):
                mark_unsure(self._books, draft, _cut_short(post.id))
            else:
                self._posted(draft, seen)
        if found or stored or is_standings(self._books, body.whole):
            return True
        self._ask_if_reworded(sending, seen)
        return old.ours if old else self._was_sent(body)

    def match_copy(self, copy: OutboxCopy) -> None:
        """Looks for drafts in a new message of the account's outbox."""
        for draft in self._find(copy.body, copy.at, to=copy.to):
            self._went_out(draft, copy.at)

    def settle_missing(self, began: datetime) -> None:
        """Decides on the drafts that a whole poll, which `began` then, did not find."""
        for draft in self._drafts.having("sending"):
            if any(forum_id(known) == draft.stored_as for known in KnownPosts(self._books).first):
                mark_unsure(self._books, draft, _cut_short(draft.stored_as))
            elif draft.stored_as:
                # It was stored, and has been deleted already.
                self._went_out(draft, _tried(draft), draft.stored_as, merged=True)
            elif began < _tried(draft) + _GRACE:
                continue
            elif draft.to:
                # No copy proves nothing: the account may keep none, or he may have deleted it.
                problem = Translatable(
                    "The outbox has no copy. Ask {to} whether it came.", to=draft.to
                )
                mark_unsure(self._books, draft, problem)
            else:
                mark_unsent(self._books, draft, Translatable("The forum did not store it."))

    def _ask_if_reworded(self, sending: list[Draft], seen: Sighting) -> None:
        """Holds back the drafts that a post of ours may be, though it does not show their words."""
        problem = Translatable(
            "Post {post} was written meanwhile, in other words. Is it this draft?",
            post=seen.post.id,
        )
        for draft in sending:
            if draft.stored_as is None and seen.at >= _tried(draft) - SKEW:
                mark_unsure(self._books, draft, problem)

    def _posted(self, draft: Draft, seen: Sighting) -> None:
        post = seen.post
        draft = draft.but(url=draft.url or self._forum.post_url(post.thread, post.id))
        if not seen.before and (not seen.edited or self._shows(draft, seen.opening)):
            self._went_out(draft, seen.posted, post.id)
        else:
            self._went_out(draft, _merged_at(draft, seen), post.id, merged=True)

    def _went_out(
        self, draft: Draft, at: datetime, post: int | None = None, merged: bool = False
    ) -> None:
        draft, entries = mark_part_sent(self._books, draft, at, post, merged)
        self.entries += entries
        if entries:
            self.sent.append(draft)

    def _find(
        self,
        body: Body,
        at: datetime,
        to: str | None = None,
        certain: Iterable[Draft] = (),
        old: str = "",
    ) -> list[Draft]:
        """Returns the drafts that a message holds: those that are `certain`, and any others.

        The same words answer for only one draft, and the `old` words of a post for none.
        """
        found = list(certain)
        shown = [
            version
            for draft in self._candidates(to)
            if draft.status == "sending" or at >= draft.created - SKEW
            for version in self._versions(draft)
            if self._shows(version, body)
        ]
        for draft in sorted(shown, key=lambda d: (d.status != "sending", -len(d.text))):
            taken = Body("", whole="\n".join([old, *map(self._part, found)]))
            repeated = any(other.key == draft.key for other in found)
            part = self._part(draft)
            exactly = self._forum.shows(part, body, exactly=True)
            spent = self._forum.shows(part, taken, just_sent=draft.maybe_out, exactly=exactly)
            if not repeated and not spent:
                found.append(draft)
        return found

    def _candidates(self, to: str | None) -> Iterator[Draft]:
        """Yields the drafts that may turn up. He may have copied one just before it lapsed."""
        state = self._books.state()
        live = self._drafts.having(*LIVE)
        just_sent = {draft.key for draft in self.sent}
        for draft in (*live, *self._drafts.latest("lapsed", _PAST_DRAFTS)):
            due = is_next(draft.step, state) if draft.step else draft.key not in state.told
            if draft.to == to and draft.key not in just_sent and (due or draft.status != "lapsed"):
                yield draft

    def _versions(self, draft: Draft) -> Iterator[Draft]:
        """Yields the draft as each text that he may have copied, the likeliest first."""
        if draft.maybe_out or draft.parts_sent:
            yield draft
            return
        present = [
            DraftVersion(text=text, step=draft.step) for text in (draft.text, draft.generated)
        ]
        versions = [*present, *reversed(draft.earlier)]
        if draft.base != draft.generated:
            # His own words tell of the facts that he wrote them for.
            versions = [*draft.earlier, *present]
        for version in versions:
            edited = None if version.text == draft.generated else version.text
            parts = len(self._forum.split(version.text))
            yield draft.but(edited=edited, step=version.step, parts=parts)

    def _shows(self, draft: Draft, body: Body) -> bool:
        """Whether a body holds a draft's next part, allowing for the forum's censor."""
        part = self._part(draft)
        # A few words may stand in his own post by chance.
        telling = len(part) >= min(_DISTINCTIVE_LETTERS, len(body.whole) // 2)
        if not telling and draft.status != "sending":
            return False
        expected = draft.maybe_out or not self._names_another(part, body)
        shown_in = partial(self._forum.shows, part, just_sent=expected)
        if not shown_in(body):
            return False
        # What looks like the censor's work may be another text, word for word.
        return shown_in(body, exactly=True) or not any(
            self._forum.shows(other, body, exactly=True) and shown_in(Body("", whole=other))
            for other in self._known_parts(draft.to)
        )

    def _names_another(self, part: str, body: Body) -> bool:
        """Whether the body adds the name of a player or resource, which no censor would do."""
        state = self._books.state()
        names = (*state.players, state.red_hand, *state.pack.catalogue)
        return any(name in body.whole and name not in part for name in names)

    def _shows_end(self, draft: Draft, body: Body) -> bool:
        """Whether a draft's last words are there. A cut could otherwise pass for the censor's."""
        part = self._part(draft)
        ending = " ".join(part.split()[-2:])
        tail = Body("", whole=body.whole[-2 * len(ending) :])
        return self._forum.shows(part, body) or self._forum.shows(ending, tail)

    def _known_parts(self, to: str | None) -> set[str]:
        """Returns the parts of every version of the recent drafts for a recipient, or for posts."""
        drafts = [*self._candidates(to), *self._drafts.latest("sent", _PAST_DRAFTS)]
        return {
            part
            for draft in drafts
            if draft.to == to
            for text in (draft.text, draft.generated, *(old.text for old in draft.earlier))
            for part in self._forum.split(text)
        }

    def _was_sent(self, body: Body) -> bool:
        """Whether the words are those of a draft that already counts as sent.

        He may have said that it went out before a poll could see it.
        """
        sent = self._drafts.latest("sent", _PAST_DRAFTS)
        return any(self._shows(draft.but(parts_sent=0), body) for draft in sent if draft.thread)

    def _part(self, draft: Draft) -> str:
        return next_part(self._forum, draft)


def next_part(forum: Forum, draft: Draft) -> str:
    """Returns the first part of a draft that is not out yet. Most drafts are one part."""
    return "".join(forum.split(draft.text)[draft.parts_sent : draft.parts_sent + 1])


def _merged_at(draft: Draft, seen: Sighting) -> datetime:
    """Returns when a draft went out that the forum merged into an older post.

    Players may have answered it since, so it cannot count from first sight as a move does.
    """
    if draft.status == "sending":
        return _tried(draft)
    noticed = believable(seen.post.edited_at, seen.at)
    return noticed if noticed and minute(noticed) >= minute(draft.created) else seen.at


def _tried(draft: Draft) -> datetime:
    return draft.tried_at or draft.created


def _cut_short(post: int | None) -> str:
    return Translatable(
        "The forum merged it into post {post}, which does not show all of its words: a post that "
        "grows too long is cut. Delete what is there of it, and say that it did not go out.",
        post=post,
    )
