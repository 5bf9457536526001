"""The `Forum` protocol for phpBB 3.2 and 3.3."""

from collections.abc import Collection
from datetime import datetime

from daemon.forum.common import likeness
from daemon.forum.common.explorer import Explorer
from daemon.forum.errors import LockedError, LoginError
from daemon.forum.http.pacing import Pacing
from daemon.forum.phpbb import text as texts
from daemon.forum.phpbb.account import Account
from daemon.forum.phpbb.habits import HABITS
from daemon.forum.phpbb.mail import Mail
from daemon.forum.phpbb.sending import Sending
from daemon.forum.phpbb.site import Site
from daemon.forum.phpbb.threads import Threads
from daemon.forum.phpbb.times import Times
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


class PhpBB:
    """The client for one account on a phpBB board. `secret` is its password."""

    habits = HABITS

    def __init__(
        self, settings: ForumSettings, secret: str | None, memory: Memory, clock: Clock
    ) -> None:
        self._settings = settings
        self._site = site = Site(settings, memory, clock)
        slots = site.web.slots
        self._account = account = Account(settings, secret, site, slots)
        self._pacing = pacing = Pacing(
            settings.flood_seconds, slots, site.web.clock, one_timer=HABITS.one_flood_timer
        )
        self._times = times = Times(settings)
        self._threads = Threads(site, account, times, pacing, slots)
        self._mail = Mail(site, account, times, pacing)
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
        page, zone = view.page, self._times.zone(view)
        times = [message.time for message in page.messages if message.time]
        is_exact = all(time.exact for time in times)
        return Survey(
            software="phpBB",
            charset=self._site.charset,
            date_format=page.date_format,
            date_ambiguous=page.date_ambiguous,
            proven_date_format=None,
            shows_time_of_day=all(time.precision != "day" for time in times),
            offset=view.date.astimezone(zone).utcoffset() if zone else None,
            summer_time_zone=None if is_exact else getattr(zone, "key", None),
            skew=self._site.web.clock.difference,
            title=page.thread.title if page.thread else "",
            can_reply=self._takes_replies(thread),
            login=self.login(),
        )

    def try_mail_form(self) -> None:
        self._mail.compose_form()

    def mail_hazard(self) -> tuple[str, str] | None:
        return self._mail.hazard()

    def addresses(self, thread: int) -> list[Address]:
        section = self._threads.section_of(thread)
        return self._site.addresses.described(thread=thread, section=section)

    def marks(self, threads: Collection[int]) -> dict[int, str | None]:
        return self._threads.marks(threads)

    def listed_threads(self) -> list[ThreadRow]:
        return self._threads.listed

    def posts_after(self, thread: int, after: int, progress: Progress | None = None) -> list[Post]:
        return self._threads.posts_after(thread, after, progress)

    def reread(self, thread: int, position: int = 0) -> Stretch:
        return self._threads.reread(thread, position)

    def post_url(self, thread: int, post_id: int) -> str:
        return self._threads.url(post_id)

    def mail(self, folder: Folder) -> Listing:
        return self._mail.listing(folder)

    def open_mail(self, folder: Folder, mail_id: int) -> OpenedMail:
        return self._mail.open(folder, mail_id)

    def mark_unread(self, folder: Folder, mail_ids: Collection[int]) -> None:
        """Does nothing, since `open_mail` leaves no mark."""

    def delete_mail(self, folder: Folder, mail_ids: Collection[int]) -> None:
        self._settings.require_writable()
        self._mail.delete(folder, mail_ids)

    def ready_at(self, channel: Channel) -> datetime:
        return self._pacing.ready_at(channel)

    def split(self, text: str) -> list[str]:
        return texts.split(text)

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

    def _takes_replies(self, thread: int) -> bool:
        try:
            self._sending.reply_form(thread)
        except (LockedError, LoginError):
            return False
        return True
