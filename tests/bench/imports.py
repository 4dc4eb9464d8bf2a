"""How the time and memory of importing results grow: each kind of list, and one ten times as long.

Usage: imports.py [LINES [KIND...]]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rig import Club
from selfplay import BINARY

HEADER = "date,game,player 1,player 2,result\n"
LISTS = {
    "one pair, one day": lambda n: "2024-03-17,qwirkle,ann,bob,245-230\n",
    "new names in each line": lambda n: f"2024-03-17,qwirkle,a{n},b{n},1-0\n",
    "dates in doubt": lambda n: f"{n % 28 + 1}-3-2024,qwirkle,ann,p{n % 30},{n % 300}-5\n",
    "bad rows": lambda n: "x\n",
}


def cost(club, *words):
    """The exit code, the processor time in seconds, and the peak memory in MB."""
    line = [BINARY, "import", "--data", club.path, *words]
    child = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    return (
        os.waitstatus_to_exitcode(status),
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / 1024,
    )


def measure(name, lines):
    with tempfile.TemporaryDirectory() as folder, Club(BINARY, Path(folder) / "club") as club:
        file = Path(folder) / "list.csv"
        file.write_text(HEADER + "".join(map(LISTS[name], range(lines))))
        costs = {"import": cost(club, file)}
        if name != "bad rows":
            costs |= {"again": cost(club, file)}
            file.write_text(file.read_text().replace("2024", "2023"))
            costs |= {"an earlier year": cost(club, file), "undo": cost(club, "--undo", "1")}
        assert {status for status, _, _ in costs.values()} == {int(name == "bad rows")}
        return costs


def main():
    lines = int(sys.argv[1]) if sys.argv[1:] else 1000
    for name in sys.argv[2:] or LISTS:
        short, long = measure(name, lines), measure(name, 10 * lines)
        for step, (_, seconds, memory) in long.items():
            print(
                f"{name}, {step}: {seconds:.2f} s ({seconds / short[step][1]:.1f}x),"
                f" {memory:.0f} MB ({memory / short[step][2]:.1f}x)"
            )


if __name__ == "__main__":
    main()
