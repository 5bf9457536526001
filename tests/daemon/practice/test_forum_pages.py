import pytest


def reply(club, browser, **fields):
    return browser.submit(f"/forum/post.php?action=reply&{club.place}", postreply="1", **fields)


def edit_url(club, post):
    return f"/forum/post.php?action=edit&{club.place}&post_id={post.id}"


def texts(club):
    return [post.text for post in club.board.posts(club.thread)[1:]]


@pytest.mark.parametrize(
    ("query", "positions"),
    [
        ("", range(1, 21)),
        ("rowstart=7", range(8, 28)),
        ("rowstart=-5", range(1, 21)),
        ("rowstart=²", range(1, 21)),
        ("rowstart=60", []),
        ("pid=10020", range(1, 21)),
        ("pid=10021", range(21, 41)),
        ("pid=999999999", [41]),
    ],
)
def test_a_thread_is_paged_by_offset_or_by_post(club, query, positions):
    for n in range(40):
        club.post(club.aras, f"Nr. {n}")
    anchors = club.browser().soup(f"{club.thread_url}&{query}").select("a[id^=post_]")
    assert [(a.text, a["id"]) for a in anchors] == [
        (f"#{n}", f"post_{10000 + n}") for n in positions
    ]


def test_a_missing_or_forbidden_thread_redirects_to_the_index(club):
    section = club.board.add_section("Klubo nariams", members_only=True)
    thread = club.board.add_thread(section.id, club.master, "Slapta", "Slapta")
    url = f"/forum/viewthread.php?thread_id={thread.id}"
    assert club.browser().get("/forum/viewthread.php?thread_id=1").location == "index.php"
    assert club.browser().get(url).location == "index.php"
    assert club.browser("Aras").get(url).status_code == 200


def test_a_reply_redirects_with_its_id(club):
    response = reply(club, club.browser("Aras"), message="Puolu Gamyklą")
    assert response.location == f"postify.php?post=reply&error=0&{club.place}&post_id=10002"
    assert texts(club) == ["Puolu Gamyklą"]


def test_utf8_becomes_mojibake(club):
    reply(club, club.browser("Aras"), message="ė", charset="utf-8")
    assert texts(club) == ["Ä—"]


def test_an_empty_reply_and_a_preview_store_nothing(club):
    browser = club.browser("Aras")
    assert "error=3" in reply(club, browser, message=" ").location
    url = f"/forum/post.php?action=reply&{club.place}"
    assert b"<strong>x</strong>" in browser.submit(url, message="[b]x[/b]", previewreply="1").data
    assert texts(club) == []


def test_a_guest_a_wrong_section_and_a_lock_are_refused_silently(club):
    browser = club.browser("Aras")
    wrong = f"/forum/post.php?action=reply&forum_id=1&thread_id={club.thread}"
    assert reply(club, club.browser(), message="x").location == "index.php"
    assert browser.submit(wrong, message="x", postreply="1").location == "index.php"
    club.board.lock_thread(club.thread)
    assert reply(club, browser, message="x").location == "index.php"
    assert not browser.soup(club.thread_url).select("textarea")
    assert texts(club) == []


def test_flooding_redirects_to_the_section_and_ends_in_a_ban(club):
    browser = club.browser("Aras")
    answers = [reply(club, browser, message="x").location for _ in range(7)]
    assert answers[1:] == [f"viewforum.php?forum_id={club.section}"] * 5 + ["index.php"]
    assert browser.log_in("Aras").location == "login.php?error=4&status=4"
    assert not browser.soup(club.thread_url).select(f"a[href$='lookup={club.aras}']")


def test_only_the_author_edits_and_deletes_a_post(club):
    post = club.post(club.aras, "Labas")
    url, aras = edit_url(club, post), club.browser("Aras")
    assert club.browser("Bitė").submit(url, message="x", savechanges="1").location == "index.php"
    assert aras.soup(url).textarea.text == "Labas"
    assert "post=edit&error=3" in aras.submit(url, message="", savechanges="1").location
    assert "post=edit&error=0" in aras.submit(url, message="Puolu", savechanges="1").location
    assert texts(club) == ["Puolu"]
    assert aras.submit(url, delete="1", savechanges="1").status_code == 200
    assert texts(club) == []


def test_the_quote_button_fills_in_a_linked_heading(club):
    post = club.post(club.aras, "Puolu </textarea>")
    browser = club.browser("Bitė")
    link = browser.soup(club.thread_url).select_one(f"a[href$='quote={post.id}']")["href"]
    quote = browser.soup(f"/forum/{link}").textarea.text
    assert quote.startswith("[quote][url=http://localhost/forum/viewthread.php?")
    assert quote.endswith("[b]Aras rašė:[/b][/url]\n\nPuolu </textarea>[/quote]")


@pytest.mark.parametrize(
    ("text", "smileys", "pictures"),
    [
        ('KM:Puolu b) ("a")', True, ["Pfft", "Cool", "Wink"]),
        ("KM:Puolu", False, []),
        ("[code]x[/code] :)", True, []),
        ("[url=http://a.example/:p]a[/url]", True, []),
    ],
)
def test_smileys_eat_letters_unless_switched_off(club, text, smileys, pictures):
    club.post(club.bite, text, smileys=smileys)
    images = club.browser().soup(club.thread_url).select(".forum_thread_user_post img")
    assert [image["alt"] for image in images] == pictures


def test_names_titles_and_texts_stay_text(club):
    odd = "\"'><marquee>"
    club.board.rename(club.aras, odd)
    thread = club.board.add_thread(club.section, club.aras, odd, odd)
    mail = club.send(club.aras, club.bite, odd, odd)
    browser = club.browser("Bitė")
    for url in [
        f"/forum/viewthread.php?thread_id={thread.id}",
        f"/forum/viewforum.php?forum_id={club.section}",
        f"/profile.php?lookup={club.aras}",
        "/messages.php",
        f"/messages.php?msg_read={mail.id}",
        f"/messages.php?msg_send={club.aras}&msg_id={mail.id}",
    ]:
        page = browser.soup(url)
        assert odd in page.text
        assert page.marquee is None
