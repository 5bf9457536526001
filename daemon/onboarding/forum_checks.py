"""The checks of a forum. Nothing is written to it, and no private message is opened."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from datetime import timedelta
from functools import partial

from daemon.config import Settings
from daemon.forum import errors
from daemon.forum.protocol import Forum, Habits, Listing, Progress, Survey
from daemon.onboarding.finding import Finding

ShowProgress = Callable[[str], AbstractContextManager[Progress]]
"""Shows how far the reading of the named thread has come."""

_HARMLESS_SKEW = timedelta(minutes=2)
_LITTLE_ROOM = 5

_REMEDIES: dict[type[errors.ForumError], str] = {
    errors.UnreachableError: "Check forum.url, and that this computer can open it in a browser.",
    errors.MaintenanceError: "Wait until it opens again.",
    errors.MissingError: (
        "Check the thread's id, and [forum.addresses]. If the site's addresses have changed, "
        "`adjutantas init --force` learns them anew."
    ),
    errors.UnsupportedError: "Ask its administrator to upgrade it.",
    errors.UnreadableError: (
        "Check the thread's id, and [forum.addresses]. If the page looks right in a browser, save "
        "it for a bug report with `adjutantas doctor --save-page page.html`."
    ),
    errors.NoAccessError: "Open it in a browser as this account, and correct its id in [threads].",
    errors.UnknownOffsetError: "Set forum.time_zone to the zone in which the account sees times.",
    errors.BannedError: "Ask one to restore it.",
    errors.LoginFailedError: (
        "Check forum.account, and the password in ADJUTANTAS_PASSWORD or forum.password_file."
    ),
    errors.DisplacedError: "If you have finished on the forum, run `adjutantas log-in`.",
}


def check_forum(
    forum: Forum, settings: Settings, show_progress: ShowProgress, try_password: bool
) -> Iterator[Finding]:
    """Tries all that the daemon does, short of writing. It ends early if the forum stops answering.

    With `try_password` it logs in afresh, since an earlier login would hide a bad password.
    """
    surveys: dict[int, Survey] = {}
    checks = {"Forum": partial(_mailbox, forum, settings, try_password)} | {
        f"Thread {thread}": partial(_thread, forum, settings, thread, show_progress, surveys)
        for thread in settings.threads.every
    }
    for topic, check in checks.items():
        try:
            yield from check()
        except errors.ForumError as error:
            is_login = isinstance(error, errors.LoginError) and topic == "Forum"
            yield _failure("Login" if is_login else topic, error)
            if isinstance(error, errors.TryLaterError | errors.UnsupportedError):
                return
    if surveys:
        yield from _site(clearest(list(surveys.values())))
        yield from _sections(forum, list(surveys))
        yield from _addresses(forum, list(surveys))


def clearest(surveys: list[Survey]) -> Survey:
    """Picks the survey that tells most about the forum's clock and dates.

    A post from today, or from the 13th or later, settles the order of day and month.
    """
    return min(
        surveys, key=lambda s: (s.offset is None, not s.proven_date_format, s.date_ambiguous)
    )


def _mailbox(forum: Forum, settings: Settings, try_password: bool) -> Iterator[Finding]:
    stale = try_password and forum.login().state == "member"
    try:
        inbox = forum.mail("inbox")
    except errors.MissingError as error:
        at_login = forum.login().state != "member"
        yield _unfound("Login" if at_login else "Inbox", "login" if at_login else "mailbox", error)
        return
    if stale and settings.forum.login != "cookie":
        forum.log_in()
    yield Finding("ok", "Login", f"Logged in as {settings.forum.account}.")
    yield _room(inbox, forum.habits, settings)
    if hazard := forum.mail_hazard():
        yield Finding("problem", "Inbox", *hazard)
    forum.mail("archive")
    forum.mail("outbox")
    if not settings.forum.read_only:
        try:
            forum.try_mail_form()
        except errors.UnreadableError as error:
            yield _unfound("Private messages", "compose", error)
        else:
            yield Finding("ok", "Private messages", "The form for writing one opens.")


def _thread(
    forum: Forum,
    settings: Settings,
    thread: int,
    show_progress: ShowProgress,
    surveys: dict[int, Survey],
) -> Iterator[Finding]:
    """Reads a thread whole from its end, as a first poll does, then its start, as a sweep does."""
    topic = f"Thread {thread}"
    survey = surveys[thread] = forum.survey(thread)
    read = f"„{survey.title}“ can be read"
    # Without the offset and the order of dates no post has a time. `_site` reports that.
    if survey.offset is not None and not survey.date_ambiguous:
        with show_progress(topic) as progress:
            read += f" (posts: {len(forum.posts_after(thread, 0, progress))})"
        if position := forum.reread(thread).next:
            forum.reread(thread, position)
    if survey.can_reply:
        yield Finding("ok", topic, f"{read}, and its reply form opens.")
    elif settings.forum.read_only or survey.login.state != "member":
        yield Finding("ok", topic, f"{read}.")
    else:
        yield Finding(
            "problem" if thread == settings.threads.rules[0] else "warning",
            topic,
            f"„{survey.title}“ takes no replies from this account.",
            "Have a moderator unlock it, or name another thread in [threads]. If you can reply "
            "in a browser, set `reply` in [forum.addresses].",
        )


def _sections(forum: Forum, threads: list[int]) -> Iterator[Finding]:
    try:
        unlisted = [str(thread) for thread, mark in forum.marks(threads).items() if mark is None]
    except errors.ForumError as error:
        yield _failure("Sections", error)
        return
    if unlisted:
        yield Finding(
            "warning",
            "Sections",
            f"No list of threads tells of new posts in {', '.join(unlisted)}, so every poll opens "
            "them. Nothing is missed, but their view counts grow.",
            "If their section opens in a browser, set `section` in [forum.addresses].",
        )


def _addresses(forum: Forum, threads: list[int]) -> Iterator[Finding]:
    """Reports each of the forum's addresses, as spelt by the first thread that has shown it."""
    every = [address for thread in threads for address in forum.addresses(thread)]
    for name in dict.fromkeys(address.name for address in every):
        address = max((a for a in every if a.name == name), key=lambda a: a.is_known)
        unseen = name == "page" and not address.is_known
        note = " (a guess, until a thread has a second page)" if unseen else ""
        yield Finding("ok", "Address", f"{name} = {address.spelling}{note}")


