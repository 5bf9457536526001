"""The demo, played through the console in Chromium."""

import os
import re
import shutil
import socket
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from daemon.console.wording import Words
from daemon.demo.players import Remark
from daemon.demo.session import attended
from daemon.system.wsgi import in_a_thread
from tests.daemon.console.rivalry import Rivalry
from tests.daemon.console.support import Visitor
from tests.support.table import attack

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"}
PAGES = "drafts questions turn standings players resources journal mail actions actions/enter"
MOST_VISITS = 60


def unavailable(why):
    if os.environ.get("ADJUTANTAS_REQUIRE_BROWSER") == "1":
        pytest.fail(why)
    pytest.skip(why)


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is not installed: install the `dev` extra.")
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            unavailable("No `chromium` is on PATH, and `playwright install chromium` has not run.")
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        with playwright.chromium.launch(executable_path=program, args=flags) as browser:
            yield browser


class Master:
    """He knows only what the pages show."""

    def __init__(self, context, session, onlooker=None):
        """The `onlooker`, another master, opens each new kind of page on his own device."""
        self.onlooker, self._kinds = onlooker, set()
        self.books = session.show.books
        self.t = Words(self.books.config.campaign.language, self.books.config.zone)
        self.page, self.faults, self.did = context.new_page(), [], set()
        # Skipping ahead plays days of the campaign within one request.
        self.page.set_default_timeout(120_000)
        self.home = session.console.partition("welcome/")[0]
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("pageerror", self.faults.append)
        self.page.on("request", lambda r: r.url.startswith(self.home) or self.faults.append(r.url))
        self.page.goto(session.console)

    def click(self, locator):
        with self.page.expect_navigation():
            locator.first.click()
        self.check_width()

    def visit(self, url):
        assert self.page.goto(url).ok
        self.check_width()

    def press(self, key, role="button", **values):
        self.click(self.page.get_by_role(role, name=self.t(key, **values), exact=True))

    def check_width(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], self.page.url
        kind = re.sub(r"=[^&]*|\d+|#.*", "", self.page.url)
        if self.onlooker and kind not in self._kinds:
            self._kinds.add(kind)
            self.onlooker.visit(self.page.url)

    def attend(self):
        """Deals with one thing on the first page, replies first, or lets time pass."""
        if self.page.url != self.home:
            self.press("nav.home", "link")
        replies = self.page.locator("#waiting [href$='#replies']")
        task = replies if replies.count() else self.page.locator("#waiting .task")
        if not task.count():
            self.press("demo.skip")
            return
        self.click(task)
        place = self.page.url.removeprefix(self.home)
        if place == "questions":
            self._answer()
        elif place.startswith("turn"):
            self._rule()
        elif place.startswith("drafts#"):
            self.did.add("replies")
            self.click(self.page.locator("#replies .bar button"))
        else:
            self.press("drafts.approve")

    def attend_until(self, done):
        for _ in range(MOST_VISITS):
            if done():
                return
            self.attend()
        pytest.fail(f"The turn is stuck at: {self.page.inner_text('main')}")

    def _answer(self):
        """A sealed move is read as its first candidate. Anything else is left as it stands."""
        question = self.page.locator(".question").first
        if question.locator(".sealed").count():
            self.did.add("sealed question")
            assert not question.locator(".message").first.is_visible()
            question.locator(".sealed > summary").click()
            self.click(question.get_by_role("button"))
        else:
            self.click(question.get_by_role("button").last)

    def _rule(self):
        self.did.add("dispute")
        self.press("turn.rule", "link")
        self.page.get_by_role("radio").first.check()
        self.press("act.preview")
        self.page.get_by_label(self.t("field.reason")).fill("Mačiau pats")
        self.press("act.confirm")


def test_a_whole_turn_is_played_on_a_phone_and_its_pages_fit_a_desktop_too(browser):
    with (
        attended("lt") as session,
        browser.new_context(**PHONE, locale="lt") as phone,
        browser.new_context(**DESKTOP, locale="en") as desktop,
    ):
        master = Master(phone, session, onlooker=Master(desktop, session))
        page, state = master.page, master.books.state
        master.click(page.locator("#waiting .task"))
        master.press("drafts.edit", "link")
        text = page.get_by_label(master.t("drafts.text"))
        text.fill(text.input_value() + "\n[b]Sėkmės, ąžuolai![/b]")
        master.press("drafts.save")
        shown = page.get_by_label(master.t("drafts.preview"))
        assert shown.locator(".post strong").last.inner_text() == "Sėkmės, ąžuolai!"

        def won_duels():
            reported = (b for b in state().current if b.winner in b.reports)
            return [battle for battle in reported if state().red_hand not in battle.sides]

        master.attend_until(won_duels)
        battle, stage = won_duels()[0], session.show.stage
        loser = battle.opponent(battle.winner)
        stage.deliver(Remark(loser, "results", f"Laimėjau prieš {battle.winner} 5:4"))
        session.show.cycle()
        page.reload()
        master.attend_until(lambda: state().phase == "between")

        assert master.did == {"replies", "sealed question", "dispute"}
        assert state().battles[battle.number].result.source.reason == "Mačiau pats"
        posts = stage.board.posts(stage.threads["rules"])
        assert sum("Sėkmės, ąžuolai!" in post.text for post in posts) == 1
        for path in PAGES.split():
            master.visit(master.home + path)
        assert master.faults == master.onlooker.faults == []


