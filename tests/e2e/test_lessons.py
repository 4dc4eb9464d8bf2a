"""The lessons, as a visitor without JavaScript follows them."""

import re
from urllib.parse import urlencode

import pytest

from web import Browser


@pytest.fixture
def learner(club):
    return Browser(club.url)


def follow(browser, page, selector):
    link = page.soup.select_one(selector)
    assert link, f"no {selector} in: {page.text}"
    answer = browser.get(link["href"])
    assert answer.status == 200, answer.text
    return answer


def tap(browser, page, *labels):
    for label in labels:
        links = page.soup.select("#board a")
        named = (a for a in links if re.search(label, a.get("aria-label") or a.text))
        page = browser.get(next(named)["href"])
    return page


def type_move(browser, page, typed):
    action = page.soup.select_one("#typing form")["action"]
    return browser.get(f"{action}?{urlencode({'move': typed})}")


def coach(page):
    return " ".join(page.soup.select_one("#coach").text.split())


def scores(page):
    return [int(score.text) for score in page.soup.select(".scores strong")]


def stored(club):
    return club.query("SELECT (SELECT count(*) FROM game) + (SELECT count(*) FROM mail)")


def test_the_authors_path_leads_from_lesson_to_lesson_and_to_a_real_game(club):
    learner, member = Browser(club.url, {"Accept-Language": "nl"}), club.browser("ann")
    before = stored(club)
    page = follow(learner, learner.get("/rules"), 'a[href="/learn/kwantum"]')
    page, path, variants = follow(learner, page, ".lines a"), [], []
    while page:
        path.append(page.url.split("/")[-1])
        while page.soup.select_one("#advice"):
            assert not re.search(r"\{\w+\}", page.text)
            page = follow(learner, follow(learner, page, "#advice"), "#confirm")
        assert re.search("verslagen|won de computer|gelijk geëindigd", coach(page))
        form = follow(member, page, "#coach #real-game")
        variants.append(form.soup.select_one("input[name=preset][checked]")["value"])
        page = page.soup.select_one("#next-lesson") and follow(learner, page, "#next-lesson")
    assert path == ["domino", "fixed", "laydown", "straight"]
    assert variants == ["domino", "fixed", "competition", "competition"]
    assert stored(club) == before


def test_the_domino_learner_lays_last_and_wins_by_following_the_coach(learner):
    page = learner.get("/learn/kwantum/domino")
    assert "You play purple" in coach(page) and not page.soup.select("#undo")
    seen = []
    while page.soup.select_one("#advice"):
        page = follow(learner, follow(learner, page, "#advice"), "#confirm")
        seen.append(scores(page))
    assert seen[:2] == [[2, 4], [2, 4]] and seen[2][1] == 12 and len(seen) == 6
    assert seen[-1][1] > seen[-1][0] and "You beat the computer" in coach(page)
    assert page.soup.select(".scores li")[1].text.startswith("You")


def test_the_qwirkle_script_is_played_by_tapping_and_typing(learner):
    page = learner.get("/learn/qwirkle/first")
    assert "Move 1 of 4" in coach(page)
    page = tap(
        learner, page, "blue diamond", "M50", "orange diamond", "N50", "yellow diamond", "O50"
    )
    page = follow(learner, page, "#confirm.primary")
    assert scores(page) == [3, 4] and "The computer placed green diamond on P50" in page.text

    for typed in "blue cross L49, blue square M49", "rode diamant op R50":
        page = follow(learner, type_move(learner, page, typed), "#confirm.primary")
    assert scores(page) == [19, 12] and "Qwirkle!" in coach(page)

    page = follow(learner, tap(learner, page, "Swap tiles", "orange star"), "#confirm.primary")
    assert "Play on by yourself" in coach(page) and scores(page)[1] > 12
    assert learner.get(page.url).body == page.body
    assert page.soup.select_one("#real-game")["href"] == "/invitations/new?game=qwirkle"


def test_a_wrong_move_is_explained_by_the_rules_and_what_was_typed_is_kept(learner):
    page = learner.get("/learn/kwantum/domino")
    page = follow(learner, follow(learner, page, "#advice"), "#confirm")
    refused = type_move(learner, page, "lay P6 M49 north white")
    assert "In domino every piece must bond" in refused.text and coach(refused) == coach(page)
    assert refused.soup.select_one("#move")["value"] == "lay P6 M49 north white"
    assert not type_move(learner, page, '"><b id="x">').soup.select("#x")


def test_another_legal_move_is_played_only_on_purpose_and_can_be_undone(learner):
    start = learner.get("/learn/kwantum/fixed")
    preview = type_move(learner, start, "turn Y2")
    assert "is allowed too" in preview.text and not preview.soup.select("#confirm.primary")
    page = follow(learner, preview, "#confirm")
    assert "You turned yellow 2" in page.text and "Move 2" not in coach(page)
    assert coach(follow(learner, page, "#undo")) == coach(start)


def test_the_effects_of_an_earlier_move_can_be_stepped_through(learner):
    page = follow(learner, learner.get("/learn/kwantum/fixed/turn+Y3"), ".told a")
    assert (
        "Yellow 3 and purple 2 repel" in follow(learner, page, "#step-on").soup.find(id="say").text
    )


@pytest.mark.parametrize(
    "path", ["chess", "chess/first", "kwantum/first", "kwantum/fixed/turn+P3", "qwirkle/first/;;"]
)
def test_an_address_that_is_no_lesson_is_not_found(learner, path):
    assert learner.get(f"/learn/{path}").status == 404
