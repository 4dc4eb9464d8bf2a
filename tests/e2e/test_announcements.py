"""Announcements and the monthly mail."""

from datetime import datetime, timedelta, timezone

from letters import link_in, text_of
from mailservers import wait_until
from web import fetch

SAID = {"subject": "A new <room>", "text": "We have moved.\n\nstop\nresign"}


def announce(club, **more):
    return club.api("ann", "desk/announcements", SAID | more, 201)


def readers(club, kind="announcement"):
    club.settle()
    return sorted(mail["To"].addresses[0].username for mail in club.mails(kind=kind))


def sees(club, name):
    return [row["subject"] for row in club.api(name, "announcements")["announcements"]]


def restart(club, **settings):
    club.stop()
    club.settings.update({key.replace("_", ".", 1): value for key, value in settings.items()})
    club.start()


def add_members(club, count):
    rows = "".join(f"Member {n},m{n}@club.test\n" for n in range(count))
    club.run("member import", "-", input="name,email\n" + rows)


def sent(club, kind):
    return club.query("SELECT count(*) FROM mail WHERE state = 'sent' AND kind = ?", kind)[0][0]


def test_the_preview_sends_nothing_and_the_announcement_reaches_all(club):
    club.api("dee", "account/mail", {"habit": "none"})
    club.api("bob", "account/mail", {"habit": "digest"})
    ann = club.browser("ann")
    form = ann.get("/desk/announcements")
    refused = ann.submit(form, "/announcements", subject=" ", text="Kept", preview=1)
    assert refused.status == 422 and refused.soup.textarea.text == "Kept"
    preview = ann.submit(form, "/announcements", **SAID, preview=1)
    assert "It is for 4 members. 3 get it by mail." in preview.text
    assert sees(club, "cas") == [] and readers(club) == []
    ann.submit(preview, "/announcements")
    assert readers(club) == ["ann", "bob", "cas"]
    assert SAID["subject"] in club.browser("dee").get("/").text
    mail = club.mail(to="cas", kind="announcement")
    assert mail["Subject"] == SAID["subject"] and SAID["text"] in text_of(mail)
    club.reply(mail, "organisers: which floor?")
    club.reply(club.mail(to="cas", kind="question"), "yes")
    assert "which floor?" in text_of(club.mail(to="ann", kind="message"))
    assert club.api("cas", "account/mail")["habit"] == "turn"
    club.reply(club.mail(to="bob", kind="announcement"), "Mededelingen graag")
    assert "We have moved." in text_of(club.mail(to="bob", kind="lookup"))
    club.query("UPDATE announcement SET at = at - 15 * 86400")
    assert SAID["subject"] not in ann.get("/").text and sees(club, "cas") == [SAID["subject"]]


def test_one_for_a_ladder_or_tournament_is_for_its_players_only(club):
    club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)
    club.api("bob", "ladders/1/members", {})
    club.api("ann", "tournaments", {"name": "Cup", "game": "qwirkle"}, 201)
    club.api("cas", "tournaments/1/enter", {})
    assert announce(club, subject="L", to="ladder:1")["contest"] == "Winter"
    assert readers(club) == ["bob"]
    announce(club, subject="T", to="tournament:1")
    assert readers(club) == ["bob", "cas"]
    seen = [sees(club, name) for name in ("ann", "bob", "cas", "dee")]
    assert seen == [["T", "L"], ["L"], ["T"], []]
    for wrong in {"to": "ladder:9"}, {"to": "Winter"}, {"text": "x" * 5001}, {"text": "\n"}:
        for path in "desk/announcements", "desk/announcements/preview":
            assert club.api("ann", path, SAID | wrong, 422)["error"].startswith("announcement.")


def test_older_ones_are_on_later_pages(club):
    club.api("ann", "ladders", {"name": "Empty", "game": "qwirkle"}, 201)
    ids = [announce(club, to="ladder:1")["id"] for _ in range(21)]
    first = club.api("ann", "announcements")
    rest = club.api("ann", f"announcements?before={first['next']}")
    assert [row["id"] for row in first["announcements"] + rest["announcements"]] == ids[::-1]
    assert rest["next"] is None


def test_a_turn_overtakes_a_large_clubs_announcement_which_each_member_gets_once(club, sink):
    add_members(club, 210)
    restart(club, mail_daily_limit="1")  # which keeps the mail in the queue
    club.query("INSERT INTO mail_count VALUES (0, unixepoch() / 60, 1)")
    announce(club)
    queued = "SELECT count(*), count(DISTINCT member) FROM mail WHERE kind = 'announcement'"
    wait_until(lambda: club.query(queued) == [(214, 214)], "the second batch")
    club.new_game(["cas", "dee"])
    club.stop()
    del club.settings["mail.daily_limit"]
    club.send_to(sink)
    club.start()
    club.mail(kind="announcement")
    kinds = [mail["X-Turnpost-Kind"] for mail in club.mails()]
    assert kinds.index("turn") < kinds.index("announcement")
    club.api("ann", "desk/announcements/1/remove", {})
    club.settle()
    assert sees(club, "cas") == []


