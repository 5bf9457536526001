"""Posting and sending through the board's own forms, and telling what came of it by its markup."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from daemon.forum.common.likeness import shows
from daemon.forum.common.site import Fields, PageView
from daemon.forum.errors import (
    ForumError,
    LockedError,
    OutcomeUnknownError,
    OvertakenError,
    QueuedError,
    RefusedError,
    TryLaterError,
)
from daemon.forum.http.pacing import Pacing
from daemon.forum.http.web import SiteResponse
from daemon.forum.phpbb import text as texts
from daemon.forum.phpbb.account import Account
from daemon.forum.phpbb.mail import Mail
from daemon.forum.phpbb.site import Site, announcement, complaint
from daemon.forum.phpbb.threads import Threads
from daemon.forum.protocol import Channel
from daemon.forum.urls import query
from parsers.pages.model import Form, Page
from rules.facts.text import Translatable

_LAST_POST = "topic_cur_post_id"
_STORED_POST = re.compile(r"#p([0-9]{1,10})$")
_QUEUED = Translatable("The forum has stored it, but shows it only once a moderator approves it.")
# Players' text stays as they typed it. 3.2.2 drops mail that comes too soon after `lastclick`.
_AS_TYPED = {"disable_smilies": "1", "disable_magic_url": "1", "lastclick": "0", "post": "1"}
# Leaving one of these out would change it: a moderator's reply would unlock the thread.
_KEPT = ("subject", "icon", "topic_type", "topic_time_limit", "edit_reason")
_KEPT_TICKS = ("notify", "lock_topic", "lock_post")


class Sending:
    def __init__(
        self, site: Site, account: Account, threads: Threads, mail: Mail, pacing: Pacing
    ) -> None:
        self._site = site
        self._account = account
        self._threads = threads
        self._mail = mail
        self._pacing = pacing

    def post(self, thread: int, text: str) -> int:
        self._account.require()
        self._pacing.check("post")
        self._require_none_queued(self._threads.tail(thread), text)
        view, form = self.reply_form(thread)
        if self._threads.is_news(thread, _last_post(form)):
            raise self._overtaken(thread)
        response = self._submit("post", view, form, self._fields(form, text))
        if stored := _STORED_POST.search(response.form_redirect or ""):
            self._pacing.note_own(int(stored[1]))
            self._threads.note_read(thread, int(stored[1]))
            return int(stored[1])
        page = self._answer("post", response)
        if announcement(page):
            raise QueuedError(_QUEUED) if _is_queued(response, page) else _locked(thread, page)
        if again := page.form_with(_LAST_POST):
            # It shows the posts that came meanwhile, and no complaint.
            if _last_post(again) != _last_post(form) and self._threads.is_news(
                thread, _last_post(again)
            ):
                raise self._overtaken(thread)
            raise self._refusal(page)
        raise _unknown()

    def edit(self, thread: int, post_id: int, text: str) -> None:
        self._account.require()
        self._pacing.check("post")
        # A moderator is offered the form for anybody's post.
        shown = self._account.get(self._threads.url(post_id).partition("#")[0])
        post = next((each for each in shown.page.messages if each.id == post_id), None)
        if not shown.is_thread(thread) or post is None or post.author.id != self._account.id:
            raise RefusedError(
                Translatable(
                    "Thread {thread} has no post {post_id} of this account's.",
                    thread=thread,
                    post_id=post_id,
                )
            )
        address = f"posting.php?mode=edit&f={self._threads.section_of(thread) or 0}&p={post_id}"
        view = self._account.get(urljoin(self._site.web.root, address))
        if not (form := view.page.form_with("message")):
            raise RefusedError(
                Translatable(
                    "Post {post_id} may no longer be edited.{complaint}",
                    post_id=post_id,
                    complaint=complaint(view.page),
                )
            )
        response = self._submit("post", view, form, self._fields(form, text))
        if _STORED_POST.search(response.form_redirect or ""):
            return
        page = self._answer("post", response)
        if _is_queued(response, page):
            raise QueuedError(_QUEUED)
        if announcement(page) or page.form_with("message"):
            raise RefusedError(
                Translatable(
                    "The forum did not take the edit.{complaint}", complaint=complaint(page)
                )
            )
        raise _unknown()

    def send_mail(self, recipient: int, subject: str, text: str) -> None:
        self._account.require()
        self._pacing.check("pm")
        subject, address = (
            texts.subject_line(subject, self._site.charset),
            f"address_list[u][{recipient}]",
        )
        view, form = self._mail.compose_form()
        fields = {**self._fields(form, text), "subject": subject, address: "to"}
        response = self._submit("pm", view, form, fields)
        page = self._answer("pm", response)
        if notice := announcement(page):
            copies = (query(link).get("p", "") for link in notice.links)
            if not (copy := next(filter(str.isdecimal, copies), None)):
                raise RefusedError(
                    Translatable(
                        "The forum did not take the message.{complaint}", complaint=complaint(page)
                    )
                )
            self._pacing.note_own(int(copy), "pm")
        elif again := page.form_with("message"):
            if address not in again.hidden:
                raise RefusedError(
                    Translatable(
                        "Account {recipient} takes no mail.{complaint}",
                        recipient=recipient,
                        complaint=complaint(page),
                    )
                )
            raise self._refusal(page)
        else:
            raise _unknown()

    def reply_form(self, thread: int) -> tuple[PageView, Form]:
        """Fetches the form that answers in a thread."""

        def fits(view: PageView) -> bool:
            is_refused = announcement(view.page) and view.status != 404
            return bool(view.page.form_with(_LAST_POST) or is_refused)

        section = self._threads.section_of(thread)
        view = self._account.find("reply", fits, thread=thread, section=section)
        if form := view.page.form_with(_LAST_POST):
            return view, form
        if announcement(view.page):
            raise _locked(thread, view.page)
        raise view.unreadable(Translatable("it has no form to write in"))

    def _require_none_queued(self, tail: PageView, text: str) -> None:
        """Refuses a text that already awaits approval, as after an answer that was lost."""
        for post in tail.page.queued:
            is_ours = post.author.id == self._account.id
            if is_ours and post.body and shows(text, post.body, self._site.charset):
                raise QueuedError(_QUEUED)

    def _fields(self, form: Form, text: str) -> Fields:
        # The form offers to switch BBCode off only where it is on.
        has_bbcode = "disable_bbcode" in form.controls
        message = texts.body(text, self._site.charset, has_bbcode=has_bbcode)
        kept = {name: form.values[name] for name in _KEPT if name in form.values}
        ticked = {name: "on" for name in _KEPT_TICKS if name in form.values}
        return {**kept, **ticked, "message": message, **_AS_TYPED}

    def _submit(self, channel: Channel, view: PageView, form: Form, fields: Fields) -> SiteResponse:
        self._site.let_form_age()
        with self._pacing.sending(channel):
            return self._site.submit(view, form, fields, stores=True)

    def _answer(self, channel: Channel, response: SiteResponse) -> Page:
        """Reads the page that answers a form, or raises where it does not tell what happened."""
        page = None
        with suppress(ForumError):
            page = None if response.location else self._site.read(response)
        if page is None:
            raise _unknown()
        if not self._account.survived(page):
            raise TryLaterError(
                Translatable("The forum did not take the message, as the login had just expired."),
                self._pacing.ready_at(channel),
            )
        return page

    def _refusal(self, page: Page) -> ForumError:
        """Returns the error for a form that came back.

        The forum tells why only in words, but in any language a limit that is passed has a number.
        """
        if any(map(str.isdigit, complaint(page))):
            return RefusedError(
                Translatable(
                    "The forum did not take the message.{complaint}", complaint=complaint(page)
                )
            )
        return self._pacing.refused(complaint(page))

    def _overtaken(self, thread: int) -> OvertakenError:
        return OvertakenError(
            Translatable("Thread {thread} has a new post, which is read first.", thread=thread),
            self._site.web.clock.now(),
        )


def _is_queued(response: SiteResponse, page: Page) -> bool:
    """Tells the notice of a post that awaits approval from a refusal, which offers no way on."""
    notice = announcement(page)
    return bool(notice and notice.links) and response.status < 400


def _last_post(form: Form) -> int:
    stated = form.hidden.get(_LAST_POST, "")
    return int(stated) if stated.isdecimal() else 0


def _locked(thread: int, page: Page) -> LockedError:
    return LockedError(
        Translatable(
            "Thread {thread} is locked, or this account may not reply in it.{complaint}",
            thread=thread,
            complaint=complaint(page),
        )
    )


def _unknown() -> OutcomeUnknownError:
    return OutcomeUnknownError(
        Translatable("The forum's answer does not tell whether it stored the message.")
    )
