"""Reading and tidying private messages, without ever marking one as read.

The protocol's outbox is two of phpBB's folders, and its archive is all that the owner has made.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from daemon.forum.common import failures
from daemon.forum.common.addresses import Purpose
from daemon.forum.common.site import Fits, PageView, any_page
from daemon.forum.errors import RefusedError, UnreadableError
from daemon.forum.phpbb.account import Account
from daemon.forum.phpbb.site import Site, announcement, complaint
from daemon.forum.phpbb.times import Times
from daemon.forum.protocol import Body, Folder, Listing, MailRow, OpenedMail
from daemon.forum.urls import query, with_query, without
from parsers.pages.model import Form, Mailbox, ShownMessage
from rules.facts.text import Translatable

_INBOX = 0
# Mail moves from the first to the second, so in this order no listing can miss it.
_ON_ITS_WAY, _DELIVERED = -2, -1
_DELETES_OLDEST = "1"
# Messages of one second may swap places across a page's edge, so pages repeat a few rows.
_OVERLAP = 5


class _Contents(NamedTuple):
    """What one of the board's folders held when it was listed."""

    rows: dict[int, MailRow]
    withdrawn: int
    """How many more messages were withdrawn. They have nothing to read, but keep their places."""
    look: object
    """What its first page showed. While that stays the same, no other page is needed."""


