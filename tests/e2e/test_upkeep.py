"""What a daemon that nobody tends must get through."""

import os
import signal
import time

import pytest

from disks import FullDisk
from mailservers import wait_until
from web import fetch

DAY = 86400


def test_the_maildir_keeps_the_clubs_mail_for_thirty_days(folder):
    def store(name, days_old):
        path = folder.path / "mailbox" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Subject: old\n\n")
        os.utime(path, (time.time() - days_old * DAY,) * 2)
        return path

    old = [
        store(name, 31) for name in ("tmp/1.1.turnpost", "new/1.2.turnpost", "cur/1.3.turnpost:2,S")
    ]
    kept = [store("new/1.4.turnpost", 29), store("cur/1.5.another-program:2,S", 400)]
    kept += [store(f"new/{name}", 400) for name in ("1.M2P3.turnpost", "1.6.turnpost.example.org")]
    folder.start()
    wait_until(lambda: not any(path.exists() for path in old), "old mail to go")
    folder.stop()
    assert all(path.exists() for path in kept)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_club_starts_on_a_full_disk_and_writes_again_once_there_is_room(folder, how):
    club = folder
    with FullDisk(club) as disk:
        club.add("ann", "--organiser")
        club.add("bob")
        club.start()
        game = club.new_game(game="kwantum", start="fixed")
        move = {"turn": 1, "move": club.legal(game)[0]}
        club.stop(how)
        disk.fail()

        club.start()
        assert club.game(game)["turn"] == 1
        club.api("ann", f"games/{game['id']}/moves", move, 503)
        assert fetch("GET", f"{club.url}/health").status == 503
        disk.mend()
        assert club.api("ann", f"games/{game['id']}/moves", move)["turn"] == 2
        club.run("check")
