"""The forum protocol for PHP-Fusion 7.01 to 9, put together in `client`.

`habits` says how the engine differs from others, `site` reads its pages, and `account` keeps the
login. `threads`, `mail` and `sending` do the work, and `text` fits ours to the forum's limits.
`times` dates messages with a `dial`, in the zone that `seasons` has worked out.
"""
