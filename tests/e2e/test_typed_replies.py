"""A move plays at once only when nothing else in the reply could change it."""

from textwrap import fill

import pytest

from club import seed
from letters import html_of, text_of

OPENING = "red-clover@0,0 red-square@1,0 red-star@2,0"


@pytest.fixture
def game(club):
    """Both players read English. The hand starts with a red diamond and a red star."""
    return club.play(club.new_game(["ann", "cas"], seed=seed(19)), OPENING)


def chat(club):
    return [text for (text,) in club.query("SELECT text FROM chat ORDER BY id")]


def test_a_line_that_could_change_the_move_is_quoted_and_only_a_plain_yes_plays(club, game):
    mail = club.turn_mail(game)
    replies = [
        ("1 M51", "Another one on the way"),
        ("red diamond M51", "something next to it"),
        ("2 N51\n", "No wait, let me think"),
        ("2 N51", "no"),
        ("2 N51", "<b>gubbins</b> & more"),
    ]
    for count, (move, line) in enumerate(replies, 1):
        assert club.reply(mail, f"{move}\n{line}") == "previewed"
        preview = club.mail(count, kind="preview")
        assert f"“{line}”" in " ".join(text_of(preview).split())
    assert "<b>gubbins" not in html_of(preview)
    assert preview["Subject"].startswith("Not played yet")
    assert text_of(preview).split("\n\n")[1].startswith("Nothing is played yet.")
    assert any(part.get_content_type() == "image/png" for part in preview.walk())

    for typed in "yes but on N52", "yes? no wait", "yes?", "yes\nno wait", "Yes...", "yes\n1 M51":
        assert club.reply(preview, typed) in ("previewed", "refused"), typed
    assert club.reply(preview, "and 1 M51") == "previewed"
    assert club.game(game)["turn"] == 2
    assert club.reply(preview, "Hi,\nYes, that's right\nThanks, Pam") == "played"
    assert club.query("SELECT move FROM event")[-1] == ("red-star@1,1",)


def test_a_line_that_adds_a_tile_is_offered_as_part_of_the_move(club, game):
    assert club.reply(club.turn_mail(game), "1 M51\nTwo on N51") == "previewed"
    assert club.reply(club.mail(kind="preview"), "yes") == "played"
    assert club.query("SELECT move FROM event")[-1] == ("red-diamond@0,1 red-star@1,1",)


def test_wrapped_lines_are_read_as_one(club, game):
    mail = club.turn_mail(game)
    club.api(game["on_turn"], "account/mail", {"receipts": False})
    start = "I have been looking at it all evening and next I am going to play my"
    assert club.reply(mail, f"say {start}\ngreen square on N51") == "said"
    assert club.reply(mail, f"say {start}\n2 on N51") == "said"
    assert chat(club) == [f"{start} green square on N51", f"{start} 2 on N51"]
    assert "still your turn" in text_of(club.mail(2, kind="note"))
    start = "I have been looking at it all evening long and so my move will be 1 M51,"
    assert club.reply(mail, f"{start}\n2 N51") == club.reply(mail, f"{start} 2 N51") == "refused"
    assert club.game(game)["turn"] == 2


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_question_beside_a_move_gets_a_receipt_even_with_receipts_off(club, game, confirmed):
    club.api(game["on_turn"], "account/mail", {"receipts": False})
    question = "Did you find your glasses?" if confirmed else "How was the holiday?"
    outcome = club.reply(club.turn_mail(game), f"2 N51\n{question}")
    if confirmed:
        outcome = club.reply(club.mail(kind="preview"), "yes")
    assert outcome == "played"
    receipt = " ".join(text_of(club.mail(kind="receipt")).split())
    assert f"not passed on: “{question}”" in receipt and "starts with “say”" in receipt
    assert not chat(club)


@pytest.mark.parametrize("width", [72, 76])
def test_chat_is_whole_wherever_the_margin_falls(club, game, width):
    mail = club.turn_mail(game)
    said = [
        f"H{'m' * count}, I have been looking at it and I am going to play 1 M51, 2 N51"
        for count in range(4, 24, 2)
    ]
    for text in said:
        assert club.reply(mail, fill(f"say {text}", width)) == "said", text
    assert chat(club) == said


def test_a_piece_that_is_to_face_west_turns_and_never_steps(club):
    game = club.new_game(["ann", "cas"], "kwantum", start="fixed")
    for move in "step Y3 NW", "swap P4 P5", "swap Y3 Y5":
        game = club.play(game, move)
    mail = club.turn_mail(game)
    assert club.reply(mail, "purple 1 to face west") == "refused"
    assert club.reply(mail, "purple 6 west") != "played"
    assert club.reply(mail, "purple 6 to face west") == "played"
    assert club.query("SELECT move FROM event")[-1] == ("turn P6",)


def test_what_cannot_be_undone_takes_a_reply_without_doubt(club):
    game = club.play(club.new_game(["ann", "cas"], "kwantum"))
    mail = club.turn_mail(game)
    assert club.reply(mail, "agree\nbut only if I am ahead") == "refused"
    assert "not agreed yet" in text_of(club.mail(kind="refused"))
    assert club.reply(mail, "agree?") == "refused"
    assert club.reply(mail, "resign") == "asked"
    question = club.mail(kind="resign")
    for typed in "yes\nOr rather, let me think", "resign\nif you insist", "yes?", "ja 🤔":
        assert club.reply(question, typed) in ("asked", "refused"), typed
    assert not club.mails(kind="offer") and club.game(game)["status"] == "playing"
    assert club.reply(question, "Yes\n\nWell played!\nCas") == "resigned"

    assert club.reply(mail, "play qwirkle with dee") == "invited"
    invitation = club.mail(to="dee", kind="invitation")
    assert club.reply(invitation, "accept\nbut not before March") == "refused"
    assert club.reply(invitation, "accept\nPrepare to be trounced!") == "accepted"


def test_a_doubt_in_a_reply_to_a_digest_holds_back_every_move(club):
    club.api("cas", "account/mail", {"habit": "digest"})
    games = [club.new_game(["cas", "ann"], "kwantum") for _ in range(2)]
    club.query("UPDATE timer SET due = 1 WHERE kind = 'digest'")
    lines = [f"game {game['id']}: lay Y3 M50 north" for game in games]
    digest = club.mail(to="cas", kind="digest")
    assert club.reply(digest, "\n".join([*lines, "Or maybe not"])) == "previewed"
    assert club.reply(club.mail(kind="preview", game=games[0]["id"]), "yes") == "played"
    assert [club.game(game)["turn"] for game in games] == [2, 1]


@pytest.mark.parametrize("typed", ["no", "No, cancel that", "nee, toch niet"])
def test_a_no_to_a_preview_is_told_that_a_move_is_still_wanted(club, game, typed):
    assert club.reply(club.turn_mail(game), "2 N51\nnot sure") == "previewed"
    assert club.reply(club.mail(kind="preview"), typed) == "answered"
    note = club.mail(kind="note")
    assert "that move was not played" in " ".join(text_of(note).split())
    assert club.reply(note, "1 M51") == "played"
