"""Trying moves out, branching from a replay, and watching."""

import random
import re
from urllib.parse import quote, urljoin

import pytest

import openapi
from club import seed
from letters import link_in
from positions import kwantum_after, path_of, qwirkle_after
from referee import Referee


def tried(club, name, game, moves, expect=200, **more):
    return club.api(name, f"games/{game['id']}/try", {"moves": moves, **more}, expect)


def follow(browser, page, selector):
    return browser.get(urljoin(page.url, page.soup.select_one(selector)["href"]))


def type_and_try(browser, page, move):
    kept = page.soup.select("#typing input[type=hidden]")
    query = "".join(f"{field['name']}={quote(field['value'])}&" for field in kept)
    return follow(browser, browser.get(urljoin(page.url, f"?{query}move={quote(move)}")), "#try")


def listed(page):
    return [link.text for link in page.soup.select("#line .move-list td > a")]


def waiter(game):
    return next(name for name in game["players"] if name != game["on_turn"])


def play_some(club, game, count):
    moves, dice = [], random.Random(2)
    while len(moves) < count and game["on_turn"]:
        moves.append(dice.choice(club.legal(game)))
        game = club.play(game, moves[-1])
    return moves, game


def resigned(club, game):
    return club.api(game["on_turn"], f"games/{game['id']}/resign", {})


def bots_line(club, game, bot, **more):
    """A finished game's branch to its end, with the bot taking each seat in turn."""
    answer = tried(club, "cas", game, [], **more)
    while answer["on_turn"]:
        moves, other = answer["moves"], 2 - game["players"].index(answer["on_turn"])
        answer = tried(club, "cas", game, moves, bot=bot, seat=other, **more)
        assert answer["moves"][:-1][: len(moves)] == moves
    return answer["moves"]


@pytest.mark.parametrize("options", [{}, {"start": "fixed"}, {"variant": "domino"}])
def test_a_tried_line_ends_where_the_played_one_does(club, options):
    game, twin = (kwantum_after(club, 1, **options) for _ in range(2))
    moves, played = play_some(club, twin, 14)
    for name in "ann", "cas", "bob":
        answer = tried(club, name, game, moves)
        for field in "position", "scores", "on_turn":
            assert answer[field] == played[field]
    assert club.game(game)["position"] == game["position"]
    raw = tried(club, "ann", game, moves, None)
    assert openapi.answer_faults(("POST", "/api/games/_/try"), raw) == []


def test_my_tiles_can_be_tried_off_turn_and_nothing_is_drawn(club):
    game = qwirkle_after(club, 3)
    name = waiter(game)
    hand = club.game(game, name)["hand"].split()
    assert tried(club, name, game, [])["hand"].split() == hand
    twin = club.play(qwirkle_after(club, 3), "swap " + club.game(game, game["on_turn"])["hand"])
    move = next(move for move in club.legal(twin) if move.count("@") == 1)
    answer, played = tried(club, name, game, [move]), club.play(twin, move)
    assert (answer["position"], answer["scores"]) == (played["position"], played["scores"])
    hand.remove(re.search(r"(\S+)@", move)[1])
    assert (answer["hand"].split(), answer["on_turn"]) == (hand, name)
    emptied = [move, "swap " + " ".join(hand)]
    assert tried(club, name, game, emptied)["hand"] == ""
    page = club.browser(name).get(f"{path_of(game)}/try?line={quote(';'.join(emptied))}")
    assert "There is nothing more to try with this hand." in page.text


