"""Nothing is lost, whatever breaks. docs/developers/testing.md says what these tests prove."""

import asyncio
import fcntl
import http.client
import json
import os
import random
import re
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest

import load as habits
from club import WEBHOOK
from disks import FailingSync, FullDisk, SizeLimit
from letters import reply_to, text_of
from load import Load, assert_kept, pages_of
from mailservers import HOST, wait_until
from simulated_machine import Machine
from web import fetch

KILLS = int(os.environ.get("TURNPOST_KILLS", 200))
SEED = int(os.environ.get("TURNPOST_SEED", 1))
SOAK_ROUNDS = int(os.environ.get("TURNPOST_SOAK_ROUNDS", 30))
EVERY_WAY = habits.by_api, habits.by_api_in_haste, habits.by_webhook, habits.by_deliver
MEGABYTE = 1 << 20

# What a typical late round may add, and the most that there may ever be. A leak grows in every
# round, while the pool of readers and its caches fill up in a few, at no fixed time.
SOAK_BOUNDS = {
    "memory": (100 * 1024, 40 * MEGABYTE),
    "descriptors": (0, 48),
    "threads": (0, 24),
    "wal": (0, 8 * MEGABYTE),
}


@pytest.fixture
def binary(release_binary):
    return release_binary


def opened(club, sink):
    club.add_usual_members()
    club.send_to(sink)
    club.start()
    return club


@pytest.fixture
def club(folder, sink):
    return opened(folder, sink)


@pytest.fixture
def machine(club):
    with Machine(club) as simulated:
        yield simulated


def moves_in(club, game):
    return club.query("SELECT move FROM event WHERE game = ? ORDER BY number", game["id"])


def is_waited_for(lock):
    """Whether a process is blocked on this open file's flock."""
    inode = os.fstat(lock.fileno()).st_ino
    return re.search(rf"-> FLOCK .*:{inode} ", Path("/proc/locks").read_text())


def hold_mail(sink):
    """The sink won't answer a mail until the second event is set. The first says it has one."""
    holding, released = threading.Event(), threading.Event()

    async def hold(server):
        holding.set()
        while not released.is_set():
            await asyncio.sleep(0.02)

    sink.hooks["DATA"] = hold
    return holding, released


@pytest.mark.parametrize("how, times", [(signal.SIGKILL, KILLS), (signal.SIGTERM, 5)])
def test_what_was_acknowledged_outlives_the_daemon(club, how, times):
    chance = random.Random(SEED)
    with Load(club, [*EVERY_WAY, habits.adding_members], kills_commands=True) as load:
        for _ in range(times):
            # Going by the moves made keeps the kills among them on a machine of any speed.
            wanted = load.answered_mails() + chance.choice([0, 1])
            load.wait_until(lambda: load.answered_mails() >= wanted, "a move")
            time.sleep(chance.random() * 0.06)
            club.stop(how)
            club.start()
        load.wait_for_rounds(3)
    assert_kept(load)
    assert load.retries and load.members
    names = [mail["Message-ID"] for mail in club.sink.mails]
    print({actor.name: actor.rounds for actor in load.actors})
    print(f"{len(set(names))} mails, {len(names) - len(set(names))} repeats")


def test_a_mail_that_a_crash_left_in_doubt_comes_again_as_the_same_mail(club):
    holding, released = hold_mail(club.sink)
    game = club.new_game()
    assert holding.wait(60)
    club.daemon.send_signal(signal.SIGSTOP)  # so that it never hears the sink's "OK"
    os.waitpid(club.daemon.pid, os.WUNTRACED)
    released.set()
    first = club.turn_mail(game)
    club.crash_and_restart()
    again = club.mail(2, kind="turn")
    assert (again["Message-ID"], again["Reply-To"]) == (first["Message-ID"], first["Reply-To"])
    assert text_of(again) == text_of(first)


@pytest.fixture(params=[FullDisk, SizeLimit, FailingSync])
def disk(request, folder, sink):
    with request.param(folder) as disk:
        opened(folder, sink)
        yield disk


def health(club):
    answer = fetch("GET", f"{club.url}/health")
    return answer.status, answer.json["database"]


