"""Club evenings: by API, by mail, and from one phone."""

import re

import pytest

import openapi
from letters import text_of
from tour import demo_of
from web import Browser

FOUR = ["ann", "bob", "cas", "dee"]


def call(club, name, path, body=None, expect=200):
    answer = club.api(name, path, body, None)
    assert answer.status == expect, answer.body
    route = "GET" if body is None else "POST", "/api/" + re.sub(r"\d+", "_", path)
    assert openapi.answer_faults(route, answer) == []
    return answer.json


def paired(club, format="swiss", present=FOUR, game="qwirkle", **more):
    call(club, "ann", "evenings", {"name": "Friday", "game": game, "format": format} | more, 201)
    return call(club, "ann", "evenings/1/pair", {"present": present})


def boards(evening):
    return evening["rounds"][0]["boards"]


def finish_round(club, evening):
    """The first seat wins, also in a replay."""
    while waiting := [board for board in boards(evening) if board["outcome"] == "waiting"]:
        body = {"board": waiting[0]["id"], "scores": [120, 98]}
        evening = call(club, "ann", f"evenings/{evening['id']}/results", body)
    return evening


@pytest.mark.parametrize("format, rounds", [("swiss", 2), ("round_robin", 5), ("knockout", 3)])
def test_each_format_takes_a_late_guest_and_is_played_to_its_end(club, format, rounds):
    paired(club, format)
    call(club, "ann", "evenings/1/unpair", {})
    evening = finish_round(club, call(club, "ann", "evenings/1/pair", {"guest": " Oma "}))
    while evening["open"]:
        evening = finish_round(club, call(club, "ann", "evenings/1/pair", {}))
    assert len(evening["rounds"]) == rounds and evening["winners"]
    assert {line["name"] for line in evening["standings"]} == {*FOUR, "Oma"}
    call(club, "ann", "evenings/1/pair", {}, 409)
    club.run("check")


def test_a_keizer_season_goes_on_with_whoever_turns_up(club):
    evening = finish_round(club, paired(club, "keizer", ["ann", "bob"]))
    assert [(line["name"], line["points"]) for line in evening["standings"]] == [
        ("ann", 5),
        ("bob", 2),
    ]
    call(club, "ann", "evenings/1/close", {})
    second = call(club, "ann", "evenings", {"tournament": 1}, 201)
    assert (second["number"], second["present"], second["rounds"]) == (2, [], [])
    assert call(club, "ann", "evenings", {"tournament": 1}, 201)["id"] == second["id"]
    call(club, "ann", "evenings/2/pair", {"present": ["cas"]}, 422)
    second = call(club, "ann", "evenings/2/pair", {"present": ["bob", "cas"], "guest": "Oma"})
    assert second["rounds"][0]["byes"] == ["Oma"] and second["rounds"][0]["round"] == 2
    call(club, "ann", "evenings/2/close", {}, 422)
    call(
        club,
        "ann",
        "evenings/1/results",
        {"board": boards(second)[0]["id"], "outcome": "draw"},
        404,
    )
    finish_round(club, second)
    assert call(club, "ann", "evenings/2/close", {"last": True})["winners"]
    assert len(call(club, "dee", "evenings/1")["rounds"]) == 1
    assert [past["id"] for past in call(club, "dee", "evenings")["past"]] == [2, 1]


def test_a_guest_comes_back_and_never_takes_a_members_name(club):
    paired(club, "keizer")
    call(club, "ann", "evenings/1/present", {"guest": "Oma"})
    for taken in "oma", "BOB":
        assert (
            "on the list already"
            in call(club, "ann", "evenings/1/present", {"guest": taken}, 422)["message"]
        )
    assert call(club, "ann", "evenings/1/present", {"present": [], "guest": "oma"})["present"] == [
        "Oma"
    ]
    assert club.query("SELECT count(*) FROM member") == [(5,)]


