"""Posting and sending through the site's own forms, and finding out what came of it.

An answer whose meaning is known proves success or refusal. Any other is settled by looking.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from daemon.forum.common import failures
from daemon.forum.common.likeness import shows
from daemon.forum.common.site import PageView
from daemon.forum.errors import ForumError, RecipientFullError, RefusedError, TryLaterError
from daemon.forum.http.web import SiteResponse
from daemon.forum.phpfusion import text as texts
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.mail import Folders
from daemon.forum.phpfusion.site import Site, reply_form_of
from daemon.forum.phpfusion.threads import Threads
from daemon.forum.protocol import Channel
from daemon.forum.urls import query, without
from parsers.pages.address import numbers, words
from parsers.pages.model import Form, Notice
from parsers.pages.phpfusion.links import edits
from rules.facts.text import Translatable

T = TypeVar("T")

_EMPTY_POST = "3"
_KEPT_IN_AN_EDIT = ("subject", "thread_subject", "edit_reason", "post_editreason")


class Sending:
    """An account's writing to a site, as `Sends` describes it."""

    def __init__(self, site: Site, account: Account, threads: Threads, folders: Folders) -> None:
        self._site, self._account, self._pacing = site, account, account.pacing
        self._threads, self._folders = threads, folders

    def split(self, text: str) -> list[str]:
        return texts.split(text, self._site.charset)

    def post(self, thread: int, text: str) -> int:
        self._account.require_ready("post")
        before = self._threads.tail(thread)
        view, form = self.reply_form(thread, before)
        self._pacing.check("post")
        text = texts.body(text, self._site.charset)
        if "post_reply" in form.controls:
            # Despite its name, `post_smileys` turns them off.
            fields = {"post_message": text, "post_reply": "1", "post_smileys": "1"}
        else:
            fields = {"message": text, "postreply": "1", "disable_smileys": "1"}
        response = self._account.send("post", view, form, fields)
        post_id = self._posted(thread, response)
        if post_id:
            self._follow(response)
        else:
            post_id = self._settle(response, lambda: self._new_post(thread, text, before))
        self._pacing.note_own(post_id)
        return post_id

    def edit(self, thread: int, post_id: int, text: str) -> None:
        self._account.require_ready("post")
        text = texts.body(text, self._site.charset)
        view, form = self._edit_form(thread, post_id)
        self._pacing.check("post")
        # Only these are sent: the same form deletes the post if its `delete` box has any value.
        if "post_edit" in form.controls:
            fields = {"post_message": text, "post_edit": "1", "post_smileys": "1"}
        else:
            fields = {"message": text, "savechanges": "1", "disable_smileys": "1"}
        fields |= {name: form.values[name] for name in _KEPT_IN_AN_EDIT if name in form.values}
        hidden = {name: value for name, value in form.hidden.items() if "delete" not in name}
        response = self._account.send("post", view, replace(form, hidden=hidden), fields)
        if self._form_again(response, "post_edit"):
            raise self._pacing.refused()
        self._settle(response, lambda: self._is_shown(thread, post_id, text))

    def send_mail(self, recipient: int, subject: str, text: str) -> None:
        self._account.require_ready("pm")
        subject = texts.subject_line(subject, self._site.charset)
        text = texts.body(text, self._site.charset)
        # Before 9, each of these looks exactly like success.
        if subject in ("", "0"):
            raise RefusedError(Translatable("A private message needs a subject."))
        if recipient == self._account.id:
            raise RefusedError(
                Translatable("The forum delivers no private message to its own sender.")
            )
        earlier = {row.id for row in self._folders.mail("outbox").rows}
        view, form = self._folders.compose_form()
        # Last, since mail that has come by now has started the forum's timer.
        self._folders.mail("inbox")
        self._pacing.check("pm")
        button = "send_pm" if "send_pm" in form.controls else "send_message"
        fields = {"msg_send": str(recipient), "subject": subject, "message": text, button: "1"}
        response = self._account.send("pm", view, form, fields | {"chk_disablesmileys": "y"})
        if not self._mailed(recipient, response):
            self._settle(response, lambda: self._new_copy(text, earlier))

    def reply_form(self, thread: int, tail: PageView) -> tuple[PageView, Form]:
        """Finds the form that answers in a thread: on its last page, or behind its reply button."""
        self._account.require()
        if form := reply_form_of(tail):
            return tail, form
        about = tail.page.thread
        if (about and about.can_reply) or self._site.addresses.is_given("reply"):
            section = self._threads.section_of(thread)
            view = self._account.find("reply", reply_form_of, thread=thread, section=section)
            if form := reply_form_of(view):
                return view, form
            # On 9 a moderator has the button in a locked thread too, and is then sent away.
            if not view.redirected:
                raise view.unreadable(Translatable("it has no form to write in"))
        raise failures.locked(thread)

    def _edit_form(self, thread: int, post_id: int) -> tuple[PageView, Form]:
        """Opens the form behind the edit button of one of the account's own posts."""
        page, post = self._threads.find_post(thread, post_id)
        self._account.require()
        if post is None or post.author.id != self._account.id:
            raise failures.not_our_post(thread, post_id)
        if link := self._site.link(page, post.edit_address):
            view = self._account.get(link)
            form = view.page.form_with("savechanges") or view.page.form_with("post_edit")
            if form and edits(form.action or link, post_id):
                return view, form
        raise RefusedError(
            Translatable(
                "The forum does not let this account edit post {post_id}.", post_id=post_id
            )
        )

    def _posted(self, thread: int, response: SiteResponse) -> int | None:
        """Returns the post's id if the response proves it stored, and raises a proven refusal."""
        target, addresses = self._site.sent_on_to(response), self._site.addresses
        if target is None:
            # Only flood control gives 9 a reason to name, as the text is known to be sound.
            if (complaints := self._form_again(response, "post_reply")) is not None:
                raise self._pacing.refused() if complaints else self._turned_away("post")
            return None
        answer = query(target)
        post_id = next(iter(numbers(answer.get("post_id", ""))), None)
        if post_id == 0 or (answer.get("post"), answer.get("error")) == ("reply", _EMPTY_POST):
            raise RefusedError(
                Translatable("The forum did not store the post: its database refused the text.")
            )
        if addresses.leads_to(target, "section", section=self._threads.section_of(thread)):
            raise self._pacing.refused()
        if self._sends_away(target):
            # This raises if the login has gone or the thread is locked, which says more.
            self.reply_form(thread, self._threads.tail(thread))
            raise self._turned_away("post")
        return post_id

    def _mailed(self, recipient: int, response: SiteResponse) -> bool:
        """Tells whether the response proves the mail delivered, and raises a proven refusal."""
        target = self._site.sent_on_to(response)
        if target is None:
            if (complaints := self._form_again(response, "send_pm")) is not None:
                raise self._mail_refusal(recipient, complaints)
            return False
        if self._site.addresses.leads_to(target, "inbox", "mailbox"):
            return True
        if self._sends_away(target):
            self._folders.mail("inbox")
            raise self._turned_away("pm")
        added = self._added_to_inbox(target)
        if "flood" in added:
            raise self._pacing.refused()
        if "noresult" in added:
            raise RefusedError(
                Translatable("The forum has no account {recipient}.", recipient=recipient)
            )
        if [word for word in added if word.isdigit()] == ["2"]:
            raise RecipientFullError(
                Translatable("The inbox of account {recipient} is full.", recipient=recipient)
            )
        return False

    def _added_to_inbox(self, target: str) -> list[str]:
        """Returns the words that a redirect adds to the inbox's address.

        Before 9 a refusal leads to the inbox too, with its code somewhere in the address.
        """
        spelt, inbox = words(target), words(next(iter(self._site.addresses.of("inbox"))))
        if "inbox" not in spelt and not set(inbox) <= set(spelt):
            return []
        return list((Counter(spelt) - Counter(inbox)).elements())

    def _mail_refusal(self, recipient: int, complaints: list[Notice]) -> ForumError:
        """Returns the error that fits the forum's complaints about a private message.

        Version 9 tells only in words, but in any language only a flood's name a time.
        """
        if not complaints:
            return self._turned_away("pm")
        if any(notice.timed or any(map(str.isdigit, notice.text)) for notice in complaints):
            return self._pacing.refused()
        return RecipientFullError(
            Translatable(
                "The inbox of account {recipient} is full, or the account is gone. The forum "
                "says: {text}",
                recipient=recipient,
                text=complaints[0].text[:200],
            )
        )

    def _settle(self, response: SiteResponse, look: Callable[[], T | None]) -> T:
        """Looks for the message after an answer that says nothing known.

        That may be a flood refusal under a new address, so sending pauses unless it is found.
        """
        self._pacing.pause()
        self._follow(response)
        with suppress(ForumError):
            if found := look():
                self._pacing.resume()
                return found
        raise failures.unknown_outcome()

    def _follow(self, response: SiteResponse) -> None:
        """Goes where a browser would. The page after a post e-mails those who track the thread."""
        with suppress(ForumError):
            if target := self._site.sent_on_to(response):
                self._site.get(self._site.web.redirect_target(response, target))

    def _new_post(self, thread: int, text: str, before: PageView) -> int | None:
        """Finds our post with this text that is new since `before`, or has been merged into."""
        old = {message.id: message.body for message in before.page.messages}
        return next(
            (
                post.id
                for post in self._threads.tail(thread).page.messages
                if post.author.id == self._account.id
                and post.id >= max(old)
                and post.body
                and post.body != old.get(post.id)
                and shows(text, post.body, self._site.charset, just_sent=True)
            ),
            None,
        )

    def _is_shown(self, thread: int, post_id: int, text: str) -> bool:
        post = self._threads.find_post(thread, post_id)[1]
        return bool(post and post.body and shows(text, post.body, self._site.charset))

    def _new_copy(self, text: str, earlier: set[int]) -> bool:
        new = (row.id for row in self._folders.mail("outbox").rows if row.id not in earlier)
        bodies = (self._folders.open_mail("outbox", copy).body for copy in new)
        return any(shows(text, body, self._site.charset) for body in bodies)

    def _sends_away(self, target: str) -> bool:
        """Tells whether an address is where the forum sends one who may not write."""
        return self._site.addresses.leads_to(without(target, "error"), "front", "index", "login")

    def _form_again(self, response: SiteResponse, control: str) -> list[Notice] | None:
        """Returns the complaints above the form, if it came back: version 9's way to refuse."""
        with suppress(ForumError):
            if (page := self._site.read_answer(response)) and page.form_with(control):
                return [notice for notice in page.notices if notice.level in ("warning", "danger")]
        return None

    def _turned_away(self, channel: Channel) -> TryLaterError:
        return TryLaterError(
            Translatable(
                "The forum did not take the message, as the login or its form had just expired."
            ),
            self._pacing.ready_at(channel),
        )
