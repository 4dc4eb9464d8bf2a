"""A request that is sent twice is carried out once."""

import json
import re
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import pytest

from club import Club
from mailservers import wait_until
from route_table import OK, ROWS
from scene import Scene
from tour import demo_of
from walk import FORM, Walk
from web import Browser, fetch, form_values

TEMPLATES = Path(__file__).resolve().parents[2] / "templates"
# The first request ends the asker's session or token, so the second is not let in.
SIGNS_OUT = "/sign-out", "/account/erase", "/api/account/erase"
# These have a guard of their own, and the second answer says that there was nothing to do.
SAY_SO = ("/desk/backups",)
OFFER = {"game": "kwantum"}


def gist(answer):
    return answer.status, answer.headers["Location"], answer.headers["Set-Cookie"], answer.keyless


def faults_of_twice(walk, row):
    asker = [name for name, outcome in row.expected.items() if outcome == OK][-1]
    if row.remark == "paused":
        walk.scene.api("organiser", "time/pause", {"reason": "to resume"})
    _, request = walk.request(row, asker, once=str(uuid.uuid4()))
    first = fetch(*request)
    walk.tables.settle()
    before = walk.tables.read()
    second = fetch(*request)
    walk.tables.settle()
    after = walk.tables.read()
    walk.tables.restore()
    # The workers may still be busy with what the first request asked of them.
    changed = [name for name in after if after[name] != before[name] and name != "review"]
    if first.status != row.success:
        yield f"the first got {first.status}"
    if changed:
        yield f"the second changed {changed}"
    if row.path in SIGNS_OUT:
        same = second.status == 401
    elif row.policy == "webhooks" or row.path in SAY_SO:
        same = second.status == first.status
    else:
        same = gist(second) == gist(first)
    if not same:
        yield f"the second got {gist(second)[:2]}, which differs from the first"


def test_every_post_route_sent_twice_has_one_effect_and_one_answer(binary, tmp_path):
    rows = [row for row in ROWS if row.method == "POST" and OK in row.expected.values()]
    assert len(rows) > 130
    with Club(binary, tmp_path / "club") as club:
        walk = Walk(Scene(club))
        faults = [f"{row}: {fault}" for row in rows for fault in faults_of_twice(walk, row)]
    assert not faults, "\n".join(faults)


def test_every_form_that_stores_something_carries_a_key():
    stores_nothing = {"other-language.html", "club.html"}
    uses_up_its_link = {"test.html"}
    forms = [
        (path.name, form)
        for path in TEMPLATES.rglob("*.html")
        for form in re.findall(r'<form [^>]*method="post".*?</form>', path.read_text(), re.S)
    ]

    def has_key(text):
        parts = re.findall(r"{{> (\S+?)}}", text)
        return 'name="once"' in text or any(has_key((TEMPLATES / p).read_text()) for p in parts)

    assert {name for name, form in forms if not has_key(form)} == stores_nothing | uses_up_its_link


def post(club, name, path, body, key):
    headers = {"Authorization": f"Bearer {club.token(name)}", "Idempotency-Key": key}
    return fetch("POST", f"{club.url}/api/{path}", json.dumps(body), headers)


def count(club, table):
    return club.query(f"SELECT count(*) FROM {table}")[0][0]


def test_requests_at_the_same_moment_make_one_offer(club):
    club.token("cas")
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: post(club, "cas", "offers", OFFER, "k"), range(8)))
    assert {(one.status, one.json["id"]) for one in answers} == {(201, 1)}
    assert count(club, "invitation") == 1


def test_the_first_answer_outlasts_later_changes_and_a_crash(club):
    first = post(club, "cas", "offers", OFFER, "k")
    assert club.api("dee", "invitations/1/accept", {}) != first.json
    club.crash_and_restart()
    assert gist(post(club, "cas", "offers", OFFER, "k")) == gist(first)
    club.query("UPDATE request_key SET answer = NULL")  # as after a crash between the two commits
    assert post(club, "cas", "offers", OFFER, "k").json["id"] == 1
    assert count(club, "invitation") == 1


def test_a_key_is_for_one_request_of_one_member(club):
    assert post(club, "cas", "offers", {"game": "chess"}, "k").status >= 400
    assert post(club, "cas", "offers", OFFER, "k").status == 201
    for path, body in ("offers", {"game": "qwirkle"}), ("offers?a=1", OFFER), ("leave/back", {}):
        refused = post(club, "cas", path, body, "k")
        assert (refused.status, refused.json["error"]) == (422, "repeat.key_used")
    assert post(club, "cas", "offers", OFFER, "k" * 256).json["error"] == "repeat.bad_key"
    assert post(club, "dee", "offers", OFFER, "k").json["id"] == 2
    assert [club.api("bob", "offers", OFFER, 201)["id"] for _ in range(2)] == [3, 4]


