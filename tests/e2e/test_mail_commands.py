"""The commands that a reply may hold, and the bounds on our answers."""

import re
import time

import pytest

from club import seed
from letters import html_reply_to, link_in, new_mail, reply_to, text_of


@pytest.fixture
def game(club):
    """Ann against Cas, both in English, at the second turn."""
    return club.play(club.new_game(["ann", "cas"], seed=seed(1)))


def other(game):
    return next(name for name in game["players"] if name != game["on_turn"])


def chat(club):
    return [text for (text,) in club.query("SELECT text FROM chat ORDER BY id")]


def test_questions_are_answered_in_the_thread_and_the_answer_takes_a_move(club, game):
    mail = club.turn_mail(game)
    asked = reply_to(mail, "Hi,\nHelp please!\nbord\nGames.")
    assert club.deliver(asked) == "answered"
    assert "away 14" in text_of(club.mail(kind="help"))
    assert f"/games/{game['id']}" in text_of(club.mail(kind="games"))
    board = club.mail(kind="board")
    assert board["In-Reply-To"] == asked["Message-ID"]
    assert board["References"].split()[0] == mail["References"].split()[0]
    assert club.reply(board, "swap 1") == "played"
    assert not club.mails(kind="refused")


def test_resigning_takes_a_clear_yes_before_the_next_move(club, game):
    name = game["on_turn"]
    assert club.reply(club.turn_mail(game), "Ik geef op") == "asked"
    question = club.mail(kind="resign")
    assert club.reply(question, "no") == "answered"
    assert club.reply(club.turn_mail(game), "resign\nswap 1") == "refused"
    club.play(game)
    assert club.reply(question, "yes") == "asked"
    assert club.reply(club.mail(2, kind="resign"), "ok") == "refused"
    assert club.game(game)["status"] == "playing"
    assert club.reply(club.mail(2, kind="refused"), "Yes\nsay well played") == "resigned"
    assert club.game(game)["winners"] == [other(game)]

    result = club.mail(to=other(game), kind="result")
    assert "well played" in text_of(result)
    assert club.reply(result, "Thanks!") == "nothing"
    assert club.reply(result, "say until next time") == "said"
    assert "until next time" in text_of(club.mail(to=name, kind="chat"))


def test_players_agree_by_reply_to_count_the_position_that_they_saw(club):
    game = club.new_game(["ann", "bob"], "kwantum")
    stale = club.mail(to=other(game), kind="started")
    game = club.play(game)
    assert club.reply(stale, "agree") == "refused"
    assert club.reply(club.turn_mail(game), "akkoord") == "agreed"
    assert club.game(game)["status"] == "playing"
    assert club.reply(club.mail(to=other(game), kind="offer"), "I agree") == "agreed"
    assert club.game(game)["ending"] == "agreed"


def test_a_cautious_member_confirms_each_move(club, game):
    club.api(game["on_turn"], "account/mail", {"confirm": True})
    move = max(club.legal(game), key=lambda text: text.count("@"))
    points = club.api(game["on_turn"], f"games/{game['id']}/preview", {"move": move})["points"]
    assert club.reply(club.turn_mail(game), "swap 1") == "previewed"
    first = club.mail(kind="preview")
    assert club.reply(first, move) == "previewed"
    second = club.mail(2, kind="preview")
    assert f"for {points} points" in text_of(second)
    assert club.reply(second, "Looks lovely") == "refused"
    assert club.game(game)["turn"] == 2
    assert club.reply(club.mail(kind="refused"), "Ja graag") == "played"
    assert club.reply(first, "yes") == "late"
    assert sum(club.game(game)["scores"]) == sum(game["scores"]) + points


def test_leave_and_mail_are_turned_on_and_off_by_reply(club, game):
    mail, seat = club.turn_mail(game), game["players"].index(game["on_turn"])
    assert club.reply(mail, "away 999") == "refused"
    assert club.reply(mail, "Weg 14 dagen") == "away"
    assert club.game(game)["away_until"][seat]
    assert club.reply(club.mail(kind="note"), "I’m back") == "back"
    assert not club.game(game)["away_until"][seat]

    assert club.reply(mail, "swap 1\nSTOP") == "played"
    game = club.play(club.game(game))
    club.settle()
    assert not club.mails(kind="turn", turn=game["turn"])
    assert club.reply(club.mail(3, kind="note"), "start") == "started"
    assert club.reply(club.turn_mail(game), "swap 1") == "played"


