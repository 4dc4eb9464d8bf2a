"""A club's mail host on loopback: an SMTP server and an IMAP mailbox that fail on demand.

They run in the test's own thread, in `serve`, so the test knows when they have nothing left to do.
A session is a generator that yields what it says, and is sent each line that it hears.
"""

import re
import select
import socket
import time

from letters import bounce_of
from mailservers import HOST, Port, parse


class Server:
    """`fault` is None or (stage, reply). `failures` counts the times that a client met one."""

    def __init__(self, scheme):
        self._port = Port()
        self.url = f"{scheme}://{HOST}:{self._port.number}"
        self.fault, self.failures = None, 0
        self.listener = socket.create_server((HOST, self._port.number))
        self.clients = {}

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.hang_up()
        self.listener.close()
        self._port.release()

    def hang_up(self):
        while self.clients:
            self.clients.popitem()[0].close()

    def refusal(self, stage):
        if self.fault and self.fault[0] == stage:
            self.failures += 1
            return self.fault[1]

    def accept(self):
        client = self.listener.accept()[0]
        if self.refusal("connect"):
            client.close()
            return
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        session = self.session()
        self.clients[client] = session, bytearray()
        self._say(client, next(session))

    def hear(self, client):
        session, unread = self.clients[client]
        try:
            heard = client.recv(1 << 20)
        except ConnectionError:
            heard = b""
        if not heard:
            del self.clients[client]
            client.close()
            return
        *lines, unread[:] = bytes(unread + heard).split(b"\r\n")
        for line in lines:
            self._say(client, session.send(line.decode("latin-1")))

    def _say(self, client, words):
        try:
            if words:
                client.sendall(f"{words}\r\n".encode("latin-1"))
        except ConnectionError:
            pass  # the daemon was killed, and the next read finds that out


class Smtp(Server):
    """Its stages are connect, AUTH, MAIL, RCPT, DATA and body. At the stage "bounce" it accepts a
    mail and returns it to `mailbox`; the fault's reply is then a function from mail to status."""

    USUAL = {
        "EHLO": "250-host.test\r\n250 AUTH PLAIN",
        "AUTH": "235 2.7.0 Accepted",
        "DATA": "354 Go ahead",
        "QUIT": "221 Bye",
    }

    def __init__(self, mailbox):
        super().__init__("smtp")
        self.mailbox, self.delivered = mailbox, []

    def session(self):
        reply = "220 host.test"
        while True:
            line = yield reply
            if line == "AUTH PLAIN":
                yield "334 "
            command = line[:4].upper()
            reply = self.refusal(command) or self.USUAL.get(command, "250 OK")
            if reply.startswith("354"):
                lines, line = [], (yield reply)
                while line != ".":
                    lines.append(line.removeprefix("."))
                    line = yield None
                reply = self.refusal("body") or self.pass_on("\r\n".join(lines).encode("latin-1"))

    def pass_on(self, raw):
        mail = parse(raw)
        status = self.fault and self.fault[0] == "bounce" and self.fault[1](mail)
        if status:
            self.failures += 1
            self.mailbox.add(bounce_of(mail, status=status))
        else:
            self.delivered.append(mail)
        return "250 2.0.0 Queued"


class Imap(Server):
    """Its stages are connect, LOGIN and fetch. `now` gives the time at which a mail arrives."""

    def __init__(self, now):
        super().__init__("imap")
        self.now, self.messages = now, []
        self.damaged = set()  # UIDs that it lists and never hands over

    def add(self, raw):
        arrived = time.strftime("%d-%b-%Y %H:%M:%S +0000", time.gmtime(self.now()))
        self.messages.append((arrived, re.sub(r"\r?\n", "\r\n", raw.decode("latin-1"))))

    def session(self):
        reply = "* OK host.test"
        while True:
            tag, _, command = (yield reply).partition(" ")
            refusal = self.refusal("fetch" if "BODY" in command else command.split()[0])
            if "BODY" in command and int(command.split()[2]) in self.damaged:
                refusal = "NO [SERVERBUG] Internal error"
            lines = [] if refusal else self.answer(command)
            reply = "\r\n".join([*lines, f"{tag} {refusal or 'OK Done'}"])

    def uids(self, wanted):
        count = len(self.messages)
        ends = [count if end == "*" else int(end) for end in wanted.split(":")]
        return range(max(min(ends), 1), min(max(ends), count) + 1)

    def answer(self, command):
        count = len(self.messages)
        match command.split():
            case ["CAPABILITY"]:
                return ["* CAPABILITY IMAP4rev1"]
            case ["LIST", *_]:
                return ['* LIST () "/" INBOX']
            case ["SELECT", _]:
                return [f"* {count} EXISTS", "* OK [UIDVALIDITY 1]", f"* OK [UIDNEXT {count + 1}]"]
            case ["UID", "SEARCH", "UID", wanted]:
                return [" ".join(["* SEARCH", *map(str, self.uids(wanted))])]
            case ["UID", "FETCH", wanted, *_]:
                return [self.fetched(uid, "BODY" in command) for uid in self.uids(wanted)]
            case ["LOGIN" | "LOGOUT" | "NOOP", *_] | ["UID", "STORE", *_]:
                return []
        raise AssertionError(f"the simulated mailbox doesn't know {command}")

    def fetched(self, uid, whole):
        arrived, text = self.messages[uid - 1]
        if whole:
            return f"* {uid} FETCH (UID {uid} BODY[]<0> {{{len(text)}}}\r\n{text})"
        return f'* {uid} FETCH (UID {uid} RFC822.SIZE {len(text)} INTERNALDATE "{arrived}")'


def serve(servers, patience):
    """Answers what the clients have said, or say within `patience` seconds. False if nothing."""
    owners = {each: server for server in servers for each in (server.listener, *server.clients)}
    ready = select.select(list(owners), [], [], patience)[0]
    for each in ready:
        server = owners[each]
        if each is server.listener:
            server.accept()
        else:
            server.hear(each)
    return bool(ready)
