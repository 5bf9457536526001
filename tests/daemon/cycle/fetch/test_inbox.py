"""Private messages: what is opened, what is stored, and keeping room for more."""

import pytest

from daemon.master import errands

ATTACK = "Puolu Ežio Sultono palankumą."
PERSONAL = "Ar paskolinsi baltų dažų?"


def stored(club):
    return [message.id for message in club.messages("pm")]


def opened(club, mail):
    return sum(f"msg_read={mail.id}" in line for line in club.requests)


def is_read(club, mail):
    return club.board.find_mail(club.master, mail.id).read


def test_a_move_is_stored_though_the_master_has_read_or_archived_it(sealed):
    club = sealed
    read, archived = club.pm("Aras", ATTACK), club.pm("Bitė", "Puolu Aro Forpostą")
    club.board.mark_mail(club.master, [read.id], read=True)
    club.board.move_mail(club.master, [archived.id], "archive")
    club.later()
    club.later()
    assert [(m.id, m.at) for m in club.messages("pm")] == [(m.id, m.at) for m in (read, archived)]
    assert set(club.state.planning.claims) == {"Aras", "Bitė"}


def test_a_strangers_mail_is_never_opened(sealed):
    mail = sealed.pm("Praeivis", ATTACK)
    sealed.cycle()
    sealed.sweep()
    assert (opened(sealed, mail), stored(sealed)) == (0, [])
    assert sealed.books.store.mail.get(mail.id).fate == "unopened"


@pytest.mark.parametrize("folder", ["inbox", "archive"])
def test_a_strangers_waiting_mail_is_opened_once_he_is_admitted(sealed, folder):
    mail = sealed.pm("Praeivis", ATTACK)
    sealed.board.move_mail(sealed.master, [mail.id], folder)
    sealed.later()
    sealed.do("admit", player="Praeivis", account=sealed.ids["Praeivis"])
    sealed.cycle()
    assert stored(sealed) == [mail.id]


def test_a_personal_message_is_opened_once_left_as_it_was_and_not_stored(sealed):
    club = sealed
    unread, read = club.pm("Aras", PERSONAL, "Dažai"), club.pm("Bitė", PERSONAL, "Dažai")
    club.board.mark_mail(club.master, [read.id], read=True)
    club.cycle()
    club.sweep()
    assert (is_read(club, unread), is_read(club, read), opened(club, unread)) == (False, True, 1)
    on_disk = b"".join(p.read_bytes() for p in club.books.config.data_folder.glob("*.sqlite*"))
    assert b"Forpostas" in on_disk
    assert b"paskolinsi" not in on_disk


def test_a_personal_message_is_restored_at_the_next_poll_if_that_failed(sealed):
    mail = sealed.pm("Aras", PERSONAL)
    sealed.answer("POST /messages.php")
    sealed.cycle()
    assert is_read(sealed, mail)
    sealed.later()
    assert not is_read(sealed, mail)


@pytest.mark.parametrize("sender", ["Aras", "Praeivis"])
def test_the_master_can_pull_in_what_was_left_alone(sealed, sender):
    mail = sealed.pm(sender, PERSONAL)
    sealed.cycle()
    errands.pull_mail(sealed.books, mail.id)
    sealed.cycle()
    assert stored(sealed) == [mail.id]
    with pytest.raises(errands.ErrandError, match="already stored"):
        errands.pull_mail(sealed.books, mail.id)


def test_mail_that_is_unknown_or_gone_cannot_be_pulled_in(club):
    mail = club.pm("Praeivis", PERSONAL)
    with pytest.raises(errands.ErrandError, match="has been seen"):
        errands.pull_mail(club.books, mail.id)
    club.cycle()
    club.board.delete_mail(club.master, [mail.id])
    club.cycle()
    with pytest.raises(errands.ErrandError, match="no longer"):
        errands.pull_mail(club.books, mail.id)


def test_a_players_message_that_is_deleted_before_it_is_opened_is_reported(sealed):
    mail = sealed.pm("Aras", ATTACK)
    sealed.before("msg_read", lambda: sealed.board.delete_mail(sealed.master, [mail.id]))
    sealed.cycle()
    sealed.later()
    (text,) = sealed.alerts.values()
    assert "from Aras was deleted before it could be read" in text


def test_the_master_is_warned_before_the_inbox_is_full_and_told_that_it_was(club):
    for _ in range(15):
        club.pm("Praeivis", PERSONAL)
    club.cycle()
    assert "nearly full (15 of 20)" in club.alerts["inbox:nearly_full"]
    ids = [club.pm("Praeivis", PERSONAL).id for _ in range(5)]
    club.cycle()
    assert list(club.alerts) == ["inbox:full"]
    assert "may have bounced" in club.alerts["inbox:full"]
    club.board.delete_mail(club.master, range(ids[-1] + 1))
    club.cycle()
    (text,) = club.alerts.values()
    assert "was full, so declarations may have bounced" in text
    club.wait(days=8)
    club.cycle()
    assert club.alerts == {}


def test_a_dismissed_alert_stays_away_until_its_fault_comes_anew(club):
    club.board.settings.folder_limit = 4
    first, *_ = (club.pm("Praeivis", PERSONAL) for _ in range(3))
    club.cycle()
    errands.dismiss_alert(club.books, club.books.store.alerts.active()[0].id)
    club.cycle()
    assert club.alerts == {}
    club.board.delete_mail(club.master, [first.id])
    club.cycle()
    club.pm("Praeivis", PERSONAL)
    club.cycle()
    assert list(club.alerts) == ["inbox:nearly_full"]
    with pytest.raises(errands.ErrandError, match="no alert 99"):
        errands.dismiss_alert(club.books, 99)


@pytest.mark.parametrize("status", ["200 OK", "500 Oops"])
def test_a_message_that_cannot_be_read_holds_up_no_later_one_and_keeps_its_place(sealed, status):
    club = sealed
    broken, later = club.pm("Aras", ATTACK), club.pm("Bitė", ATTACK)
    for _ in range(2):
        club.answer(f"msg_read={broken.id}", status, b"<html><body>Fatal error</body></html>")
        assert club.later().problems
    assert stored(club) == [later.id]
    if status == "200 OK":
        assert f"{broken.id} from Aras" in club.alerts["poll:mail"]
    club.later()
    assert club.alerts == {}
    assert "Aras – Ežys" in club.announcement().text
