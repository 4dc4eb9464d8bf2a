"""A member whose address is paused is told so where they play."""

import re

import pytest

from letters import text_of


def pause(club, name):
    sql = "INSERT INTO mail_pause (address, why, since) VALUES (?, '550 5.1.1', unixepoch())"
    club.query(sql, f"{name}@club.test")


@pytest.mark.parametrize(
    "name, words", [("ann", "You get no mail"), ("bob", "Je krijgt geen mail")]
)
def test_my_games_and_the_game_page_say_so_until_it_is_resumed(club, phone, name, words):
    paths = "/", f"/games/{club.new_game()['id']}"
    pause(club, name)
    assert not any("mail-paused" in club.browser("cas").get(p).body.decode() for p in paths)
    for path in paths:
        phone.visit(club, name, path)
        assert words in phone.text("#mail-paused")
        phone.assert_accessible()
    phone.open("/")
    phone.tap(phone.boxes("#mail-paused button")[0])
    phone.wait_for("[role=status]")
    for path in paths:
        phone.open(path)
        assert not phone.text("#mail-paused")


def test_the_link_in_a_mail_shows_it_too(club):
    game = club.new_game()
    link = re.search(r"http\S+/games/\d+\?key=[\w-]+", text_of(club.turn_mail(game)))[0]
    pause(club, game["on_turn"])
    notice = club.browser().get(link).body.decode().split('id="mail-paused"')[1].split("</p>")[0]
    assert 'href="/account/mail"' in notice
