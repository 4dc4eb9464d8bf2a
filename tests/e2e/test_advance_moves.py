"""Moves in advance. Ann moves first and organises, and Cas leaves his answers."""

import random
from urllib.parse import urlencode

import pytest

from letters import link_in, text_of
from mailservers import wait_until
from positions import path_of, qwirkle_after
from referee import Referee

DAY, DOMINO = 24 * 3600, {"variant": "domino"}


def start(club, players=("ann", "cas"), **terms):
    body = {"game": "kwantum", "players": players, "options": {"start": "fixed"}}
    return club.api("ann", "games", body | terms, 201)


def legal_line(club, length, first=()):
    """Found by playing a game between two other members."""
    game, dice, line = start(club, ("bob", "dee")), random.Random(length), list(first)
    for number in range(length):
        if number == len(line):
            line.append(dice.choice(club.legal(game)))
        game = club.play(game, line[number])
    return line


def plan(club, game, name="cas", lines=None, expect=200):
    body = None if lines is None else {"turn": game["turn"], "lines": lines}
    return club.api(name, f"games/{game['id']}/plan", body, expect)


def played(club, game):
    rows = club.query("SELECT move FROM event WHERE game = ? ORDER BY number", game["id"])
    return [move for (move,) in rows]


def mails_to_come(club, game):
    """A function that lists the mail about the game that is queued from now on."""
    [(last,)] = club.query("SELECT max(id) FROM mail")
    sql = """SELECT name, kind FROM mail JOIN member ON member.id = member
        WHERE game = ? AND mail.id > ? ORDER BY mail.id"""
    return lambda: club.query(sql, game["id"], last)


def other_than(club, game, *moves):
    return next(move for move in club.legal(game) if move not in moves)


def test_an_answer_is_played_the_rest_stays_and_another_move_ends_it(club):
    game, line = start(club), legal_line(club, 4)
    other = legal_line(club, 2, [other_than(club, game, line[0])])
    assert plan(club, game, lines=[other, line]) == {"turn": 1, "lines": [other, line]}
    club.api("ann", f"games/{game['id']}/chat", {"text": "Watch this"})
    first, game = game, club.play(game, line[0])
    assert (game["turn"], game["on_turn"], played(club, game)) == (3, "ann", line[:2])
    assert plan(club, game) == {"turn": 3, "lines": [line[2:]]}
    assert club.play(first, line[0])["turn"] == 3  # sent twice
    assert "in advance" not in text_of(club.turn_mail(game))

    game = club.play(game, other_than(club, game, line[2]))
    assert plan(club, game) == {"turn": 4, "lines": []} and not club.query("SELECT 1 FROM advance")
    told = " ".join(text_of(club.turn_mail(game)).split())
    assert told.count("You had left this move in advance.") == 1 and "Watch this" in told


def test_an_answer_by_mail_makes_one_mail(club):
    game, line = start(club), legal_line(club, 2)
    plan(club, game, lines=[line])
    mail = club.turn_mail(game)
    queued = mails_to_come(club, game)
    assert club.reply(mail, line[0]) == "played"
    assert played(club, game) == line and queued() == [("ann", "turn")]


def test_a_chain_of_both_players_answers_makes_one_mail_and_turns_both_clocks(club):
    game, line = start(club, clock="bank=7d+1d"), legal_line(club, 6)
    plan(club, game, lines=[line])
    queued = mails_to_come(club, game)
    club.query("UPDATE clock SET time1 = ?1, time2 = ?1", DAY)
    body = {"turn": 1, "move": line[0], "lines": [line[1:5]]}
    club.api("ann", f"games/{game['id']}/plan", body | {"lines": [line[1:4]]}, 422)
    club.api("cas", f"games/{game['id']}/plan", body, 409)
    assert played(club, game) == []
    assert club.api("ann", f"games/{game['id']}/plan", body) == {"turn": 7, "lines": []}
    assert played(club, game) == line and queued() == [("ann", "turn")]
    told = " ".join(text_of(club.turn_mail(club.game(game))).split())
    assert told.count("You had left this move in advance.") == 2
    [(ann, cas)] = club.query("SELECT time1, time2 FROM clock WHERE game = ?", game["id"])
    assert cas == 4 * DAY and 4 * DAY - 60 < ann <= 4 * DAY


def test_a_chain_may_end_the_game(club):
    game, twin, line = start(club, options=DOMINO), start(club, options=DOMINO), []
    while twin["status"] == "playing":
        line.append(club.legal(twin)[0])
        twin = club.play(twin, line[-1])
    odd = len(line) % 2
    plan(club, game, lines=[line[: len(line) - odd]])
    queued = mails_to_come(club, game)
    body = {"turn": 1, "move": line[0], "lines": [line[1 : len(line) - 1 + odd]]}
    club.api("ann", f"games/{game['id']}/plan", body)
    assert played(club, game) == line and club.game(game)["scores"] == twin["scores"]
    assert queued() == [("ann", "result"), ("cas", "result")]


