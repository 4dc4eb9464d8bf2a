"""Nobody loses a game when the club's mailbox, disk, write lock or system clock fails."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from club import WEBHOOK, seed
from letters import matches, reply_to, text_of
from mailservers import wait_until
from simulated_faults import FAULTS, YEAR, held_lock
from simulated_members import DAY, HOUR, MINUTE, deadline_in
from simulated_world import STEP, World
from web import fetch

MOVE = "lay Y3 M50 north"


@pytest.fixture
def world(folder):
    folder.add_usual_members()
    with contextlib.ExitStack() as stack:
        yield World(folder, stack)


@pytest.fixture
def by_webhook(world):
    for key in "mail.imap", "mail.imap_user", "mail.imap_password":
        del world.club.settings[key]
    return world


def start(world, clock="move=2h", players=("ann", "bob")):
    """Returns a new game and its first turn mail."""
    if not world.club.daemon:
        world.machine.start_daemon()
    plan = {"game": "kwantum", "players": players, "clock": clock, "options": {"seed": seed(1)}}
    game = world.club.api("ann", "games", plan, 201)
    world.wait(5)
    return game, next(mail for mail in world.mails if matches(mail, kind="turn", game=game["id"]))


def health(world):
    return fetch("GET", f"{world.club.url}/health")


def deadline(world, game):
    return datetime.fromisoformat(world.club.game(game)["deadline"]).timestamp()


def stops(world):
    return [stop["kind"] for stop in world.club.api("ann", "time")["downtime"]]


def test_a_reply_that_the_mailbox_refuses_for_hours_is_played_and_the_clocks_stand(world):
    game, mail = start(world)
    silent, _ = start(world)
    with FAULTS["imap"]["fetch unavailable"](world):
        world.imap.add(bytes(reply_to(mail, MOVE)))
        world.wait(5 * HOUR)
        assert world.imap.failures > 20
        assert health(world).json["mail_in"] == "stuck"
        assert "UNAVAILABLE" in world.club.browser("ann").get("/desk/mail").text
    world.wait(2 * MINUTE)
    assert world.club.game(game)["turn"] == 2
    assert health(world).status == 200
    assert stops(world) == ["mailbox"]
    assert deadline(world, silent) - world.now() == pytest.approx(2 * HOUR, abs=2 * STEP)
    world.wait(2 * HOUR + 2 * STEP)
    assert world.club.game(silent)["ending"] == "timeout"


def test_one_refused_message_holds_up_no_other_and_is_tried_again_after_a_restart(world):
    (first, first_mail), (second, second_mail) = start(world), start(world)
    world.imap.damaged = {1}
    for mail in first_mail, second_mail:
        world.imap.add(bytes(reply_to(mail, MOVE)))
    world.wait(HOUR)
    assert [world.club.game(game)["turn"] for game in (first, second)] == [1, 2]
    world.club.stop()
    world.imap.damaged = set()
    world.machine.start_daemon()
    world.wait(2 * MINUTE)
    assert [world.club.game(game)["turn"] for game in (first, second)] == [2, 2]


def test_a_message_that_never_comes_stops_the_clocks_for_a_week_at_most(world):
    game, mail = start(world)
    world.imap.damaged = {1}
    world.imap.add(b"Subject: damaged\r\n\r\n")
    world.wait(7 * DAY - HOUR)
    assert not world.club.game(game)["ending"]
    world.wait(4 * HOUR)
    assert world.club.game(game)["ending"] == "timeout"


def test_a_refused_imap_login_is_tried_at_most_four_times_in_ten_minutes(world):
    world.club.settings["mail.imap_every"] = "10s"
    start(world)
    with FAULTS["imap"]["wrong IMAP password"](world):
        for _ in range(59):
            world.wait(10)
        assert 2 <= world.imap.failures <= 4
    world.wait(5 * MINUTE)
    assert not world.club.api("ann", "desk/mail")["imap"]["trouble"]


def test_a_full_disk_stops_the_clocks_until_the_provider_has_tried_again(by_webhook):
    world = by_webhook
    game, mail = start(world)
    for _ in range(300):  # the write-ahead log grows, and keeps its size when it is used again
        health(world)
    world.club.query("PRAGMA wal_checkpoint(RESTART)")
    reply = bytes(reply_to(mail, MOVE))
    with FAULTS["machine"]["disk full"](world):
        assert fetch("POST", f"{world.club.url}/inbound/raw", reply, WEBHOOK).status == 503
        world.wait(3 * HOUR)
        assert health(world).json["database"] == "cannot write"
        assert stops(world) == ["storage"], "the database itself still takes writes"
    world.wait(4 * HOUR)
    assert world.club.deliver(reply) == "played"
    assert health(world).status == 200


def test_after_an_outage_the_clocks_wait_for_the_providers_next_try(by_webhook):
    world = by_webhook
    game, mail = start(world)
    world.wait(2 * HOUR - 5 * MINUTE)
    world.club.stop()
    world.wait(3 * HOUR)
    world.machine.start_daemon()
    world.wait(2 * HOUR)
    assert world.club.reply(mail, MOVE) == "played"


def test_a_held_write_lock_is_answered_with_503_and_costs_no_time(by_webhook):
    world = by_webhook
    game, _ = start(world)
    move = {"turn": 1, "move": MOVE}
    world.club.token("ann")
    with held_lock(world.club):
        world.wait(3 * HOUR)
        assert health(world).status == 503
        refusal = world.club.api("ann", f"games/{game['id']}/moves", move, 503)
        assert "cannot_store" in str(refusal)
    world.wait(MINUTE)
    assert world.club.api("ann", f"games/{game['id']}/moves", move)["turn"] == 2


def test_a_delivery_that_waits_for_the_write_lock_counts_from_when_it_arrived(by_webhook):
    world = by_webhook
    game, mail = start(world)
    world.club.stop()
    world.club.query("DELETE FROM note WHERE name = 'heartbeat'")  # so that no outage is credited
    with ThreadPoolExecutor() as pool:
        with held_lock(world.club):
            delivery = pool.submit(world.machine.run, "deliver", input=str(reply_to(mail, MOVE)))
            wait_until(lambda: world.machine.controls.failures, "a wait for the lock")
            world.machine.skip(3 * HOUR)
        delivery.result()
    assert world.club.query("SELECT outcome FROM inbound") == [("played",)]


@pytest.mark.parametrize("jump", [YEAR, -YEAR, 3 * HOUR])
def test_a_short_jump_of_the_system_clock_harms_nothing(by_webhook, jump):
    world = by_webhook
    game, mail = start(world, "move=3d")
    plan = {"game": "qwirkle", "players": ["cas", "dee"]}
    invitation = world.club.api("cas", "invitations", plan, 201)
    world.machine.controls.jump = jump
    world.wait(MINUTE)
    world.machine.run("deliver", input=reply_to(mail, MOVE).as_string())
    world.wait(MINUTE)
    world.machine.controls.jump = 0
    turn = next(mail for mail in world.mails if matches(mail, kind="turn", turn=2))
    assert deadline_in(turn, world.now()) - world.now() == pytest.approx(3 * DAY, abs=5 * MINUTE)
    assert deadline(world, game) - world.now() == pytest.approx(3 * DAY, abs=5 * MINUTE)
    assert world.club.api("cas", f"invitations/{invitation['id']}") == invitation
    assert stops(world) == []


def test_a_system_clock_that_was_wrong_for_days_stops_no_mail_once_it_is_right(by_webhook):
    world = by_webhook
    world.machine.controls.jump = YEAR
    world.machine.start_daemon()
    world.club.api("bob", "account/mail", {"habit": "digest"})
    game, _ = start(world, "move=9d")
    world.club.play(game, MOVE)
    world.machine.controls.jump = 0
    world.wait(DAY + HOUR)
    digest = next(mail for mail in world.mails if matches(mail, to="bob", kind="digest"))
    assert "ann" in text_of(digest)
    assert 7 * DAY < deadline(world, game) - world.now() < 10 * DAY
