"""What the commands on a live campaign share: its desk, and names and times as they are typed."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from daemon.desk import Desk
    from templates.phrases import Phrases

FILE = click.Path(path_type=Path)
TIME = click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"])


def open_desk(config: Path) -> Desk:
    """It is closed when the command ends."""
    from daemon.config import load_config
    from daemon.demo.clock import clock_for
    from daemon.desk import Desk

    loaded = load_config(config)
    desk = Desk(loaded, clock_for(loaded))
    click.get_current_context().call_on_close(desk.close)
    return desk


def with_desk(command: Callable[..., None]) -> Callable[..., None]:
    """Passes the campaign's desk as the first argument."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        command(open_desk(click.get_current_context().obj), **arguments)

    return run


def phrases(desk: Desk) -> Phrases:
    from templates.phrases import Phrases

    return Phrases("en", desk.config.zone)


def player_named(desk: Desk, typed: str) -> str:
    from parsers.spelling import spell

    return spell(typed, desk.state().scene().cast.players, "player")


def resource_named(desk: Desk, typed: str) -> str:
    from parsers.spelling import spell

    return spell(typed, desk.state().pack.resources, "resource")


def local(desk: Desk, typed: datetime) -> datetime:
    return typed.replace(tzinfo=desk.config.zone)
