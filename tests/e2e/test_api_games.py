"""The games routes of the JSON API."""

from concurrent.futures import ThreadPoolExecutor

from club import seed
from web import fetch

FIELDS = (
    "id game status players turn on_turn scores position hand deadline seed_hash winners ending"
)


def other_than(name):
    return "bob" if name == "ann" else "ann"


def test_a_game_has_its_fields_and_shows_only_the_askers_hand(club):
    game = club.new_game(seed=seed(1))
    assert set(FIELDS.split()) <= set(game)
    assert (game["turn"], game["scores"], game["position"]) == (1, [0, 0], "")
    assert game["chosen_seed"] and not club.new_game()["chosen_seed"]
    assert len(game["hand"].split()) == 6
    assert club.game(game, "bob")["hand"] != game["hand"]
    assert club.game(game, "cas")["hand"] is None
    club.api("ann", f"games/{game['id']}/record", expect=409)


def test_a_game_that_cannot_start_is_refused_with_the_reason(club):
    good = {"game": "qwirkle", "players": ["ann", "bob"]}
    for change, status, words in [
        ({"game": "chess"}, 422, "chess"),
        ({"players": ["ann"]}, 422, "2 to 4 players"),
        ({"players": ["ann", "bob", "cas", "dee", "ann"]}, 422, "2 to 4 players"),
        ({"players": ["ann", "ANN"]}, 422, "twice"),
        ({"players": ["ann", "zed"]}, 422, "zed"),
        ({"players": ["ann", 7]}, 400, "name"),
        ({"players": "ann"}, 400, "list"),
        ({"options": {"players": "3"}}, 422, "says 3"),
        ({"options": {"seed": "12"}}, 422, "64"),
        ({"options": {"hands": "open"}}, 422, "real table"),
        ({"options": {"colour": "red"}}, 422, "colour"),
    ]:
        assert words in club.api("ann", "games", good | change, status)["message"]
    club.api("cas", "games", good, 403)
    club.api(None, "games", good, 401)
    assert club.api("ann", "games")["games"] == []


def test_a_move_names_its_turn_and_counts_once(club):
    game = club.new_game(seed=seed(1))
    game = club.play(game)
    mover, moves = game["on_turn"], f"games/{game['id']}/moves"
    club.api(other_than(mover), moves, {"turn": 2, "move": "swap 1"}, 409)
    club.api("cas", moves, {"turn": 2, "move": "swap 1"}, 403)
    club.api(mover, moves, {"turn": 3, "move": "swap 1"}, 409)
    club.api(mover, moves, {"turn": "2", "move": "swap 1"}, 400)
    assert "A10" in club.api(mover, moves, {"turn": 2, "move": "1 A10"}, 422)["message"]

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: club.play(game, "swap 1 2"), range(8)))
    assert all(answer == answers[0] and answer["turn"] == 3 for answer in answers)
    club.api(mover, moves, {"turn": 2, "move": "swap 3 4 5"}, 409)
    club.settle()
    assert len(club.mails(kind="turn", turn=3)) == 1


def test_others_see_only_how_many_tiles_were_swapped_until_the_end(club):
    game = club.play(club.new_game(seed=seed(1)))
    mover, events = game["on_turn"], f"games/{game['id']}/events"
    swap = "swap " + club.game(game, mover)["hand"].split()[0]
    club.play(game, swap)
    assert club.api(mover, events)["events"][1]["move"] == swap
    assert "-" not in club.api(other_than(mover), events)["events"][1]["move"]
    club.api("ann", f"games/{game['id']}/resign", {})
    assert club.api("cas", events)["events"][1]["move"] == swap


def test_legal_moves_and_previews_are_for_the_player_on_turn(club):
    game = club.new_game(seed=seed(1))
    path, move = f"games/{game['id']}", club.legal(game)[0]
    preview = club.api(game["on_turn"], f"{path}/preview", {"move": move})
    assert (preview["move"], preview["points"]) == (move, move.count("@"))
    assert club.game(game) == game
    for name in other_than(game["on_turn"]), "cas":
        club.api(name, f"{path}/legal", expect=403)
        club.api(name, f"{path}/preview", {"move": move}, 403)


def test_two_play_on_when_a_third_resigns(club):
    game = club.play(club.new_game(["ann", "bob", "cas"], seed=seed(1)))
    first, path = game["on_turn"], f"games/{game['id']}"
    club.api(first, f"{path}/agree", {}, 422)
    game = club.api(first, f"{path}/resign", {})
    assert game["status"] == "playing" and game["on_turn"] != first
    club.turn_mail(game)
    club.api(first, f"{path}/resign", {}, 409)

    second = game["on_turn"]
    game = club.api(second, f"{path}/resign", {})
    assert game["winners"] == list({"ann", "bob", "cas"} - {first, second})
    assert (game["status"], game["ending"], game["on_turn"]) == ("finished", "resigned", None)
    leaver = game["players"].index(first) + 1
    assert club.api("dee", f"{path}/record")["events"][1] == {"seat": leaver, "leave": True}


def test_games_are_listed_newest_first_in_pages(club):
    ids = [club.new_game()["id"] for _ in range(52)]
    ended = club.new_game(["cas", "dee"])["id"]
    club.api("cas", f"games/{ended}/resign", {})
    first = club.api("dee", "games?player=bob&game=qwirkle&status=")
    rest = club.api("dee", first["next"].removeprefix("/api/"))
    assert [game["id"] for game in first["games"] + rest["games"]] == ids[::-1]
    assert rest["next"] is None
    assert [game["id"] for game in club.api("ann", "games?status=finished")["games"]] == [ended]
    club.api("ann", "games?status=soon", expect=400)


def test_bad_requests_get_errors_in_json(club):
    token = {"Authorization": f"Bearer {club.token('ann')}"}
    for method, path, body, headers, status in [
        ("POST", "games", b"{", token, 400),
        ("POST", "games", b"[]", token, 400),
        ("POST", "games", b'{"game": "\xff"}', token, 400),
        ("POST", "games", b" " * 3_000_000, token, 413),
        ("POST", "games", iter([b" " * 100_000] * 3), token, 413),
        ("GET", "games/9", None, token, 404),
        ("GET", "nothing", None, token, 404),
        ("DELETE", "games", None, token, 405),
        ("GET", "games", None, {"Authorization": "Bearer wrong"}, 401),
    ]:
        answer = fetch(method, f"{club.url}/api/{path}", body, headers)
        assert (answer.status, sorted(answer.json)) == (status, ["error", "message"])


def test_one_member_is_slowed_down_and_others_are_not(folder):
    folder.add_usual_members()
    folder.settings["limits.per_minute"] = 5
    folder.start()
    statuses = [folder.api("ann", "games", expect=None).status for _ in range(6)]
    assert statuses == [200] * 5 + [429]
    folder.api("bob", "games")
