"""docs/programs/api.md says what the daemon does."""

import os
import re
import subprocess
from pathlib import Path

import openapi
from club import seed
from endings import left_by_a_third
from web import fetch

MANUAL = (Path(__file__).resolve().parents[2] / "docs/programs/api.md").read_text()


def test_its_script_plays_a_game_to_the_end(club, tmp_path):
    script = re.search(r"```sh\n(.*?)```", MANUAL, re.DOTALL)[1]
    path = f"{Path(club.binary).parent}:{os.environ['PATH']}"
    given = {"PATH": path, "URL": club.url, "ANN": club.token("ann"), "BOB": club.token("bob")}
    done = subprocess.run(
        ["sh", "-ec", script], env=given, cwd=tmp_path, capture_output=True, text=True
    )
    assert "game.json: ok." in done.stdout, done.stderr
    assert club.api("cas", "games/1")["ending"] == "played"


def test_its_routes_exist():
    listed = re.findall(r"^\| `(GET|POST) ([^`?]+)", MANUAL, re.MULTILINE)
    assert len(listed) >= 18
    assert {(method, re.sub("ID|NAME", "_", path)) for method, path in listed} <= {
        *openapi.OPERATIONS
    }


def fitting(club, name, path, body=None, expect=200):
    answer = club.api(name, path, body, None)
    assert answer.status == expect, answer.body
    route = "GET" if body is None else "POST", "/api/" + re.sub(r"\d+|bob", "_", path.split("?")[0])
    assert openapi.answer_faults(route, answer) == []
    return answer.json


def test_each_status_of_a_move_means_what_it_says(club):
    game = club.new_game(seed=seed(1))
    mover, waiter = sorted(game["players"], key=lambda name: name != game["on_turn"])
    path, move = f"games/{game['id']}/moves", {"turn": 1, "move": club.legal(game)[0]}
    for name, body, status in [
        (mover, {"turn": "1", "move": "1"}, 400),
        (mover, {"turn": 1, "move": "hello"}, 400),
        (None, move, 401),
        ("cas", move, 403),
        (waiter, move, 409),
        (mover, {"turn": 1, "move": "red-circle@0,0 blue-diamond@1,0"}, 422),
    ]:
        assert fitting(club, name, path, body, status)["message"].endswith((".", "?"))
    fitting(club, mover, "games/9/moves", move, 404)
    fitting(club, waiter, f"games/{game['id']}/legal", None, 403)
    fitting(club, mover, f"games/{game['id']}/record", None, 409)
    fitting(club, mover, f"games/{game['id']}/agree", {}, 422)
    played = fitting(club, mover, path, move)
    again = fitting(club, mover, path, move)
    assert again == played and played["turn"] == 2
    assert (played["chosen_seed"], played["rated"], played["options"]) == (True, False, {})
    fitting(club, mover, path, {"turn": 1, "move": "swap 1"}, 409)


def test_a_played_ladder_tournament_and_record_fit_their_schemas(club):
    plan = {"name": "Winter", "game": "qwirkle", "options": {}, "clock": "move=3d"}
    ladder = f"ladders/{fitting(club, 'ann', 'ladders', plan, 201)['id']}"
    for name in "cas", "bob":
        assert fitting(club, name, f"{ladder}/members", {})["rungs"][-1] == name
    game = fitting(club, "bob", f"{ladder}/challenges", {"defender": "cas"}, 201)
    assert fitting(club, "bob", ladder)["challenges"]
    club.play(club.play(game))
    assert fitting(club, "cas", f"games/{game['id']}/resign", {})["rating_changes"]
    assert fitting(club, "dee", ladder)["rungs"] == ["bob", "cas"]
    rating = fitting(club, "dee", "members/bob")["ratings"]["qwirkle"]
    assert rating["games"] == 1 and rating["rating"] > 1500 and rating["deviation"] < 350

    for more, count in ({}, 3), ({"double": True}, 6):
        cup = fitting(
            club, "ann", "tournaments", plan | more | {"players": ["ann", "bob", "cas"]}, 201
        )
        assert len(fitting(club, "dee", f"tournaments/{cup['id']}")["games"]) == count
    found = fitting(club, "dee", "games?status=playing&player=ann&game=qwirkle")
    ids = [one["id"] for one in found["games"]]
    assert len(ids) == 6 and ids == sorted(ids, reverse=True) and found["next"] is None

    record = fitting(club, "dee", f"games/{left_by_a_third(club)['id']}/record")
    assert {"seat": 3, "leave": True} in record["events"] and record["options"]["seed"] == seed(3)
    assert fitting(club, "dee", "archive/records")["records"]


def test_metrics_are_served_to_an_organisers_token(club):
    for name, status in ("ann", 200), ("bob", 403):
        token = {"Authorization": f"Bearer {club.token(name)}"}
        assert fetch("GET", f"{club.url}/metrics", None, token).status == status
