"""The game page, as a browser without JavaScript gets it."""

import random
import re
from urllib.parse import urljoin

import pytest

from letters import link_in
from positions import kwantum_after, move_with_effects, path_of, qwirkle_after


def follow(browser, page, selector):
    return browser.get(urljoin(page.url, page.soup.select_one(selector)["href"]))


def table(page):
    return str(page.soup.select_one("#pane"))


def play(club, browser, game):
    return browser.submit(browser.get(path_of(game)), "/moves", move=club.legal(game)[0])


def test_after_my_move_comes_the_game_that_has_waited_longest(club):
    first, second, third = (qwirkle_after(club, 1) for _ in range(3))
    browser = club.browser(first["on_turn"])
    page = play(club, browser, second)
    assert page.soup.h1.text == f"Qwirkle, game {first['id']}"
    notice = page.soup.select_one(".news .notice")
    points = club.game(second)["scores"][second["players"].index(second["on_turn"])]
    assert f"for {points} point" in notice.text and notice.a["href"] == path_of(second)
    assert play(club, browser, first).soup.h1.text == f"Qwirkle, game {third['id']}"
    assert play(club, browser, third).soup.h1.text == f"Qwirkle, game {third['id']}"


def test_a_mails_key_goes_with_every_tap_and_stays_on_its_game(club):
    game, other = qwirkle_after(club, 1), qwirkle_after(club, 1)
    browser = club.browser()
    page = browser.get(link_in(club.turn_mail(game), "/games/"))
    assert browser.get(page.soup.select_one("#standing")["data-pulse-url"]).status == 200
    page = follow(browser, follow(browser, page, "[data-draft=swap]"), ".hands a")
    page = browser.submit(
        page, "/moves", move=page.soup.select_one("#confirm [name=move]")["value"]
    )
    assert page.soup.h1.text == f"Qwirkle, game {game['id']}"
    assert page.soup.select(".news a[href='/sign-in']")
    assert (club.game(game)["turn"], club.game(other)["turn"]) == (3, 2)


def test_a_refused_move_offers_its_readings_to_tap(club):
    game = qwirkle_after(club, 1)
    browser = club.browser(game["on_turn"])
    page = browser.submit(browser.get(path_of(game)), "/moves", move="swap 1\nswap 2")
    assert [link.text for link in page.soup.select("#refusal a")] == [
        "Swap of red square and orange star (0 points)",
        "Swap of red square (0 points)",
        "Swap of orange star (0 points)",
    ]
    chosen = follow(browser, page, "#refusal a:last-child")
    second = club.game(game, game["on_turn"])["hand"].split()[1]
    assert chosen.soup.select_one("#confirm [name=move]")["value"] == f"swap {second}"


def test_the_effects_of_a_preview_and_of_the_last_move_can_be_stepped_through(club):
    game = kwantum_after(club, 0, start="fixed")
    move, page = move_with_effects(club, game)
    sentences = [" ".join(item.text.split()) for item in page.soup.select(".steps li")]

    def step_through(browser, page):
        tables = [table(page)]
        for number, sentence in enumerate(sentences, 1):
            page = follow(browser, page, "#step-on")
            said = " ".join(page.soup.select_one("#say").text.split())
            assert said == f"Step {number} of {len(sentences)} {sentence}"
            tables.append(table(page))
        return tables

    mover = club.browser(game["on_turn"])
    previewed = step_through(mover, follow(mover, page, "#step-on"))
    assert previewed[0] != previewed[-1]
    other = club.browser(club.play(game, move)["on_turn"])
    assert step_through(other, follow(other, other.get(path_of(game)), "#news a")) == previewed


def test_a_row_of_five_is_warned_of_before_confirm(club):
    game = qwirkle_after(club, 14, ["ann", "bob", "cas", "dee"])
    browser, move = club.browser("ann"), "red star O46, yellow star O47"
    page = browser.submit(browser.get(path_of(game)), "/moves", move=move, preview="1")
    assert "K47 to O47 will have five tiles" in page.soup.select_one("#say .warning").text
    assert "for 7 points" in page.soup.select_one("#say").text


def test_a_qwirkle_step_frames_its_row(club):
    game = qwirkle_after(club, 3)
    browser = club.browser("dee")
    before, row = (browser.get(f"{path_of(game)}?event=3&step={step}") for step in (0, 1))
    assert [len(page.soup.select("#pane .s-mark")) for page in (before, row)] == [0, 1]


def test_an_earlier_swap_keeps_its_secret(club):
    games = [qwirkle_after(club, 1) for _ in range(2)]
    for game, tile in zip(games, "16"):
        club.play(game, f"swap {tile}")
    browser = club.browser(club.game(games[0])["on_turn"])
    pages = [browser.get(f"{path_of(game)}?event=2").soup.select_one("#board") for game in games]
    assert "swapped" in pages[0].text
    assert len({re.sub(r"/games/\d+", "", str(page)) for page in pages}) == 1


@pytest.mark.parametrize("query", ["draft=%00%ff<", "event=99", "event=-1&step=x", "move=9+Z9"])
def test_nonsense_in_the_address_gives_the_game_as_it_is(club, query):
    game = qwirkle_after(club, 2)
    browser = club.browser(game["on_turn"])
    assert table(browser.get(f"{path_of(game)}?{query}")) == table(browser.get(path_of(game)))


