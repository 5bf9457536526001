"""The forum protocol for PHP-Fusion 7.01 to 9, put together in `client`.

`layout` has the stock addresses, `site` reads the pages, and `account` keeps the login.
`threads`, `mail` and `sending` do the work, and `offset` finds the times.
"""
