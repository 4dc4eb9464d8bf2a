#!/usr/bin/env python3
"""Plays master against strong in both games. Exits with 1 if a target doesn't hold."""

import argparse
import os
import sys

from engine import report
from selfplay import selfplay, share

# No bot was tuned on this seed.
SEED = 20270120
MATCHES = {"qwirkle": ("qwirkle", 600, 0.57), "kwantum": ("kwantum rules=2", 200, 0.8)}


def match(game, games, jobs):
    result = selfplay(game, bots="master,strong", games=games, seed=SEED, jobs=jobs)
    pair = 1000 * result["cpu"] / (games * result["mean_moves"] / 2)
    ours, theirs = result["mean_scores"]
    note = (
        f"{games} games: {result['wins'][0]} won, {result['draws']} drawn, {result['repeats']}"
        f" repeated; {ours:.1f} points against {theirs:.1f}; a move by each takes {pair:.0f} ms"
        " of CPU time together"
    )
    return share(result["wins"][0] + result["draws"] / 2, games), note


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a smoke run, which always exits 0")
    parser.add_argument("--only", choices=MATCHES, help="one game's match")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    print("In brackets: 95% confidence intervals." + given.quick * " Too few games to judge by.")
    held = [
        report(
            f"{game}, master against strong",
            target,
            ".1%",
            *match(game, 2 if given.quick else games, given.jobs),
        )
        for name, (game, games, target) in MATCHES.items()
        if given.only in (None, name)
    ]
    return 0 if all(held) or given.quick else 1


if __name__ == "__main__":
    sys.exit(main())
