"""A practice forum on loopback that speaks PHP-Fusion 7.02, with the traps of the real one.

`Board` is the forum itself, on which simulated players and tests act directly. `create_app` gives
it the real software's addresses, forms and page structure, and `serve` puts that on a port.
"""

from daemon.practice.app import create_app
from daemon.practice.board import Board
from daemon.practice.records import PASSWORD, FloodError, FullError, RefusedError, SiteSettings
from daemon.practice.server import serve

__all__ = [
    "PASSWORD",
    "Board",
    "FloodError",
    "FullError",
    "RefusedError",
    "SiteSettings",
    "create_app",
    "serve",
]
