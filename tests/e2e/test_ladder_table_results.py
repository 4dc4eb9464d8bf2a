"""A result from a real table as a challenge on a ladder."""

import pytest

from letters import new_mail, text_of

WIN = {"game": "qwirkle", "players": ["dee", "cas"], "scores": [212, 180], "ladder": 1}


@pytest.fixture
def ladder(club):
    club.api("ann", "ladders", {"name": "Top", "game": "qwirkle", "table_results": True}, 201)
    for name in "bob", "cas", "dee":
        club.api(name, "ladders/1/members", {})
    return lambda: club.api("ann", "ladders/1")["rungs"]


def test_it_moves_the_winner_once_both_agree_and_a_correction_moves_them_back(club, ladder):
    dee, cas = club.browser("dee"), club.browser("cas")
    form = dee.get(dee.get("/ladders/1").soup.select_one("main a[href^='/results/new']")["href"])
    page = dee.submit(form, "/results/new", player=["dee", "cas"], score=[212, 180])
    assert "also counts as a challenge on Top" in page.text
    assert ladder() == ["bob", "cas", "dee"]
    assert "from rung 3 to rung 2" in cas.submit(cas.get("/results/1"), "/confirm").text
    assert ladder() == ["bob", "dee", "cas"]

    assert (
        club.api("cas", "ladders/1/challenges", {"defender": "dee"}, 422)["error"]
        == "ladder.too_soon"
    )
    assert (
        club.api("dee", "table-results", WIN | {"scores": [1, 2]}, 422)["error"]
        == "ladder.table.too_soon"
    )
    club.api("ann", "desk/results/1/void", {"reason": "Another game"})
    assert ladder() == ["bob", "cas", "dee"]
    club.run("check")


@pytest.mark.parametrize(
    "who, change, code",
    [
        ("ann", {}, "ladder.table.not_a_player"),
        ("dee", {"game": "kwantum"}, "ladder.table.other_game"),
        ("dee", {"players": ["dee", "ann"]}, "ladder.table.off"),
        ("dee", {"players": ["dee", "cas", "bob"], "scores": [3, 2, 1]}, "ladder.table.other_game"),
    ],
)
def test_what_the_ladder_does_not_allow_is_refused(club, ladder, who, change, code):
    assert club.api(who, "table-results", WIN | change, 422)["error"] == code


def test_without_the_opponents_own_word_it_counts_for_the_ratings_only(club, ladder):
    club.api("dee", "table-results", WIN, 201)
    unaware = club.api("cas", "table-results", WIN | {"ladder": None}, 409)
    assert unaware["error"] == "ladder.table.same_for_ladder"
    confirmed = club.api("ann", "table-results/1/confirm", {})
    assert confirmed["result"] and not confirmed["on_ladder"]
    assert "count on Top" in text_of(club.mail(to="dee", kind="table-answer"))
    assert ladder() == ["bob", "cas", "dee"]


def test_the_ladder_must_still_allow_it_at_the_confirmation(club, ladder):
    club.api("dee", "table-results", WIN, 201)
    assert club.api("ann", "ladders/1/change", {"name": "Top"})["table_results"]
    ann = club.browser("ann")
    ann.submit(ann.get("/ladders/1"), "/change", table_results="")
    assert not club.api("cas", "table-results/1/confirm", {})["on_ladder"]
    assert club.api("dee", "table-results", WIN, 422)["error"] == "ladder.table.not_taken"


@pytest.mark.parametrize(
    "line", ["I beat cas 212-180 for the ladder", "uitslag ladder: ik 212, cas 180"]
)
def test_by_mail(club, ladder, line):
    club.deliver(new_mail("dee@club.test", line))
    question = club.mail(to="dee", kind="question")
    assert "As a challenge on Top" in text_of(question)
    club.reply(question, "yes")
    club.reply(club.mail(to="cas", kind="table-result"), "yes")
    assert ladder() == ["bob", "dee", "cas"]


def test_the_ladder_of_a_game_without_a_referee_always_takes_them(club):
    club.api("ann", "other-games", {"name": "Chess"}, 201)
    club.api("ann", "ladders", {"name": "Kings", "game": "Chess", "table_results": False}, 201)
    for name in "cas", "dee":
        club.api(name, "ladders/1/members", {})
    club.api("dee", "table-results", WIN | {"game": "chess", "scores": [1, 0]}, 201)
    club.api("cas", "table-results/1/confirm", {})
    assert club.api("ann", "ladders/1")["rungs"] == ["dee", "cas"]
