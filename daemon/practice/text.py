"""A message's text on a page: BBCode, and the smileys that eat parts of it."""

import re
from functools import lru_cache

from markupsafe import Markup

from templates.bbcode import to_html

_NAMES = {
    ":)": "smile",
    ";)": "wink",
    ":(": "sad",
    ":|": "frown",
    ":o": "shock",
    ":p": "pfft",
    "b)": "cool",
    ":d": "grin",
    ":@": "angry",
}
FACES = dict(zip(_NAMES.values(), "😊😉😞😐😮😛😎😀😠", strict=True))
_TAG_OR_SMILEY = re.compile("|".join(["<[^>]*>", *map(re.escape, _NAMES)]), re.IGNORECASE)


@lru_cache(maxsize=1024)
def show_text(text: str, smileys: bool, root: str) -> Markup:
    """Renders a text as HTML. Smileys are sought after escaping, so the `;)` of `")` winks."""
    html = to_html(text)
    if not smileys or '<div class="code_bbcode">' in html:
        return html

    def picture(found: re.Match[str]) -> str:
        name = _NAMES.get(found[0].lower())
        if name is None:
            return found[0]
        return f'<img src="{root}images/smiley/{name}.gif" alt="{name.title()}" />'

    return Markup(_TAG_OR_SMILEY.sub(picture, str(html)))
