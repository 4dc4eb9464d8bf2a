"""Turns a message into what each provider posts for it, in the shape that the provider documents.

Every builder takes the message's bytes and returns a Post. None was compared with a live account.
"""

import base64
import email
import email.policy
import email.utils
import hashlib
import hmac
import json
import secrets
import time
import urllib.parse
from typing import NamedTuple


class Post(NamedTuple):
    path: str
    content_type: str
    body: bytes

    @property
    def provider(self):
        return self.path.split("/")[2]


class File(NamedTuple):
    name: str
    content_type: str
    content: bytes


class Parsed:
    """A message as a provider takes it apart."""

    def __init__(self, raw, recipient=None):
        message = email.message_from_bytes(raw, policy=email.policy.default)
        self.message = message
        self.headers = [(name, str(value)) for name, value in message.items()]
        self.recipient = recipient or email.utils.parseaddr(self["To"])[1]
        self.sender = email.utils.parseaddr(self["Return-Path"] or self["From"])[1]
        self.plain = message.get_body(("plain",))
        self.html = message.get_body(("html",))
        self.files = [file_of(p) for p in leaves(message) if p not in (self.plain, self.html)]

    def __getitem__(self, name):
        return str(self.message.get(name, ""))


def leaves(part):
    if part.get_content_maintype() != "multipart":
        return [part]
    return [leaf for child in part.iter_parts() for leaf in leaves(child)]


def file_of(part):
    if part.get_content_maintype() == "message":
        content = b"".join(inner.as_bytes() for inner in part.get_payload())
    else:
        content = part.get_payload(decode=True)
    return File(part.get_filename("noname"), part.get_content_type(), content)


def text_of(part):
    return "" if part is None else part.get_content()


def multipart(path, fields):
    boundary = secrets.token_hex(12)
    pieces = []
    for name, value in fields.items():
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="{name}"'
        if isinstance(value, File):
            head += f'; filename="{value.name}"\r\nContent-Type: {value.content_type}'
            value = value.content
        value = value.encode() if isinstance(value, str) else value
        pieces += [head.encode(), b"\r\n\r\n", value, b"\r\n"]
    pieces.append(f"--{boundary}--\r\n".encode())
    return Post(path, f"multipart/form-data; boundary={boundary}", b"".join(pieces))


def urlencoded(path, fields):
    return Post(path, "application/x-www-form-urlencoded", urllib.parse.urlencode(fields).encode())


def raw(message):
    return Post("/inbound/raw", "message/rfc822", message)


def mailgun_fields(mail, key, timestamp):
    timestamp, token = str(timestamp or int(time.time())), secrets.token_hex(25)
    signature = hmac.new(key.encode(), (timestamp + token).encode(), hashlib.sha256).hexdigest()
    return {
        **dict(mail.headers),
        "recipient": mail.recipient,
        "sender": mail.sender,
        "from": mail["From"],
        "subject": mail["Subject"],
        "timestamp": timestamp,
        "token": token,
        "signature": signature,
    }


def mailgun(message, recipient=None, key="", timestamp=None):
    mail = Parsed(message, recipient)
    fields = mailgun_fields(mail, key, timestamp)
    fields["message-headers"] = json.dumps(mail.headers)
    made = "" if mail.html is None else "Text that Mailgun made from the HTML"
    fields["body-plain"] = text_of(mail.plain) or made
    fields["stripped-text"] = "Mailgun's own guess at the reply"
    if mail.html is not None:
        fields["body-html"] = text_of(mail.html)
    if not mail.files:
        return urlencoded("/inbound/mailgun", fields)
    fields["attachment-count"] = str(len(mail.files))
    fields.update({f"attachment-{n}": file for n, file in enumerate(mail.files, 1)})
    return multipart("/inbound/mailgun", fields)


def mailgun_mime(message, recipient=None, key="", timestamp=None):
    fields = mailgun_fields(Parsed(message, recipient), key, timestamp)
    return urlencoded("/inbound/mailgun/mime", {**fields, "body-mime": message})


