"""A lost or damaged database is never taken for a club, and never costs a good backup."""

import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from club import Club, seed
from endings import begun
from mailservers import wait_until
from simulated_machine import DISK_FULL, DISK_WELL, Machine
from web import fetch

HOUR, DAY, YEAR = 3600, 86400, 365 * 86400


@pytest.fixture(scope="module")
def played_folder(binary, usual_folder, tmp_path_factory):
    """A club with a game, and a daily backup as the first release made them: without a number."""
    with Club(binary, tmp_path_factory.mktemp("played") / "club") as club:
        shutil.copytree(usual_folder, club.path)
        club.start()
        begun(club, seed=seed(1))
        club.stop()
        (club.path / "backups").mkdir()
        club.run("backup", club.path / "backups" / "daily-2020-01-01.db")
    return club.path


@pytest.fixture
def club(folder, played_folder):
    """Not yet started."""
    folder.path = folder.path.with_name("Ann's club")
    shutil.copytree(played_folder, folder.path)
    return folder


def database(club):
    return club.path / "turnpost.db"


def backups(club):
    return sorted(path.name for path in (club.path / "backups").iterdir())


def zero_page(club, number):
    with open(database(club), "r+b") as file:
        file.seek((number - 1) * 4096)
        file.write(bytes(4096))


def root_page(club, table):
    return club.query("SELECT rootpage FROM sqlite_schema WHERE name = ?", table)[0][0]


def begin_anew(club):
    """As the first release did with an empty file."""
    with Club(club.binary, club.path.with_name("new")) as new:
        new.start()
        new.stop()
        shutil.copy(database(new), database(club))


