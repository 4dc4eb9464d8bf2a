"""Reading the club's mail, and answering it as a mail program would."""

import re
from email.message import EmailMessage
from email.utils import make_msgid
from html import escape
from textwrap import wrap


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def html_of(mail):
    return mail.get_body(("html",)).get_content()


def link_in(mail, holding):
    return next(url for url in re.findall(r"https?://\S+", text_of(mail)) if holding in url)


def code_in(mail):
    return re.search(r"\b[0-9A-Z]{5} [0-9A-Z]{5}\b", text_of(mail))[0]


def matches(mail, to=None, kind=None, game=None, turn=None):
    return (
        (kind is None or mail["X-Turnpost-Kind"] == kind)
        and (game is None or mail["X-Turnpost-Game"] == str(game))
        and (turn is None or mail["X-Turnpost-Turn"] == str(turn))
        and (to is None or mail["To"].addresses[0].display_name == to)
    )


def empty_reply(mail):
    reply = EmailMessage()
    reply["From"], reply["To"] = mail["To"], mail["Reply-To"]
    reply["Subject"] = f"Re: {mail['Subject']}"
    reply["Message-ID"] = make_msgid(domain="member.test")
    reply["In-Reply-To"] = mail["Message-ID"]
    reply["References"] = f"{mail.get('References', '')} {mail['Message-ID']}".strip()
    return reply


def reply_to(mail, typed, quote="> ", width=1000):
    """`typed` above the whole of `mail`, each of its lines behind `quote`."""
    reply = empty_reply(mail)
    lines = [piece for line in text_of(mail).splitlines() for piece in wrap(line, width) or [""]]
    quoted = "".join(f"{quote}{line}\n" for line in lines)
    reply.set_content(f"{typed}\n\nOn {mail['Date']}, {mail['From']} wrote:\n{quoted}")
    return reply


def html_reply_to(mail, typed, marked):
    """With no plain part. Unless `marked`, only a block of headers sets the quote apart."""
    quoted = html_of(mail).partition("<body>")[2].partition("</body>")[0]
    if marked:
        quoted = f'<blockquote type="cite">{quoted}</blockquote>'
    else:
        names = "From", "Date", "To", "Subject"
        quoted = "".join(f"<b>{name}:</b> {escape(mail[name])}<br>" for name in names) + quoted
    reply = empty_reply(mail)
    reply.set_content(f"<div>{escape(typed)}</div><br>{quoted}", subtype="html")
    return reply


def new_mail(sender, text, to="turnpost@localhost"):
    """One that answers nothing."""
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, to, "My move"
    mail["Message-ID"] = make_msgid(domain="member.test")
    mail.set_content(text)
    return mail


def bounce_of(mail, action="failed", status="5.1.1"):
    return f"""From: MAILER-DAEMON@member.test
To: turnpost@localhost
Subject: Delivery report
Message-ID: {make_msgid(domain="member.test")}
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: message/delivery-status

Reporting-MTA: dns; member.test

Final-Recipient: rfc822; {mail["To"].addresses[0].addr_spec}
Action: {action}
Status: {status}
Diagnostic-Code: smtp; {status} no <b>luck</b>

--b
Content-Type: text/rfc822-headers

Message-ID: {mail["Message-ID"]}

--b--
""".encode()
