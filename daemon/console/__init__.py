"""The master's console: server-rendered pages over `daemon.master` and `daemon.drafts`.

It holds no game logic. `server.serving` runs it; `views/` has a module for each part of it.
"""
