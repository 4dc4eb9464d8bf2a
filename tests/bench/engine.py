#!/usr/bin/env python3
"""Measures the engine and its bots against their targets. Exits with 1 if one doesn't hold."""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from selfplay import median, selfplay, share, timed

# No bot was tuned on this seed.
SEED = 20270104
HASHED_BYTES = 200_000_000


def greedy_games(games, jobs=1):
    return selfplay("qwirkle", bots="greedy,greedy", games=games, seed=SEED, jobs=jobs)


def games_per_hashing(rounds, scale):
    """The two take turns, so that both meet the same machine."""
    games = round(7000 * scale)
    with tempfile.NamedTemporaryFile() as file:
        for _ in range(200):
            file.write(os.urandom(round(HASHED_BYTES * scale / 200)))
        file.flush()
        return median(
            [
                7000 * timed("sha256sum", file.name).cpu / greedy_games(games)["cpu"]
                for _ in range(rounds)
            ]
        )


def two_processes(games):
    """The seconds in which two processes, which share nothing, play half of the games each."""
    began = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(greedy_games, [games // 2] * 2))
    return time.perf_counter() - began


def gain_of_two_jobs(rounds, scale):
    games, gains, ceilings = round(20000 * scale), [], []
    for _ in range(rounds):
        alone = greedy_games(games)["wall"]
        gains.append(alone / greedy_games(games, jobs=2)["wall"])
        ceilings.append(alone / two_processes(games))
    return median(gains), (
        f"median of {rounds} pairs, by the clock; two separate processes, the most that this"
        f" machine allows, gain {median(ceilings).show('.2f')}"
    )


def match(game, games, jobs):
    """Strong's share against greedy, and the cost of its move in whole greedy Qwirkle games."""
    before = greedy_games(3000)["cpu"]
    result = selfplay(game, bots="strong,greedy", games=games, seed=SEED, jobs=jobs)
    greedy_game = (before + greedy_games(3000)["cpu"]) / 6000
    move = result["cpu"] / (games * result["mean_moves"] / 2)
    note = (
        f"{games} games: {result['wins'][0]} won, {result['draws']} drawn;"
        f" a move costs about {move / greedy_game:.0f} greedy Qwirkle games"
    )
    return share(result["wins"][0] + result["draws"] / 2, games), note


def report(what, target, form, estimate, note, at_most=False):
    holds = estimate.value <= target if at_most else estimate.value >= target
    verdict = "holds" if holds else "DOES NOT HOLD"
    if estimate.low < target <= estimate.high:
        verdict += ", but the target is within the interval"
    print(
        f"{what}: {estimate.show(form)}; target {target:{form}}: {verdict}\n    {note}", flush=True
    )
    return holds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a smoke run, which always exits 0")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="for the two matches")
    given = parser.parse_args()
    rounds, scale, part = (6, 0.05, 50) if given.quick else (15, 1, 1)
    print("In brackets: 95% confidence intervals." + given.quick * " Too few games to judge by.")
    held = [
        report(
            "greedy Qwirkle games while sha256sum does 200 MB",
            12500,
            ",.0f",
            games_per_hashing(rounds, scale),
            f"median of {rounds} pairs, in CPU time; selfplay's draws skip SHA-256",
        ),
        report("two jobs against one", 1.8, ".2f", *gain_of_two_jobs(rounds, scale)),
        report(
            "Qwirkle, strong against greedy",
            0.62,
            ".1%",
            *match("qwirkle", 1000 // part, given.jobs),
        ),
        report(
            "Kwantumspel, strong against greedy",
            0.9,
            ".1%",
            *match("kwantum rules=2", 200 // part, given.jobs),
        ),
    ]
    return 0 if all(held) or given.quick else 1


if __name__ == "__main__":
    sys.exit(main())
