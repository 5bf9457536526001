"""A practice forum with three members and one thread, and a browser without a network."""

from datetime import UTC, datetime
from functools import cached_property
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from daemon.practice import PASSWORD, Board, create_app
from daemon.system.clock import ManualClock


class Club:
    def __init__(self):
        self.clock = ManualClock(datetime(2011, 4, 1, 9, tzinfo=UTC))
        self.board = Board(self.clock)
        self.master = self.board.add_member("Meistras").id
        self.aras = self.board.add_member("Aras", signature="Puolu tik antradieniais").id
        self.bite = self.board.add_member("Bitė").id
        self.section = self.board.add_section("Infinity").id
        self.thread = self.board.add_thread(self.section, self.master, "„Aušra“ & co", "Pradžia").id
        self.thread_url = f"/forum/viewthread.php?thread_id={self.thread}"
        self.place = f"forum_id={self.section}&thread_id={self.thread}"
        self.clock.sleep(60)

    @cached_property
    def app(self):
        app = create_app(self.board)
        app.testing = True
        return app

    def post(self, author, text, **options):
        self.clock.sleep(60)
        return self.board.post(self.thread, author, text, **options)

    def send(self, sender, recipient, subject="Tema", text="Tekstas"):
        self.clock.sleep(60)
        return self.board.send(sender, recipient, subject, text)

    def browser(self, name=None):
        browser = Browser(self.app.test_client())
        browser.get("/news.php")
        if name:
            browser.log_in(name)
        return browser


class Browser:
    def __init__(self, client):
        self.client = client
        self.get = client.get

    def submit(self, url, charset="windows-1257", **fields):
        body = urlencode(fields, doseq=True, encoding=charset)
        return self.client.post(url, data=body, content_type="application/x-www-form-urlencoded")

    def log_in(self, name, password=PASSWORD, **fields):
        return self.submit("/news.php", user_name=name, user_pass=password, login="1", **fields)

    def logged_in(self):
        return b"logout=yes" in self.get("/news.php").data

    def soup(self, url):
        response = self.get(url)
        assert response.status_code == 200
        return BeautifulSoup(response.data.decode("windows-1257"), "lxml")