def _unfound(topic: str, name: str, error: errors.UnreadableError) -> Finding:
    remedy = f"Open that page in a browser, and set `{name}` in [forum.addresses] to its address."
    return Finding("problem", topic, str(error), remedy, error.content)


def _failure(topic: str, error: errors.ForumError) -> Finding:
    remedy = next((text for kind, text in _REMEDIES.items() if isinstance(error, kind)), "")
    if isinstance(error, errors.TryLaterError):
        remedy += f" It is left in peace until {error.not_before.astimezone():%H:%M:%S}."
    passing = isinstance(error, errors.DisplacedError)
    page = error.content if isinstance(error, errors.UnreadableError) else None
    return Finding("warning" if passing else "problem", topic, str(error), remedy.strip(), page)


def _room(inbox: Listing, habits: Habits, settings: Settings) -> Finding:
    if inbox.limit is None:
        return Finding("ok", "Inbox", f"It holds {inbox.used}, and has no limit.")
    text = f"{inbox.used} of {inbox.limit} places are used."
    remedy = "Delete or archive some messages on the forum."
    if settings.daemon.delete_stored_mail and not settings.forum.read_only:
        remedy += " Adjutantas clears away only definite moves, once a backup holds them."
    elif not settings.forum.read_only:
        remedy += " With daemon.delete_stored_mail = true, moves are cleared away for you."
    if inbox.held or inbox.used >= inbox.limit:
        fate = "held back" if habits.holds_mail else "turned away"
        return Finding("problem", "Inbox", f"{text} Players' moves are {fate}.", remedy)
    if inbox.limit - inbox.used < _LITTLE_ROOM:
        return Finding("warning", "Inbox", text, remedy)
    return Finding("ok", "Inbox", text)


def _site(survey: Survey) -> Iterator[Finding]:
    software = f"{survey.software}, in {survey.charset}."
    if "ė".encode(survey.charset, "ignore"):
        yield Finding("ok", "Software", software)
    else:
        remedy = "If its pages do show them in a browser, set forum.charset to what that uses."
        yield Finding("warning", "Software", f"{software} It lacks Lithuanian letters.", remedy)
    if not survey.shows_time_of_day:
        yield Finding(
            "problem",
            "Dates",
            f"Posts show no time of day ({survey.date_format}), so who was first cannot be told.",
            "Ask an administrator to add %H:%M to the forum's date format, under time and date "
            "in the site's settings.",
        )
    elif survey.date_ambiguous:
        text = f"They fit {survey.date_format} and another order too, so no post can be timed."
        yield Finding("problem", "Dates", text, "Set forum.date_format to the right one.")
    elif survey.date_format is None:
        yield Finding("ok", "Dates", "Each post gives its exact time.")
    else:
        yield Finding("ok", "Dates", f"They are written as {survey.date_format}.")
    yield _clock(survey)


def _clock(survey: Survey) -> Finding:
    if survey.offset is None:
        text = "The forum does not tell in which time zone it shows times."
        return Finding("problem", "Clock", text, _REMEDIES[errors.UnknownOffsetError])
    hours, minutes = divmod(abs(survey.offset) // timedelta(minutes=1), 60)
    text = f"Times are shown in UTC{'-' if survey.offset.days < 0 else '+'}{hours}:{minutes:02}."
    if survey.summer_time_zone:
        text += f" Older ones are read with the summer time of {survey.summer_time_zone}."
    if abs(survey.skew) <= _HARMLESS_SKEW:
        return Finding("ok", "Clock", text)
    apart = round(abs(survey.skew) / timedelta(minutes=1))
    return Finding(
        "warning",
        "Clock",
        f"{text} The forum's clock and this computer's differ by {apart} minutes.",
        "Set this computer's clock. If it is right, moves still count by the forum's.",
    )
