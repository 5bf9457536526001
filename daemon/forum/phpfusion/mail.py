"""Reading and tidying private messages."""

import math
from collections.abc import Callable, Collection, Iterator

from daemon.forum.common import failures
from daemon.forum.common.addresses import filled
from daemon.forum.common.site import Fields, PageView
from daemon.forum.errors import RefusedError
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.site import Site
from daemon.forum.phpfusion.times import Times
from daemon.forum.protocol import Body, Folder, Listing, MailRow, OpenedMail
from daemon.forum.urls import with_query
from parsers.pages.model import Form, ShownMessage, Usage
from rules.facts.text import Translatable


class Folders:
    """An account's folders of private messages, as `ReadsMail` describes them."""

    def __init__(self, site: Site, account: Account, times: Times) -> None:
        self._site, self._account, self._times = site, account, times
        self._listed: dict[Folder, dict[int, MailRow]] = {}
        self._links: dict[tuple[Folder, int], str] = {}
        """What opens each listed message."""

    def mail(self, folder: Folder) -> Listing:
        # A row is missed if mail goes between two pages, or if messages of one second swap places
        # across a page's edge. Overlapping pages then find it.
        for stride in (1, 0.25):
            rows, view = self._rows(folder, stride)
            usage = _usage(view)
            if folder not in usage or len(rows) >= usage[folder].used:
                break
        else:
            raise failures.miscounted(view, len(rows), usage[folder].used)
        self._listed[folder] = rows
        if folder != "outbox":
            self._account.pacing.notice("pm", {row.id: row.shown for row in rows.values()})
        return Listing(
            rows=tuple(rows[mail_id] for mail_id in sorted(rows)),
            limit=usage[folder].limit if folder in usage else None,
            counts={name: count.used for name, count in usage.items()} | {folder: len(rows)},
        )

    def open_mail(self, folder: Folder, mail_id: int) -> OpenedMail:
        if not self._times.is_fresh():
            # First, since a failure after opening would leave the message marked as read.
            self._times.dial(next(self._pages(folder)))
        if (folder, mail_id) not in self._links:
            self.mail(folder)
        self._listed.pop(folder, None)
        link = self._links.pop((folder, mail_id), None)
        view = self._account.get(link) if link else None
        if view is None or view.page.kind == "mailbox":
            raise failures.mail_gone(folder, mail_id)
        message = next((m for m in view.page.messages if m.id == mail_id), None)
        if view.page.kind != "message" or message is None:
            raise view.unreadable(Translatable("it is not the private message that was asked for"))
        at = self._times.dial(view).utc(message.time)
        return OpenedMail(
            mail_id, message.author, message.subject or "", at, message.body or Body("")
        )

    def mail_hazard(self) -> None:
        """Finds none, since no setting of PHP-Fusion's loses mail."""

    def try_mail_form(self) -> None:
        self.compose_form()

    def compose_form(self) -> tuple[PageView, Form]:
        """Fetches the form for a new message. On 9 it is void once it is loaded elsewhere."""
        view = self._account.find("compose", _compose_form)
        if form := _compose_form(view):
            return view, form
        raise view.unreadable(Translatable("it has no form for a new private message"))

    def mark_unread(self, folder: Folder, mail_ids: Collection[int]) -> None:
        if mail_ids:
            buttons = {"unread_msg": "1"}, {"mark": "mark_unread"}
            self._apply(folder, lambda m: m.id in mail_ids and not m.unread, *buttons)

    def delete_mail(self, folder: Folder, mail_ids: Collection[int]) -> None:
        self._site.settings.require_writable()
        if mail_ids:
            self._apply(folder, lambda m: m.id in mail_ids, {"delete_msg": "1"}, {"delete_pm": "1"})

    def _rows(self, folder: Folder, stride: float) -> tuple[dict[int, MailRow], PageView]:
        """Returns all the rows of a folder, and its first page."""
        pages = self._pages(folder, stride)
        first = next(pages)
        rows, earlier = self._on_page(folder, first), self._listed.get(folder, {})
        # An administrator's inbox has no limit. If it is as it was, its first page will do.
        usage = _usage(first).get(folder)
        if usage and usage.used == len(earlier) and rows and rows.keys() <= earlier.keys():
            return earlier | rows, first
        for view in pages:
            rows |= self._on_page(folder, view)
        return rows, first

    def _on_page(self, folder: Folder, view: PageView) -> dict[int, MailRow]:
        dial = self._times.at_hand(view)
        rows = {}
        for m in view.page.messages:
            at = dial.utc(m.time) if dial else None
            rows[m.id] = MailRow(
                m.id, folder, m.author, m.subject or "", bool(m.unread), at, m.time
            )
            if not (link := self._site.link(view, m.address)):
                raise view.unreadable(Translatable("it has no link to private message {m}", m=m.id))
            self._links[folder, m.id] = link
        return rows

    def _pages(self, folder: Folder, stride: float = 1) -> Iterator[PageView]:
        seen: set[int] = set()
        position, view = 0, self._first_page(folder)
        while True:
            if not view.lists_folder(folder):
                raise view.unreadable(Translatable("it is not the {folder}", folder=folder))
            yield view
            ids, paging = {message.id for message in view.page.messages}, view.page.paging
            if ids <= seen or position >= paging.last_rowstart:
                return
            seen |= ids
            position += math.ceil(len(ids) * stride)
            link = self._site.link(view, paging.address)
            link = link or with_query(view.url, "rowstart={offset}")
            page = position // (paging.size or len(ids)) + 1
            view = self._account.get(filled(link, {"offset": position, "page": page}))

    def _first_page(self, folder: Folder) -> PageView:
        """Fetches the first page of a folder.

        Any list of the mailbox has the tabs of all folders, so a wrong one shows the way.
        """

        def fits(view: PageView) -> bool:
            if mailbox := view.page.mailbox:
                self._site.notice(view, "compose", mailbox.compose_address)
                for name, tab in mailbox.addresses.items():
                    self._site.notice(view, name, tab)
            return view.lists_folder(folder)

        view = self._account.find(folder, fits)
        tab = view.page.mailbox and view.page.mailbox.addresses.get(folder)
        if tab and not fits(view):
            return self._account.find(folder, fits)
        return view

    def _apply(
        self, folder: Folder, is_due: Callable[[ShownMessage], bool], before_9: Fields, on_9: Fields
    ) -> None:
        """Applies an action to the messages of a folder that are due for it.

        It goes page by page, as version 9 acts only on what the page lists, and then looks, as 9
        always says yes.
        """
        self._listed.pop(folder, None)
        tried: set[int] = set()
        while due := self._first_due(folder, is_due):
            view, ids = due
            if tried.issuperset(ids):
                raise RefusedError(
                    Translatable("The forum ignored a change to private message {ids}.", ids=ids[0])
                )
            tried.update(ids)
            chosen = [str(mail_id) for mail_id in ids]
            if form := view.page.form_with("selectedPM"):
                self._site.submit(view, form, {**on_9, "selectedPM": ",".join(chosen)})
            elif form := view.page.form_with("check_mark[]"):
                self._site.submit(view, form, {**before_9, "check_mark[]": chosen})

    def _first_due(
        self, folder: Folder, is_due: Callable[[ShownMessage], bool]
    ) -> tuple[PageView, list[int]] | None:
        for view in self._pages(folder):
            if ids := [message.id for message in view.page.messages if is_due(message)]:
                return view, ids
        return None


def _compose_form(view: PageView) -> Form | None:
    return view.page.form_with("send_pm") or view.page.form_with("send_message")


def _usage(view: PageView) -> dict[Folder, Usage]:
    return view.page.mailbox.usage if view.page.mailbox else {}
