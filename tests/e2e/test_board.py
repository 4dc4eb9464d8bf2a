"""Playing in a real browser: by finger, mouse and keyboard, with and without JavaScript."""

import random
import re
from itertools import cycle
from urllib.parse import quote

import pytest
from selenium.webdriver.common.keys import Keys

from browser import DESKTOP
from layout import LANDSCAPE, SMALL, layout, take_up, zoom_out
from mailservers import wait_until
from positions import kwantum_after, move_with_effects, path_of, qwirkle_after

CONFIRM, TARGETS, HAND, TILES = "#board .primary", "#pane a", ".hands a", "#pane [role=img]"
SQUARES = "#pane a:not(.stale):has(> [stroke-dasharray].s-target)"
# The size of the screen, and whether to drag.
WAYS = [(SMALL, True), (LANDSCAPE, False), (LANDSCAPE, True), (SMALL, False)]


def sit_down(phone, club, game):
    phone.visit(club, game["on_turn"], path_of(game))


def find(phone, selector, words):
    return next((box for box in phone.boxes(selector) if words in box["label"]), None)


def tap(phone, selector, words=""):
    """Zooms out to a target that is out of view, and taps again if the first tap zoomed in."""
    before = phone.driver.current_url
    for _ in range(8):
        box = find(phone, selector, words)
        phone.tap_board(box if box["reachable"] else phone.boxes("#zoom-out")[0])
        if phone.driver.current_url != before:
            return
    raise AssertionError(f"tapping {selector} {words} does nothing")


def drafted(phone):
    return phone.run("return document.querySelector('#confirm [name=move]')?.value")


def confirm(phone):
    phone.until_next_page(lambda: phone.tap(phone.boxes(CONFIRM)[0]))