def test_under_a_daily_limit_it_leaves_room_for_the_games(club):
    add_members(club, 36)
    restart(club, mail_daily_limit="24")
    assert club.api("ann", "desk/announcements/preview", SAID)["daily_limit"] == 24
    announce(club)
    club.mail(12, kind="announcement")
    game = club.new_game(["cas", "dee"])
    for _ in range(8):
        club.turn_mail(game)
        game = club.play(game)
    club.turn_mail(game)
    wait_until(lambda: sent(club, "turn") == 9, "the last turn mail to be stored")
    assert sent(club, "announcement") == 12
    club.query("UPDATE mail SET created = created - 7200 WHERE state = 'owed'")
    assert not club.api("ann", "desk")["stuck"]
    # The next day, as much is kept free as the games needed.
    others = len(club.mails()) - 12
    club.query("UPDATE mail SET due = due - 90000 WHERE state = 'sent'")
    club.query("DELETE FROM mail_count")
    club.mail(12 + 18 - others, kind="announcement")
    club.turn_mail(club.play(game))
    assert sent(club, "announcement") == 12 + 18 - others
    club.api("ann", "desk/announcements/1/remove", {})
    club.settle()
    assert sent(club, "announcement") == 12 + 18 - others


def new_month(club):
    club.query("UPDATE timer SET due = 1 WHERE kind = 'monthly'")
    wait_until(lambda: not club.query("SELECT 1 FROM timer WHERE due = 1"), "the timer")


def test_the_monthly_mail_tells_of_the_past_month(club, tmp_path):
    first = datetime.now(timezone.utc).replace(day=1)
    last, earlier = first - timedelta(days=10), first - timedelta(days=40)
    (tmp_path / "old.csv").write_text(
        "date,game,player 1,score 1,player 2,score 2\n"
        f"{last:%F},qwirkle,cas,301,dee,120\n{last:%F},qwirkle,ann,150,bob,140\n"
        f"{earlier:%F},qwirkle,cas,177,dee,166\n"
    )
    club.run("import", tmp_path / "old.csv")
    club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)
    club.api("cas", "ladders/1/members", {})
    club.api("ann", "tournaments", {"name": "Spring cup", "game": "qwirkle"}, 201)
    for title, days in ("Club evening", 40), ("Picnic", 41):
        starts = f"{first + timedelta(days=days):%F}T19:30:00Z"
        club.api("ann", "agenda", {"title": title, "starts": starts, "place": "De Linde"}, 201)
    club.api("ann", "agenda/2/cancel", {})
    assert club.api("ann", "desk/monthly-mail") == {"monthly": False}
    club.api("ann", "desk/monthly-mail", {"monthly": True})
    new_month(club)
    mail = club.mail(to="cas", kind="monthly")
    assert mail["Subject"].startswith(f"{last:%B %Y} at")
    text = text_of(mail)
    for part in f"2 games ended in {last:%B}. You played 1 and won 1.", "1. cas", "Spring cup":
        assert part in text
    assert "Club evening" in text and "De Linde" in text and "Picnic" not in text
    club.reply(mail, "I'm coming")
    club.settle()
    for question in club.mails(to="cas", kind="question"):
        club.reply(question, "yes")
    assert club.api("ann", "agenda/1")["coming"] == ["cas"]
    assert "301" in text.partition("New club records")[2].partition("Winter")[0]
    assert "150" in text.partition("other members")[2] and "177" not in text
    assert "2 partijen afgelopen" in text_of(club.mail(to="bob", kind="monthly"))
    [(due,)] = club.query("SELECT due FROM timer WHERE kind = 'monthly'")
    following = (first + timedelta(days=32)).replace(day=1)
    assert datetime.fromtimestamp(due, timezone.utc).date() == following.date()


def test_a_member_stops_the_monthly_mail_alone_in_any_of_three_ways(club):
    club.api("ann", "desk/monthly-mail", {"monthly": True})
    new_month(club)
    club.reply(club.mail(to="bob", kind="monthly"), "Geen nieuwsbrief meer aub")
    club.reply(club.mail(to="bob", kind="question"), "ja")
    link = link_in(club.mail(to="cas", kind="monthly"), "/unsubscribe/")
    assert link in club.mail(to="cas", kind="monthly")["List-Unsubscribe"]
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "no more monthly mail" in fetch("POST", link, "List-Unsubscribe=One-Click", form).text
    club.settle()
    dee = club.browser("dee")
    dee.submit(dee.get("/account/mail"), "/account/mail", monthly=None)
    new_month(club)
    assert readers(club, "monthly") == ["ann", "ann", "bob", "cas", "dee"]
    announce(club)
    assert readers(club) == ["ann", "bob", "cas", "dee"]
    club.api("ann", "desk/monthly-mail", {"monthly": False})
    assert not club.query("SELECT 1 FROM timer WHERE kind = 'monthly'")
    for name, wanted in ("ann", True), ("dee", False):  # the form has no such box now
        browser = club.browser(name)
        browser.submit(browser.get("/account/mail"), "/account/mail")
        assert club.api(name, "account/mail")["monthly"] == wanted


def test_members_may_use_their_own_words(club):
    announce(club)
    for name, typed, answer in [
        ("ann", "Unsubscribe from the monthly mail", "stop the monthly mail?"),
        ("cas", "any announcements?", "We have moved"),
        ("bob", "maandmail stoppen", "stoppen met de maandmail?"),
        ("dee", "afmelden voor de nieuwsbrief", "stop the monthly mail?"),
    ]:
        club.reply(club.mail(to=name, kind="announcement"), typed)
        assert answer in text_of(club.mail(2, to=name))


def test_the_pages_fit_a_phone(club, phone):
    club.api("ann", "desk/front-page", {"text": "x" * 200, "contact": "club@club.test"})
    announce(club, text="https://club.test/" + "x" * 200)
    for path in "/", "/announcements", "/desk/front-page", "/desk/announcements":
        phone.visit(club, "ann", path)
        phone.assert_accessible()
