"""The way to a forum: `protocol`, `errors` and `settings` are all that the daemon knows of it.

`engines` chooses the client, `phpfusion` or `phpbb`. Both rest on `common` and `http`.
"""
