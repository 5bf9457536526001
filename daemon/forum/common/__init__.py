"""What the client of every engine is built from.

`addresses` learns how a site spells its pages, `site` fetches them, and `explorer` makes the first
visit. An engine completes `account` and `threads`, raises `failures`, and joins its parts in
`client`. `text` fits a text to a forum, and `likeness` knows it again there, despite a `censor`.
"""
