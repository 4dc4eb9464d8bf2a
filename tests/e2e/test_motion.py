"""Things that move on the board: dragging, taps that show at once, and moves being made."""

import json
import random
import re
from html import unescape
from urllib.parse import quote

import pytest

from positions import kwantum_after, move_with_effects, path_of, qwirkle_after
from test_board import HAND, drafted, sit_down

PIECES = "#pane [data-thing]:not([data-thing=marks]) use"
CLOSE_LINE = """
const [real, line] = [fetch, new Promise((open) => (window.openLine = open))];
window.fetch = (...request) => line.then(() => real(...request));
"""
# Stops every film at its start, so that a test can set its time.
PAUSE_FILMS = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  const animation = animate.apply(this, given);
  animation.pause();
  return animation;
};
"""
WATCH = """
const animations = document.getAnimations();
const end = Math.max(0, ...animations.map((it) => it.effect.getComputedTiming().endTime));
const shown = (selector) => [...document.querySelectorAll(selector)]
  .filter((it) => getComputedStyle(it).opacity > 0.9);
const seen = [];
for (let time = 0; time < end - 1; time += 40) {
  for (const animation of animations) animation.currentTime = time;
  seen.push({
    symbols: shown(".film use").map((it) => it.getAttribute("href")).sort(),
    words: shown(".light, .occasion strong").map((it) => it.textContent),
  });
}
return seen;
"""


def allow_motion(phone):
    wish = {"name": "prefers-reduced-motion", "value": "no-preference"}
    phone.command("Emulation.setEmulatedMedia", features=[wish])


@pytest.fixture
def paused(phone):
    allow_motion(phone)
    added = phone.command("Page.addScriptToEvaluateOnNewDocument", source=PAUSE_FILMS)
    yield phone
    phone.command("Page.removeScriptToEvaluateOnNewDocument", **added)


def motion_of(club, game, query="", name=None):
    page = club.browser(name or game["on_turn"]).get(path_of(game) + query)
    listed = re.search(r'data-motion="([^"]*)"', page.body.decode())[1]  # parsing it all is slow
    return json.loads(unescape(listed)), page


def two_tiles(club, game):
    """The things and drafts with which the page lets two tiles be put down."""
    picks = motion_of(club, game)[0]["ahead"]["picks"]
    for first, (_, _, squares) in picks[""].items():
        for *_, draft in squares:
            for second, (_, _, later) in picks.get(draft, {}).items():
                return [(first, draft), (second, later[0][3])]
    raise AssertionError("no two tiles fit")


def put_down_by_tapping(phone, tiles):
    for thing, draft in tiles:
        phone.tap(phone.boxes(f".hands [data-thing={thing}]")[0])
        phone.wait_for(f'#pane [data-draft="{draft}"]')
        [square] = phone.boxes(f'#pane [data-draft="{draft}"]')
        phone.tap(square)
        phone.wait_for(f"#pane [data-thing={thing}]")
        [tile] = phone.boxes(f"#pane [data-thing={thing}]")
        assert (tile["x"], tile["y"]) == pytest.approx((square["x"], square["y"]), abs=1)


def test_two_tiles_are_put_down_before_the_server_has_answered_once(phone, club):
    game = qwirkle_after(club, 2)
    sit_down(phone, club, game)
    phone.run(CLOSE_LINE)
    put_down_by_tapping(phone, two_tiles(club, game))
    phone.run("openLine()")
    phone.settle()
    assert drafted(phone).count("@") == 2 and not phone.boxes(".sketch")


def test_tiles_put_down_without_a_connection_are_kept_until_it_is_back(phone, club):
    game = qwirkle_after(club, 2)
    tiles = two_tiles(club, game)
    sit_down(phone, club, game)
    phone.run("window.real = fetch; window.fetch = () => Promise.reject(new TypeError())")
    put_down_by_tapping(phone, tiles)
    phone.wait_for("#unreachable")
    phone.run("window.fetch = real; dispatchEvent(new Event('online'))")
    phone.settle()
    assert drafted(phone).count("@") == 2


def test_a_mouse_drags_a_tile_to_a_square_then_to_another_and_then_off_the_table(phone, club):
    game = qwirkle_after(club, 2)
    picks = motion_of(club, game)[0]["ahead"]["picks"][""]
    thing, squares = next((name, it[2]) for name, it in picks.items() if len(it[2]) > 1)
    phone.resize((1280, 800))
    sit_down(phone, club, game)
    for *_, draft in *squares[:2], [None]:
        [box] = phone.boxes(f"#board a[data-thing={thing}]")
        phone.mouse("mousePressed", box["x"], box["y"], button="left", buttons=1, clickCount=1)
        phone.mouse("mouseMoved", box["x"] + 15, box["y"], button="left", buttons=1)
        phone.wait_for(".flyer")
        phone.settle()
        [to] = phone.boxes(f'#pane [data-draft="{draft}"]' if draft else "h1")
        phone.mouse("mouseMoved", to["x"], to["y"], button="left", buttons=1)
        phone.mouse("mouseReleased", to["x"], to["y"], button="left", clickCount=1)
        phone.settle()
        assert phone.driver.current_url.endswith(f"draft={draft}") if draft else not drafted(phone)


@pytest.mark.parametrize(
    "position, moves",
    [(qwirkle_after, 0), (qwirkle_after, 21), (kwantum_after, 3), (kwantum_after, 14)],
)
def test_the_squares_listed_in_advance_are_those_that_the_page_then_offers(club, position, moves):
    game = position(club, moves)
    picks = motion_of(club, game)[0]["ahead"]["picks"]
    listed = [pick for things in picks.values() for pick in things.values()]
    assert any(squares for _, _, squares in listed)
    for draft, _, squares in random.Random(1).sample(listed, min(len(listed), 15)):
        page = motion_of(club, game, f"?draft={quote(draft)}")[1]
        offered = [link["data-draft"] for link in page.soup.select("#pane a:not(:has(use))")]
        assert sorted(offered) == sorted(square[3] for square in squares)


def test_only_the_player_on_turn_is_told_where_tiles_fit(club):
    game = qwirkle_after(club, 2)
    for name in {"ann", "cas", "dee"} - {game["on_turn"]}:
        assert "ahead" not in motion_of(club, game, name=name)[0]


def in_order(values):
    return [value for at, value in enumerate(values) if at == 0 or values[at - 1] != value]


def test_opening_a_game_shows_each_of_the_others_moves_with_its_points(paused, club):
    game, tiles, points = qwirkle_after(club, 4, ["ann", "cas", "dee"]), 0, 0
    for _ in range(2):
        move = max(club.legal(game), key=lambda text: text.count("@"))
        points += club.api(game["on_turn"], f"games/{game['id']}/preview", {"move": move})["points"]
        tiles += move.count("@")
        game = club.play(game, move)
    sit_down(paused, club, game)
    seen = paused.run(WATCH)
    counts = [len(moment["symbols"]) for moment in seen]
    assert counts == sorted(counts) and (counts[0], counts[-1]) == (0, tiles)
    lit = [words[0] for words in in_order([moment["words"] for moment in seen]) if words]
    assert sum(map(int, lit)) == points
    paused.tap_board(paused.boxes(HAND)[0])
    assert not paused.boxes(".film")


def test_the_effects_of_a_move_follow_each_other_as_its_steps_show_them(paused, club):
    game = kwantum_after(club, 0, start="fixed")
    move, page = move_with_effects(club, game)
    steps = []
    for step in range(len(page.soup.select(".steps li")) + 1):
        shown = motion_of(club, game, f"?move={quote(move)}&step={step}")[1]
        steps.append(sorted(use["href"] for use in shown.soup.select(PIECES)))
    sit_down(paused, club, club.play(game, move))
    seen = [[it for it in moment["symbols"] if it[2] == "k"] for moment in paused.run(WATCH)]
    steps = in_order(steps)
    assert len(steps) > 1 and in_order(seen)[-len(steps) :] == steps


def after_a_qwirkle(club):
    game = qwirkle_after(club, 0)
    while game["status"] == "playing":
        game = club.play(game, max(club.legal(game), key=lambda text: text.count("@")))
        if "Qwirkle!" in str(motion_of(club, game, name="ann")[0]["film"]):
            return game
    raise AssertionError("nobody made a Qwirkle")


def test_a_qwirkle_and_a_win_are_an_occasion_unless_motion_is_reduced(paused, club):
    game = after_a_qwirkle(club)
    paused.visit(club, "ann", path_of(game))
    assert {"Qwirkle!", "+12"} <= {words for it in paused.run(WATCH) for words in it["words"]}
    club.api("cas", f"games/{game['id']}/resign", {})
    cheered = []
    for name in game["players"]:
        paused.visit(club, name, path_of(game))
        if any("You won!" in moment["words"] for moment in paused.run(WATCH)):
            cheered.append(name)
        assert (name in cheered) == ("You won!" in paused.text("#say"))
    paused.theme("light")  # which also asks for reduced motion
    paused.visit(club, cheered[0], path_of(game))
    assert paused.run("return document.getAnimations().length") == 0
