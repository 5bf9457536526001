"""Posting and sending through the board's own forms, and telling what came of it by its markup."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from daemon.forum.common import failures
from daemon.forum.common.likeness import shows
from daemon.forum.common.site import Fields, PageView
from daemon.forum.errors import ForumError, OvertakenError, QueuedError, RefusedError, TryLaterError
from daemon.forum.http.web import SiteResponse
from daemon.forum.phpbb import text as texts
from daemon.forum.phpbb.account import Account
from daemon.forum.phpbb.mail import Folders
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
    """An account's writing to a board, as `Sends` describes it."""

    def __init__(self, site: Site, account: Account, threads: Threads, folders: Folders) -> None:
        self._site, self._account, self._pacing = site, account, account.pacing
        self._threads, self._folders = threads, folders

    def split(self, text: str) -> list[str]:
        return texts.split(text)

    def post(self, thread: int, text: str) -> int:
        self._account.require_ready("post")
        self._require_none_queued(self._threads.tail(thread), text)
        view, form = self.reply_form(thread)
        if self._threads.is_news(thread, _last_post(form)):
            raise self._overtaken(thread)
        response = self._account.send("post", view, form, self._fields(form, text))
        if stored := _STORED_POST.search(response.form_redirect or ""):
            self._pacing.note_own(int(stored[1]))
            self._threads.note_read(thread, int(stored[1]))
            return int(stored[1])
        page = self._answer("post", response)
        if _is_queued(response, page):
            raise QueuedError(_QUEUED)
        if announcement(page):
            raise failures.locked(thread, complaint(page))
        if again := page.form_with(_LAST_POST):
            # It shows the posts that came meanwhile, and no complaint.
            latest = _last_post(again)
            if latest != _last_post(form) and self._threads.is_news(thread, latest):
                raise self._overtaken(thread)
            raise self._refusal(page)
        raise failures.unknown_outcome()

    def edit(self, thread: int, post_id: int, text: str) -> None:
        self._account.require_ready("post")
        # A moderator is offered the form for anybody's post.
        shown = self._account.get(self._threads.post_url(thread, post_id).partition("#")[0])
        post = next((each for each in shown.page.messages if each.id == post_id), None)
        if not shown.is_thread(thread) or post is None or post.author.id != self._account.id:
            raise failures.not_our_post(thread, post_id)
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
        response = self._account.send("post", view, form, self._fields(form, text))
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
        raise failures.unknown_outcome()

    def send_mail(self, recipient: int, subject: str, text: str) -> None:
        self._account.require_ready("pm")
        subject = texts.subject_line(subject, self._site.charset)
        address = f"address_list[u][{recipient}]"
        view, form = self._folders.compose_form()
        fields = {**self._fields(form, text), "subject": subject, address: "to"}
        response = self._account.send("pm", view, form, fields)
        page = self._answer("pm", response)
        if notice := announcement(page):
            copies = (query(link).get("p", "") for link in notice.links)
            if not (copy := next(filter(str.isdecimal, copies), None)):
                raise _not_taken(page)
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
            raise failures.unknown_outcome()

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
            raise failures.locked(thread, complaint(view.page))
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

    def _answer(self, channel: Channel, response: SiteResponse) -> Page:
        """Reads the page that answers a form, or raises where it does not tell what happened."""
        view = None
        with suppress(ForumError):
            view = None if response.location else self._site.view(response)
        if view is None:
            raise failures.unknown_outcome()
        if not self._account.survived(view):
            raise TryLaterError(
                Translatable("The forum did not take the message, as the login had just expired."),
                self._pacing.ready_at(channel),
            )
        return view.page

    def _refusal(self, page: Page) -> ForumError:
        """Returns the error for a form that came back.

        The forum tells why only in words, but in any language a limit that is passed has a number.
        """
        if any(map(str.isdigit, complaint(page))):
            return _not_taken(page)
        return self._pacing.refused(complaint(page))

    def _overtaken(self, thread: int) -> OvertakenError:
        return OvertakenError(
            Translatable("Thread {thread} has a new post, which is read first.", thread=thread),
            self._site.clock.now(),
        )


def _is_queued(response: SiteResponse, page: Page) -> bool:
    """Tells the notice of a post that awaits approval from a refusal, which offers no way on."""
    notice = announcement(page)
    return bool(notice and notice.links) and response.status < 400


def _last_post(form: Form) -> int:
    stated = form.hidden.get(_LAST_POST, "")
    return int(stated) if stated.isdecimal() else 0


def _not_taken(page: Page) -> RefusedError:
    return RefusedError(
        Translatable("The forum did not take the message.{complaint}", complaint=complaint(page))
    )
