"""A newcomer takes part in the whole club with nothing but a mail program."""

import re

import pytest
from bs4 import BeautifulSoup

from letters import html_of, text_of

WORDS = {
    "en": {
        "yes": "Yes, I'd love to",
        "moves": "What can I play?",
        "ok": "That's right, thanks",
        "join": "Hello,\n\nCan I join the ladder?\n\nEva",
        "whom": "Who can I challenge?",
        "challenge": "I'd like to challenge Brm",
        "standings": "Can I see the standings of the ladder?",
        "archive": "my games against Bram",
        "game": "game {} move 1",
    },
    "nl": {
        "yes": "Ja gezellig, ik doe mee!",
        "moves": "Wat kan ik spelen?",
        "ok": "Is goed",
        "join": "Hoi,\n\nIk wil graag meedoen aan de ladder.\n\nGroetjes, Eva",
        "whom": "Wie kan ik uitdagen?",
        "challenge": "ik wil Bram uitdagen",
        "standings": "Mag ik de stand van de ladder zien?",
        "archive": "mijn partijen tegen Bram",
        "game": "partij {} zet 1",
    },
}
BRAM = "Bram de Wit"


def flat(mail):
    return " ".join(text_of(mail).split())


def ask(club, mail, typed, kind):
    """Eva replies, and gets the answer of that kind."""
    club.settle()
    before = len(club.mails(to="Eva", kind=kind))
    outcome = club.reply(mail, typed)
    club.settle()
    answers = club.mails(to="Eva", kind=kind)[before:]
    assert answers, f"{outcome}: {text_of(club.mails(to='Eva')[-1])}"
    return answers[-1]


def play_a_listed_move(club, turn, words):
    moves = ask(club, turn, words["moves"], "lookup")
    move = BeautifulSoup(html_of(moves), "html.parser").select_one("code").text
    assert club.reply(moves, move) == "played"


def beat_bram(club, number, words):
    """Each moves once, and then Bram resigns. Returns Eva's mail with the result."""
    for _ in range(2):
        game = club.game({"id": number})
        if game["on_turn"] == "Eva":
            play_a_listed_move(club, club.turn_mail(game), words)
        else:
            club.play(game)
    club.api(BRAM, f"games/{number}/resign", {})
    return club.mail(to="Eva", kind="result", game=number)


@pytest.mark.parametrize("language", WORDS)
def test_from_the_welcome_to_a_ladder_win_a_tournament_and_the_archive(club, language):
    words = WORDS[language]
    club.add(BRAM, email="bram@club.test")
    club.api("ann", "ladders", {"name": "Clubladder", "game": "qwirkle"}, 201)
    club.api(BRAM, "ladders/1/members", {})
    club.api(
        "ann", "desk/members", {"name": "Eva", "email": "eva@x.test", "language": language}, 201
    )

    welcome = club.mail(to="Eva", kind="welcome")
    assert club.reply(welcome, words["yes"]) == "done"
    play_a_listed_move(club, club.mail(to="Eva", kind="turn", game=1), words)

    question = ask(club, welcome, words["join"], "question")
    assert club.api("ann", "ladders/1")["rungs"] == [BRAM]
    joined = ask(club, question, words["ok"], "done")
    opponents = ask(club, joined, words["whom"], "lookup")
    assert BRAM in flat(opponents)
    question = ask(club, opponents, words["challenge"], "question")
    assert BRAM in flat(question)
    assert club.reply(question, words["yes"]) == "done"
    result = beat_bram(club, 2, words)
    standings = flat(ask(club, result, words["standings"], "lookup"))
    assert re.search(f"1\\. Eva.*2\\. {BRAM}", standings), standings

    club.api("ann", "tournaments", {"name": "Wintercup", "game": "qwirkle", "announce": True}, 201)
    club.api(BRAM, "tournaments/1/enter", {})
    ask(club, club.mail(to="Eva", kind="tournament-open"), words["yes"], "done")
    club.api("ann", "tournaments/1/start", {})
    beat_bram(club, 3, words)
    ended = club.mail(to="Eva", kind="tournament-end")
    assert club.api("ann", "tournaments/1")["winners"] == ["Eva"]

    archive = ask(club, ended, words["archive"], "lookup")
    assert flat(archive).count(BRAM) >= 2
    replay = ask(club, archive, words["game"].format(2), "lookup")
    assert any(part.get_content_type() == "image/png" for part in replay.walk())

    (eva,) = club.query("SELECT id FROM member WHERE name = 'Eva'")[0]
    requests = re.findall(r"(?:GET|POST) /(\w*)\S* \d+ member=(\d+)", club.log())
    assert {place for place, _ in requests} == {"api", "inbound"}
    assert ("api", str(eva)) not in requests
