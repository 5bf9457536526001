"""Posting and sending through the site's own forms, and finding out what came of it.

An answer whose meaning is known proves success or refusal. Any other is settled by looking.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from daemon.forum.common.likeness import shows
from daemon.forum.common.site import Fields, PageView
from daemon.forum.common.text import for_forum
from daemon.forum.errors import (
    ForumError,
    OutcomeUnknownError,
    RecipientFullError,
    RefusedError,
    TryLaterError,
)
from daemon.forum.http.pacing import Pacing
from daemon.forum.http.web import SiteResponse
from daemon.forum.phpfusion import text as texts
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.mail import Mail
from daemon.forum.phpfusion.site import Site
from daemon.forum.phpfusion.threads import Threads
from daemon.forum.protocol import Channel
from daemon.forum.urls import query, without
from parsers.pages.address import numbers, words
from parsers.pages.model import Form, Notice
from rules.facts.text import Translatable

T = TypeVar("T")

_EMPTY_POST = "3"
_KEPT_IN_AN_EDIT = ("subject", "thread_subject", "edit_reason", "post_editreason")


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
        before = self._threads.tail(thread)
        view, form = self._threads.reply_form(thread, before)
        self._pacing.check("post")
        text = self._body(text)
        if "post_reply" in form.controls:
            # Despite its name, `post_smileys` turns them off.
            fields = {"post_message": text, "post_reply": "1", "post_smileys": "1"}
        else:
            fields = {"message": text, "postreply": "1", "disable_smileys": "1"}
        response = self._submit("post", view, form, fields)
        post_id = self._posted(thread, response)
        if post_id:
            self._follow(response)
        else:
            post_id = self._settle(response, lambda: self._new_post(thread, text, before))
        self._pacing.note_own(post_id)
        return post_id

    def edit(self, thread: int, post_id: int, text: str) -> None:
        self._account.require()
        self._pacing.check("post")
        text = self._body(text)
        view, form = self._threads.edit_form(thread, post_id)
        self._pacing.check("post")
        # Only these are sent: the same form deletes the post if its `delete` box has any value.
        if "post_edit" in form.controls:
            fields = {"post_message": text, "post_edit": "1", "post_smileys": "1"}
        else:
            fields = {"message": text, "savechanges": "1", "disable_smileys": "1"}
        fields |= {name: form.values[name] for name in _KEPT_IN_AN_EDIT if name in form.values}
        hidden = {name: value for name, value in form.hidden.items() if "delete" not in name}
        response = self._submit("post", view, replace(form, hidden=hidden), fields)
        if self._form_again(response, "post_edit"):
            raise self._pacing.refused()
        self._settle(response, lambda: self._is_shown(thread, post_id, text))

    def send_mail(self, recipient: int, subject: str, text: str) -> None:
        self._account.require()
        self._pacing.check("pm")
        subject, text = texts.subject_line(subject, self._site.charset), self._body(text)
        # Before 9, each of these looks exactly like success.
        if subject in ("", "0"):
            raise RefusedError(Translatable("A private message needs a subject."))
        if recipient == self._account.id:
            raise RefusedError(
                Translatable("The forum delivers no private message to its own sender.")
            )
        earlier = {row.id for row in self._mail.listing("outbox").rows}
        view, form = self._mail.compose_form()
        # Last, since mail that has come by now has started the forum's timer.
        self._mail.listing("inbox")
        self._pacing.check("pm")
        button = "send_pm" if "send_pm" in form.controls else "send_message"
        fields = {"msg_send": str(recipient), "subject": subject, "message": text, button: "1"}
        response = self._submit("pm", view, form, fields | {"chk_disablesmileys": "y"})
        if not self._mailed(recipient, response):
            self._settle(response, lambda: self._new_copy(text, earlier))

    def _posted(self, thread: int, response: SiteResponse) -> int | None:
        """The post's id, if the answer proves it stored. One that proves a refusal raises."""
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
            self._threads.reply_form(thread, self._threads.tail(thread))
            raise self._turned_away("post")
        return post_id

    def _mailed(self, recipient: int, response: SiteResponse) -> bool:
        """Whether the answer proves it delivered. One that proves a refusal raises."""
        target = self._site.sent_on_to(response)
        if target is None:
            if (complaints := self._form_again(response, "send_pm")) is not None:
                raise self._mail_refusal(recipient, complaints)
            return False
        if self._site.addresses.leads_to(target, "inbox", "mailbox"):
            return True
        if self._sends_away(target):
            self._mail.listing("inbox")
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
        raise OutcomeUnknownError(
            Translatable("The forum's answer does not tell whether it stored the message.")
        )

    def _follow(self, response: SiteResponse) -> None:
        """Goes where a browser would. The page after a post e-mails those who track the thread."""
        with suppress(ForumError):
            if target := self._site.sent_on_to(response):
                self._site.get(self._site.web.redirect_target(response, target))

    def _new_post(self, thread: int, text: str, before: PageView) -> int | None:
        """Our post with this text that is new since `before`, or that the text was merged into."""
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
        new = (row.id for row in self._mail.listing("outbox").rows if row.id not in earlier)
        bodies = (self._mail.open("outbox", copy).body for copy in new)
        return any(shows(text, body, self._site.charset) for body in bodies)

    def _body(self, text: str) -> str:
        text = for_forum(text, self._site.charset)
        # PHP takes "0" for empty.
        if text in ("", "0"):
            raise RefusedError(Translatable("The forum takes no empty message."))
        if texts.stored_size(text, self._site.charset) > texts.BODY_BYTES:
            raise RefusedError(
                Translatable(
                    "A message may hold {body_bytes} bytes. Split this one.",
                    body_bytes=f"{texts.BODY_BYTES:,}",
                )
            )
        return text

    def _submit(self, channel: Channel, view: PageView, form: Form, fields: Fields) -> SiteResponse:
        with self._pacing.sending(channel):
            return self._site.submit(view, form, fields, stores=True)

    def _sends_away(self, target: str) -> bool:
        """Tells whether an address is where the forum sends one who may not write."""
        return self._site.addresses.leads_to(without(target, "error"), "front", "index", "login")

    def _form_again(self, response: SiteResponse, control: str) -> list[Notice] | None:
        """The complaints above the form, if it came back: version 9's way to refuse."""
        with suppress(ForumError):
            if response.location is None and (page := self._site.read(response)).form_with(control):
                return [notice for notice in page.notices if notice.level in ("warning", "danger")]
        return None

    def _turned_away(self, channel: Channel) -> TryLaterError:
        return TryLaterError(
            Translatable(
                "The forum did not take the message, as the login or its form had just expired."
            ),
            self._pacing.ready_at(channel),
        )
