"""A site's own changes to a stock page: other addresses, and another skin."""

import html
import re
from string import Formatter
from urllib.parse import parse_qsl, urlencode, urlsplit
from zlib import crc32

_FORUM = {
    "post.php": ["/forumas/{action}/{forum_id}/{thread_id}", "/forumas/{action}/{thread_id}"],
    "postify.php": ["/sekti/{post}/{forum_id}/{thread_id}"],
    "print.php": ["/spausdinti/{thread}"],
    "index.php": ["/atsijungti/{logout}", "/forumas"],
    "viewforum.php": ["/skyrius/{forum_id}"],
    "messages.php": [
        "/%C5%BEinut%C4%97s/{folder}/{msg_send}/{msg_id}",
        "/%C5%BEinut%C4%97s/{folder}/{msg_read}",
        "/%C5%BEinut%C4%97s/{folder}/{msg_id}/skaityti",
        "/%C5%BEinut%C4%97s/{folder}",
        "/rasyti/{msg_send}",
    ],
}


class Site:
    def __init__(self, prefix, thread, further, profile):
        self.prefix = prefix
        self.rules = _FORUM | {"viewthread.php": [further, thread], "profile.php": [profile]}

    def address(self, stock):
        parts = urlsplit(stock)
        query = dict(parse_qsl(parts.query))
        for rule in self.rules.get(parts.path.rpartition("/")[2], ()):
            names = {name for _, name, _, _ in Formatter().parse(rule) if name}
            if names <= query.keys():
                rest = urlencode({name: query[name] for name in query if name not in names})
                return self.prefix + rule.format(**query) + f"?{rest}" * bool(rest)
        return stock

    def page(self, data):
        def respell(match):
            return (
                match[1] + match[2] + html.escape(self.address(html.unescape(match[3]))) + match[2]
            )

        return re.sub(r"""(href=|action=)(["'])(.*?)\2""", respell, data.decode("latin-1")).encode(
            "latin-1"
        )


SITES = {
    "dashes": Site("", "/tema-{thread_id}.html", "/tema-{thread_id}-{rowstart}.html", "/u{lookup}"),
    "prefix": Site("/40k", "/tema/{thread_id}", "/tema/{thread_id}/nuo/{rowstart}", "/n/{lookup}"),
    "offset first": Site("/2011", "/t/{thread_id}", "/{rowstart}/t/{thread_id}", "/n/{lookup}"),
}
_CHANGES = {
    "anchors": (rb"post_(\d)", rb"p\1"),
    "classes": (rb"""class=(["'])(.*?)\1""", lambda match: b"class='c%x'" % crc32(match[2])),
    "comments": (rb"<!--.*?-->", b""),
    "tables": (rb"<(/?)(?:table|tr|td)\b", rb"<\1div"),
    "targets": (rb""" target=["']_blank["']""", b""),
    "labels": (rb">#(\d+)<", rb">Nr. \1<"),
    "rules": (rb"<hr ?/?>", b""),
}


def skinned(data, changes="anchors classes comments tables targets"):
    for name in changes.split():
        data = re.sub(*_CHANGES[name], data)
    return data