def square_name(place):
    x, y = map(int, place.split(","))
    column = (12 + x) % 52
    return chr(ord("A") + column % 26) * (1 + column // 26) + str((50 + y) % 100)


def tap_qwirkle_move(phone, move):
    if move.startswith("swap"):
        tap(phone, "[data-draft=swap]")
        for tile in move.split()[1:]:
            tap(phone, ".hands a:not([aria-label*=chosen])", tile.replace("-", " "))
        return
    left = [part.split("@") for part in move.split()]
    while left:
        tile, place = left.pop(0)
        tap(phone, HAND, tile.replace("-", " "))
        if find(phone, TARGETS, f" on {square_name(place)}"):
            tap(phone, TARGETS, f" on {square_name(place)}")
        else:  # it leans on a tile that is still to come
            tap(phone, HAND, tile.replace("-", " "))
            left.append([tile, place])


def lift(phone, box):
    assert box["reachable"], box
    phone.touch("touchStart", (box["x"], box["y"]))
    phone.touch("touchMove", (box["x"], box["y"] - 25))
    phone.wait_for(".flyer")


def drop(phone, box):
    phone.touch("touchMove", (box["x"], box["y"]))
    phone.touch("touchEnd")
    wait_until(lambda: not phone.boxes(".flyer"), "the drop")


def drag_qwirkle_move(phone, move):
    left = [part.split("@") for part in move.split()]
    while left:
        tile, place = left.pop(0)
        lift(phone, find(phone, HAND + "[data-thing]", tile.replace("-", " ")))
        phone.settle()
        target = find(phone, SQUARES, f" on {square_name(place)}")
        drop(phone, target or {"x": 2, "y": 2})
        phone.settle()
        if not target:  # it leans on a tile that is still to come
            left.append([tile, place])


def drag_piece(phone, drafts):
    """Drags a piece to its square. Returns the drafts that are left to tap."""
    piece, square, *rest = drafts
    lift(phone, phone.boxes(f"#board a[data-thing={piece}]")[0])
    phone.settle()
    [target] = phone.boxes(f'#pane [data-draft="{square}"]')
    drop(phone, target)
    phone.settle()
    assert phone.boxes(f"#pane [data-thing={piece}]")
    return rest


def hold_a_tile_that_fits(phone):
    for number in range(6):
        phone.tap_board(phone.boxes(HAND)[number])
        if phone.boxes(TARGETS):
            return
    raise AssertionError("no tile fits")


def test_qwirkle_is_played_to_its_end_by_dragging_and_tapping(phone, club):
    game = qwirkle_after(club, 0, ["ann", "cas", "dee", "bob"])
    me, ways, boxes = game["on_turn"], cycle(WAYS), {}
    sit_down(phone, club, game)
    while game["status"] == "playing":
        if game["on_turn"] != me:
            game = club.play(game)
            continue
        size, drags = next(ways)
        take_up(phone, size)
        phone.open(path_of(game))
        box = layout(phone, size)
        move = max(club.legal(game), key=lambda text: text.count("@"))
        (drag_qwirkle_move if drags and "@" in move else tap_qwirkle_move)(phone, move)
        zoom_out(phone)
        assert drafted(phone) == move and layout(phone, size) == box == boxes.setdefault(size, box)
        points = club.api(me, f"games/{game['id']}/preview", {"move": move})["points"]
        assert phone.text("#say").startswith(f"{points} point")
        assert all(box["reachable"] for box in phone.boxes(HAND))
        confirm(phone)
        game, turn = club.game(game), game["turn"]
        assert game["turn"] > turn
    phone.open(path_of(game))
    assert game["ending"] == "played" and "won" in phone.text("#say")
    phone.assert_accessible()


def taps_to(browser, game, move, draft, seen):
    """The drafts that lead from `draft` to the move, found by following the page's links."""
    if draft == move:
        return [draft]
    seen.add(draft)
    page = browser.get(f"{path_of(game)}?draft={quote(draft)}")
    offered = re.findall(r'data-draft="([^"]*)"', page.body.decode())
    for other in [move] if move in offered else offered:
        goes_on = other == move or other.startswith(draft + " ") and other not in seen
        if goes_on and (rest := taps_to(browser, game, move, other, seen)):
            return [draft, *rest]
    return None


def kind_of(move):
    return move.split()[0]


def test_the_kwantumspel_is_played_to_its_end_by_dragging_and_tapping_every_kind_of_move(
    phone, club
):
    game, dice, made = kwantum_after(club, 0, quiet="18"), random.Random(24), []
    ways, boxes = cycle(WAYS), {}
    browser = club.browser(game["on_turn"])
    sit_down(phone, club, game)
    while game["status"] == "playing":
        legal = dice.sample(moves := club.legal(game), len(moves))
        if game["on_turn"] != game["players"][0]:
            game = club.play(game, legal[0])
            continue
        size, drags = next(ways)
        way = {kind: size for kind in ("lay", "step") if drags}  # the others are tapped
        move = min(legal, key=lambda text: made.count((kind_of(text), way.get(kind_of(text)))))
        take_up(phone, size)
        phone.open(path_of(game))
        box = layout(phone, size)
        drafts = taps_to(browser, game, move, re.search(r"[YP]\d", move)[0], set())
        if kind_of(move) in way:
            drafts = drag_piece(phone, drafts)
        for draft in drafts:
            tap(phone, f'#board [data-draft="{draft}"]')
        zoom_out(phone)
        assert drafted(phone) == move and layout(phone, size) == box == boxes.setdefault(size, box)
        confirm(phone)
        made.append((kind_of(move), way.get(kind_of(move))))
        game, turn = club.game(game), game["turn"]
        assert game["turn"] == turn + 1
    tapped = {(kind, None) for kind in "lay turn step swap spin mirror put".split()}
    dragged = {(kind, size) for kind in ("lay", "step") for size in (SMALL, LANDSCAPE)}
    assert set(made) == tapped | dragged


def test_a_tile_is_taken_back_and_tiles_are_swapped_by_tapping(phone, club):
    game = qwirkle_after(club, 3)
    sit_down(phone, club, game)
    hold_a_tile_that_fits(phone)
    hand = [(box["x"], box["y"]) for box in phone.boxes(HAND)]
    tap(phone, TARGETS)
    for box, (x, y) in zip(phone.boxes(HAND), hand):
        assert (box["x"], box["y"]) == pytest.approx((x, y), abs=1)
    tap(phone, TARGETS, "back")
    assert not phone.boxes(CONFIRM) and not phone.boxes(TARGETS)
    tap(phone, "[data-draft=swap]")
    tap(phone, "#board .button", "Choose all")
    assert drafted(phone) == "swap " + club.game(game, game["on_turn"])["hand"]
    confirm(phone)
    assert "swapped 6 tiles" in phone.text("#news")


def press(phone, *keys):
    phone.press(*keys)
    phone.settle()


def tab_to(phone, selector):
    for _ in range(40):
        phone.press(Keys.TAB)
        if phone.run("return document.activeElement.matches(arguments[0])", selector):
            return
    raise AssertionError(f"Tab does not reach {selector}")


def test_a_qwirkle_move_is_made_by_keyboard_alone(phone, club):
    game = qwirkle_after(club, 36)
    sit_down(phone, club, game)
    tab_to(phone, "#pane")
    phone.press(Keys.ARROW_DOWN)
    assert phone.focused() == phone.boxes(TILES)[0]["label"]
    tab_to(phone, HAND)
    for number in range(1, 7):
        assert phone.focused() == phone.boxes(HAND)[number - 1]["label"]
        press(phone, Keys.ENTER)
        if len({box["y"] for box in phone.boxes(TARGETS)}) > 1:
            break
        if phone.boxes(TARGETS):
            tab_to(phone, HAND)
        phone.press(*[Keys.ARROW_RIGHT] * (number if phone.boxes(TARGETS) else 1))
    first = find(phone, TARGETS, phone.focused())
    assert phone.text("#announcer").startswith("Tap a marked square")
    phone.press(Keys.ARROW_DOWN)
    second = find(phone, TARGETS, phone.focused())
    assert second["y"] > first["y"]
    press(phone, Keys.ENTER)
    assert phone.focused() == "Confirm" and second["label"].split()[-1] in phone.text("#announcer")
    phone.until_next_page(lambda: phone.press(Keys.ENTER))
    assert club.game(game)["turn"] == game["turn"] + 1


def test_a_kwantum_move_is_made_with_enter_alone(phone, club):
    game = kwantum_after(club, 2)
    sit_down(phone, club, game)
    tab_to(phone, HAND)
    for _ in range(4):
        if phone.focused() != "Confirm":
            press(phone, Keys.ENTER)
    phone.until_next_page(lambda: phone.press(Keys.ENTER))
    assert club.game(game)["turn"] == game["turn"] + 1


@pytest.mark.parametrize("position", [qwirkle_after, kwantum_after])
def test_a_move_is_tapped_with_javascript_off(phone, club, position):
    game, draft = position(club, 2), ""
    phone.scripts(False)
    sit_down(phone, club, game)
    assert not phone.boxes("#announcer")
    small = phone.boxes(TILES + ", " + TARGETS)[0]["width"]
    assert all(box["reachable"] for box in phone.boxes(HAND + ", .enlarge")) and small > 24
    while not phone.boxes(CONFIRM):
        box = next(box for box in phone.boxes("[data-draft]") if len(box["draft"]) > len(draft))
        phone.until_next_page(lambda: phone.tap(box))
        draft = box["draft"]
    confirm(phone)
    assert club.game(game)["turn"] == game["turn"] + 1


SET_HIDDEN = """
Object.defineProperty(document, "hidden", {value: arguments[0], configurable: true});
document.dispatchEvent(new Event("visibilitychange"));
"""


def set_hidden(phone, hidden):
    phone.run(SET_HIDDEN, hidden)


def test_an_open_page_notices_a_move_and_chat_and_keeps_what_i_was_doing(phone, club):
    game = qwirkle_after(club, 2)
    me = next(name for name in game["players"] if name != game["on_turn"])
    phone.visit(club, me, path_of(game))
    phone.run("document.getElementById('text').focus()")
    phone.press("Half a sen")
    club.play(game)
    phone.wait_for(HAND)
    phone.press("tence")
    assert phone.run("return document.getElementById('text').value") == "Half a sentence"
    assert phone.text("#announcer").startswith(game["on_turn"])
    assert phone.driver.title.startswith("Your turn")

    phone.run("scrollTo(0, 0)")
    tap(phone, "[data-draft=swap]")
    tap(phone, HAND)
    phone.run("move.focus()")
    phone.press("1 M5")
    other = club.browser(game["on_turn"])
    other.submit(other.get(path_of(game)), "/chat", text="Your go!")
    set_hidden(phone, False)
    phone.wait_for("#announcer", "Your go!")
    assert drafted(phone).startswith("swap") and "Your go!" in phone.text("#chat")
    assert phone.run("return document.activeElement.value") == "1 M5"


def test_a_hidden_page_stops_asking(phone, club):
    sit_down(phone, club, qwirkle_after(club, 1))
    # In one script, or the page's own timer could ask in between.
    count = "window.asked = 0; window.fetch = () => { asked++; return Promise.reject(); };"
    phone.run(count + SET_HIDDEN, True)
    assert phone.run("return asked") == 0
    set_hidden(phone, False)
    assert phone.run("return asked") > 0


def test_a_tap_without_a_connection_says_so_and_can_be_repeated(phone, club):
    sit_down(phone, club, qwirkle_after(club, 1))
    club.stop()
    phone.tap_board(phone.boxes(HAND)[0])
    assert "can’t be reached" in phone.text("#say")
    club.start()
    tap(phone, HAND)
    assert "can’t be reached" not in phone.text("#say")


def test_quick_taps_on_a_slow_line_all_count_and_confirm_waits_for_them(phone, club):
    game = qwirkle_after(club, 1)
    phone.visit(club, game["on_turn"], path_of(game) + "?draft=swap_1")
    hand, [button] = phone.boxes(HAND), phone.boxes(CONFIRM)
    phone.run(
        """const [real, line] = [fetch, new Promise((open) => (window.openLine = open))];
        window.fetch = (...request) => line.then(() => real(...request));
        window.taps = 0;
        addEventListener("click", () => taps++);"""
    )
    for count, box in enumerate([hand[2], hand[4], button], 1):
        phone.tap(box)
        wait_until(lambda: phone.run("return taps") == count, "the tap")
    phone.run("openLine()")
    phone.settle()
    assert drafted(phone).split()[1:] == club.game(game, game["on_turn"])["hand"].split()[::2]
    assert club.game(game)["turn"] == game["turn"]


def tile_width(phone):
    return phone.boxes(TILES)[0]["width"]


def test_a_large_table_fits_pans_zooms_and_keeps_its_place(phone, club):
    sit_down(phone, club, qwirkle_after(club, 36))
    fitted, [pane] = tile_width(phone), phone.boxes("#pane")
    x, y = pane["x"], pane["y"]
    assert fitted < 20 and all(box["y"] < 740 and 0 < box["x"] < 360 for box in phone.boxes(TILES))

    phone.swipe([(x - 30, y), (x + 30, y)], [(x - 105, y), (x + 105, y)])
    wait_until(lambda: tile_width(phone) == pytest.approx(3.5 * fitted, rel=0.1), "a pinch")
    before = phone.boxes(TILES)[0]
    phone.swipe([(x, y)], [(x, y + 90)])
    wait_until(lambda: phone.boxes(TILES)[0]["y"] > before["y"] + 50, "a pan")
    assert phone.run("return [scrollY, visualViewport.scale]") == [0, 1]

    def place():
        box = phone.boxes(TILES)[0]
        return box["x"], box["y"], box["width"]

    phone.tap_board(phone.boxes("#zoom-in")[0])
    kept = place()
    tap(phone, "[data-draft=swap]")
    assert place() == pytest.approx(kept, abs=1.5)
    for _ in range(5):
        phone.tap_board(phone.boxes("#zoom-out")[0])
    assert tile_width(phone) == pytest.approx(fitted, abs=1)


def test_a_tap_among_small_targets_zooms_in_and_one_beside_a_lone_target_counts(phone, club):
    sit_down(phone, club, qwirkle_after(club, 36))
    hold_a_tile_that_fits(phone)
    targets, held = phone.boxes(TARGETS), phone.driver.current_url

    def gap(box):
        others = [other for other in targets if other is not box]
        return min(abs(complex(box["x"] - it["x"], box["y"] - it["y"])) for it in others)

    lone, crowded = max(targets, key=gap), min(targets, key=gap)
    phone.tap_board(lone | {"x": lone["x"] + 16})
    assert find(phone, TARGETS, "back from " + lone["label"].split()[-1])
    phone.open(held)
    phone.tap_board(crowded)
    now = find(phone, TARGETS, crowded["label"])
    assert phone.driver.current_url == held and now["width"] >= 40 and now["reachable"]
    phone.tap_board(now)
    placed = find(phone, TARGETS, "back from " + crowded["label"].split()[-1])
    assert (placed["x"], placed["y"]) == pytest.approx((now["x"], now["y"]), abs=2)


def test_on_a_desktop_the_wheel_zooms_and_a_drag_pans(phone, club):
    phone.resize(DESKTOP)
    sit_down(phone, club, qwirkle_after(club, 20))
    fitted, [pane] = tile_width(phone), phone.boxes("#pane")
    x, y = pane["x"], pane["y"]
    assert phone.boxes("h1")[0]["x"] > x + pane["width"] / 2
    phone.mouse("mouseWheel", x, y, deltaX=0, deltaY=-300)
    wait_until(lambda: tile_width(phone) > 1.5 * fitted, "the wheel")
    before = phone.boxes(TILES)[0]
    phone.mouse("mouseMoved", x, y)
    phone.mouse("mousePressed", x, y, button="left", buttons=1, clickCount=1)
    phone.mouse("mouseMoved", x, y + 60, button="left", buttons=1)
    phone.mouse("mouseReleased", x, y + 60, button="left", clickCount=1)
    assert phone.boxes(TILES)[0]["y"] == pytest.approx(before["y"] + 60, abs=2)
    phone.assert_accessible()


@pytest.mark.parametrize("name", ["cas", "bob"], ids=["English", "Dutch"])
def test_axe_finds_nothing_on_the_game_page_in_the_middle_of_a_move(phone, club, name):
    game = qwirkle_after(club, 4, [name, "ann"])
    game = game if game["on_turn"] == name else club.play(game)
    browser = club.browser(name)
    browser.submit(browser.get(path_of(game)), "/chat", text="Hello")
    sit_down(phone, club, game)
    hold_a_tile_that_fits(phone)
    phone.unfold()
    phone.assert_accessible()
    phone.run("move.focus()")
    press(phone, "1 A1", Keys.ENTER)
    wait_until(lambda: phone.boxes("#refusal")[0]["reachable"], "autofocus to scroll there")
    phone.assert_accessible()
    phone.run("scrollTo(0, 0)")
    tap(phone, HAND)
    assert phone.run("return move.value") == "1 A1"

    game = kwantum_after(club, 0, [name, "ann"], start="fixed")
    phone.open(f"{path_of(game)}?move={move_with_effects(club, game)[0]}&step=1")
    phone.unfold()
    phone.assert_accessible()
