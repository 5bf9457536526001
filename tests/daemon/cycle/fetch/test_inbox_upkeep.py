"""Keeping room in the inbox: what is cleared away, when, and what the master is told."""

from itertools import cycle, islice

import pytest

from daemon.books.backups import backup_folder, daily_backup, list_backups
from daemon.running import archive
from rules.facts.readings import Withdraw

ATTACK = "Puolu Ežio Sultono palankumą."
PERSONAL = "Ar paskolinsi baltų dažų?"
UNCLEAR = "Puolu."


def declare(club, count):
    authors = islice(cycle(("Aras", "Bitė", "Cezaris")), count)
    return [club.pm(author, ATTACK).id for author in authors]


def inbox(club):
    return sorted(mail.id for mail in club.board.folder(club.master))


def stored(club):
    return [message.id for message in club.messages("pm")]


@pytest.mark.parametrize("bursts", [(17, 5), (7, 15), (5, 2, 15)])
def test_22_declarations_arrive_and_only_the_oldest_moves_make_way(sealed, bursts):
    club = sealed
    kept = [club.pm("Ežys", PERSONAL).id, club.pm("Ežys", UNCLEAR).id]
    kept.append(club.pm("Praeivis", ATTACK).id)
    sent = []
    for count in bursts:
        sent += declare(club, count)
        club.cycle()
    assert stored(club) == [kept[1], *sent]
    assert inbox(club) == kept + sent[-2:]


def test_nothing_is_cleared_and_no_backup_written_while_there_is_room(sealed):
    sent = declare(sealed, 5)
    sealed.cycle()
    assert (inbox(sealed), list_backups(sealed.books.config)) == (sent, [])


@pytest.mark.parametrize(
    "tables", [{"daemon": {"delete_stored_mail": False}}, {"forum": {"read_only": True}}]
)
def test_nothing_is_cleared_if_he_says_so(sealed, tables):
    sealed.restart(**tables)
    sent = declare(sealed, 8)
    sealed.cycle()
    assert inbox(sealed) == sent


def test_what_he_marked_unread_or_settled_as_no_move_stays(sealed):
    club = sealed
    move, no_move, marked = (
        club.pm("Ežys", UNCLEAR),
        club.pm("Aras", ATTACK),
        club.pm("Bitė", ATTACK),
    )
    club.cycle()
    club.do("settle", message=f"pm:{move.id}", move=Withdraw())
    club.do("settle", message=f"pm:{no_move.id}", move=None)
    club.board.mark_mail(club.master, [marked.id], read=False)
    sent = declare(club, 6)
    club.cycle()
    assert inbox(club) == [no_move.id, marked.id, *sent[-3:]]


def test_the_latest_backup_holds_every_move_that_was_cleared(sealed):
    club, config = sealed, sealed.books.config
    daily_backup(config, club.books.store, club.books.now())
    sent = []
    for _ in range(2):
        sent += declare(club, 6)
        club.cycle()
    assert sent[0] not in inbox(club)
    (latest,) = list_backups(config)
    club.books.close()
    archive.restore(config, latest, club.clock.now())
    club.restart()
    assert stored(club) == sent


def test_a_backup_that_is_newer_than_a_restored_database_is_not_overwritten(sealed):
    club, config = sealed, sealed.books.config
    daily_backup(config, club.books.store, club.books.now())
    club.wait(days=1)
    declare(club, 6)
    club.cycle()
    newer, older = list_backups(config)
    held = newer.read_bytes()
    club.books.close()
    archive.restore(config, older, club.clock.now())
    club.restart()
    declare(club, 6)
    club.cycle()
    assert newer.read_bytes() != held
    assert held in [path.read_bytes() for path in list_backups(config)]


def test_nothing_is_cleared_while_no_backup_can_be_written(sealed):
    backup_folder(sealed.books.config).write_text("in the way")
    sent = declare(sealed, 8)
    sealed.cycle()
    assert (inbox(sealed), list(sealed.alerts)) == (sent, ["backup"])


def test_an_inbox_found_full_is_told_with_who_still_owes_a_declaration(sealed):
    declare(sealed, 20)
    sealed.cycle()
    (text,) = sealed.alerts.values()
    silent = [name for name in sealed.hands if name not in ("Aras", "Bitė", "Cezaris")]
    assert "may have bounced" in text
    assert f"Yet to declare: {', '.join(silent)}." in text