DAMAGE = {
    "removed": lambda club: database(club).unlink(),
    "cut to nothing": lambda club: os.truncate(database(club), 0),
    "cut in half": lambda club: os.truncate(database(club), database(club).stat().st_size // 2),
    "first page zeroed": lambda club: zero_page(club, 1),
    "page of moves zeroed": lambda club: zero_page(club, root_page(club, "event")),
    "unused table zeroed": lambda club: zero_page(club, root_page(club, "score_sheet")),
    "begun anew": begin_anew,
}


def follow_advice(club, report):
    _, *words = shlex.split(report[report.rindex("turnpost restore") :])
    subprocess.run([club.binary, *words], check=True, capture_output=True)
    assert club.run("check").stdout.startswith("ok")


@pytest.mark.parametrize("damage", DAMAGE)
def test_commands_refuse_and_print_the_command_that_restores(club, damage, tmp_path):
    DAMAGE[damage](club)
    before = database(club).read_bytes() if database(club).exists() else None
    commands = ["serve", "--listen=127.0.0.1:0"], ["check"], ["backup", tmp_path / "backup"]
    commands += (["member add", "eve", "eve@club.test"],)
    (report,) = {club.run(*words, expect=1).stderr for words in commands}

    follow_advice(club, report)
    assert club.query("SELECT count(*) FROM game") == [(1,)]
    if before is not None:
        assert [f.read_bytes() for f in club.path.glob("replaced-*/turnpost.db")] == [before]
    assert backups(club) == ["daily-2020-01-01.db"]


def test_an_emptied_file_keeps_its_log_and_mail_is_deferred_also_without_backups(club):
    shutil.rmtree(club.path / "backups")
    club.start()
    club.new_game()
    club.stop(signal.SIGKILL)
    os.truncate(database(club), 0)
    log = (club.path / "turnpost.db-wal").read_bytes()
    assert "no sound backup" in club.run("serve", "--listen=127.0.0.1:0", expect=1).stderr
    assert "is empty" in club.run("deliver", input="Subject: hi\n\nhi", expect=75).stderr
    assert log and (club.path / "turnpost.db-wal").read_bytes() == log


def test_the_advice_passes_over_damaged_backups_and_those_of_an_emptied_club(club):
    good = club.path / "backups" / "daily-2020-01-01.db"
    zero_page(club, root_page(club, "score_sheet"))
    shutil.copy(database(club), good.with_name("daily-2020-01-02.db"))
    begin_anew(club)
    shutil.copy(database(club), good.with_name("daily-2020-01-03.db"))
    assert club.run("check", expect=1).stderr.endswith(f"{good.name}'\n")


def test_check_does_not_call_an_empty_club_sound(folder):
    folder.path.mkdir()
    database(folder).touch()
    assert "is empty" in folder.run("check", expect=1).stderr
    folder.start()
    assert folder.run("check").stdout.startswith("empty")


def test_a_sound_club_is_replaced_only_when_asked_and_stopped_and_later_backups_stay(club):
    old = club.path / "backups" / "daily-2020-01-01.db"
    club.start()
    club.new_game()
    club.run("backup", old.with_name("daily-2020-01-02.db"))
    assert "stop that first" in club.run("restore", "--replace", old, expect=1).stderr
    club.stop()
    assert "already holds a club" in club.run("restore", old, expect=1).stderr
    club.run("restore", "--replace", old)
    club.run("check")
    assert backups(club) == ["before-restore-daily-2020-01-02.db", old.name]


def health(club):
    answer = fetch("GET", f"{club.url}/health")
    return answer.status, answer.json["database"], answer.json["backup"]


def make_large(club):
    club.query("CREATE TABLE ballast AS SELECT zeroblob(33 << 20)")


def test_a_large_damaged_club_starts_and_reports_it(club):
    make_large(club)
    zero_page(club, root_page(club, "score_sheet"))
    club.start()
    wait_until(lambda: health(club)[:2] == (503, "damaged"), "the alarm")
    assert "The club’s database is damaged." in club.browser("ann").get("/desk").body.decode()
    report = club.api("ann", "desk")["damage"]
    assert report in club.log()
    club.stop()
    follow_advice(club, report)


def test_a_command_that_meets_damage_in_a_large_club_says_how_to_restore(club, tmp_path):
    make_large(club)
    zero_page(club, root_page(club, "event"))
    report = club.run("backup", tmp_path / "backup", expect=1).stderr
    assert not (tmp_path / "backup").exists()
    follow_advice(club, report)


def test_damage_that_a_request_meets_is_reported(club):
    page = root_page(club, "journal")
    club.start()
    club.token("ann")
    zero_page(club, page)
    club.api("ann", "desk", expect=503)
    wait_until(lambda: health(club)[:2] == (503, "damaged"), "the alarm")


def stop_while_copying(club, place, *words):
    """Returns the command, suspended while it has an unfinished copy in `place`."""
    process = subprocess.Popen([club.binary, words[0], "--data", club.path, *words[1:]])
    while True:
        process.send_signal(signal.SIGSTOP)
        assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
        if list(place.glob("turnpost-partial-*/turnpost.db")):
            return process
        process.send_signal(signal.SIGCONT)
        time.sleep(0.001)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_the_next_start_removes_what_a_killed_command_left(club, command, tmp_path):
    make_large(club)
    if command == "backup":
        place, words = tmp_path, ["backup", tmp_path / "backup"]
    else:
        club.run("backup", tmp_path / "backup")
        place, words = club.path, ["restore", "--replace", tmp_path / "backup"]
    process = stop_while_copying(club, place, *words)
    try:
        club.token("ann")
        assert list(place.glob("turnpost-partial-*/turnpost.db")), "it is still in use"
    finally:
        process.kill()
        process.wait()
    club.start()
    assert not list(tmp_path.rglob("*partial*"))


@pytest.fixture
def machine(club):
    club.settings |= {"backup.keep": 2, "backup.weekly": 0}
    with Machine(club) as machine:
        yield machine


def tries(club):
    return club.log().count("made the backup") + club.log().count("no daily backup")


def next_try(machine, seconds=26 * HOUR):
    wait_until(machine.is_idle, "the daemon to plan its next try")
    before = tries(machine.club)
    machine.skip(seconds)
    wait_until(lambda: tries(machine.club) > before, "a try at a backup")


def numbers(club):
    found = []
    for path in (club.path / "backups").glob("*.db"):
        with closing(sqlite3.connect(path)) as db:
            note = db.execute("SELECT value FROM note WHERE name = 'backup_number'").fetchone()
        found.append(int(note[0]) if note else 0)
    return sorted(found)


def test_the_last_backups_are_kept_wherever_the_clock_jumps(machine):
    club = machine.club
    machine.start_daemon()
    next_try(machine)
    assert numbers(club) == [0, 1]
    next_try(machine)
    # The last of these stands still, so that the date is that of the backup before.
    for number, jump in enumerate([YEAR, 0, -YEAR, -YEAR - 26 * HOUR], 3):
        machine.controls.jump = jump
        next_try(machine)
        assert numbers(club) == sorted({1, number - 1, number})

    for days in range(1, 4):
        machine.controls.jump = days * DAY
        machine.skip(2 * HOUR)
        wait_until(machine.is_idle, "the daemon to look")
    assert numbers(club) == [1, 5, 6]


def test_a_failed_backup_shows_until_one_succeeds(machine):
    club = machine.club
    machine.start_daemon()
    ann = club.browser("ann")
    machine.controls.disk = DISK_FULL
    next_try(machine, 60)
    machine.controls.disk = DISK_WELL
    assert health(club) == (503, "ok", "failing")
    assert "The daily backup failed." in ann.get("/desk").body.decode()
    assert backups(club) == ["daily-2020-01-01.db"]

    next_try(machine, 60)
    wait_until(lambda: health(club) == (200, "ok", "ok"), "the alarm to end")
    assert "The daily backup failed." not in ann.get("/desk").body.decode()


def start_over_with_one_member(club):
    begin_anew(club)
    (club.path / "backups").rename(club.path / "aside")
    club.add("ann", "--organiser")
    (club.path / "aside").rename(club.path / "backups")


def spoil_a_move(club):
    club.query("UPDATE event SET move = 'red-star@9,9' WHERE number = 2")


def zero_a_page_of_a_large_club(club):
    make_large(club)
    zero_page(club, root_page(club, "score_sheet"))


def test_the_desk_shows_both_alarms_on_a_phone(machine, phone):
    club = machine.club
    zero_a_page_of_a_large_club(club)
    club.query("UPDATE member SET organiser = 1")
    machine.start_daemon()
    next_try(machine, 60)
    for name, words in ("ann", "backup failed"), ("bob", "reservekopie is mislukt"):
        phone.visit(club, name, "/desk")
        assert words in phone.text() and "turnpost restore --data" in phone.text()
        phone.assert_accessible()


@pytest.mark.parametrize(
    "harm", [start_over_with_one_member, spoil_a_move, zero_a_page_of_a_large_club]
)
def test_a_copy_that_fails_its_check_rotates_nothing_out(machine, harm):
    club = machine.club
    club.settings["backup.keep"] = 1
    harm(club)
    machine.start_daemon()
    for _ in range(2):
        next_try(machine)
    assert backups(club) == ["daily-2020-01-01.db", "failed-check.db"]
    assert health(club)[::2] == (503, "failing")
    club.stop()
    follow_advice(club, club.run("check", expect=1).stderr)