def test_a_bot_is_answered_and_moves_again(club):
    """The bot's move is not known, so every one gets an answer."""
    game = start(club, ("cas", "greedy"), options=DOMINO)
    with Referee(club.binary) as referee:

        def moves_after(line):
            referee.ask("new kwantum rules=2 variant=domino")
            for move in line:
                referee.ask(f"play {move}")
            return referee.ask("moves").split("; ")

        move = club.legal(game)[0]
        lines = [[each, moves_after([move, each])[0]] for each in moves_after([move])]
    queued = mails_to_come(club, game)
    club.api("cas", f"games/{game['id']}/plan", {"turn": 1, "move": move, "lines": lines})
    wait_until(lambda: club.game(game)["turn"] == 5, "the bot's second move")
    assert played(club, game)[1:3] in lines and queued() == [("cas", "turn")]


@pytest.mark.parametrize("ending", ["resign", "erase"])
def test_lines_are_in_the_members_data_and_go_with_the_game(club, ending):
    game, line = start(club), legal_line(club, 2)
    plan(club, game, lines=[line])
    kept = [{"game": game["id"], "turn": 1, "lines": [line]}]
    assert club.api("cas", "account/data")["advance_moves"] == kept
    if ending == "resign":
        club.api("ann", f"games/{game['id']}/resign", {})
        assert plan(club, game, lines=[line], expect=409)["error"] == "game.over"
    else:
        club.api("cas", "account/erase", {"confirm": "cas"})
    assert not club.query("SELECT 1 FROM advance")


def test_a_wrong_plan_is_refused_and_the_saved_one_stays(club):
    game, line = start(club), legal_line(club, 3)
    rival = next(each for n in (2, 4, 5) if (each := legal_line(club, n, line[:1]))[1] != line[1])
    plan(club, game, lines=[line[:2]])
    for lines, status, error in [
        ([line], 422, "advance.no_answer"),
        ([[]], 422, "advance.no_answer"),
        ([line[:2], rival[:2]], 422, "advance.conflict"),
        ([[line[0], "lay Y1 40,40 N"]], 422, "advance.bad_move"),
        ([[line[0], "nonsense"]], 400, "advance.bad_move"),
        (line[:2], 400, "advance.needs_lists"),
        ([[1, None]], 400, "advance.needs_lists"),
        ([line[:2]] * 101, 413, "advance.many_lines"),
        ([line[:2] * 20] * 11, 413, "advance.many_lines"),
        ([line[:2] * 21], 413, "advance.long_line"),
        ([["x" * 201]], 413, "game.text_too_long"),
    ]:
        assert plan(club, game, lines=lines, expect=status)["error"] == error
    assert plan(club, game | {"turn": 2}, lines=[], expect=409)["error"] == "advance.other_turn"
    assert plan(club, game, "ann", [line[:2]], 409)["error"] == "advance.your_turn"
    assert plan(club, game)["lines"] == [line[:2]]
    assert plan(club, game, lines=[])["lines"] == []
    tiles = qwirkle_after(club, 0)
    assert plan(club, tiles, lines=[["pass", "pass"]], expect=422)["error"] == "advance.not_in_game"


def test_an_answer_is_checked_again_when_it_is_played(club):
    game, line = start(club), legal_line(club, 2)
    plan(club, game, lines=[line])
    club.query("UPDATE advance SET lines = json_set(lines, '$[0][1]', 'lay Y1 40,40 N')")
    game = club.play(game, line[0])
    assert (game["turn"], game["on_turn"]) == (2, "cas") and club.turn_mail(game)
    assert not club.query("SELECT 1 FROM advance")


def test_a_move_and_its_answer_are_stored_together_or_not_at_all(club):
    game, line = start(club), legal_line(club, 4)
    plan(club, game, lines=[line])
    club.query(
        "CREATE TRIGGER midway BEFORE INSERT ON event WHEN new.number = 2"
        " BEGIN SELECT raise(ABORT, 'midway'); END",
    )
    club.api("ann", f"games/{game['id']}/moves", {"turn": 1, "move": line[0]}, 503)
    club.query("DROP TRIGGER midway")
    club.crash_and_restart()
    assert played(club, game) == [] and plan(club, game)["lines"] == [line]
    game = club.play(game, line[0])
    club.crash_and_restart()
    assert club.play(game, line[2])["turn"] == 5 and played(club, game) == line
    club.run("check")


