"""The `Forum` protocol for PHP-Fusion 7, 8 and 9."""

from collections.abc import Collection
from datetime import datetime

from daemon.forum.common import likeness
from daemon.forum.common.explorer import Explorer
from daemon.forum.common.site import PageView
from daemon.forum.errors import (
    LockedError,
    LoginError,
    UnknownOffsetError,
    UnsupportedError,
)
from daemon.forum.http.pacing import Pacing
from daemon.forum.phpfusion import text as texts
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.habits import HABITS
from daemon.forum.phpfusion.mail import Mail
from daemon.forum.phpfusion.offset import Offsets
from daemon.forum.phpfusion.sending import Sending
from daemon.forum.phpfusion.site import Site
from daemon.forum.phpfusion.threads import Threads
from daemon.forum.protocol import (
    Address,
    Body,
    Channel,
    Folder,
    Listing,
    Login,
    OpenedMail,
    Post,
    Progress,
    Stretch,
    Survey,
    ThreadRow,
)
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory
from rules.facts.text import Translatable


class PhpFusion:
    """The client for one account on a PHP-Fusion site.

    `secret` is the password or, where the settings say so, the browser's cookie.
    """

    habits = HABITS

    def __init__(
        self, settings: ForumSettings, secret: str | None, memory: Memory, clock: Clock
    ) -> None:
        self._settings = settings
        self._site = site = Site(settings, memory, clock)
        slots = site.web.slots
        self._clock = clock = site.web.clock
        self._account = account = Account(settings, secret, site, slots, clock)
        self._pacing = pacing = Pacing(settings.flood_seconds, slots, clock)
        self._offsets = offsets = Offsets(settings, site, account, slots, clock)
        self._threads = Threads(site, account, offsets, pacing, slots)
        self._mail = Mail(site, account, offsets, pacing)
        self._sending = Sending(site, account, self._threads, self._mail, pacing)
        self.explorer = Explorer(site, account)

    def check_clock(self) -> None:
        self._site.web.check_clock()

    def login(self) -> Login:
        return self._account.login()

    def log_in(self) -> Login:
        self._account.insist()
        return self.login()

    def survey(self, thread: int) -> Survey:
        view = self._threads.tail(thread)
        page, software = view.page, self._site.software()
        if software.release.startswith("7.00") or software.version < 7:
            raise UnsupportedError(
                Translatable(
                    "The forum runs PHP-Fusion {release}, on which Adjutantas cannot tell "
                    "whether a message was delivered. It needs 7.01 or later.",
                    release=software.release or software.version,
                )
            )
        try:
            dial = self._offsets.find(view)
        except UnknownOffsetError:
            dial = None
        return Survey(
            software=f"PHP-Fusion {software.release or software.version}",
            charset=self._site.charset,
            date_format=page.date_format,
            date_ambiguous=page.date_ambiguous,
            proven_date_format=self._site.proven_date_format,
            shows_time_of_day=any(m.time and m.time.precision != "day" for m in page.messages),
            offset=dial.offset if dial else None,
            summer_time_zone=dial.summer_time_zone if dial else None,
            skew=self._clock.difference,
            title=page.thread.title if page.thread else "",
            can_reply=self._takes_replies(thread, view),
            login=self.login(),
        )

    def try_mail_form(self) -> None:
        self._mail.compose_form()

    def mail_hazard(self) -> tuple[str, str] | None:
        return None

    def addresses(self, thread: int) -> list[Address]:
        return self._site.addresses.described(
            thread=thread, section=self._threads.section_of(thread)
        )

    def marks(self, threads: Collection[int]) -> dict[int, str | None]:
        return self._threads.marks(threads)

    def listed_threads(self) -> list[ThreadRow]:
        return self._threads.listed

    def posts_after(self, thread: int, after: int, progress: Progress | None = None) -> list[Post]:
        return self._threads.posts_after(thread, after, progress)

    def reread(self, thread: int, position: int = 0) -> Stretch:
        return self._threads.reread(thread, position)

    def post_url(self, thread: int, post_id: int) -> str:
        return self._threads.url(thread, post_id)

    def mail(self, folder: Folder) -> Listing:
        return self._mail.listing(folder)

    def open_mail(self, folder: Folder, mail_id: int) -> OpenedMail:
        return self._mail.open(folder, mail_id)

    def mark_unread(self, folder: Folder, mail_ids: Collection[int]) -> None:
        self._mail.mark_unread(folder, mail_ids)

    def delete_mail(self, folder: Folder, mail_ids: Collection[int]) -> None:
        self._settings.require_writable()
        self._mail.delete(folder, mail_ids)

    def ready_at(self, channel: Channel) -> datetime:
        return self._pacing.ready_at(channel)

    def split(self, text: str) -> list[str]:
        return texts.split(text, self._site.charset)

    def post(self, thread: int, text: str) -> int:
        self._settings.require_writable()
        return self._sending.post(thread, text)

    def edit(self, thread: int, post_id: int, text: str) -> None:
        self._settings.require_writable()
        self._sending.edit(thread, post_id, text)

    def send_mail(self, recipient: int, subject: str, text: str) -> None:
        self._settings.require_writable()
        self._sending.send_mail(recipient, subject, text)

    def shows(
        self, text: str, body: Body, *, just_sent: bool = False, exactly: bool = False
    ) -> bool:
        return likeness.shows(text, body, self._site.charset, just_sent=just_sent, exactly=exactly)

    def _takes_replies(self, thread: int, page: PageView) -> bool:
        try:
            self._threads.reply_form(thread, page)
        except (LockedError, LoginError):
            return False
        return True
