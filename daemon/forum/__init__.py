"""The way to a forum: `protocol`, `errors` and `settings` are all that the daemon knows of it.

`phpfusion.PhpFusion` implements the protocol for versions 7 to 9. From the bottom: `wire` makes one
request, `web` adds cookies and back-off, `addresses` knows how the site spells its pages, `site`
reads them, `account` keeps the login, and `threads`, `mail` and `sending` do the work. `explorer`
makes the first visit.
"""
