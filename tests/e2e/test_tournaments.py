"""Tournaments in pages, mail and the API."""

import pytest

from letters import link_in, text_of

CUP = {"name": "Cup", "game": "qwirkle", "players": ["ann", "bob", "cas", "dee"]}


def test_the_api_starts_all_games_and_ranks_by_points_and_tiebreak(club):
    cup = club.api("ann", "tournaments", CUP, 201)
    seats = ["-".join(club.game({"id": game})["players"]) for game in cup["games"]]
    assert seats == ["ann-dee", "bob-cas", "dee-cas", "ann-bob", "bob-dee", "cas-ann"]
    for game, loser in zip(cup["games"], ["ann", "cas", "dee", "bob", "dee", "cas"]):
        club.api(loser, f"games/{game}/resign", {})
    cup = club.api("dee", f"tournaments/{cup['id']}")
    ranked = [(row["name"], row["points"], row["tiebreak"]) for row in cup["standings"]]
    assert ranked == [("ann", 2, 3), ("bob", 2, 2), ("dee", 1, 2), ("cas", 1, 1)]
    assert (cup["status"], cup["winners"]) == ("finished", ["ann"])

    mail = club.mail(to="dee", kind="tournament-end")
    assert "ann won Cup. Your place: 3." in " ".join(text_of(mail).split())
    page = club.browser("dee").get(link_in(mail, "/tournaments/"))
    mine = [cell.text for cell in page.soup.select(".cross [aria-current] > *")]
    assert mine == ["3", "dee", "1", "2", "1", "1", "0", "", "0"]


@pytest.mark.parametrize(
    "name, seats",
    [
        ("swiss", ["ann-cas", "dee-bob", "bob-ann", "cas-dee"]),
        ("keizer", ["ann-bob", "dee-cas", "cas-ann", "bob-dee"]),
        ("knockout", ["ann-dee", "bob-cas", "ann-bob"]),
    ],
)
def test_games_grow_by_a_round_when_the_one_before_has_ended(club, name, seats):
    cup = club.api("ann", "tournaments", CUP | {"format": name, "rounds": 2}, 201)
    played = []
    for number in 1, 2:
        assert (cup["format"], cup["round"], cup["rounds"]) == (name, number, 2)
        for game in cup["games"][len(played) :]:
            players = club.game({"id": game})["players"]
            played.append("-".join(players))
            club.api(max(players), f"games/{game}/resign", {})
        cup = club.api("dee", f"tournaments/{cup['id']}")
    assert played == seats
    assert (cup["status"], cup["winners"]) == ("finished", ["ann"])


def test_a_newcomer_enters_a_running_season_by_mail(club):
    season = {
        "format": "keizer",
        "rounds": 5,
        "players": ["ann", "bob"],
        "starts": "2099-01-01",
        "announce": True,
    }
    club.api("ann", "tournaments", CUP | season, 201)
    club.api("ann", "tournaments/1/start", {})
    assert club.reply(club.mail(to="cas", kind="tournament-open"), "Sign me up!") == "done"
    assert club.api("ann", "tournaments/1")["players"] == ["ann", "bob", "cas"]


@pytest.mark.parametrize(
    "change, code",
    [
        ({"clock": "none"}, "clock.needed"),
        ({"format": "league"}, "tournament.format"),
        ({"format": "swiss", "rounds": -1}, "tournament.rounds"),
        ({"format": "keizer", "rounds": 201}, "tournament.rounds"),
        ({"format": "knockout", "double": True}, "tournament.double"),
        ({"name": " "}, "tournament.name"),
        ({"players": ["ann"]}, "tournament.too_few"),
        ({"players": ["ann", "bob", "ANN"]}, "tournament.player_twice"),
        ({"players": ["ann", "who"]}, "member.not_found"),
        ({"starts": "2020-01-01"}, "tournament.start_passed"),
    ],
)
def test_a_refused_tournament_leaves_nothing_behind(club, change, code):
    assert club.api("ann", "tournaments", CUP | change, 422)["error"] == code
    assert club.api("ann", "tournaments")["tournaments"] == []


def test_an_organiser_opens_a_sign_up_and_starts_it_from_the_pages(club):
    ann, bob = club.browser("ann"), club.browser("bob")
    assert bob.get("/tournaments/new").status == 403
    form = ann.get("/tournaments/new")
    assert not form.soup.select("#clock [value=none]")
    form = ann.submit(form, name="<Winter>", game="kwantum", double=1, refresh="game")
    page = ann.submit(form, preset="fixed")
    assert page.soup.h1.text == "<Winter>" and "Fixed" in page.text
    assert "at least two players" in ann.submit(page, "/start").text

    assert "<Winter>" in bob.get("/").text
    invited = bob.get(link_in(club.mail(to="bob", kind="tournament-open"), "/tournaments/"))
    assert "Je bent ingeschreven" in bob.submit(invited, "/enter").text
    page = ann.submit(page, "/enter", others=1, member=["cas", "dee"])
    page = ann.submit(page, "/start")
    assert len(club.api("ann", "tournaments/1")["games"]) == 6
    assert "4 games" in text_of(club.mail(to="cas", kind="tournament-start"))

    assert "struck off" in ann.submit(page, "/withdraw", member="dee").text
    assert [row["name"] for row in club.api("ann", "tournaments/1")["standings"]] == ["bob", "cas"]
    assert "<Winter>" in ann.get("/tournaments").text
