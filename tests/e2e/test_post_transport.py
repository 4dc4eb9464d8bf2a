"""The SMTP and IMAP clients against real servers."""

import asyncio
import os
import socket
import threading
import uuid
from urllib.parse import quote

import pytest
from mailservers import (
    BANNED,
    BOUNCES,
    HOST,
    LATER,
    NEVER,
    PASSWORD,
    MailServers,
    MailSink,
    make_certificate,
    wait_until,
)
from postdriver import PostError, aborter, build_driver, drive

MAIL = b"From: club@club.test\r\nSubject: hello\r\n\r\nYour turn.\r\n"
PIPED = "piped@club.test"
FOREVER = 3600  # a timeout that no test outlives


@pytest.fixture(scope="module")
def servers():
    forward = 'cat >"$0/part" && mv "$0/part" "$0/piped"'
    servers = MailServers(PIPED)
    servers.pipe_command = ["/bin/sh", "-c", forward, servers.folder / "homes"]
    with servers:
        yield servers


@pytest.fixture(scope="module")
def program(binary):
    return build_driver(binary)


@pytest.fixture
def post(program):
    with drive(program) as driver:
        yield driver


@pytest.fixture
def sink(post):
    with MailSink() as sink:
        post.open(url=sink.url, helo="games.club.test")
        yield sink


@pytest.fixture
def name():
    """Of a mailbox that no other test uses."""
    return uuid.uuid4().hex


@pytest.fixture
def mailbox(servers, post, name):
    """An imaplib client on the mailbox that `post` polls."""
    post.open(url=servers.url("imaps"), user=name, password=PASSWORD, ca_file=servers.ca_file)
    with servers.imap(name) as client:
        yield client


@pytest.fixture
def fetch(post, tmp_path):
    def fetch(uid, max_size=1 << 26):
        post.fetch(uid=uid, path=str(tmp_path / "fetched"), max_size=max_size)
        return (tmp_path / "fetched").read_bytes()

    return fetch


@pytest.fixture
def listener():
    with socket.create_server((HOST, 0)) as listener:
        yield listener


def send(post, to="ada@club.test", mime=MAIL, sender="club@club.test"):
    return post.send(sender=sender, to=to, mime=mime)


def assert_outcome(outcome, result, *words):
    assert outcome[0] == result, outcome
    assert all(word in outcome[1] for word in words), outcome
    assert outcome[1].isprintable() and PASSWORD not in outcome[1]


def append(mailbox, raw=MAIL, folder="INBOX", flags=None, date=None):
    assert mailbox.append(folder, flags, date, raw)[0] == "OK"


def play_imap(listener, last_act):
    """Logs a client in, and leaves its first command of our own to `last_act`. Returns the URL."""

    def serve():
        with listener.accept()[0] as client, client.makefile("rb") as lines:
            client.sendall(b"* OK hello\r\n")
            for line in lines:
                tag, command = line.split()[:2]
                if command == b"SELECT":
                    last_act(client)
                elif command != b"LOGOUT":
                    client.sendall(tag + b" OK\r\n")

    threading.Thread(target=serve, daemon=True).start()
    return f"imap://{HOST}:{listener.getsockname()[1]}"


# SMTP


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize("kind", ["smtp", "submission", "smtps"])
def test_mail_arrives_by_each_way_in(servers, post, name, kind, trusted):
    ca_file = servers.ca_file if trusted else None
    post.open(url=servers.url(kind), user="club", password=PASSWORD, ca_file=ca_file)
    assert send(post, f"{name}+ToKeN@club.test") == ["done", None]
    (mail,) = servers.wait_for_mails(name)
    assert mail["Delivered-To"] == f"{name}+ToKeN@club.test"
    protocol = "ESMTPS" if kind == "smtp" else "ESMTPSA"
    assert f"with {protocol} " in mail.get_all("Received")[-1]


def test_refusals_are_told_apart_and_hold_up_no_other_mail(servers, post):
    post.open(url=servers.url("smtp"))
    assert_outcome(send(post, LATER), "later", "450 4.2.0", "tried again")
    assert_outcome(send(post, NEVER), "never", "550 5.1.1", "member's address")
    assert_outcome(send(post, "ada@elsewhere.test"), "later", "Relay", "mail.smtp_user")
    assert_outcome(send(post, sender=BANNED), "later", "553", "the club's address")
    assert send(post) == ["done", None]


def test_a_mail_over_the_limit_is_our_fault(servers, post):
    post.open(url=servers.url("hasty"))
    assert_outcome(send(post, mime=MAIL * 1000), "later", "552", "size limit")


