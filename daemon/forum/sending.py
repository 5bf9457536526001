"""Posting and sending. Only a known answer counts as success, or as a refusal."""

import re

from daemon.forum import text as texts
from daemon.forum.account import Account
from daemon.forum.errors import (
    ForumError,
    LockedError,
    OutcomeUnknownError,
    RecipientFullError,
    RefusedError,
    TryLaterError,
    UnreadableError,
)
from daemon.forum.mail import Mail
from daemon.forum.pacing import Pacing
from daemon.forum.protocol import Channel
from daemon.forum.site import Fields, Site
from daemon.forum.threads import Threads
from daemon.forum.web import Reply, query, script
from parsers.pages.model import Notice, Page

_SENT_AWAY = ("index.php", "login.php")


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
        self._pacing.check("post")
        self._account.require()
        path = self._site.reply_path(self._open_section(thread), thread)
        self._pacing.check("post")
        text = self._body(text)
        if self._site.is_nine:
            # Despite its name, `post_smileys` turns them off.
            fields = {"post_message": text, "post_reply": "1", "post_smileys": "1"}
            fields = self._hidden(path, "post_message") | fields
        else:
            fields = {"message": text, "postreply": "1", "disable_smileys": "1"}
        post_id = self._posted(thread, self._submit("post", path, fields))
        self._pacing.notice("post", [post_id])
        return post_id

    def send_mail(self, recipient: int, subject: str, text: str) -> None:
        self._pacing.check("pm")
        # Mail that came since the last poll has started the forum's timer.
        self._mail.listing("inbox")
        self._pacing.check("pm")
        subject = texts.subject_line(subject, self._site.charset)
        # Before 9, each of these looks exactly like success.
        if subject in ("", "0"):
            raise RefusedError("A private message needs a subject.")
        if recipient == self._account.id:
            raise RefusedError("The forum delivers no private message to its own sender.")
        fields = {"msg_send": str(recipient), "subject": subject, "message": self._body(text)}
        fields["chk_disablesmileys"] = "y"
        if self._site.is_nine:
            path = f"messages.php?msg_send={recipient}"
            fields = self._hidden(path, "send_pm") | fields | {"send_pm": "1"}
        else:
            path = "messages.php?msg_send=0"
            fields["send_message"] = "1"
        self._mailed(recipient, self._submit("pm", path, fields))

    def _posted(self, thread: int, reply: Reply) -> int:
        target = reply.location
        if target is None:
            # Only flood control gives 9 a reason to name, as the text is known to be sound.
            page = self._form_again(reply, "post_message")
            raise self._pacing.refused() if _complaints(page) else self._turned_away("post")
        answer = query(target)
        if re.fullmatch("[1-9][0-9]{0,9}", answer.get("post_id", "")):
            return int(answer["post_id"])
        if answer.get("post_id") == "0" or (script(target), answer.get("error")) == (
            "postify.php",
            "3",
        ):
            raise RefusedError("The forum did not store the post: its database refused the text.")
        if script(target) == "viewforum.php":
            raise self._pacing.refused()
        if script(target) in _SENT_AWAY:
            self._open_section(thread)
            raise self._turned_away("post")
        raise self._strange_redirect()

    def _mailed(self, recipient: int, reply: Reply) -> None:
        target = reply.location
        if target is None:
            raise self._mail_refusal(recipient, _complaints(self._form_again(reply, "send_pm")))
        if script(target) in _SENT_AWAY:
            self._account.get("messages.php")
            raise self._turned_away("pm")
        if script(target) != "messages.php":
            raise self._strange_redirect()
        match query(target).get("error"):
            case None:
                return
            case "flood":
                raise self._pacing.refused()
            case "2":
                raise RecipientFullError(f"The inbox of account {recipient} is full.")
            case "noresult":
                raise RefusedError(f"The forum has no account {recipient}.")
        raise self._strange_redirect()

    def _mail_refusal(self, recipient: int, complaints: list[Notice]) -> ForumError:
        """Version 9 tells only in words, but in any language only a flood's name a time."""
        if not complaints:
            return self._turned_away("pm")
        if any(notice.timed or re.search("[0-9]", notice.text) for notice in complaints):
            return self._pacing.refused()
        return RecipientFullError(
            f"The inbox of account {recipient} is full, or the account is gone. "
            f"The forum says: {complaints[0].text[:200]}"
        )

    def _open_section(self, thread: int) -> int:
        """The section of a thread that takes our replies now."""
        view = self._threads.tail(thread)
        self._account.require()
        about = view.page.thread
        if about is None or about.forum_id is None:
            raise view.reply.unreadable("it does not name the thread's section")
        if not about.can_reply:
            raise LockedError(f"Thread {thread} is locked, or this account may not reply in it.")
        return about.forum_id

    def _body(self, text: str) -> str:
        text = texts.for_forum(text, self._site.charset)
        # PHP takes "0" for empty.
        if text in ("", "0"):
            raise RefusedError("The forum takes no empty message.")
        if texts.stored_size(text, self._site.charset) > texts.BODY_BYTES:
            raise RefusedError(f"A message may hold {texts.BODY_BYTES:,} bytes. Split this one.")
        return text

    def _hidden(self, path: str, control: str) -> dict[str, str]:
        """A fresh token each time: loading the form elsewhere, or a new login, voids old ones."""
        view = self._account.get(path)
        form = view.page.form_with(control)
        if form is None:
            raise view.reply.unreadable("it has no form to write in")
        return form.hidden

    def _submit(self, channel: Channel, path: str, fields: Fields) -> Reply:
        with self._pacing.sending(channel):
            return self._site.submit(path, fields, stores=True)

    def _form_again(self, reply: Reply, control: str) -> Page:
        """Version 9's way to refuse. Any other page may be a crash after the message was stored."""
        try:
            page = self._site.read(reply)
        except (UnreadableError, TryLaterError) as error:
            raise _in_doubt() from error
        if page.form_with(control) is None:
            raise _in_doubt()
        return page

    def _strange_redirect(self) -> OutcomeUnknownError:
        """It may be a flood refusal under another address, so sending pauses as after one."""
        self._pacing.pause()
        return _in_doubt()

    def _turned_away(self, channel: Channel) -> TryLaterError:
        return TryLaterError(
            "The forum did not take the message, as the login or its form had just expired.",
            self._pacing.ready_at(channel),
        )


def _complaints(page: Page) -> list[Notice]:
    return [notice for notice in page.notices if notice.level in ("warning", "danger")]


def _in_doubt() -> OutcomeUnknownError:
    return OutcomeUnknownError("The forum's answer does not tell whether it stored the message.")
