"""Where small values are kept by key, so that they outlive the process."""

from typing import Protocol


class Memory(Protocol):
    """Texts by key, as the store has them.

    A value is durable when `set` returns, so never call a forum inside a transaction.
    """

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None: ...


class Forgetful(dict[str, str]):
    """A memory that ends with the process, for when there is no database to keep it in."""

    def set(self, key: str, value: str) -> None:
        self[key] = value
