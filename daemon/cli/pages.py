"""Offline commands that show what is read from a saved page or from the list of resources."""

from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import FILE, command, json_option
from daemon.cli.output import JsonObject, each_file, table

if TYPE_CHECKING:
    from parsers.pages.model import Page, ShownMessage
    from rules.facts.pack import Resource

_EFFECTS = {
    "army_points": "{:+} army points",
    "swc": "{:+} SWC",
    "wip": "{:+} WIP",
    "mercenaries": "mercenaries from {}",
    "mercenary_discount_percent": "mercenaries {}% cheaper",
    "ability": "ability: {}",
}


def _check_date_format(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    if value is not None:
        from parsers.pages.dates import field_order

        if field_order(value) is None:
            raise click.BadParameter("it must give the day, month and year, as '%d/%m/%Y' does")
    return value


@command("adjutantas read-page --date-format '%d/%m/%Y %H:%M' thread.html")
@click.argument("pages", nargs=-1, required=True, type=FILE, metavar="PAGE...")
@click.option(
    "--date-format",
    metavar="STRFTIME",
    callback=_check_date_format,
    help="The forum's date format, for dates such as 03/04/11 that read in more than one way.",
)
@json_option
def read_page(pages: tuple[Path, ...], date_format: str | None, as_json: bool) -> None:
    """Show the messages on saved forum pages.

    The forum's engine, version, theme, charset and date format are worked out from each page.
    """
    import parsers.pages
    from daemon.system.files import PAGE_LIMIT, load

    def read(data: bytes) -> JsonObject:
        return _page(parsers.pages.read_page(data, date_format=date_format))

    each_file(pages, lambda path: load(path, read, PAGE_LIMIT), _show_page, as_json)


@command("adjutantas read-catalog rules.txt")
@click.argument("file", type=FILE)
@json_option
def read_catalog(file: Path, as_json: bool) -> None:
    """Show the resources listed in the rules thread.

    FILE is the thread as a saved page, or its text copied into a file.
    """
    import parsers.catalog
    from daemon.system.files import PAGE_LIMIT, load
    from parsers.pack import builtin_pack

    def read(data: bytes) -> JsonObject:
        resources = parsers.catalog.read_catalog(data, builtin_pack())
        return {"resources": [_resource(resource) for resource in resources]}

    each_file([file], lambda path: load(path, read, PAGE_LIMIT), _show_catalog, as_json)


def _page(page: "Page") -> JsonObject:
    # The names in an outbox are recipients, and nothing there is incoming mail.
    is_outbox = page.mailbox is not None and page.mailbox.folder == "outbox"
    is_other = is_outbox or page.kind in ("section", "maintenance")
    return {
        "kind": "other" if is_other else page.kind,
        "engine": page.engine,
        "version": page.version,
        "date_ambiguous": page.date_ambiguous and not is_other,
        "date_format": None if is_other else page.date_format,
        "messages": [] if is_other else [_message(message) for message in page.messages],
    }


def _message(message: "ShownMessage") -> JsonObject:
    return {
        "id": message.id,
        "author": message.author.name,
        "author_id": message.author.id,
        "time": message.time and message.time.isoformat(),
        "edited": message.edited and message.edited.isoformat(),
        "subject": message.subject,
        "unread": message.unread,
        "text": message.body and message.body.text,
    }


def _show_page(page: JsonObject) -> str:
    version = f" of PHP-Fusion {page['version']}" if page["version"] else ""
    lines = [f"{page['kind'].capitalize()} page{version}; messages: {len(page['messages'])}"]
    if page["date_ambiguous"]:
        lines.append(
            f"The dates fit more than one format and were read as {page['date_format']}. "
            "If that is wrong, give --date-format."
        )
    for message in page["messages"]:
        details = (
            f"#{message['id']} {message['author']}",
            message["time"] or "unreadable date",
            message["edited"] and f"edited {message['edited']}",
            message["unread"] and "unread",
            message["subject"],
        )
        lines.append(", ".join(filter(None, details)))
        if message["text"]:
            lines.append(indent(message["text"], "    "))
    return "\n".join(lines)


def _resource(resource: "Resource") -> JsonObject:
    effects = resource.effects.model_dump(exclude_defaults=True)
    return resource.model_dump(include={"name", "points", "scenario"}) | {"effects": effects}


def _show_catalog(catalog: JsonObject) -> str:
    rows = [
        (
            resource["name"],
            resource["points"],
            resource["scenario"],
            ", ".join(_EFFECTS[name].format(value) for name, value in resource["effects"].items()),
        )
        for resource in catalog["resources"]
    ]
    return table([("Resource", "KPT", "Scenario", "Effects"), *rows])
