"""Stepping through a game of the exported site, which opens from a folder."""

from selenium.webdriver import Keys

from club import seed
from endings import played_out, resigned

NAME = "<i>Zoë</i> & co"
LOOK = """
const all = (selector) => [...document.querySelectorAll(selector)];
return {
  tiles: all("#moment .table [role=img]").map((tile) => tile.ariaLabel),
  hands: all("#moment .hands figure").length,
  unknown: all("use").filter((use) => !document.querySelector(use.getAttribute("href"))).length,
};
"""


def assert_shows(phone, number, positions):
    phone.wait_for("#moment .tag", f"{number} of {len(positions) - 1}")
    assert phone.text("#moment .tag").split()[0] == str(number)
    shown, game = phone.run(LOOK), positions[number]
    assert len(shown["tiles"]) == game["position"].count("@")
    assert (shown["hands"], shown["unknown"]) == (2, 0)
    assert phone.text("#moment .scores") == "ann {}{} {}".format(
        game["scores"][0], NAME, game["scores"][1]
    )


def test_a_game_is_stepped_through_from_a_file_and_is_whole_without_scripts(club, phone, tmp_path):
    positions = [club.new_game(seed=seed(1))]
    for _ in range(4):
        positions.append(club.play(positions[-1]))
    positions.append(resigned(club, positions[-1]))
    club.api("bob", "account", {"name": NAME})
    club.run("export", tmp_path / "site")
    page = (tmp_path / "site" / "game-1.html").as_uri()

    phone.driver.get(f"{page}#move=2")
    assert_shows(phone, 2, positions)
    for button, number in ("first", 0), ("back", 0), ("on", 1), ("last", 5), ("back", 4):
        phone.driver.find_element("id", f"move-{button}").click()
        assert_shows(phone, number, positions)
    phone.press(Keys.ARROW_LEFT)
    assert_shows(phone, 3, positions)
    assert phone.driver.current_url == f"{page}#move=3"
    phone.driver.find_element("css selector", "[data-move='1'] a").click()
    assert_shows(phone, 1, positions)

    phone.driver.get("about:blank")
    phone.scripts(False)
    phone.driver.get(page)
    assert_shows(phone, 5, positions)
    assert not any(button["width"] for button in phone.boxes("button"))
    assert len(phone.boxes("[data-move]")) == 5


def test_a_whole_games_page_is_modest_and_replaces_a_longer_one(club, tmp_path):
    played_out(club, club.new_game(seed=seed(1)))
    page = tmp_path / "site" / "game-1.html"
    (page.parent / "records").mkdir(parents=True)
    page.write_text("from an earlier export\n" * 10_000)
    club.run("export", page.parent)
    assert "earlier export" not in page.read_text()
    assert page.stat().st_size < 80_000
