"""Clocks and leave in the real daemon: pages, mail and the API."""

import subprocess
import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from club import seed
from letters import link_in, reply_to, text_of
from mailservers import Port, wait_until

DAY = timedelta(days=1)


def start(club, clock, game="kwantum", players=("ann", "bob"), **options):
    plan = {"game": game, "players": players, "clock": clock, "options": options}
    return club.api("ann", "games", plan, 201)


def deadline(game):
    return datetime.fromisoformat(game["deadline"].replace("Z", "+00:00"))


def ended(club, game):
    return wait_until(lambda: (now := club.game(game))["ending"] and now, "the game's end")


@pytest.mark.parametrize("kind, clock", [("qwirkle", "move=2s"), ("kwantum", "bank=2s+1s")])
def test_a_clock_of_seconds_times_out_and_a_late_move_is_refused(club, kind, clock):
    # It may be over by the time that its start is answered, so the seed says that Ann opens.
    game = start(club, clock, kind, seed=seed(1))
    over = ended(club, game)
    assert club.query("SELECT ended > started + 2 FROM game") == [(True,)]
    assert (over["ending"], over["deadline"], over["winners"]) == ("timeout", None, ["bob"])
    club.api("ann", f"games/{game['id']}/moves", {"turn": 1, "move": "1"}, 409)
    assert "ran out of time" in text_of(club.mail(to="ann", kind="result"))


def age(club, seconds):
    """As if the turns had begun so much earlier."""
    club.query("UPDATE clock SET since = since - ?", seconds)
    club.query("UPDATE timer SET due = due - ? WHERE kind = 'clock'", seconds)


def test_a_reminder_names_the_deadline_in_my_zone_and_takes_a_move(club):
    club.query("UPDATE member SET timezone = 'Asia/Tokyo' WHERE name = 'ann'")
    game = start(club, "move=3d")
    club.turn_mail(game)
    age(club, 50 * 3600)
    reminder = club.mail(to="ann", kind="reminder", game=game["id"])
    local = deadline(club.game(game)).astimezone(ZoneInfo("Asia/Tokyo"))
    shown = f"{local:%A} {local.day} {local:%B, %H:%M} JST"
    assert shown in " ".join(text_of(reminder).split())
    assert shown in club.browser("ann").get(f"/games/{game['id']}").text
    assert club.reply(reminder, club.legal(game)[0]) == "played"


def test_whoever_times_out_among_three_is_told_and_the_others_play_on(club):
    game = start(club, "move=1h", "qwirkle", ["ann", "cas", "dee"])
    age(club, 3700)
    assert "others play on" in text_of(club.mail(to=game["on_turn"], kind="timed-out"))
    after = club.game(game)
    assert after["status"] == "playing" and after["on_turn"] != game["on_turn"]


def test_deliver_and_a_restart_both_credit_an_outage(club):
    answered, waiting = start(club, "move=1h"), start(club, "move=1h")
    reply = reply_to(club.turn_mail(answered), club.legal(answered)[0])
    club.stop()
    age(club, 86400)
    club.query("UPDATE note SET value = CAST(value - 86400 AS TEXT) WHERE name = 'heartbeat'")
    subprocess.run([club.binary, "deliver", "--data", club.path], input=bytes(reply), check=True)
    club.start()
    [outage] = wait_until(lambda: club.api("ann", "time")["downtime"], "the outage")
    assert outage["kind"] == "outage"
    assert club.game(answered)["turn"] == 2
    assert deadline(club.game(waiting)).timestamp() > time.time() + 3500
    assert "The server was down" in club.browser("ann").get("/desk/time").text


def test_a_gift_from_a_mails_link_adds_three_days_once(club):
    game = start(club, "move=1d", players=["ann", "cas"])
    browser = club.browser()
    page = browser.get(link_in(club.mail(to="cas", kind="started"), "/games/"))
    given = browser.submit(page, "/gift")
    assert "You gave ann more time" in given.text and b"/gift" not in given.body
    assert deadline(club.game(game)) == deadline(game) + 3 * DAY
    again = club.api("cas", f"games/{game['id']}/gift", {"turn": 1}, 422)
    assert again["error"] == "clock.gift_given"
    assert "3 days more" in text_of(club.mail(to="ann", kind="more-time"))


def test_leave_is_taken_seen_and_ended_on_the_pages(club):
    game = start(club, "move=1d", players=["cas", "bob"])
    cas = club.browser("cas")
    refused = cas.submit(cas.get("/account/leave"), days=99)
    assert refused.status == 422 and "30 days of leave left" in refused.text
    assert refused.soup.select_one("#days")["value"] == "99"
    assert "Your leave is booked" in cas.submit(refused, days=14).text
    assert deadline(club.game(game)) == deadline(game) + 14 * DAY
    assert "cas heeft verlof tot" in club.browser("bob").get(f"/games/{game['id']}").text
    assert "Welcome back" in cas.submit(cas.get("/"), "/leave/back").text
    assert club.game(game)["away_until"] == [None, None]


