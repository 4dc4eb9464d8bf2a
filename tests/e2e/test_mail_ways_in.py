"""Webhooks and `deliver`, and what becomes of mail that is no reply."""

import os
import time

import pytest

import providers
from club import WEBHOOK, seed
from letters import bounce_of, html_of, reply_to, text_of
from web import fetch

MEGABYTE = 1024 * 1024


@pytest.fixture
def game(club):
    return club.play(club.new_game(["cas", "dee"], seed=seed(1)))


def post(club, posted, headers=WEBHOOK):
    headers = headers | {"Content-Type": posted.content_type}
    return fetch("POST", club.url + posted.path, posted.body, headers)


def test_each_provider_s_post_plays_once_whichever_way_it_comes_again(club, game):
    for webhook in providers.WEBHOOKS:
        reply = reply_to(club.turn_mail(game), "swap 1")
        reply.add_attachment(os.urandom(300_000), "image", "jpeg", filename="cat.jpg")
        assert post(club, webhook(bytes(reply)), {}).status == 401
        assert post(club, webhook(bytes(reply))).json == {"outcome": "played"}, webhook
        assert club.deliver(reply) == "repeat"
        game = club.game(game)
    assert game["turn"] == 2 + len(providers.WEBHOOKS)
    kept = [message for (message,) in club.query("SELECT message FROM inbound_message")]
    assert len(kept) == len(providers.WEBHOOKS)
    assert all(b"swap 1" in message and len(message) < 20_000 for message in kept)


def test_mailgun_s_signature_is_checked_once_there_is_a_key(club, game):
    club.stop()
    club.settings["inbound.mailgun_key"] = "key"
    club.start()
    reply, now = bytes(reply_to(club.turn_mail(game), "swap 1")), int(time.time())
    for webhook in providers.mailgun, providers.mailgun_mime:
        assert post(club, webhook(reply, key="other")).status == 401
    assert post(club, providers.mailgun(reply, key="key", timestamp=now - 2 * 86400)).status == 401
    assert club.game(game)["turn"] == 2
    retry = providers.mailgun(reply, key="key", timestamp=now - 9 * 3600)
    assert post(club, retry).json == {"outcome": "played"}


def test_what_cannot_be_read_is_set_aside_but_a_wrong_route_is_not(club, game):
    deadly = b"From: a@b.test\r\nTo: " + b"a:" * 200_000 + b"\r\n\r\nswap 1\r\n"
    assert [club.deliver(body) for body in (b"", b"no mail", deadly)] == 3 * ["set-aside"]
    club.run("deliver", input="no mail either")
    log = club.api("ann", "desk/mail")["incoming"]
    assert [row["outcome"] for row in log] == 4 * ["set-aside"]
    reply = bytes(reply_to(club.turn_mail(game), "swap 1"))
    assert post(club, providers.sendgrid(reply)._replace(path="/inbound/postmark")).status == 400


