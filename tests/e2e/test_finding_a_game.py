"""The new-game form, offers, rematches, matches and table results: pages, mail and API."""

import pytest

from letters import link_in, text_of

NEW = "/invitations/new"


def options_shown(page):
    return [label["for"].removeprefix("option-") for label in page.soup.select("[for^=option-]")]


def send(browser, page, options=None, **fields):
    named = {f"option.{name}": value for name, value in (options or {}).items()}
    return browser.submit(page, "/new", **named, **fields)


def test_the_form_hides_what_does_not_apply_and_keeps_what_was_chosen(club):
    ann = club.browser("ann")
    page = ann.get(f"{NEW}?with=cas")
    assert options_shown(page) == [] and len(page.soup.select("[name=guest]")) == 3
    page = send(ann, page, game="kwantum", clock="move=3d", seating=2, refresh="game")
    assert len(page.soup.select("[name=preset]")) == 4 and not page.soup.select("details[open]")
    assert options_shown(page) == [
        "variant",
        "field",
        "start",
        "mirror",
        "quiet",
        "set",
        "position",
    ]
    page = send(ann, page, {"field": "closed"}, refresh="more")
    assert "frame" in options_shown(page)
    page = send(ann, page, {"frame": "2x6", "variant": "domino"}, refresh="more")
    assert options_shown(page) == ["variant", "set"]
    page = send(ann, page, {"variant": "unit"}, refresh="more")
    assert "frame" not in options_shown(page)
    assert club.api("ann", "invitations")["invitations"] == []

    assert "Waiting for cas" in send(ann, page, {"quiet": " "}).text
    [sent] = club.api("cas", "invitations")["invitations"]
    assert sent["options"] == {"variant": "unit", "field": "closed"}
    assert (sent["clock"], sent["players"]) == ("move=3d", ["cas", "ann"])
    assert "3 days a move" in text_of(club.mail(to="cas", kind="invitation"))


@pytest.mark.parametrize(
    "query, fields, stored",
    [
        ("preset=domino", {}, {"variant": "domino"}),
        ("game=kwantum", {"preset": "fixed"}, {"start": "fixed"}),
        ("preset=domino", {"preset": "competition", "option.set": ""}, {}),
        ("preset=fixed", {"game": "qwirkle", "option.hands": "open"}, {}),
    ],
)
def test_a_preset_comes_from_the_link_or_the_form(club, query, fields, stored):
    ann = club.browser("ann")
    send(ann, ann.get(f"{NEW}?{query}&with=bob"), **fields)
    assert club.api("bob", "invitations/1")["options"] == stored


def test_a_bad_option_comes_back_with_its_reason(club):
    ann = club.browser("ann")
    page = send(ann, ann.get(f"{NEW}?game=kwantum&with=bob"), {"quiet": "<lots>"})
    assert page.status == 422 and "<lots>" in page.soup.select_one("[role=alert]").text
    assert page.soup.select_one("details[open] #option-quiet")["value"] == "<lots>"
    assert page.soup.select_one("#guest-1 [selected]").text == "bob"


@pytest.mark.parametrize(
    "change, code",
    [
        ({"players": ["bob", "cas"]}, "invitation.host_must_play"),
        ({"players": ["ann", "bob", "cas"], "games": 2}, "match.two_players"),
        ({"games": 3}, "match.length"),
        ({"options": {"seed": "0" * 64}}, "plan.no_seed"),
        ({"options": {"hands": "open"}}, "game.not_by_post"),
        ({"by_lot": "no"}, "plan.needs_flag"),
    ],
)
def test_the_api_refuses_a_bad_invitation(club, change, code):
    body = {"game": "qwirkle", "players": ["ann", "bob"]} | change
    assert club.api("ann", "invitations", body, None).json["error"] == code


def test_an_offer_is_taken_from_the_home_page_and_then_gone(club):
    cas, dee = club.browser("cas"), club.browser("dee")
    assert "Waiting for one more player" in send(cas, cas.get("/offers/new"), seating=1).text
    late = dee.get("/offers")
    assert [offer["players"] for offer in club.api("dee", "offers")["offers"]] == [["cas", None]]
    bob = club.browser("bob")
    assert bob.submit(bob.get("/"), "/accept").url.endswith("/games/1")
    assert club.game({"id": 1})["players"] == ["cas", "bob"]
    assert "took this offer first" in dee.submit(late, "/accept").text
    assert club.api("dee", "offers")["offers"] == []


def test_a_rematch_is_asked_by_a_mails_link_and_accepted_by_reply(club):
    game = club.new_game(["cas", "dee"])
    club.api("cas", f"games/{game['id']}/resign", {})
    browser = club.browser()
    page = browser.get(link_in(club.mail(to="cas", kind="result"), "/games/"))
    assert "We have asked for a rematch" in browser.submit(page, "/rematch").text
    assert club.reply(club.mail(to="dee", kind="invitation"), "accept") == "accepted"
    assert club.game({"id": 2})["players"] == ["dee", "cas"]


def test_a_match_from_an_offer_runs_to_its_mail(club):
    offer = club.api("cas", "offers", {"game": "kwantum", "games": 2, "by_lot": False}, 201)
    taken = club.api("dee", f"invitations/{offer['id']}/accept", {})
    assert (taken["status"], taken["game_id"], taken["match"]) == ("started", 1, 1)
    club.api("cas", "games/1/resign", {})
    assert not club.browser("cas").get("/games/1").soup.select("[action$=rematch]")
    club.api("cas", "games/2/resign", {})
    match = club.api("bob", "matches/1")
    assert (match["points"], match["winner"], match["games"]) == ([0, 2], "dee", [1, 2])
    mail = club.mail(to="dee", kind="match-over")
    assert "You won the match, 2 to 0" in text_of(mail)
    assert "dee won the match" in club.browser("cas").get(link_in(mail, "/matches/")).text


def test_a_table_result_is_entered_and_confirmed_from_its_mail(club):
    cas, bob = club.browser("cas"), club.browser("bob")
    page = send(cas, cas.get("/results/new"), player=["cas", "bob"], score=["212", "many"])
    assert page.status == 422 and "score of bob" in page.text
    page = send(cas, page, score=["212", "198"], date="2026-03-17")
    assert "17 March 2026" in page.text and not page.soup.select("[action$=confirm]")
    assert club.api("cas", "table-results/1")["result"] is None
    assert bob.get("/").soup.select("[action='/results/1/confirm']")

    page = bob.get(link_in(club.mail(to="bob", kind="table-result"), "/results/"))
    assert "dus hij telt" in bob.submit(page, "/confirm").text
    assert "bob confirmed it" in text_of(club.mail(to="cas", kind="table-answer"))
    assert round(club.api("cas", "members/cas")["ratings"]["qwirkle"]["rating"]) == 1662


def test_a_table_result_by_api_can_be_rejected(club):
    body = {"game": "qwirkle", "players": ["bob", "cas", "dee"], "scores": [1, 2, 3]}
    club.api("dee", "table-results", body | {"scores": [1, 2]}, 400)
    club.api("dee", "table-results", body | {"date": "2026-02-30"}, 400)
    club.api("dee", "table-results", body | {"game": "kwantum"}, 422)
    entered = club.api("dee", "table-results", body, 201)
    assert [row["id"] for row in club.api("ann", "table-results")["results"]] == [entered["id"]]
    assert club.api("cas", f"table-results/{entered['id']}/reject", {})["status"] == "rejected"
    assert club.api("ann", "table-results")["results"] == []
