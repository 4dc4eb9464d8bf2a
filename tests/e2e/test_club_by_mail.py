"""The mail commands that change something: each asks, and acts on a yes."""

import datetime

import pytest

from letters import text_of


def flat(mail):
    return " ".join(text_of(mail).split())


class Writer:
    """A member who replies to one old mail, and reads the answer that each reply gets."""

    def __init__(self, club, name, mail=None):
        self.club, self.name = club, name
        self.mail = mail or self.any_mail()

    def any_mail(self):
        made = self.club.api("dee", "invitations", invitation("dee", self.name), 201)
        self.club.api("dee", f"invitations/{made['id']}/decline", {})
        return self.club.mail(to=self.name, kind="called-off")

    def send(self, typed, kind, outcome, mail=None):
        self.club.settle()
        before = len(self.club.mails(to=self.name, kind=kind))
        assert self.club.reply(mail or self.mail, typed) == outcome, typed
        return self.club.mail(before + 1, to=self.name, kind=kind)

    def ask(self, typed, mail=None):
        return self.send(typed, "question", "asked", mail)

    def do(self, typed, *asked):
        question = self.ask(typed)
        assert all(words in flat(question) for words in asked), flat(question)
        return flat(self.send("yes", "done", "done", question))

    def refused(self, typed):
        return flat(self.send(typed, "refused", "refused"))


def invitation(*players):
    return {"game": "qwirkle", "players": players}


@pytest.fixture
def bob(club):
    """He reads Dutch."""
    return Writer(club, "bob")


@pytest.fixture
def cas(club):
    return Writer(club, "cas")


def test_joining_challenging_and_leaving_a_ladder(club, bob, cas):
    assert "no open ladder" in cas.refused("join the ladder")
    club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)
    assert "join the ladder" in cas.refused("challenge bob")
    cas.ask("Can I join the ladder, please?")
    assert club.api("ann", "ladders/1")["rungs"] == []
    assert "rung 1" in cas.do("join ladder", "join Winter?")
    assert "daag cas uit" in bob.do("Ik wil graag meedoen met de ladder")
    assert "upward" in cas.refused("challenge bob")
    bob.do("daag Cas uit", "cas uitdagen op Winter")
    assert club.mail(to="cas", kind="challenged")
    assert "when your games" in cas.do("take me off the ladder")
    assert club.api("ann", "ladders/1")["leaving"] == ["cas"]

    club.api("ann", "ladders", {"name": "Zomerladder", "game": "kwantum"}, 201)
    assert "Zomerladder?" in flat(bob.ask("zet me op de zomerladder"))
    assert "Zomerladder?" in flat(cas.ask("2", cas.ask("join the ladder")))


def test_yes_to_a_tournaments_announcement_signs_up(club):
    club.api("ann", "tournaments", {"name": "Cup", "game": "qwirkle", "announce": True}, 201)
    bob, cas = (Writer(club, n, club.mail(to=n, kind="tournament-open")) for n in ("bob", "cas"))
    bob.send("ja", "done", "done")
    cas.send("Sign me up!", "done", "done")
    assert club.api("ann", "tournaments/1")["players"] == ["bob", "cas"]
    bob.do("Ik wil me afmelden voor het toernooi", "Cup")
    assert club.api("ann", "tournaments/1")["players"] == ["cas"]

    early = cas.ask("leave the tournament")
    club.api("dee", "tournaments/1/enter", {})
    club.api("ann", "tournaments/1/start", {})
    assert "started since" in flat(cas.send("yes", "refused", "late", early))


