"""A person at a browser, who shares no code with the client under test.

`Browser` knows only the web. `PhpFusionMember` knows the pages of PHP-Fusion 7's stock theme, but
none of their addresses. The member of another engine has the same public methods.
"""

import re
from dataclasses import dataclass
from urllib.parse import urlencode, urljoin

import requests
from bs4 import BeautifulSoup


class Browser:
    def __init__(self):
        self._session = requests.Session()
        self.url, self.page = "", None

    def close(self):
        self._session.close()

    def open(self, address):
        self._show(self._session.get(urljoin(self.url, address), timeout=30))

    def follow(self, link):
        self.open(link["href"])

    def submit(self, button, typed):
        """Presses a button of that name, with the rest of its form as the page filled it in."""
        pressed = self.page.find("input", attrs={"name": button})
        assert pressed, f"{self.url} has no button {button}"
        form = pressed.find_parent("form")
        fields = {
            field["name"]: field.get("value", "")
            for field in form.select("input[name][type=hidden], input[name][checked]")
        }
        fields |= {button: pressed["value"]} | typed
        body = urlencode(fields, doseq=True, encoding=self.page.original_encoding)
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        address = urljoin(self.url, form["action"])
        self._show(self._session.post(address, body, headers=kind, timeout=30))

    def _show(self, response):
        response.raise_for_status()
        self.url, self.page = response.url, BeautifulSoup(response.content, "lxml")


@dataclass(frozen=True)
class Message:
    author: str
    text: str


_INBOX, _OUTBOX = 0, 1
_MAILBOX_LABEL = re.compile("Private Messages|Asmeninės žinutės", re.IGNORECASE)
_FOLDER_LABEL = re.compile(r"\[\d+/\d+\]")


def words(element):
    for line_break in element.select("br"):
        line_break.replace_with(" ")
    return " ".join(element.get_text().split())


class PhpFusionMember:
    def __init__(self, login, forum):
        self.name, self._password = login.split(":", 1)
        self._forum, self._mailbox = forum, forum.mailbox
        self._bookmarks = {}
        self.browser = Browser()

    def log_in(self):
        self.browser.open(self._forum.threads["rules"])
        self.browser.submit("login", {"user_name": self.name, "user_pass": self._password})
        assert self.is_logged_in(), f"{self.name} cannot log in"
        if not self._mailbox:
            link = self.browser.page.find("a", string=_MAILBOX_LABEL)
            assert link, "set ADJUTANTAS_TEST_MAILBOX"
            self._mailbox = urljoin(self.browser.url, link["href"])

    def is_logged_in(self):
        self.browser.open(self._forum.threads["rules"])
        return self.browser.page.find("input", attrs={"name": "user_pass"}) is None

    def posts(self, thread):
        """All of a thread's posts, oldest first."""
        self.browser.open(thread)
        self._turn_to(1)
        found, number = [], 1
        while True:
            authors = self.browser.page.select(".forum_thread_user_name")
            texts = self.browser.page.select(".forum_thread_user_post")
            found += [Message(words(a), words(t)) for a, t in zip(authors, texts, strict=True)]
            number += 1
            if not self._turn_to(number):
                return found

    def post(self, thread, text):
        self._forum.wait_out_flood(self.name, "post")
        self.browser.open(thread)
        self.browser.submit("postreply", {"message": text, "disable_smileys": "1"})
        self._forum.start_flood_timer(self.name, "post")

    def write(self, recipient, subject, text):
        """Sends a private message. Returns whether it arrived, which its outbox copy shows."""
        self._forum.wait_out_flood(self.name, "pm")
        copies = self._open_folder(_OUTBOX)
        bar = self.browser.page.find("a", string=_FOLDER_LABEL).find_parent("tr")
        # A new message is one to member 0.
        self.browser.follow(bar.find("a", href=re.compile(r"\b0$")))
        account = self.browser.page.find("option", string=recipient)["value"]
        typed = {"msg_send": account, "subject": subject, "message": text}
        self.browser.submit("send_message", typed | {"chk_disablesmileys": "y"})
        # The forum times the recipient too.
        for name in (self.name, recipient):
            self._forum.start_flood_timer(name, "pm")
        return bool(self._open_folder(_OUTBOX).keys() - copies.keys())

    def mail_from(self, sender):
        """The texts in the inbox from that member, oldest first."""
        texts = []
        for row in reversed(self._open_folder(_INBOX).values()):
            if words(row.select("td")[1]) == sender:
                self.browser.follow(row.a)
                texts.append(words(self.browser.page.select_one("[name=pm_form] td[colspan]")))
        return texts

    def empty_inbox(self):
        while held := self._open_folder(_INBOX):
            self.browser.submit("delete_msg", {"check_mark[]": list(held)})

    def _open_folder(self, folder):
        """Its rows by message id, newest first."""
        self.browser.open(self._bookmarks.get(folder, self._mailbox))
        if folder != _INBOX and folder not in self._bookmarks:
            self.browser.follow(self.browser.page.find_all("a", string=_FOLDER_LABEL)[folder])
            self._bookmarks[folder] = self.browser.url
        marks = self.browser.page.find_all("input", attrs={"name": "check_mark[]"})
        return {mark["value"]: mark.find_parent("tr") for mark in marks}

    def _turn_to(self, number):
        links = [a for a in self.browser.page.select(".pagenav a") if a.text == str(number)]
        if links:
            self.browser.follow(links[0])
        return bool(links)
