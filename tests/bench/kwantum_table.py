#!/usr/bin/env python3
"""Prints, as Markdown, how games between strong bots go for each variant, field and start."""

import argparse
import itertools
import os

from selfplay import mean, selfplay, share

VARIANTS = ["unitfield", "spinfield", "spinunitfield", "unit", "spinunit"]
FIELDS = ["open", "closed", "escape"]
STARTS = ["laydown", "straight", "fixed"]
ENDINGS = {"no_moves": "no moves, %", "last_put": "no bond, %", "quiet": "quiet limit, %"}
HEADINGS = ["variant", "field", "start", "first player wins, %", "draws, %", "moves"]
HEADINGS += [*ENDINGS.values(), "repeats"]


def span(estimate, factor=1):
    value, low, high = (factor * number for number in estimate)
    return f"{value:.0f} ({low:.0f}–{high:.0f})"


def measure(variant, field, start, given):
    games = given.games
    result = selfplay(
        f"kwantum rules={given.rules} variant={variant} field={field} start={start}",
        bots="strong,strong",
        games=games,
        budget=given.budget,
        seed=given.seed,
        jobs=given.jobs,
        random_moves=given.random_moves if start == "fixed" else None,
    )
    return [
        span(share(result["first_mover_wins"], games), 100),
        span(share(result["draws"], games), 100),
        span(mean(result["mean_moves"], result["mean_squared_moves"], games)),
        *(f"{100 * result['endings'].get(ending, 0) / games:.0f}" for ending in ENDINGS),
        str(result["repeats"]),
    ]


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--budget", type=int, help="positions a move; default: strong's own")
    parser.add_argument("--random-moves", type=int, default=2, help="to open a fixed start with")
    parser.add_argument("--rules", type=int, default=2, help="the version of the rules")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    print_row(HEADINGS)
    print_row(["---"] * 3 + ["--:"] * (len(HEADINGS) - 3))
    measured = {}
    for variant, field, start in itertools.product(VARIANTS, FIELDS, STARTS):
        # Once all twelve lie, an escape field is an open one.
        same = (variant, "open" if (field, start) == ("escape", "fixed") else field, start)
        if same not in measured:
            measured[same] = measure(*same, given)
        print_row([variant, field, start, *measured[same]])
    print_row(["domino", "", "", *measure("domino", "open", "laydown", given)])


if __name__ == "__main__":
    main()