def test_leave_is_booked_and_cancelled_by_the_api(club):
    first = date.today() + 9 * DAY
    [leave] = club.api("cas", "leave", {"from": str(first), "days": 2})["leave"]
    assert leave["ends"] == f"{first + 2 * DAY}T00:00:00Z"
    club.api("dee", f"leave/{leave['id']}/cancel", {}, 404)
    assert club.api("cas", f"leave/{leave['id']}/cancel", {})["days_left"] == 30
    club.api("cas", "leave", {"days": "3"}, 400)
    assert club.api("cas", "leave", {"days": 3})["away_until"]
    assert club.api("cas", "leave/back", {})["away_until"] is None


def test_the_desk_extends_grants_leave_and_pauses(club):
    game, ann = start(club, "move=1d", players=["cas", "dee"]), club.browser("ann")
    assert club.browser("cas").get("/desk/time").status == 403
    desk = ann.get("/desk/time")
    refused = ann.submit(desk, "/extend", amount=2, reason="<b>ill</b>")
    assert refused.soup.select_one("details[open] #extend-reason")["value"] == "<b>ill</b>"
    ann.submit(refused, "/extend", game=game["id"])
    ann.submit(desk, "/leave", member="cas", days=40, reason="ill")
    assert deadline(club.game(game)) == deadline(game) + 42 * DAY
    paused = ann.submit(desk, "/pause", reason="holidays")
    assert club.game(game)["deadline"] is None and "The club is paused" in ann.get("/").text
    assert "running again" in ann.submit(paused, "/resume", reason="over").text
    assert club.query("SELECT count(*) FROM journal WHERE reason != ''") == [(4,)]


def test_an_organisers_program_does_the_same(club):
    game = start(club, "move=1d", players=["cas", "dee"])
    club.api("cas", "time/pause", {"reason": "why"}, 403)
    club.api("ann", "time/extend", {"member": "cas", "time": "soon", "reason": "why"}, 422)
    club.api("ann", "time/extend", {"member": "cas", "time": "24h", "reason": "why"})
    club.api("ann", "time/leave", {"member": "cas", "days": 2, "reason": "why"})
    assert deadline(club.game(game)) == deadline(game) + 3 * DAY
    assert club.api("ann", "time/pause", {"reason": "why"})["paused_since"]
    assert club.api("ann", "time/resume", {"reason": "why"})["paused_since"] is None


def test_the_home_page_has_the_most_urgent_game_on_top(club):
    ann = club.browser("ann")
    assert ann.get("/").soup.select("main a[href='/rules']")
    never, week, hour = (start(club, clock)["id"] for clock in ("none", "move=7d", "move=1h"))
    lines = ann.get("/").soup.select(".waiting a")
    assert [line["href"] for line in lines] == [f"/games/{id}" for id in (hour, week, never)]
    assert ["Less than a day" in line.text for line in lines] == [True, False, False]


def test_a_public_clubs_visitor_may_browse_but_not_see_who_is_from_home(folder):
    folder.add_usual_members()
    folder.settings["club.public"] = "true"
    folder.start()
    game = start(folder, "move=1d")
    folder.api("bob", "leave", {"days": 3})
    assert folder.browser().get("/").soup.select("main a[href='/archive']")
    assert "on leave" not in folder.browser().get(f"/games/{game['id']}").text
    assert "bob is on leave" in folder.browser("cas").get(f"/games/{game['id']}").text


def test_a_clock_stands_still_while_our_mail_server_is_down(folder):
    folder.add_usual_members()
    dead = Port()
    folder.settings["mail.smtp"] = f"smtp://127.0.0.1:{dead.number}"
    folder.start()
    # A clock runs until the first mail fails, which may take longer than this one has.
    folder.browser().post("/sign-in", {"email": "cas@club.test"})
    wait_until(lambda: folder.api("ann", "desk/mail")["down_since"], "a mail to fail")
    game = start(folder, "move=2s")
    passed = deadline(game) + timedelta(seconds=3)
    wait_until(lambda: deadline(folder.game(game)) > passed, "the deadline to recede")
    folder.stop()
    dead.release()
    folder.query("DELETE FROM mail WHERE kind != 'turn'")  # any that goes first restarts the clock
    del folder.settings["mail.smtp"]
    folder.start()
    folder.turn_mail(game)
    assert ended(folder, game)["ending"] == "timeout"
