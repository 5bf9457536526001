"""Small pages with the skeleton that each version's reader relies on."""

from dataclasses import dataclass

LOGOUT = "<a href='index.php?logout=yes'>Išeiti</a>"
LOGIN = "<form name='in' action='news.php'><input name='user_name'><input name='user_pass'></form>"
JUMP = "<select name='jump_id'></select>"
VERSIONS = (6, 7, 8, 9)
_HEADS = {
    6: "<script src='includes/jscript.js'></script>",
    7: "<script src='includes/jscript.js'></script><script src='includes/jquery.js'></script>",
    8: "<link href='themes/templates/default.css'>",
    9: "<script src='includes/jquery/jquery-2.min.js'></script>",
}


@dataclass
class Post:
    id: int = 501
    html: str = "Puolu Bitę."
    time: str = "2011-04-23 11:26"
    edited: str = ""
    signature: str = ""
    author: str = "<a href='../profile.php?lookup=7'>Aras</a>"


def page(content="", version=7, *, side=LOGOUT, head="", body="<body>", charset="utf-8"):
    return (
        f"<html lang='lt'><head><meta charset='{charset}'>{_HEADS[version]}{head}</head>"
        f"{body}<div>{side}</div><div>{content}</div></body></html>"
    ).encode(charset)


def row(*cells):
    return "<tr>" + "".join(c if c.startswith("<td") else f"<td>{c}</td>" for c in cells) + "</tr>"


def tooltip(time):
    return f"<abbr title='{time}'>prieš 2 dienas</abbr>"


def page_bar(version, address, current, count, size=20):
    style = " class='small'" if version == 6 else ""
    numbers = (n for n in range(1, count + 1) if n != current)
    bar = f"<span>Puslapis {current} iš {count}</span>" + "".join(
        f"<a{style} href='{address}&amp;rowstart={(n - 1) * size}'>{n}</a>" for n in numbers
    )
    frames = {6: f"<table>{row(bar)}</table>", 9: f"<nav>{bar}</nav>"}
    return frames.get(version, f"<div class='pagenav'>{bar}</div>")


def thread(posts, version=7, *, rowstart=0, bar="", can_reply=True, **frame):
    build = {6: _post_6, 9: _post_9}.get(version, _post_7)
    listed = "".join(build(post, rowstart + n) for n, post in enumerate(posts, 1))
    forum = "<a href='viewforum.php?forum_id=54'>Infinity</a>"
    tools = bar + "<a href='post.php?action=reply&amp;thread_id=12'>Atsakyti</a>" * can_reply
    printer = "<a href='../print.php?type=F&amp;thread=12'>Spausdinti</a>"
    if version == 6:
        content = f"<p class='smallalt'>{forum}</p>{tools}<table>{listed}</table>{JUMP}"
    elif version == 9:
        content = (
            f"<div class='forum-viewthread'><ol class='breadcrumb'><li>{forum}</li></ol>"
            f"<h2>Kampanija</h2>{tools}{printer}{listed}</div>"
        )
    else:
        content = (
            f"<div class='forum_breadcrumbs'>{forum}</div>{tools}{printer}"
            "<div class='forum_thread_title'>Kampanija</div>"
            f"<table class='forum_thread_table'>{listed}</table>{JUMP}"
        )
    return page(content, version, **frame)


def _notice(post, time):
    return f"Redagavo {post.author} {time}"


def _post_6(post, _position):
    text = post.html + f"<br><hr>{post.signature}" * bool(post.signature)
    text += f"<hr>{_notice(post, post.edited)}" * bool(post.edited)
    details = f"<td rowspan='3' width='145'>{post.author}<br>Įstojo 01.03.11</td>"
    return (
        row("Autorius", f"<a name='post_{post.id}'></a>Kampanija")
        + row(details, f"<table>{row(f'Parašyta {post.time}', '')}</table>")
        + row(f"<td class='tbl1'>{text}</td>")
        + row("")
    )


def _post_7(post, position):
    text = f"{post.html}<!--sub_forum_post_message-->"
    text += f"<hr><span class='small'>{_notice(post, post.edited)}</span>" * bool(post.edited)
    text += f"<hr><div class='forum_sig'>{post.signature}</div>" * bool(post.signature)
    anchor = f"<div><a id='post_{post.id}'>#{position}</a></div>"
    return (
        row(post.author, f"{anchor}<div>Parašyta {post.time}</div>")
        + row("Įstojo 01.03.11", f"<td class='forum_thread_user_post'>{text}</td>")
        + row("", "<a href='../messages.php?msg_send=7'>Rašyti</a>")
    )


