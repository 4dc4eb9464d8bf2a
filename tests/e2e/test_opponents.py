"""Playing the bots, and the review of a finished game."""

import pytest

from club import seed
from letters import new_mail, text_of
from mailservers import wait_until


def until(club, game, wanted, name="ann"):
    """The game, once it is as wanted."""

    def look():
        now = club.game(game, name)
        return wanted(now) and now

    return wait_until(look, f"game {game['id']} to go on")


def finished(club, game):
    return until(club, game, lambda now: now["status"] == "finished")


def my_turn(club, game, name="ann"):
    return until(club, game, lambda now: now["on_turn"] in (name, None), name)


def reviewed(club, game):
    path = f"games/{game['id']}/review"
    wait_until(lambda: club.api("ann", path, expect=None).status == 200, "the review")
    return club.api("ann", path)["marks"]


def test_a_lone_first_member_plays_at_once(folder):
    folder.add("ann", "--organiser")
    folder.start()
    ann = folder.browser("ann")
    link = ann.get("/").soup.find("a", string="Play the computer, right now")
    form = ann.get(link["href"])
    offered = form.soup.select("#guest-1 optgroup[label='The computer'] option")
    assert [option.text for option in offered] == [
        f"{level.capitalize()} (computer)" for level in ("easy", "medium", "strong", "master")
    ]
    assert "Strong (computer): thinks ahead" in form.text
    assert folder.query("SELECT name FROM member") == [("ann",)]

    assert ann.submit(form, "/invitations/new").url.endswith("/games/1")
    game = my_turn(folder, {"id": 1})
    assert sorted(game["players"]) == ["ann", "greedy"]
    assert my_turn(folder, folder.play(game))["turn"] == game["turn"] + 2
    assert folder.turn_mail(folder.game(game))


def test_a_game_with_bots_is_played_out_unrated_and_asked_for_again(club):
    asked = {"game": "qwirkle", "players": ["cas", "Greedy", "strong"]}
    game = {"id": club.api("cas", "invitations", asked, 201)["game_id"]}
    club.play(my_turn(club, game, "cas"))
    club.api("cas", f"games/{game['id']}/resign", {})
    assert finished(club, game)["ending"] == "played"
    assert club.api("cas", f"games/{game['id']}/rematch", {})["status"] == "started"

    duel = club.new_game(["ann", "random"], "kwantum")
    my_turn(club, club.play(duel))
    club.api("ann", f"games/{duel['id']}/resign", {})
    assert "a bot plays in it" in club.browser("ann").get(f"/games/{duel['id']}").text
    assert [game["id"] for game in club.api("ann", "games?player=random")["games"]] == [duel["id"]]
    assert not club.query("SELECT 1 FROM mail JOIN member m ON m.id = member WHERE bot NOT NULL")


def test_master_answers_in_the_kwantumspel(club):
    game = my_turn(club, club.new_game(["ann", "master"], "kwantum"))
    assert my_turn(club, club.play(game))["turn"] == game["turn"] + 2


def test_bots_carry_on_after_a_crash_and_their_seed_repeats_the_game(club):
    players = ["greedy", "strong", "random"]
    interrupted = club.new_game(players, seed=seed(3))
    club.crash_and_restart()
    games = [interrupted, club.new_game(players, seed=seed(3))]
    records = [club.api("ann", f"games/{finished(club, game)['id']}/record") for game in games]
    moves = [[event["move"] for event in record["events"]] for record in records]
    assert moves[0] == moves[1] and len(moves[0]) > 20
    club.run("check")


def test_a_bot_is_no_member_for_anything_but_a_friendly_game(club):
    club.new_game(["ann", "strong"], "kwantum")
    for command in "token", "login":
        assert "is a bot" in club.run(command, "strong", expect=1).stderr
    assert "strong" not in club.run("member export").stdout
    ann = club.browser("ann")
    for path in "/members", "/desk/members", "/desk/time", "/tournaments/new":
        page = ann.get(path)
        assert page.status == 200 and "strong" not in page.text, path
    bot = club.query("SELECT id FROM member WHERE bot = 'strong'")[0][0]
    assert ann.get(f"/desk/members/{bot}/erase").status == 404
    assert "This is a bot" in ann.get("/members/strong").text

    cup = {"name": "Cup", "game": "qwirkle", "players": ["ann", "bob", "strong"]}
    assert club.api("ann", "tournaments", cup, 422)["error"] == "bot.not_a_person"
    ladder = club.api("ann", "ladders", {"name": "Rungs", "game": "qwirkle"}, 201)
    club.api("ann", f"ladders/{ladder['id']}/challenges", {"defender": "strong"}, 422)


def test_a_refused_invitation_leaves_no_bot_behind(club):
    for game, players in ("kwantum", ["ann", "strong", "strong"]), ("chess", ["ann", "strong"]):
        answer = club.api("ann", "invitations", {"game": game, "players": players}, None)
        assert answer.status in (404, 422)
    assert len(club.query("SELECT 1 FROM member")) == 4


@pytest.mark.parametrize("bot_came_first", [False, True])
def test_a_person_called_strong_keeps_the_name_and_the_bot_plays_on(club, bot_came_first):
    if bot_came_first:
        club.new_game(["ann", "strong"], "kwantum")
    club.add("Strong")
    assert club.new_game(["ann", "strong"], "kwantum")["players"] == ["ann", "Strong"]
    assert club.browser("ann").get("/invitations/new").soup.select("option[value='strong (bot)']")
    game = club.new_game(["strong (bot)", "Strong"], "kwantum")
    assert my_turn(club, game, "Strong")["players"] == ["strong (bot)", "Strong"]
    assert len(club.query("SELECT 1 FROM member WHERE bot NOT NULL")) == 1


