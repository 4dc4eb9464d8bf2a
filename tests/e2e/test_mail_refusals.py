"""Outgoing mail that is refused, bounces or meets the daily limit."""

import contextlib
from datetime import datetime

import pytest

from letters import bounce_of, link_in, matches, reply_to
from simulated_faults import FAULTS, YEAR, jump, smtp
from simulated_members import DAY, HOUR, MINUTE
from simulated_world import STEP, World
from web import fetch

OURS = {name: fault for name, fault in FAULTS["smtp"].items() if "full mailbox" not in name} | {
    "our own mailbox is full": smtp("body", "554 5.2.2 mailbox full"),
    "no reason": smtp("RCPT", "550 no"),
    "sender refused": smtp("MAIL", "550 5.1.1 User unknown"),
    "bounces after a server gave up": smtp("bounce", lambda mail: "4.4.7"),
}


@pytest.fixture
def world(folder):
    folder.add_usual_members()
    with contextlib.ExitStack() as stack:
        yield World(folder, stack)


def start(world, clock="move=1h"):
    """A game with bob on turn."""
    if not world.club.daemon:
        world.machine.start_daemon()
    plan = {"game": "kwantum", "players": ["bob", "cas"], "clock": clock}
    game = world.club.api("ann", "games", plan, 201)
    world.wait(2)
    return game


def mails(world, **wanted):
    return [mail for mail in world.mails if matches(mail, **wanted)]


def desk(world):
    return world.club.api("ann", "desk/mail")


def health(world):
    answer = fetch("GET", f"{world.club.url}/health")
    return answer.status, answer.json["mail_out"]


def time_left(world, game):
    return datetime.fromisoformat(world.club.game(game)["deadline"]).timestamp() - world.now()


def await_turn_mail(world, game, count=1):
    world.run_until(lambda: len(mails(world, kind="turn", game=game["id"])) == count, days=2)
    return mails(world, kind="turn", game=game["id"])[count - 1]