def test_invitations_with_terms_and_a_rematch(club, bob, cas):
    bob.do("speel domino tegen de computer", "Gemiddeld (computer)", "Dominospel")
    assert club.api("bob", "games/1")["options"]["variant"] == "domino"
    club.api("bob", "games/1/resign", {})
    assert "is begonnen" in bob.do("Revanche?", "partij 1")

    cas.do("play qwirkle with ann, a match of 4 games, 2 days a move", "match of 4", "2 days")
    made = club.api("ann", "invitations")["invitations"][0]
    assert (made["games"], made["clock"], made["players"]) == (4, "move=2d", ["cas", "ann"])
    cas.do("withdraw my invitation", "to ann")
    assert club.mail(to="ann", kind="called-off")
    assert "invite ann to Qwirkle" in flat(cas.ask("play qwirkle with Anne"))
    assert "Gesloten" in flat(bob.ask("nodig Ann uit voor het kwantumspel met gesloten veld"))
    assert "Kwantumspel" in flat(cas.ask("2", cas.ask("invite ann")))


def test_offers_are_mailed_to_those_who_ask_and_yes_takes_one(club, bob, cas):
    assert not club.api("bob", "account/mail")["offers"]
    bob.do("aanbodmail aan")
    assert club.api("ann", "account/mail", {"offers": True})["offers"]
    cas.do("offer qwirkle, no clock")
    assert club.reply(club.mail(to="bob", kind="open-offer"), "ja") == "accepted"
    assert club.reply(club.mail(to="ann", kind="open-offer"), "yes") == "late"
    assert sorted(club.api("bob", "games/1")["players"]) == ["bob", "cas"]
    assert len(club.mails(kind="open-offer")) == 2

    bob.do("bied qwirkle aan voor 3 spelers")
    assert "leave the offer" in cas.do("take Bob's offer", "3 players")
    cas.do("leave the offer", "step out")
    bob.do("trek mijn aanbod in")
    assert "no open offer" in cas.refused("take the offer")


def test_terms_of_the_manual_and_giving_up_a_match(club, bob, cas):
    cas.do("play kwantum with ann, quiet=20, 7 days plus 1 day")
    made = club.api("ann", "invitations")["invitations"][0]
    assert (made["options"]["quiet"], made["clock"]) == ("20", "bank=7d+1d")
    assert "Easy (computer)" in flat(cas.ask("play qwirkle against the easy computer"))
    assert "Sterk (computer)" in flat(bob.ask("speel qwirkle tegen de sterke computer"))

    cas.do("play qwirkle with bob, a match of 4 games")
    club.settle()
    assert club.reply(club.mail(to="bob", kind="invitation"), "ja") == "accepted"
    assert "match" in cas.refused("give up the match")
    Writer(club, "cas", club.mail(to="cas", game=1)).do("give up the match")
    club.api("bob", "games/1/resign", {})
    assert club.mail(to="bob", kind="match-over") and len(club.query("SELECT id FROM game")) == 1


def test_yes_to_a_commands_answer_does_not_accept_the_invitation(club):
    club.api("ann", "invitations", invitation("ann", "cas", "dee"), 201)
    cas = Writer(club, "cas", club.mail(to="cas", kind="invitation"))
    cas.send("yes", "unclear", "unclear", cas.send("join the ladder", "refused", "refused"))
    cas.send("yes", "unclear", "unclear", cas.send("play chess with bob", "note", "refused"))
    assert "waiting for dee" in flat(cas.send("“yes”", "done", "accepted"))


def test_a_seat_is_confirmed_while_others_are_free_and_thanks_takes_none(club):
    club.api("cas", "account/mail", {"offers": True})
    club.api("ann", "offers", {"game": "qwirkle", "seats": 3}, 201)
    cas = Writer(club, "cas", club.mail(to="cas", kind="open-offer"))
    assert club.reply(cas.mail, "Great, thanks") == "nothing"
    assert "You have a seat" in flat(cas.send("yes", "done", "accepted"))


def test_standings_tell_only_those_below_the_top_how_to_climb(club, cas):
    club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)
    for name in "cas", "ann":
        club.api(name, "ladders/1/members", {})
    top, below = (
        flat(w.send("standings", "lookup", "answered")) for w in (cas, Writer(club, "ann"))
    )
    assert "To climb" not in top and "To climb, ask “who can I challenge”." in below


