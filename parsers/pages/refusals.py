"""The reasons for refusing a page that more than one reader gives."""

from parsers.pages.model import Folder
from rules.facts.text import Translatable

UNKNOWN_THREAD = Translatable("this looks like a thread, but its markup is unknown")
UNKNOWN_MAILBOX = Translatable("this looks like a mailbox, but its markup is unknown")
POST_WITHOUT_ID = Translatable("the thread shows a post that has no id")
UNKNOWN_ROW = Translatable("a row of the mailbox is not laid out as PHP-Fusion does it")
UNKNOWN_MESSAGE = Translatable("the private message is not laid out as PHP-Fusion does it")


def unknown_post(number: int) -> str:
    return Translatable("post {number} is not laid out as PHP-Fusion does it", number=number)


def posts_missed(shown: int, count: int) -> str:
    return Translatable(
        "the thread shows {shown} posts, but {count} have an id", shown=shown, count=count
    )


def unreadable_list(folder: Folder) -> str:
    return Translatable("the {folder} has messages, but its list cannot be read", folder=folder)