def wait_in_steps(world, seconds):
    for _ in range(seconds // 10):
        world.wait(10)


@pytest.mark.parametrize("fault", OURS)
def test_a_refusal_that_is_ours_pauses_nobody_and_costs_no_time(world, fault):
    club = world.club
    with OURS[fault](world):
        game = start(world)
        world.wait(2 * HOUR)
        world.run_until(lambda: health(world) == (503, "stuck"), days=0.1)
        assert health(world) == (503, "stuck")
        assert club.api("ann", "desk")["stuck"] and desk(world)["last_trouble"]
    mail = await_turn_mail(world, game)
    assert time_left(world, game) == pytest.approx(HOUR, abs=MINUTE)
    assert not desk(world)["paused"] and not desk(world)["failures"]
    assert "Jouw beurt" in club.browser().get(link_in(mail, "key=")).text
    world.imap.add(bytes(reply_to(mail, club.legal(game)[0])))
    world.wait(2 * MINUTE)
    assert club.game(game)["turn"] == 2


@pytest.mark.parametrize("fault", ["daily limit", "rate limit", "wrong SMTP password"])
def test_a_short_fault_shows_at_once_and_is_over_within_a_minute(world, fault):
    with OURS[fault](world):
        game = start(world)
        assert health(world) == (200, "retrying")
        assert "stands still" in world.club.browser("ann").get(f"/games/{game['id']}").text
    wait_in_steps(world, 40)
    assert len(world.mails) == 2 and health(world) == (200, "ok")


def test_a_refused_login_is_tried_at_most_four_times_in_ten_minutes(world):
    tries = []
    with OURS["wrong SMTP password"](world):
        for _ in range(8):
            start(world)
            for _ in range(15):
                world.wait(10)
                tries += [world.now()] * (world.smtp.failures - len(tries))
    assert len(tries) >= 6
    assert all(fifth - first > 10 * MINUTE for first, fifth in zip(tries, tries[4:]))


def test_one_refused_address_holds_up_no_other(folder, sink):
    folder.add_usual_members()
    folder.send_to(sink)
    sink.refusals["bob@club.test"] = "554 5.7.1 Client host rejected: on a block list"
    folder.start()
    for _ in range(5):
        folder.api("ann", "games", {"game": "kwantum", "players": ["bob", "ann"]}, 201)
    folder.mail(5, to="ann", kind="started")
    shown = folder.api("ann", "desk/mail")
    assert shown["delayed"] == 5 and not shown["down_since"]


def test_a_late_bounce_gives_the_time_back_and_the_turn_is_mailed_again(world):
    game = start(world, "move=3h")
    world.wait(HOUR)
    world.imap.add(bounce_of(await_turn_mail(world, game), status="5.7.23"))
    await_turn_mail(world, game, 2)
    assert time_left(world, game) == pytest.approx(3 * HOUR, abs=MINUTE)


def test_a_welcome_that_bounced_comes_again_with_a_link_that_signs_in(world):
    world.machine.start_daemon()
    with OURS["bounces for SPF"](world):
        world.club.api("ann", "desk/members", {"name": "eve", "email": "eve@club.test"}, 201)
        world.wait(5)
    assert not world.mails
    world.wait(2 * STEP)
    browser = world.club.browser()
    browser.submit(browser.get(link_in(mails(world, kind="welcome")[0], "/sign-in")), "/sign-in")
    assert "eve@club.test" in browser.get("/account").body.decode()


@pytest.mark.parametrize(
    "full", [smtp("RCPT", "552 5.2.2 Mailbox is full"), smtp("bounce", lambda mail: "5.2.2")]
)
def test_a_full_mailbox_is_tried_again_and_neither_pauses_nor_stops_the_clock(world, full):
    with full(world):
        game = start(world, "move=9h")
        deadline = world.now() + time_left(world, game)
        world.wait(HOUR)
        assert health(world) == (200, "ok") and not world.mails
    await_turn_mail(world, game)
    assert world.now() + time_left(world, game) == pytest.approx(deadline, abs=MINUTE)
    assert not desk(world)["paused"]


@pytest.mark.parametrize(
    "language, words", [("en", "at most 14 days a turn"), ("nl", "hooguit 14 dagen per beurt")]
)
def test_the_desk_says_that_a_mail_keeps_bouncing(world, language, words):
    world.club.add("eve", "--organiser", "--language", language)
    with smtp("bounce", lambda mail: "5.0.0")(world):
        start(world)
        world.wait(HOUR)
        cards = world.club.browser("eve").get("/desk/mail").soup.select("li.card")
    assert any(words in card.text and "bob@club.test" in card.text for card in cards), cards


def test_an_unknown_address_is_paused_and_its_clock_runs(world):
    with smtp("RCPT", "550 5.1.1 User unknown")(world):
        game = start(world)
    assert {pause["address"] for pause in desk(world)["paused"]} >= {"bob@club.test"}
    assert health(world) == (200, "ok")
    world.wait(HOUR + 2 * STEP)
    assert world.club.game(game)["ending"] == "timeout"


@pytest.mark.parametrize("seconds", [YEAR, -YEAR])
@pytest.mark.parametrize("fault", ["SMTP dead", "local error"])
def test_mail_that_failed_while_the_system_clock_was_wrong_goes_out(world, fault, seconds):
    with OURS[fault](world):
        start(world)
        with jump(seconds)(world):
            world.wait(10)
    wait_in_steps(world, MINUTE)
    assert len(world.mails) == 2


def test_the_daily_limit_goes_to_turns_and_sign_ins_and_a_turn_that_waits_keeps_its_time(world):
    club = world.club
    club.settings["mail.daily_limit"] = 20
    games = [start(world, "none") for _ in range(11)] + [start(world)]
    visitor = club.browser()
    visitor.submit(visitor.get("/sign-in"), email="bob@club.test")
    world.wait(5)
    kinds = [mail["X-Turnpost-Kind"] for mail in world.mails]
    assert kinds == 7 * ["turn", "started"] + 5 * ["turn"] + ["sign-in"]

    late = start(world)
    assert "20 of the daily limit of 20" in club.browser("ann").get("/desk/mail").text
    assert health(world) == (200, "retrying")
    world.wait(DAY - HOUR)
    assert len(world.mails) == 20
    await_turn_mail(world, late)
    assert time_left(world, late) == pytest.approx(HOUR, abs=MINUTE)
    assert club.game(games[-1])["ending"] == "timeout"
    assert len(mails(world, kind="started")) == 13