def test_a_table_result_in_a_sentence(club, cas):
    club.add("Jan de Wit", email="jan@club.test")
    for typed, mine, other in [
        ("I beat Bob 120-98 at qwirkle", 120, "bob 98"),
        ("Bob beat me at qwirkle last night, 120 to 98", 98, "bob 120"),
        ("I lost to Jan de Wit at qwirkle 120-98", 98, "Jan de Wit 120"),
        ("Bob won qwirkle 120-98", 98, "bob 120"),
        ("Gisteren met qwirkle van Bob verloren met 98-120", 98, "bob 120"),
        ("Ik heb Bob met qwirkle verslagen, 120-98", 120, "bob 98"),
        ("Bob and I played qwirkle, he got 120 and I got 98", 98, "bob 120"),
        ("Bob and I played qwirkle, I got 98 and Bob got 120", 98, "bob 120"),
    ]:
        question = flat(cas.ask(typed))
        assert f"cas {mine}" in question and other in question, typed


def test_table_results(club, bob, cas):
    club.add("Jan de Wit", email="jan@club.test")
    cas.do("result qwirkle yesterday: me 120, Bob 98", "cas 120", "bob 98")
    bob.send("klopt", "done", "done", club.mail(to="bob", kind="table-result"))
    assert "counts" in club.mail(to="cas", kind="table-answer")["Subject"]
    bob.do("uitslag domino: Jan 20, ik 12", "Jan de Wit 20")
    bob.do("trek de uitslag in")
    bob.do("uitslag qwirkle 3 mei 2020 ik 1 cas 2", "3 mei")
    cas.send("no", "done", "done", club.mail(to="cas", kind="table-result"))
    assert club.query("SELECT status FROM claim") == [("confirmed",), ("withdrawn",), ("rejected",)]


def test_leave_is_booked_and_cancelled(club, bob, cas):
    bob.do("weg 2 weken", "14 dagen")
    assert club.api("bob", "leave")["away_until"]
    bob.do("annuleer mijn verlof")
    assert not club.api("bob", "leave")["away_until"]
    first = datetime.date.today() + datetime.timedelta(30)
    last = first + datetime.timedelta(4)
    cas.do(f"I'm away from {first.day} {first:%B} until {last.day} {last:%B}", "5 days")
    assert [leave["days"] for leave in club.api("cas", "leave")["leave"]] == [5]
    assert "When are you away?" in cas.refused("away until 31 February")


def test_settings(club, bob, cas):
    for typed in "one mail a day please", "no more receipts", "confirm each move":
        cas.do(typed)
    mail = club.api("cas", "account/mail")
    assert (mail["habit"], mail["receipts"], mail["confirm"]) == ("digest", False, True)
    assert "English" in bob.do("in het Engels graag", "English")
    bob.do("time zone New York", "America/New_York")
    assert club.reply(bob.ask("change my name to Bob de Vries"), "yes") == "done"
    assert club.query("SELECT language, timezone FROM member WHERE name = 'Bob de Vries'") == [
        ("en", "America/New_York")
    ]


def test_giving_time_and_keeping_a_note(club):
    game = club.new_game(["ann", "cas"])
    waiting = next(name for name in game["players"] if name != game["on_turn"])
    writer = Writer(club, waiting, club.mail(to=waiting, kind="started"))
    writer.do(f"give {game['on_turn']} more time")
    assert club.mail(to=game["on_turn"], kind="more-time")
    writer.do("note: keep the star")
    writer.do("note and the clover")
    assert club.api(waiting, "games/1/note")["note"] == "keep the star\nand the clover"


def test_a_message_reaches_the_organisers_as_text_and_is_bounded(club, cas):
    cas.do("Dear organisers,\nMay I bring <b>Eva</b>?\nstop\nswap 1", "Eva")
    message = flat(club.mail(to="ann", kind="message"))
    assert "May I bring <b>Eva</b>? stop swap 1" in message and "cas@" in message
    assert club.api("cas", "account/mail")["habit"] == "turn"
    assert "2000" in cas.refused("to the organisers:\n" + ("word " * 12 + "\n") * 40)
    for number in range(4):
        cas.do(f"tell the organisers {number}")
    assert "5 times a day" in cas.refused("tell the organisers more")
