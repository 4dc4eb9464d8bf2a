"""After a correction, a settlement or a withdrawal, each reader is told what happened to them."""

import pytest

from letters import text_of
from test_formats import unpack


def said(club, name, kind, **wanted):
    return " ".join(text_of(club.mail(to=name, kind=kind, **wanted)).split())


def notice(page):
    return " ".join(page.soup.select_one(".notice[role=status]").text.split())


def rating(club, name):
    return round(club.api("ann", f"members/{name}")["ratings"]["qwirkle"]["rating"])


def rung(club, name):
    return club.api("ann", "ladders/1")["rungs"].index(name) + 1


def ladder_of(club, *names):
    club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)
    for name in names:
        club.api(name, "ladders/1/members", {})


def challenge(club, challenger, defender):
    """With a move by each, so that it is rated."""
    game = club.api(challenger, "ladders/1/challenges", {"defender": defender}, 201)
    return club.play(club.play(game))["id"]


def cup_of(club, *names):
    """Returns the games' ids by their players."""
    body = {"name": "Cup", "game": "qwirkle", "players": names}
    games = club.api("ann", "tournaments", body, 201)["games"]
    return {frozenset(club.game({"id": game})["players"]): game for game in games}


def beats(club, games, winner, loser):
    club.api(loser, f"games/{games[frozenset([winner, loser])]}/resign", {})


def corrected_ladder(club):
    """Cas climbs from rung 4 to 2 and later loses to Eve. Then her win goes to Dee. Returns
    everyone's rung and rating just before that, and the organiser's page."""
    club.add("eve")
    ladder_of(club, "eve", "dee", "bob", "cas")
    first = challenge(club, "cas", "dee")
    club.api("dee", f"games/{first}/resign", {})
    club.api("cas", f"games/{challenge(club, 'cas', 'eve')}/resign", {})
    before = {name: (rung(club, name), rating(club, name)) for name in ("cas", "dee", "eve")}
    ann, seat = club.browser("ann"), club.game({"id": first})["players"].index("dee") + 1
    return before, ann.submit(ann.get("/desk/games/1"), "/award", winner=seat, reason="A slip")


def test_a_correction_tells_each_their_own_rung_and_rating_and_who_decided(club):
    before, desk = corrected_ladder(club)
    assert (before["cas"][0], rung(club, "cas")) == (2, 4)
    for name in "cas", "dee":
        reader = club.browser(name)
        pages = [reader.get(path).text for path in ("/games/1", "/ladders/1", f"/members/{name}")]
        mail, (old_rung, old_rating) = said(club, name, "corrected"), before[name]
        for text in mail, *pages:
            assert "ann changed the result of game 1 on" in text
            assert f"Your rung on Winter went from {old_rung} to {rung(club, name)}." in text
            assert f"Qwirkle went from {old_rating} to {rating(club, name)} (" in text
        assert "No rungs changed" not in mail + pages[0] and "is rated" not in mail + pages[0]
    assert "Rung on Winter24" in desk.text and "Each player is told" in notice(desk)

    mail = said(club, "bob", "rung-changed")
    assert "Je trede op Winter ging van 4 naar 3." in mail and "A slip" not in mail
    eve = club.browser("eve")
    assert f"from {before['eve'][1]} to {rating(club, 'eve')}" in eve.get("/members/eve").text
    assert "Your rating" not in eve.get("/members/cas").text
    assert "An organiser changed this result later" in eve.get("/games/1").text
    club.settle()
    assert not club.mails(to="eve", kind="rung-changed")


def test_what_decisions_did_is_in_a_members_data_and_goes_with_their_erasure(club):
    corrected_ladder(club)
    effects = "SELECT count(*) FROM decision_effect WHERE member = 3"
    assert club.query(effects) == [(2,)]
    rows = club.browser("cas").get("/account/data").json["decisions"]
    assert [(row["was"], row["now"]) for row in rows if row["ladder"]] == [(2, 4)]
    club.api("ann", "desk/members/3/erase", {"games": "void", "reason": "Asked", "confirm": "cas"})
    assert club.query(effects) == [(0,)]


