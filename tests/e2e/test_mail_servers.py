"""Whole clubs on real Postfix and Dovecot, with TLS and passwords."""

import imaplib
import os
import shutil
import tempfile
import time
import uuid
from pathlib import Path

import pytest

from club import Club, seed
from letters import bounce_of, matches, new_mail, reply_to, text_of
from mailservers import BOUNCES, LATER, MAIL_USER, NEVER, PASSWORD, UNWANTED
from mailservers import MailServers, parse, wait_until

PIPE = "pipe@club.test"


@pytest.fixture(scope="module")
def open_folder():
    """One that the user who runs Postfix's pipe can reach."""
    with tempfile.TemporaryDirectory(prefix="turnpost-pipe-", dir="/tmp") as path:
        os.chmod(path, 0o755)
        yield Path(path)


@pytest.fixture(scope="module")
def servers(binary, open_folder):
    program = shutil.copy(binary, open_folder)
    with MailServers(PIPE, [program, "deliver", "--data", open_folder / "club"]) as running:
        yield running


class PostedClub:
    """A club with mailboxes that no other test uses."""

    def __init__(self, club, servers, address=None):
        self.club, self.servers, self.tag = club, servers, uuid.uuid4().hex[:8]
        self.box = f"club{self.tag}"
        self.address = address or f"{self.box}@club.test"
        for name, flags in ("ann", ["--organiser"]), ("bob", ["--language", "nl"]):
            club.add(name, *flags, email=f"{name}{self.tag}@club.test")
        settings = {"from": self.address, "reply": self.address, "ca_file": servers.ca_file}
        ways = {"smtp": "submission"} | ({} if address else {"imap": "imaps"})
        for way, kind in ways.items():
            settings |= {way: servers.url(kind), f"{way}_user": self.box}
            settings[f"{way}_password"] = PASSWORD
        settings["imap_every"] = "1s"
        club.settings = {f"mail.{key}": value for key, value in settings.items()}
        club.settings["limits.per_minute"] = 0

    def mails(self, name, **wanted):
        return [mail for mail in self.servers.mails(name + self.tag) if matches(mail, **wanted)]

    def mail(self, name, **wanted):
        return wait_until(lambda: self.mails(name, **wanted), f"mail for {name}")[-1]

    def turn_mail(self, game):
        return self.mail(game["on_turn"], kind="turn", game=game["id"], turn=game["turn"])

    def send(self, mail):
        sender, to = (mail[name].addresses[0].addr_spec for name in ("From", "To"))
        self.servers.send(sender, to, mail.as_bytes(policy=mail.policy.clone(linesep="\r\n")))

    def append(self, mail, age=0, folder="INBOX"):
        with self.servers.imap(self.box) as client:
            client.append(folder, None, imaplib.Time2Internaldate(time.time() - age), bytes(mail))

    def create(self, folder):
        with self.servers.imap(self.box) as client:
            assert client.create(folder)[0] == "OK"

    def search(self, folder, criteria):
        with self.servers.imap(self.box) as client:
            client.select(folder, readonly=True)
            return [int(uid) for uid in client.uid("SEARCH", criteria)[1][0].split()]

    def await_turn(self, game, turn):
        wait_until(lambda: self.club.game(game)["turn"] == turn, f"turn {turn}")
        return self.club.game(game)

    def move(self, game):
        self.send(reply_to(self.turn_mail(game), self.club.legal(game)[0]))
        return self.await_turn(game, game["turn"] + 1)

    def desk(self):
        return self.club.api("ann", "desk/mail")

    def outcomes(self):
        return [row["outcome"] for row in reversed(self.desk()["incoming"])]

    def await_poll(self):
        """One that began after this moment."""
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        wait_until(lambda: (self.desk()["imap"]["last_good"] or "") > now, "a poll")

    def doctor(self, expect, *flags, wait=90, **changes):
        settings = self.club.settings | {f"mail.{key}": value for key, value in changes.items()}
        words = [f"--set={key}={value}" for key, value in settings.items()]
        output = self.club.run("doctor", "--wait", wait, *flags, *words, expect=expect).stdout
        assert PASSWORD not in output
        return output


@pytest.fixture
def post(folder, servers):
    return PostedClub(folder, servers)


def test_a_plain_mailbox_carries_a_game_and_each_reply_counts_once_across_restarts(post, servers):
    club = post.club
    club.start()
    game = post.move(club.new_game(seed=seed(1)))
    reply = reply_to(post.turn_mail(game), "swap 1")
    club.stop()
    post.send(reply)
    wait_until(lambda: len(servers.uids(post.box)) == 2, "the reply")
    with servers.imap(post.box) as client:  # somebody reads it first
        client.select()
        client.fetch("2", "(BODY[])")
    club.settings["mail.plus"] = "false"
    club.start()
    game = post.move(post.await_turn(game, 3))
    assert "+" not in post.turn_mail(game)["Reply-To"]
    wait_until(lambda: not servers.uids(post.box, "UNSEEN"), "the marks")

    club.crash_and_restart()
    post.await_poll()
    assert club.log().count("mail in for") == 3
    club.stop()
    club.query(
        "UPDATE note SET value = json_set(value, '$.validity', 1) WHERE value LIKE '{%last%'"
    )
    club.start()
    post.await_poll()
    assert club.log().count(": repeat") == 3
    assert post.outcomes() == 3 * ["played"]


