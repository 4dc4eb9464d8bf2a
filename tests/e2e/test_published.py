"""Publishing one ladder, one tournament or the agenda of a private club."""

import pytest
from letters import new_mail
from test_agenda import events, plan
from web import fetch


def publish(club, kind, number=None, published=True):
    club.api("ann", "desk/published", {"kind": kind, "id": number, "published": published})


def status(club, path):
    return fetch("GET", club.url + path).status


def fill_a_ladder(club):
    number = club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)["id"]
    for name in "cas", "dee":
        club.api(name, f"ladders/{number}/members", {})


def test_only_what_is_published_can_be_read_and_framed(club):
    fill_a_ladder(club)
    fill_a_ladder(club)
    assert status(club, "/published/ladders/1") == 404
    publish(club, "ladder", 1)
    answer = fetch("GET", f"{club.url}/api/published/ladders/1")
    rungs = [{"rung": 1, "name": "cas"}, {"rung": 2, "name": "dee"}]
    assert answer.json == {"name": "Winter", "game": "qwirkle", "rungs": rungs}
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    page = club.browser("ann").get("/published/ladders/1?language=nl")
    assert "Trede" in page.text and not page.soup.select("form, script, a")
    assert "frame-ancestors" not in page.headers["Content-Security-Policy"]
    for path in "ladders/2", "tournaments/1", "agenda", "agenda.ics":
        assert status(club, f"/published/{path}") == 404
    assert status(club, "/api/ladders/1") == 401
    publish(club, "ladder", 1, False)
    assert status(club, "/api/published/ladders/1") == 404
    club.api("ann", "desk/published", {"kind": "ladder", "id": 3}, 404)


def test_a_name_is_kept_off_by_mail_or_by_an_organiser(club):
    fill_a_ladder(club)
    publish(club, "ladder", 1)

    def names():
        return [rung["name"] for rung in club.api(None, "published/ladders/1")["rungs"]]

    club.deliver(new_mail("cas@club.test", "Please keep my name off the website"))
    club.reply(club.mail(to="cas", kind="question"), "yes")
    assert names() == [None, "dee"]
    club.api("ann", "desk/published/names", {"member": "dee"})
    club.deliver(new_mail("cas@club.test", "toon mijn naam"))
    club.reply(club.mail(2, to="cas", kind="question"), "ja")
    assert names() == ["cas", None]


@pytest.mark.parametrize("format", ["round_robin", "swiss", "knockout", "keizer"])
def test_a_published_tournament_has_standings_without_hidden_names(club, format):
    cup = {"name": "Cup", "game": "qwirkle", "players": ["ann", "bob", "cas", "dee"]}
    rounds = {"rounds": 2} if format in ("swiss", "keizer") else {}
    club.api("ann", "tournaments", cup | {"format": format} | rounds, 201)
    club.api("dee", "account/published", {"listed": False})
    publish(club, "tournament", 1)
    standings = club.api(None, "published/tournaments/1")["standings"]
    assert {row["name"] for row in standings} == {"ann", "bob", "cas", None}
    page = club.browser().get("/published/tournaments/1")
    assert "A member" in page.text and "dee" not in page.text


def test_a_published_agenda_names_nobody(club):
    plan(club)
    club.api("cas", "agenda/1/coming", {})
    publish(club, "agenda")
    [item] = club.api("cas", "published/agenda")["items"]
    assert set(item) == {"id", "title", "place", "details", "starts", "ends", "cancelled"}
    page = club.browser("cas").get("/published/agenda").text
    assert "De Linde" in page and "cas" not in page
    assert [event["summary"] for event in events(f"{club.url}/published/agenda.ics")] == [
        "Club evening"
    ]


def test_the_forms_publish_hide_a_name_and_stop(club):
    fill_a_ladder(club)
    ann, cas = club.browser("ann"), club.browser("cas")
    publish(club, "ladder", 1)
    cas.submit(cas.get("/account/published"), "/account/published", listed=None)
    assert "cas" not in cas.get("/published/ladders/1").text
    for wanted in 200, 404:
        ann.submit(ann.get("/desk/published"), "/desk/published")
        assert status(club, "/published/agenda") == wanted
