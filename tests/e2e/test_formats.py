"""A club that any release stored opens whole and plays on. make_format.py makes the samples."""

import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from club import Club
from mailservers import parse
from web import fetch

SOURCE = Path(__file__).resolve().parents[2]
FORMATS = sorted(int(folder.name) for folder in (SOURCE / "db" / "migrations").iterdir())


def unpack(number, club):
    sample = SOURCE / "tests" / "formats" / str(number)
    club.path.mkdir()
    shutil.copy(sample / "turnpost.conf", club.path)
    (club.path / "turnpost.db").write_bytes(
        gzip.decompress((sample / "turnpost.db.gz").read_bytes())
    )
    return sample


def assert_holds(now, then, where):
    """A later release may add fields."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{where}.{key}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    else:
        assert now == then, where


@pytest.mark.parametrize("number", FORMATS)
def test_a_club_in_this_format_opens_whole_and_plays_on(folder, number, tmp_path):
    sample = unpack(number, folder)
    expected = json.loads((sample / "expected.json").read_text())
    folder.run("check")
    folder.start()
    for path, then in expected["answers"].items():
        now = fetch(
            "GET",
            f"{folder.url}/api/{path}",
            None,
            {"Authorization": f"Bearer {expected['token']}"},
        )
        assert_holds(now.json, then, path)
        if path.endswith("/record"):
            subprocess.run(
                [folder.binary, "verify", "-"], input=json.dumps(then), text=True, check=True
            )

    game = {"id": expected["game"]}
    turn = folder.game(game)["turn"]
    assert folder.reply(parse((sample / "turn.eml").read_bytes()), "swap 2") == "played"
    assert "Zoë’s old trick" in folder.browser("ann").get(f"/games/{game['id']}").text
    assert folder.play(folder.game(game))["turn"] == turn + 2
    folder.run("check")


def test_a_released_migration_has_not_changed(folder, tmp_path):
    def schema(club):
        club.add("eve")
        rows = club.query("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name")
        return [re.sub(r"--.*", "", sql).split() for (sql,) in rows]

    with Club(folder.binary, tmp_path / "old") as old:
        unpack(FORMATS[0], old)
        assert schema(old) == schema(folder)
