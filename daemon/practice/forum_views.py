"""The pages under `forum/`. Whatever is missing or forbidden ends silently on the index."""

from bisect import bisect_right

from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from daemon.practice.records import (
    PAGE_SIZE,
    FloodError,
    Member,
    Post,
    RefusedError,
    Section,
    Thread,
)
from daemon.practice.threads import EmptyError
from daemon.practice.visit import current, go, number, page

blueprint = Blueprint("forum", __name__, url_prefix="/forum")


@blueprint.errorhandler(RefusedError)
def refused(_error: RefusedError) -> BaseResponse:
    return redirect("index.php")


@blueprint.route("/", methods=["GET", "POST"])
@blueprint.route("/index.php", methods=["GET", "POST"])
def index() -> Response:
    sections = [section for section in current().board.sections() if _may_read(section)]
    return page("sections.html", sections=sections)


@blueprint.route("/viewforum.php", methods=["GET", "POST"])
def view_section() -> Response:
    board = current().board
    section = _section(number("forum_id"))
    start = number("rowstart")
    with board.lock:
        threads = board.threads(section.id)
        rows = [(thread, board.posts(thread.id)) for thread in threads[start : start + PAGE_SIZE]]
    return page("section.html", section=section, rows=rows, start=start, total=len(threads))


@blueprint.route("/viewthread.php", methods=["GET", "POST"])
def view_thread() -> Response:
    board = current().board
    thread = board.thread(number("thread_id"))
    section = _section(thread.section_id)
    posts = board.posts(thread.id)
    board.count_view(thread.id)
    start = number("rowstart")
    up_to_pid = bisect_right(posts, number("pid"), key=lambda post: post.id)
    if up_to_pid > PAGE_SIZE:
        start = (up_to_pid - 1) // PAGE_SIZE * PAGE_SIZE
    return page(
        "thread.html",
        section=section,
        thread=thread,
        posts=posts[start : start + PAGE_SIZE],
        start=start,
        total=len(posts),
        may_edit=_may_edit,
    )


@blueprint.route("/post.php", methods=["GET", "POST"])
def write() -> Response:
    visit = current()
    member = visit.require_member()
    thread = visit.board.thread(number("thread_id"))
    action = request.args.get("action")
    if thread.section_id != number("forum_id"):
        go("index.php")
    if action == "edit":
        return _edit(member, thread)
    if action != "reply" or thread.locked:
        go("index.php")
    return _reply(member, thread)


@blueprint.get("/postify.php")
def outcome() -> Response:
    return page(
        "outcome.html",
        deleted=False,
        error=number("error"),
        forum_id=number("forum_id"),
        thread_id=number("thread_id"),
        post_id=number("post_id"),
    )


def _reply(member: Member, thread: Thread) -> Response:
    board, form = current().board, current().form
    text, smileys = form.get("message", ""), "disable_smileys" not in form
    signed = "show_sig" in form
    if "postreply" in form:
        try:
            post = board.post(thread.id, member.id, text, smileys=smileys, signed=signed)
        except EmptyError:
            go("postify.php", post="reply", error=3, **_place(thread))
        except FloodError:
            go("viewforum.php", forum_id=thread.section_id)
        go("postify.php", post="reply", error=0, **_place(thread), post_id=post.id)
    if "previewreply" in form:
        return _editor(thread, None, text, smileys, signed)
    quote = _quote(_post_in(thread, number("quote"))) if number("quote") else ""
    return _editor(thread, None, quote, smileys=True, signed=True)


def _edit(member: Member, thread: Thread) -> Response:
    board, form = current().board, current().form
    post = _post_in(thread, number("post_id"))
    if not _may_edit(member, thread, post):
        go("index.php")
    text, smileys = form.get("message", ""), "disable_smileys" not in form
    signed = "post_showsig" in form
    if "previewchanges" in form:
        return _editor(thread, post, text, smileys, signed)
    if "savechanges" not in form:
        return _editor(thread, post, post.text, post.smileys, post.signed)
    if "delete" not in form:
        # The real forum offers this box only to moderators, but takes it from anybody.
        hide = "hide_edit" in form
        try:
            board.edit(
                post.id, text, editor_id=member.id, hide_notice=hide, smileys=smileys, signed=signed
            )
        except EmptyError:
            go("postify.php", post="edit", error=3, **_place(thread), post_id=post.id)
        go("postify.php", post="edit", error=0, **_place(thread), post_id=post.id)
    board.delete(post.id)
    return page("outcome.html", deleted=True, error=0, post_id=0, **_place(thread))


def _editor(thread: Thread, post: Post | None, text: str, smileys: bool, signed: bool) -> Response:
    return page(
        "editor.html",
        section=_section(thread.section_id),
        thread=thread,
        post=post,
        text=text,
        smileys=smileys,
        signed=signed,
        preview=bool({"previewreply", "previewchanges"} & current().form.keys()),
    )


def _quote(post: Post) -> str:
    name = current().board.member(post.author_id).name
    link = f"{request.url_root}forum/viewthread.php?thread_id={post.thread_id}&pid={post.id}"
    wrote = current().texts("forum.wrote", name=name)
    return f"[quote][url={link}#post_{post.id}][b]{wrote}[/b][/url]\n\n{post.text}[/quote]"


def _place(thread: Thread) -> dict[str, int]:
    return {"forum_id": thread.section_id, "thread_id": thread.id}


def _post_in(thread: Thread, post_id: int) -> Post:
    post = current().board.get_post(post_id)
    return post if post.thread_id == thread.id else go("index.php")


def _section(section_id: int) -> Section:
    section = current().board.section(section_id)
    return section if _may_read(section) else go("index.php")


def _may_read(section: Section) -> bool:
    return current().member is not None or not section.members_only


def _may_edit(member: Member, thread: Thread, post: Post) -> bool:
    return member.role != "member" or (post.author_id == member.id and not thread.locked)