def test_nothing_that_others_can_read_changes_with_a_plan(club):
    game, line = start(club, clock="none"), legal_line(club, 4)
    path, browsers = path_of(game), {name: club.browser(name) for name in ("ann", "dee")}
    pages = [path, f"{path}/pulse", f"{path}/try", f"{path}/board.svg", "/", "/pulse"]
    pages += [
        f"/desk{path}",
        "/desk/journal",
        "/desk/mail",
        "/desk/archive/results.csv",
        "/members/cas",
    ]
    routes = [path[1:], f"{path[1:]}/events", f"{path[1:]}/plan", "games", "account/data"]

    def seen():
        club.settle()
        return {
            (name, page): browser.get(page).keyless
            for name, browser in browsers.items()
            for page in pages
        } | {
            (name, route): club.api(name, route, expect=None).body
            for name in browsers
            for route in routes
        }

    seen()  # makes the tokens, which are in a member's data
    before, queued = seen(), mails_to_come(club, game)
    plan(club, game, lines=[line])
    assert seen() == before and queued() == []
    game = club.play(game, line[0])
    assert "in advance." not in browsers["ann"].get(path).text
    club.api("ann", f"{path[1:]}/resign", {})
    record = club.api("ann", f"{path[1:]}/record", expect=None).body.decode()
    assert line[1] in record and line[3] not in record + club.log() and "advance" not in record


def test_a_tried_line_is_left_shown_replaced_and_removed_with_a_mails_key(club):
    game, line = start(club), legal_line(club, 6)
    link, browser = link_in(club.turn_mail(game), "/games/"), club.browser()
    game = club.play(game, line[0])
    trying = browser.get(link).soup.select_one("#advance a")["href"]

    def leave(moves):
        page = browser.get(f"{trying}&{urlencode({'line': ';'.join(moves)})}")
        return browser.submit(page, "/plan/add")

    assert not browser.get(f"{trying}&{urlencode({'line': line[1]})}").soup.select("#leave")
    assert "are saved" in leave(line[1:3]).soup.select_one("#board #planned").text
    page = leave(line[1:6])  # the last move has no answer, and is left out
    assert plan(club, game, "ann")["lines"] == [line[1:5]]
    assert len(page.soup.select("#advance li")) == 4 and "If cas plays" in page.text
    rival = legal_line(club, 3, line[:2])
    assert rival[2] != line[2]
    page = leave(rival[1:])
    assert plan(club, game, "ann")["lines"] == [rival[1:]]
    removed = browser.submit(page, "/plan/remove").text
    assert "is removed" in removed and "are saved" not in removed
    assert plan(club, game, "ann")["lines"] == []
    club.play(game, line[1])
    assert "meant for turn 2" in browser.submit(page, "/plan/remove").text


def test_on_turn_a_tried_line_plays_its_first_move(club):
    game, line, browser = start(club), legal_line(club, 3), club.browser("ann")
    page = browser.get(f"{path_of(game)}/try?{urlencode({'line': ';'.join(line)})}")
    browser.submit(page, "/plan/add")
    assert played(club, game) == line[:1] and plan(club, game, "ann")["lines"] == [line[1:]]


@pytest.mark.parametrize(
    "name, form, show, remove",
    [
        ("ann", "In advance: if {}, then {}.", "my moves in advance?", "cancel my plan please"),
        ("ann", "in advance {} -> {}", "moves in advance", "Remove my moves in advance"),
        ("bob", "Vooraf: als {} dan {}", "mijn zetten vooraf", "wis mijn zetten vooraf"),
    ],
)
def test_lines_are_left_by_mail_under_a_move(club, name, form, show, remove):
    game, line = start(club, (name, "cas")), legal_line(club, 3)
    other = legal_line(club, 4, line[:1])[:3]
    mail = club.turn_mail(game)
    typed = [line[0], form.format(*line[1:]), form.format(*other[1:])]
    assert club.reply(mail, "\n".join(typed)) == "played"
    question = club.mail(to=name, kind="question")
    assert played(club, game) == line[:1] and plan(club, game, name)["lines"] == []
    assert club.reply(question, "yes") == "done"
    assert plan(club, game, name)["lines"] == [line[1:], other[1:]]
    assert club.reply(mail, show) == "answered"
    told = " ".join(text_of(club.mail(to=name, kind="note", game=game["id"])).split())
    assert told.count("You answer" if name == "ann" else "Jij antwoordt") == 2
    assert club.reply(mail, remove) == "done" and plan(club, game, name)["lines"] == []


def test_a_mailed_line_is_never_played_now_or_saved_for_another_turn(club):
    game, line = start(club), legal_line(club, 3)
    mail = club.turn_mail(game)
    assert club.reply(mail, f"in advance: {line[0]}") == "late" and played(club, game) == []
    game = club.play(game, line[0])
    assert club.reply(mail, f"in advance: {line[1]}; {line[2]}") == "asked"
    club.play(game, line[1])
    assert club.reply(club.mail(to="ann", kind="question"), "yes") == "late"
    assert played(club, game) == line[:2] and not club.query("SELECT 1 FROM advance")
