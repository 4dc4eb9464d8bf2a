"""The benchmark still runs. docs/developers/performance.md judges its figures."""

import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).resolve().parents[1] / "bench"


def test_a_quick_run_of_the_server_benchmark_gives_a_verdict_on_every_target(tmp_path):
    command = [sys.executable, BENCH / "server.py", "--quick", "--folder", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    verdicts = [line for line in done.stdout.splitlines() if "; target " in line]
    for target in "stored moves", "mid-game pages", "peak memory", "the home page", "a move,":
        assert sum(line.startswith(target) for line in verdicts) == 1
    assert sum("while bots think" in line for line in verdicts) == 2
    assert sum(line.startswith("the archive") for line in verdicts) == 7


def test_a_quick_run_of_the_whole_turn_benchmark_gives_a_verdict_on_every_target():
    command = [sys.executable, BENCH / "turn.py", "--quick"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    verdicts = [line for line in done.stdout.splitlines() if "; target " in line]
    for target in "whole Qwirkle", "whole Kwantumspel", "seconds from a reply", "a whole turn,":
        assert sum(line.startswith(target) for line in verdicts) == 1
    assert sum(line.startswith("peak memory") for line in verdicts) == 2
