#!/usr/bin/python3
"""Measures the daemon against its targets. Exits with 1 if one doesn't hold."""

import argparse
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from engine import report
from rig import BINARY, CONNECTIONS, daemon, deal, floor
from selfplay import Estimate, median


class Size(NamedTuple):
    rounds: int
    seconds: float  # of each run that is bounded by time
    members: int
    games: int  # that are played side by side in a round
    pages: int
    histories: tuple
    bot_games: int  # enough to outlast a round


FULL = Size(9, 1, 64, 8 * CONNECTIONS, 16 * CONNECTIONS, (1000, 100_000), 20)
QUICK = Size(1, 0.02, 2, 2, 2, (5, 20), 1)
REGULARS = 8  # as in stock.c

LAST_YEAR = time.gmtime().tm_year - 1
SEARCHES = {
    "unfiltered, with the records": "",
    "by player": "player=member1",
    "by player and opponent": "player=member1&opponent=member2",
    "by player, game and result": "player=member1&game=qwirkle&result=won",
    "by game and year": f"game=qwirkle&year={LAST_YEAR}",
    "far back": f"before={int(time.time()) - 3 * 365 * 86400}-1",
    "with no match": f"player=member{REGULARS}&game=kwantum",
}


def describe(loads):
    rate = statistics.median(load.rate for load in loads)
    cpu = statistics.median(load.cpu / load.answers for load in loads)
    size = statistics.median(load.bytes / load.answers for load in loads)
    return f"{rate:,.0f} a second ({cpu * 1e6:,.0f} µs of CPU, {size / 1000:.1f} KB each)"


def against_floor(what, target, floors, size, one_round):
    """`one_round` gives the daemon's load and its requests, which the floor then gets too."""
    ours, theirs = [], {mode: [] for mode in floors}
    for _ in range(size.rounds):
        load, lanes = one_round()
        ours.append(load)
        for mode, server in floors.items():
            theirs[mode].append(server.load(lanes, size.seconds))
    mode = max(theirs, key=lambda mode: statistics.median(load.rate for load in theirs[mode]))
    shares = median([mine.rate / other.rate for mine, other in zip(ours, theirs[mode])])
    note = f"{describe(ours)}; the floor, with {mode}: {describe(theirs[mode])}"
    return report(f"{what}, as a share of the floor", target, ".1%", shares, note)


def measure_moves(club, floors, size):
    def one_round():
        games = club.start_games(size.games)
        return club.play(games), club.moves(games)

    return against_floor("stored moves a second", 0.07, floors, size, one_round)


def measure_pages(club, floors, size):
    lanes = deal(club.mid_game_pages(size.pages))

    def one_round():
        return club.load(lanes, size.seconds), lanes

    return against_floor("mid-game pages a second", 0.06, floors, size, one_round)


def measure_memory(club):
    note = f"the one peak of all rounds; {club.mails('sent')} mails went out meanwhile,"
    note += f" and {club.mails('owed')} are queued"
    peak = Estimate(*[club.peak_mib()] * 3)
    return report("peak memory in MiB", 40, ".1f", peak, note, at_most=True)


def under_load(folder, size):
    with (
        floor(folder, "pool") as pool,
        floor(folder, "threads") as threads,
        daemon(folder / "busy", size.members) as club,
    ):
        floors = {"a pool": pool, "threads": threads}
        return [
            measure_moves(club, floors, size),
            measure_pages(club, floors, size),
            measure_memory(club),
        ]


def against_fewer(what, target, clubs, size, one_round):
    """The two clubs take turns at going first."""
    few, many = loads = [], []
    for number in range(size.rounds):
        for side in (number % 2, 1 - number % 2):
            loads[side].append(one_round(clubs[side]))
    costs = median([small.rate / large.rate for small, large in zip(few, many)])
    title = f"{what}, {size.histories[1]:,} games against {size.histories[0]:,}"
    note = f"{describe(many)} against {describe(few)}"
    return report(title, target, ".2f", costs, note, at_most=True)


def with_history(folder, size):
    with (
        daemon(folder / "young", REGULARS, size.histories[0]) as young,
        daemon(folder / "old", REGULARS, size.histories[1]) as old,
    ):
        clubs, games = (young, old), min(size.games, CONNECTIONS)
        game_pages = {club: club.mid_game_pages(games) for club in clubs}
        for club in clubs:
            with club.awake():
                club.club.settle()

        def reading(what, target, pages):
            return against_fewer(
                what, target, clubs, size, lambda c: c.load(deal(pages(c)), size.seconds / 4)
            )

        def asked_by_all(path):
            return lambda club: [club.page(name, path) for name in club.names]

        def moves(club):
            return club.play(club.start_games(games))

        return [
            reading("the home page", 1.5, asked_by_all("/")),
            reading("a game page", 1.5, game_pages.get),
            *[
                reading(f"the archive {how}", 2, asked_by_all(f"/archive?{query}"))
                for how, query in SEARCHES.items()
            ],
            against_fewer("a move", 1.5, clubs, size, moves),
        ]


def beside_bots(folder, size):
    """One person's requests, one after another, while strong plays itself and while it doesn't."""
    with daemon(folder / "thinking", 2) as club, club.awake():
        pages = club.mid_game_pages(2)

        def against_idle(what, prepare):
            idle, busy = [], []
            for _ in range(size.rounds):
                for loads, bot_games in (idle, 0), (busy, size.bot_games):
                    lane, seconds = prepare()
                    club.club.settle()
                    with club.bots_playing(bot_games):
                        loads.append(club.load([lane], seconds))
                        thinking = club.club.query("SELECT 1 FROM bot_call")
                    if size is FULL and bot_games and not thinking:
                        sys.exit("the bots had finished before the round had")
            costs = median([calm.rate / other.rate for calm, other in zip(idle, busy)])
            note = f"{1000 / statistics.median(load.rate for load in busy):.2f} ms against"
            note += f" {1000 / statistics.median(load.rate for load in idle):.2f}"
            return report(f"{what} while bots think", 1.5, ".2f", costs, note, at_most=True)

        return [
            against_idle("a game page", lambda: (pages, size.seconds / 4)),
            against_idle("a move", lambda: (sum(club.moves(club.start_games(2)), []), None)),
        ]


PARTS = {"load": under_load, "history": with_history, "bots": beside_bots}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--quick", action="store_true", help="a smoke run, which judges nothing")
    parser.add_argument(
        "--folder",
        default=Path(BINARY).parent,
        help="for 1 GB of scratch files, on a real disk (default: beside the binary)",
    )
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # leave no frozen server behind
    print("In brackets: 95% confidence intervals." + given.quick * " Too little to judge by.")
    held = []
    for name in [given.only] if given.only else PARTS:
        with tempfile.TemporaryDirectory(prefix="bench-", dir=given.folder) as folder:
            held += PARTS[name](Path(folder), QUICK if given.quick else FULL)
    return 0 if all(held) or given.quick else 1


if __name__ == "__main__":
    sys.exit(main())
