"""A club in which everything has happened once, so that it has every kind of page and mail."""

import subprocess
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from pathlib import Path

from endings import played_out, resigned
from letters import bounce_of, link_in
from positions import kwantum_after, path_of, qwirkle_after

TEMPLATES = Path(__file__).resolve().parents[2] / "templates"


def kinds_in(folder):
    return {path.stem for path in (TEMPLATES / folder).glob("*.html")}


@contextmanager
def demo_of(binary):
    """The address of a running demo."""
    line = [binary, "demo", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()
        assert process.wait(60) == 0


def age_clock(club, game, hours):
    """As if the turn had begun so much earlier."""
    seconds = hours * 3600
    club.query("UPDATE clock SET since = since - ? WHERE game = ?", seconds, game["id"])
    due = "UPDATE timer SET due = due - ? WHERE kind = 'clock' AND subject = ?"
    club.query(due, seconds, game["id"])


def timed(club, players, game="qwirkle"):
    return club.api("ann", "games", {"game": game, "players": players, "clock": "move=3d"}, 201)


def reply_in_every_way(club):
    game = club.new_game(["cas", "dee"], "kwantum", start="fixed")
    mail = club.turn_mail(game)
    for typed in "help", "games", "moves", "board", "resign", "turn Y9", "say good luck":
        club.reply(mail, typed)
    club.reply(mail, club.legal(game)[0])
    game = club.game(game)
    club.api("dee", "account/mail", {"confirm": True})
    club.reply(club.turn_mail(game), club.legal(game)[0])
    club.api("cas", f"games/{game['id']}/agree", {})
    club.reply(club.mail(kind="offer"), "play on")
    club.mail(kind="play-on")
    club.api("cas", f"games/{game['id']}/agree", {})
    club.api("dee", f"games/{game['id']}/agree", {})
    result = club.mail(to="dee", kind="result")
    for typed in "say well played", "Who keeps the key?":
        club.reply(result, typed)
    club.api("dee", "account/mail", {"confirm": False})
    club.reply(result, "Can I take that back?")
    club.reply(club.mail(to="dee", kind="question"), "yes")
    club.reply(result, "to the organisers: Who keeps the key?")
    club.reply(club.mail(2, to="dee", kind="question"), "yes")
    club.api("ann", f"games/{game['id']}/award", {"winners": ["cas"], "reason": "A slip"})


def let_clocks_run(club):
    slow, late = timed(club, ["ann", "bob"], "kwantum"), timed(club, ["bob", "cas", "dee"])
    age_clock(club, slow, 50)
    age_clock(club, late, 73)
    club.mail(kind="reminder", game=slow["id"])
    club.api("bob", f"games/{slow['id']}/gift", {"turn": 1})
    club.mail(kind="more-time")


def climb_a_ladder(club):
    ends = datetime.now(timezone.utc) + timedelta(days=1)
    body = {"name": "Winter ladder", "game": "qwirkle", "clock": "move=3d"}
    club.api("ann", "ladders", body, 201)
    for name in "cas", "bob", "dee", "ann":
        club.api(name, "ladders/1/members", {})
    upset = club.api("ann", "ladders/1/challenges", {"defender": "bob"}, 201)
    resigned(club, upset, "bob")
    club.api("ann", f"games/{upset['id']}/void", {"reason": "The wrong button"})
    won = club.api("dee", "ladders/1/challenges", {"defender": "bob"}, 201)
    resigned(club, club.play(club.play(won)))
    age_clock(club, club.api("bob", "ladders/1/challenges", {"defender": "cas"}, 201), 73)
    club.mail(kind="resting")
    club.api("ann", "ladders/1/season", {"ends": f"{ends:%Y-%m-%dT%H:%M:%SZ}"})
    club.query("UPDATE ladder SET season_ends = created")
    club.query("UPDATE timer SET due = 1 WHERE kind = 'season'")
    club.mail(kind="season")
    club.api("ann", "ladders/1/remove", {"member": "dee", "reason": "Moved abroad"})


def resign_all(club, name, contest):
    """Until no game of this kind of contest is left."""
    while games := [
        game
        for (id,) in club.query("SELECT id FROM game WHERE ending IS NULL")
        if name in (game := club.game({"id": id}))["players"]
        and (game["contest"] or {}).get("kind") == contest
    ]:
        resigned(club, games[0], name)


def hold_tournaments(club):
    def cup(name, **more):
        club.api("ann", "tournaments", {"name": name, "game": "qwirkle"} | more, 201)

    cup("Spring cup", players=["bob", "cas"])
    resign_all(club, "bob", "tournament")
    cup("Summer cup", players=["ann", "bob", "cas", "dee"], double=True)
    game = club.game({"id": club.query("SELECT max(id) FROM game")[0][0]})
    resigned(club, game, game["on_turn"])
    cup("Autumn cup", announce=True)
    cup("Rainy cup")
    for number in 3, 4:
        club.api("cas", f"tournaments/{number}/enter", {})
    club.api("ann", "tournaments/4/cancel", {})
    club.api("ann", "tournaments/2/withdraw", {"member": "dee"})


def play_rounds(club):
    """In each format that goes round by round, the first round ends and the second begins."""
    for format in "knockout", "swiss", "keizer":
        body = {"name": f"The {format} cup", "game": "qwirkle", "format": format, "rounds": 3}
        cup = club.api("ann", "tournaments", body | {"players": ["bob", "cas", "dee"]}, 201)
        [board] = cup["pairings"][0]["boards"]
        resigned(club, {"id": board["game"]}, board["players"][0])


def find_games(club):
    def offer(name):
        return club.api(name, "offers", {"game": "kwantum", "games": 2}, 201)["id"]

    def invite(host, guest):
        return club.api(host, "invitations", {"game": "qwirkle", "players": [host, guest]}, 201)

    invite("cas", "ann")
    club.api("bob", f"invitations/{invite('cas', 'bob')['id']}/decline", {})
    club.api("bob", f"invitations/{offer('cas')}/accept", {})
    resign_all(club, "bob", "match")
    club.api("ann", f"invitations/{offer('cas')}/accept", {})
    club.api("cas", "account/mail", {"offers": True})
    offer("dee")
    for scores in [231, 198], [204, 217]:
        played = {"game": "qwirkle", "players": ["ann", "bob"], "scores": scores}
        club.api("bob", "table-results", played, 201)
    club.api("ann", "table-results/1/confirm", {})
    club.api("ann", "score-sheets", {"game": "qwirkle", "players": ["ann", "bob"]}, 201)
    club.api("ann", "score-sheets/1/moves", {"turn": 1, "move": "purple circle M50"})


def plan_an_evening(club):
    starts = datetime.now(timezone.utc) + timedelta(days=9)
    item = {"title": "Qwirkle", "starts": f"{starts:%Y-%m-%d}T19:30", "place": "De Linde"}
    club.api("ann", "agenda", item | {"ask": True}, 201)
    club.api("cas", "agenda/1/coming", {})
    for kind, number in ("agenda", 0), ("ladder", 1), ("tournament", 2):
        club.api("ann", "desk/published", {"kind": kind, "id": number})


def come_and_go(club, language):
    club.api("ann", "desk/settings", {"joining": 1})
    for count, name in enumerate(["fay", "gus", "hal"], 1):
        stranger = club.browser()
        stranger.headers["Accept-Language"] = language
        stranger.post("/join", {"email": f"{name}@club.test"})
        mail = club.mail(count, kind="join-confirm")
        if name == "fay" and club.settings.get("club.web") != "false":
            stranger.post(link_in(mail, "/join/"), {"name": name, "note": "I played as a child."})
        elif name != "hal":
            club.reply(mail, f"{name}\nI played as a child.")
    club.api("ann", "desk/applicants/1/decline", {})
    eva = {"name": "eva", "email": "eva@club.test", "language": language}
    club.api("ann", "desk/members", eva, 201)
    club.mail(kind="welcome")
    [(id,)] = club.query("SELECT id FROM member WHERE name = 'eva'")
    path = f"desk/members/{id}"
    club.api("ann", f"{path}/organiser", {"organiser": True})
    club.api("ann", path, {"email": "eva@elsewhere.test"})
    club.deliver(bounce_of(club.mail(2, kind="welcome")))
    club.api("ann", "account/address", {"email": "ann@elsewhere.test"})
    club.browser().post("/sign-in", {"email": "cas@club.test"})


def read_a_digest(club):
    club.api("bob", "account/mail", {"habit": "digest"})
    club.new_game(["bob", "dee"], "kwantum")
    club.query("UPDATE timer SET due = 1 WHERE kind = 'digest'")
    club.mail(kind="digest")


def speak_to_the_club(club):
    about = {"text": "We play on Thursdays.\n\nAll are welcome.", "contact": "club@club.test"}
    club.api("ann", "desk/front-page", about)
    said = {"subject": "A new room", "text": "We have moved upstairs."}
    club.api("ann", "desk/announcements", said, 201)
    for typed in "announcements", "about the club":
        club.reply(club.mail(to="ann", kind="announcement"), typed)
    club.api("ann", "desk/monthly-mail", {"monthly": True})
    club.query("UPDATE timer SET due = 1 WHERE kind = 'monthly'")
    club.mail(kind="monthly")


def hold_an_evening(club):
    club.api("ann", "evenings", {"name": "Fridays", "game": "qwirkle", "format": "keizer"}, 201)
    club.api("ann", "evenings/1/pair", {"present": ["ann", "bob", "cas", "dee"], "guest": "Oma"})
    board = club.api("ann", "evenings/1")["rounds"][0]["boards"][0]
    for outcome in "first", "draw":
        club.api("ann", "evenings/1/results", {"board": board["id"], "outcome": outcome})


def live_through_everything(club, language):
    club.query("UPDATE member SET language = ?", language)
    reply_in_every_way(club)
    let_clocks_run(club)
    climb_a_ladder(club)
    hold_tournaments(club)
    find_games(club)
    plan_an_evening(club)
    play_rounds(club)
    come_and_go(club, language)
    speak_to_the_club(club)
    read_a_digest(club)
    hold_an_evening(club)
    club.api("dee", "leave", {"days": 7})
    club.settle()


def on_turn(club, game, name):
    return game if game["on_turn"] == name else club.play(game)


def with_a_plan(club):
    """A game in which Ann has left a line in advance."""
    game, twin = (club.new_game(["cas", "ann"], "kwantum", start="fixed") for _ in range(2))
    game, twin = on_turn(club, game, "cas"), on_turn(club, twin, "cas")
    move = club.legal(twin)[0]
    line = [move, club.legal(club.play(twin, move))[0]]
    club.api("ann", f"games/{game['id']}/plan", {"turn": game["turn"], "lines": [line]})
    return game


def imported_names(club):
    """The pages about a past member and an imported member list."""
    results = club.path.with_name("misspelt.csv")
    results.write_text(
        "date,game,player 1,score 1,player 2,score 2\n2019-03-17,qwirkle,Anne,9,bob,8"
    )
    club.run("import", results)
    club.run("member import", "-", input="Fay,fay@club.test")
    [(past,)] = club.query("SELECT id FROM member WHERE name = 'Anne'")
    [(listed,)] = club.query("SELECT import FROM import_member")
    [(imported,)] = club.query("SELECT import FROM import_result")
    return [
        f"/desk/archive/imports/{imported}",
        "/desk/past-members",
        f"/desk/past-members/{past}",
        f"/desk/members/imports/{listed}",
        "/archive?player=anne&result=won",
    ]


def stops(club):
    """{who: addresses} of the kinds of page, after live_through_everything. None is a visitor."""
    club.api("ann", "account/mail", {"habit": "none"})  # no picture is drawn of each move below
    club.api("cas", "account/mail", {"habit": "none"})
    late = on_turn(club, qwirkle_after(club, 34), "ann")
    kwantum = on_turn(club, kwantum_after(club, 4, start="fixed"), "ann")
    club.api("ann", "desk/feedback", {"after": "kwantum"})
    over = played_out(club, club.new_game(["ann", "cas"], "kwantum", variant="domino"))
    club.api("cas", f"games/{over['id']}/feedback", {"answer": "The poles took me a while."})
    club.api("cas", f"games/{late['id']}/chat", {"text": "Your go!"})
    planned = with_a_plan(club)
    organiser = f"""
        / {path_of(planned)}
        {path_of(late)} {path_of(kwantum)} {path_of(over)} {path_of(over)}/replay?move=7
        /invitations/new /invitations/1 /offers /matches/2 /results/new /results/2 /keeper/qwirkle
        /games {path_of(late)}/try {path_of(kwantum)}/try
        {path_of(over)}/try?from=3&bot=greedy&seat=1
        /score-sheets
        /keeper/kwantum
        /evenings /evenings/1
        /desk/other-games /agenda /agenda/new /agenda/1 /desk/published /account/published
        /published/agenda /published/ladders/1 /published/tournaments/2
        /score-sheets/1 /ladders /ladders/1 /ladders/new /tournaments /tournaments/2
        /tournaments/3 /tournaments/new /members /members/bob /archive /account /account/mail
        /account/push
        /about /announcements /desk/announcements /desk/front-page
        /account/leave /account/access /account/erase /desk /desk/members /desk/members/3
        /desk/members/3/erase /desk/members/import /desk/games /desk{path_of(late)} /desk/time
        /desk/mail /desk/archive /desk/journal /desk/settings /desk/feedback
    """.split()
    organiser += imported_names(club)
    organiser.append("/ladders/1/projector")
    for (id,) in club.query("SELECT id FROM tournament WHERE name LIKE 'The % cup'"):
        organiser += [f"/tournaments/{id}", f"/tournaments/{id}/projector"]
    organiser.append(link_in(club.mail(kind="address-confirm"), "/account/address/"))
    visitor = """/ /rules /rules/qwirkle /rules/kwantum /learn /learn/kwantum/domino /sign-in /join
        /goodbye /nowhere""".split()
    visitor.append(club.run("login", "cas").stdout.strip())
    visitor.append(link_in(club.mail(3, kind="join-confirm"), "/join/"))
    visitor.append(club.mail(kind="turn")["List-Unsubscribe"].strip("<> "))
    return {"ann": organiser, None: visitor}
