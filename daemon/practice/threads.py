"""Sections, threads and posts."""

from bisect import bisect_left, insort
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from operator import attrgetter

from daemon.practice.accounts import Accounts
from daemon.practice.records import (
    BODY_BYTES,
    SUBJECT_BYTES,
    Ids,
    LogLine,
    Post,
    RefusedError,
    Section,
    SiteSettings,
    Thread,
    as_stored,
)
from daemon.system.clock import Clock

_UNMARKED_EDIT = timedelta(minutes=5)


class EmptyError(RefusedError):
    """There is no text to post."""


class Threads(Accounts):
    def __init__(self, clock: Clock, settings: SiteSettings | None = None) -> None:
        super().__init__(clock, settings)
        self._sections: dict[int, Section] = {}
        self._threads: dict[int, Thread] = {}
        self._posts: dict[int, Post] = {}
        self._in_thread: dict[int, list[Post]] = {}
        self._by_author: defaultdict[int, list[int]] = defaultdict(list)
        # The ids start far apart, so that a client that takes one kind for another fails at once.
        self._section_ids = Ids(51)
        self._thread_ids = Ids(1101)
        self._post_ids = Ids(10001)

    def add_section(self, title: str, *, members_only: bool = False) -> Section:
        with self.lock:
            section = Section(next(self._section_ids), title, members_only)
            self._sections[section.id] = section
            return section

    def sections(self) -> list[Section]:
        with self.lock:
            return list(self._sections.values())

    def section(self, section_id: int) -> Section:
        with self.lock:
            if section_id not in self._sections:
                raise RefusedError(f"The practice forum has no section {section_id}.")
            return self._sections[section_id]

    def add_thread(self, section_id: int, author_id: int, title: str, text: str) -> Thread:
        """Starts a thread with its first post.

        This sets the scene, so flood control does not refuse it. It does start the timer.
        """
        with self.lock:
            section, author, text = self.section(section_id), self._active(author_id), _body(text)
            title = as_stored(title, SUBJECT_BYTES)
            thread = Thread(next(self._thread_ids), section.id, title, author.id, self.now())
            self._threads[thread.id] = thread
            self._in_thread[thread.id] = []
            self._append(Post(next(self._post_ids), thread.id, author.id, self.now(), text))
            return thread

    def threads(self, section_id: int) -> list[Thread]:
        """Lists a section's threads, the most recently active first."""
        with self.lock:
            threads = [t for t in self._threads.values() if t.section_id == section_id]
        return sorted(threads, key=attrgetter("last_at"), reverse=True)

    def thread(self, thread_id: int) -> Thread:
        with self.lock:
            if thread_id not in self._threads:
                raise RefusedError(f"The practice forum has no thread {thread_id}.")
            return self._threads[thread_id]

    def lock_thread(self, thread_id: int, locked: bool = True) -> None:
        with self.lock:
            self._threads[thread_id] = replace(self.thread(thread_id), locked=locked)

    def count_view(self, thread_id: int) -> None:
        with self.lock:
            thread = self.thread(thread_id)
            self._threads[thread_id] = replace(thread, views=thread.views + 1)

    def posts(self, thread_id: int) -> list[Post]:
        """Lists a thread's posts as they stand now, oldest first."""
        with self.lock:
            return list(self._in_thread[self.thread(thread_id).id])

    def get_post(self, post_id: int) -> Post:
        with self.lock:
            if post_id not in self._posts:
                raise RefusedError(f"The practice forum has no post {post_id}.")
            return self._posts[post_id]

    def post_count(self, member_id: int) -> int:
        with self.lock:
            return len(self._by_author[member_id])

    def wait_to_post(self, member_id: int) -> float:
        """Seconds until flood control lets him post."""
        with self.lock:
            own = self._by_author[member_id]
            if not own or self.member(member_id).role != "member":
                return 0
            return self._wait_after(self._posts[own[-1]].at)

    def post(
        self,
        thread_id: int,
        author_id: int,
        text: str,
        *,
        smileys: bool = True,
        signed: bool = True,
    ) -> Post:
        """Adds a reply. With `merge_posts`, one that follows its author's own post joins it."""
        with self.lock:
            author = self._active(author_id)
            if self.thread(thread_id).locked:
                raise RefusedError(f"Thread {thread_id} is locked.")
            text = _body(text)
            self._control_flood(author, self.wait_to_post(author_id))
            last = self._in_thread[thread_id][-1]
            if self.settings.merge_posts and last.author_id == author_id:
                return self._merge(replace(last, smileys=smileys, signed=signed), text)
            post_id = next(self._post_ids)
            return self._append(
                Post(post_id, thread_id, author_id, self.now(), text, smileys, signed)
            )

    def edit(
        self,
        post_id: int,
        text: str,
        *,
        editor_id: int | None = None,
        hide_notice: bool = False,
        smileys: bool | None = None,
        signed: bool | None = None,
    ) -> Post:
        """Changes a post's text, as its author unless `editor_id` is given.

        A thread's last post gets no notice of an edit in its first five minutes.
        """
        with self.lock:
            old = self.get_post(post_id)
            editor = self._active(editor_id or old.author_id)
            is_last = self._in_thread[old.thread_id][-1].id == post_id
            unmarked = hide_notice or (is_last and self.now() - old.at < _UNMARKED_EDIT)
            post = replace(
                old,
                text=_body(text),
                smileys=old.smileys if smileys is None else smileys,
                signed=old.signed if signed is None else signed,
                edited_at=None if unmarked else self.now(),
                editor_id=editor.id,
            )
            self._store(post)
            if is_last and not unmarked:
                self._bump(post.thread_id)
            self._log.append(LogLine("edit", self.now(), editor.id, post))
            return post

    def delete(self, post_id: int) -> None:
        """Deletes a post without a trace, and its thread too if it was the only one."""
        with self.lock:
            post = self.get_post(post_id)
            self._take_out(post)
            self._by_author[post.author_id].remove(post_id)
            del self._posts[post_id]
            self._log.append(LogLine("delete", self.now(), post.author_id, post))

    def move(self, post_id: int, thread_id: int) -> Post:
        """Moves a post to another thread, as a moderator does. It keeps its id and its time."""
        with self.lock:
            old, thread = self.get_post(post_id), self.thread(thread_id)
            post = self._posts[post_id] = replace(old, thread_id=thread_id)
            insort(self._in_thread[thread_id], post, key=attrgetter("id"))
            self._threads[thread_id] = replace(thread, last_at=max(thread.last_at, post.at))
            self._take_out(old)
            return post

    def _take_out(self, post: Post) -> None:
        posts = self._in_thread[post.thread_id]
        posts.remove(post)
        if not posts:
            del self._threads[post.thread_id], self._in_thread[post.thread_id]
        elif posts[-1].id < post.id:
            thread = self._threads[post.thread_id]
            self._threads[thread.id] = replace(thread, last_at=posts[-1].at)

    def _append(self, post: Post) -> Post:
        self._posts[post.id] = post
        self._in_thread[post.thread_id].append(post)
        self._by_author[post.author_id].append(post.id)
        self._bump(post.thread_id)
        self._log.append(LogLine("post", post.at, post.author_id, post))
        return post

    def _merge(self, last: Post, text: str) -> Post:
        marker = f"Sujungta {self.show_time(self.now(), self.settings.long_date)}:"
        text = _body(f"{last.text}\n\n{marker}\n{text}")
        post = replace(last, text=text, edited_at=self.now(), editor_id=last.author_id)
        self._store(post)
        self._bump(post.thread_id)
        self._log.append(LogLine("merge", self.now(), post.author_id, post))
        return post

    def _store(self, post: Post) -> None:
        posts = self._in_thread[post.thread_id]
        posts[bisect_left(posts, post.id, key=attrgetter("id"))] = post
        self._posts[post.id] = post

    def _bump(self, thread_id: int) -> None:
        self._threads[thread_id] = replace(self._threads[thread_id], last_at=self.now())


def _body(text: str) -> str:
    if body := as_stored(text, BODY_BYTES):
        return body
    raise EmptyError("A post needs some text.")