def test_back_ends_a_rest_on_a_ladder(club, game):
    ladder = club.api("ann", "ladders", {"name": "Main", "game": "qwirkle"}, 201)
    club.api(game["on_turn"], f"ladders/{ladder['id']}/members", {})
    club.query("UPDATE rung SET rested = unixepoch()")
    assert club.reply(club.turn_mail(game), "terug") == "back"
    assert club.reply(club.turn_mail(game), "terug") == "refused"


def test_chat_reaches_the_other_whoever_is_on_turn_and_thanks_get_no_answer(club, game):
    name, mail = game["on_turn"], club.turn_mail(game)
    assert club.reply(mail, "say let me think") == "said"
    assert "still your turn" in text_of(club.mail(kind="note"))
    assert club.reply(club.mail(kind="note"), "swap 1") == "played"
    receipt = club.mail(kind="receipt")
    assert "let me think" in text_of(club.turn_mail(club.game(game)))
    assert club.reply(receipt, "say take your time") == "said"
    game = club.play(club.game(game))
    assert club.reply(receipt, "Thank you!") == "nothing"
    assert "take your time" in text_of(club.turn_mail(club.play(game)))
    assert not club.mails(kind="refused")

    assert club.reply(mail, "swap 1\nsay one more thing") == "refused"
    assert "chat was not passed on" in text_of(club.mail(to=name, kind="refused"))
    assert chat(club) == ["let me think", "take your time"]


def test_a_responder_that_does_not_mark_itself_gets_three_refusals(club, game):
    mail = club.turn_mail(game)
    for count in 1, 2, 3:
        assert club.reply(mail, "I am on a boat until Monday.") == "refused"
        mail = club.mail(count, kind="refused")
        assert ("last answer" in " ".join(text_of(mail).split())) == (count == 3)
    assert club.browser().get(link_in(mail, "/games/")).status == 200
    assert club.reply(mail, "I am on a boat until Monday.") == "refused"
    for _ in range(6):
        club.reply(mail, "help")
    club.settle()
    assert (len(club.mails(kind="refused")), len(club.mails(kind="help"))) == (3, 5)
    assert "last answer" in text_of(club.mail(5, kind="help"))

    assert club.reply(mail, "swap 1") == "played"
    assert club.reply(club.turn_mail(club.play(club.game(game))), "1 A10") == "refused"
    assert "third" not in text_of(club.mail(4, kind="refused"))


def test_a_mail_without_a_token_brings_each_member_there_their_turns_once(club):
    club.add("eve", email="ANN@club.test")
    games = [club.new_game([name, "cas"], "kwantum") for name in ("ann", "eve")]
    club.settle()
    for sender, outcome in 2 * [("ann@club.test", "no-token")] + [("x@else.test", "stranger")]:
        assert club.deliver(new_mail(sender, "resign")) == outcome
    assert club.deliver(new_mail("dee@club.test", "1 M51")) == "no-token"
    club.settle()
    fresh = [mail for mail in club.mails() if mail["Auto-Submitted"] == "auto-replied"]
    assert [mail["To"].addresses[0].display_name for mail in fresh] == ["ann", "eve", "dee"]
    assert "No game is waiting" in text_of(fresh[2])
    assert club.reply(fresh[2], "1 M51") == "refused"
    assert club.reply(fresh[1], club.legal(games[1])[0]) == "played"
    assert [club.game(game)["turn"] for game in games] == [1, 2]


def test_one_reply_to_a_digest_moves_in_each_game(club):
    far_from_seven = "Asia/Tokyo" if time.gmtime().tm_hour < 12 else "UTC"  # when it comes unasked
    club.api("bob", "account", {"timezone": far_from_seven})
    club.api("bob", "account/mail", {"habit": "digest"})
    first, second, ended = (club.new_game(["bob", "cas"], "kwantum") for _ in range(3))
    club.api("cas", f"games/{ended['id']}/resign", {})
    club.settle()
    assert not club.mails(to="bob")
    club.query("UPDATE timer SET due = 1 WHERE kind = 'digest'")
    digest = club.mail(to="bob", kind="digest")
    assert "2 partijen" in digest["Subject"] and "uitslag" in text_of(digest)
    assert club.browser().get(link_in(digest, f"/games/{second['id']}?")).status == 200

    lines = [
        re.search(rf"^(partij {game['id']}: .*?) \(", text_of(digest), re.MULTILINE)[1]
        for game in (first, second)
    ]
    assert club.deliver(reply_to(digest, "", quote="")) == "refused"
    assert club.reply(digest, f"{lines[0]}\n{lines[1].partition(': ')[2]}") == "refused"
    assert club.game(first)["turn"] == 1
    typed = "\n".join([*lines, f"game {ended['id']}: say jammer"])
    assert club.reply(club.mail(2, kind="refused"), typed) == "played"
    assert [club.game(game)["turn"] for game in (first, second)] == [2, 2]
    assert chat(club) == ["jammer"]


