"""Backups, restoring them, and `turnpost check`."""

import threading

import pytest

from club import Club, seed
from endings import begun, resigned
from letters import reply_to
from mailservers import wait_until


@pytest.fixture
def elsewhere(binary, tmp_path):
    with Club(binary, tmp_path / "restored") as other:
        yield other


def test_a_backup_taken_under_load_restores_and_passes_check(club, elsewhere, tmp_path):
    for name in "ann", "bob":
        club.token(name)
    enough, acknowledged = threading.Event(), {}

    def keep_playing():
        while not enough.is_set():
            game = club.new_game()
            while not enough.is_set() and game["turn"] < 9:
                game = club.play(game)
                acknowledged[game["id"]] = game["turn"]
            resigned(club, game)

    players = [threading.Thread(target=keep_playing) for _ in range(4)]
    for player in players:
        player.start()
    try:
        club.mail(kind="result")
        before = dict(acknowledged)
        club.run("backup", tmp_path / "backup")
        wait_until(lambda: dict(acknowledged) != before, "the load to have gone on")
    finally:
        enough.set()
        for player in players:
            player.join()

    elsewhere.run("restore", tmp_path / "backup")
    elsewhere.run("check")
    turns = dict(elsewhere.query("SELECT id, turn FROM game"))
    assert all(turns[game] >= turn for game, turn in before.items())


def test_a_restore_brings_the_settings_ends_old_tokens_and_mails_again(club, elsewhere, tmp_path):
    (club.path / "turnpost.conf").write_text("[club]\nname = De Linde\n")
    game = begun(club, seed=seed(1))
    old = club.turn_mail(game)
    club.run("backup", tmp_path / "backup")
    elsewhere.run("restore", tmp_path / "backup")
    elsewhere.start()

    new = elsewhere.turn_mail(game)
    assert new["From"].addresses[0].display_name == "De Linde"
    assert elsewhere.deliver(reply_to(old, "swap 1")) != "played"
    assert elsewhere.game(game)["turn"] == game["turn"]
    assert elsewhere.reply(new, "swap 1") == "played"


def test_nothing_is_overwritten_and_a_bad_backup_leaves_nothing(club, elsewhere, tmp_path):
    backup = tmp_path / "backup"
    begun(club)
    club.run("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    assert "exists" in club.run("backup", club.path / "turnpost.db", expect=1).stderr
    assert "already holds a club" in club.run("restore", backup, expect=1).stderr
    assert "no club" in elsewhere.run("backup", tmp_path / "other", expect=1).stderr

    whole = backup.read_bytes()
    newer = whole[:60] + (99).to_bytes(4, "big") + whole[64:]
    for damaged in b"", b"hello", whole[: len(whole) // 2], whole.replace(b"@0,0", b"@9,9"), newer:
        backup.write_bytes(damaged)
        elsewhere.run("restore", backup, expect=1)
        assert not elsewhere.path.exists()


@pytest.mark.parametrize(
    "damage, words",
    [
        ("UPDATE seat SET score = 99 WHERE seat = 2", "seat 2: the score is stored as 99"),
        ("UPDATE event SET move = 'red-star@9,9' WHERE number = 2", "damaged at event 2"),
        ("DELETE FROM event WHERE number = 3", "being over"),
        ("UPDATE rating SET rating = rating + 1", "rating"),
        ("DELETE FROM member WHERE name = 'bob'", "refers to a missing member"),
    ],
)
def test_check_names_what_differs_from_a_replay(club, damage, words):
    resigned(club, begun(club))
    assert club.run("check").stdout.startswith("ok")
    club.query(damage)
    assert words in club.run("check", expect=1).stderr


def test_a_backup_that_was_copied_into_place_can_be_backed_up_again(club, elsewhere, tmp_path):
    elsewhere.path.mkdir()
    club.run("backup", elsewhere.path / "turnpost.db")
    elsewhere.run("backup", tmp_path / "again")


def damage_second_move(club, game):
    club.query("UPDATE event SET move = 'red-star@9,9' WHERE game = ? AND number = 2", game["id"])
    club.run("check", expect=1)


def test_a_damaged_game_does_not_hide_the_others_from_a_list(club):
    games = [begun(club, seed=seed(1)) for _ in range(3)]
    damage_second_move(club, games[1])
    listed = club.api("ann", "games")
    assert ([game["id"] for game in listed["games"]], listed["damaged"]) == ([3, 1], [2])


@pytest.mark.parametrize("finished", [False, True])
def test_voiding_a_game_that_no_longer_replays_makes_the_club_sound(club, tmp_path, finished):
    game = begun(club, seed=seed(1))
    if finished:
        resigned(club, game)
    damage_second_move(club, game)
    club.api("ann", f"games/{game['id']}/award", {"reason": "damaged", "winners": ["bob"]}, 503)
    voided = club.api("ann", f"games/{game['id']}/void", {"reason": "damaged"})
    assert (voided["ending"], voided["turn"]) == ("void", 2)
    assert club.query("SELECT 1 FROM note WHERE value LIKE '%red-star@9,9%'")
    club.run("check")
    club.run("export", tmp_path / "site")


def test_settling_an_entrant_lets_their_tournament_end_though_a_game_is_damaged(club):
    plan = {"name": "Spring", "game": "qwirkle", "players": ["ann", "bob", "cas"]}
    tournament = club.api("ann", "tournaments", plan, 201)
    games = [club.game({"id": number}) for number in tournament["games"]]
    for game in games:
        if "cas" not in game["players"]:
            club.api("ann", f"games/{game['id']}/resign", {})
    damage_second_move(club, club.play(club.play(games[0])))
    club.api("ann", "desk/members/3/settle", {"games": "resign", "reason": "moved away"})
    tournament = club.api("ann", f"tournaments/{tournament['id']}")
    assert (tournament["status"], tournament["winners"]) == ("finished", ["bob"])
    assert [row["name"] for row in tournament["standings"]] == ["bob", "ann"]
    club.run("check")
