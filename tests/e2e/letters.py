"""Reading the club's mail, and answering it as a mail program would."""

import re
from email.message import EmailMessage
from email.utils import make_msgid


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def html_of(mail):
    return mail.get_body(("html",)).get_content()


def link_in(mail, holding):
    return next(url for url in re.findall(r"https?://\S+", text_of(mail)) if holding in url)


def matches(mail, to=None, kind=None, game=None, turn=None):
    return (
        (to is None or mail["To"].addresses[0].display_name == to)
        and (kind is None or mail["X-Turnpost-Kind"] == kind)
        and (game is None or mail["X-Turnpost-Game"] == str(game))
        and (turn is None or mail["X-Turnpost-Turn"] == str(turn))
    )


def reply_to(mail, typed, quote="> "):
    """`typed` above the whole of `mail`, each of its lines behind `quote`."""
    reply = EmailMessage()
    reply["From"], reply["To"] = mail["To"], mail["Reply-To"]
    reply["Subject"] = f"Re: {mail['Subject']}"
    reply["Message-ID"] = make_msgid(domain="member.test")
    reply["In-Reply-To"] = mail["Message-ID"]
    reply["References"] = f"{mail.get('References', '')} {mail['Message-ID']}".strip()
    quoted = "".join(f"{quote}{line}\n" for line in text_of(mail).splitlines())
    reply.set_content(f"{typed}\n\nOn {mail['Date']}, {mail['From']} wrote:\n{quoted}")
    return reply
