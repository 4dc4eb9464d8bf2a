"""The layout of pages with a board: the table and the hand are whole in view, and nothing jumps."""

import random
import re

import pytest

from layout import LANDSCAPE, SMALL, assert_inside, layout, rectangles, take_up, zoom_out
from mailservers import wait_until
from positions import kwantum_after, move_with_effects, path_of, qwirkle_after
from test_board import CONFIRM, HAND, confirm, drafted, drag_piece, drag_qwirkle_move, tap
from test_board import square_name, tap_qwirkle_move, taps_to
from test_score_keeper import new_sheet, post

SIZES = pytest.mark.parametrize("size", [SMALL, LANDSCAPE], ids=["small", "landscape"])
FOUR = ["ann", "bob", "cas", "dee"]


@SIZES
def test_qwirkle_for_four_is_tapped_and_nothing_moves(phone, club, size):
    take_up(phone, size)
    game = qwirkle_after(club, 0, FOUR)
    phone.visit(club, "cas", path_of(game))
    first, mine = layout(phone, size), 0
    while game["status"] == "playing":
        mine += game["on_turn"] == "cas"
        if game["on_turn"] != "cas" or mine not in (1, 5):
            game = club.play(game)
            continue
        phone.open(path_of(game))
        assert_inside(phone, "#gauge", (0, 0, *size))
        move = max(club.legal(game), key=lambda text: text.count("@"))
        assert layout(phone, size) == first
        tap_qwirkle_move(phone, move)
        zoom_out(phone)
        assert drafted(phone) == move and layout(phone, size) == first
        confirm(phone)
        assert layout(phone, size) == first
        game = club.game(game)
    assert mine >= 5
    for path in "", "/replay?move=20":
        phone.visit(club, "bob", path_of(game) + path)  # in Dutch
        assert layout(phone, size) == first


@SIZES
def test_the_kwantumspel_on_two_fields_is_dragged_and_tapped_and_nothing_moves(phone, club, size):
    take_up(phone, size)
    game, dice = kwantum_after(club, 0, variant="unit"), random.Random(2)
    me = game["on_turn"]
    browser = club.browser(me)
    phone.visit(club, me, path_of(game))
    first = layout(phone, size)
    for number in range(16):
        move = dice.choice(club.legal(game))
        if game["on_turn"] != me or number in range(2, 14):
            game = club.play(game, move)
            continue
        phone.open(path_of(game))
        drafts = taps_to(browser, game, move, re.search(r"[YP]\d", move)[0], set())
        if number < 2:
            drafts = drag_piece(phone, drafts)
            assert layout(phone, size) == first
        for draft in drafts:
            tap(phone, f'#board [data-draft="{draft}"]')
            zoom_out(phone)
            assert layout(phone, size) == first
        confirm(phone)
        assert layout(phone, size) == first
        game = club.game(game)
    assert game["turn"] == 17


@SIZES
def test_effects_lessons_and_dragging_a_try_have_the_games_table(phone, club, size):
    take_up(phone, size)
    game = kwantum_after(club, 0, start="fixed")
    move, _ = move_with_effects(club, game)
    phone.visit(club, game["on_turn"], path_of(game))
    first, here = layout(phone, size), path_of(game)
    lessons = ["/learn/qwirkle/first", "/learn/kwantum/domino", "/learn/kwantum/fixed/turn+Y3"]
    for path in f"{here}?move={move}", f"{here}?move={move}&step=1", f"{here}/try", *lessons:
        phone.open(path)
        assert layout(phone, size) == first, path
    game = qwirkle_after(club, 2)
    phone.visit(club, game["on_turn"], path_of(game) + "/try")
    move = max(club.legal(game), key=lambda text: text.count("@"))
    drag_qwirkle_move(phone, move)
    phone.tap_board(phone.boxes("#try")[0])
    phone.wait_for("#board", "Tried: 1 of 1")
    for place in re.findall(r"@(\S+)", move):
        assert phone.boxes(f"#pane [role=img][aria-label*=' on {square_name(place)}']")
    assert layout(phone, size) == first


