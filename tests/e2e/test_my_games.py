"""My games: the pictures of the tables, and noticing a new turn."""

from positions import kwantum_after, path_of, qwirkle_after


def test_a_picture_is_kept_until_the_next_move_and_the_pulse_tells_of_that(club):
    game, browser = qwirkle_after(club, 1), club.browser("ann")

    def look():
        page = browser.get("/")
        assert page.soup.select_one("#home")["data-pulse"] == browser.get("/pulse").body.decode()
        return page.soup.select_one(".line img")["src"], browser.get("/pulse").body

    picture, pulse = look()
    assert browser.get(picture).headers["Cache-Control"].startswith("private, max-age")
    qwirkle_after(club, 1, ("bob", "dee"))
    assert look() == (picture, pulse)
    club.play(game)
    assert look()[0] != picture and look()[1] != pulse
    pulse = look()[1]
    club.api("cas", "invitations", {"game": "qwirkle", "players": ["cas", "ann"]}, 201)
    assert look()[1] != pulse


def test_the_open_page_notices_a_new_turn(phone, club):
    qwirkle_after(club, 9), qwirkle_after(club, 0), kwantum_after(club, 7, variant="unit")
    game = kwantum_after(club, 5)
    phone.visit(club, "ann", "/")
    line = f".waiting a[href='{path_of(game)}']"
    assert not phone.boxes(line)
    club.play(game)
    phone.run("document.dispatchEvent(new Event('visibilitychange'))")
    phone.wait_for(line)
    assert phone.run("return document.title").startswith(f"({len(phone.boxes('.waiting a'))}) My")
    assert "Your turn: " in phone.run("return document.querySelector('[aria-live]').textContent")
    phone.assert_accessible()
