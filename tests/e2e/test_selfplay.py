"""Bots against bots, and the referee's bots."""

import json
import os
import pty
import subprocess

import pytest


def run(binary, words, **more):
    more.setdefault("stderr", subprocess.PIPE)
    return subprocess.run([binary, *words.split()], stdout=subprocess.PIPE, text=True, **more)


def selfplay(binary, words):
    done = run(binary, f"selfplay {words} --json", check=True)
    assert done.stderr == ""
    result = json.loads(done.stdout)
    assert result.pop("seconds") > 0
    assert sum(result["wins"]) + result["draws"] == result["games"]
    return result


@pytest.mark.parametrize(
    "match",
    [
        "qwirkle --bots greedy,random,strong,greedy --budget 100 --games 5",
        "kwantum variant=spinunit start=straight --bots greedy,strong --budget 200 --games 5",
    ],
)
def test_a_seed_gives_one_result_with_any_number_of_jobs(binary, match):
    alone = selfplay(binary, f"{match} --seed -3")
    assert selfplay(binary, f"{match} --seed -3 --jobs 3") == alone
    assert selfplay(binary, f"{match} --seed 3") != alone


def test_a_seed_is_any_whole_number_however_it_is_written(binary):
    def result(seed):
        return selfplay(binary, f"qwirkle --bots greedy,greedy --games 2 --seed {seed}")

    assert result("+007") == result(7) != result(7 + 2**64)
    assert result("-0") == result(0)


def test_results_go_in_the_bots_order(binary):
    result = selfplay(binary, "qwirkle --bots random,greedy --games 6")
    assert (result["bots"], result["wins"]) == (["random", "greedy"], [0, 6])
    assert result["mean_scores"][0] < result["mean_scores"][1]
    table = run(binary, "selfplay qwirkle --bots random,greedy --games 6").stdout
    assert table.splitlines()[2].split()[:3] == ["greedy", "6", "100.0%"]


def test_it_plays_version_1_unless_told_and_says_how_the_games_ended(binary):
    match = "kwantum start=fixed --bots greedy,random --games 20"
    first, second = (selfplay(binary, f"{match} rules={version}") for version in (1, 2))
    assert selfplay(binary, match) == first != second
    assert sum(second["endings"].values()) == 20 and second["endings"]["last_put"] > 0
    domino = "kwantum variant=domino --bots random,random --games 3"
    assert selfplay(binary, domino)["endings"] == {"all_laid": 3}
    assert "ended by all_laid: 100.0%" in run(binary, f"selfplay {domino}").stdout


def test_a_review_marks_random_moves(binary):
    result = selfplay(binary, "kwantum start=fixed quiet=3 --bots random,random --games 1 --review")
    assert sum(result["reviewed"]) == result["mean_moves"]
    assert 0 < sum(result["marked"]) <= result["mean_moves"]


def test_repeated_games_are_counted_and_random_moves_tell_them_apart(binary):
    match = "kwantum start=fixed quiet=1 --bots greedy,greedy --games 30"
    assert (
        selfplay(binary, match)["repeats"]
        > selfplay(binary, f"{match} --random-moves 2")["repeats"]
    )


@pytest.mark.parametrize(
    "words, reason",
    [
        ("qwirkle --games 1", "--bots is missing"),
        ("qwirkle --bots greedy,greedy", "--games is missing"),
        ("chess --bots greedy,greedy --games 1", "qwirkle"),
        ("qwirkle --bots greedy,wise --games 1", "The bots are random"),
        ("qwirkle --bots greedy --games 1", "2 to 4"),
        ("kwantum --bots greedy,greedy,greedy --games 1", "2 players"),
        ("qwirkle players=3 --bots greedy,greedy --games 1", "Name a bot for each"),
        ("qwirkle hands=open --bots greedy,greedy --games 1", "only keeps score"),
        ("kwantum field=round --bots greedy,greedy --games 1", "open, closed, escape"),
        ("qwirkle --bots greedy,greedy --games 0", "--games a whole number"),
        ("qwirkle --bots greedy,greedy --games 1 --jobs 0", "--jobs a whole number"),
        ("qwirkle --bots greedy,greedy --games 1 --seed 1.5", "--seed a whole number"),
    ],
)
def test_wrong_usage_is_explained(binary, words, reason):
    done = run(binary, f"selfplay {words}")
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr


def test_a_terminal_sees_progress(binary):
    ours, theirs = pty.openpty()
    done = run(binary, "selfplay qwirkle --bots greedy,greedy --games 3 --json", stderr=theirs)
    os.close(theirs)
    assert b" of 3 games" in os.read(ours, 4096)
    assert json.loads(done.stdout)["games"] == 3
    os.close(ours)


@pytest.mark.parametrize("game", ["qwirkle", "kwantum"])
def test_the_referees_bots_name_legal_moves(binary, game):
    bots = ["random", "greedy", "strong", "master"]
    lines = [f"new {game}", "moves", *(f"bot {name}" for name in bots)]
    _, moves, *answers = run(binary, "referee", input="\n".join(lines)).stdout.splitlines()
    assert len(answers) == len(bots)
    assert {answer[3:] for answer in answers} <= set(moves[3:].split("; "))


@pytest.mark.parametrize(
    "match, scores, moves",
    [
        ("qwirkle --bots strong,greedy --games 1 --seed 5", [180.0, 182.0], 51.0),
        (
            "qwirkle --bots strong,strong,strong --games 3 --seed 6 --budget 300",
            [144.3333333, 124.3333333, 121.3333333],
            49.33333333,
        ),
    ],
)
def test_strong_plays_qwirkle_as_released(binary, match, scores, moves):
    """It is the yardstick for master."""
    result = selfplay(binary, match)
    assert result["mean_scores"] == pytest.approx(scores)
    assert result["mean_moves"] == pytest.approx(moves)