def postmark(message, recipient=None, with_raw=False):
    mail = Parsed(message, recipient)
    name, address = email.utils.parseaddr(mail["From"])
    own_fields = {"from", "to", "cc", "subject", "date", "reply-to", "return-path"}
    headers = [("Return-Path", f"<{mail.sender}>")]
    headers += [header for header in mail.headers if header[0].lower() not in own_fields]
    posted = {
        "From": address,
        "FromFull": {"Email": address, "Name": name, "MailboxHash": ""},
        **{field: mail[field] for field in ("To", "Cc", "Subject", "Date")},
        "ReplyTo": mail["Reply-To"],
        "OriginalRecipient": mail.recipient,
        "MailboxHash": mail.recipient.partition("@")[0].partition("+")[2],
        "MessageID": secrets.token_hex(16),
        "TextBody": text_of(mail.plain),
        "HtmlBody": text_of(mail.html),
        "StrippedTextReply": "Postmark's own guess at the reply",
        "Headers": [{"Name": name, "Value": value} for name, value in headers],
        "Attachments": [postmark_attachment(file) for file in mail.files],
    }
    if with_raw:
        posted["RawEmail"] = message.decode(errors="replace")
    return Post("/inbound/postmark", "application/json", json.dumps(posted).encode())


def postmark_attachment(file):
    return {
        "Name": file.name,
        "ContentType": file.content_type,
        "Content": base64.b64encode(file.content).decode(),
        "ContentLength": len(file.content),
        "ContentID": "",
    }


def postmark_raw(message, recipient=None):
    return postmark(message, recipient, with_raw=True)


def sendgrid_fields(mail):
    return {
        **{name: mail[name] for name in ("from", "to", "subject")},
        "envelope": json.dumps({"to": [mail.recipient], "from": mail.sender}),
        "dkim": "none",
        "SPF": "pass",
    }


def sendgrid(message, recipient=None):
    """SendGrid leaves each body in the charset that it came in."""
    mail = Parsed(message, recipient)
    fields = sendgrid_fields(mail)
    fields["headers"] = message.replace(b"\r\n", b"\n").partition(b"\n\n")[0] + b"\n"
    charsets = {"from": "UTF-8", "to": "UTF-8", "subject": "UTF-8"}
    for name, part in (("text", mail.plain), ("html", mail.html)):
        if part is not None:
            fields[name] = part.get_payload(decode=True)
            charsets[name] = part.get_content_charset("us-ascii")
    files = {f"attachment{n}": file for n, file in enumerate(mail.files, 1)}
    info = {field: {"filename": f.name, "type": f.content_type} for field, f in files.items()}
    fields.update({"attachments": str(len(files)), "attachment-info": json.dumps(info), **files})
    return multipart("/inbound/sendgrid", {**fields, "charsets": json.dumps(charsets)})


def sendgrid_raw(message, recipient=None):
    fields = sendgrid_fields(Parsed(message, recipient))
    return multipart("/inbound/sendgrid", {**fields, "email": message})


WEBHOOKS = [mailgun, mailgun_mime, postmark, postmark_raw, sendgrid, sendgrid_raw]


def events(posted):
    return Post("/inbound/bounces", "application/json", json.dumps(posted).encode())


def mailgun_bounce(mail, said, final=True, key=""):
    """These take a parsed mail of ours. Unless `final`, the provider is still trying."""
    timestamp, token = str(int(time.time())), secrets.token_hex(25)
    signature = hmac.new(key.encode(), (timestamp + token).encode(), hashlib.sha256).hexdigest()
    event = {
        "event": "failed",
        "severity": "permanent" if final else "temporary",
        "reason": "bounce",
        "message": {"headers": {"message-id": mail["Message-ID"].strip("<>")}},
        "delivery-status": {"code": 550, "message": said, "description": ""},
    }
    seal = {"timestamp": timestamp, "token": token, "signature": signature}
    return events({"signature": seal, "event-data": event})


def postmark_bounce(mail, said, final=True):
    return events(
        {
            "RecordType": "Bounce",
            "Type": "HardBounce" if final else "Transient",
            "MessageID": "883953f4-6105-42a2-a16a-77a8eac79483",
            "Metadata": {"token": mail["X-PM-Metadata-token"]},
            "Description": "The server was unable to deliver your message.",
            "Details": f"smtp;550 {said}",
            "From": mail["From"],
            "BouncedAt": "2026-01-05T16:33:54Z",
        }
    )


def sendgrid_bounce(mail, said, final=True):
    """In a batch, behind another event and a bounce of somebody else's mail."""
    ours = {"smtp-id": mail["Message-ID"], "status": said.split()[0], "reason": f"550 {said}"}
    other = {"event": "bounce", "smtp-id": "<other@else.test>", "status": "5.1.1"}
    event = {"event": "bounce", "type": "bounce"} if final else {"event": "deferred"}
    return events([ours | {"event": "processed"}, *[other] * final, ours | event])