def test_a_wrong_or_missing_login_is_our_fault(servers, post):
    post.open(url=servers.url("submission"), user="club", password=PASSWORD + "!")
    assert_outcome(send(post), "login", "535", "mail.smtp_password")
    post.open(url=servers.url("submission"))
    assert_outcome(send(post), "later", "Access denied", "mail.smtp_user")


@pytest.mark.parametrize("kind", ["smtp", "smtps", "imap", "imaps"])
def test_with_a_ca_file_even_loopback_is_verified(servers, post, tmp_path, kind):
    def assert_fails(words, url, ca_file):
        post.open(url=url, user="club", password=PASSWORD, ca_file=str(ca_file))
        if kind.startswith("smtp"):
            assert_outcome(send(post), "down", words, "mail.ca_file")
        else:
            pytest.raises(PostError, post.status).match(f"down: .*{words}.*mail.ca_file")

    make_certificate(tmp_path / "other.pem", tmp_path / "key.pem")
    assert_fails("can't be trusted", servers.url(kind), tmp_path / "other.pem")
    assert_fails("can't be trusted", servers.url(kind).replace(HOST, "localhost"), servers.ca_file)
    assert_fails("can't be verified", servers.url(kind), tmp_path / "missing.pem")


def test_the_wrong_protocol_for_a_port_is_explained(servers, post):
    post.open(url=servers.url("smtp").replace("smtp", "smtps"))
    assert_outcome(send(post), "down", "didn't start TLS", "without an s")
    post.open(url=servers.url("smtps").replace("smtps", "smtp"), timeout=1)
    assert_outcome(send(post), "down", "in time", "needs smtps")
    post.open(url=servers.url("imap"))
    assert_outcome(send(post), "down", "mail.smtp is for another protocol")


def test_a_connection_that_timed_out_is_made_again(servers, post):
    post.open(url=servers.url("hasty"))
    assert send(post) == ["done", None]
    wait_until(lambda: "timeout after END-OF-MESSAGE" in servers.logs(), "Postfix to hang up")
    assert send(post) == ["done", None]


def test_the_servers_bounce_and_pipe_as_tests_expect(servers, post, name):
    post.open(url=servers.url("smtp"))
    assert send(post, BOUNCES, sender=f"{name}@club.test") == ["done", None]
    (bounce,) = servers.wait_for_mails(name)
    assert bounce.get_param("report-type") == "delivery-status"
    assert "Status: 5.1.1" in str(bounce)

    servers.send("ada@club.test", PIPED.replace("@", "+ToKeN@"), MAIL)
    piped = servers.folder / "homes" / "piped"
    wait_until(piped.exists, "the pipe")
    assert "X-Original-To: piped+ToKeN@club.test\n" in piped.read_text()


def test_both_clients_carry_on_after_the_servers_were_down(servers, program, post, name):
    with drive(program) as poller:
        post.open(url=servers.url("smtps"), user="club", password=PASSWORD)
        poller.open(url=servers.url("imap"), user=name, password=PASSWORD)
        assert send(post) == ["done", None]
        assert poller.list(after=0) == []
        servers.stop()
        try:
            assert_outcome(send(post), "down", "can't be reached", f":{servers.port('smtps')}")
            pytest.raises(PostError, poller.status).match("down: .*can't be reached.*mail.imap")
        finally:
            servers.start()
        assert send(post, f"{name}@club.test") == ["done", None]
        assert wait_until(lambda: poller.list(after=0), "the mail")[0][0] == 1


def test_mails_share_a_connection_under_our_name(post, sink):
    assert [send(post), send(post)] == [["done", None]] * 2
    first, second = sink.mails
    assert (first.peer, first.helo, first.raw) == (second.peer, "games.club.test", MAIL)
    assert (first.envelope_from, first.envelope_to) == ("club@club.test", ["ada@club.test"])
    post.open(url=sink.url, helo=HOST)
    send(post)
    assert sink.mails[-1].helo == f"[{HOST}]"


@pytest.mark.parametrize("end", [b"\r\n", b"\n", b"\r"])
def test_a_lone_dot_does_not_end_a_mail(post, sink, end):
    lines = [b"Subject: dots", b"", b".", b"RSET", b"..", *[b"."] * 50_000, b""]
    assert send(post, mime=end.join(lines)) == ["done", None]
    assert [mail.raw for mail in sink.mails] == [b"\r\n".join(lines)]