def test_players_enter_their_own_result_once_and_an_organiser_corrects_it(club):
    [board] = boards(paired(club, "keizer", ["cas", "dee"]))
    path, own = "evenings/1/results", {"scores": [120, 98]}
    call(club, "bob", path, own, 422)
    call(club, "bob", path, own | {"board": board["id"]}, 403)
    for bad in (
        {},
        {"scores": [1]},
        {"scores": ["1", 2]},
        {"scores": [1, 10**12]},
        {"outcome": "x"},
    ):
        call(club, "cas", path, bad, 422)
    for name in "cas", "dee":
        assert boards(call(club, name, path, own))[0]["outcome"] == "first"
    call(club, "dee", path, {"outcome": "second"}, 409)
    call(club, "ann", "evenings/1/unpair", {}, 409)
    evening = call(club, "ann", path, {"board": board["id"], "scores": [98, 120]})
    assert evening["standings"][0]["name"] == "dee"
    assert club.api("ann", "members/dee")["ratings"]["qwirkle"]["rating"] > 1500
    club.settle()
    assert [len(club.mails(to=name, kind="evening-result")) for name in ("cas", "dee")] == [1, 2]


def test_a_game_without_a_referee_has_evenings(club):
    club.api("ann", "other-games", {"name": "Chess"}, 201)
    ann = club.browser("ann")
    page = ann.get("/evenings")
    [chess] = [
        option["value"] for option in page.soup.select("#game option") if option.text == "Chess"
    ]
    ann.submit(page, "/evenings", game=chess)
    club.api("ann", "evenings/1/pair", {"present": ["cas", "dee"]})
    assert club.reply(club.mail(to="dee", kind="evening-table"), "I won") == "done"
    assert "Chess" in ann.get("/evenings/1").text
    assert club.query("SELECT count(*) FROM rating WHERE kind = ?", chess) == [(2,)]


def test_an_erased_guest_leaves_no_name_and_holds_up_no_round(club):
    paired(club, "keizer", ["cas", "dee"])
    club.api("ann", "evenings/1/unpair", {})
    club.api("ann", "evenings/1/pair", {"present": ["cas"], "guest": "Truus"})
    club.reply(club.mail(2, to="cas", kind="evening-table"), "120-98")
    club.reply(club.mail(to="cas", kind="question"), "yes")
    club.api("ann", "evenings/1/pair", {})
    club.settle()
    club.api(
        "ann", "desk/members/5/erase", {"confirm": "Truus", "games": "void", "reason": "Asked"}
    )
    evening = call(club, "ann", "evenings/1")
    assert evening["present"] == ["cas"] and boards(evening)[0]["outcome"].endswith("_absent")
    assert not club.query("SELECT kind, data FROM mail WHERE data LIKE '%Truus%'")
    assert not club.query("SELECT 1 FROM evening_presence WHERE member = 5")


def test_the_demo_has_a_season_with_a_guest_and_an_evening_going_on(binary):
    with demo_of(binary) as url:
        ada = Browser(url)
        ada.submit(ada.get("/demo"), name="Ada")
        assert len(ada.get("/evenings").soup.select("main a.line")) == 5
        tonight = ada.get(ada.get("/").soup.select_one("a.line[href^='/evenings/']")["href"])
        assert "Kim" in tonight.text and "You play at table" in tonight.text
        assert "Corrected table" in ada.get("/desk/journal").text


def test_a_tournament_at_tables_leads_to_its_evening_and_that_to_the_projector(club):
    plan = {"name": "Cup", "game": "qwirkle", "format": "knockout", "at_tables": True}
    club.api("ann", "tournaments", plan | {"players": FOUR}, 201)
    ann = club.browser("ann")
    page = ann.submit(ann.get("/tournaments/1"), "/evenings")
    assert [box["value"] for box in page.soup.select("[name=present][checked]")] == FOUR
    evening = call(club, "ann", "evenings/1/pair", {"present": FOUR[:3]})
    assert [board["outcome"] for board in boards(evening)] == ["second_absent", "waiting"]
    assert "dee" in ann.get(page.soup.select_one("a[href$=projector]")["href"]).text


