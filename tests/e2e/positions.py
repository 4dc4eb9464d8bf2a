"""Games at the moment that a page test needs."""

import random

from club import seed


def path_of(game):
    return f"/games/{game['id']}"


def qwirkle_after(club, moves, players=("ann", "cas")):
    game = club.new_game(players, seed=seed(1))
    for _ in range(moves):
        game = club.play(game)
    return game


def kwantum_after(club, moves, players=("ann", "cas"), **options):
    game, dice = club.new_game(players, "kwantum", **options), random.Random(1)
    for _ in range(moves):
        game = club.play(game, dice.choice(club.legal(game)))
    return game


def move_with_effects(club, game, least=2):
    """The canonical text of a legal move with so many steps, and its page's answer."""
    browser = club.browser(game["on_turn"])
    form = browser.get(path_of(game))
    for move in club.legal(game):
        page = browser.submit(form, "/moves", move=move, preview="1")
        if len(page.soup.select(".steps li")) >= least:
            return move, page
    raise AssertionError("no move has that many steps")
