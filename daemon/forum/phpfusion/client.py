"""The `Forum` protocol for PHP-Fusion 7, 8 and 9."""

from daemon.forum.common.client import Client, opens
from daemon.forum.errors import UnknownOffsetError, UnsupportedError
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.habits import BEFORE_9, HABITS, OF_9
from daemon.forum.phpfusion.mail import Folders
from daemon.forum.phpfusion.sending import Sending
from daemon.forum.phpfusion.site import Site
from daemon.forum.phpfusion.threads import Threads
from daemon.forum.phpfusion.times import Times
from daemon.forum.protocol import Survey
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory
from rules.facts.text import Translatable


class PhpFusion(Client):
    """The client for one account on a PHP-Fusion site.

    `secret` is the password or, where the settings say so, the browser's cookie.
    """

    habits = HABITS
    layouts = (OF_9, BEFORE_9)
    _site: Site

    def __init__(
        self, settings: ForumSettings, secret: str | None, memory: Memory, clock: Clock
    ) -> None:
        site = Site(settings, memory, clock)
        account = Account(site, secret)
        self._times = Times(site, account)
        self._threads = Threads(site, account, self._times)
        folders = Folders(site, account, self._times)
        self._sending = Sending(site, account, self._threads, folders)
        super().__init__(site, account, self._threads, folders, self._sending)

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
            dial = self._times.find(view)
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
            skew=self._site.clock.difference,
            title=page.thread.title if page.thread else "",
            can_reply=opens(lambda: self._sending.reply_form(thread, view)),
            login=self.login(),
        )