def test_a_refused_form_keeps_the_ticks(club):
    ann = club.browser("ann")
    page = ann.submit(ann.get("/evenings"), "/evenings", game="kwantum/domino")
    page = ann.submit(page, "/present", present=["bob", "cas"], guest="dee")
    assert page.status == 422 and page.soup.select_one("#guest")["value"] == "dee"
    assert [box["value"] for box in page.soup.select("[name=present][checked]")] == ["bob", "cas"]


REPLIES = [
    ("I won 120-98", "second", [98, 120]),
    ("Hi,\n\nI lost 120-98, sadly.\n\nDee", "first", [120, 98]),
    ("won!", "second", None),
    ("draw", "draw", None),
    ("Cas won", "first", None),
    ("I lost to Cas", "first", None),
    ("Gewonnen met 98 - 120", "second", [98, 120]),
    ("ik heb verloren", "first", None),
    ("Cas heeft gewonnen", "first", None),
    ("Het werd remise", "draw", None),
    ("120-98|yes", "second", [98, 120]),
    ("I beat Cas 120-98|yes", "second", [98, 120]),
    ("uitslag: ik 98, cas 120|ja", "first", [120, 98]),
    ("I won, it was 120-98|yes", "second", [98, 120]),
    ("120-98|no", "waiting", None),
    ("I have not won", "waiting", None),
    ("I won?", "waiting", None),
    ("I won last week", "waiting", None),
    ("draw 120-98", "waiting", None),
]


def test_a_reply_gives_the_result(club):
    for number, (typed, outcome, scores) in enumerate(REPLIES, 1):
        club.api(
            "ann", "evenings", {"name": "Friday", "game": "kwantum", "format": "round_robin"}, 201
        )
        [board] = boards(club.api("ann", f"evenings/{number}/pair", {"present": ["cas", "dee"]}))
        assert board["first"] == "cas"
        words, _, answer = typed.partition("|")
        said = club.reply(club.mail(number, to="dee", kind="evening-table"), words)
        if answer:
            assert said == "asked", typed
            club.settle()
            club.reply(club.mails(to="dee", kind="question")[-1], answer)
        [board] = boards(club.api("ann", f"evenings/{number}"))
        assert (board["outcome"], board["scores"]) == (outcome, scores), typed
    assert not club.query("SELECT 1 FROM claim")


def test_a_club_without_a_website_gets_its_tables_by_mail(club):
    club.stop()
    club.settings["club.web"] = "false"
    club.start()
    paired(club, "keizer", ["bob", "cas"])
    club.reply(club.mail(to="bob", kind="evening-table"), "mijn indeling")
    again = club.mail(2, to="bob", kind="evening-table")
    assert "tegen cas aan tafel 1" in " ".join(text_of(again).split()) and "http" not in text_of(
        again
    )
    assert club.reply(again, "gewonnen") == "done"
    assert club.reply(club.mail(to="cas", kind="evening-table"), "I won") == "late"


def test_an_evening_of_eleven_from_one_phone(phone, club):
    names = "Eva Fien Gus Hein Iris".split() + ["Jan-Willem van der Heijden", "Kees"]
    club.run(
        "member import",
        "-",
        input="".join(f"{name},m{n}@club.test\n" for n, name in enumerate(names)),
    )

    def find(selector):
        return phone.driver.find_element("css selector", selector)

    def tap(selector):
        phone.run(
            "document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector
        )
        phone.tap(phone.boxes(selector)[0])

    def send(selector):
        phone.until_next_page(lambda: tap(selector))

    def enter(within, *scores):
        for field, score in zip(find(within).find_elements("name", "score"), scores):
            field.clear()
            field.send_keys(str(score))
        send(f"{within} .by-scores button")

    phone.visit(club, "ann", "/evenings")
    find("#rounds").send_keys("2")
    phone.assert_accessible()
    send("#new button")
    for name in FOUR + names[:-1]:
        tap(f"[name=present][value='{name}']")
    find("#guest").send_keys("Oma Truus")
    send("#save-present")
    assert phone.text("#here-count") == "11"
    phone.assert_accessible()
    send("#pair")

    first = club.api("ann", "evenings/1")
    assert len(boards(first)) == 5 and len(first["rounds"][0]["byes"]) == 1
    slip, own, *rest = boards(first)
    club.api(own["first"], "evenings/1/results", {"scores": [150, 140]})
    phone.wait_for(f"#board-{own['id']} .won", own["first"])  # without a reload
    for board in slip, *rest:
        enter(f"#board-{board['id']}", 201, 188)
    tap(f"#board-{slip['id']} .correct summary")
    phone.assert_accessible()
    enter(f"#board-{slip['id']}", 188, 201)
    assert phone.text(f"#board-{slip['id']} .won").startswith(slip["second"])

    send("#pair")
    phone.assert_accessible()
    second = boards(club.api("ann", "evenings/1"))
    winners = {
        slip["second"],
        own["first"],
        *(board["first"] for board in rest),
        *first["rounds"][0]["byes"],
    }
    assert {board[seat] for board in second[:3] for seat in ("first", "second")} == winners
    for board in second:
        tap(f"#board-{board['id']} summary")
        send(f"#board-{board['id']} [value=first]")
    assert "was won by" in phone.text("#over")
    assert len(phone.boxes("#standings tbody tr")) == 11 and "Oma Truus" in phone.text("#standings")
    assert club.query("SELECT count(*) FROM result") == [(10,)]


