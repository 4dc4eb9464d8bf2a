"""Backups, restoring them, and `turnpost check`."""

import threading

import pytest

from club import Club, seed
from endings import begun, resigned
from letters import reply_to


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
    finally:
        enough.set()
        for player in players:
            player.join()
    assert acknowledged != before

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
