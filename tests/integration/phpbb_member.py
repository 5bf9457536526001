"""A person at a browser on a phpBB board, who knows the pages of its stock style."""

import re

from tests.integration.browser import Browser, Message, words

_INBOX, _OUTBOX = "inbox", "outbox"


class PhpBBMember:
    def __init__(self, login, forum):
        self.name, self._password = login.split(":", 1)
        self._forum = forum
        self.browser = Browser()

    def log_in(self):
        self.browser.open(self._forum.threads["rules"])
        if logout := self._link("mode=logout"):
            self.browser.follow(logout)
        self.browser.follow(self._link("mode=login"))
        self._submit("login", {"username": self.name, "password": self._password})
        assert self.is_logged_in(), f"{self.name} cannot log in"

    def is_logged_in(self):
        self.browser.open(self._forum.threads["rules"])
        return self._link("mode=logout") is not None

    def posts(self, thread):
        """All of a thread's posts, oldest first."""
        self.browser.open(thread)
        found = []
        while True:
            for post in self.browser.page.select(".post"):
                author = post.select_one(".author strong")
                found.append(Message(words(author), words(post.select_one(".content"))))
            if not (following := self.browser.page.select_one(".pagination a[rel=next]")):
                return found
            self.browser.follow(following)

    def post(self, thread, text):
        self._forum.wait_out_flood(self.name, "post")
        self.browser.open(thread)
        self.browser.follow(self._link("mode=reply"))
        self._submit("post", {"message": text, "disable_smilies": "on"})
        assert "viewtopic" in self.browser.url, f"the post of {self.name} was not stored"
        self._forum.start_flood_timer(self.name, "post")

    def write(self, recipient, subject, text):
        """Sends a private message. Returns whether the forum took it, if only to hold it back."""
        self._forum.wait_out_flood(self.name, "pm")
        self._open_folder(_OUTBOX)
        self.browser.follow(self._link("mode=compose$"))
        self.browser.submit("add_to", {"username_list": recipient})
        self._submit("post", {"subject": subject, "message": text, "disable_smilies": "on"})
        self._forum.start_flood_timer(self.name, "pm")
        return self.browser.page.select_one("#message a") is not None

    def mail_from(self, sender):
        """The texts in the inbox from that member, oldest first."""
        texts = []
        for row in reversed(self._open_folder(_INBOX).values()):
            if words(row.select_one("[class^=username]")) == sender:
                self.browser.follow(row.select_one(".topictitle"))
                texts.append(words(self.browser.page.select_one(".pm .content")))
        return texts

    def has_only_unread_mail(self):
        rows = self._open_folder(_INBOX).values()
        return bool(rows) and all(row.select(".pm_unread") for row in rows)

    def has_room(self):
        return len(self._open_folder(_INBOX)) < int(re.findall(r"\d+", self._folder_status())[-1])

    def empty_inbox(self, release=True):
        while held := self._open_folder(_INBOX):
            marked = {"marked_msg_id[]": list(held), "mark_option": "delete_marked"}
            self.browser.submit("submit_mark", marked)
            self.browser.submit("confirm", {})
        if release and (link := self._link("release=1")):
            self.browser.follow(link)

    def _folder_status(self):
        return words(self.browser.page.select_one("#viewfolder p"))

    def _open_folder(self, folder):
        """Its rows by message id, newest first."""
        self.browser.open(self._forum.threads["rules"])
        self.browser.follow(self._link(f"folder={_INBOX}"))
        if folder != _INBOX:
            self.browser.follow(self._link(f"folder={folder}"))
        marks = self.browser.page.find_all("input", attrs={"name": "marked_msg_id[]"})
        return {mark["value"]: mark.find_parent("li") for mark in marks}

    def _link(self, pattern):
        return self.browser.page.find("a", href=re.compile(pattern))

    def _submit(self, button, typed):
        # The board refuses a form in the second in which it served it.
        self._forum.clock.sleep(1.1)
        self.browser.submit(button, typed)
