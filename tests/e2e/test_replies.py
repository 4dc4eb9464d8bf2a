"""Playing by mail: the turn mail, and what a reply to it does."""

import re

import pytest

from club import WEBHOOK, seed
from letters import empty_reply, html_of, link_in, reply_to, text_of
from mailservers import wait_until
from web import fetch


@pytest.fixture
def game(club):
    """Ann against Cas, both in English, at the second turn."""
    return club.play(club.new_game(["ann", "cas"], seed=seed(1)))


def test_the_turn_mail_is_enough_to_move_from(club, game):
    mail, name = club.turn_mail(game), game["on_turn"]
    text = text_of(mail)
    for number, tile in enumerate(club.game(game, name)["hand"].split(), 1):
        assert f"{number} {tile.replace('-', ' ')}" in text
    assert f"for {max(game['scores'])} points" in text
    assert re.search(r"^ *50 ", text, re.MULTILINE)
    pictures = [part for part in mail.walk() if part.get_content_type() == "image/png"]
    assert pictures and all(f"cid:{part['Content-ID'][1:-1]}" in html_of(mail) for part in pictures)
    assert re.fullmatch(r"turnpost\+[a-z2-7]{24}@localhost", mail["Reply-To"])
    assert club.browser().get(link_in(mail, "/games/")).soup.select("input[name=move]")


def test_a_good_move_gets_a_receipt_unless_the_member_wants_none(club, game):
    name = game["on_turn"]
    assert club.reply(club.turn_mail(game), "Hi!\n\nSwap 1 2\nsay <b>bad</b> luck") == "played"
    receipt = club.mail(to=name, kind="receipt")
    assert receipt["Auto-Submitted"] == "auto-replied"
    assert club.game(game, name)["hand"].split()[0].replace("-", " ") in text_of(receipt)

    game = club.game(game)
    mail = club.turn_mail(game)
    assert "<b>bad</b> luck" in text_of(mail) and "<b>bad" not in html_of(mail)
    assert "Hi!" not in text_of(mail)
    browser = club.browser(game["on_turn"])
    browser.submit(browser.get("/account/mail"), "/account/mail", receipts=None)
    assert club.reply(mail, "ruil 1") == "played"
    club.settle()
    assert not club.mails(to=game["on_turn"], kind="receipt")


def test_a_bad_move_is_refused_and_the_refusal_can_be_answered(club, game):
    assert club.reply(club.turn_mail(game), "1 A10") == "refused"
    refusal = club.mail(to=game["on_turn"], kind="refused")
    assert "A10" in text_of(refusal) and club.game(game)["turn"] == 2
    assert club.reply(refusal, "swap 1") == "played"
    assert club.game(game)["turn"] == 3


@pytest.mark.parametrize("quote", ["> ", "", "| "])
def test_nothing_that_is_only_quoted_is_played_or_said(club, game, quote):
    club.reply(club.turn_mail(game), "1 A10")
    for mail in club.turn_mail(game), club.mail(kind="refused"):
        assert club.deliver(reply_to(mail, "", quote)) == "refused"
    assert club.game(game)["turn"] == 2
    assert club.query("SELECT text FROM chat") == []


def test_a_late_or_doubled_reply_changes_nothing(club, game):
    mail = club.turn_mail(game)
    reply = reply_to(mail, "swap 1")
    assert [club.deliver(reply), club.deliver(reply)] == ["played", "repeat"]
    assert club.reply(mail, "swap 1") == "repeat"
    now = club.play(club.game(game))
    assert club.reply(mail, "swap 2 3\nsay too late") == "late"
    assert club.game(game, "cas")["position"] == now["position"]
    assert club.game(game)["turn"] == now["turn"]
    assert club.query("SELECT text FROM chat") == []
    assert "has passed" in text_of(club.mail(kind="refused"))
    assert len(club.mails(kind="receipt")) == 1


def test_the_token_is_the_credential_and_answers_go_to_the_member(club, game):
    reply = reply_to(club.turn_mail(game), "1 A10")
    reply.replace_header("From", "stranger@elsewhere.test")
    reply.replace_header("To", reply["To"].upper())
    del reply["In-Reply-To"], reply["References"]
    assert club.deliver(reply) == "refused"
    assert f"<{game['on_turn']}@club.test>" in club.mail(kind="refused")["To"]

    reply = reply_to(club.turn_mail(game), "swap 1")
    reply.replace_header("To", "turnpost@localhost")
    assert club.deliver(reply) == "played"


def test_the_webhook_needs_its_secret(club, game):
    body = bytes(reply_to(club.turn_mail(game), "swap 1"))
    for headers in {}, {"Authorization": "Basic YTpi"}, {"Authorization": "Basic !"}:
        assert fetch("POST", f"{club.url}/inbound/raw", body, headers).status == 401
    club.stop()
    del club.settings["inbound.secret"]
    club.start()
    for headers in WEBHOOK, {"Authorization": "Basic YTo="}:
        assert fetch("POST", f"{club.url}/inbound/raw", body, headers).status == 401
    assert club.game(game)["turn"] == 2


def test_mail_waits_for_a_server_that_is_down_and_for_nobody_else(folder, sink):
    folder.add_usual_members()
    folder.send_to(sink)
    sink.stop()
    folder.start()
    sink.refusals = {"cas@club.test": "450 4.2.0 later", "dee@club.test": "550 5.1.1 who"}
    folder.new_game(["cas", "dee", "ann", "bob"])
    folder.crash_and_restart()
    sink.start()
    folder.mail(to="ann"), folder.mail(to="bob")
    refused = "SELECT 1 FROM mail WHERE trouble LIKE '%450 4.2.0%' OR trouble LIKE '%550 5.1.1%'"
    wait_until(lambda: len(folder.query(refused)) == 2, "both refusals")
    assert not folder.mails(to="cas")
    sink.refusals = {}
    folder.mail(to="cas")
    folder.settle()
    assert not folder.mails(to="dee")
    assert "550" in folder.query("SELECT trouble FROM mail WHERE state = 'failed'")[0][0]


def test_a_quote_is_known_after_the_member_chose_another_language(club, game):
    club.reply(club.turn_mail(game), "1 A10")
    mail = club.mail(kind="refused")
    club.api(game["on_turn"], "account", {"language": "nl"})
    for typed, outcome in ("", "refused"), ("ruil 3", "played"):
        reply = empty_reply(mail)
        reply.set_content(text_of(mail).replace("It is your turn.", f"It is your turn.\n{typed}"))
        assert club.deliver(reply) == outcome


def test_games_go_on_by_themselves_after_a_week_without_a_mail_server(folder, sink):
    folder.add_usual_members()
    folder.send_to(sink)
    sink.stop()
    folder.start()
    games = [folder.new_game(game="kwantum") for _ in range(3)]
    wait_until(lambda: folder.api("ann", "desk/mail")["down_since"], "a mail to fail")
    folder.stop()
    folder.query("UPDATE mail SET created = created - 7 * 86400")
    folder.start()
    tries = "SELECT sum(tries) FROM mail"
    [(before,)] = folder.query(tries)
    wait_until(lambda: folder.query(tries)[0][0] > before, "a try at a mail that is a week old")
    assert not folder.query("SELECT id FROM mail WHERE state = 'failed'")
    sink.start()
    for game in games:
        folder.turn_mail(game)
    folder.settle()
    assert len(folder.mails(kind="turn")) == 3
