"""The forum protocol for phpBB 3.2 and 3.3, put together in `client`.

`habits` says how the engine differs from others, `site` reads its pages, and `account` keeps the
login. `threads`, `mail` and `sending` do the work, `times` dates messages, and `text` fits ours.
"""