QUOTINGS = {
    "unmarked": lambda mail, typed: reply_to(mail, typed, quote=""),
    "wrapped": lambda mail, typed: reply_to(mail, typed, quote="", width=24),
    "html": lambda mail, typed: html_reply_to(mail, typed, marked=True),
    "unmarked html": lambda mail, typed: html_reply_to(mail, typed, marked=False),
}


@pytest.mark.parametrize("kind, name", [("qwirkle", "bob"), ("kwantum", "ann"), ("kwantum", "bob")])
def test_our_own_examples_and_commands_do_nothing_however_they_are_quoted(club, kind, name):
    game = club.play(club.new_game(["cas", name], kind, seed=seed(1)))
    for answer in QUOTINGS.values():
        while game["on_turn"] != name:
            game = club.play(game)
        mail, sent = club.turn_mail(game), len(club.mails(kind="refused"))
        examples = re.split("voorbeeld:|example:", text_of(mail))[1].strip().split("\n\n")[0]
        moves = [line.partition(" (")[0] for line in examples.splitlines()]
        assert club.deliver(answer(mail, "")) == "refused"
        assert club.deliver(answer(mail, re.sub(r"[A-Z]\d\d", "A10", moves[0]))) == "refused"
        refusal = club.mail(sent + 2, kind="refused")
        assert "A10" in text_of(refusal)
        assert club.deliver(answer(refusal, "")) == "refused"
        assert club.deliver(answer(refusal, moves[-1])) == "played"
        game = club.game(game)
        club.settle()
    assert not chat(club) and not club.mails(kind="help")


def test_a_quoted_question_does_not_answer_itself(club, game):
    club.api(game["on_turn"], "account/mail", {"confirm": True})
    for typed in "help", "resign", "swap 1":
        club.reply(club.turn_mail(game), typed)
    for answer in QUOTINGS.values():
        for kind, outcome in ("help", "nothing"), ("resign", "refused"), ("preview", "refused"):
            assert club.deliver(answer(club.mail(kind=kind), "")) == outcome
    assert (club.game(game)["turn"], club.game(game)["status"]) == (2, "playing")


@pytest.mark.parametrize("end", ["say that Ann is slow.", "stop.", "swap 1 4.", "resign"])
def test_the_end_of_a_wrapped_sentence_is_no_chat_command_or_move(club, game, end):
    start = "I have been looking at this table all evening long and I really have to"
    outcome = "previewed" if end.startswith("swap") else "refused"  # a move in prose is asked about
    assert club.reply(club.turn_mail(game), f"{start}\n{end}") == outcome
    assert not chat(club) and club.game(game)["turn"] == game["turn"]


def test_wrapped_chat_arrives_whole_and_a_long_line_swallows_no_order(club, game):
    start = "That was a very good move of yours, I did not see it coming at all and"
    typed = f"say {start}\nnow I am stuck\nprivately, Bob\n{start}\nswap 1\nsay {start}\nsay bye"
    assert club.reply(club.turn_mail(game), typed) == "previewed"
    assert chat(club) == [f"{start} now I am stuck", start, "bye"]
    assert "Nothing is played yet" in text_of(club.mail(kind="preview"))
    assert club.reply(club.turn_mail(game), f"say {start[:-4]}, Ann.\nswap 1") == "played"


def test_a_command_may_share_its_line_with_a_greeting_and_thanks(club, game):
    mail = club.turn_mail(game)
    for typed in "Hi, help please", "Hoi Ann, bord graag", "Games. Thanks, Cas":
        assert club.reply(mail, typed) == "answered"
    assert club.reply(mail, "Sorry Ann, I will stop") == "refused"
    assert club.reply(mail, "I will stop") == "refused"
    assert club.reply(mail, "Sorry, I give up") == "asked"
