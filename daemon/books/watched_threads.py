"""The threads that are read: those in the configuration, and those that the master has added."""

import json

from daemon.books.campaign import Books

_ADDED = "thread.added"


def watched_threads(books: Books) -> tuple[int, ...]:
    return tuple(dict.fromkeys((*books.config.threads.every, *added_threads(books))))


def added_threads(books: Books) -> list[int]:
    return list(json.loads(books.store.memory.get(_ADDED) or "[]"))


def set_added_threads(books: Books, threads: set[int]) -> None:
    books.store.memory.set(_ADDED, json.dumps(sorted(threads)))
