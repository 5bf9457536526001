"""The markup of versions 6, 7 and 8: nested tables, which a skin may rename or turn into blocks.

`thread`, `mail` and `section` each find one kind of content, and `post` reads one post. `skin` and
`skin_text` find by their structure the posts and the quotes whose stock names a skin has changed.
"""

from parsers.pages.document import Document
from parsers.pages.model import Page
from parsers.pages.phpfusion.tables import mail, section, thread


def read(document: Document) -> Page | None:
    return (
        thread.read(document)
        or mail.read(document)
        or section.read(document)
        or thread.read_unmarked(document)
    )
