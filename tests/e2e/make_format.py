"""Makes tests/formats/N: a small club as the present build stores it, and what it must show later.

Run it once for each new stored format, before the release:

    /usr/bin/python3 tests/e2e/make_format.py
"""

import gzip
import json
import tempfile
from pathlib import Path

from club import Club, seed
from endings import WAYS, begun, resigned

SOURCE = Path(__file__).resolve().parents[2]


def add_contests(club):
    club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)
    for name in "ann", "bob", "cas":
        club.api(name, "ladders/1/members", {})
    challenge = club.api("cas", "ladders/1/challenges", {"defender": "ann"}, 201)
    resigned(club, club.play(club.play(challenge)), "ann")
    cup = {"name": "Cup", "game": "kwantum", "players": ["bob", "cas", "dee"]}
    first = club.api("ann", "tournaments", cup, 201)["games"][0]
    resigned(club, {"id": first}, club.game({"id": first})["players"][0])
    club.api("bob", "invitations", {"game": "qwirkle", "players": ["bob", "dee"]}, 201)
    club.api("dee", "leave", {"days": 3}, None)


def fill(club):
    """Returns the game that is left waiting for a reply."""
    for _, way in WAYS:
        way(club)
    add_contests(club)
    old = club.path.with_name("old.csv")
    old.write_text("date,game,player 1,player 2,result\n2019-05-01,qwirkle,ann,Zoë,245-230\n")
    club.run("import", old)
    begun(club, game="kwantum", start="fixed")
    game = begun(club, seed=seed(1))
    club.reply(club.turn_mail(game), "swap 1\nsay Zoë’s old trick")
    return club.game(game)


def lasting(answer):
    """Without what moves with the time of day."""
    if isinstance(answer, list):
        return [lasting(item) for item in answer]
    if isinstance(answer, dict):
        moving = {"deadline", "seconds_left", "away_until", "deviation", "until", "reason"}
        return {key: lasting(value) for key, value in answer.items() if key not in moving}
    return answer


def answers(club):
    games = club.api("ann", "games")["games"]
    paths = [f"games/{game['id']}{'/record' if game['ending'] else ''}" for game in games]
    paths += ["archive", "archive/records", "tournaments/1"]
    found = {path: lasting(club.api("ann", path)) for path in paths}
    found["ladders/1"] = {"rungs": club.api("ann", "ladders/1")["rungs"]}
    found["members/cas"] = {"ratings": lasting(club.api("ann", "members/cas")["ratings"])}
    return found


def main(scratch):
    with Club(str(SOURCE / "build" / "turnpost"), scratch / "club") as club:
        club.add_usual_members()
        club.start()
        game = fill(club)
        mail = club.turn_mail(game)
        expected = {"token": club.token("ann"), "game": game["id"], "answers": answers(club)}
        club.settle()
        club.stop()
        club.query("UPDATE credential SET expires = 32503680000")  # so that the test never ages
        [(number,)] = club.query("PRAGMA user_version")
        folder = SOURCE / "tests" / "formats" / str(number)
        folder.mkdir(parents=True)
        database = (club.path / "turnpost.db").read_bytes()
        (folder / "turnpost.db.gz").write_bytes(gzip.compress(database, mtime=0))
        (folder / "turnpost.conf").write_bytes((club.path / "turnpost.conf").read_bytes())
        (folder / "expected.json").write_text(json.dumps(expected) + "\n")
        (folder / "turn.eml").write_bytes(bytes(mail))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
