"""The parser that is written for the real forum reads the practice forum's pages."""

from datetime import datetime
from urllib.parse import urljoin

import pytest

from parsers.pages import read_page


def read(browser, url):
    # Flask's test client cannot follow relative redirects.
    response = browser.get(url)
    if response.location:
        return read(browser, urljoin(url, response.location))
    return read_page(response.data)


def vilnius(hour, minute):
    return datetime.fromisoformat(f"2011-04-01T{hour}:{minute:02}")


def test_a_thread_gives_own_words_without_quote_notice_or_signature(club):
    post = club.post(club.aras, "Labas")
    club.clock.sleep(600)
    club.board.edit(post.id, "[quote][b]Bitė rašė:[/b]\n\nGinuosi[/quote]Puolu [b]Bokštą[/b] :)")
    club.board.rename(club.aras, "Erelis")
    page = read(club.browser("Bitė"), club.thread_url)
    assert (page.kind, page.version, page.logged_in) == ("thread", 7, True)
    assert (page.thread.id, page.thread.forum_id) == (club.thread, club.section)
    assert (page.thread.title, page.thread.can_reply) == ("„Aušra“ & co", True)
    assert page.clock.at == vilnius(12, 12)
    opening, message = page.messages
    assert opening.edited is None
    assert (message.id, message.author.id, message.author.name) == (post.id, club.aras, "Erelis")
    assert (message.time.at, message.edited.at) == (vilnius(12, 2), vilnius(12, 12))
    assert (message.body.text, message.body.quotes) == ("Puolu Bokštą", ("Ginuosi",))


def test_code_and_images_add_no_words(club):
    club.post(club.aras, "[code]Fusilier 10[/code][img]http://a.example/puolu.png[/img]")
    assert read(club.browser(), club.thread_url).messages[-1].body.text == "Fusilier 10"


@pytest.mark.parametrize("name", [None, "Aras"])
def test_a_long_thread_tells_its_paging_and_is_empty_past_its_end(club, name):
    for n in range(204):
        club.post(club.aras, f"Nr. {n}")
    browser = club.browser(name)
    middle = read(browser, f"{club.thread_url}&rowstart=40")
    assert (middle.paging.rowstart, middle.paging.last_rowstart) == (40, 200)
    last = read(browser, f"{club.thread_url}&pid=999999999")
    assert (last.paging.rowstart, len(last.messages)) == (200, 5)
    beyond = read(browser, f"{club.thread_url}&rowstart=400")
    assert (beyond.kind, beyond.messages) == ("thread", ())


def test_neither_a_guest_nor_anybody_in_a_locked_thread_can_reply(club):
    assert not read(club.browser(), club.thread_url).thread.can_reply
    club.board.lock_thread(club.thread)
    assert not read(club.browser("Aras"), club.thread_url).thread.can_reply


def test_a_section_gives_each_threads_replies_and_last_post(club):
    club.post(club.bite, "Labas")
    [row] = read(club.browser(), f"/forum/viewforum.php?forum_id={club.section}").threads
    assert (row.id, row.replies, row.last_author.id) == (club.thread, 1, club.bite)
    assert row.last_time.at == vilnius(12, 2)


def test_the_inbox_and_a_message_are_read(club):
    old = club.send(club.aras, club.master, "Sąrašas", "Puolu\nGamyklą")
    new = club.send(club.bite, club.master)
    browser = club.browser("Meistras")
    [opened] = read(browser, f"/messages.php?folder=inbox&msg_read={old.id}").messages
    assert (opened.id, opened.author.id, opened.subject) == (old.id, club.aras, "Sąrašas")
    assert (opened.body.text.split(), opened.time.at) == (["Puolu", "Gamyklą"], vilnius(12, 2))
    inbox = read(browser, "/messages.php?folder=inbox")
    assert [(row.id, row.unread) for row in inbox.messages] == [(new.id, True), (old.id, False)]
    assert (inbox.mailbox.usage["inbox"].used, inbox.mailbox.usage["inbox"].limit) == (2, 20)


@pytest.mark.parametrize("folder", ["inbox", "outbox", "archive"])
def test_an_empty_folder_is_still_that_folder(club, folder):
    page = read(club.browser("Aras"), f"/messages.php?folder={folder}")
    assert (page.kind, page.mailbox.folder, page.messages) == ("mailbox", folder, ())


def test_forms_and_confirmations_are_not_taken_for_messages(club):
    browser = club.browser("Aras")
    for url in [
        "/login.php",
        "/forum/index.php",
        f"/forum/post.php?action=reply&{club.place}",
        f"/forum/postify.php?post=reply&error=0&{club.place}&post_id=10001",
        "/messages.php?msg_send=0",
        "/messages.php?folder=options",
    ]:
        page = read(browser, url)
        assert (page.kind, page.logged_in) == ("other", True), url


def test_being_logged_out_and_maintenance_are_recognised(club):
    browser = club.browser()
    assert read(browser, "/messages.php").kind == "login"
    club.board.settings.maintenance = True
    assert read(browser, club.thread_url).kind == "maintenance"
