"""Plain answers, confirmation, mail without a token, and what we don't understand."""

from club import seed
from letters import new_mail, text_of


def write(club, sender, subject, text=""):
    mail = new_mail(sender, text)
    mail.replace_header("Subject", subject)
    return club.deliver(mail)


def habit(club, name):
    sql = "SELECT habit FROM mail_habit JOIN member ON member = id WHERE name = ?"
    return (club.query(sql, name) or [("turn",)])[0][0]


def test_an_invitation_takes_a_plain_answer_and_a_hedged_one_is_asked_again(club):
    for guest in "bob", "cas":
        write(club, "ann@club.test", f"play qwirkle with {guest}")
    for count in 1, 2:
        club.mail(2, to="ann", kind="question")
        club.reply(club.mails(to="ann", kind="question")[count - 1], "Yes please, go ahead")
    asked = club.mail(to="bob", kind="invitation")
    assert club.reply(asked, "Ja, als ik dan terug ben") == "refused"
    assert club.reply(asked, "Ja gezellig, ik doe mee!\n\nGroetjes, Bob") == "accepted"
    assert club.reply(club.mail(to="cas", kind="invitation"), "I'd rather not") == "declined"


def test_a_change_in_a_new_mail_waits_for_a_yes_that_acts_once_and_expires(club):
    assert write(club, "cas@club.test", "stop") == "asked"
    question = club.mail(to="cas", kind="question")
    assert "“stop”" in text_of(question) and habit(club, "cas") == "turn"
    assert club.reply(question, "Maybe") == "asked"
    assert club.reply(club.mail(2, kind="question"), "Is goed") == "stopped"
    assert habit(club, "cas") == "none"
    assert club.reply(question, "start") == "started"
    assert club.reply(question, "yes") == "refused"
    assert habit(club, "cas") == "turn"

    assert write(club, "dee@club.test", "Hello", "Hi,\nstop\nDee") == "asked"
    question = club.mail(to="dee", kind="question")
    club.query("UPDATE mail SET created = created - 8 * 86400")
    assert club.reply(question, "yes") == "refused"
    assert "more than a week old" in text_of(club.mail(to="dee", kind="refused"))
    assert habit(club, "dee") == "turn"


def test_members_who_share_an_address_are_asked_which_one_wrote(club):
    club.add("Eva Smit", email="cas@club.test")
    assert write(club, "cas@club.test", "stop") == "asked"
    assert "2. Eva Smit" in text_of(club.mail(kind="question"))
    assert club.reply(club.mail(kind="question"), "Eva\n\nThanks, Cas") == "asked"
    assert club.reply(club.mail(to="Eva Smit", kind="question"), "yes") == "stopped"
    assert (habit(club, "cas"), habit(club, "Eva Smit")) == ("turn", "none")


def test_answers_to_new_mail_have_a_bound_of_their_own(club):
    for _ in range(12):
        write(club, "cas@club.test", "help")
    club.settle()
    answers = club.mails(to="cas")
    assert len(answers) == 10 and "last answer" in text_of(answers[-1])
    assert not club.query("SELECT 1 FROM mail WHERE share IS NOT NULL")
    assert club.reply(answers[0], "help") == "answered"
    club.mail(11, to="cas", kind="help")


def test_a_stranger_is_answered_only_for_join_and_applies_by_reply(club):
    assert write(club, "eva@else.test", "aanmelden") == "stranger"
    club.api("ann", "desk/settings", {"joining": True})
    assert write(club, "eva@else.test", "help", "Join our mailing list today") == "stranger"
    for _ in range(2):
        assert write(club, "eva@else.test", "Hallo", "Ik wil graag lid worden") == "joining"
    first = club.mail(2, kind="join-confirm")
    assert "je naam" in text_of(first)
    for _ in range(2):
        assert club.reply(first, "Wat is dit?") == "refused"
    again = club.mail(3, kind="join-confirm")
    assert club.reply(again, "Hallo,\nIk heet Eva de Wit.\nIk ken Bob.") == "applied"
    assert club.reply(again, "Eva") == "refused"
    club.mail(to="ann", kind="applicant")
    club.settle()
    assert len(club.mails(kind="join-confirm")) == 3 and len(club.mails(kind="join-received")) == 1
    named = club.query("SELECT name, note FROM application WHERE name != ''")
    assert named == [("Eva de Wit", "Ik ken Bob.")]


def test_what_we_cannot_read_gets_a_short_answer_and_thanks_get_none(club):
    game = club.play(club.new_game(["ann", "cas"], seed=seed(1)))
    name = game["on_turn"]
    assert club.reply(club.turn_mail(game), "swap 1") == "played"
    receipt = club.mail(kind="receipt")
    assert club.reply(receipt, "Thanks, that worked a treat!") == "nothing"
    assert club.reply(receipt, "Who keeps the key of the hall?") == "unclear"
    assert "board" in text_of(club.mail(to=name, kind="unclear"))

    assert club.reply(receipt, "Oops, can I take that back?") == "asked"
    offer = club.mail(to=name, kind="question")
    assert "can’t be taken back" in text_of(offer)
    assert club.reply(offer, "Yes, good idea") == "done"
    game = club.play(club.game(game))
    assert club.reply(club.turn_mail(game), "swap 1") == "previewed"
    assert club.reply(club.mail(kind="preview"), "Yes, that's exactly right, thanks") == "played"


def test_a_yes_to_the_welcome_starts_one_game(club):
    club.api("ann", "desk/members", {"name": "Eva", "email": "eva@club.test"}, 201)
    welcome = club.mail(to="Eva", kind="welcome")
    assert club.reply(welcome, "Great, thanks!") == "nothing"
    assert club.reply(welcome, "Yes, I'd love to") == "done"
    assert club.reply(welcome, "yes") == "late"
    turn = club.mail(to="Eva", kind="turn")
    assert club.reply(turn, club.legal(club.game({"id": 1}))[0]) == "played"
    assert club.query("SELECT count(*) FROM game") == [(1,)]


def test_a_command_that_may_be_a_doubt_holds_up_the_move_beside_it(club):
    game = club.play(club.new_game(["ann", "cas"], seed=seed(1)))
    assert club.reply(club.turn_mail(game), "swap 1\nprevious move") == "previewed"
    assert club.reply(club.mail(kind="preview"), "yes\none move back") == "previewed"
    assert club.reply(club.turn_mail(game), "swap 1\nmembers") == "played"
    club.mail(kind="lookup")


def test_a_new_mail_that_asks_for_ones_games_brings_the_turn_again(club):
    game = club.new_game(["ann", "cas"], seed=seed(1))
    assert write(club, f"{game['on_turn']}@club.test", "My games") == "answered"
    club.mail(2, to=game["on_turn"], kind="turn")


def test_a_name_that_fits_several_members_is_chosen_by_number_or_name(club):
    for name in "Jan Bos", "Jan Smit":
        club.add(name, email=f"{name[4:]}@club.test")
    assert write(club, "cas@club.test", "Who is Jan?") == "asked"
    question = club.mail(to="cas", kind="question")
    for count, (typed, name) in enumerate([("2", "Jan Smit"), ("Bos please\n\nCas", "Jan Bos")], 1):
        assert club.reply(question, typed) == "answered"
        assert name in text_of(club.mail(count, kind="lookup"))
    assert club.reply(question, "3") == "asked"
