"""Tells the master's phone when something starts waiting, and when a fault is over.

A notification passes through other people's servers, so it holds counts and alerts, and never a
player's words or a target.
"""

import hashlib
import json
import logging
from collections import Counter

from daemon.books.campaign import Books
from daemon.master.overview import Overview, overview
from db.alerts import Alert
from rules.facts.errors import AdjutantasError
from rules.facts.text import Translatable, joined
from templates.phrases import Phrases

_OWN_ALERT = "notify"

_log = logging.getLogger(__name__)


class NotifyError(AdjutantasError):
    """Why an address was not notified, as the end of a sentence that names it."""


def notify(books: Books) -> None:
    """Sends each address one message about all that it has not been told. It never raises."""
    try:
        problems = _notify_all(books) if books.config.daemon.notify else []
        books.alert(_OWN_ALERT, joined(*problems))
    except AdjutantasError as error:
        _log.warning("No notification was sent: %s", error)


def _notify_all(books: Books) -> list[str]:
    now, memory = overview(books), books.store.memory
    problems: list[str] = []
    waiting = _waiting(now)
    for number, secret in enumerate(books.config.daemon.notify, 1):
        target = secret.get_secret_value()
        # Kept apart, so that retrying one address does not repeat itself to the others.
        key = f"console.notified.{hashlib.sha256(target.encode()).hexdigest()[:16]}"
        told = json.loads(memory.get(key) or "[]")
        try:
            if lines := _news(books, waiting, told):
                body = "\n".join((*lines, books.config.console.address()))
                _send(target, f"Adjutantas: {now.state.pack.name}", body)
        except NotifyError as error:
            problems.append(
                Translatable(
                    "Address {number} in daemon.notify {error}", number=number, error=error
                )
            )
            continue
        if waiting != told:
            memory.set(key, json.dumps(waiting))
    return problems


def _waiting(now: Overview) -> list[str]:
    """Names each thing that waits, as "kind:which", most urgent first."""
    return [
        *(f"alert:{alert.id}" for alert in now.alerts if alert.key != _OWN_ALERT),
        *(f"put_away:{alert.id}" for alert in now.put_away if alert.key != _OWN_ALERT),
        *(f"unsure:{draft.id}" for draft in now.unsure),
        *(f"questions:{q.source.entry}:{q.cause.code}" for q in now.questions),
        *(f"letters:{letter.ref}" for letter in now.letters),
        *(f"disputes:{battle.number}" for battle in now.disputes),
        *(["deal:"] if now.deal_due and now.state.roster else []),
        *(f"announcement:{draft.kind}:{draft.id}" for draft in now.announcements),
        *(f"replies:{draft.id}" for draft in now.replies),
    ]


def _news(books: Books, waiting: list[str], told: list[str]) -> list[str]:
    words = Phrases(books.config.campaign.language, books.config.zone)
    # A fault that he put away is no news, but its end is.
    fresh = [name for name in waiting if name not in told and not name.startswith("put_away:")]
    lines = [
        f"{words.alert(alert.key)}. {words.problem(alert.text)}" for alert in _alerts(books, fresh)
    ]
    for alert in _alerts(books, told):
        if alert.ended and alert.is_fault:
            lines.append(words.say("notify", "over", fault=words.alert(alert.key)))
    counts: Counter[str] = Counter()
    for kind, which, *_ in (name.split(":") for name in fresh):
        if kind == "announcement":
            lines.append(words.say("notify", "announcement", kind=words.say("kind", which)))
        elif kind != "alert":
            counts[kind] += 1
    return lines + [words.say("notify", kind, n=count) for kind, count in counts.items()]


def _alerts(books: Books, names: list[str]) -> list[Alert]:
    numbers = (int(n.partition(":")[2]) for n in names if n.startswith(("alert:", "put_away:")))
    return [alert for number in numbers if (alert := books.store.alerts.get(number))]


def _send(target: str, title: str, body: str) -> None:
    try:
        import apprise
    except ImportError:
        raise NotifyError(
            Translatable("needs apprise: install Adjutantas with its `notify` extra.")
        ) from None
    # Its complaints quote the address, which holds a token.
    logging.getLogger("apprise").disabled = True
    sender = apprise.Apprise()
    try:
        known = sender.add(target)
        sent = known and sender.notify(body, title, body_format=apprise.NotifyFormat.TEXT)
    except Exception:  # Any of a hundred plug-ins may raise anything, the address included.
        known, sent = True, False
    if not known:
        raise NotifyError(
            Translatable("is not one that apprise knows. Correct it, and restart Adjutantas.")
        )
    if not sent:
        raise NotifyError(
            Translatable("did not take a notification. It is tried again after every poll.")
        )
