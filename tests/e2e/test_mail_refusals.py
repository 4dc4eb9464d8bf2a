"""Outgoing mail that is refused, bounces or meets the daily limit. The replies are real hosts'."""

import asyncio
import time

import pytest

from letters import bounce_of, link_in, text_of
from mailservers import wait_until
from web import fetch

DAY = 86400
PLAN = {"game": "kwantum", "players": ["bob", "ann"], "clock": "move=1d"}


@pytest.fixture
def club(folder, sink):
    folder.add_usual_members()
    folder.send_to(sink)
    folder.settings["limits.per_minute"] = 0
    return folder


def refuse(sink, command, reply):
    sink.hooks[command] = lambda server: asyncio.sleep(0, reply)


def desk(club):
    return club.api("ann", "desk/mail")


def health(club):
    answer = fetch("GET", f"{club.url}/health")
    return answer.status, answer.json["mail_out"]


def start_game(club):
    game = club.api("ann", "games", PLAN, 201)
    assert game["on_turn"] == "bob"
    return game


def await_refusal(club, kind="turn"):
    refused = "SELECT due - unixepoch() FROM mail WHERE kind = ? AND refusals AND state = 'owed'"
    return wait_until(lambda: club.query(refused, kind), "a refusal")[0][0]


def go_back(club, seconds):
    """As if all that has happened was so much longer ago."""
    club.stop()
    club.query("UPDATE clock SET since = since - ?", seconds)
    club.query("UPDATE timer SET due = due - ? WHERE kind = 'clock'", seconds)
    club.query("UPDATE mail_count SET minute = minute - ? / 60", seconds)
    club.query(
        "UPDATE mail SET created = created - ?1, due = due - ?1, delayed_from = delayed_from - ?1",
        seconds,
    )
    club.start()


def assert_clock_stood(club, game):
    """Bob has all of his day, and it runs again."""
    club.settle()
    tomorrow = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + DAY - 600))
    assert club.game(game)["deadline"] > tomorrow
    assert "stands still" not in club.browser("ann").get(f"/games/{game['id']}").text
    assert not desk(club)["paused"] and not desk(club)["failures"]


@pytest.mark.parametrize(
    "command, reply",
    [
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("RCPT", "550 5.4.6 Sender hourly quota exceeded"),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"),
        ("DATA", "552 Relay quota exceeded"),
        ("DATA", "554 5.7.1 This account is blocked"),
        ("DATA", "554 5.2.2 mailbox full"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "451 4.7.1 Rate limit exceeded"),
        ("DATA", "451 4.3.0 Temporary server error"),
        ("DATA", "454 Throttling failure: Maximum sending rate exceeded"),
        ("RCPT", "550 no"),
    ],
)
def test_a_refusal_that_is_ours_pauses_nobody_and_stops_the_clock(club, sink, command, reply):
    refuse(sink, command, reply)
    club.start()
    game = start_game(club)
    assert await_refusal(club) <= 60
    assert health(club) == (200, "retrying") and club.api("ann", "desk")["stuck"]
    assert reply in desk(club)["last_trouble"]

    go_back(club, 9 * DAY)
    assert health(club) == (503, "stuck")
    assert "stands still" in club.browser("ann").get(f"/games/{game['id']}").text
    sink.hooks.clear()
    go_back(club, 3600)
    club.turn_mail(game)
    assert_clock_stood(club, game)
    assert health(club) == (200, "ok")


def test_one_refused_address_holds_up_no_other_and_is_tried_again_unasked(club, sink):
    sink.refusals["bob@club.test"] = "554 5.7.1 Client host rejected: on a block list"
    club.start()
    games = [start_game(club) for _ in range(5)]
    club.mail(5, to="ann", kind="started")
    assert not desk(club)["down_since"]
    sink.refusals.clear()
    for game in games:
        club.turn_mail(game)