def test_trying_shows_no_tile_of_another_hand_or_of_the_bag(club):
    game = qwirkle_after(club, 2)
    hands = {name: club.game(game, name)["hand"].split() for name in game["players"]}
    table = re.findall(r"(\S+)@", game["position"])
    for name, hand in hands.items():
        browser = club.browser(name)
        for count in range(7):
            moves = [f"swap {tile}" for tile in hand[:count]]
            assert tried(club, name, game, moves)["hand"].split() == hand[count:]
            page = browser.get(f"{path_of(game)}/try?line={quote(';'.join(moves))}")
            labels = " ".join(
                part["aria-label"] for part in page.soup.select("#board [aria-label]")
            )
            shown = re.findall(r"(red|orange|yellow|green|blue|purple) (\w+)", labels)
            assert shown and {"-".join(tile) for tile in shown} <= {*table, *hand[count:]}
        theirs = next(tile for other in hands.values() for tile in other if tile not in hand)
        tried(club, name, game, [f"swap {theirs}"], 422)
        assert tried(club, name, game, [], **{"from": 0})["on_turn"] == name
    tried(club, "bob", game, [], 403)
    assert not club.browser("bob").get(path_of(game)).soup.select("#try-moves")


def test_no_bot_advises_in_a_running_game(club):
    for game in qwirkle_after(club, 2), kwantum_after(club, 2):
        tried(club, "ann", game, [], 403, bot="strong", **{"from": 1})
        browser = club.browser("ann")
        assert browser.get(f"{path_of(game)}/try?bot=strong&from=1").status == 403
        assert not browser.get(f"{path_of(game)}/try").soup.select("#against")


def test_a_bad_line_is_refused_with_the_number_of_its_move(club):
    game = kwantum_after(club, 0)
    move = club.legal(game)[0]
    for moves, status, words in [
        ([move, move], 422, "Move 2 "),
        ([move, 7], 400, "Move 2 "),
        (["x" * 201], 400, "at most 200 bytes"),
        ([move] * 401, 413, "At most 400 moves"),
    ]:
        answer = tried(club, "ann", game, moves, None)
        assert (answer.status, words in answer.body.decode()) == (status, True), answer.body
    page = club.browser("ann").get(f"{path_of(game)}/try?at=x&line={quote(move)};la")
    assert len(listed(page)) == 1 and "Move 2 " in page.soup.select_one("#fault").text


def test_the_page_steps_back_and_forth_and_outlives_the_turn(club):
    game = kwantum_after(club, 0)
    moves, _ = play_some(club, kwantum_after(club, 0), 3)
    browser = club.browser()
    page = follow(browser, browser.get(link_in(club.turn_mail(game), "/games/")), "#try-moves")
    tables = [str(page.soup.select_one("#scores"))]
    for move in moves:
        page = type_and_try(browser, page, move)
        tables.append(str(page.soup.select_one("#scores")))
    page = follow(browser, follow(browser, page, "#move-back"), "#move-back")
    assert "Tried: 1 of 3" in page.text and str(page.soup.select_one("#scores")) == tables[1]
    assert "Tried: 2 of 3" in follow(browser, page, "#move-on").text
    assert "Tried: 2 of 3" in type_and_try(browser, page, moves[1]).text
    other = next(move for move in club.legal(game) if move != moves[0])
    assert len(listed(type_and_try(browser, follow(browser, page, "#move-first"), other))) == 1
    preview = follow(browser, page, "#play-first")
    assert preview.soup.select_one("#confirm [name=move]")["value"] == moves[0]
    club.play(game, other)
    page = browser.get(page.url)
    assert len(listed(page)) == 3 and page.soup.select("#stale")
    assert not page.soup.select("#play-first")


def test_a_branch_with_the_real_moves_draws_the_real_tiles(club):
    moves, game = play_some(club, club.new_game(("ann", "cas"), seed=seed(1)), 6)
    hand = club.game(game, game["on_turn"])["hand"]
    resigned(club, game)
    answer = tried(club, "bob", game, moves[2:], **{"from": 2})
    assert (answer["position"], answer["hand"]) == (game["position"], hand)
    assert tried(club, "bob", game, [])["on_turn"] == game["on_turn"]


