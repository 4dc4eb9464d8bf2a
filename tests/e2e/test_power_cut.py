"""A power cut loses nothing that was acknowledged."""

import os
import random
import shutil

import pytest

import load as habits
from club import Club
from disks import PowerCut
from load import Load, assert_kept

CUTS = int(os.environ.get("TURNPOST_CUTS", 12))
SEED = int(os.environ.get("TURNPOST_SEED", 1))
EVERY_WAY = habits.by_api, habits.by_api_in_haste, habits.by_webhook, habits.by_deliver


@pytest.fixture
def power(folder, usual_folder, sink):
    shutil.copytree(usual_folder, folder.path)
    folder.send_to(sink)
    with PowerCut(folder) as power:
        folder.start()
        yield power


def stored_moves(club):
    """Read from a copy, so that it is the club's own programs that recover the database."""
    with Club(club.binary, club.path.with_name("copy")) as copy:
        shutil.copytree(club.path, copy.path)
        rows = copy.query("SELECT game, number, move FROM event")
        shutil.rmtree(copy.path)
    return {((game, turn), move) for game, turn, move in rows}


def cut_under_load(power, cuts):
    chance, club = random.Random(SEED), power.club
    with Load(club, EVERY_WAY, kills_commands=True) as load:
        for _ in range(cuts):
            wanted = load.answered_mails() + 1
            load.wait_until(lambda: load.answered_mails() >= wanted, "a move")
            power.fail(steps=chance.randint(1, 40))
            acknowledged = {item for item in load.moves.copy().items() if item[1] != "pass"}
            gone = acknowledged - stored_moves(club)
            assert not gone, f"acknowledged moves are gone: {gone}"
            power.mend()
            club.start()
        load.wait_for_rounds(2)
    return load


def test_every_acknowledged_move_outlives_a_power_cut(power):
    load = cut_under_load(power, CUTS)
    assert_kept(load)
    print({actor.name: actor.rounds for actor in load.actors})


def test_on_a_disk_that_ignores_syncs_the_same_test_finds_moves_missing(power):
    power.ignore_syncs()
    with pytest.raises(AssertionError, match="acknowledged moves are gone"):
        cut_under_load(power, 1)