@pytest.mark.parametrize("status", ["5.7.23", "5.7.1", "4.4.7", "5.0.0"])
def test_a_bounce_that_is_ours_gives_the_time_back_and_mails_the_turn_again(club, status):
    club.start()
    game = start_game(club)
    first = club.turn_mail(game)
    club.settle()
    go_back(club, DAY - 3600)
    assert club.deliver(bounce_of(first, status=status)) == "bounce"
    assert await_refusal(club) <= 60 and status in desk(club)["last_trouble"]
    assert health(club) == (503, "stuck")
    go_back(club, 2 * DAY)
    again = club.mail(2, to="bob", kind="turn")
    assert_clock_stood(club, game)
    assert "Jouw beurt" in club.browser().get(link_in(again, "key=")).text
    assert club.reply(again, club.legal(game)[0]) == "played"


def test_a_welcome_that_bounced_comes_again_with_a_link_that_signs_in(club):
    club.start()
    club.api("ann", "desk/members", {"name": "eve", "email": "eve@club.test"}, 201)
    first = club.mail(to="eve", kind="welcome")
    club.settle()
    club.deliver(bounce_of(first, status="5.7.23"))
    go_back(club, 60)
    browser = club.browser()
    link = link_in(club.mail(2, to="eve", kind="welcome"), "/sign-in")
    browser.submit(browser.get(link), "/sign-in")
    assert "eve@club.test" in browser.get("/account").body.decode()


@pytest.mark.parametrize("bounces", [False, True])
def test_a_full_mailbox_is_tried_again_and_neither_pauses_nor_stops_the_clock(club, sink, bounces):
    if not bounces:
        sink.refusals["bob@club.test"] = "552 5.2.2 Mailbox is full"
    club.start()
    game = start_game(club)
    if bounces:
        club.deliver(bounce_of(club.turn_mail(game), status="5.2.2"))
    assert await_refusal(club) <= 60
    assert health(club) == (200, "ok")
    sink.refusals.clear()
    go_back(club, 3600)
    club.mail(1 + bounces, to="bob", kind="turn")
    assert club.game(game)["deadline"] < game["deadline"] and not desk(club)["paused"]


def test_an_unknown_address_is_paused_and_its_clock_runs(club, sink):
    sink.refusals["bob@club.test"] = "550 5.1.1 <bob@club.test>: User unknown"
    club.start()
    game = start_game(club)
    assert "5.1.1" in text_of(club.mail(to="ann", kind="bounced"))
    assert [pause["address"] for pause in desk(club)["paused"]] == ["bob@club.test"]
    assert health(club) == (200, "ok")
    go_back(club, 2 * DAY)
    club.mail(to="ann", kind="result", game=game["id"])


def test_mail_that_was_put_off_while_the_time_was_a_year_ahead_goes_out(club, sink):
    refuse(sink, "DATA", "451 4.3.0 later")
    club.start()
    game = start_game(club)
    await_refusal(club)
    club.stop()
    sink.hooks.clear()
    club.query("UPDATE mail SET due = due + ?", 365 * DAY)
    club.start()
    club.turn_mail(game)


def test_the_daily_limit_goes_to_turns_and_sign_ins_and_a_turn_that_waits_keeps_its_time(club):
    club.settings["mail.daily_limit"] = 20
    minute = int(time.time()) // 60 - 30
    club.query("INSERT INTO mail_count VALUES (? % 2048, ?, 17)", minute, minute)
    club.start()
    games = [start_game(club) for _ in range(3)]
    wait_until(lambda: desk(club)["delayed"], "a turn that waits")
    visitor = club.browser()
    visitor.submit(visitor.get("/sign-in"), email="bob@club.test")
    wait_until(lambda: desk(club)["daily_limit"] == {"limit": 20, "used": 20}, "the last mail")
    assert [mail["X-Turnpost-Kind"] for mail in club.mails()] == ["turn", "turn", "sign-in"]
    assert "20 of the daily limit of 20" in club.browser("ann").get("/desk/mail").text
    assert health(club) == (200, "retrying")

    go_back(club, DAY + 120)
    club.turn_mail(games[2])
    club.mail(3, kind="started")
    club.mail(2, to="ann", kind="result")
    assert club.game(games[2])["deadline"] and not club.game(games[0])["deadline"]
