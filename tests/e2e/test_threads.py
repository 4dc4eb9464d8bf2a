"""ThreadSanitizer watches every worker and the main routes. Needs `contrib/build threads`."""

import os
import platform
import shlex
import subprocess
from pathlib import Path

import pytest

import load as habits
from letters import reply_to
from load import Load, pages_of
from mailservers import PASSWORD, MailServers
from push_service import shared_service

pytestmark = pytest.mark.threads

TESTS = Path(__file__).resolve().parents[1]
BUILD = TESTS.parent / "build" / "threads"
FOUND_A_RACE = 66
OLD_MAIL = "mailbox/new/0.1.turnpost"


def watched(program, folder):
    """A script that starts it. Its reports go to files, since a daemon's log may drop lines."""
    options = f"log_path={folder}/race"
    line = ["env", "G_SLICE=always-malloc", f"TSAN_OPTIONS={options} atexit_sleep_ms=0"]
    # Older sanitizers can't start where newer kernels spread out the address space.
    fixed = ["setarch", platform.machine(), "--addr-no-randomize"]
    line += fixed if subprocess.run([*fixed, "true"], capture_output=True).returncode == 0 else []
    script = folder / "watched"
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*line, str(BUILD / program)])} "$@"\n')
    script.chmod(0o700)
    return script


def races(folder):
    return "".join(path.read_text() for path in folder.glob("race.*"))


@pytest.fixture
def binary(tmp_path):
    assert (BUILD / "turnpost").exists(), "run contrib/build threads first"
    return watched("turnpost", tmp_path)


@pytest.mark.parametrize(
    "guard, racy", [("nothing", True), ("two-locks", True), ("lock", False), ("queue", False)]
)
def test_a_planted_race_is_reported_and_a_guarded_one_is_not(tmp_path, guard, racy):
    done = subprocess.run([watched("tests/threads/planted", tmp_path), guard], timeout=100)
    assert done.returncode == (FOUND_A_RACE if racy else 0)
    assert ("global 'total'" in races(tmp_path)) == racy


def reading(name, game):
    def read(actor):
        if not actor.rounds:
            actor.cookie = actor.club.browser(name).headers
        paths = pages_of(game)
        for path in actor.random.sample(paths, len(paths)):
            if name == "ann" or path not in ("/desk", "/metrics"):
                actor.ask("GET", path, None, actor.cookie)

    return read


def by_imap(servers):
    def reply(actor):
        move = actor.choose("kwantum")
        mail = bytes(reply_to(actor.turn_mail(), move))
        servers.send("ann@club.test", "box@club.test", mail)
        game = actor.game
        actor.persist(lambda: actor.club.game(game)["turn"] > game["turn"], "the poller")
        actor.acknowledged(move)

    return reply


def start_the_other_workers(club):
    """Returns, for each, a test of whether it has done its job."""
    timed = {"game": "kwantum", "players": ["cas", "dee"], "clock": "move=1s"}
    timed = club.api("ann", "games", timed, 201)
    club.api("cas", "account/push", shared_service().subscription("threads"))
    club.api("dee", "invitations", {"game": "qwirkle", "players": ["dee", "cas"]}, 201)
    duel = club.new_game(["greedy", "cas"], "kwantum")
    club.add("eve")
    ((eve,),) = club.query("SELECT id FROM member WHERE name = 'eve'")
    club.api(
        "ann",
        f"desk/members/{eve}/erase",
        {"confirm": "eve", "games": "resign", "reason": "Asked."},
    )
    return {
        "bots": lambda: club.game(duel)["turn"] > 1,
        "scheduler": lambda: club.game(timed)["ending"],
        "backups": lambda: list(club.path.glob("backups/daily-*.db")),
        "pruner": lambda: not (club.path / OLD_MAIL).exists(),
        "push": lambda: any(push.path == "/threads" for push in shared_service().pushes),
        "sweeper": lambda: not club.query("SELECT 1 FROM note WHERE name = 'sweep since'"),
    }


def test_no_race_is_found_while_every_worker_and_the_main_routes_are_busy(folder, sink, tmp_path):
    club = folder
    club.add_usual_members()
    (club.path / OLD_MAIL).parent.mkdir(parents=True, exist_ok=True)
    (club.path / OLD_MAIL).touch()
    os.utime(club.path / OLD_MAIL, (0, 0))
    club.send_to(sink)
    shared_service().allow_in(club)
    with MailServers() as servers:
        mailbox = dict(imap=servers.url("imaps"), imap_user="box", imap_password=PASSWORD)
        mailbox |= dict(imap_every="1s", ca_file=servers.ca_file)
        club.settings |= {f"mail.{key}": value for key, value in mailbox.items()}
        club.settings["limits.per_minute"] = 1000000  # counted, but never reached
        club.start()
        game = club.new_game()
        readers = [reading(name, game) for name in ("ann", "bob", "bob")]
        players = [habits.by_api, habits.by_api_in_haste, habits.by_webhook, by_imap(servers)]
        with Load(club, readers + players, pause=0.2) as load:
            workers = start_the_other_workers(club)
            for name, has_worked in workers.items():
                load.wait_until(has_worked, name)
            load.wait_for_rounds(3)
        club.settle()
        club.daemon.terminate()
        club.daemon.wait(100)
    assert not races(tmp_path), races(tmp_path)
    present = {path.stem for path in TESTS.parent.glob("daemon/workers/*.c")}
    assert present == {"outbox", "poller", *workers}, "give the new worker a job in this test"