def test_while_nothing_can_be_stored_all_are_told_to_come_back_and_can_still_read(disk):
    club, ann = disk.club, disk.club.browser("ann")
    games = [club.new_game(game="kwantum", start="fixed") for _ in range(4)]
    move = club.legal(games[0])[0]
    page = ann.get(f"/games/{games[0]['id']}")
    posted, piped = (reply_to(club.turn_mail(game), move) for game in games[2:])

    def move_in_every_way():
        body = {"turn": 1, "move": move}
        return (
            ann.submit(page, "/moves", move=move).status,
            club.api("ann", f"games/{games[1]['id']}/moves", body, expect=None).status,
            fetch("POST", f"{club.url}/inbound/raw", bytes(posted), WEBHOOK).status,
            club.run("deliver", input=piped.as_string(), expect=None).returncode,
        )

    disk.fail()
    assert move_in_every_way() == (503, 503, 503, 75)
    assert health(club) == (503, "cannot write")
    paths = [path for path in pages_of(games[0]) if path != "/health"]
    with ThreadPoolExecutor(8) as readers:
        assert {answer.status for answer in readers.map(ann.get, paths * 2)} == {200}
    assert [club.game(game)["turn"] for game in games] == [1] * 4

    disk.mend()
    assert health(club) == (200, "ok")
    assert move_in_every_way() == (200, 200, 200, 0)
    for game in games:
        assert club.game(game)["turn"] == 2
        club.turn_mail(club.game(game))
    assert not club.mails(kind="refused")
    club.run("check")


