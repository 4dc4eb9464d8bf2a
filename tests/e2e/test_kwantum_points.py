"""Every point of the Kwantumspel has a reason, which pages and mails give."""

import random
import re
from urllib.parse import urlencode

import pytest

from letters import text_of
from positions import path_of

OPENING = ["lay Y6 0,0 E", "lay P2 0,1 E"]
ATTRACTING = "lay Y5 -1,1 E"
REASON = "+3 energy: yellow 5 in attraction with purple 2 (5 − 2)"
LINE = re.compile(r"(\w+) (\d+) → (\d+): (.*)")


def words(element):
    return " ".join(element.text.split())


def signed(text):
    return [int(number.replace("−", "-")) for number in re.findall(r"[+−]\d+", text)]


def game_after(club, moves, **options):
    game = club.new_game(["ann", "bob"], "kwantum", **options)
    for move in moves:
        club.play(game, move)
        game = club.game(game)
    return game


def follow_account(element, scores):
    """Adds the items in the element to {name: score}, and returns them."""
    items = []
    for line in element.select(".account-brief > span"):
        name, before, after, changes = LINE.fullmatch(words(line)).groups()
        assert scores[name] == int(before)
        scores[name] += sum(signed(changes))
        assert scores[name] == int(after)
        items += [(name, points) for points in signed(changes)]
    return items


def read_move_list(page, names):
    """The scores after each move, from its items alone, and how many items the opponent lost."""
    scores, found, taken = dict.fromkeys(names, 0), [], 0
    rows = [(row.find_all("td"), row) for row in page.soup.select(".move-list tbody tr")]
    for cells, row in reversed(rows):
        mover = words(cells[1]).split(":")[0]
        taken += sum(name != mover and points < 0 for name, points in follow_account(row, scores))
        found.append(list(scores.values()))
        assert [int(words(cell).split()[0]) for cell in cells[2:]] == found[-1]
    return found, taken


def eventful_move(club, game, chance):
    """Of a few legal moves, the one that changes the most items."""

    def changes(move):
        answer = club.api(game["on_turn"], f"games/{game['id']}/preview", {"move": move})
        return len(answer["changes"])

    return max(chance.choices(club.legal(game), k=6), key=changes)


def badges(page):
    """The points on the table: the only text there that belongs to no piece and names no square."""
    texts = page.soup.select('#pane text[font-size="18"], #pane text[font-size="15"]')
    return [int(text.text) for text in texts]


def test_points_for_energy_have_their_reason_before_and_after_the_move(club):
    game, ann = game_after(club, OPENING), club.browser("ann")
    preview = ann.get(f"{path_of(game)}?{urlencode({'move': ATTRACTING})}")
    assert "ann 0 → 3: +3 attraction Y5–P2" in words(preview.soup.select_one("#say"))
    assert REASON in words(preview.soup.select_one("#account"))
    assert "bob: still 0" in words(preview.soup.select_one("#account"))
    assert badges(preview) == [3]
    answer = club.api("ann", f"games/{game['id']}/preview", {"move": ATTRACTING})
    assert answer["changes"] == [{"seat": 1, "points": 3, "reason": REASON[3:]}]

    club.play(game, ATTRACTING)
    news = club.browser("bob").get(path_of(game)).soup.select_one("#news")
    assert re.search("ann 0 → 3: \\+3 a", words(news))
    mail = " ".join(text_of(club.turn_mail(club.game(game))).split())
    assert re.search(r"ann: (from 0 to|van 0 naar) 3 \W*\+3 energ.*\(5 − 2\)", mail)


@pytest.mark.parametrize("variant", ["unitfield", "spinfield"])
def test_the_list_of_moves_accounts_for_both_scores_through_a_whole_game(club, variant):
    chance, game, wanted = random.Random(2), game_after(club, [], variant=variant, quiet="8"), []
    while game["status"] == "playing":
        club.play(game, eventful_move(club, game, chance))
        game = club.game(game)
        wanted.append(game["scores"])
    for path in "?all=1", "/replay":
        page = club.browser("ann").get(path_of(game) + path)
        found, taken = read_move_list(page, game["players"])
        assert found == wanted and taken
        owner = "its spin" if variant == "spinfield" else "its set"
        assert owner in words(page.soup.select_one(".move-list caption"))
        assert sum(badges(page)) == sum(game["scores"])


@pytest.mark.parametrize(
    "options, needs_bonds", [({}, True), ({"rules": "1"}, False), ({"variant": "domino"}, False)]
)
def test_the_key_above_the_moves_follows_the_rules_of_the_game(club, options, needs_bonds):
    game = club.play(game_after(club, [], **options))
    key = words(club.browser("cas").get(path_of(game)).soup.select_one(".move-list caption"))
    assert "goes to the higher piece" in key and "yellow’s score is on the left" in key
    assert ("only if both pieces are bonded" in key) == needs_bonds


def test_a_lesson_accounts_for_both_scores_after_every_turn(club):
    learner = club.browser()
    page = learner.get("/learn/kwantum/fixed")

    def shown():
        players = page.soup.select(".scores li")
        return {words(it).split()[-2].lower(): int(it.strong.text) for it in players}

    items = []
    for _ in range(5):
        scores = shown()
        for link in "#advice", "#confirm":
            page = learner.get(page.soup.select_one(link)["href"])
        for line in page.soup.select(".told .account-brief > span"):
            name, _, _, changes = LINE.search(words(line)).groups()
            scores[name.lower()] += sum(signed(changes))
            items += signed(changes)
        assert scores == shown()
    assert items


def test_the_score_keeper_accounts_for_both_scores(club):
    ann = club.browser("ann")
    sheet = club.api("ann", "score-sheets", {"game": "kwantum", "players": ["ann", "bob"]}, 201)
    path = f"/score-sheets/{sheet['id']}"
    for move in *OPENING, ATTRACTING:
        page = ann.submit(ann.get(f"{path}?{urlencode({'move': move})}"), "/moves")
    assert "ann 0 → 3: +3 attraction Y5–P2" in words(page.soup.select_one(".news"))
    assert "attraction is the difference" in words(page.soup.select_one(".move-list caption"))
    assert read_move_list(page, ["ann", "bob"])[0] == [[0, 0], [0, 0], [3, 0]]