@pytest.mark.parametrize("games", ["resign", "void"])
def test_a_settlement_says_who_decided_and_where_everyone_ends_up(club, games):
    ladder_of(club, "bob", "cas", "dee")
    challenge(club, "dee", "cas")
    ann = club.browser("ann")
    page = ann.submit(ann.get("/desk/members/3"), "/settle", games=games, reason="Gone quiet")
    assert "Everything has been settled" in notice(page)
    off = said(club, "cas", "off-ladder")
    assert "ann took you out of all games and contests" in off and "Gone quiet" in off
    assert "You were on rung 2 of Winter, and came off it." in off
    assert ("went from 1500 to 1338" in off) == (games == "resign")
    for text in said(club, "dee", "result"), club.browser("dee").get("/games/1").text:
        assert "ann took cas out of all games and contests" in text
        assert "Your rung on Winter went from 3 to 2." in text
        assert "cas resigned" not in text and "No rungs changed" not in text
    assert "cas resigned" not in said(club, "cas", "result")


def test_a_form_that_changes_nothing_says_so(club):
    ladder_of(club, "bob")
    club.api("cas", f"games/{club.new_game(['dee', 'cas'])['id']}/resign", {})
    club.api("ann", "tournaments", {"name": "Cup", "game": "qwirkle"}, 201)
    club.api("bob", "tournaments/1/enter", {})
    ann, seat = club.browser("ann"), club.game({"id": 1})["players"].index("dee") + 1
    stale = ann.get("/ladders/1")
    club.api("bob", "ladders/1/leave", {})
    journal = club.query("SELECT * FROM journal")
    for page, action, fields in [
        (ann.get("/desk/games/1"), "/award", {"winner": seat, "reason": "Again"}),
        (ann.get("/desk/members/4"), "/settle", {"reason": "Nothing is left"}),
        (stale, "/remove", {"member": "bob", "reason": "Gone"}),
        (ann.get("/ladders/1"), "/change", {}),
        (ann.get("/tournaments/1"), "/withdraw", {}),
    ]:
        answer = ann.submit(page, action, **fields)
        assert "Nothing was changed" in notice(answer), action
        assert len(answer.soup.select(".notice[role=status]")) == 1
    assert club.query("SELECT * FROM journal") == journal
    assert not club.query("SELECT 1 FROM mail WHERE kind = 'corrected'")


@pytest.mark.parametrize(
    "change, words, used",
    [
        ("days = days", "you have its days back", 0),
        ("begins = unixepoch() - 60, ends = unixepoch() - 60 + 3 * 86400", "already begun", 1),
        ("granted = 1", "your own days stay", 0),
    ],
)
def test_cancelling_leave_says_which_days_come_back(club, change, words, used):
    left = club.api("cas", "leave")["days_left"]
    [(day,)] = club.query("SELECT date('now', '+5 days')")
    club.api("cas", "leave", {"from": day, "days": 3})
    cas = club.browser("cas")
    page = cas.get("/account/leave")
    club.query(f"UPDATE leave SET {change}")
    assert words in notice(cas.submit(page, "/cancel"))
    assert club.api("cas", "leave")["days_left"] == left - used


@pytest.mark.parametrize("order", [["cas", "dee"], ["dee", "cas"]])
def test_withdrawals_made_together_are_judged_together(club, order):
    """Cas has finished two games of three and Dee one. A win over Cas would keep Dee in."""
    games = cup_of(club, "ann", "bob", "cas", "dee")
    for winner, loser in ("cas", "ann"), ("cas", "bob"), ("dee", "ann"):
        beats(club, games, winner, loser)
    ann = club.browser("ann")
    page = ann.get("/tournaments/1")
    assert "cas would lose 1 running game" in page.text and "dee would be struck off" in page.text
    page = ann.submit(page, "/withdraw", others=1, member=order)
    assert "They are withdrawn" in notice(page) and "a player was struck off" in page.text
    assert club.game({"id": games[frozenset(order)]})["ending"] == "void"
    standings = club.api("ann", "tournaments/1")["standings"]
    assert [row["name"] for row in standings] == ["ann", "bob", "cas"]
    mail = said(club, "dee", "tournament-withdrawn")
    assert "ann withdrew you from Cup" in mail and "you are struck off" in mail
    mail = said(club, "cas", "tournament-withdrawn")
    assert "you can’t win" in mail and "1 running game is void" in mail and "You lose" not in mail


