"""Who may enter: the password, the one-time link that sets it, and the open sessions.

Only hashes of them are stored. Time here is real, whatever clock the campaign runs on.
"""

import hashlib
import json
import math
import secrets
import threading
import time
import unicodedata
from collections import deque
from datetime import timedelta

from werkzeug.security import check_password_hash, generate_password_hash

from db.store import Store

MIN_PASSWORD = 10
SESSION_LIFE = timedelta(days=30)
_LINK_LIFE = timedelta(days=1)
_ATTEMPTS, _ATTEMPT_WINDOW = 5, timedelta(minutes=5)

_KEY, _PASSWORD = "console.key", "console.password"
_LINKS, _SESSIONS = "console.links", "console.sessions"


class Access:
    """Checks and stores the password, the link and the sessions."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def signing_key(self) -> str:
        with self._store.transaction():
            key = self._store.memory.get(_KEY)
            if key is None:
                self._store.memory.set(_KEY, key := secrets.token_hex(32))
        return key

    def has_password(self) -> bool:
        return self._store.memory.get(_PASSWORD) is not None

    def is_password(self, typed: str) -> bool:
        stored = self._store.memory.get(_PASSWORD)
        return stored is not None and check_password_hash(stored, _composed(typed))

    def new_link(self) -> str:
        """Makes a one-time link and returns its token. Any earlier link stops working."""
        with self._store.transaction():
            self._store.memory.forget(_LINKS)
            return self._issue(_LINKS, _LINK_LIFE)

    def is_link(self, token: str) -> bool:
        return _digest(token) in self._live(_LINKS)

    def set_password(self, token: str, password: str) -> bool:
        """Sets the password, using up the link and logging all out. False for a bad link."""
        hashed = generate_password_hash(_composed(password))
        with self._store.transaction():
            if not self.is_link(token):
                return False
            self._store.memory.set(_PASSWORD, hashed)
            self._store.memory.forget(_LINKS)
            self._store.memory.forget(_SESSIONS)
        return True

    def begin_session(self) -> str:
        return self._issue(_SESSIONS, SESSION_LIFE)

    def is_session(self, token: str) -> bool:
        return _digest(token) in self._live(_SESSIONS)

    def end_session(self, token: str) -> None:
        with self._store.transaction():
            live = self._live(_SESSIONS)
            live.pop(_digest(token), None)
            self._store.memory.set(_SESSIONS, json.dumps(live))

    def _issue(self, key: str, life: timedelta) -> str:
        token = secrets.token_urlsafe(24)
        with self._store.transaction():
            live = self._live(key) | {_digest(token): time.time() + life.total_seconds()}
            self._store.memory.set(key, json.dumps(live))
        return token

    def _live(self, key: str) -> dict[str, float]:
        stored = json.loads(self._store.memory.get(key) or "{}")
        return {digest: until for digest, until in stored.items() if until > time.time()}


class Throttle:
    """Limits how often a password may be tried.

    Everybody shares one allowance: there is one account, and a proxy hides who is asking.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._attempts: deque[float] = deque(maxlen=_ATTEMPTS)

    def attempt(self) -> int:
        """Counts a try before it is checked, or returns the seconds until one is allowed."""
        with self._lock:
            now = time.monotonic()
            if len(self._attempts) == _ATTEMPTS:
                wait = self._attempts[0] + _ATTEMPT_WINDOW.total_seconds() - now
                if wait > 0:
                    return math.ceil(wait)
            self._attempts.append(now)
            return 0

    def reset(self) -> None:
        with self._lock:
            self._attempts.clear()


def link(home: str, token: str) -> str:
    return f"{home}welcome/{token}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _composed(password: str) -> str:
    """Normalises a password, since two devices may send one Lithuanian letter in two ways."""
    return unicodedata.normalize("NFC", password)
