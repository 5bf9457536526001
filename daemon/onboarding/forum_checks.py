"""Looking the forum over. Nothing is written to it, and no private message is opened."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from daemon.clock import SystemClock
from daemon.config import Settings
from daemon.forum import errors
from daemon.forum.phpfusion import PhpFusion
from daemon.forum.protocol import Forum, Listing, Survey
from daemon.onboarding.finding import Finding

_HARMLESS_SKEW = timedelta(minutes=2)
_LITTLE_ROOM = 5

_REMEDIES: dict[type[errors.ForumError], str] = {
    errors.UnreachableError: "Check forum.url, and that this computer can open it in a browser.",
    errors.MaintenanceError: "Wait until it opens again.",
    errors.UnreadableError: (
        "Check forum.url and the thread's id. If the page looks right in a browser, save it for "
        "a bug report with `adjutantas doctor --save-page page.html`."
    ),
    errors.NoAccessError: "Open it in a browser as this account, and correct its id in [threads].",
    errors.UnknownOffsetError: "Set forum.time_zone to the zone in which the account sees times.",
    errors.BannedError: "Ask one to restore it.",
    errors.LoginFailedError: (
        "Check forum.account, and the password in ADJUTANTAS_PASSWORD or forum.password_file."
    ),
    errors.DisplacedError: "If you have finished on the forum, run `adjutantas log-in`.",
}


class Forgetful(dict[str, str]):
    """A client's memory for when there is no database to keep it in."""

    def set(self, key: str, value: str) -> None:
        self[key] = value


class Trial:
    """A forum that is being set up, with one login for all the settings that are tried."""

    def __init__(self, settings: Settings, secret: str) -> None:
        self.secret = secret
        self._memory = Forgetful()
        # That becomes a finding: `doctor` needs a configuration before it can save the page.
        with suppress(errors.UnreadableError):
            self._forum(settings).log_in()

    def survey(self, settings: Settings) -> Survey | None:
        """None if no thread can be read."""
        surveys = []
        for thread in settings.threads.every:
            with suppress(errors.ForumError):
                surveys.append(self._forum(settings).survey(thread))
        return _clearest(surveys) if surveys else None

    def findings(self, settings: Settings) -> Iterator[Finding]:
        return check_forum(self._forum(settings), settings, try_password=False)

    def _forum(self, settings: Settings) -> Forum:
        return PhpFusion(settings.forum, self.secret, self._memory, SystemClock())


def check_forum(forum: Forum, settings: Settings, try_password: bool) -> Iterator[Finding]:
    """`try_password`: log in afresh if an earlier login still holds, as it would hide a bad one."""
    try:
        stale = try_password and forum.login().state == "member"
        inbox = forum.mail("inbox")
        if stale and settings.forum.login != "cookie":
            forum.log_in()
    except errors.ForumError as error:
        yield _failure("Login" if isinstance(error, errors.LoginError) else "Forum", error)
        if isinstance(error, errors.TryLaterError):
            return
    else:
        yield Finding("ok", "Login", f"Logged in as {settings.forum.account}.")
        yield _room(inbox, settings)
    surveys = []
    for thread in settings.threads.every:
        try:
            surveys.append(forum.survey(thread))
            forum.reread(thread)
        except errors.ForumError as error:
            yield _failure(f"Thread {thread}", error)
            if isinstance(error, errors.TryLaterError):
                return
        else:
            yield _thread(thread, surveys[-1], settings)
    if surveys:
        yield from _site(_clearest(surveys))


def _clearest(surveys: list[Survey]) -> Survey:
    """A post from the 13th of a month or later settles the order of day and month."""
    return min(surveys, key=lambda survey: (survey.offset is None, survey.date_ambiguous))


def _failure(topic: str, error: errors.ForumError) -> Finding:
    remedy = next((text for kind, text in _REMEDIES.items() if isinstance(error, kind)), "")
    if isinstance(error, errors.TryLaterError):
        remedy += f" It is left in peace until {error.not_before.astimezone():%H:%M:%S}."
    passing = isinstance(error, errors.DisplacedError)
    page = error.content if isinstance(error, errors.UnreadableError) else None
    return Finding("warning" if passing else "problem", topic, str(error), remedy.strip(), page)


def _room(inbox: Listing, settings: Settings) -> Finding:
    if inbox.limit is None:
        return Finding("ok", "Inbox", f"It holds {inbox.used}, and has no limit.")
    text = f"{inbox.used} of {inbox.limit} places are used."
    remedy = "Delete or archive some messages on the forum."
    if not settings.daemon.delete_stored_mail:
        remedy += " With daemon.delete_stored_mail = true, stored moves are deleted for you."
    if inbox.used >= inbox.limit:
        return Finding("problem", "Inbox", f"{text} Players' moves are turned away.", remedy)
    if inbox.limit - inbox.used < _LITTLE_ROOM:
        return Finding("warning", "Inbox", text, remedy)
    return Finding("ok", "Inbox", text)


def _thread(thread: int, survey: Survey, settings: Settings) -> Finding:
    topic, title = f"Thread {thread}", f"„{survey.title}“"
    if survey.can_reply:
        return Finding("ok", topic, f"{title} can be read and answered.")
    if settings.forum.read_only or survey.login.state != "member":
        return Finding("ok", topic, f"{title} can be read.")
    return Finding(
        "problem" if thread == settings.threads.rules[0] else "warning",
        topic,
        f"{title} takes no replies from this account.",
        "Have a moderator unlock it, or name another thread in [threads].",
    )


def _site(survey: Survey) -> Iterator[Finding]:
    software = f"{survey.software}, in {survey.charset}."
    if "ė".encode(survey.charset, "ignore"):
        yield Finding("ok", "Software", software)
    else:
        remedy = "If its pages do show them in a browser, set forum.charset to what that uses."
        yield Finding("warning", "Software", f"{software} It lacks Lithuanian letters.", remedy)
    if survey.date_ambiguous:
        text = f"They were read as {survey.date_format}, but fit another order too."
        yield Finding("warning", "Dates", text, "Set forum.date_format to the right one.")
    else:
        yield Finding("ok", "Dates", f"They are written as {survey.date_format}.")
    yield _clock(survey)


def _clock(survey: Survey) -> Finding:
    if survey.offset is None:
        text = "The forum does not tell in which time zone it shows times."
        return Finding("problem", "Clock", text, _REMEDIES[errors.UnknownOffsetError])
    hours, minutes = divmod(abs(survey.offset) // timedelta(minutes=1), 60)
    text = f"Times are shown in UTC{'-' if survey.offset.days < 0 else '+'}{hours}:{minutes:02}."
    if survey.skew is None or abs(survey.skew) <= _HARMLESS_SKEW:
        return Finding("ok", "Clock", text)
    apart = round(abs(survey.skew) / timedelta(minutes=1))
    return Finding(
        "warning",
        "Clock",
        f"{text} The forum's clock and this computer's differ by {apart} minutes.",
        "Set this computer's clock. If it is right, moves still count by the forum's.",
    )
