"""Private messages. A method that is given ids skips those that are not the owner's."""

from collections.abc import Iterable
from dataclasses import replace

from daemon.practice.accounts import Accounts
from daemon.practice.records import (
    BODY_BYTES,
    SUBJECT_BYTES,
    Folder,
    FullError,
    Ids,
    LogLine,
    Mail,
    RefusedError,
    SiteSettings,
    as_stored,
)
from daemon.system.clock import Clock


class UndeliverableError(RefusedError):
    """The message is empty, or addressed to its sender. The real forum says that it was sent."""


class Postbox(Accounts):
    def __init__(self, clock: Clock, settings: SiteSettings | None = None) -> None:
        super().__init__(clock, settings)
        self._mail: dict[int, Mail] = {}
        self._mail_ids = Ids(2001)

    def folder(self, owner_id: int, folder: Folder = "inbox") -> list[Mail]:
        """Lists a folder, newest first, but oldest first within a second, like the real one."""
        with self.lock:
            held = [m for m in self._mail.values() if m.owner_id == owner_id and m.folder == folder]
        return sorted(held, key=lambda mail: mail.at, reverse=True)

    def folder_limit(self, owner_id: int) -> int | None:
        return None if self.member(owner_id).role == "admin" else self.settings.folder_limit

    def find_mail(self, owner_id: int, mail_id: int) -> Mail | None:
        with self.lock:
            mail = self._mail.get(mail_id)
        return mail if mail and mail.owner_id == owner_id else None

    def wait_to_send(self, member_id: int) -> float:
        """Seconds until flood control lets him send.

        The real forum times the rows that name him as the other party. A sender's outbox copy is
        such a row, so receiving a message starts the timer too.
        """
        with self.lock:
            if self.member(member_id).role == "admin":
                return 0
            times = (mail.at for mail in self._mail.values() if mail.other_id == member_id)
            return self._wait_after(max(times, default=None))

    def send(
        self, sender_id: int, recipient_id: int, subject: str, text: str, *, smileys: bool = True
    ) -> Mail:
        """Delivers a private message, and returns the recipient's copy."""
        subject, text = as_stored(subject, SUBJECT_BYTES), as_stored(text, BODY_BYTES)
        with self.lock:
            sender = self._active(sender_id)
            if not subject or not text:
                raise UndeliverableError("A private message needs a subject and some text.")
            self._control_flood(sender, self.wait_to_send(sender_id))
            recipient = self.member(recipient_id)
            if recipient_id == sender_id:
                raise UndeliverableError(f"{sender.name} cannot write to himself.")
            now = self.now()
            mail = Mail(next(self._mail_ids), recipient_id, sender_id, now, subject, text, smileys)
            if not self._has_room(recipient_id, "inbox", 1):
                self._log.append(LogLine("bounce", now, sender_id, mail=mail))
                raise FullError(f"The inbox of {recipient.name} is full.")
            self._mail[mail.id] = mail
            if sender.keeps_copies:
                self._copy_to_outbox(mail)
            self._log.append(LogLine("mail", now, sender_id, mail=mail))
            return mail

    def mark_mail(self, owner_id: int, ids: Iterable[int], *, read: bool) -> None:
        with self.lock:
            for mail in self._owned(owner_id, ids):
                self._mail[mail.id] = replace(mail, read=read)

    def move_mail(self, owner_id: int, ids: Iterable[int], folder: Folder) -> None:
        """Moves messages to a folder, or none of them if it has no room for all."""
        with self.lock:
            moving = self._owned(owner_id, ids)
            if not self._has_room(owner_id, folder, len(moving)):
                raise FullError(f"The {folder} of {self.member(owner_id).name} is full.")
            for mail in moving:
                self._mail[mail.id] = replace(mail, folder=folder)

    def delete_mail(self, owner_id: int, ids: Iterable[int]) -> None:
        with self.lock:
            for mail in self._owned(owner_id, ids):
                del self._mail[mail.id]

    def _owned(self, owner_id: int, ids: Iterable[int]) -> list[Mail]:
        return [mail for mail_id in set(ids) if (mail := self.find_mail(owner_id, mail_id))]

    def _has_room(self, owner_id: int, folder: Folder, more: int) -> bool:
        limit = self.folder_limit(owner_id)
        return limit is None or len(self.folder(owner_id, folder)) + more <= limit

    def _copy_to_outbox(self, mail: Mail) -> None:
        sender_id = mail.other_id
        if not self._has_room(sender_id, "outbox", 1):
            self.delete_mail(sender_id, sorted(m.id for m in self.folder(sender_id, "outbox"))[:1])
        copy = replace(
            mail,
            id=next(self._mail_ids),
            owner_id=sender_id,
            other_id=mail.owner_id,
            folder="outbox",
            read=True,
        )
        self._mail[copy.id] = copy