def test_the_largest_mail_plays_and_a_larger_one_is_refused(club, game):
    reply = reply_to(club.turn_mail(game), "swap 1")
    reply.add_attachment(b"photo", "image", "jpeg", filename="cat.jpg")
    fits, too_large = (
        bytes(reply).replace(b"cGhvdG8=\n", (b"A" * 63 + b"\n") * (size * MEGABYTE // 64))
        for size in (34, 36)
    )
    assert post(club, providers.raw(too_large)).status == 413
    assert "35 MB" in club.run("deliver", input=too_large.decode(), expect=1).stderr
    assert club.deliver(fits) == "played"


def test_deliver_acts_without_the_daemon_and_defers_while_the_club_is_broken(club, game):
    reply = str(reply_to(club.turn_mail(game), "swap 1"))
    club.stop()
    settings = club.path / "turnpost.conf"
    settings.write_text("[mail]\nplus = perhaps\n")
    assert "turnpost.conf:2" in club.run("deliver", input=reply, expect=75).stderr
    settings.write_text("")
    club.run("deliver", input=reply, expect=75, env=os.environ | {"TMPDIR": "/nowhere"})
    club.run("deliver", input=f"From cas@club.test Thu Jan  1 12:00:00 2026\n{reply}")
    assert club.query("SELECT turn FROM game") == [(3,)]


def test_automatic_mail_plays_nothing_and_gets_no_answer(club, game):
    mail = club.turn_mail(game)
    club.settle()
    before = len(club.mails())
    for name, value in ("Auto-Submitted", "auto-replied"), ("Precedence", "bulk"):
        reply = reply_to(mail, "swap 1")
        reply[name] = value
        assert club.deliver(reply) == "automatic"
    assert club.deliver(mail) == "not-for-us"
    assert club.deliver(bounce_of(mail, "delayed", "4.4.1")) == "delay"
    forged = bounce_of(mail).replace(mail["Message-ID"][1:25].encode(), b"a" * 24)
    assert club.deliver(forged) == "stray-bounce"
    club.settle()
    assert (len(club.mails()), club.game(game)["turn"]) == (before, 2)
    assert club.deliver(bounce_of(mail, "failed", "4.2.2")) == "bounce"
    assert club.api("ann", "desk/mail")["paused"] == []


def test_a_hard_bounce_pauses_game_mail_until_somebody_resumes_it(club, game):
    name, mail = game["on_turn"], club.turn_mail(game)
    assert [club.deliver(bounce_of(mail)) for _ in range(2)] == ["bounce", "bounce"]
    notice = club.mail(to="ann", kind="bounced")
    assert name in notice["Subject"] and "/desk/time" in text_of(notice)
    assert "<b>luck" in text_of(notice) and "<b>luck" not in html_of(notice)

    game = club.play(club.play(game))
    visitor = club.browser()
    visitor.submit(visitor.get("/sign-in"), email=f"{name}@club.test")
    club.mail(to=name, kind="sign-in")
    club.settle()
    assert not club.mails(turn=game["turn"]) and len(club.mails(kind="bounced")) == 1

    organiser, member = club.browser("ann"), club.browser(name)
    assert member.get("/desk/mail").status == 403
    pause = club.api("ann", "desk/mail")["paused"][0]
    club.api("bob", f"desk/mail/pauses/{pause['id']}/resume", {}, 403)
    ways = [
        lambda: organiser.submit(organiser.get("/desk/mail"), "/resume"),
        lambda: member.submit(member.get("/account/mail"), "/resume"),
        lambda: club.reply(mail, "games"),
    ]
    for count, resume in enumerate(ways, 1):
        assert "5.1.1" in club.api(name, "account/mail")["paused"]["why"]
        resume()
        club.deliver(bounce_of(club.mail(count, to=name, turn=game["turn"])))


def test_the_organiser_sees_who_wrote_and_not_what(club, game):
    mail = club.turn_mail(game)
    club.reply(mail, "swap 1\nsay our secret")
    assert club.api("ann", "desk/mail")["incoming"][0].keys() == {"sender", "received", "outcome"}
    page = club.browser("ann").get("/desk/mail")
    assert f"{game['on_turn']}@club.test" in page.text and "A move was played" in page.text
    assert b"our secret" not in page.body and mail["Message-ID"][1:25].encode() not in page.body


def test_one_click_unsubscribes_and_nothing_less_does(club, game):
    name, mail = game["on_turn"], club.turn_mail(game)
    url = mail["List-Unsubscribe"].strip("<> ")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert mail["Message-ID"][1:25] not in url
    assert fetch("GET", url).soup.select("form[method=post] button")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert fetch("POST", url[:-1], "List-Unsubscribe=One-Click", form).status == 404
    assert club.api(name, "account/mail")["habit"] == "turn"

    assert fetch("POST", url, "List-Unsubscribe=One-Click", form).status == 200
    assert club.api(name, "account/mail")["habit"] == "none"
    again = providers.multipart("", {"List-Unsubscribe": "One-Click"})
    assert fetch("POST", url, again.body, {"Content-Type": again.content_type}).status == 200
    club.api(name, "account/mail", {"habit": "weekly"}, 422)


@pytest.mark.parametrize(
    "route, to, body", [("mailgun", "recipient", "body-html"), ("sendgrid", "to", "text")]
)
def test_a_form_needs_no_more_than_the_recipient_and_a_body(club, game, route, to, body):
    fields = {to: club.turn_mail(game)["Reply-To"], "from": "a@b.test", body: "swap 1"}
    assert post(club, providers.urlencoded(f"/inbound/{route}", fields)).json["outcome"] == "played"
