"""Letters and queries from players, held in the memory table until they are dealt with."""

from pydantic import AwareDatetime

from db.connection import Connection
from db.memory import MemoryTable
from rules.facts.letters import Query, Topic
from rules.facts.text import ValueWithTexts
from rules.state.reader_view import Phase

_PUBLIC, _PRIVATE = "letter.", "private.letter."


class Letter(ValueWithTexts):
    """Something that a player wrote for the master to see, or for the daemon to answer."""

    ref: str
    """`pm:ID`, `post:ID` or `thread:ID`."""
    author: str
    at: AwareDatetime
    turn: int
    phase: Phase
    saw: int
    """How long the journal was when it came. Only a later action can deal with it."""
    topics: tuple[Topic, ...] = ()
    queries: tuple[Query, ...] = ()
    """The queries in it that have not been answered yet."""
    reply_key: str = ""
    """The key of the draft that answers them."""
    thread: int | None = None
    subject: str = ""
    text: str | None = None
    """Its words. Of a private message that may be personal, None until the master asks for them."""

    @property
    def channel(self) -> str:
        return self.ref.partition(":")[0]

    @property
    def number(self) -> int:
        return int(self.ref.partition(":")[2])


class LetterTable:
    """The letters by ref. A private message's row stays out of backups and exports."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._memory = connection, MemoryTable(connection)

    def get(self, ref: str) -> Letter | None:
        return next(iter(self._select("key = ?", _key(ref))), None)

    def every(self) -> list[Letter]:
        """Returns them all, the oldest first."""
        found = self._select("key GLOB ? OR key GLOB ?", f"{_PUBLIC}*", f"{_PRIVATE}*")
        return sorted(found, key=lambda letter: (letter.at, letter.number))

    def save(self, letter: Letter) -> None:
        self._memory.set(_key(letter.ref), letter.model_dump_json())

    def forget(self, ref: str) -> None:
        self._connection.run("PRAGMA secure_delete = ON")
        self._memory.forget(_key(ref))

    def _select(self, where: str, *parameters: object) -> list[Letter]:
        return self._connection.load(Letter, f"SELECT value FROM memory WHERE {where}", parameters)


def _key(ref: str) -> str:
    return (_PRIVATE if ref.startswith("pm:") else _PUBLIC) + ref
