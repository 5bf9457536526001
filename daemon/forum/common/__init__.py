"""What the client of every engine is built from.

`addresses` learns how a site spells its pages, `site` fetches them, and `explorer` makes the first
visit. `text` fits a text to a forum, and `likeness` knows it again there, in spite of a `censor`.
"""
