"""`messages.php`: the folders, one message, writing, and the buttons under them."""

from typing import NoReturn, get_args

from flask import Blueprint, Response, request

from daemon.practice.postbox import UndeliverableError
from daemon.practice.records import PAGE_SIZE, FloodError, Folder, FullError, Member, RefusedError
from daemon.practice.visit import as_number, current, go, number, page

blueprint = Blueprint("mail", __name__)

_FOLDERS: dict[str, Folder] = {folder: folder for folder in get_args(Folder)}


@blueprint.route("/messages.php", methods=["GET", "POST"])
def messages() -> Response:
    visit = current()
    me, form = visit.require_member(), visit.form
    folder = _FOLDERS.get(request.args.get("folder", ""), "inbox")
    if "save_options" in form:
        visit.board.keep_copies(me.id, form.get("pm_save_sent") == "1")
        go("messages.php", folder="options")
    if number("msg_id"):
        _act_on_opened(me, folder)
    if marked := [mail_id for text in form.getlist("check_mark[]") if (mail_id := as_number(text))]:
        _act_on_marked(me, folder, marked)
    if "send_message" in form:
        _send(me)
    if request.args.get("folder") == "options":
        return page("options.html", folder="options")
    if "msg_read" in request.args:
        return _open(me, folder)
    if "msg_send" in request.args:
        return _compose(me)
    return _list(me, folder)


def _list(me: Member, folder: Folder) -> Response:
    held = current().board.folder(me.id, folder)
    start = number("rowstart")
    return page(
        "folder.html",
        folder=folder,
        rows=held[start : start + PAGE_SIZE],
        start=start,
        total=len(held),
        error=request.args.get("error"),
    )


def _open(me: Member, folder: Folder) -> Response:
    """Shows one private message, and marks it as read.

    The folder in the address only sets the wording, so an outbox copy can look received.
    """
    board = current().board
    mail = board.find_mail(me.id, number("msg_read")) or go("messages.php")
    board.mark_mail(me.id, [mail.id], read=True)
    return page("mail.html", folder=folder, mail=mail)


def _compose(me: Member) -> Response:
    board, form = current().board, current().form
    answered = board.find_mail(me.id, number("msg_id"))
    subject = f"RE: {answered.subject.removeprefix('RE: ')}" if answered else ""
    return page(
        "compose.html",
        recipient_id=_recipient_id(),
        answered=answered,
        subject=form.get("subject", subject),
        text=form.get("message", ""),
        smileys="chk_disablesmileys" not in form,
        preview="send_preview" in form,
    )


def _recipient_id() -> int:
    return as_number(current().form.get("msg_send")) or number("msg_send")


def _send(me: Member) -> NoReturn:
    board, form = current().board, current().form
    subject, text = form.get("subject", ""), form.get("message", "")
    try:
        board.send(me.id, _recipient_id(), subject, text, smileys="chk_disablesmileys" not in form)
    except UndeliverableError:
        pass
    except FloodError:
        go("messages.php", folder="inbox", error="flood")
    except FullError:
        go("messages.php", folder="inbox", error=2)
    except RefusedError:
        go("messages.php", folder="inbox", error="noresult")
    go("messages.php", folder="inbox")


def _act_on_opened(me: Member, folder: Folder) -> None:
    form, ids = current().form, [number("msg_id")]
    if "save" in form or "unsave" in form:
        _move(me, ids, "archive" if "save" in form else "inbox", then="archive")
    if "delete" in form:
        current().board.delete_mail(me.id, ids)
        go("messages.php", folder=folder)


def _act_on_marked(me: Member, folder: Folder, ids: list[int]) -> NoReturn:
    board, form = current().board, current().form
    if "save_msg" in form or "unsave_msg" in form:
        _move(me, ids, "archive" if "save_msg" in form else "inbox", then=folder)
    if "read_msg" in form or "unread_msg" in form:
        board.mark_mail(me.id, ids, read="read_msg" in form)
    elif "delete_msg" in form:
        board.delete_mail(me.id, ids)
    go("messages.php", folder=folder)


def _move(me: Member, ids: list[int], to: Folder, *, then: Folder) -> NoReturn:
    try:
        current().board.move_mail(me.id, ids, to)
    except FullError:
        go("messages.php", folder=then, error=1)
    go("messages.php", folder=then)