def test_a_mail_that_cannot_be_ticked_off_is_not_sent_over_and_over(disk):
    club = disk.club
    holding, released = hold_mail(club.sink)
    games = [club.new_game(), club.new_game()]
    assert holding.wait(60)
    disk.fail()
    released.set()
    wait_until(lambda: club.log().count("cannot store") >= 3, "three tries", timeout=60)
    disk.mend()
    club.turn_mail(games[1])
    assert [len(club.mails(game=game["id"], kind="turn")) for game in games] == [1, 1]
    names = [mail["Message-ID"] for mail in club.sink.mails]  # read once, since more may come
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("same_move", [True, False])
def test_one_turn_sent_at_once_by_form_api_and_mail_is_one_move_and_one_mail(club, same_move):
    ann = club.browser("ann")
    for round in range(8):
        game = club.new_game(game="kwantum", start="fixed")
        moves = [club.legal(game)[0]] * 4 if same_move else club.legal(game)[:4]
        page, mail = ann.get(f"/games/{game['id']}"), club.turn_mail(game)
        posted, piped = reply_to(mail, moves[2]), reply_to(mail, moves[3]).as_string()
        body = {"turn": 1, "move": moves[1]}
        ways = [
            lambda: ann.submit(page, "/moves", move=moves[0]).status,
            lambda: club.api("ann", f"games/{game['id']}/moves", body, expect=None).status,
            lambda: club.deliver(posted),
            lambda: club.run("deliver", input=piped),
        ]
        # Holding the commands' lock lets all four arrive before any is stored.
        with ThreadPoolExecutor(4) as senders, open(club.path / "write.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            sent = [senders.submit(way) for way in ways]
            if round % 4:  # in the other rounds, they race as they come
                wait_until(lambda: is_waited_for(lock), "the command, which is the last to arrive")
            fcntl.flock(lock, fcntl.LOCK_UN)
        form, api, outcome, _ = (answer.result() for answer in sent)

        ((played,),) = moves_in(club, game)
        assert played in moves
        assert [form, api] == [200 if move == played else 409 for move in moves[:2]]
        assert (outcome == "late") == (moves[2] != played)
        club.settle()
        assert len(club.mails(game=game["id"], kind="turn", turn=2)) == 1


def test_the_sweep_after_an_erasure_makes_no_checkpoint_while_a_command_writes(club):
    """Before SQLite 3.51.3, a checkpoint that races a commit can damage the database."""
    ((dee,),) = club.query("SELECT id FROM member WHERE name = 'dee'")
    club.api(
        "ann",
        f"desk/members/{dee}/erase",
        {"confirm": "dee", "games": "resign", "reason": "Asked."},
    )
    with open(club.path / "write.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        club.query("INSERT INTO note VALUES ('written', 'by a command')")
        wait_until(lambda: is_waited_for(lock), "the sweep to wait for the lock")
        assert (club.path / "turnpost.db-wal").stat().st_size > 0


def is_told_to_close(connection):
    connection.request("GET", "/rules")
    answer = connection.getresponse()
    answer.read()
    return answer.headers["Connection"] == "close"


def test_a_request_under_way_at_sigterm_is_answered_and_kept(club, machine):
    club.stop()
    machine.start_daemon()
    game = club.new_game()
    move = club.legal(game)[0]
    body = json.dumps({"turn": 1, "move": move}).encode()
    headers = {"Authorization": f"Bearer {club.token(game['on_turn'])}", "Expect": "100-continue"}
    headers["Content-Length"] = str(len(body))
    host = club.url[len("http://") :]
    idle, onlooker, busy = (http.client.HTTPConnection(host, timeout=60) for _ in range(3))
    idle.connect()
    onlooker.connect()
    busy.request("POST", f"/api/games/{game['id']}/moves", None, headers)
    assert busy.sock.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 100"

    club.daemon.terminate()
    wait_until(lambda: is_told_to_close(onlooker), "the signal to be heard")
    machine.skip(2)  # ample time to leave without us
    wait_until(machine.is_idle, "the daemon to wait for the request")
    busy.send(body)
    answer = busy.getresponse()
    assert (answer.status, answer.headers["Connection"]) == (200, "close")
    assert club.daemon.wait(60) == 0

    club.start()
    assert moves_in(club, game) == [(move,)]
    club.turn_mail(club.game(game))


def thread_names(club):
    names = set()
    for path in Path(f"/proc/{club.daemon.pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):
            names.add((path / "comm").read_text().strip())
    return names


def test_a_mail_on_its_way_at_sigterm_is_finished_and_so_not_sent_again(club):
    holding, released = hold_mail(club.sink)
    club.new_game()
    assert holding.wait(60)
    assert "sweeper" in thread_names(club)
    club.daemon.terminate()
    wait_until(lambda: "sweeper" not in thread_names(club), "the idle workers to stop")
    released.set()
    assert club.daemon.wait(60) == 0
    assert len(club.query("SELECT 1 FROM mail WHERE state = 'sent'")) == len(club.sink.mails) == 1


def stop_without_waiting(club):
    """A silent mail server is given 60 s, so this tells being interrupted from timing out."""
    club.daemon.terminate()
    assert club.daemon.wait(30) == 0


@pytest.mark.parametrize("protocol, greeting", [("smtp", b""), ("imap", b"* OK hello\r\n")])
def test_sigterm_does_not_wait_for_a_silent_mail_server(folder, sink, protocol, greeting):
    folder.add_usual_members()
    with socket.create_server((HOST, 0)) as silent:
        silent.settimeout(60)
        folder.send_to(sink)
        folder.settings[f"mail.{protocol}"] = f"{protocol}://{HOST}:{silent.getsockname()[1]}"
        folder.settings |= {"mail.imap_user": "club", "mail.imap_password": "sesame"}
        folder.start()
        game = folder.new_game()
        with silent.accept()[0] as connection:
            if greeting:
                connection.sendall(greeting)
                assert connection.recv(100)
            stop_without_waiting(folder)
    folder.settings.pop("mail.imap", None)
    folder.send_to(sink)
    folder.start()
    folder.turn_mail(game)


def test_sigterm_does_not_wait_for_the_verdict_on_a_mail_which_then_stays_owed(club):
    holding, _ = hold_mail(club.sink)
    game = club.new_game()
    assert holding.wait(60)
    stop_without_waiting(club)
    assert club.query("SELECT DISTINCT state FROM mail") == [("owed",)]
    club.sink.hooks.clear()
    club.start()
    club.turn_mail(game)


def soak_round(club, browser):
    """A short game by every door, with reading, mistakes and a client that walks away."""
    game = club.new_game(game="kwantum", start="fixed")
    club.reply(club.turn_mail(game), club.legal(game)[0])
    for _ in range(10):
        game = club.game(game)
        if game["on_turn"]:
            club.play(game, club.legal(game)[0])
    for path in pages_of(game):
        assert browser.get(path).status == 200, path
    assert browser.get("/games/999999").status == 404
    assert club.deliver(b"\0 no mail") in ("set-aside", "repeat")
    club.api("cas", f"games/{game['id']}/moves", {"turn": 1, "move": "nonsense"}, 403)
    with socket.create_connection((HOST, int(club.url.rpartition(":")[2]))) as quitter:
        secret = WEBHOOK["Authorization"]
        head = f"POST /inbound/raw HTTP/1.1\r\nAuthorization: {secret}\r\nContent-Length: 99\r\n"
        quitter.sendall(f"{head}Host: club\r\n\r\nFrom".encode())
    club.api("bob", f"games/{game['id']}/resign", {}, expect=None)
    club.settle()
    club.sink.mails.clear()


def levels(club):
    process = Path(f"/proc/{club.daemon.pid}")
    status = dict(line.split(":") for line in (process / "status").read_text().splitlines())
    return {
        "memory": int(status["RssAnon"].split()[0]) * 1024,
        "descriptors": len(os.listdir(process / "fd")),
        "threads": int(status["Threads"]),
        "wal": (club.path / "turnpost.db-wal").stat().st_size,
    }


def test_a_long_run_keeps_memory_descriptors_threads_and_the_wal_level(folder, sink, monkeypatch):
    # Otherwise glibc keeps or returns freed megabytes at whim, which hides what is really in use.
    monkeypatch.setenv("MALLOC_ARENA_MAX", "1")
    monkeypatch.setenv("MALLOC_MMAP_THRESHOLD_", "32768")
    club = opened(folder, sink)
    browser, samples = club.browser("ann"), []
    for _ in range(SOAK_ROUNDS):
        soak_round(club, browser)
        samples.append(levels(club))

    for name, (step, ceiling) in SOAK_BOUNDS.items():
        series = [sample[name] for sample in samples]
        print(name, series)
        late = series[len(series) // 2 :]
        assert median(after - before for before, after in pairwise(late)) <= step, name
        assert max(series) <= ceiling, name
