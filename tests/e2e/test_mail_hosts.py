"""What hosts and providers do besides carrying mail: logins, greetings, rewriting, events, DNS."""

import base64
import contextlib
import http.client
import re
import socketserver
import ssl
import struct
import subprocess
import threading
from pathlib import Path

import providers
import pytest

from club import WEBHOOK, seed
from letters import bounce_of
from mailservers import HOST, Port, make_certificate, parse, wait_until
from web import fetch

SOURCE = Path(__file__).resolve().parents[2]
PLAIN = base64.b64encode(b"\0club@club.test\0right").decode()


@contextlib.contextmanager
def serving(server_class, handler):
    """Yields HOST:PORT."""
    with server_class((HOST, 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"{HOST}:{server.server_address[1]}"
        finally:
            server.shutdown()


@contextlib.contextmanager
def host_offering(way, mechanisms, refusal=None):
    """An SMTP or IMAP server that offers them all, but can check only PLAIN and IMAP's LOGIN.
    Yields its settings, and a list of the logins that it was sent."""
    logins = []

    class Session(socketserver.StreamRequestHandler):
        def say(self, words):
            self.wfile.write(f"{words}\r\n".encode())

        def hear(self):
            return self.rfile.readline().decode().split()

        def log_in(self, words, prompt):
            logins.append(words[0])
            if words == ["PLAIN"]:
                self.say(prompt)
                words = self.hear()
            return not refusal and words in ([PLAIN], ["club@club.test", "right"])

        def smtp(self, command, *words):
            if command == "EHLO":
                return f"250-host.test\r\n250 AUTH {mechanisms}"
            if command == "AUTH":
                return "235 OK" if self.log_in([*words], "334 ") else refusal or "535 5.7.8 No"
            if command == "DATA":
                self.say("354 Go ahead")
                while self.rfile.readline() not in (b".\r\n", b""):
                    pass
            return "250 OK"

        def imap(self, tag, command, *words):
            if command == "CAPABILITY":
                self.say(f"* CAPABILITY IMAP4rev1 {mechanisms}")
            if command in ("AUTHENTICATE", "LOGIN") and not self.log_in([*words], "+ "):
                return f"{tag} {refusal or 'NO [AUTHENTICATIONFAILED] No'}"
            return f"{tag} OK Done"

        def handle(self):
            with contextlib.suppress(ConnectionError):
                self.say("220 host.test" if way == "smtp" else "* OK host.test")
                while words := self.hear():
                    self.say(getattr(self, way)(*words))

    with serving(socketserver.ThreadingTCPServer, Session) as address:
        login = {f"{way}_user": "club@club.test", f"{way}_password": "right"}
        yield {way: f"{way}://{address}"} | login, logins


def doctor(club, settings, *flags):
    words = [f"--set=mail.{key}={value}" for key, value in settings.items()]
    return club.run("doctor", "--wait=1", *flags, *words, expect=1).stdout


@pytest.mark.parametrize(
    "way, mechanisms, words",
    [
        ("smtp", "GSSAPI CRAM-MD5 NTLM PLAIN XOAUTH2", "takes the club’s mail"),
        ("imap", "AUTH=GSSAPI AUTH=CRAM-MD5 AUTH=PLAIN", "mailbox can be read"),
        ("imap", "AUTH=XOAUTH2", "mailbox can be read"),
    ],
)
def test_a_right_password_works_whatever_else_the_host_offers(club, way, mechanisms, words):
    with host_offering(way, mechanisms) as (settings, logins):
        assert words in doctor(club, settings)
    assert len(logins) == 1


@pytest.mark.parametrize(
    "way, mechanisms, refusal, words, tries",
    [
        ("smtp", "XOAUTH2", None, "takes no passwords", 0),
        ("imap", "LOGINDISABLED AUTH=XOAUTH2", None, "takes no passwords", 0),
        ("smtp", "LOGIN XOAUTH2", "535 5.7.139 basic authentication is disabled", "OAuth", 1),
        ("smtp", "PLAIN XOAUTH2", "534 5.7.9 Application-specific password", "wants an app", 1),
        ("smtp", "PLAIN", "454 4.7.0 Temporary failure", "in a few minutes", 1),
        ("smtp", "LOGIN PLAIN XOAUTH2", "535 5.7.8 No", "refused the user name or password", 1),
        ("imap", "AUTH=PLAIN AUTH=XOAUTH2", "NO Invalid", "refused the user name or password", 1),
        ("smtp", "CRAM-MD5", None, "refused the user name or password", 1),
    ],
)
def test_the_doctor_names_why_a_login_fails(club, way, mechanisms, refusal, words, tries):
    with host_offering(way, mechanisms, refusal) as (settings, logins):
        assert words in doctor(club, settings)
    assert len(logins) == tries


def test_the_doctor_does_not_send_a_refused_password_twice(club):
    with host_offering("imap", "AUTH=PLAIN", "NO Invalid") as (imap, _):
        with host_offering("smtp", "PLAIN") as (smtp, logins):
            doctor(club, imap | smtp)
    assert logins == []


def test_the_doctor_tells_a_closed_port_from_an_unknown_host(club):
    port = Port()
    # libcurl or the C library refuses a label this long without asking DNS.
    settings = {"imap": f"imap://{HOST}:{port.number}", "smtp": f"smtps://{'x' * 70}.invalid"}
    output = doctor(club, settings)
    port.release()
    assert f"{HOST} does not answer on port {port.number}" in output
    assert "x.invalid can’t be found. Check its spelling" in output


def dns_with(records):
    """A name that maps to None gets SERVFAIL. Each record comes in two pieces."""

    class Query(socketserver.BaseRequestHandler):
        def handle(self):
            query, socket = self.request
            end = query.index(0, 12)
            name = re.sub(rb"[\x00-\x1f]", b".", query[13:end]).decode()
            texts = [text.encode() for text in records.get(name) or []]
            code = 3 if name not in records else 0 if texts else 2
            answer = query[:2] + struct.pack(">5H", 0x8180 | code, 1, len(texts), 0, 0)
            answer += query[12 : end + 5]
            for text in texts:
                data = b"\3" + text[:3] + bytes([len(text) - 3]) + text[3:]
                answer += struct.pack(">3HIH", 0xC00C, 16, 1, 60, len(data)) + data
            socket.sendto(answer, self.client_address)

    return serving(socketserver.UDPServer, Query)


@pytest.mark.parametrize(
    "records, spf, dmarc",
    [
        (
            {"play.club.test": ["other", "v=spf1 mx"], "_dmarc.club.test": ["v=DMARC1; p=none"]},
            "ok    play.club.test has a record for SPF",
            "ok    play.club.test has a record for DMARC",
        ),
        ({"club.test": ["v=spf1 mx"]}, "has no SPF record", "named _dmarc.play.club.test"),
        (
            {"play.club.test": ["v=spf1 mx", "v=spf1 a"], "_dmarc.play.club.test": None},
            "more than one record for SPF",
            "DMARC record of play.club.test could not be looked up",
        ),
    ],
)
def test_the_doctor_looks_up_spf_and_dmarc(club, records, spf, dmarc):
    with dns_with(records) as server:
        output = doctor(club, {"from": "games@play.club.test"}, "--dns", server)
    assert spf in output and dmarc in output


def test_the_doctor_does_not_look_up_a_reserved_name(club):
    assert "SPF" not in doctor(club, {"from": "games@club.test"})
    club.run("doctor", "--dns", "nonsense", expect=2)


def test_the_club_does_not_greet_a_host_with_the_hosts_own_domain(club, sink):
    club.stop()
    club.send_to(sink)
    club.settings["mail.from"] = "games@club.test"
    club.start()
    helo = club.turn_mail(club.new_game()).helo
    assert helo != "club.test" and "." in helo


def test_replies_and_bounces_count_where_a_host_replaces_the_message_id(club):
    def as_delivered(mail):
        mail = parse(bytes(mail))
        mail.replace_header("Message-ID", "<0102018c-made-up@host.test>")
        return mail

    club.stop()
    club.settings["mail.plus"] = "false"
    club.start()
    game = club.new_game(seed=seed(1))
    assert club.reply(as_delivered(club.turn_mail(game)), "resign") == "asked"
    question = as_delivered(club.mail(kind="resign"))
    assert club.reply(question, "yes") == "resigned"

    mail = as_delivered(club.turn_mail(club.new_game()))
    returned = f"References: {mail['References']}\nMessage-ID: <0102".encode()
    assert club.deliver(bounce_of(mail).replace(b"Message-ID: <0102", returned)) == "bounce"


def posted(club, post, path=None):
    headers = WEBHOOK | {"Content-Type": post.content_type}
    answer = fetch("POST", club.url + (path or post.path), post.body, headers)
    return answer.json["outcome"] if answer.status == 200 else answer.status


@pytest.mark.parametrize("provider", ["mailgun", "postmark", "sendgrid"])
def test_a_bounce_event_is_judged_as_a_mailed_bounce(club, provider):
    def paused():
        return [pause["address"] for pause in club.api("ann", "desk/mail")["paused"]]

    bounce = getattr(providers, f"{provider}_bounce")
    first, second = (club.turn_mail(club.new_game(["cas", "dee"])) for _ in range(2))
    assert posted(club, bounce(first, "4.4.1 no answer", final=False)) == "nothing"
    assert posted(club, bounce(first, "5.7.23 SPF failed")) == "bounce"
    assert paused() == []
    dead = bounce(second, "5.1.1 no such user")
    assert posted(club, dead, f"/inbound/{provider}") == 400
    assert [posted(club, dead), posted(club, dead)] == ["bounce", "repeat"]
    assert paused() == [second["To"].addresses[0].addr_spec]


def test_events_that_are_unreadable_or_wrongly_signed_are_refused(club):
    club.stop()
    club.settings["inbound.mailgun_key"] = "key"
    club.start()
    mail = club.turn_mail(club.new_game())
    assert posted(club, providers.postmark(bytes(mail)), "/inbound/bounces") == 400
    assert posted(club, providers.events([7, {"event": "bounce", "smtp-id": 7}])) == "stray-bounce"
    assert posted(club, providers.mailgun_bounce(mail, "5.1.1 who", key="other")) == 401
    assert posted(club, providers.mailgun_bounce(mail, "5.1.1 who", key="key")) == "bounce"


def test_the_postfix_recipe_runs_the_program_where_the_package_puts_it():
    [piped] = re.findall(r"argv=(\S+)", (SOURCE / "docs/hosts/mail.md").read_text())
    unit = (SOURCE / "contrib/debian/turnpost.service").read_text()
    assert f"ExecStart={piped} " in unit


def test_the_nginx_example_logs_no_link_while_the_daemon_is_down(tmp_path):
    plain, secure, daemon = Port(), Port(), Port()
    make_certificate(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    example = (SOURCE / "contrib/examples/nginx.conf").read_text()
    for old, new in {
        "listen 80": f"listen {HOST}:{plain.number}",
        "listen 443": f"listen {HOST}:{secure.number}",
        ":8080": f":{daemon.number}",
        "/etc/letsencrypt/live/games.example.org": str(tmp_path),
    }.items():
        assert old in example
        example = example.replace(old, new)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; error_log {tmp_path}/error.log;"
        f"events {{}} http {{ {paths} access_log {tmp_path}/access.log;\n{example} }}"
    )
    command = ["/usr/sbin/nginx", "-e", tmp_path / "error.log", "-c", tmp_path / "nginx.conf"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_until(lambda: nginx.poll() is not None or secure.is_open(), "nginx")
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            client = http.client.HTTPSConnection(HOST, secure.number, context=trust)
            with contextlib.closing(client):
                client.request("GET", "/sign-in/the-secret")
                assert client.getresponse().status == 502
        finally:
            nginx.terminate()
            for port in plain, secure, daemon:
                port.release()
    assert "the-secret" not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