def test_an_imported_game_keeps_bots_and_people_apart(club, tmp_path):
    results = tmp_path / "results.csv"
    results.write_text(
        "date,game,player1,score1,player2,score2\n"
        "2020-01-01,qwirkle,ann,100,strong,120\n"
        "2020-01-02,qwirkle,bob,100,Strong,120\n"
    )
    club.run("import", results)
    newcomers = club.query("SELECT name, bot FROM member WHERE id > 4 ORDER BY id")
    assert newcomers == [("strong (bot)", "strong"), ("Strong", None)]
    assert club.query("SELECT bar FROM result ORDER BY id") == [("bot",), (None,)]


def test_a_reply_invites_bots_and_people_in_either_language(club):
    game = club.new_game(["cas", "bob"], "kwantum")
    typed = "Hi,\nlay Y1 M50 north\nPlay Qwirkle with strong, please.\nPlay nice with Bob"
    assert club.reply(club.turn_mail(game), typed) == "previewed"
    assert club.reply(club.mail(to="cas", kind="preview"), "yes") == "played"
    assert "Qwirkle against Strong (computer) (game 2)" in text_of(club.mail(to="cas", kind="note"))
    assert sorted(club.game({"id": 2})["players"]) == ["cas", "strong"]

    mail = club.turn_mail(club.game(game))
    assert club.reply(mail, "speel het Kwantumspel tegen Dee") == "invited"
    assert "Je hebt dee uitgenodigd" in text_of(club.mail(to="bob", kind="note"))
    assert club.reply(club.mail(to="dee", kind="invitation"), "accept") == "accepted"
    assert club.game({"id": 3})["game"] == "kwantum"

    assert club.reply(mail, "speel qwirkle met ann, greedy en cas") == "invited"
    waiting = club.api("bob", "invitations")["invitations"]
    assert [one["players"] for one in waiting] == [["bob", "ann", "greedy", "cas"]]
    assert club.reply(mail, "hulp") == "answered"
    assert "speel qwirkle tegen" in " ".join(text_of(club.mail(kind="help")).split())


def test_a_reply_that_cannot_invite_says_why_and_a_new_mail_invites_nobody(club):
    mail = club.turn_mail(club.new_game(["ann", "cas"], "kwantum"))
    mistakes = {
        "play qwirkle with strong and Nobody": "Nobody”",
        "play chess with strong": "chess",
        "play kwantum with bob and cas": "players",
        "play qwirkle with bob\nplay qwirkle with cas": "one new game",
    }
    for count, (typed, reason) in enumerate(mistakes.items(), 1):
        assert club.reply(mail, typed) == "refused"
        answer = " ".join(text_of(club.mail(count, kind="note")).split())
        assert "Nobody was invited." in answer and reason in answer
    club.deliver(new_mail("ann@club.test", "play qwirkle with strong"))
    assert not club.query("SELECT 1 FROM invitation")
    assert len(club.query("SELECT 1 FROM member")) == 4


@pytest.fixture
def sloppy(club):
    """A finished game in which both only swapped, after the opening."""
    game = club.play(club.new_game(["ann", "cas"], seed=seed(1)))
    for _ in range(4):
        game = club.play(game, "swap 1")
    assert club.api("ann", f"games/{game['id']}/review", expect=409)["error"] == "game.not_over"
    return club.api("ann", f"games/{game['id']}/resign", {})


def test_a_replay_marks_the_turns_with_a_better_move_and_shows_it(club, sloppy):
    ann, path = club.browser("ann"), f"/games/{sloppy['id']}/replay"
    assert not club.query("SELECT 1 FROM review")
    assert "going through this game" in ann.get(path).text
    marks = reviewed(club, sloppy)
    mark = marks[0]
    assert mark["points"] == 0 < mark["better_points"] and mark["move"].startswith("swap")

    page = ann.get(f"{path}?move={mark['number']}")
    assert len(page.soup.select("#moves .better")) == len(marks)
    better = ann.get(page.soup.select_one("#other-move")["href"])
    assert f"for {mark['better_points']} points" in better.text
    assert better.soup.select_one("#pane") != page.soup.select_one("#pane")
    assert not ann.get(f"{path}?move=1&better=1").soup.select("#other-move, #say .better")

    twin = club.play(club.new_game(["ann", "cas"], seed=seed(1)))
    while twin["turn"] < mark["turn"]:
        twin = club.play(twin, "swap 1")
    gained = sum(club.play(twin, mark["better"])["scores"]) - sum(twin["scores"])
    assert gained == mark["better_points"]


def test_a_review_is_a_cache_that_can_be_lost_or_spoilt(club, sloppy):
    marks = reviewed(club, sloppy)
    club.crash_and_restart()
    assert club.api("ann", f"games/{sloppy['id']}/review")["marks"] == marks
    club.query("""UPDATE review SET marks = '[{"number": 2, "better": "x"}, {"number": 99}]'""")
    assert reviewed(club, sloppy) == []
    club.query("DELETE FROM review")
    assert club.api("ann", f"games/{sloppy['id']}/review", expect=202)["ready"] is False
    assert reviewed(club, sloppy) == marks


def test_the_review_appears_by_itself_on_a_phone(club, sloppy, phone):
    phone.visit(club, "bob", f"/games/{sloppy['id']}/replay")
    phone.wait_for("#review li", "beter")
    phone.open(f"/games/{sloppy['id']}/replay?move={reviewed(club, sloppy)[0]['number']}")
    phone.tap_board(phone.boxes("#other-move")[0])
    assert phone.text("#say").startswith("Beter")
    phone.assert_accessible()
    assert not phone.script_errors()
