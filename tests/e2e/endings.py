"""Games brought to an end in each way that there is."""

from club import seed
from mailservers import wait_until


def played_out(club, game):
    while game["status"] == "playing":
        game = club.play(game)
    return game


def begun(club, players=("ann", "bob"), game="qwirkle", **options):
    return club.play(club.play(club.new_game(players, game, **options)))


def resigned(club, game, name="bob"):
    return club.api(name, f"games/{game['id']}/resign", {})


def agreed(club):
    game = begun(club, game="kwantum", start="fixed")
    club.api("ann", f"games/{game['id']}/agree", {})
    return club.api("bob", f"games/{game['id']}/agree", {})


def timed_out(club):
    body = {"game": "qwirkle", "players": ["ann", "bob"], "clock": "move=1s"}
    game = club.api("ann", "games", body, 201)
    wait_until(lambda: club.game(game)["ending"], "the timeout")
    return club.game(game)


def voided(club, game):
    club.api("ann", f"games/{game['id']}/void", {"reason": "a mistake"})
    return club.game(game)


def awarded(club, game, winners=("bob",)):
    club.api("ann", f"games/{game['id']}/award", {"winners": winners, "reason": "a mistake"})
    return club.game(game)


def left_by_a_third(club):
    game = begun(club, ["ann", "bob", "cas"], seed=seed(3))
    return played_out(club, resigned(club, game, "cas"))


# Each gives a finished game, with this ending.
WAYS = [
    ("played", lambda club: played_out(club, club.new_game(game="kwantum", variant="domino"))),
    ("played", left_by_a_third),
    ("resigned", lambda club: resigned(club, club.new_game())),
    ("agreed", agreed),
    ("timeout", timed_out),
    ("void", lambda club: voided(club, begun(club))),
    ("void", lambda club: voided(club, resigned(club, begun(club)))),
    ("resigned", lambda club: awarded(club, begun(club))),
    ("resigned", lambda club: awarded(club, resigned(club, begun(club)))),
    ("agreed", lambda club: awarded(club, voided(club, begun(club)))),
    ("agreed", lambda club: awarded(club, begun(club), ["ann", "bob"])),
]