def test_notes_are_kept_and_shown_to_their_writer_alone(club):
    game, note = qwirkle_after(club, 1, ["cas", "dee"]), "Keep the <b>star</b>\nfor later"
    browser, address = club.browser("cas"), f"games/{game['id']}/note"
    page = browser.submit(browser.get(path_of(game)), "/note", note=note.replace("\n", "\r\n"))
    assert page.soup.select_one("#note").text == note == club.api("cas", address)["note"]
    for other in "ann", "dee":
        assert "for later" not in club.browser(other).get(path_of(game)).text
        assert club.api(other, address) == {"note": ""}
    club.api("ann", address, {"note": "not my game"}, 403)

    refused = browser.submit(page, "/note", note="é" * 2001)
    assert refused.status == 422 and refused.soup.select_one("#note").text == "é" * 2001
    assert club.api("cas", address)["note"] == note
    assert club.api("cas", address, {"note": " "}) == {"note": ""}


def test_the_pulse_changes_with_what_the_asker_may_see(club):
    game = kwantum_after(club, 0, ["cas", "dee"], start="fixed")
    player, onlooker = club.browser("cas"), club.browser("ann")

    def changes(act):
        def pulses():
            return [browser.get(f"{path_of(game)}/pulse").body for browser in (player, onlooker)]

        before = pulses()
        act()
        return [was != now for was, now in zip(before, pulses())]

    page = player.get(path_of(game))
    assert changes(lambda: player.submit(page, "/note", note="hm")) == [False, False]
    assert changes(lambda: player.submit(page, "/chat", text="hi")) == [True, False]
    assert changes(lambda: club.play(game)) == [True, True]
    assert changes(lambda: player.submit(page, "/agree")) == [True, True]
    assert club.browser().get(f"{path_of(game)}/pulse").status == 401
    assert player.get("/games/99/pulse").status == 404


def test_a_long_game_shows_its_latest_moves_and_chat_and_links_to_all(club):
    game, browser = qwirkle_after(club, 10), club.browser("ann")
    page = browser.get(path_of(game))
    for number in range(10):
        page = browser.submit(page, "/chat", text=f"line {number}")
    assert page.soup.select(".said")[-1].text == "ann: line 9" and "line 0" not in page.text
    assert len(page.soup.select("#history tbody tr")) == 8
    page = follow(browser, page, "#history .button")
    assert len(page.soup.select("#history tbody tr")) == len(page.soup.select(".said")) == 10


def test_a_game_links_to_its_rules_its_players_and_at_the_end_its_replay(club):
    game, browser = qwirkle_after(club, 1), club.browser("ann")
    page = browser.get(path_of(game))
    assert page.soup.select("a[href='/rules/qwirkle']") and page.soup.select(
        "[href='/members/cas']"
    )
    replay = f"a[href='{path_of(game)}/replay']"
    assert not page.soup.select(replay) and browser.submit(page, "/resign").soup.select(replay)


def static_bytes(browser, page):
    """Of all that the page loads, with the modules that its scripts import."""
    tags = page.soup.select("link[href], script[src], img[src]")
    wanted, sizes = [urljoin(page.url, tag.get("href") or tag["src"]) for tag in tags], {}
    for url in wanted:
        if url not in sizes:
            answer = browser.get(url)
            assert answer.status == 200, url
            if not url.endswith("/manifest.webmanifest"):  # it holds the club's name
                assert "immutable" in answer.headers["Cache-Control"], url
            sizes[url] = answer.sent
            if url.endswith(".js"):
                imports = re.findall(r'^import [^"]*"(.+)"', answer.body.decode(), re.MULTILINE)
                wanted += [urljoin(url, name) for name in imports]
    return sum(sizes.values())


def heaviest_first_visit(club, game):
    """In Dutch, by a mail's link, after much chat and with full notes, at each of Bob's turns."""
    browser, by_link, chance = club.browser("bob"), club.browser(), random.Random(1)
    for each in (browser, by_link):
        each.headers["Accept-Encoding"] = "gzip"
    page = browser.get(path_of(game))
    for _ in range(12):  # random text, which is the hardest to compress
        browser.submit(page, "/chat", text=chance.randbytes(495).hex())
    browser.submit(page, "/note", note=chance.randbytes(1000).hex())
    heaviest, link = 0, None
    while game["status"] == "playing":
        if game["on_turn"] == "bob":
            link = link or link_in(club.turn_mail(game), "/games/")
            heaviest = max(heaviest, by_link.get(link).sent)
        game = club.play(game)
    return static_bytes(browser, page) + max(heaviest, browser.get(path_of(game)).sent)


def test_a_first_visit_to_any_qwirkle_turn_is_under_100_kb(club):
    size = heaviest_first_visit(club, qwirkle_after(club, 0, ["ann", "bob", "cas", "dee"]))
    print(size, "bytes")
    assert size < 100_000


@pytest.mark.parametrize("variant", ["unitfield", "unit"])
def test_a_first_visit_to_any_kwantum_turn_is_under_100_kb(club, variant):
    size = heaviest_first_visit(club, kwantum_after(club, 0, ["ann", "bob"], variant=variant))
    print(size, "bytes")
    assert size < 100_000
