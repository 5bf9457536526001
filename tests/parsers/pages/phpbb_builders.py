"""Builds small pages with the structure of phpBB's styles."""

from html import escape

DATE = "Mon Jan 11, 2027 12:05 pm"
MEMBERS = {"Meistras": 58, "Aras": 59, "Bitė": 60}
TOKENS = '<input type="hidden" name="creation_time" value="1"><input type="hidden" name="form_token" value="t">'  # noqa: E501


def page(content, section="viewtopic", *, member=False, zone="Europe/Vilnius", language="en"):
    mode = "logout&amp;sid=1" if member else "login"
    return (
        f'<!DOCTYPE html><html lang="{language}"><head><meta charset="utf-8"></head>'
        f'<body id="phpbb" class="section-{section}"><a href="./ucp.php?mode={mode}">x</a>'
        '<ul><li class="breadcrumbs"><a href="./viewforum.php?f=1">A</a>'
        f'<a href="./viewforum.php?f=2">B</a></li></ul><div id="page-body">{content}</div>'
        f'<span title="{zone}">UTC+02:00</span></body></html>'
    )


def name(who):
    if who not in MEMBERS:
        return f'<span class="username">{who}</span>'
    address = f"./memberlist.php?mode=viewprofile&amp;u={MEMBERS[who]}"
    return f'<a class="username" href="{address}">{who}</a>'


def post(number, text="Puolu", *, who="Aras", date=DATE, exact=None, below="", above=""):
    time = f'<time datetime="{exact}">{date}</time>' if exact else date
    return (
        f'<div id="p{number}" class="post"><dl class="postprofile"><dt>{name(who)}</dt>'
        '<dd>Joined: Sun Mar 01, 2020 9:00 am</dd></dl><div class="postbody">'
        f'<h3>Re: 2020-02-02 10:00</h3><p class="author"><a href="#p{number}"></a>'
        f"<span>by <strong>{name(who)}</strong> » </span>{time}</p>{above}"
        f'<div class="content">{text}</div>{below}</div></div>'
    )


def bar(address, start, total, size):
    pages = (
        f'<li class="active"><span>{n // size + 1}</span></li>'
        if n <= start < n + size
        else f'<li><a href="{address}{f"&amp;start={n}" if n else ""}">{n // size + 1}</a></li>'
        for n in range(0, total, size)
    )
    return f'<div class="pagination">{total} <ul>{"".join(pages)}</ul></div>'


def thread(posts, *, number=21, start=0, total=0, size=10, **frame):
    address = f"./viewtopic.php?t={number}"
    own = address + (f"&amp;start={start}" if start else "")
    return page(
        f'<h2 class="topic-title"><a href="{own}">Žygis</a></h2>'
        f'<a href="./posting.php?mode=reply&amp;t={number}">x</a>'
        f"{bar(address, start, total, size)}{''.join(posts)}",
        **frame,
    )


def section(rows, **frame):
    """Each row is a thread's id, its replies and its last post's id."""
    items = (
        f'<li class="row"><a class="topictitle" href="./viewtopic.php?t={t}">Tema</a>'
        f'<dd class="posts">{replies}</dd><a href="./viewtopic.php?p={last}#p{last}">x</a></li>'
        for t, replies, last in rows
    )
    return page(f"<ul>{''.join(items)}</ul>", "viewforum", **frame)


def row(number, subject="Puolimas", *, who="Aras", unread=True, withdrawn=False, date=DATE):
    action = "mode=compose&amp;action=delete" if withdrawn else "mode=view&amp;f=0"
    return (
        f'<li class="row"><dl class="pm_{"un" * unread}read"><dt><a class="topictitle" '
        f'href="./ucp.php?i=pm&amp;{action}&amp;p={number}">{subject}</a><br>{name(who)} » {date}'
        f'</dt><dd><input type="checkbox" name="marked_msg_id[]" value="{number}"></dd></dl></li>'
    )


def folder(rows, number=0, *, limit=20, held=0, status=None):
    status = status or f"{100 * len(rows) // limit}% ({len(rows)} / {limit})"
    notice = f'<div class="notice"><p>{held} <a href="./ucp.php?i=pm&amp;release=1">x</a></p></div>'
    return page(
        f'<form id="viewfolder" action="./ucp.php?i=pm&amp;action=view_folder&amp;f={number}">'
        f"<p>{status}</p>{notice if held else ''}<ul>{''.join(rows)}</ul>{TOKENS}</form>",
        "ucp",
        member=True,
    )


def editor(action, *, hidden=None, error="", typed="", below="", script="posting"):
    fields = "".join(
        f'<input type="hidden" name="{key}" value="{value}">'
        for key, value in (hidden or {}).items()
    )
    return page(
        f'<form id="postform" action="./{script}.php?{escape(action)}">'
        f'<p class="error">{error}</p><input name="subject" value="Re: Žygis">{fields}{TOKENS}'
        f'<textarea name="message">{escape(typed)}</textarea><input type="submit" name="post">'
        f"{below}</form>",
        script,
        member=True,
    )


def answer_form(number, text, *, who="Aras", typed=None):
    repeated = (
        f'<div class="post"><div class="postbody" id="pr{number}"><p class="author">Sent: '
        f'<strong>Today</strong><br>{name(who)}</p><div class="content">{text}</div></div></div>'
    )
    typed = typed or f"[quote={who} time=1799661930 user_id={MEMBERS[who]}]{text}[/quote]"
    action = f"i=pm&mode=compose&action=quote&p={number}"
    return editor(action, typed=typed, below=repeated, script="ucp")


def announcement(text, *links, member=True):
    anchors = "".join(f'<a href="{escape(link)}">x</a>' for link in links)
    return page(f'<div id="message"><p>{text}{anchors}</p></div>', member=member)


def login(*, error="", captcha=False):
    code = '<input name="confirm_code"><input type="hidden" name="confirm_id" value="1">'
    return page(
        f'<form id="login" action="./ucp.php?mode=login"><div class="error">{error}</div>'
        f'<input name="username"><input type="password" name="password">{code * captcha}'
        f'{TOKENS}<input type="submit" name="login"></form>',
        "ucp",
    )
