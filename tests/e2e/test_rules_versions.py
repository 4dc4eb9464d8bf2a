"""Which version of the rules a club's games follow, and what the pages and forms say of it."""

import json
import sqlite3
import subprocess
from contextlib import closing

from test_club_by_mail import Writer
from test_formats import unpack

OPENING = ["step Y1 SE", "step P1 NE"]  # as far as the release's sample has played its game 16
# After these, yellow is all bonded but can move a block.
ONWARD = ["step Y6 SW", "turn P3", "swap Y2 Y6", "turn P1", "step Y1 W"]


def play_all(club, game, moves):
    for move in moves:
        game = club.play(game, move)
    return game


def verbs(club, game):
    return {move.split()[0] for move in club.legal(game)}


def older_note(browser, path):
    return [note.get_text(" ") for note in browser.get(path).soup.select("#older-rules")]


def accept(club, name, invitation):
    club.api(name, f"invitations/{invitation}/accept", {})
    return club.game({"id": club.query("SELECT max(id) FROM game")[0][0]})


def next_game_of_match(club, game):
    club.api(game["on_turn"], f"games/{game['id']}/resign", {})
    return club.game({"id": game["id"] + 1})


def test_a_released_club_keeps_version_1_for_what_it_had_begun(folder):
    unpack(1, folder)
    with closing(sqlite3.connect(folder.path / "turnpost.db")) as db, db:
        db.execute("UPDATE invitation SET kind = 'kwantum', games = 2, expires = 9000000000")
        db.execute("DELETE FROM timer WHERE kind = 'invitation'")
        db.execute("UPDATE ladder SET kind = 'kwantum'")
    folder.start()
    ann = folder.browser("ann")

    old = play_all(folder, folder.game({"id": 16}), ONWARD)
    new = play_all(folder, folder.new_game(game="kwantum", start="fixed"), OPENING + ONWARD)
    assert (old["rules"], new["rules"]) == (1, 2) and old["position"] == new["position"]
    assert verbs(folder, old) == {"mirror", "step", "swap", "turn"}
    assert verbs(folder, new) == {"put"}
    assert folder.play(old, "turn P4")["turn"] == old["turn"] + 1

    for path in "/games/16", "/games/4/replay":
        [note] = older_note(ann, path)
        assert "version 1" in note and "finishing turn" in note and "Opposition" in note
    assert older_note(ann, f"/games/{new['id']}") == []
    assert older_note(ann, "/games/1") == [], "domino is the same in both"

    assert folder.api("ann", "tournaments/1")["options"] == {"rules": "1"}
    assert "Rules: version 1" in ann.get("/tournaments/1").text
    for name in "yan", "zed":
        folder.add(name)
        ladder = folder.api(name, "ladders/1/members", {})
    challenge = folder.api("zed", "ladders/1/challenges", {"defender": "yan"}, 201)
    assert (ladder["options"], challenge["rules"]) == ({}, 2)
    [(guest,)] = folder.query(
        "SELECT name FROM guest JOIN member ON member = member.id WHERE answer IS NULL"
    )
    first = accept(folder, guest, 1)
    assert (first["rules"], next_game_of_match(folder, first)["rules"]) == (1, 1)
    folder.run("check")


def test_new_contests_take_the_newest_version_unless_told(club):
    plan = {"game": "kwantum", "players": ["ann", "cas"], "games": 2}
    for options, version in ({}, 2), ({"rules": "1"}, 1):
        made = club.api("ann", "invitations", plan | {"options": options}, 201)
        assert made["options"] == options
        first = accept(club, "cas", made["id"])
        second = next_game_of_match(club, first)
        assert (first["rules"], second["rules"], second["options"]) == (version, version, {})
    stored = club.query("SELECT options ->> 'rules' FROM game_match ORDER BY id")
    assert stored == [("2",), ("1",)]

    refused = club.api("ann", "invitations", plan | {"options": {"rules": "3"}}, 422)
    assert "The newest is version 2" in json.dumps(refused)
    ladder = {"name": "Old", "game": "kwantum", "options": {"rules": "1"}}
    assert "newest rules" in json.dumps(club.api("ann", "ladders", ladder, 422))


def test_the_forms_advise_on_the_fixed_start_and_offer_two_fields(club):
    ann = club.browser("ann")
    for path in "/invitations/new", "/ladders/new", "/tournaments/new":
        labels = ann.get(f"{path}?game=kwantum").soup.select("label:has([name=preset])")
        advised = [label.input["value"] for label in labels if "favours yellow" in label.text]
        assert advised == ["fixed"]
    page = ann.get("/ladders/new?preset=fixed")
    for name, value, advised in ("field", "closed", True), ("frame", "2x6", False):
        page = ann.submit(page, "/new", refresh="more", **{f"option.{name}": value})
        assert bool(page.soup.select("#bias")) == advised

    Writer(club, "cas").do("play two fields with ann")
    Writer(club, "bob").do("speel op twee velden met ann")
    wanted = {"variant": "unit", "field": "closed", "start": "laydown"}
    made = club.api("ann", "invitations")["invitations"]
    assert [invitation["options"] for invitation in made] == [wanted, wanted]


def test_a_record_names_its_version_and_is_replayed_under_it(club, binary):
    for version in 1, 2:
        game = club.new_game(game="kwantum", start="fixed", rules=str(version))
        game = play_all(club, game, OPENING + ONWARD)
        game = club.play(game, club.legal(game)[0])
        if game["on_turn"]:
            club.api(game["on_turn"], f"games/{game['id']}/resign", {})
        record = club.api("ann", f"games/{game['id']}/record")
        assert record["rules"] == version
        for claimed in 1, 2:
            file = club.path / "record.json"
            file.write_text(json.dumps(record | {"rules": claimed}))
            done = subprocess.run([binary, "verify", file], capture_output=True, text=True)
            assert (done.returncode == 0) == (claimed == version), done.stdout + done.stderr


def test_the_authors_dutch_terms_and_the_earlier_ones_ask_for_the_same_game(club):
    bob = Writer(club, "bob")
    for theirs, earlier in (
        ("competitiespel", "wedstrijdspel"),
        ("kwantumspel laydown", "kwantumspel uitleggen"),
        ("kwantumspel straight", "kwantumspel direct"),
        ("kwantumspel closed escape", "kwantumspel ontsnapping"),
    ):
        asked = []
        for words in theirs, earlier:
            bob.do(f"speel {words} met ann")
            [made] = club.api("ann", "invitations")["invitations"]
            club.api("ann", f"invitations/{made['id']}/decline", {})
            asked.append(made["options"])
        assert asked[0] == asked[1]
        assert set(asked[0].values()) >= {"straight", "escape"} & set(theirs.split())
