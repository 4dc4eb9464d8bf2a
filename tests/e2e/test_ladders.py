"""Ladders, ratings and an organiser's rulings, by the API, pages and mail."""

import pytest

from club import seed
from letters import link_in, text_of


def ladder_of(club, *names, **settings):
    body = {"name": "Winter <b>", "game": "qwirkle"} | settings
    path = f"ladders/{club.api('ann', 'ladders', body, 201)['id']}"
    for name in names:
        club.api(name, f"{path}/members", {})
    return path


def challenge(club, ladder, challenger, defender, expect=201):
    return club.api(challenger, f"{ladder}/challenges", {"defender": defender}, expect)


def loses(club, game, name):
    """After a move by each, so that it is rated."""
    club.play(club.play(game))
    return club.api(name, f"games/{game['id']}/resign", {})


def buttons(page):
    return [field["value"] for field in page.soup.select("input[name=defender]")]


def test_a_won_challenge_moves_rungs_and_ratings_and_says_so(club):
    ladder = ladder_of(club, "ann", "bob", "cas", "bob")
    assert club.api("dee", ladder)["rungs"] == ["ann", "bob", "cas"]
    game = challenge(club, ladder, "cas", "ann")
    assert game["rated"] and game["contest"] == {"kind": "ladder", "id": 1}
    assert "cas challenges you on Winter <b>" in club.mail(to="ann", kind="challenged")["Subject"]

    ended = loses(club, game, "ann")
    assert sorted(round(change["after"]) for change in ended["rating_changes"]) == [1338, 1662]
    assert club.api("dee", ladder)["rungs"] == ["cas", "ann", "bob"]
    assert club.api("dee", "members/CAS")["ratings"] == {
        "qwirkle": pytest.approx({"rating": 1662.31, "deviation": 290.32, "games": 1}, abs=0.005),
        "kwantum": {"rating": 1500, "deviation": 350, "games": 0},
    }
    mail = " ".join(text_of(club.mail(to="cas", kind="result")).split())
    for text in mail, club.browser("dee").get(f"/games/{game['id']}").text:
        assert "cas beat ann and climbed from rung 3 to rung 1." in text
        assert "ann is rated 1338 (−162)." in text and "Winter <b>" in text


def test_the_api_refuses_what_the_rules_forbid(club):
    ladder = ladder_of(club, "ann", "bob", "cas")
    challenge(club, ladder, "cas", "bob")
    for pair in "ann bob", "cas bob", "cas cas", "dee ann", "cas dee", "cas nobody":
        assert "{" not in challenge(club, ladder, *pair.split(), 422)["message"]
    challenge(club, "ladders/9", "cas", "ann", 404)
    club.api("cas", f"{ladder}/challenges", {}, 400)
    good = {"name": "L", "game": "qwirkle"}
    club.api("bob", "ladders", good, 403)
    for bad in {"clock": "none"}, {"name": " "}, {"options": {"players": "3"}}, {"game": "go"}:
        club.api("ann", "ladders", good | bad, 422)
    assert len(club.api("bob", "ladders")["ladders"]) == 1


def test_the_button_is_exactly_where_a_challenge_is_allowed(club):
    ladder = ladder_of(club, "ann", "bob", "cas", "dee")
    loses(club, challenge(club, ladder, "dee", "ann"), "dee")
    dee = club.browser("dee")
    page = dee.get(f"/{ladder}")
    assert buttons(page) == club.api("dee", ladder)["may_challenge"] == ["bob", "cas"]
    assert "You can challenge ann again from" in page.text
    assert page.soup.select_one(".chart svg [aria-label^='dee: starts at 4']")

    assert "/games/" in dee.submit(page, "/challenges").url
    again = dee.submit(page, "/challenges")
    assert again.status == 422 and buttons(again) == ["cas"]
    assert "You are playing bob already." in again.soup.select_one("[role=alert]").text


def test_an_organiser_starts_a_ladder_and_members_come_and_go_by_form(club):
    ann, bob = club.browser("ann"), club.browser("bob")
    assert "Vraag je organisator" in bob.get("/ladders").text
    assert bob.get("/ladders/new").status == 403
    form = ann.submit(ann.get("/ladders/new"), name="Zomer", game="kwantum", refresh="game")
    page = ann.submit(form)
    assert page.soup.h1.text == "Zomer" and club.api("ann", "ladders/1")["game"] == "kwantum"

    joined = bob.submit(bob.get(page.url), "/join")
    assert "op trede 1" in joined.text
    assert "bob heeft de ladder verlaten" in bob.submit(joined, "/leave").text
    bob.submit(bob.get(page.url), "/join")
    ann.submit(ann.get(page.url), "/remove", member="bob", reason="Moved away")
    assert "Moved away" in text_of(club.mail(to="bob", kind="off-ladder"))
    closed = ann.submit(ann.get(page.url), "/change", closed="1")
    assert "is closed" in closed.text and not closed.soup.select("form[action$=join]")


def test_a_timeout_rests_a_member_until_they_press_the_button(club):
    ladder = ladder_of(club, "ann", "cas", clock="move=1s")
    challenge(club, ladder, "cas", "ann")
    mail = club.mail(kind="resting")
    late, link = mail["To"].addresses[0].display_name, link_in(mail, "/ladders/")
    assert club.api("ann", ladder)["rungs"][1] == late
    assert club.api("ann", ladder)["resting"] == [late]
    assert club.api("ann", "games/1")["unrated"] == "no_move"
    browser = club.browser(late)
    assert "You are resting on" in browser.get("/").text
    assert browser.get("/").soup.select(f"form[action='/{ladder}/back']")
    assert "Welcome back" in browser.submit(browser.get(link), "/back").text
    assert "resting" not in browser.get("/").text
    assert club.api("ann", ladder)["resting"] == []


