"""Sites with addresses of their own: the practice forum behind a rewriting web server."""

import html
import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, unquote, urlencode, urljoin, urlsplit

from werkzeug.wrappers import Request, Response

_LINK = re.compile(r"""((?:href|action|src)="|; url=)([^"]*)""")
_BLANK = re.compile(r"<(\w+)>")


@dataclass(frozen=True)
class Scheme:
    """`routes` maps a site's path to the stock address behind it, the most exact one first.

    `<page>` stands for a `rowstart`, counted in pages from 1, and `<slug>` for a title.
    """

    routes: dict
    stock: str = "gone"
    """What a stock address does: it "answers", is "moved", or is "gone"."""
    keeps_query: bool = True
    """Whether parameters that are added to a path reach the forum."""

    def spell(self, address):
        """A stock address, from the site's top, as the site's links have it."""
        parts = urlsplit(urljoin("/", address))
        given = dict(parse_qsl(parts.query))
        for path, behind in self.routes.items():
            script, _, fixed = behind.partition("?")
            fixed, names = dict(parse_qsl(fixed)), set(_BLANK.findall(path))
            values = given | {"slug": "tema"}
            if "rowstart" in given:
                values["page"] = int(given["rowstart"]) // 20 + 1
            if parts.path == script and fixed.items() <= given.items() and names <= values.keys():
                used = {*names, *fixed, *(["rowstart"] if "page" in names else [])}
                rest = urlencode({name: given[name] for name in given if name not in used})
                path = quote(_BLANK.sub("{\\1}", path).format(**values))
                return parts._replace(path=path, query=rest).geturl()
        return parts.geturl()

    def behind(self, path, query):
        """The stock address that a request is for, or None if its path is not the site's own."""
        for route, stock in self.routes.items():
            if found := re.fullmatch(_BLANK.sub(r"(?P<\1>[\\w-]+)", route), path):
                values = found.groupdict()
                if "page" in values:
                    values["rowstart"] = (int(values.pop("page")) - 1) * 20
                script, _, fixed = stock.partition("?")
                passed = self.keeps_query or not {"thread_id", "folder"} & values.keys()
                return script, "&".join(filter(None, (fixed, urlencode(values), passed and query)))
        return None

    def before(self, app):
        """A WSGI application that serves `app` under this scheme."""

        @Request.application
        def site(request):
            query = request.query_string.decode()
            inner = self.behind(request.path, query)
            own = self.spell(f"{request.path}?{query}")
            if inner is None and unquote(urlsplit(own).path) != request.path:
                if self.stock == "gone":
                    return Response("<html><body>Nerasta</body></html>", 404)
                if self.stock == "moved":
                    return Response(status=301, headers={"Location": own})
            script, query = inner or (request.path, query)
            environ = {**request.environ, "PATH_INFO": script, "QUERY_STRING": query}
            environ["REQUEST_URI"] = f"{script}?{query}" if query else script
            return self._rewritten(Response.from_app(app, environ, buffered=True), script)

        return site

    def _rewritten(self, response, script):
        def own(address):
            address = html.unescape(address)
            is_local = not re.match(r"#|\w+:", address)
            return self.spell(urljoin(script, address)) if is_local else address

        if response.location:
            response.location = own(response.location)
        if response.mimetype == "text/html":
            page = response.data.decode("latin-1")
            page = _LINK.sub(lambda link: link[1] + html.escape(own(link[2])), page)
            response.data = page.encode("latin-1")
        return response


_THREAD, _MAIL = "/forum/viewthread.php", "/messages.php"
_WORDS = {
    "/forumas/tema/<thread_id>/nuo/<rowstart>": _THREAD,
    "/forumas/tema/<thread_id>/įrašas/<pid>": _THREAD,
    "/forumas/tema/<thread_id>": _THREAD,
    "/forumas/skyrius/<forum_id>": "/forum/viewforum.php",
    "/forumas/<action>/<forum_id>/<thread_id>": "/forum/post.php",
    "/išsaugota/<post>/<error>/<forum_id>/<thread_id>/<post_id>": "/forum/postify.php",
    "/forumas": "/forum/index.php",
    "/narys/<lookup>": "/profile.php",
    "/žinutės/rašyti/<msg_send>": _MAIL,
    "/žinutės/<folder>/klaida/<error>": _MAIL,
    "/žinutės/<folder>/nr/<msg_read>": _MAIL,
    "/žinutės/<folder>": _MAIL,
    "/žinutės": _MAIL,
    "/prisijungti/<error>": "/login.php",
    "/prisijungti": "/login.php",
    "/atsijungti/<logout>": "/index.php",
    "/pradžia": "/index.php",
    "/naujienos": "/news.php",
    "/remontas": "/maintenance.php",
}
_PAGES = {
    "/40k/t<thread_id>/<slug>/p<page>.html": _THREAD,
    "/40k/t<thread_id>/<slug>.html": _THREAD,
    "/40k/f<forum_id>.html": "/forum/viewforum.php",
    "/40k/": "/forum/index.php",
    "/40k/u<lookup>.html": "/profile.php",
    "/40k/paštas/gautos": f"{_MAIL}?folder=inbox",
    "/40k/paštas/siųstos": f"{_MAIL}?folder=outbox",
    "/40k/paštas/senos": f"{_MAIL}?folder=archive",
    "/40k/paštas": _MAIL,
}

STOCK = Scheme({})
SCHEMES = {
    "words": Scheme(_WORDS),
    "words, stock moved": Scheme(_WORDS, stock="moved"),
    "page numbers": Scheme(_PAGES, stock="answers", keeps_query=False),
}
