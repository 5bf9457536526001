"""The pages around the forum: the front page, login, profiles and maintenance."""

from flask import Blueprint, Response, abort

from daemon.practice.records import PASSWORD, RefusedError
from daemon.practice.text import FACES
from daemon.practice.visit import current, go, number, page

blueprint = Blueprint("site", __name__)


@blueprint.route("/", methods=["GET", "POST"])
@blueprint.route("/index.php", methods=["GET", "POST"])
def index() -> Response:
    go("news.php")


@blueprint.route("/news.php", methods=["GET", "POST"])
def news() -> Response:
    return page("news.html")


@blueprint.route("/login.php", methods=["GET", "POST"])
def login() -> Response:
    """Shows the login page, which offers the members who have the practice password.

    Any other password is not ours to show.
    """
    members = [member for member in current().board.members() if member.password == PASSWORD]
    return page("login.html", error=number("error"), members=members, password=PASSWORD)


@blueprint.get("/profile.php")
def profile() -> Response:
    try:
        member = current().board.member(number("lookup"))
    except RefusedError:
        go("index.php")
    return page("profile.html", member=member)


@blueprint.get("/maintenance.php")
def maintenance() -> Response:
    if not current().board.settings.maintenance:
        go("index.php")
    return page("maintenance.html")


@blueprint.get("/images/smiley/<name>.gif")
def smiley(name: str) -> Response:
    face = FACES.get(name) or abort(404)
    return Response(
        '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">'
        f'<text y="16" font-size="16">{face}</text></svg>',
        mimetype="image/svg+xml",
    )