class Folders:
    """An account's folders of private messages, as `ReadsMail` describes them."""

    def __init__(self, site: Site, account: Account, times: Times) -> None:
        self._site, self._account, self._times = site, account, times
        self._own_folders: list[int] | None = None
        self._listed: dict[Folder, dict[int, MailRow]] = {}
        self._last_contents: dict[int, _Contents] = {}

    def mail(self, folder: Folder) -> Listing:
        rows: dict[int, MailRow] = {}
        limit, held = None, 0
        for number in self._numbers(folder):
            view = self._released(folder, number, self._page(folder, number))
            contents = self._contents(folder, number, view)
            mailbox = _mailbox(view)
            usage = mailbox.usage.get(folder)
            rows |= contents.rows
            limit = usage.limit - contents.withdrawn if usage and usage.limit else None
            held = mailbox.held
        self._listed[folder] = rows
        if folder == "outbox":
            self._account.pacing.notice("pm", {row.id: row.shown for row in rows.values()})
        counts: dict[Folder, int] = {} if self._own_folders else {"archive": 0}
        ordered = tuple(rows[mail_id] for mail_id in sorted(rows))
        return Listing(
            ordered, limit, counts | {folder: len(rows)}, held if folder == "inbox" else 0
        )

    def open_mail(self, folder: Folder, mail_id: int) -> OpenedMail:
        """Reads a message under the form for quoting it, since its own page would mark it."""
        if mail_id not in self._listed.get(folder, ()):
            self.mail(folder)
        if row := self._listed[folder].get(mail_id):
            if folder == "outbox":
                view = self._find("mailbox", any_page, "mode=view", f"p={mail_id}")
            else:
                view = self._find("compose", any_page, "action=quote", f"p={mail_id}")
            shown = view.page.messages if folder == "outbox" else view.page.review
            if message := next((each for each in shown if each.id == mail_id), None):
                at = self._times.if_known(view, message.time) or row.at
                return OpenedMail(
                    mail_id, message.author, row.subject, at, message.body or Body("")
                )
            if any(row.id == mail_id for row in self.mail(folder).rows):
                raise view.unreadable(
                    Translatable("it is not the private message that was asked for")
                )
        raise failures.mail_gone(folder, mail_id)

    def mark_unread(self, folder: Folder, mail_ids: Collection[int]) -> None:
        """Does nothing, since `open_mail` leaves no mark."""

    def try_mail_form(self) -> None:
        self.compose_form()

    def compose_form(self) -> tuple[PageView, Form]:
        """Fetches the form for a new message."""
        view = self._find("compose", lambda view: view.page.form_with("message"))
        if form := view.page.form_with("message"):
            return view, form
        if announcement(view.page):
            raise RefusedError(
                Translatable(
                    "This account may not send private messages.{complaint}",
                    complaint=complaint(view.page),
                )
            )
        raise view.unreadable(Translatable("it has no form for a new private message"))

    def mail_hazard(self) -> tuple[str, str] | None:
        view = self._find("mailbox", any_page, "mode=options")
        form = view.page.form_with("full_action")
        if form is None or form.values.get("full_action") != _DELETES_OLDEST:
            return None
        return (
            Translatable(
                "When it is full, the forum deletes its oldest messages, even unread moves."
            ),
            Translatable(
                "Open {url} as this account. Under what to do if the folder is full, choose to "
                "hold new messages back.",
                url=view.url,
            ),
        )

    def delete_mail(self, folder: Folder, mail_ids: Collection[int]) -> None:
        self._site.settings.require_writable()
        for number in self._numbers(folder) if mail_ids else ():
            view = self._page(folder, number)
            if due := self._contents(folder, number, view).rows.keys() & mail_ids:
                self._delete(view, sorted(due))
                if due & self._contents(folder, number, self._page(folder, number)).rows.keys():
                    raise RefusedError(
                        Translatable(
                            "The forum did not delete private message {number}.", number=min(due)
                        )
                    )
        self._listed.pop(folder, None)

    def _delete(self, view: PageView, mail_ids: list[int]) -> None:
        """Marks messages for deletion, and answers the question whether to go on."""
        if not (form := view.page.form_with("marked_msg_id[]")):
            raise view.unreadable(Translatable("it has no form for deleting private messages"))
        marked = {"marked_msg_id[]": list(map(str, mail_ids))}
        fields = {"mark_option": "delete_marked", "submit_mark": "1"}
        response = self._site.submit(view, form, {**marked, **fields})
        question = self._site.view(response)
        if confirmation := question.page.form_with("confirm"):
            # The forum knows the answer by the button's own label.
            self._site.submit(question, confirmation, {"confirm": confirmation.values["confirm"]})

    def _numbers(self, folder: Folder) -> list[int]:
        """Returns the numbers of the board's folders that make up one of the protocol's."""
        if folder != "archive":
            return [_INBOX] if folder == "inbox" else [_ON_ITS_WAY, _DELIVERED]
        if self._own_folders is None:
            self._page("inbox", _INBOX)
        return self._own_folders or []

    def _released(self, folder: Folder, number: int, view: PageView) -> PageView:
        """Has the forum deliver the mail that it holds back, if all of that now fits.

        Asking sooner does no good, and where the account is set to delete, it does harm.
        """
        mailbox = _mailbox(view)
        usage = mailbox.usage.get(folder)
        if folder != "inbox" or not mailbox.held:
            return view
        if usage and usage.used and usage.limit and usage.used + mailbox.held > usage.limit:
            return view
        return self._page(folder, number, "release=1")

    def _contents(self, folder: Folder, number: int, first: PageView) -> _Contents:
        """Lists a whole folder, given its first page."""
        usage = _mailbox(first).usage.get(folder)
        look = usage, [(message.id, message.unread) for message in first.page.messages]
        earlier = self._last_contents.get(number)
        if usage and earlier and earlier.look == look:
            return earlier
        shown = {
            m.id: (view, m)
            for view in self._pages(folder, number, first)
            for m in view.page.messages
        }
        if usage and len(shown) < usage.used:
            raise failures.miscounted(first, len(shown), usage.used)
        rows = {m.id: self._row(folder, view, m) for view, m in shown.values() if m.address}
        self._last_contents[number] = _Contents(rows, len(shown) - len(rows), look)
        return self._last_contents[number]

    def _row(self, folder: Folder, view: PageView, shown: ShownMessage) -> MailRow:
        at, unread = self._times.if_known(view, shown.time), bool(shown.unread)
        return MailRow(shown.id, folder, shown.author, shown.subject or "", unread, at, shown.time)

    def _pages(self, folder: Folder, number: int, view: PageView) -> Iterator[PageView]:
        """Yields a folder's pages, from the first one that is given."""
        position, last = 0, view.page.paging.last_rowstart
        step = max(len(view.page.messages) - _OVERLAP, 1)
        yield view
        while position < last:
            position = min(position + step, last)
            yield self._page(folder, number, f"start={position}")

    def _page(self, folder: Folder, number: int, *parameters: str) -> PageView:
        view = self._find(
            "mailbox", lambda view: view.lists_folder(folder), f"folder={number}", *parameters
        )
        if not view.lists_folder(folder):
            error = view.unreadable(Translatable("it is not the {folder}", folder=folder))
            raise UnreadableError(str(error) + complaint(view.page), view.url, view.content)
        named = (query(link).get("folder", "") for link in view.page.links)
        self._own_folders = sorted({int(n) for n in named if n.isdecimal()} - {_INBOX})
        return view

    def _find(self, purpose: Purpose, fits: Fits, *parameters: str) -> PageView:
        """Finds a page that is the mailbox, or its form, with some more parameters."""

        def get(url: str) -> PageView:
            # An address that names a folder shows that folder, whatever else it asks for.
            return self._account.get(with_query(without(url, "folder"), *parameters))

        return self._site.find(purpose, fits, get)


def _mailbox(view: PageView) -> Mailbox:
    assert view.page.mailbox
    return view.page.mailbox