@pytest.mark.parametrize("start", [qwirkle_after, kwantum_after])
def test_a_replay_is_played_on_against_a_bot_and_nothing_is_stored(club, start):
    game = resigned(club, start(club, 4))
    counts = (
        "SELECT (SELECT count(*) FROM game), (SELECT count(*) FROM event), count(*) FROM rating"
    )
    before = club.query(counts)
    moves = bots_line(club, game, "greedy", **{"from": 2})
    browser = club.browser("cas")
    page = follow(browser, browser.get(f"{path_of(game)}/replay?move=2"), "#branch")
    assert [option["value"] for option in page.soup.select("#bot option")][:3] == [
        "random",
        "greedy",
        "strong",
    ]
    seat = page.soup.select_one("#seat [selected]")["value"]
    page = type_and_try(browser, browser.get(f"{page.url}&bot=strong&seat={seat}"), moves[0])
    assert len(listed(page)) == 2 and "Strong (computer)" in page.soup.select_one("#scores").text
    assert follow(browser, page, "#move-back").url.count("at=0") == 1
    end = browser.get(f"{path_of(game)}/try?from=2&line={quote(';'.join(moves))}")
    assert "The game would end here." in end.text and "comes first." in end.text
    assert club.query(counts) == before


def test_a_forced_pass_may_be_left_out(club):
    game = club.new_game(("ann", "bob", "cas"), seed=seed(392))
    for name in "ann", "bob":
        club.api(name, f"games/{game['id']}/resign", {})
    moves = []
    with Referee(club.binary) as referee:
        referee.ask(f"new qwirkle players=3 seed={seed(392)}")
        while referee.ask("turn") != "over":
            moves.append(referee.ask("bot greedy"))
            referee.ask(f"play {moves[-1]}")
    assert moves[-2] == "pass"
    for sent, played in (moves, moves), (moves[:-2] + moves[-1:], moves), (moves[:-2], moves[:-1]):
        assert tried(club, "ann", game, sent, **{"from": 0})["moves"] == played


def test_members_list_and_watch_running_games(club):
    resigned(club, qwirkle_after(club, 1))
    game = qwirkle_after(club, 2)
    club.api("ann", f"games/{game['id']}/chat", {"text": "between us"})
    club.api("ann", f"games/{game['id']}/note", {"note": "my own plan"})
    browser = club.browser("bob")
    page = follow(browser, browser.get("/"), "#menu [href='/games']")
    assert [link["href"] for link in page.soup.select("main .line")] == [path_of(game)]
    assert not browser.get(f"/games?before={game['id']}").soup.select("main .line")
    page = follow(browser, page, "main .line")
    assert page.soup.select("#pane svg") and not page.soup.select(".hands svg")
    assert "between us" not in page.text and b"my own plan" not in page.body
    assert club.browser().get("/games").status == 401


def test_a_line_is_tried_by_tapping(phone, club):
    game = qwirkle_after(club, 3)
    phone.visit(club, waiter(game), path_of(game))
    phone.until_next_page(lambda: phone.tap(phone.boxes("#try-moves")[0]))
    place = phone.boxes("#pane")[0]
    for tile in range(6):
        phone.tap_board(phone.boxes(".hands a")[tile])
        if phone.boxes("#pane a"):
            break
    phone.tap_board(phone.boxes("#pane a")[0])
    phone.tap_board(phone.boxes("#try")[0])
    phone.wait_for("#board", "Tried: 1 of 1")
    assert phone.boxes("#pane")[0] == place
    phone.assert_accessible()
    phone.tap_board(phone.boxes("#move-back")[0])
    phone.tap_board(phone.boxes("#move-on")[0])
    phone.wait_for("#board", "Tried: 1 of 1")
    assert club.game(game)["turn"] == game["turn"]


def test_a_move_that_is_only_tried_is_never_said_to_need_confirming(club):
    game = club.new_game(["cas", "dee"])
    for _ in range(2):
        game = club.play(game)
    player = club.browser(game["on_turn"])
    page = player.get(f"/games/{game['id']}/try")
    taps = [link["href"] for link in page.soup.select("a[href*='draft=']")]
    while not page.soup.select("#try") or "Tap the tiles that you want to swap" in page.text:
        page = player.get(urljoin(page.url, taps.pop(0)))
        taps += [link["href"] for link in page.soup.select("a[href*='draft=']")]
    assert "Try this move" in page.text and "confirm your move" not in page.text.lower()