def test_a_game_between_two_who_withdraw_late_together_is_void(club):
    games = cup_of(club, "bob", "cas", "dee")
    beats(club, games, "cas", "bob")
    beats(club, games, "dee", "bob")
    ann = club.browser("ann")
    ann.submit(ann.get("/tournaments/1"), "/withdraw", member=["cas", "dee"])
    cup = club.api("ann", "tournaments/1")
    assert [row["points"] for row in cup["standings"]] == [0, 1, 1] and cup["winners"] == ["bob"]


def test_the_question_by_mail_says_what_a_withdrawal_would_do(club):
    games = cup_of(club, "ann", "cas", "dee")
    beats(club, games, "cas", "ann")
    for name, follows in ("cas", "You lose any that are still"), ("dee", "You will be struck off"):
        club.reply(club.mail(to=name, kind="tournament-start"), "leave the tournament")
        assert follows in said(club, name, "question")
    club.reply(club.mail(to="cas", kind="question"), "yes")
    assert "You lose 1 game that was still running." in said(club, "cas", "tournament-withdrawn")


def leader_withdraws(club):
    """Cas wins twice and withdraws. Returns her page from just before that."""
    games = cup_of(club, "ann", "bob", "cas", "dee")
    for winner, loser in ("cas", "ann"), ("cas", "bob"), ("ann", "dee"), ("bob", "dee"):
        beats(club, games, winner, loser)
    club.play(club.play(club.game({"id": games[frozenset(["cas", "dee"])]})))
    cas = club.browser("cas")
    page = cas.get("/tournaments/1")
    cas.submit(page, "/withdraw")
    beats(club, games, "ann", "bob")
    return page


def test_one_who_withdrew_wins_nothing_and_the_winner_has_the_title(club):
    asked = leader_withdraws(club).text
    assert "you can’t win" in asked and "You lose the game that is still running" in asked
    cup = club.api("ann", "tournaments/1")
    places = [(row["name"], row["place"], row["points"]) for row in cup["standings"]]
    assert places == [("ann", 1, 2), ("dee", 2, 1), ("bob", 3, 1), ("cas", 4, 2)]
    assert cup["winners"] == ["ann"] and "Your place: 1." in said(club, "ann", "tournament-end")
    assert "Congratulations" in said(club, "ann", "tournament-end")
    cas = club.browser("cas")
    page = cas.get("/tournaments/1").text
    for text in page, said(club, "cas", "tournament-withdrawn"):
        assert "You withdrew from Cup" in text and "went from 1500 to 1338" in text
    assert "A player who withdrew can’t win" in page
    assert "dee won. It was not played to the end." in page
    assert cas.get("/members/ann").soup.select_one("main li a[href='/tournaments/1']").text == "Cup"
    assert "Tournaments won" not in cas.get("/members/cas").text


def test_rulings_that_the_release_stored_keep_who_made_them(folder):
    unpack(1, folder)
    folder.run("check")
    noted = folder.query("SELECT at, organiser, game FROM journal WHERE deed LIKE '%result.deed.%'")
    assert noted and folder.query("SELECT at, decider, game FROM decision") == noted


def test_the_pages_of_decisions_fit_a_phone(club, phone):
    corrected_ladder(club)
    for name, path in ("ann", "/desk/games/1"), ("cas", "/members/cas"), ("cas", "/ladders/1"):
        phone.visit(club, name, path)
        assert "ann changed the result" in phone.text()
        phone.assert_accessible()
