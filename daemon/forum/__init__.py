"""The way to a forum: `protocol` is all that the rest of the daemon knows of it.

`phpfusion.PhpFusion` implements it for versions 7 to 9, in layers: `web` (requests and manners),
`site` (pages, version and login), and on those `threads` and `mail`.
"""