@contextmanager
def on_a_phone(browser, office):
    """A page of the office's console, logged in."""
    visitor = Visitor(office).logged_in()
    cookie = visitor.client.get_cookie(visitor.app.config["SESSION_COOKIE_NAME"])
    listener = socket.create_server(("127.0.0.1", 0))
    home = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with in_a_thread(visitor.app, listener), browser.new_context(**PHONE, base_url=home) as context:
        context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": home}])
        yield context.new_page()


def press(page, label):
    with page.expect_navigation():
        page.get_by_role("button", name=label).click()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_preview_tells_who_is_outrun_and_is_confirmed_only_once(browser, make_office):
    outrun = "nes aplenks Ežys"
    office = make_office(language="lt").begin().steps("open_turn")
    office.pm("Aras", "Puolu Bitę", attack("Bitė"))
    received = office.books.now() - timedelta(minutes=1)
    t, entry = Words("lt", office.books.config.zone), len(office.books.journal()) + 1
    with on_a_phone(browser, office) as page:
        page.goto("/actions/enter?player=Ežys")
        page.locator("#words").fill("Puolu Bitę, resursą Teisėtos pretenzijos")
        page.locator("#received").fill(f"{received:%Y-%m-%dT%H:%M}")
        page.get_by_role("button", name=t("act.preview")).click()
        page.locator(".sealed > summary").wait_for()
        assert not page.get_by_text(outrun).is_visible()
        page.locator(".sealed > summary").click()
        assert page.get_by_text(outrun).is_visible()
        assert f"{received:%H:%M}" in page.inner_text(".deed")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        page.get_by_role("button", name=t("act.confirm")).click()
        page.get_by_text(t("act.done")).wait_for()
        page.go_back()
        page.get_by_text(t("act.was_done", number=entry)).wait_for()
        assert page.get_by_role("button", name=t("act.confirm")).count() == 0


def test_a_late_result_gets_its_remedy_and_shows_the_battle_that_loses_its_prize(browser, office):
    office.do("open_turn")
    office.pm("Aras", "Puolu Bitę", attack("Bitė"))
    office.steps("close_sealed", "close_planning", "close_turn", "open_turn")
    office.pm("Ežys", "Puolu Bitę", attack("Bitė"))
    office.steps("close_sealed", "close_planning").report("Aras", "1.1", "Aras")
    with on_a_phone(browser, office) as page:
        page.goto("/questions")
        press(page, "was won by Aras")
        assert page.get_by_text("Teisėtos pretenzijos is now held by Bitė.").is_visible()
        page.get_by_label("gets it from whoever has it now").check()
        press(page, "Show the consequences")
        lost = "The battle in which Ežys attacks (Bitė: Teisėtos pretenzijos) will lose its prize"
        assert page.get_by_text(lost).is_visible()
        press(page, "Confirm")
        page.goto("/turn")
        assert "only the victory counts" in page.inner_text("[id='battle-2.1']")
    assert "Teisėtos pretenzijos" in office.state.hands["Aras"]


def test_a_draft_is_copied_and_approved_with_the_keyboard_alone(browser):
    permissions = ["clipboard-read", "clipboard-write"]
    with attended("en") as session, browser.new_context(permissions=permissions) as context:
        page = Master(context, session).page

        def enter_on(label, key="Tab"):
            for _ in range(30):
                page.keyboard.press(key)
                if page.evaluate("document.activeElement.innerText").startswith(label):
                    return page.keyboard.press("Enter")
            pytest.fail(f"{key} never reaches {label!r}")

        enter_on("Skip to the content")
        with page.expect_navigation(url="**/drafts/*"):
            enter_on("Turn opening")
        enter_on("Copy, to send by hand")
        enter_on("Copy")
        page.get_by_text("Copied").wait_for()
        copied = page.evaluate("navigator.clipboard.readText()")
        with page.expect_navigation():
            enter_on("Approve", "Shift+Tab")
        (draft,) = session.show.books.store.drafts.having("approved")
        assert copied.splitlines() == draft.text.splitlines()
        assert session.woken.is_set()


def test_the_first_page_keeps_itself_up_to_date_or_says_that_it_cannot(browser):
    with browser.new_context() as context:
        context.clock.install()
        with attended("en") as session:
            page, books = Master(context, session).page, session.show.books
            books.store.alerts.begin("backup", "The disk is full.", books.now())
            context.clock.run_for(5000)
            page.get_by_text("The disk is full.").wait_for()
            assert not page.locator("#offline").is_visible()
        context.clock.run_for(5000)
        page.locator("#offline").wait_for()


def test_his_words_collide_with_the_new_pairing_and_he_takes_that(browser):
    with attended("en") as session, browser.new_context(**PHONE, locale="en") as context:
        master, rivalry = Master(context, session), Rivalry(session.show, "I attack")
        page, (draft, old) = master.page, rivalry.draft_the_interim()
        page.goto(f"{master.home}drafts/{draft.id}/edit")
        page.locator(".sealed > summary").click()
        words = draft.text.replace(old, f"Oho! {old}")
        page.get_by_label(master.t("drafts.text")).fill(f"Sveiki, kariai!\n{words}")
        for _ in range(2):
            master.click(page.locator("footer [lang]"))
        master.press("drafts.save")
        new = rivalry.declare_anew()
        master.press("drafts.approve")

        assert page.locator("#changed").is_visible()
        assert not page.locator("#approval").count()
        assert old in page.locator(".side-text.mine").inner_text()
        assert page.locator(".side-text.new", has_text=new).is_visible()
        page.get_by_label(master.t("drafts.keep_new")).check()
        master.press("drafts.choose")
        master.press("drafts.approve")
        post = rivalry.posted("kariai!")
        assert (new in post, old in post) == (True, False)
        assert master.faults == []