@SIZES
def test_the_score_keepers_tray_leaves_the_table_in_view(phone, club, size):
    take_up(phone, size)
    sheet = post(club, new_sheet(club, FOUR), "moves", turn=1, move="purple circle M50")
    phone.visit(club, "ann", f"/score-sheets/{sheet['id']}")
    first = layout(phone, size, (330, 200))
    assert all(box["reachable"] and box["width"] >= 20 for box in phone.boxes(HAND))
    for words in "purple clover", "N50":
        tap(phone, "#board a", words)
        assert layout(phone, size, (330, 200)) == first
    drag_qwirkle_move(phone, "purple-star@2,0")
    built = phone.run("return document.querySelector('#board form [name=move]').value")
    assert built == "purple-clover@1,0 purple-star@2,0"
    assert layout(phone, size, (330, 200)) == first
    assert phone.boxes(CONFIRM)[0]["reachable"]


def test_two_fields_take_the_direction_in_which_they_are_larger(phone, club):
    game = kwantum_after(club, 12, variant="unit")
    for size, stacked in ((360, 900), True), ((900, 360), False):
        take_up(phone, size)
        phone.visit(club, "ann", path_of(game))
        one, other = rectangles(phone, "#pane figure > svg")
        assert (other[1] >= one[3], other[0] >= one[2]) == (stacked, not stacked)


@pytest.mark.parametrize("position", [qwirkle_after, kwantum_after])
def test_the_names_of_squares_stay_in_view_when_zoomed(phone, club, position):
    take_up(phone, SMALL)
    phone.visit(club, "ann", path_of(position(club, 12)))
    assert not phone.boxes(".ruler")
    for _ in range(4):
        phone.tap_board(phone.boxes("#zoom-in")[0])
    phone.run("pane.scrollTo(100, 100)")
    wait_until(lambda: len(phone.boxes(".ruler")) == 2, "both rulers")
    phone.run("return new Promise((done) => requestAnimationFrame(() => done()))")
    assert_inside(phone, ".ruler", rectangles(phone, ".frame")[0])
    columns = {box["label"]: box["x"] for box in phone.boxes(".ruler.columns span")}
    rows = {box["label"]: box["y"] for box in phone.boxes(".ruler.rows span")}
    named = [
        (box, square)
        for box in phone.boxes("#pane [aria-label]:not(svg)")
        if (square := re.search(r" on ([A-Z]+)(\d\d)", box["label"]))
    ]
    assert named
    for box, square in named:
        assert (columns[square[1]], rows[square[2]]) == pytest.approx((box["x"], box["y"]), abs=15)
    phone.assert_accessible()


def test_new_chat_and_an_offer_are_on_the_first_screen(phone, club):
    take_up(phone, SMALL)
    game = kwantum_after(club, 2)
    phone.visit(club, "ann", path_of(game))
    first = layout(phone, SMALL)
    club.api("cas", f"games/{game['id']}/chat", {"text": "Shall we stop? " * 20})
    club.api("cas", f"games/{game['id']}/agree", {})
    phone.run("document.dispatchEvent(new Event('visibilitychange'))")
    phone.wait_for("#offer")
    assert layout(phone, SMALL) == first
    marks = phone.boxes(".heading a")
    assert [(box["label"], box["reachable"]) for box in marks] == [("Stop?", True), ("Chat", True)]
    phone.assert_accessible()


def test_nothing_sticks_out_with_text_at_twice_the_size(phone, club):
    game = qwirkle_after(club, 2)
    ladder = club.api("ann", "ladders", {"name": "Main", "game": "qwirkle"}, 201)
    for name in "ann", "bob", "cas":
        club.api(name, f"ladders/{ladder['id']}/members", {})
    club.api("ann", f"games/{game['id']}/resign", {})
    running = qwirkle_after(club, 2, FOUR)
    for name in "bob", "cas":
        for path in f"/ladders/{ladder['id']}", f"{path_of(game)}/replay", path_of(running):
            phone.visit(club, name, path)
            phone.run("document.documentElement.style.fontSize = '200%'")
            spilling = """return [...document.querySelectorAll("main :is(button, .button)")]
                .filter((it) => it.scrollWidth > it.clientWidth + 1
                    || it.getBoundingClientRect().right > 360).map((it) => it.textContent)"""
            assert phone.run(spilling) == [], path
