"""Keeps the master's own words in a draft true, by merging them onto the present facts."""

from daemon.drafts.three_way import Merged, merge
from db.drafts import Draft


def merged(draft: Draft) -> Merged:
    """Returns his text merged onto the present facts, with any collisions left open."""
    return merge(draft.base, draft.text, draft.generated)


def with_words(draft: Draft, text: str | None, base: str) -> Draft:
    """Returns the draft with his text, which he wrote over `base`, merged onto its present facts.

    If the two collide, the text stays as he wrote it, and so does its base.
    """
    if text is not None and base != draft.generated:
        result = merge(base, text, draft.generated)
        if result.collisions:
            return draft.but(edited=text, edited_on=base)
        text = result.text().strip()
    if not text or text == draft.generated:
        return draft.but(edited=None, edited_on=None)
    return draft.but(edited=text, edited_on=draft.generated)
