"""`init` and `doctor`: from nothing to a configuration that is known to work."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from daemon.cli.declaring import FILE, command, json_option
from daemon.cli.output import errors_as, progress_bar, say, say_json
from rules.facts.errors import AdjutantasError

if TYPE_CHECKING:
    from daemon.forum.protocol import Survey
    from daemon.onboarding.configuration import Answers
    from daemon.onboarding.finding import Finding
    from daemon.onboarding.trial import Trial

_NO_MAILBOX = "The site's private messages were not found."
_OPEN_MAILBOX = "Open your inbox in a browser, and"
_LOGINS = {
    "shared": "It is your own account. Adjutantas gives way while you are on the forum.",
    "separate": "It is the campaign's own account, and nobody else logs in to it.",
    "cookie": "Adjutantas never logs in, but borrows the login cookie of your browser.",
}
_INBOXES = {
    "delete": "The oldest moves are deleted as room is needed, once a backup holds them.",
    "warn": "Nothing is deleted. You are warned, and make room yourself.",
}
_REPLIES = {
    "ask": "Each waits for your approval.",
    "automatic": "They go out by themselves, and the console shows what went out.",
}


def _threads(name: str, purpose: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, multiple=True, metavar="ADDRESS", help=f"A thread {purpose}.")


def _choice(choices: Iterable[str]) -> click.Choice[str]:
    return click.Choice(list(choices), case_sensitive=False)


@command(
    "adjutantas init --account Meistras --login separate \\",
    "  --rules 'https://example.org/forum/viewthread.php?thread_id=12'",
)
@_threads("--rules", "for the announcements")
@_threads("--discussion", "where the players talk")
@_threads("--results", "where they report battles")
@click.option("--mailbox", metavar="ADDRESS", help="Your inbox, only if it is not found.")
@click.option("--account", metavar="NAME", help="The forum account that Adjutantas uses.")
@click.option("--login", type=_choice(_LOGINS), help="How it is shared.  [default: shared]")
@click.option("--master", metavar="NAME", help="Your own name, if that account is separate.")
@click.option(
    "--inbox", type=_choice(_INBOXES), help="How it is kept from filling.  [default: delete]"
)
@click.option("--replies", type=_choice(_REPLIES), help="How routine ones go out.  [default: ask]")
@click.option("--date-format", metavar="STRFTIME", help="Only if the forum's is ambiguous.")
@click.option("--time-zone", metavar="ZONE", help="The forum's, only if it does not tell.")
@click.option("--force", is_flag=True, help="Replace an existing configuration.")
@click.pass_obj
def init(path: Path, /, force: bool, **flags: Any) -> None:
    """Look at your forum, and write the configuration for it.

    Give each thread's address as your browser shows it; the rest is learnt from the site's pages.
    It asks for what it needs. With --rules and --account it asks only for the password, and not
    even for that if ADJUTANTAS_PASSWORD is set. Each kind of thread may be given several times.
    """
    from daemon.config import PASSWORD_VARIABLE
    from daemon.onboarding.configuration import password_file, write_configuration
    from daemon.onboarding.trial import first_answers

    _quieten_the_log()
    given = os.environ.get(PASSWORD_VARIABLE)
    for target in [path] if given else [path, password_file(path)]:
        if target.exists() and not force:
            raise AdjutantasError(f"{target} already exists. To replace it, add --force.")
    asking = not (flags["rules"] and flags["account"])
    if asking:
        _ask_for_the_rest(flags)
    threads = {kind: flags[kind] for kind in ("rules", "discussion", "results")}
    answers = first_answers(threads, flags)
    trial = _log_in(answers, given, flags["rules"][0])
    _find_mailbox(trial, flags["mailbox"], asking or sys.stdin.isatty())
    trial.find_threads(threads)
    survey = trial.survey()
    if asking and survey:
        _ask_what_the_forum_does_not_tell(answers, survey)
    say()
    findings = [_shown(finding) for finding in trial.findings(progress_bar)]
    trial.note_addresses()
    write_configuration(path, answers, None if given else trial.secret)
    where = PASSWORD_VARIABLE if given else password_file(path)
    say(f"\nWrote {path}, which explains every setting. The password is read from {where}.")
    say(f"The inbox: {_INBOXES[flags['inbox'] or 'delete']}")
    command = "adjutantas" if path == Path("adjutantas.toml") else f"adjutantas --config {path}"
    if any(finding.level == "problem" for finding in findings):
        say(f"Mend the problems above, and check again with: {command} doctor")
        raise SystemExit(1)
    say(f"Next: {command} start")


def _ask_for_the_rest(flags: dict[str, Any]) -> None:
    """Fills in each flag that was not given."""
    if not flags["rules"]:
        say("Open each of the campaign's threads in a browser, and copy its address here.")
        flags["rules"] = _ask_threads("The thread for the announcements", [])
        for kind, question in (("discussion", "Discussion"), ("results", "Results")):
            flags[kind] = flags[kind] or _ask_threads(
                f"{question} threads (Enter if none)", flags["rules"]
            )
    flags["account"] = flags["account"] or click.prompt("The account that Adjutantas will use")
    flags["login"] = flags["login"] or _ask_choice("How is the login shared?", _LOGINS)
    if flags["login"] == "separate" and not flags["master"]:
        question = "Your own name on the forum (Enter if you have no other account)"
        flags["master"] = click.prompt(question, default="", show_default=False)
    flags["inbox"] = flags["inbox"] or _ask_choice(
        "A full inbox keeps players' moves out. How is it kept from filling?", _INBOXES
    )
    flags["replies"] = flags["replies"] or _ask_choice(
        "Announcements always wait for you. How do receipts and other routine replies go out?",
        _REPLIES,
    )


def _ask_threads(question: str, earlier: list[str]) -> list[str]:
    """Asks for one or more thread addresses on a line, until they are valid and of one site."""
    from daemon.onboarding.trial import require_one_site

    while True:
        typed = click.prompt(question, default="" if earlier else None, show_default=False)
        addresses = [address.strip(",") for address in typed.split()]
        try:
            require_one_site([*earlier, *addresses] or [typed])
        except AdjutantasError as error:
            say(str(error))
        else:
            return addresses


def _ask_choice(question: str, choices: dict[str, str]) -> str:
    say(f"\n{question}")
    for name, meaning in choices.items():
        say(f"  {name:9} {meaning}")
    first = next(iter(choices))
    return str(click.prompt("Choose", first, type=_choice(choices), show_choices=False))


def _log_in(answers: Answers, given: str | None, thread: str) -> Trial:
    from daemon.forum.engines import habits_of
    from daemon.forum.errors import LoginFailedError
    from daemon.onboarding.configuration import forum_settings_of
    from daemon.onboarding.trial import Trial

    forum = forum_settings_of(answers)
    for warning in forum.warnings:
        say(f"Warning: {warning}")
    habits = habits_of(forum.engine)
    if forum.login == "shared" and habits.one_login:
        say("Adjutantas will now log in, which may end your login in the browser.")
    if given:
        return Trial(answers, given, thread)
    wanted = "Login cookie, as NAME=VALUE" if forum.login == "cookie" else "Password"
    ask = partial(click.prompt, f"{wanted} (it is not shown)", hide_input=True)
    for _ in range(habits.password_tries - 1):
        try:
            return Trial(answers, ask(), thread)
        except LoginFailedError as error:
            say(str(error))
    return Trial(answers, ask(), thread)


def _find_mailbox(trial: Trial, address: str | None, asking: bool) -> None:
    while not trial.find_mailbox(address):
        problem = f"{address} is not a list of private messages." if address else _NO_MAILBOX
        if not asking:
            raise AdjutantasError(f"{problem} {_OPEN_MAILBOX} give its address with --mailbox.")
        say(f"{problem} {_OPEN_MAILBOX} copy its address here.")
        address = click.prompt("The list of private messages")


def _ask_what_the_forum_does_not_tell(answers: Answers, survey: Survey) -> None:
    if survey.date_ambiguous:
        question = "The forum's dates fit more than one order of day (%d) and month (%m). Format"
        _ask_setting(answers, "date_format", f"{question}, as in %d/%m/%Y or %m/%d/%Y")
    if survey.offset is None:
        question = "The zone in which the account sees times"
        _ask_setting(answers, "time_zone", question, "Europe/Vilnius")


def _ask_setting(answers: Answers, key: str, question: str, default: str | None = None) -> None:
    """Asks for a setting of the `[forum]` table, until it is valid."""
    from daemon.onboarding.configuration import settings_of

    while True:
        answers["forum"][key] = click.prompt(question, default)
        try:
            settings_of(answers)
        except AdjutantasError as error:
            say(str(error))
        else:
            return


@command("adjutantas doctor --save-page page.html")
@click.option("--save-page", type=FILE, help="Save an unreadable page here, without its secrets.")
@json_option
@click.pass_obj
def doctor(path: Path, save_page: Path | None, as_json: bool) -> None:
    """Check the set-up and the forum, and say how to mend faults.

    It logs in, reads every thread whole, opens the forms, and shows the addresses that it uses. It
    writes nothing to the forum and opens no private message. The exit status is 1 if there is a
    problem, and 0 if there are only warnings.
    """
    from daemon.config import forum_secret, load_config
    from daemon.demo.clock import clock_for
    from daemon.onboarding.doctor import examine
    from daemon.onboarding.redaction import redacted
    from daemon.system.files import write_private

    _quieten_the_log()
    with errors_as(as_json):
        if save_page and save_page.exists():
            raise AdjutantasError(f"{save_page} already exists. Choose another name.")
        config = load_config(path)
        found = examine(config, clock_for(config), progress_bar)
        findings = [_shown(finding, as_json) for finding in found]
        page = next((finding.page for finding in findings if finding.page), None)
        if save_page and page:
            write_private(save_page, redacted(page, forum_secret(config)))
            say(f"Saved {save_page}. Posts are still in it: read it before you send it.", err=True)
        elif save_page:
            say("There was no unreadable page to save.", err=True)
    if any(finding.level == "problem" for finding in findings):
        raise SystemExit(1)


def _shown(finding: Finding, as_json: bool = False) -> Finding:
    if as_json:
        say_json({key: getattr(finding, key) for key in ("level", "topic", "text", "remedy")})
    else:
        say(f"{finding.level:8} {finding.topic}: {finding.text}")
        if finding.remedy:
            say(f"{'':8} {finding.remedy}")
    return finding


def _quieten_the_log() -> None:
    """Silences the forum client's log, since the findings say all that it would."""
    logging.getLogger("daemon.forum").addHandler(logging.NullHandler())
