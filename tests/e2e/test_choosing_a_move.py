"""A move in a member's own words is shown first, by mail and on the page."""

import pytest

from club import seed
from letters import text_of
from positions import path_of

FITS_ONE, FITS_A_FEW = "red diamond under the red clover", "red diamond next to the red clover"


@pytest.fixture
def game(club):
    opening = "red-clover@0,0 red-square@1,0 red-star@2,0"
    return club.play(club.new_game(["ann", "cas"], seed=seed(19)), opening)


def last_move(club):
    return club.query("SELECT move FROM event")[-1][0]


def test_a_few_fits_are_mailed_with_pictures_and_a_number_plays_one(club, game):
    assert club.reply(club.turn_mail(game), FITS_A_FEW) == "previewed"
    listed = club.mail(kind="preview")
    assert "choice-2-1.png" in [part.get_filename() for part in listed.walk()]
    (second,) = [line for line in text_of(listed).splitlines() if line.startswith("2. ")]
    assert club.reply(listed, "yes") == "refused"
    assert club.reply(listed, "2") == "played"
    squares = {"red-diamond@-1,0": "L50", "red-diamond@0,1": "M51", "red-diamond@0,-1": "M49"}
    assert squares[last_move(club)] in second


def test_a_canonical_move_beside_an_unclear_sentence_gets_one_preview(club):
    game = club.new_game(game="kwantum")
    typed = "lay Y3 0,0 E\nThe plumber kept me busy"
    assert club.reply(club.turn_mail(game), typed) == "previewed"
    preview = club.mail(kind="preview")
    assert club.reply(preview, "yes") == "played"
    assert last_move(club) == "lay Y3 0,0 E"
    assert "The plumber kept me busy" in text_of(preview)


def test_the_page_shows_one_fit_to_confirm_and_a_few_as_buttons(club, game):
    browser = club.browser(game["on_turn"])
    start = browser.get(path_of(game))
    few = browser.submit(start, "/moves", move=FITS_A_FEW)
    buttons = few.soup.select("#refusal a.button")
    assert len(buttons) > 1
    assert browser.get(buttons[0]["href"]).soup.select("#confirm")
    one = browser.submit(start, "/moves", move=FITS_ONE)
    assert one.soup.select_one("#confirm [name=move]")["value"] == "red-diamond@0,1"
    body = {"turn": game["turn"], "move": FITS_ONE}
    club.api(game["on_turn"], f"games/{game['id']}/moves", body, 400)
    assert club.game(game)["turn"] == game["turn"]