def test_a_used_mailbox_is_left_alone_and_no_message_blocks_it(post, servers):
    club, ann = post.club, f"ann{post.tag}@club.test"
    for age in 400 * 86400, 2 * 3600:
        post.append(new_mail(ann, "An old letter"), age)
    club.start()
    game = club.new_game(seed=seed(1))
    mail = post.turn_mail(game)
    large = bytes(reply_to(mail, "swap 1")) + (b"x" * 1023 + b"\n") * 36 * 1024
    for message in b"no mail at all", mail, new_mail("shop@else.test", "Buy"), large:
        post.append(message)
    assert "35 MB" in text_of(post.mail(game["on_turn"], kind="refused"))
    post.move(game)
    assert post.outcomes() == ["set-aside", "stranger", "refused", "played"]
    wait_until(lambda: servers.uids(post.box, "UNSEEN") == [1, 2, 3, 4, 5], "the marks")


def test_a_move_that_reached_the_mailbox_in_time_counts_however_late_it_is_fetched(post):
    club = post.club
    club.settings["mail.imap_every"] = "1h"
    club.start()
    plan = {"game": "kwantum", "players": ["ann", "bob"], "clock": "move=1h"}
    game = club.api("ann", "games", plan, 201)
    reply = reply_to(post.turn_mail(game), club.legal(game)[0])
    club.stop()
    post.append(reply)
    deadline = int(time.time())
    club.query("UPDATE clock SET since = ?", deadline - 3600)
    club.query("UPDATE timer SET due = ? WHERE kind = 'clock'", deadline)
    wait_until(lambda: time.time() > deadline + 1.1, "the deadline to pass")
    club.start()
    wait_until(post.outcomes, "the reply")
    assert post.outcomes() == ["played"]


def test_a_reply_is_read_as_it_comes_and_again_after_the_server_was_away(post, servers):
    post.club.settings["mail.imap_every"] = "1h"
    post.club.start()
    game = post.club.new_game(seed=seed(1))
    wait_until(lambda: post.desk()["imap"]["last_good"], "the one poll")
    game = post.move(post.move(game))
    post.club.settle()
    servers.stop_dovecot()
    wait_until(lambda: post.desk()["imap"]["trouble"], "a try to connect again")
    servers.start_dovecot()
    post.move(post.move(game))
    assert post.outcomes() == 4 * ["played"]


@pytest.mark.parametrize("junk", ["Junk", "INBOX.spam", UNWANTED])
def test_in_the_junk_folder_only_replies_to_the_club_count(post, junk):
    club = post.club
    post.create(junk)
    post.create("Archive")
    club.start()
    game = club.new_game(seed=seed(1))
    mail = post.turn_mail(game)
    post.append(reply_to(mail, "resign"), folder="Archive")
    post.append(new_mail(f"ann{post.tag}@club.test", "help"), folder=junk)
    post.append(reply_to(mail, club.legal(game)[0]), folder=junk)
    post.await_turn(game, 2)
    wait_until(lambda: post.search(junk, "UNSEEN") == [1], "the mark")
    club.crash_and_restart()
    post.await_poll()
    assert post.outcomes() == ["played"] and club.log().count("mail in for") == 2


def test_clearing_deletes_what_was_handled_and_nothing_else(post, servers):
    club = post.club
    club.settings["mail.imap_delete"] = "true"
    post.create("Junk")
    newsletter = new_mail("shop@else.test", "News")
    newsletter["Auto-Submitted"] = "auto-generated"
    post.append(new_mail("friend@else.test", "In the bin, for now"))
    with servers.imap(post.box) as client:
        client.select()
        client.store("1", "+FLAGS", "\\Deleted")
    club.start()
    game = club.new_game(seed=seed(1))
    mail = post.turn_mail(game)
    for message in newsletter, b"no mail at all", mail, bounce_of(reply_to(mail, "not ours")):
        post.append(message)
    post.append(new_mail("shop@else.test", "Buy"), folder="Junk")
    game = post.move(game)
    post.append(reply_to(post.turn_mail(game), "swap 1"), folder="Junk")
    post.await_turn(game, 3)
    post.await_poll()
    assert post.search("INBOX", "ALL") == [1, 2, 3, 4, 5] and post.search("Junk", "ALL") == [1]


def test_nothing_is_lost_while_the_servers_are_down(post, servers):
    club = post.club
    club.start()
    game = club.new_game(seed=seed(1))
    post.turn_mail(game)
    club.settle()
    servers.stop()
    try:
        game = club.play(game)
        wait_until(lambda: post.desk()["down_since"] and post.desk()["imap"]["trouble"], "trouble")
        assert post.desk()["owed"] == 1
        assert "not been able to send" in club.browser("ann").get("/desk/mail").text
        club.crash_and_restart()
    finally:
        servers.start()
    post.move(game)
    post.await_poll()
    assert len(post.mails(game["on_turn"], kind="turn")) == 1
    assert not post.desk()["down_since"] and not post.desk()["imap"]["trouble"]
    assert club.query("SELECT ends >= begins FROM downtime WHERE kind = 'mail'") == [(1,)]


