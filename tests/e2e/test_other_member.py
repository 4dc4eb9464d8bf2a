"""A reply with one member's token that comes from another member's address."""

import pytest

from club import seed
from letters import reply_to, text_of


@pytest.fixture
def game(club):
    """Cas is on turn against Dee."""
    game = club.play(club.new_game(["cas", "dee"], seed=seed(1)))
    return game if game["on_turn"] == "cas" else club.play(game)


def from_dee(club, mail, typed):
    reply = reply_to(mail, typed)
    reply.replace_header("From", "Dee <DEE@club.test>")
    return club.deliver(reply)


def words(mail):
    return " ".join(text_of(mail).split())


def done_for_cas(club, game):
    moved = club.game(game, "cas")["turn"] > game["turn"]
    return moved, club.query("SELECT text FROM chat"), club.query("SELECT days FROM leave")


def test_her_move_chat_and_leave_wait_for_his_yes(club, game):
    club.settle()
    before = len(club.mails(to="dee"))
    assert from_dee(club, club.turn_mail(game), "swap 1\nsay hello\nweg 14") == "other-member"
    question = club.mail(to="cas", kind="preview")
    assert "address of dee: “swap 1 / say hello / weg 14”" in words(question)
    assert "Nothing is played yet" in words(question)
    assert from_dee(club, question, "yes") == "other-member"
    club.settle()
    assert done_for_cas(club, game) == (False, [], [])
    assert len(club.mails(to="dee")) == before
    assert club.reply(question, "yes") == "played"
    assert done_for_cas(club, game) == (True, [("hello",)], [(14,)])


def test_his_no_or_his_own_move_drops_what_she_wrote(club, game):
    from_dee(club, club.turn_mail(game), "swap 1\nweg 14")
    question = club.mail(to="cas", kind="preview")
    club.reply(question, "no")
    assert done_for_cas(club, game) == (False, [], [])
    assert club.reply(question, "swap 2") == "played"
    assert done_for_cas(club, game) == (True, [], [])


def test_after_his_move_she_is_told_and_her_commands_still_wait(club, game):
    mail = club.turn_mail(game)
    club.play(game)
    from_dee(club, mail, "swap 1\nweg 14")
    told, question = club.mail(to="dee", kind="note"), club.mail(to="cas", kind="note")
    assert "meant for cas" in words(told) and "hand" not in words(told)
    assert club.reply(told, "weg 3") == "nothing"
    assert "Nothing is done yet" in words(question) and "left out" in words(question)
    assert done_for_cas(club, game)[2] == []
    assert club.reply(question, "yes") == "away"
    assert done_for_cas(club, game)[2] == [(14,)]


def test_only_his_clear_yes_resigns(club, game):
    from_dee(club, club.turn_mail(game), "resign")
    question = club.mail(to="cas", kind="note")
    assert "you lose this game" in words(question)
    assert from_dee(club, question, "yes") == "other-member"
    assert club.reply(question, "ok") == "refused"
    assert club.reply(question, "yes") == "resigned"


def test_she_cannot_answer_his_invitation(club):
    club.reply(club.turn_mail(club.new_game(["ann", "bob"])), "play qwirkle with cas")
    from_dee(club, club.mail(to="cas", kind="invitation"), "no")
    question = club.mail(to="cas", kind="note")
    assert club.reply(question, "no") == "answered"
    assert club.query("SELECT outcome FROM invitation") == [(None,)]
    assert club.reply(question, "yes") == "declined"


def test_her_small_talk_causes_no_mail_and_resumes_nothing(club, game):
    mail = club.turn_mail(game)
    club.settle()
    before = club.query("SELECT count(*) FROM mail")
    from_dee(club, mail, "Thanks, see you on Thursday")
    assert club.query("SELECT count(*) FROM mail") == before
    club.query("INSERT INTO mail_pause (address, since, why) VALUES ('cas@club.test', 1, '550')")
    from_dee(club, mail, "start")
    assert club.query("SELECT address FROM mail_pause") == [("cas@club.test",)]


def test_members_who_share_an_address_play_at_once(club, game):
    club.add("eva", email="cas@club.test")
    assert club.reply(club.turn_mail(game), "swap 1") == "played"
