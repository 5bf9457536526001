"""The `Forum` protocol for phpBB 3.2 and 3.3."""

from daemon.forum.common.client import Client, opens
from daemon.forum.phpbb.account import Account
from daemon.forum.phpbb.habits import HABITS, LAYOUT
from daemon.forum.phpbb.mail import Folders
from daemon.forum.phpbb.sending import Sending
from daemon.forum.phpbb.site import Site
from daemon.forum.phpbb.threads import Threads
from daemon.forum.phpbb.times import Times
from daemon.forum.protocol import Survey
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory


class PhpBB(Client):
    """The client for one account on a phpBB board. `secret` is its password."""

    habits = HABITS
    layouts = (LAYOUT,)

    def __init__(
        self, settings: ForumSettings, secret: str | None, memory: Memory, clock: Clock
    ) -> None:
        site = Site(settings, memory, clock)
        account = Account(site, secret)
        self._times = Times(settings)
        self._threads = Threads(site, account, self._times)
        folders = Folders(site, account, self._times)
        self._sending = Sending(site, account, self._threads, folders)
        super().__init__(site, account, self._threads, folders, self._sending)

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
            skew=self._site.clock.difference,
            title=page.thread.title if page.thread else "",
            can_reply=opens(lambda: self._sending.reply_form(thread)),
            login=self.login(),
        )