def _post_9(post, position):
    notice = f"<div class='edit_reason'>{_notice(post, tooltip(post.edited))}</div>"
    return (
        f"<div class='post-item' id='post_{post.id}'><span class='text-bold'>{post.author}</span>"
        f"{tooltip(post.time)}<a href='#post_{post.id}'>#{position}</a>"
        f"<div class='post-message'>{post.html}</div>"
        f"<div><div>{post.signature}</div>{notice * bool(post.edited)}</div></div>"
    )


def _tabs(version, folder, used):
    tabs = []
    for name, count in {"inbox": "3/20", "archive": "0/∞", "outbox": "1/20", folder: used}.items():
        link, is_open = f"<a href='messages.php?folder={name}'>", name == folder
        if version == 9:
            tabs.append(f"<li class='{'active' * is_open}'>{link}Aplankas {count}</a></li>")
        else:
            weight = "bold" if is_open else "normal"
            tabs.append(f"<td style='font-weight:{weight}'>{link}Aplankas [{count}]</a></td>")
    return f"<ul>{''.join(tabs)}</ul>" if version == 9 else f"<table>{row(*tabs)}</table>"


def mailbox(letters, version=7, *, folder="inbox", used=None, bar="", **frame):
    """`letters` are (id, subject, unread)."""
    used = len(letters) if used is None else used
    tabs, address = _tabs(version, folder, f"{used}/20"), f"messages.php?folder={folder}"
    tables = []
    for number, subject, unread in letters:
        label = f"<b>{subject}</b>" if unread else subject
        link = f"<a href='{address}&amp;msg_read={number}'>{label}</a>"
        if version == 9:
            cells = (f"<input name='pmID' value='{number}'>", "Aras", link, tooltip(Post.time))
            tables.append(f"<table id='{'un' * unread}read_tbl'>{row(*cells)}</table>")
        else:
            box = f"<input name='check_mark[]' value='{number}'>"
            tables.append(f"<table>{row(box + link, Post.author, Post.time)}</table>")
    listed = "".join(tables)
    if version == 9:
        content = tabs + (listed or "<div class='well'>Tuščia</div>")
    else:
        content = f"<form name='pm_form' action='{address}'>{tabs}{listed}</form>" if used else tabs
    return page(content + bar, version, **frame)


def letter(post, version=7, *, folder="inbox"):
    address = f"messages.php?folder={folder}"
    if version == 9:
        content = (
            f"{_tabs(9, folder, '3/20')}<div>"
            f"<form name='actionform' action='{address}&amp;msg_read={post.id}'></form>"
            "<h4><strong>Tema:</strong> Ėjimas</h4><div><svg><text>A</text></svg>"
            f"{post.author}<span>{tooltip(post.time)}</span></div>{post.html}<hr>"
            "<form name='inputform'>Atsakymas</form></div>"
        )
    else:
        rows = row("Nuo", post.author) + row("Data", post.time) + row("Tema", "Ėjimas")
        content = (
            f"<form name='pm_form' action='{address}&amp;msg_id={post.id}'>"
            f"<table>{rows}{row(post.html)}</table></form>"
        )
    return page(content, version)


def section(version=7):
    """Thread 12 has 47 replies, the last by Aras; on version 9 it is post 548."""
    address = "viewthread.php?thread_id=12"
    pages = page_bar(9, address, 1, 3) if version == 9 else ""
    if version == 9:
        content = (
            f"<div id='thread_12'><div><a class='forum-link' href='{address}&amp;pid=548'>Kampanija"
            f"</a><div>{Post.author} - {tooltip(Post.time)}</div>{pages}</div>"
            "<div><div>48 pranešimai</div> <div>900 peržiūrų</div></div></div>"
        )
        return page(content, 9)
    last = f"{Post.time}<br><span>nuo {Post.author}</span>"
    listed = row("", f"<a href='{address}'>Kampanija</a>", "Bitė", "900", "47", last)
    if version == 6:
        nested = row(f"<table>{listed}</table>")
        return page(f"<p class='smallalt'></p><table class='tbl-border'>{nested}</table>{JUMP}", 6)
    return page(f"<table class='forum_table'>{listed}</table>{JUMP}", version)
