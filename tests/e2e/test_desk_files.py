"""The desk's "Back up now" and its download of the archive."""

import io
import os
import sqlite3
import zipfile
from contextlib import closing


def test_a_backup_is_made_once_and_the_last_five_are_kept(club):
    club.new_game()
    ann = club.browser("ann")
    folder = club.path / "backups"

    def press():
        return ann.submit(ann.get("/desk/archive"), "/desk/backups").text

    said = press()
    [first] = folder.glob("desk-*.db")
    assert "The backup is made" in said and first.name in said
    with closing(sqlite3.connect(f"file:{first}?immutable=1", uri=True)) as copy:
        assert copy.execute("SELECT count(*) FROM game").fetchall() == [(1,)]
    assert "no second one" in press() and list(folder.glob("desk-*.db")) == [first]
    assert "Made a backup" in ann.get("/desk/journal").text

    for age in range(1, 6):
        (folder / f"desk-{age}.db").write_bytes(first.read_bytes())
        os.utime(folder / f"desk-{age}.db", (0, 1000 - age))
    first.rename(folder / "by-hand.db")
    assert "The backup is made" in press()
    assert len(list(folder.glob("desk-*.db"))) == 5 and not (folder / "desk-5.db").exists()
    assert (folder / "by-hand.db").exists()


def test_a_backup_that_fails_says_so(club):
    (club.path / "backups").write_text("not a folder")
    ann = club.browser("ann")
    page = ann.submit(ann.get("/desk/archive"), "/desk/backups")
    assert page.status == 503 and "No backup was made" in page.text
    assert "cannot write in" in club.log()


def test_the_zip_holds_what_the_command_exports_and_nothing_private(club, tmp_path):
    club.play(club.new_game())
    club.api("ann", "games/1/chat", {"text": "between-us"})
    club.api("bob", "games/1/resign", {})
    club.new_game()
    answer = club.browser("ann").get("/desk/archive/site.zip")
    assert answer.headers["Content-Type"] == "application/zip"
    with zipfile.ZipFile(io.BytesIO(answer.body)) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    club.run("export", tmp_path / "archive")
    written = [path for path in (tmp_path / "archive").rglob("*") if path.is_file()]
    assert files == {str(path.relative_to(tmp_path)): path.read_bytes() for path in written}
    assert "archive/records/game-1.json" in files and "archive/game-2.html" not in files
    assert not any(b"between-us" in data or b"@club.test" in data for data in files.values())
    assert not list(club.path.glob("turnpost-partial-*"))
