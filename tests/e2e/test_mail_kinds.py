"""What a member gets for each kind of mail: struck, passed on, a reaction, or unreadable."""

import email
import email.policy
from html import escape
from pathlib import Path

import providers
import pytest

from club import WEBHOOK, seed
from letters import empty_reply, html_of, reply_to, text_of
from web import fetch

SAMPLES = Path(__file__).resolve().parents[1] / "mail"


@pytest.fixture
def game(club):
    """Ann against Cas, both in English, at the second turn."""
    return club.play(club.new_game(["ann", "cas"], seed=seed(1)))


def attribution(mail):
    return f"On {mail['Date']}, {mail['From']} wrote:"


def in_both_parts(mail, plain, html):
    reply = reply_to(mail, plain)
    quote = html_of(mail).partition("<body>")[2].partition("</body>")[0]
    reply.add_alternative(
        f"{html}<div>{escape(attribution(mail))}</div><blockquote type=cite>{quote}</blockquote>",
        subtype="html",
    )
    return reply


def through_a_group(message):
    message["X-Original-From"] = message["From"]
    message.replace_header("From", "A member via Games <games@club.test>")
    message.replace_header("Subject", f"[games] {message['Subject']}")
    message["List-ID"], message["Precedence"] = "<games.club.test>", "list"
    return message


def sample_in_reply_to(mail, name):
    sample = email.message_from_bytes((SAMPLES / name).read_bytes(), policy=email.policy.default)
    for header, value in empty_reply(mail).items():
        del sample[header]
        sample[header] = value
    return sample


def test_a_struck_move_is_not_played_though_the_plain_part_has_it(club, game):
    mail, name = club.turn_mail(game), game["on_turn"]
    hand = club.game(game, name)["hand"].replace("-", " ").split()
    assert club.deliver(in_both_parts(mail, "swap 1", "<s>swap 1</s>")) == "refused"
    assert club.reply(mail, "~~swap 1~~") == "refused"
    reply = in_both_parts(mail, "swap 1\nswap 2", "<del>swap 1</del><br>swap 2")
    assert club.deliver(reply) == "played"
    receipt = text_of(club.mail(to=name, kind="receipt"))
    assert f"swap of {hand[2]} {hand[3]}, for 0 points" in receipt


def test_a_move_under_what_is_left_of_the_quote_plays(club, game):
    mail = club.turn_mail(game)
    reply = empty_reply(mail)
    reply.set_content(f"{attribution(mail)}\nswap 2\n")
    assert club.deliver(reply) == "played"


def test_a_reply_plays_through_a_group_and_through_a_forwarder(club, game):
    assert club.deliver(through_a_group(reply_to(club.turn_mail(game), "swap 1"))) == "played"
    reply = reply_to(club.turn_mail(club.game(game)), "swap 1")
    reply["Auto-Submitted"] = "auto-forwarded"
    assert club.deliver(reply) == "played"
    assert club.game(game)["turn"] == 4


def test_a_group_does_not_hide_that_the_opponent_wrote(club, game):
    reply = reply_to(club.turn_mail(game), "swap 1")
    reply.replace_header("From", "ann@club.test" if game["on_turn"] == "cas" else "cas@club.test")
    assert club.deliver(through_a_group(reply)) == "other-member"
    assert club.game(game)["turn"] == 2


def test_a_loop_through_a_group_ends(club, game):
    mail = club.turn_mail(game)
    echo = through_a_group(email.message_from_bytes(bytes(mail), policy=email.policy.default))
    echo.replace_header("Message-ID", "<new@club.test>")
    del echo["Auto-Submitted"], echo["X-Turnpost-Kind"]
    assert club.deliver(echo) == "automatic"
    for _ in range(6):
        club.deliver(through_a_group(reply_to(mail, "Thank you for writing to us.")))
        club.settle()
        mail = club.mails(to=game["on_turn"])[-1]
    assert len(club.mails(kind="refused")) == 3 and club.game(game)["turn"] == 2


def test_reactions_get_no_answer_and_use_up_none(club, game):
    mail = club.turn_mail(game)
    club.settle()
    before = len(club.mails())
    for _ in range(2):
        gmail = reply_to(mail, "👍")
        gmail.add_alternative('{"emoji":"👍","version":1}', subtype="vnd.google.email-reaction+json")
        outlook = reply_to(mail, "[like]  Cas reacted to your message:", quote="")
        assert [club.deliver(gmail), club.deliver(outlook)] == ["reaction", "reaction"]
    club.settle()
    assert len(club.mails()) == before
    assert club.reply(mail, "what now") == "refused"
    assert "what now" in text_of(club.mail(kind="refused"))
    assert "An emoji reaction" in club.browser("ann").get("/desk/mail").soup.get_text()


@pytest.mark.parametrize(
    "name, english, dutch",
    [
        ("winmail.eml", "a file named winmail.dat", "het bestand winmail.dat"),
        ("smime-opaque.eml", "without signing", "zonder handtekening"),
    ],
)
def test_text_that_we_cannot_open_gets_the_cause_and_the_way_out(club, name, english, dutch):
    game = club.play(club.new_game(["ann", "bob"], seed=seed(1)))
    for _ in range(2):
        member = game["on_turn"]
        assert club.deliver(sample_in_reply_to(club.turn_mail(game), name)) == "refused"
        answer = club.mail(to=member, kind="refused")
        assert {"ann": english, "bob": dutch}[member] in " ".join(text_of(answer).split())
        assert club.reply(answer, "swap 1") == "played"
        game = club.game(game)


@pytest.mark.parametrize("webhook", providers.WEBHOOKS)
def test_the_cause_is_named_whichever_way_the_mail_came(club, game, webhook):
    post = webhook(bytes(sample_in_reply_to(club.turn_mail(game), "winmail.eml")))
    headers = WEBHOOK | {"Content-Type": post.content_type}
    assert fetch("POST", club.url + post.path, post.body, headers).json["outcome"] == "refused"
    assert "winmail.dat" in text_of(club.mail(kind="refused"))