def test_a_key_lasts_a_day(club):
    post(club, "cas", "offers", OFFER, "k")
    [(due,)] = club.query("SELECT due FROM timer WHERE kind = 'request_keys'")
    assert due == pytest.approx(time.time() + 86400, abs=60)
    club.query("UPDATE request_key SET created = created - 86300")
    assert post(club, "cas", "offers", OFFER, "k").json["id"] == 1
    club.query("UPDATE request_key SET created = created - 100")
    assert post(club, "cas", "offers", OFFER, "k").json["id"] == 2
    club.query("UPDATE request_key SET created = created - 86400")
    post(club, "cas", "offers", OFFER, "young")
    club.query("UPDATE timer SET due = 1 WHERE kind = 'request_keys'")
    wait_until(lambda: count(club, "request_key") == 1, "the old key to go")
    assert club.query("SELECT 1 FROM timer WHERE kind = 'request_keys' AND due > unixepoch()")


def test_a_new_token_is_shown_again_but_neither_it_nor_the_key_is_stored(club):
    key = str(uuid.uuid4())
    token, again = (post(club, "cas", "account/tokens", {}, key).json["token"] for _ in range(2))
    assert token == again
    stored = b"".join(path.read_bytes() for path in club.path.glob("turnpost.db*"))
    assert token.encode() not in stored and key.encode() not in stored
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
    assert fetch("POST", f"{club.url}/api/account/tokens", "{}", headers).status == 422


def test_an_erasure_takes_the_members_keys_and_all_kept_answers(club):
    invitation = OFFER | {"players": ["cas", "dee"]}
    post(club, "cas", "invitations", invitation, "k")
    post(club, "dee", "offers", OFFER, "k")
    assert len(club.api("dee", "account/data")["request_keys"]) == 1
    post(club, "dee", "account/erase", {"confirm": "dee"}, "last")
    assert club.query("SELECT member, outcome, answer FROM request_key") == [(3, None, None)]
    repeat = post(club, "cas", "invitations", invitation, "k")
    assert (repeat.status, repeat.json["error"]) == (409, "repeat.answer_gone")


def test_a_form_sent_again_with_other_answers_is_refused_and_keeps_them(club):
    game, cas = club.new_game(["cas", "dee"]), club.browser("cas")
    path = f"/games/{game['id']}"
    values = dict(form_values(cas.get(path).soup.select_one("form[action*='/chat']")))
    assert cas.post(f"{path}/chat", values | {"text": "Good luck"}).status == 200
    refused = cas.post(f"{path}/chat", values | {"text": "You too"})
    assert refused.status == 422 and "already sent this form" in refused.text
    assert cas.submit(refused, "/chat").status == 200
    assert club.query("SELECT text FROM chat") == [("Good luck",), ("You too",)]
    # Another form of the first page is another request.
    assert cas.post(f"{path}/note", values | {"note": "Keep the star"}).status == 200


def test_the_second_tap_on_a_sign_in_link_signs_in(club):
    link = club.run("login", "cas").stdout.strip()
    sent = urlencode(form_values(club.browser().get(link).soup.select_one("main form")))
    first, second = (fetch("POST", link, sent, FORM) for _ in range(2))
    assert first.headers["Set-Cookie"] and gist(first) == gist(second)
    assert fetch("POST", link, "once=another", FORM).status == 403


def test_two_taps_on_a_slow_link_make_one_offer(phone, club):
    phone.visit(club, "cas", "/offers/new?game=kwantum")
    slow = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    phone.command("Network.enable")
    phone.command("Network.emulateNetworkConditions", latency=700, **slow)
    try:
        phone.run(
            """const button = document.querySelector("main button.primary");
            for (const delay of [0, 250]) setTimeout(() => button.click(), delay);"""
        )
        wait_until(lambda: "/offers/new" not in phone.driver.current_url, "the next page")
    finally:
        phone.command("Network.emulateNetworkConditions", latency=0, **slow)
    assert club.log().count("POST /offers/new 303") == 2
    assert count(club, "invitation") == 1 and not phone.boxes(".notice.bad")


def test_the_demo_signs_in_and_takes_a_reply_once(binary):
    with demo_of(binary) as demo:
        signing = "POST", f"{demo}/demo", "name=Ada&once=k", FORM
        assert gist(fetch(*signing)) == gist(fetch(*signing))
        ada = Browser(demo)
        ada.post("/demo", {"name": "Ada"})
        links = ada.get("/demo/mailbox").soup.select("main a[href^='/demo/mailbox/']")
        letter = next(link["href"] for link in links if "your turn" in link.text.lower())
        before = len(ada.get("/account/data").json["mail_received"])
        for _ in range(2):
            assert ada.post(letter, {"text": "help", "once": "k"}).status == 200
        assert len(ada.get("/account/data").json["mail_received"]) == before + 1