def test_a_season_ends_in_the_organisers_zone_and_crowns_a_champion(club):
    ladder = ladder_of(club, "cas", "bob")
    club.query("UPDATE member SET timezone = 'Europe/Amsterdam' WHERE name = 'ann'")
    ann = club.browser("ann")
    refused = ann.submit(ann.get(f"/{ladder}"), "/season", ends="soon")
    assert refused.status == 400 and refused.soup.select_one("#ends")["value"] == "soon"
    page = ann.submit(refused, "/season", ends="2090-06-30T20:00")
    assert page.soup.select_one("#ends")["value"] == "2090-06-30T20:00"
    assert club.api("bob", ladder)["season_ends"] == "2090-06-30T18:00:00Z"
    club.api("bob", f"{ladder}/season", {"ends": None}, 403)

    club.query("UPDATE ladder SET season_ends = created")
    club.query("UPDATE timer SET due = 1 WHERE kind = 'season'")
    assert "You are the champion!" in text_of(club.mail(to="cas", kind="season"))
    assert "trede 2 van de 2" in text_of(club.mail(to="bob", kind="season"))
    assert club.api("bob", ladder)["seasons"][0]["standing"] == ["cas", "bob"]
    assert "Season 1: cas" in ann.get(f"/{ladder}").text
    assert "Championships" in ann.get("/members/cas").text


def test_an_organiser_awards_a_running_game_and_then_voids_it(club):
    ladder = ladder_of(club, "bob", "cas")
    game = club.play(club.play(challenge(club, ladder, "cas", "bob")))
    ann, desk = club.browser("ann"), f"/desk/games/{game['id']}"
    assert ann.get(f"/games/{game['id']}").soup.select(f"a[href='{desk}']")
    assert club.browser("cas").get(desk).status == 403
    page = ann.get(desk)
    assert not page.soup.select("main svg") and page.soup.select("form[action$=extend]")

    refused = ann.submit(page, "/award", reason="Bob <i>asked</i>")
    assert refused.status == 422
    page = ann.submit(refused, "/award", winner=game["players"].index("cas") + 1)
    assert "Awarded game 1 to cas Bob <i>asked</i>" in page.text
    assert "Bob <i>asked</i>" in text_of(club.mail(to="bob", kind="result"))
    ended = club.game(game)
    assert (ended["ending"], ended["winners"], ended["awarded"]) == ("resigned", ["cas"], True)
    assert club.api("ann", ladder)["rungs"] == ["cas", "bob"]
    assert "asked" in club.browser("cas").get("/games/1").text
    assert "asked" not in club.browser("dee").get("/games/1").text

    ann.submit(page, "/void", reason="A mistake")
    assert "A mistake" in text_of(club.mail(to="cas", kind="corrected"))
    ended = club.game(game)
    assert (ended["ending"], ended["winners"], ended["unrated"]) == ("void", [], "void")
    assert club.api("ann", ladder)["rungs"] == ["bob", "cas"]
    assert club.api("ann", "members/cas")["ratings"]["qwirkle"]["games"] == 0


def test_the_api_awards_a_game_of_three_by_name(club):
    game = club.new_game(["bob", "cas", "dee"])
    path = f"games/{game['id']}"
    assert (game["rated"], game["unrated"]) == (False, "seats")
    club.api("bob", f"{path}/void", {"reason": "r"}, 403)
    for winners in [], ["ann"], ["cas", "nobody"], [2]:
        club.api("ann", f"{path}/award", {"reason": "r", "winners": winners}, 422)
    for winners in ["cas", "dee"], ["bob"]:
        ended = club.api("ann", f"{path}/award", {"reason": "r", "winners": winners})
        assert (ended["status"], ended["winners"]) == ("finished", winners)
    assert club.api("ann", "desk/results/1/void", {"reason": "r"})["ending"] == "void"


def test_members_pages_show_ratings_and_records_and_never_an_address(club):
    club.add("Zoë & Co/2", email="zoe@club.test")
    for loser in "cas", "cas", "Zoë & Co/2":
        loses(club, club.new_game(["cas", "Zoë & Co/2"]), loser)
    assert club.new_game(seed=seed(1))["unrated"] == "seed"
    dee = club.browser("dee")
    lists = dee.get("/members")
    page = dee.get(lists.soup.select_one("tbody a[href*=Zo]")["href"])
    assert page.soup.h1.text == "Zoë & Co/2" and page.soup.select(".chart svg")
    assert [cell.text for cell in page.soup.select("tbody tr > *")] == ["cas", "2", "0", "1"]
    invite = dee.get(page.soup.select_one("a[href^='/invitations/new']")["href"])
    assert invite.soup.select_one("#guest-1 [selected]")["value"] == "Zoë & Co/2"
    assert b"@club.test" not in lists.body + page.body + str(club.api("dee", "members")).encode()
    assert dee.get("/members/nobody").status == 404


def test_visitors_see_ladders_and_members_only_in_a_public_club(club):
    ladder = ladder_of(club, "ann", "bob", options={"seed": seed(7)})
    paths = ["/ladders", f"/{ladder}", "/members", "/members/ann", f"/api/{ladder}"]
    assert {club.browser().get(path).status for path in paths} == {401}
    club.stop()
    club.settings["club.public"] = "true"
    club.start()
    for page in map(club.browser().get, paths):
        assert page.status == 200 and not page.soup.select("main form")
        assert seed(7) not in page.text
