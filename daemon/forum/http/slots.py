"""What a client must not forget between runs, as typed values in a `Memory`."""

from functools import lru_cache
from typing import Generic, TypeVar

from pydantic import ValidationError

from daemon.forum.settings import ForumSettings
from daemon.system.memory import Memory
from rules.facts.value import Value

T = TypeVar("T", bound=Value)


class Slot(Generic[T]):
    """One typed value in the memory.

    It is read afresh each time, because the command line shares it with the running daemon.
    """

    def __init__(self, memory: Memory, key: str, default: T) -> None:
        self._memory = memory
        self._key = key
        self._default = default
        self._parse = lru_cache(maxsize=1)(type(default).model_validate_json)

    def get(self) -> T:
        stored = self._memory.get(self._key)
        try:
            return self._parse(stored) if stored else self._default
        except ValidationError:
            # All of it can be learnt from the forum again.
            return self._default

    def set(self, value: T) -> None:
        if value != self.get():
            self._memory.set(self._key, value.model_dump_json())

    def change(self, **fields: object) -> T:
        """Replaces some fields of the value, and returns the new one."""
        value = self.get().but(**fields)
        self.set(value)
        return value


class Slots:
    """Makes the slots of one account on one site, so a new address never gets the old cookies."""

    def __init__(self, memory: Memory, settings: ForumSettings) -> None:
        self._memory = memory
        self._owner = f"{settings.account.casefold()}@{settings.url}"

    def __call__(self, name: str, default: T) -> Slot[T]:
        return Slot(self._memory, f"forum.{name} {self._owner}", default)
