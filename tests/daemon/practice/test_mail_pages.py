import pytest

INBOX = "messages.php?folder=inbox"


def send(browser, recipient, subject="Tema"):
    fields = {"msg_send": recipient, "subject": subject, "message": "Ačiū", "send_message": "1"}
    return browser.submit("/messages.php?msg_send=0", **fields).location


def act(browser, button, *mails):
    fields = {button: "1", "check_mark[]": [mail.id for mail in mails]}
    return browser.submit(f"/{INBOX}", **fields).location


def held(club, folder="inbox"):
    return [(mail.id, mail.read) for mail in club.board.folder(club.master, folder)]


def test_sending_and_silently_not_sending_get_the_same_answer(club):
    browser = club.browser("Aras")
    assert send(browser, club.master, subject="") == INBOX
    assert send(browser, club.aras) == INBOX
    assert send(browser, club.master) == INBOX
    assert [(e.mail.owner_id, e.mail.text) for e in club.board.log("mail")] == [
        (club.master, "Ačiū")
    ]


def test_each_refusal_has_its_error(club):
    browser = club.browser("Meistras")
    assert send(browser, 999) == f"{INBOX}&error=noresult"
    club.send(club.aras, club.master)
    assert send(browser, club.aras) == f"{INBOX}&error=flood"
    club.clock.sleep(15)
    club.board.settings.folder_limit = 0
    assert send(browser, club.aras) == f"{INBOX}&error=2"


def test_opening_marks_a_message_read_but_the_list_and_the_reply_form_do_not(club):
    mail, browser = club.send(club.aras, club.master), club.browser("Meistras")
    browser.soup(f"/{INBOX}")
    assert "Tekstas" in browser.soup(f"/messages.php?msg_send={club.aras}&msg_id={mail.id}").text
    assert held(club) == [(mail.id, False)]
    browser.soup(f"/{INBOX}&msg_read={mail.id}")
    assert held(club) == [(mail.id, True)]
    assert act(browser, "unread_msg", mail) == INBOX
    assert held(club) == [(mail.id, False)]


def test_marked_messages_move_and_go_keeping_their_ids(club):
    first, second = (club.send(club.aras, club.master) for _ in range(2))
    browser = club.browser("Meistras")
    act(browser, "read_msg", first)
    act(browser, "save_msg", first, second)
    assert held(club, "archive") == [(second.id, False), (first.id, True)]
    act(browser, "unsave_msg", second)
    act(browser, "delete_msg", first)
    assert (held(club), held(club, "archive")) == ([(second.id, False)], [])


def test_an_archive_without_room_for_all_takes_none(club):
    mails = [club.send(club.aras, club.master) for _ in range(2)]
    club.board.settings.folder_limit = 1
    assert act(club.browser("Meistras"), "save_msg", *mails) == f"{INBOX}&error=1"
    assert held(club, "archive") == []


@pytest.mark.parametrize(("button", "archived"), [("save", 1), ("delete", 0)])
def test_an_opened_message_has_working_buttons(club, button, archived):
    mail, browser = club.send(club.aras, club.master), club.browser("Meistras")
    form = browser.soup(f"/{INBOX}&msg_read={mail.id}").select_one("form[name=pm_form]")
    browser.submit(f"/{form['action']}", **{button: "1"})
    assert (held(club), len(held(club, "archive"))) == ([], archived)


def test_nobody_reads_or_deletes_anothers_mail(club):
    mail, browser = club.send(club.aras, club.master), club.browser("Bitė")
    assert browser.get(f"/{INBOX}&msg_read={mail.id}").location == "messages.php"
    act(browser, "delete_msg", mail)
    assert held(club) == [(mail.id, False)]


def test_a_member_can_turn_outbox_copies_off(club):
    browser = club.browser("Meistras")
    browser.submit("/messages.php?folder=options", pm_save_sent="0", save_options="1")
    send(browser, club.aras)
    assert browser.soup("/messages.php?folder=options").select_one("[selected]")["value"] == "0"
    assert (len(club.board.folder(club.aras)), held(club, "outbox")) == (1, [])
