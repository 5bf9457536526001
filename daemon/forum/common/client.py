"""Joins the parts of an engine's client into one `Forum`."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from daemon.forum.common import likeness
from daemon.forum.common.account import BaseAccount
from daemon.forum.common.addresses import Layout
from daemon.forum.common.explorer import Explorer
from daemon.forum.common.site import BaseSite
from daemon.forum.errors import LockedError, LoginError
from daemon.forum.protocol import Body, Habits, ReadsMail, ReadsThreads, Sends, Survey


class Client(ABC):
    """A `Forum` whose calls go straight to its parts. Its `explorer` makes the first visit."""

    habits: Habits
    layouts: tuple[Layout, ...]
    """The stock addresses of the engine's versions, by which a thread's address may be known."""

    def __init__(
        self,
        site: BaseSite,
        account: BaseAccount,
        threads: ReadsThreads,
        folders: ReadsMail,
        sending: Sends,
    ) -> None:
        self._site = site
        self.explorer = Explorer(site, account)
        self.check_clock = site.web.check_clock

        self.login = account.login
        self.log_in = account.log_in
        self.ready_at = account.pacing.ready_at

        self.addresses = threads.addresses
        self.marks = threads.marks
        self.listed_threads = threads.listed_threads
        self.posts_after = threads.posts_after
        self.reread = threads.reread
        self.post_url = threads.post_url

        self.mail = folders.mail
        self.open_mail = folders.open_mail
        self.mark_unread = folders.mark_unread
        self.delete_mail = folders.delete_mail
        self.mail_hazard = folders.mail_hazard
        self.try_mail_form = folders.try_mail_form

        self.split = sending.split
        self.post = sending.post
        self.edit = sending.edit
        self.send_mail = sending.send_mail

    @abstractmethod
    def survey(self, thread: int) -> Survey:
        """As in `Forum`."""

    def shows(
        self, text: str, body: Body, *, just_sent: bool = False, exactly: bool = False
    ) -> bool:
        return likeness.shows(text, body, self._site.charset, just_sent=just_sent, exactly=exactly)


def opens(reply_form: Callable[[], object]) -> bool:
    """Tells whether the account gets the reply form that this call fetches."""
    try:
        reply_form()
    except (LockedError, LoginError):
        return False
    return True
