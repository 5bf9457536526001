"""Comparing and building URLs, whatever a site's scheme."""

from urllib.parse import parse_qsl, unquote, urlsplit, urlunsplit

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def query(url: str) -> dict[str, str]:
    return dict(parse_qsl(url.partition("#")[0].partition("?")[2], keep_blank_values=True))


def origin(url: str) -> str:
    """Returns a URL's scheme and host, with a slash after them."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower()}/"


def same_host(one: str, other: str) -> bool:
    """Whether two URLs are on one site, which may be spelt with or without `www` and TLS."""
    hosts = {
        parts.netloc.lower().removeprefix("www.").removesuffix(_DEFAULT_PORTS[parts.scheme])
        if parts.scheme in _DEFAULT_PORTS
        else None
        for parts in (urlsplit(one), urlsplit(other))
    }
    return len(hosts) == 1 and None not in hosts


def same_page(one: str, other: str) -> bool:
    """Whether two URLs of one site differ only in escapes and the order of their parameters."""
    paths = {unquote(urlsplit(url).path).rstrip("/") for url in (one, other)}
    return len(paths) == 1 and query(one) == query(other)


def with_query(url: str, *parameters: str) -> str:
    """Returns the URL with each `name=value` added, in place of any other value of that name."""
    for parameter in parameters:
        url = without(url, parameter.partition("=")[0])
        url += ("&" if "?" in url else "?") + parameter
    return url


def without(url: str, *names: str) -> str:
    """Returns the URL with no fragment, and none of these parameters."""
    parts = urlsplit(url)
    kept = (pair for pair in parts.query.split("&") if pair.partition("=")[0] not in names)
    return urlunsplit(parts._replace(query="&".join(kept), fragment=""))
