"""The commands that only show something."""

import re

import pytest

from club import seed
from letters import html_of, text_of


class Asker:
    """A member who asks by replying to the last answer that they got."""

    def __init__(self, club, name, mail):
        self.club, self.name, self.mail = club, name, mail

    def __call__(self, typed, kind="lookup"):
        before = len(self.club.mails(to=self.name, kind=kind))
        assert self.club.reply(self.mail, typed) == "answered", typed
        self.mail = self.club.mail(before + 1, to=self.name, kind=kind)
        return text_of(self.mail)


@pytest.fixture
def game(club):
    """Ann against Cas, both in English, at the second turn."""
    return club.play(club.new_game(["ann", "cas"], seed=seed(1)))


@pytest.fixture
def ask(club, game):
    return Asker(club, game["on_turn"], club.turn_mail(game))


def finish(club, winner, loser, kind="qwirkle"):
    game = club.play(club.play(club.new_game([winner, loser], kind)))
    club.api(loser, f"games/{game['id']}/resign", {})
    return game["id"]


def pictures(mail):
    return [part for part in mail.walk() if part.get_content_type() == "image/png"]


def test_members_ratings_and_profiles(club, ask):
    finish(club, "dee", "bob")
    assert "ann, bob, cas, dee" in ask("Hi, can I see the members please?")
    assert re.search(r"1\. dee: .*\n2\. bob: ", ask("ratings"))
    assert "Against bob: 1 won, 0 drawn, 0 lost" in ask("Who is Dee?")
    assert "No rating yet" in ask("mijn profiel")
    assert "no more" in ask("more")
    assert club.reply(ask.mail, "who is Xaviera") == "refused"


def test_ladders_and_whom_to_challenge(club, ask):
    assert "You are on no ladder" in ask("who can I challenge?")
    for name in "Summer", "Summit":
        club.api("ann", "ladders", {"name": name, "game": "qwirkle"}, 201)
    for name in "bob", "dee", ask.name:
        club.api(name, "ladders/1/members", {})
    assert "3 players · bob leads · You are on rung 3" in ask("ladders")
    assert "Summit" in ask("Hoe is de stand?")
    standings = ask("standings of summer")
    assert "1. bob" in standings and "rung 3 of 3" in standings and "Summit" not in standings
    assert "2. dee · you may challenge" in ask("Wie kan ik uitdagen?")
    assert club.reply(ask.mail, "standings sum") == "asked"
    ask.mail = club.mail(kind="question")
    assert "reply “join ladder Summit”" in ask("Summit")
    assert club.reply(ask.mail, "join ladder Summit") == "asked"
    assert "Summit" in text_of(club.mail(2, kind="question"))


def test_tournaments_matches_offers_and_settings(club, ask):
    club.api("ann", "tournaments", {"name": "Winter Cup", "game": "qwirkle"}, 201)
    for name in "bob", "dee", ask.name:
        club.api(name, "tournaments/1/enter", {})
    assert "You have signed up" in ask("Are there any tournaments?")
    assert "Signed up: bob, dee" in ask("standings winter")
    club.api("ann", "tournaments/1/start", {})
    assert ask("standings").count("being played") == 3
    offer = club.api("dee", "offers", {"game": "qwirkle", "games": 2}, 201)["id"]
    assert f"Offer {offer}\n\ndee offers Qwirkle" in ask("open offers")
    assert club.reply(ask.mail, f"neem aanbod {offer} aan") == "asked"
    club.api(ask.name, f"invitations/{offer}/accept", {})
    assert "2 games of Qwirkle" in ask("my matches") and "2 games" in ask("show me match 1")
    assert "no match with that number" in ask("match 7")
    club.api(ask.name, "offers", {"game": "qwirkle"}, 201)
    assert "You offer Qwirkle" in ask("my invitations")
    club.api(ask.name, "account/mail", {"confirm": True})
    settings = ask("How much leave do I have left?")
    assert "days left in" in settings and "We show you each move first" in settings
    assert re.search(r"with the times of \w", settings)