def test_refused_and_bounced_mail_is_visible_and_holds_up_nobody(post):
    club = post.club
    for name, address in ("later", LATER), ("never", NEVER), ("bounces", BOUNCES):
        club.add(name, email=address)
    club.start()
    club.new_game(["later", "never", "bounces", "bob"])
    post.mail("bob")
    wait_until(lambda: len(post.mails("ann", kind="bounced")) == 2, "two notices")
    desk = post.desk()
    assert {pause["address"] for pause in desk["paused"]} == {NEVER, BOUNCES}
    assert all("no such user" in mail["trouble"] for mail in desk["failures"])
    assert "450" in next(mail for mail in desk["waiting"] if mail["name"] == "later")["trouble"]

    club.query("UPDATE member SET email = ? WHERE name = 'never'", f"never{post.tag}@club.test")
    failed = next(mail for mail in desk["failures"] if mail["name"] == "never")
    organiser = club.browser("ann")
    organiser.submit(organiser.get("/desk/mail"), f"/{failed['id']}/retry")
    assert "/games/1?key=" in text_of(post.mail("never"))


def test_a_server_that_will_not_relay_pauses_nobody(post):
    post.club.add("far", email="far@else.test")
    post.club.start()
    post.club.new_game(["far", "bob"])
    assert "Relay" in wait_until(lambda: post.desk()["last_trouble"], "a refusal")
    assert post.desk()["delayed"] == 1 and not post.desk()["paused"]


def test_postfix_pipes_replies_in_and_keeps_them_while_the_club_is_broken(
    binary, servers, open_folder
):
    with Club(binary, open_folder / "club") as club:
        post = PostedClub(club, servers, PIPE)
        for path in club.path, *club.path.iterdir():
            os.chown(path, MAIL_USER.pw_uid, MAIL_USER.pw_gid)
        assert "Mail works" in post.doctor(0)
        club.start()
        game = post.move(club.new_game(seed=seed(1)))
        (club.path / "turnpost.conf").write_text("broken")
        post.send(reply_to(post.turn_mail(game), "swap 1"))
        wait_until(lambda: "turnpost.conf:1" in servers.logs(), "a deferral")
        (club.path / "turnpost.conf").write_text("")
        wait_until(lambda: servers.retry_deferred() or club.game(game)["turn"] == 3, "the retry")


def test_the_doctor_makes_a_round_trip_with_or_without_the_daemon(post):
    assert "Plus addresses work" in post.doctor(0)
    post.club.start()
    assert "you can set mail.plus = true" in post.doctor(0, plus="false")
    assert post.club.query("SELECT * FROM note WHERE name LIKE 'probe%'") == []


def test_the_doctor_says_what_to_mend(post):
    assert "Set mail.smtp" in post.doctor(1, smtp="")
    assert "mail.smtp_password" in post.doctor(1, smtp_password="wrong")
    assert "mail.imap_password" in post.doctor(1, imap_password="wrong")
    assert "It bounced" in post.doctor(1, reply=BOUNCES)
    assert "within 1 s.\n      Set mail.imap" in post.doctor(1, wait=1, imap="")


def test_the_doctor_finds_out_that_plus_addresses_do_not_work(post, sink):
    async def refuse_plus(server):
        return "550 5.1.1 who" if sink.mails else None

    async def file_in_mailbox(server):
        post.append(server.envelope.content)

    sink.hooks = {"RCPT": refuse_plus, "DATA": file_in_mailbox}
    assert "Set mail.plus = false" in post.doctor(1, smtp=sink.url, smtp_user="", smtp_password="")


def test_the_doctor_mails_a_real_address_in_the_clubs_language(post):
    post.club.settings |= {"club.language": "nl", "club.name": "De Zet"}
    assert "on its way" in post.doctor(0, f"--to=ann{post.tag}@club.test")
    assert post.mail("ann", kind="doctor")["Subject"] == "Een testmail van De Zet"
    assert f"{NEVER} does not exist" in post.doctor(1, f"--to={NEVER}")


@pytest.mark.parametrize(
    "removed, place, code, words",
    [
        (["Message-ID"], "INBOX", 0, "works without them"),
        (["References"], "Junk", 0, "in the junk folder"),
        (["Message-ID", "References"], "INBOX", 1, "no move by mail would count"),
    ],
)
def test_the_doctor_finds_out_whether_a_reply_would_hold_its_token(
    post, sink, removed, place, code, words
):
    async def refuse_plus(server):
        return "550 5.1.1 who" if sink.mails else None

    async def rewrite_and_file(server):
        mail = parse(server.envelope.content)
        for name in removed:
            del mail[name]
        post.append(mail, folder=place)

    post.create("Junk")
    sink.hooks = {"RCPT": refuse_plus, "DATA": rewrite_and_file}
    assert words in post.doctor(code, smtp=sink.url, smtp_user="", smtp_password="", plus="false")