def test_a_line_break_in_an_address_is_never_sent(post, sink):
    address = "ada@club.test>\r\nRCPT TO:<eve@club.test"
    assert_outcome(send(post, address), "never", "no mail address")
    assert_outcome(send(post, sender=address), "down", "no mail address")
    assert sink.mails == []


@pytest.mark.parametrize(
    "command, reply, result",
    [
        ("MAIL", "550 no", "down"),
        ("MAIL", "451 busy", "down"),
        ("MAIL", "421 closing", "down"),
        ("RCPT", "530 5.7.0 log in first", "down"),
        ("RCPT", "550-two\r\n550 lines", "later"),
        ("RCPT", "550 5.1.1 who", "never"),
        ("RCPT", "552 5.2.2 no room", "full"),
        ("DATA", "550 5.1.1 who", "later"),
        ("DATA", "451 busy", "later"),
        ("DATA", "554 spam", "later"),
    ],
)
def test_a_refusal_is_judged_by_its_command(post, sink, command, reply, result):
    sink.hooks[command] = lambda server: asyncio.sleep(0, reply)
    assert_outcome(send(post), result, reply.replace("\r\n", " "))
    sink.hooks.clear()
    assert send(post) == ["done", None]


def test_a_421_on_a_kept_connection_is_tried_again_at_once(post, sink):
    async def refuse_the_second(server):
        return "421 enough" if server.session.peer == sink.mails[0].peer else None

    send(post)
    sink.hooks["MAIL"] = refuse_the_second
    assert send(post) == ["done", None]
    assert len(sink.mails) == 2


def test_a_password_that_the_server_repeats_is_not_shown(post, sink):
    post.open(url=sink.url, user="club", password=PASSWORD)
    sink.refusals["ada@club.test"] = f"550 what is {PASSWORD}?"
    assert_outcome(send(post), "later", "what is ***?")


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_a_server_that_hangs_or_hangs_up_midway_defers_the_mail(post, sink, command):
    async def hang_up(server):
        server.transport.abort()

    sink.hooks[command] = hang_up
    assert_outcome(send(post), "later", "broke off")
    post.open(url=sink.url, timeout=2)
    sink.hooks[command] = lambda server: asyncio.sleep(FOREVER)
    assert_outcome(send(post), "later", "in time")


@pytest.mark.parametrize("command", ["MAIL", "DATA"])
def test_another_thread_can_abort_a_send(post, sink, tmp_path, command):
    async def abort_and_hang(server):
        abort()
        await asyncio.sleep(FOREVER)

    post.open(url=sink.url, timeout=FOREVER)
    abort = aborter(post, tmp_path)
    sink.hooks[command] = abort_and_hang
    assert_outcome(send(post), "down", "stopping")
    sink.hooks.clear()
    assert_outcome(send(post), "down", "stopping")


def test_closing_does_not_wait_for_a_server_that_hangs(post, sink):
    async def stop_listening(server):
        server.transport.pause_reading()

    post.open(url=sink.url, timeout=FOREVER)
    sink.hooks["DATA"] = stop_listening
    assert send(post) == ["done", None]
    assert post.open(url=sink.url)


# IMAP


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize("kind", ["imap", "imaps"])
def test_a_message_stays_unseen_until_it_is_marked(servers, post, name, fetch, kind, trusted):
    ca_file = servers.ca_file if trusted else None
    post.open(url=servers.url(kind), user=name, password=PASSWORD, ca_file=ca_file)
    assert post.status()["messages"] == 0
    with servers.imap(name) as mailbox:
        append(mailbox, date='" 5-Jan-2021 09:00:00 +0100"')
        append(mailbox, flags=r"(\Seen)", date='"15-Jan-2021 01:00:00 -0700"')
    assert post.list(after=0) == [[1, len(MAIL), 1_609_833_600], [2, len(MAIL), 1_610_697_600]]
    assert fetch(1) == MAIL
    assert servers.uids(name, "UNSEEN") == [1]
    post.mark_seen(uid=1)
    assert servers.uids(name, "UNSEEN") == []
    status = post.status()
    assert (status["messages"], status["uid_next"]) == (2, 3)


def test_the_last_message_is_not_listed_again(post, mailbox):
    append(mailbox)
    assert [post.list(after=uid) for uid in (1, 7, 2**32 - 1)] == [[], [], []]


def test_thousands_of_messages_are_all_listed_and_found(servers, post, mailbox, name):
    append(mailbox)
    cur = servers.folder / "homes" / name / "Maildir" / "cur"
    (first,) = [*cur.iterdir(), *(cur.parent / "new").iterdir()]
    for n in range(3999):
        os.link(first, cur / f"{n}.copy:2,")
    assert post.status()["messages"] == 4000
    uids = [0]
    while batch := post.list(after=uids[-1]):
        assert len(batch) == 500
        uids += [uid for uid, *_ in batch]
    assert uids[1:] == post.search(name="Subject", value="hello") == list(range(1, 4001))