def test_the_archive_is_searched_in_plain_words_and_read_page_by_page(club, ask):
    won = [finish(club, ask.name, "dee") for _ in range(11)]
    lost, others = finish(club, "dee", ask.name), finish(club, "bob", "dee", "kwantum")

    def found(typed):
        return [int(number) for number in re.findall(r"· game (\d+)", ask(typed))]

    assert found("Which games did I win against Dee this year?") == won[:0:-1]
    assert "There is more" in text_of(ask.mail)
    finish(club, ask.name, "dee")
    assert found("more") == won[:1] and "There is more" not in text_of(ask.mail)
    assert found("mijn verloren partijen") == [lost]
    assert found("archief kwantumspel") == found("games of bob") == [others]
    assert found("archive 1999") == []


def test_any_game_is_shown_at_any_move_but_only_with_ones_own_hand(club, game, ask):
    club.api(ask.name, f"games/{game['id']}/note", {"note": "Keep the star"})
    assert "Your hand" in ask(f"show game {game['id']}") and len(pictures(ask.mail)) == 2
    assert "Keep the star" in text_of(ask.mail)
    assert club.reply(ask.mail, "swap 1") == "refused" and club.game(game)["turn"] == 2
    other = club.play(club.play(club.new_game(["bob", "dee"])))["id"]
    for typed, move in [
        (f"Can I see game {other} at move 1?", 1),
        ("next", 2),
        ("next", 2),
        ("vorige", 1),
        (f"toon partij {other} vanaf het begin", 0),
        (f"game {other}", 2),
        (f"game {other} move 1", 1),
    ]:
        shown = ask(typed)
        assert f"Game {other}, after move {move} of 2" in shown
        assert "Your hand" not in shown and len(pictures(ask.mail)) == 1
    assert club.reply(ask.mail, "show game 99") == "refused"


def test_a_long_list_of_members_comes_in_pages(club, ask, tmp_path):
    sheet = tmp_path / "members.csv"
    sheet.write_text("name,email\n" + "".join(f"m{n},m{n}@club.test\n" for n in range(120)))
    club.run("member import", sheet)
    first, second = (re.findall(r"\bm\d+", ask(typed)) for typed in ("members", "more"))
    assert len(first) == 96 and len(set(first + second)) == 120


def test_every_legal_move_is_listed_and_can_be_played(club, game, ask):
    count = len(club.legal(game))
    pages = [ask("What can I play?")]
    while "There is more" in pages[-1]:
        pages.append(ask("more"))
    listed = [move for page in pages for move in re.findall(r"^(.+) \(.+\)$", page, re.M)]
    assert f"{count} possible moves" in pages[0] and len(set(listed)) == count > 25
    assert club.reply(ask.mail, listed[0]) == "played"


def test_the_rules_come_whole_with_their_pictures(club, ask):
    assert "There are six shapes in six colours" in ask("rules")
    html = html_of(ask.mail)
    shown = set(re.findall(r'src="cid:([^"]+)"', html))
    assert len(shown) > 10 and shown == {part["Content-ID"][1:-1] for part in pictures(ask.mail)}
    assert "<svg" not in html and not re.search('href="[/#]', html)
    assert "rules of Kwantumspel" in ask("regels")


def test_help_has_the_commonest_commands_and_leads_to_the_rest(ask):
    first = ask("help", "help")
    assert "standings: " in first and "help club: " in first and "who is Bram" not in first
    subject = ask("Can you help me with the archive?", "help")
    assert "who is Bram: " in subject and "help club" not in subject and "help settings" in subject


@pytest.mark.parametrize(
    "chatter", ["Good game", "Nice match!", "Rules are rules", "Games are fun"]
)
def test_small_talk_looks_nothing_up(club, game, chatter):
    club.reply(club.turn_mail(game), chatter)
    club.settle()
    assert not club.mails(kind="lookup")
