"""The forum protocol for PHP-Fusion 7.01 to 9, put together in `client`.

`addresses` knows how a site spells its pages, `site` reads them, and `account` keeps the login.
`threads`, `mail` and `sending` do the work, `offset` finds the times, and `explorer` makes the
first visit.
"""
