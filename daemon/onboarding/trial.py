"""A forum that is being set up: its first visit, and the answers that only it can give."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args
from urllib.parse import urljoin

from daemon.forum import errors
from daemon.forum.common.client import Client
from daemon.forum.common.explorer import thread_url
from daemon.forum.engines import client_for, find_site
from daemon.forum.protocol import Survey
from daemon.forum.urls import origin, same_host
from daemon.onboarding.configuration import Answers, Suggestion, forum_settings_of, settings_of
from daemon.onboarding.finding import Finding
from daemon.onboarding.forum_checks import ShowProgress, check_forum, clearest
from daemon.system.clock import SystemClock
from daemon.system.memory import Forgetful
from rules.due.occasions import Routine
from rules.facts.errors import AdjutantasError

# The client cannot find these again by following links, so the configuration holds them.
_ENTRANCES = "thread", "login", "mailbox"


def first_answers(threads: dict[str, Sequence[str]], flags: dict[str, Any]) -> Answers:
    """Returns the settings that follow from the threads' addresses and the flags of `init`."""
    addresses = [address for kind in threads.values() for address in kind]
    require_one_site(addresses)
    url, engine = find_site(addresses, SystemClock())
    return {
        "forum": {
            "url": url,
            "engine": engine,
            "account": flags["account"].strip(),
            "login": flags["login"] or "shared",
            "date_format": flags["date_format"],
            "time_zone": flags["time_zone"],
        },
        "campaign": {"master": (flags["master"] or "").strip() or None},
        "daemon": {
            "delete_stored_mail": flags["inbox"] != "warn",
            "send_automatically": get_args(Routine) if flags["replies"] == "automatic" else None,
        },
    }


def require_one_site(addresses: list[str]) -> None:
    """Refuses addresses that are not those of threads on one site."""
    first, *others = (urljoin("https:", thread_url(address)) for address in addresses)
    for url in others:
        if not same_host(url, first):
            raise AdjutantasError(f"{url} is on {origin(url)}, but the first is on {origin(first)}")


class Trial:
    """The visit that `init` pays to a forum, under one login. What it learns goes in `answers`."""

    def __init__(self, answers: Answers, secret: str, thread: str) -> None:
        """Logs in. `thread` is the address of any thread, from which to look around."""
        self.answers, self.secret, self._thread = answers, secret, thread
        self._memory = Forgetful()
        forum = self._forum()
        # An unreadable page is reported later: `doctor` needs a configuration to save it.
        with suppress(errors.UnreadableError):
            forum.explorer.find_login(thread)
            forum.log_in()

    def find_mailbox(self, address: str | None) -> bool:
        """Looks for the mailbox, and returns False if the master should be asked for its address.

        A page that cannot be read is left for `findings` to report.
        """
        with suppress(errors.UnreadableError):
            return self._forum().explorer.find_mailbox(self._thread, address)
        return True

    def find_threads(self, addresses: dict[str, Sequence[str]]) -> None:
        """Finds the ids of the threads at `addresses`, which are grouped as in `[threads]`."""
        every = [address for kind in addresses.values() for address in kind]
        ids = dict(zip(every, self._forum().explorer.find_threads(every), strict=True))
        self.answers["threads"] = {
            kind: list(dict.fromkeys(ids[address] for address in given)) or None
            for kind, given in addresses.items()
        }

    def survey(self) -> Survey | None:
        """Surveys the threads, and returns the clearest result, or None if none can be read.

        An order of day and month that it proves goes in the answers: another day may not tell it.
        """
        surveys = []
        for thread in settings_of(self.answers).threads.every:
            try:
                surveys.append(self._forum().survey(thread))
            except errors.UnsupportedError:
                raise
            except errors.ForumError:
                continue
        proven = surveys[-1].proven_date_format if surveys else None
        if proven and "%m" in proven and not proven.startswith("%Y"):
            self.answers["forum"]["date_format"] = self.answers["forum"]["date_format"] or proven
        return clearest(surveys) if surveys else None

    def findings(self, show_progress: ShowProgress) -> Iterator[Finding]:
        return check_forum(
            self._forum(), settings_of(self.answers), show_progress, try_password=False
        )

    def note_addresses(self) -> None:
        """Adds the forum's addresses to the answers.

        The entrances become settings, and the rest become comments for the master to read.
        """
        forum, threads = self._forum(), settings_of(self.answers).threads.every
        self.answers["forum.addresses"] = {
            address.name: address.spelling
            if address.name in _ENTRANCES and not address.is_stock
            else Suggestion(address.spelling)
            for thread in reversed(threads)
            for address in forum.addresses(thread)
            if address.is_known
        }

    def _forum(self) -> Client:
        return client_for(forum_settings_of(self.answers), self.secret, self._memory, SystemClock())
