"""The way to a forum: `protocol`, `errors` and `settings` are all that the daemon knows of it.

`http` serves any engine, and `phpfusion` is the client for one.
"""
