"""Running `turnpost selfplay`, and 95% confidence intervals for what it reports."""

import json
import math
import os
import resource
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

BINARY = os.environ.get("TURNPOST", str(Path(__file__).resolve().parents[2] / "build" / "turnpost"))
Z = statistics.NormalDist().inv_cdf(0.975)


class Run(NamedTuple):
    output: str
    wall: float
    cpu: float


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def show(self, form):
        if self.low == self.high:
            return f"{self.value:{form}}"
        return f"{self.value:{form}} ({self.low:{form}} to {self.high:{form}})"


def timed(*command):
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    wall, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Run(output, wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def selfplay(game, **flags):
    """Its JSON, with the whole process's `wall` and `cpu` seconds. A flag of None is left out."""
    words = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in flags.items()
        if value is not None
    ]
    run = timed(BINARY, "selfplay", *game.split(), *words, "--json")
    return {**json.loads(run.output), "wall": run.wall, "cpu": run.cpu}


def share(count, total):
    """Wilson's interval. Where a draw counts half it errs on the wide side."""
    centre = (count + Z * Z / 2) / (total + Z * Z)
    half = Z * math.sqrt(count * (total - count) / total + Z * Z / 4) / (total + Z * Z)
    return Estimate(count / total, max(centre - half, 0), min(centre + half, 1))


def mean(value, mean_square, count):
    """From the mean, and the mean of the squares, by the normal approximation."""
    half = Z * math.sqrt(max(mean_square - value * value, 0) / max(count - 1, 1))
    return Estimate(value, value - half, value + half)


def median(values):
    """The interval is between two of the values, whatever their distribution. It takes six."""
    ordered, count = sorted(values), len(values)
    outside = 0
    while sum(math.comb(count, k) for k in range(outside + 2)) <= 0.025 * 2**count:
        outside += 1
    return Estimate(statistics.median(ordered), ordered[outside], ordered[-1 - outside])