def test_a_message_that_looks_like_imap_comes_whole(mailbox, fetch):
    raw = MAIL + b"t OK done\r\nA004 OK\r\n* BYE {5}\r\n)\r\n\xff" + b"x" * 3_000_000 + b"\r\n"
    append(mailbox, raw)
    assert fetch(1) == raw


def test_a_fetch_stops_at_its_bound(mailbox, fetch, tmp_path):
    append(mailbox)
    for bound in len(MAIL) - 1, 10:
        pytest.raises(PostError, fetch, 1, bound).match(f"too big: .*over {bound} bytes")
        assert (tmp_path / "fetched").read_bytes() == MAIL[:bound]
    assert fetch(1, len(MAIL)) == MAIL


def test_a_full_disk_is_not_blamed_on_the_server(post, mailbox, fetch):
    append(mailbox)
    with pytest.raises(PostError, match="file: .*No space left"):
        post.fetch(uid=1, path="/dev/full", max_size=1000)
    assert fetch(1) == MAIL


def test_a_message_deleted_since_the_list_is_gone(post, mailbox, fetch):
    append(mailbox, flags=r"(\Deleted)")
    append(mailbox)
    assert len(post.list(after=0)) == 2
    mailbox.select()
    mailbox.expunge()
    for _ in "before the server has told us", "and after":
        pytest.raises(PostError, fetch, 1).match("gone: ")
        assert post.mark_seen(uid=1)
    assert fetch(2) == MAIL


def test_a_renumbered_folder_is_noticed_before_another_message_is_read(
    servers, post, mailbox, name, fetch
):
    folder = '"Zo&AOs- &- \\"co\\""'
    url = servers.url("imap") + "/" + quote('Zoë & "co"')
    post.open(url=url, user=name, password=PASSWORD)
    pytest.raises(PostError, post.status).match("refused: .*doesn't exist.*folder")
    mailbox.create(folder)
    append(mailbox, folder=folder)
    before = post.status()["uid_validity"]

    mailbox.delete(folder)
    mailbox.create(folder)
    append(mailbox, MAIL + b"another\r\n", folder)
    pytest.raises(PostError, fetch, 1).match("renumbered: |gone: ")
    pytest.raises(PostError, post.mark_seen, uid=1).match("renumbered: ")
    assert post.status()["uid_validity"] != before
    assert fetch(1).endswith(b"another\r\n")


def test_an_imap_connection_that_was_dropped_is_made_again(servers, post, name, fetch):
    servers.send("ada@club.test", f"{name}@club.test", MAIL)
    servers.wait_for_mails(name)
    post.open(url=servers.url("imaps"), user=name, password=PASSWORD)
    post.status()
    servers.stop_dovecot()
    servers.start_dovecot()
    assert fetch(1).endswith(b"Your turn.\r\n")


def test_a_search_takes_its_words_as_text(post, mailbox):
    assert post.search(name="X-Test", value="a") == []
    append(mailbox)
    append(mailbox, b'X-Test: a" ALL \\b\r\n' + MAIL)
    assert post.search(name="X-Test", value='a" ALL \\b') == [2]
    pytest.raises(PostError, post.search, name="To", value='"\r\nx LOGOUT').match("ASCII")


def test_a_wrong_or_missing_imap_login_says_what_to_mend(servers, post):
    post.open(url=servers.url("imap"), user="club", password="wrong")
    pytest.raises(PostError, post.status).match("down: .*refused the login.*mail.imap_password")
    post.open(url=servers.url("imap"))
    pytest.raises(PostError, post.status).match("mail.imap_user")


def test_a_silent_imap_server_times_out(post, listener):
    post.open(url=play_imap(listener, lambda client: None), timeout=1)
    pytest.raises(PostError, post.status).match("down: .*in time")


def test_an_endless_imap_answer_is_cut_off(post, listener):
    post.open(url=play_imap(listener, lambda client: client.sendall(b"x" * (2**24 + 1))))
    pytest.raises(PostError, post.status).match("down: .*size exceeded")


def test_another_thread_can_abort_a_poll(post, listener, tmp_path):
    post.open(url=play_imap(listener, lambda client: abort()), timeout=FOREVER)
    abort = aborter(post, tmp_path)
    for _ in "the present call", "a later one":
        pytest.raises(PostError, post.status).match("aborted: ")
