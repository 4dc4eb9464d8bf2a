"""The invented replies in tests/typed/, each sent to the real program in its position."""

import json
from collections import Counter
from pathlib import Path

import pytest

SETS = Path(__file__).resolve().parents[1] / "typed"
POSITIONS = json.loads((SETS / "replies.json").read_text())["positions"]
ANSWERS = {"played": "receipt", "previewed": "preview", "refused": "refused"}
MOST_REFUSALS, MOST_PREVIEWS = 3, 15  # in one game, so as to stay within the bounds on answers


def set_up(club, name):
    position = POSITIONS[name]
    game = club.new_game(["ann", "cas"], position["game"], **position["options"])
    for move in position["before"]:
        game = club.play(game, move)
    return game


def answer_question(club, game, preview, means):
    """Confirms or chooses the intended move, if the preview offers it."""
    newest = "SELECT data FROM mail WHERE game = ? AND kind = 'preview' ORDER BY id DESC LIMIT 1"
    asked = json.loads(club.query(newest, game["id"])[0][0])
    for number, move in enumerate(asked.get("choices") or [asked["move"]], 1):
        if same_move(move, means):
            return club.reply(preview, str(number) if "choices" in asked else "yes")
    return "previewed"


def outcomes(club, cases):
    """Yields each case with its outcome and the move that was played. Each must be answered."""
    game, position, answered = None, None, Counter()
    for case in sorted(cases, key=lambda case: case["position"]):
        full = answered["refused"] == MOST_REFUSALS or answered["previewed"] == MOST_PREVIEWS
        if case["position"] != position or full:
            position, game, answered = case["position"], set_up(club, case["position"]), Counter()
            mail = club.turn_mail(game)
        outcome = club.reply(mail, case["typed"])
        assert outcome in ANSWERS, case
        answered[outcome] += 1
        answer = club.mail(answered[outcome], kind=ANSWERS[outcome], game=game["id"])
        if outcome == "previewed" and case["kind"] == "prose":
            outcome = answer_question(club, game, answer, case["means"])
        events = club.query("SELECT move FROM event WHERE game = ? ORDER BY number", game["id"])
        played = [move for (move,) in events[len(POSITIONS[position]["before"]) :]]
        assert bool(played) == (outcome == "played"), case
        yield case, outcome, played[0] if played else None
        if played:
            position = None


def same_move(one, other):
    """The order of a move's tiles does not matter."""
    return sorted(one.split()) == sorted((other or "").split())


@pytest.mark.parametrize("name", ["replies.json", "more-replies.json", "phone-replies.json"])
def test_no_wrong_move_is_played_and_most_intended_ones_are(club, name):
    results = list(outcomes(club, json.loads((SETS / name).read_text())["cases"]))
    print(sorted(Counter((case["kind"], outcome) for case, outcome, _ in results).items()))
    exact = [(case["typed"], move) for case, _, move in results if case["kind"] == "exact"]
    asked = [typed for typed, move in exact if not move]
    print("Not played at once:", *map(repr, asked), sep="\n")
    wrong = [
        case["typed"] for case, _, move in results if move and not same_move(move, case["means"])
    ]
    assert not wrong
    assert len(asked) <= 0.15 * len(exact)
    prose = [move for case, _, move in results if case["kind"] == "prose"]
    assert prose.count(None) <= 0.1 * len(prose)
