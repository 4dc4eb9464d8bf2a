"""The organiser's desk: warnings, inviting, applicants, settling and settings."""

from letters import link_in, text_of
from web import Browser

PAGES = "", "/members", "/members/3", "/members/3/erase", "/games", "/journal", "/settings"


def alerts(club):
    return [each.text for each in club.browser("ann").get("/desk").soup.select("[role=alert]")]


def test_the_desk_warns_until_mail_is_sent_and_links_lead_somewhere(club, sink):
    maildir, loopback = alerts(club)
    assert "Maildir" in maildir and "loopback" in loopback
    ann = club.browser("ann")
    club.stop()
    club.send_to(sink)
    club.settings |= {"club.url": "http://club.test", "mail.smtp_password": "hunter2"}
    club.start()
    assert not ann.get("/desk").soup.select("[role=alert]")
    page = ann.get("/desk/settings").text
    assert sink.url in page and "hunter2" not in page and "webhook password" not in page


def test_the_desk_is_for_organisers_and_shows_no_hand(club):
    game = club.new_game(["cas", "dee"])
    tiles = club.game(game, "cas")["hand"].split()
    ann, cas = club.browser("ann"), club.browser("cas")
    for path in PAGES:
        page = ann.get(f"/desk{path}")
        assert page.status == 200 and len(page.soup.select("h1")) == 1 and "{" not in page.text
        assert not [tile for tile in tiles if tile.encode() in page.body]
        assert cas.get(f"/desk{path}").status == 403
    assert ann.get("/desk/games").soup.select(f"a[href='/desk/games/{game['id']}']")
    club.api("cas", "desk/members/3/organiser", {"organiser": True}, 403)


def test_an_invited_member_signs_in_from_the_welcome(club):
    ann = club.browser("ann")
    fields = {"name": "Eva", "email": "cas@club.test", "language": "nl"}
    assert "Eva" in ann.submit(ann.get("/desk/members"), "/desk/members", **fields).text
    welcome, eva = club.mail(to="Eva", kind="welcome"), club.browser()
    assert welcome["Subject"].startswith("Welkom")
    assert "Eva" in eva.submit(eva.get(link_in(welcome, "/sign-in/")), "/sign-in").text
    assert "Invited Eva" in ann.get("/desk/journal").text


def apply(club, email, name, count):
    stranger = Browser(club.url, {"Accept-Language": "nl"})
    asked = stranger.submit(stranger.get("/join"), "/join", email=email)
    link = link_in(club.mail(count, kind="join-confirm"), "/join/")
    assert len(club.api("ann", "desk")["applicants"]) == count - 1
    applied = stranger.submit(stranger.get(link), "/join/", name=name, note="<i>Hoi</i>")
    assert stranger.get(link).status == 403
    return asked.body, applied.body


def test_asking_to_join_tells_nothing_and_an_organiser_decides(club):
    club.api(None, "join", {"email": "eva@club.test"}, 403)
    ann = club.browser("ann")
    ann.submit(ann.get("/desk/settings"), "/settings", joining="1")
    assert apply(club, "cas@club.test", "cas", 1) == apply(club, "eva@club.test", "Eva", 2)
    club.mail(2, to="ann", kind="applicant")
    club.run("login", "Eva", expect=1)

    desk = ann.get("/desk")
    assert "<i>Hoi</i>" in desk.text
    assert ann.submit(desk, "/1/approve").status == 422
    ann.submit(desk, "/1/approve", name="Cas junior")
    assert "Welkom" in club.mail(to="Cas junior", kind="welcome")["Subject"]
    assert club.api("ann", "desk/applicants/2/decline", {})["applicants"] == []
    assert "afgewezen" in text_of(club.mail(kind="join-declined"))
    club.api("ann", "desk/applicants/2/approve", {}, 409)


def test_organisers_come_and_go_but_never_the_last(club):
    ann = club.browser("ann")
    assert "only organiser" in ann.submit(ann.get("/desk/members/1"), "/organiser").text
    club.api("ann", "account/erase", {"confirm": "ann"}, 422)
    ann.submit(ann.get("/desk/members/3"), "/organiser")
    assert "now an organiser" in club.mail(to="cas", kind="organiser")["Subject"]
    assert ann.submit(ann.get("/desk/members/1"), "/organiser").status == 200
    assert ann.get("/desk").status == 403
    club.api("cas", "desk/members/3/organiser", {"organiser": False}, 422)


def test_a_member_is_told_when_an_organiser_changes_their_address(club):
    cas = club.browser("cas")
    for email in "ann@club.test", "cas@club.test":
        club.api("ann", "desk/members/3", {"email": email})
    notice = club.mail(kind="address-changed") and club.mails(kind="address-changed")[0]
    assert notice["To"].addresses[0].addr_spec == "cas@club.test"
    assert "An organiser has changed your address to ann@club.test" in text_of(notice)
    assert "the organiser ann changed your mail address" in cas.get("/account").text


def test_a_vanished_member_is_settled_in_one_step_and_then_erased(club):
    game, ann = club.new_game(["cas", "dee"]), club.browser("ann")
    page = ann.get("/desk/members/3")
    assert ann.submit(page, "/settle", games="void", reason=" ").status == 422
    assert (
        "Cas moved away" in ann.submit(page, "/settle", games="void", reason="Cas moved away").text
    )
    assert club.game(game)["ending"] == "void"
    ann.submit(ann.get("/desk/members/3/erase"), "/erase", confirm="cas", reason="cas asked")
    reasons = [entry["reason"] for entry in club.api("ann", "desk/journal")["journal"]]
    assert reasons == ["former member asked", "", ""]


def test_every_rule_is_explained_and_a_change_takes_effect(club):
    ann = club.browser("ann")
    page = ann.get("/desk/settings")
    assert len(page.soup.select("input[type=number]")) >= 20 and "rule." not in page.text
    refused = club.api("ann", "desk/settings", {"bank_days": 9, "leave_days": 999}, 422)
    assert "0 to 365" in refused["message"] and club.new_game()["clock"] == "bank=7d+1d"
    csrf = page.soup.select_one("[name=csrf]")["value"]
    ann.post("/desk/settings", {"csrf": csrf, "bank_days": "9", "leave_days": "30"})
    assert club.new_game()["clock"] == "bank=9d+1d"
    (entry,) = club.api("ann", "desk/journal")["journal"]
    assert entry["deed"].endswith("from 7 to 9")
