"""Matches that are won on total points."""

import pytest

from letters import text_of


def flat(mail):
    return " ".join(text_of(mail).split())


def start(club, games=2, **more):
    plan = {"game": "kwantum", "options": {"variant": "domino"}, "games": games, "by_lot": False}
    offer = club.api("cas", "offers", plan | more, 201)
    return club.api("dee", f"invitations/{offer['id']}/accept", {})


def play_out(club, id, pick):
    game = club.game({"id": id})
    while game["on_turn"]:
        game = club.play(game, club.legal(game)[pick])
    return dict(zip(game["players"], game["scores"]))


def test_the_scores_of_the_games_are_added_up(club):
    assert start(club, scoring="points")["scoring"] == "points"
    scores = [play_out(club, 1, 0), play_out(club, 2, -1)]
    cas, dee = (sum(game[name] for game in scores) for name in ("cas", "dee"))
    match = club.api("bob", "matches/1")
    assert (match["points"], match["forfeits"]) == ([cas, dee], [0, 0]) and cas + dee > 2
    assert match["winner"] == (None if cas == dee else "cas" if cas > dee else "dee")
    so_far = f"after 1 of 2 games: cas {scores[0]['cas']}, dee {scores[0]['dee']}."
    assert so_far in flat(club.mail(to="cas", kind="result", game=1))
    assert so_far in club.browser("cas").get("/games/1").text
    assert "puntentotaal wint" in club.browser("bob").get("/matches/1").text
    club.api("ann", "games/2/void", {"reason": "wrong set"})
    assert club.api("bob", "matches/1")["points"] == [scores[0]["cas"], scores[0]["dee"]]


def test_whoever_is_ahead_cannot_win_by_resigning(club):
    start(club, scoring="points")
    scores = play_out(club, 1, 0)
    behind, ahead = sorted(scores, key=scores.get)
    assert scores[ahead] > scores[behind]
    club.api(ahead, "games/2/resign", {})
    assert club.api("bob", "matches/1")["winner"] == behind
    assert "because you forfeited more" in flat(club.mail(to=ahead, kind="match-over"))


def test_giving_up_forfeits_the_games_that_had_not_started(club):
    start(club, 4, scoring="points")
    club.api("cas", "matches/1/give-up", {})
    club.api("dee", "games/1/resign", {})
    match = club.api("bob", "matches/1")
    assert (match["forfeits"], match["winner"]) == ([3, 1], "dee")


def test_the_api_counts_wins_unless_told_otherwise(club):
    assert start(club)["scoring"] == club.api("bob", "matches/1")["scoring"] == "wins"
    body = {"game": "kwantum", "games": 2, "scoring": "goals"}
    assert club.api("cas", "offers", body, None).json["error"] == "match.scoring"


@pytest.mark.parametrize(
    "game, chosen, scoring",
    [("kwantum", "", "points"), ("kwantum", "wins", "wins"), ("qwirkle", "", "wins")],
)
def test_the_form_takes_what_is_usual_for_the_game(club, game, chosen, scoring):
    ann = club.browser("ann")
    ann.submit(ann.get("/invitations/new?with=cas"), "/new", game=game, games=4, scoring=chosen)
    assert club.api("cas", "invitations/1")["scoring"] == scoring
    said = flat(club.mail(to="cas", kind="invitation"))
    assert ("highest total" in said) == (scoring == "points")


def length(page):
    chosen = page.soup.select_one("#games [selected]") or page.soup.select_one("#games option")
    return int(chosen["value"])


def test_the_form_proposes_the_authors_match_for_the_kwantumspel(club):
    ann = club.browser("ann")
    page = ann.get("/invitations/new?with=cas")
    assert length(page) == 1
    for change, games in [
        ({"game": "kwantum"}, 4),
        ({"preset": "domino"}, 1),
        ({"preset": "twofields"}, 4),
        ({"game": "qwirkle"}, 1),
        ({"game": "kwantum"}, 4),
    ]:
        page = ann.submit(page, "/new", refresh="game", **change)
        assert length(page) == games, change
    ann.submit(page, "/new")
    made = club.api("cas", "invitations/1")
    assert (made["games"], made["scoring"]) == (4, "points")
    assert length(ann.get("/offers/new?game=kwantum")) == 4
    assert length(ann.get("/invitations/new?game=kwantum&with=greedy")) == 1


@pytest.mark.parametrize("games", [1, 2])
def test_the_form_keeps_a_length_that_the_member_chose(club, games):
    ann = club.browser("ann")
    page = ann.get("/invitations/new?game=kwantum&with=cas")
    page = ann.submit(page, "/new", refresh="game", games=games, preset="twofields")
    assert length(ann.submit(page, "/new", refresh="game", preset="fixed")) == games


@pytest.mark.parametrize(
    "typed, games",
    [
        ("play kwantum with dee on total points", 4),
        ("speel een match van 2 partijen kwantum tegen dee op puntentotaal", 2),
    ],
)
def test_a_reply_asks_for_it(club, typed, games):
    club.new_game(["cas", "ann"])
    club.api("cas", "games/1/resign", {})
    assert club.reply(club.mail(to="cas", kind="result"), typed) == "asked"
    question = club.mail(to="cas", kind="question")
    assert "highest total" in flat(question) and club.reply(question, "yes") == "done"
    made = club.api("dee", "invitations/1")
    assert (made["games"], made["scoring"]) == (games, "points")
