"""The practice forum with a club on it, and a campaign that is set up for that forum."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from daemon.demo.players import Remark
from daemon.demo.voices import Persona, club
from daemon.onboarding.configuration import Answers, write_configuration
from daemon.practice import PASSWORD, Board, RefusedError, create_app, serve
from daemon.system.clock import Clock
from rules.facts.pack import Language, Named
from rules.facts.setup import Seat, Setup

MASTER = "Meistras"


class Stage:
    """Sets up the practice forum for a club, and carries its players' messages there."""

    url = ""
    """The forum's address, while it is being served."""

    def __init__(
        self, clock: Clock, personas: Sequence[Persona], language: Language = "lt"
    ) -> None:
        self.board = board = Board(clock)
        self.club = club(language)
        board.settings.language = language
        self.personas = personas
        self.master = board.add_member(MASTER).id
        self.accounts = {
            p.name: board.add_member(p.name, signature=p.signature).id for p in personas
        }
        section = board.add_section(self.club.section).id
        self.threads = {
            kind: board.add_thread(section, self.master, title, text).id
            for kind, (title, text) in self.club.threads.items()
        }

    @contextmanager
    def served(self) -> Iterator[None]:
        with serve(create_app(self.board)) as self.url:
            yield

    def address(self, kind: str) -> str:
        return f"{self.url}forum/viewthread.php?thread_id={self.threads[kind]}"

    def deliver(self, remark: Remark) -> None:
        """Sends a remark as a player would: after flood control, and only once if turned away."""
        board, author = self.board, self.accounts[remark.author]
        with board.lock, suppress(RefusedError):
            if remark.place == "pm":
                board.clock.sleep(board.wait_to_send(author))
                board.send(author, self.master, remark.subject, remark.text)
            else:
                board.clock.sleep(board.wait_to_post(author))
                board.post(self.threads[remark.place], author, remark.text)

    def tidy_inboxes(self) -> None:
        """Deletes all but the newest few messages of each player, so that there is room."""
        for account in self.accounts.values():
            old = self.board.folder(account)[self.board.settings.folder_limit // 2 :]
            self.board.delete_mail(account, [mail.id for mail in old])

    def configure(self, folder: Path, language: Language) -> Path:
        answers: Answers = {
            "forum": {"url": self.url, "account": MASTER, "login": "separate"},
            "threads": {kind: [thread] for kind, thread in self.threads.items()},
            "campaign": {"language": language},
            "daemon": {
                "delete_stored_mail": True,
                "send_automatically": ["receipt", "refusal", "result", "reminder", "briefing"],
            },
            "console": {"port": 0},
        }
        write_configuration(folder / "adjutantas.toml", answers, PASSWORD)
        return folder / "adjutantas.toml"

    def setup(self, at: datetime) -> Setup:
        seats = (
            Seat(
                name=p.name, faction=p.faction, resources=p.resources, account=self.accounts[p.name]
            )
            for p in self.personas
        )
        return Setup(at=at, master=Named(name=MASTER), players=tuple(seats), pack=self.club.pack())