def test_a_result_from_the_general_form_goes_to_the_table_and_counts_once(club):
    def enter(name, scores, expect, **more):
        result = {"game": "qwirkle", "players": ["dee", "cas"], "scores": scores}
        return club.api(name, "table-results", result | more, expect)

    [board] = boards(paired(club, "keizer", ["cas", "dee"]))
    assert enter("bob", [98, 120], 422)["error"] == "evening.not_your_table"
    assert enter("dee", [1, 2], 201, game="kwantum")["status"] == "waiting"
    assert enter("dee", [3, 4], 201, date="2020-01-01")["status"] == "waiting"
    assert enter("dee", [98, 120], 201)["status"] == "confirmed"
    [board] = boards(call(club, "ann", "evenings/1"))
    assert dict(zip((board["first"], board["second"]), board["scores"])) == {"cas": 120, "dee": 98}
    assert enter("cas", [98, 120], 409)["error"] == "evening.counts_already"

    club.api("ann", "evenings/1/pair", {})
    club.reply(club.mail(2, to="dee", kind="evening-table"), "I won")
    club.api("ann", "evenings/1/close", {})
    dee = club.browser("dee")
    typed = {"game": "qwirkle", "player": ["dee", "cas"], "score": [200, 150]}
    page = dee.submit(dee.get("/results/new"), "/results/new", **typed)
    assert page.status == 409 and page.soup.select_one("main a[href='/evenings/1']")
    assert enter("dee", [200, 150], 201, another_game=True)["status"] == "waiting"
    assert club.query("SELECT count(*) FROM result") == [(2,)]
    club.run("check")


def test_a_member_joins_a_running_season_from_its_page(club):
    paired(club, "keizer", ["ann", "cas"])
    dee = club.browser("dee")
    page = dee.submit(dee.get("/tournaments/1"), "/enter")
    assert page.status == 200 and not page.soup.select("form[action$='/enter']")
    assert club.query("SELECT count(*) FROM entrant") == [(3,)]


def test_a_round_robin_shows_each_tie_break_as_a_sum(club):
    evening = paired(club, "round_robin", ["ann", "cas", "dee"])
    while evening["open"]:
        [board] = boards(evening)
        outcome = {board["first"]: "first", board["second"]: "second"}.get("ann", "draw")
        evening = call(
            club, "ann", "evenings/1/results", {"board": board["id"], "outcome": outcome}
        )
        if evening["open"]:
            evening = call(club, "ann", "evenings/1/pair", {})
    lines = club.browser("cas").get("/tournaments/1").soup.select(".sb-sums li")
    assert [" ".join(line.text.split()) for line in lines] == [
        "ann: 1 × 0.5 (cas) + 1 × 0.5 (dee) = 1",
        "cas: ½ × 0.5 (dee) = 0.25",
        "dee: ½ × 0.5 (cas) = 0.25",
    ]
