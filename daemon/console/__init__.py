"""The master's console: server-rendered pages over `daemon.actions` and `daemon.approval`.

It holds no game logic. `server.serving` runs it; `views/` has a module for each part of it.
"""
