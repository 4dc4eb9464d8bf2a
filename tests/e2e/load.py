"""Members who keep playing, each in a thread, whatever is done to the daemon meanwhile.

Like real clients and mail servers they try again when they get no answer. Each writes down what it
was told is stored, so that a test can hold the club to its word.
"""

import http.client
import json
import random
import signal
import subprocess
import threading
import time
from collections import defaultdict

from club import WEBHOOK, seed
from letters import reply_to
from mailservers import wait_until
from web import fetch


class Stopped(Exception):
    pass


class Load:
    """Runs each of `habits` over and over, from entering to leaving."""

    def __init__(self, club, habits, kills_commands=False, pause=0):
        self.club, self.kills_commands, self.pause = club, kills_commands, pause
        self.moves, self.members = {}, []  # what was acknowledged; moves by (game, turn)
        self.mailed_games, self.retries = set(), 0
        self.actors = [Actor(self, habit, number) for number, habit in enumerate(habits)]
        self.stopping, self.failure = False, None
        self._turn_mails, self._indexed, self._index_lock = defaultdict(list), 0, threading.Lock()
        for name in "ann", "bob", "cas", "dee":
            club.token(name)

    def __enter__(self):
        for actor in self.actors:
            actor.start()
        return self

    def __exit__(self, failure, *details):
        self.failure = self.failure or (failure and Stopped())
        self.stopping = True
        for actor in self.actors:
            actor.join()
        if self.failure and not failure:
            raise self.failure

    def wait_until(self, condition, what):
        wait_until(lambda: self.failure or condition(), what, timeout=120)
        if self.failure:
            raise self.failure

    def wait_for_rounds(self, count):
        """Until every habit has been gone through that often."""
        self.wait_until(lambda: all(actor.rounds >= count for actor in self.actors), "the load")

    def answered_mails(self):
        return sum(game in self.mailed_games for game, _ in list(self.moves))

    def turn_mails(self, game, turn):
        with self._index_lock:
            for mail in self.club.sink.mails[self._indexed :]:
                self._indexed += 1
                if mail["X-Turnpost-Kind"] == "turn":
                    key = int(mail["X-Turnpost-Game"]), int(mail["X-Turnpost-Turn"])
                    self._turn_mails[key].append(mail)
            return self._turn_mails[game, turn]


class Actor(threading.Thread):
    def __init__(self, load, habit, number):
        super().__init__(name=habit.__name__)
        self.load, self.club, self.habit = load, load.club, habit
        self.random, self.rounds, self.game = random.Random(number), 0, None

    def run(self):
        try:
            while not self.load.stopping:
                self.habit(self)
                self.rounds += 1
                time.sleep(self.load.pause)
        except BaseException as failure:
            self.load.failure = self.load.failure or failure

    def persist(self, attempt, what):
        """The first true result. No answer is a reason to try again."""

        def once():
            try:
                return self.load.failure or attempt()
            except (OSError, http.client.HTTPException):
                self.load.retries += 1
                return None

        result = wait_until(once, what, timeout=100)
        if self.load.failure:
            raise Stopped()
        return result

    def ask(self, method, path, body=None, headers=None):
        def attempt():
            answer = fetch(method, self.club.url + path, body, headers)
            # Without a length, the daemon died in the middle of its headers.
            return answer.status != 503 and answer.headers["Content-Length"] and answer

        answer = self.persist(attempt, path)
        assert answer.status in (200, 201), (path, answer.status, answer.body)
        return answer

    def api(self, name, path, body=None):
        headers = {"Authorization": f"Bearer {self.club.token(name)}"}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        return self.ask(method, f"/api/{path}", data, headers).json

    def command(self, *words, given=b""):
        """The exit code. If the load says so, one in three is killed at some point of its run."""
        line = [self.club.binary, *words, "--data", self.club.path]
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        doomed = self.load.kills_commands and self.random.random() < 1 / 3
        with subprocess.Popen(line, **pipes) as process:
            try:
                said = process.communicate(given, self.random.random() / 10 if doomed else 100)[1]
                killed = self.load.kills_commands and process.returncode == -signal.SIGKILL
                assert process.returncode == 0 or killed, said
            except subprocess.TimeoutExpired:
                process.kill()
                assert doomed, f"{words} hangs"
        return process.returncode

    def choose(self, kind):
        """Returns a legal move in self.game, which is replaced when it has ended."""
        if self.game:
            acknowledged = self.game["turn"]
            self.game = self.api("ann", f"games/{self.game['id']}")
            assert self.game["turn"] > acknowledged, "an acknowledged move is gone"
        if not self.game or self.game["status"] != "playing":
            players = self.random.sample(["ann", "bob", "cas", "dee"], 2)
            options = {"seed": seed(self.random.getrandbits(64))}
            options |= {"start": "fixed"} if kind == "kwantum" else {}
            self.game = self.api("ann", "games", dict(game=kind, players=players, options=options))
        moves = self.api(self.game["on_turn"], f"games/{self.game['id']}/legal")["moves"]
        return self.random.choice([move for move in moves if "swap" not in move] or moves)

    def turn_mail(self):
        """No turn mail can be overtaken while its reader waits for it, so each must come."""
        game, turn = self.game["id"], self.game["turn"]
        self.load.mailed_games.add(game)
        return self.persist(lambda: self.load.turn_mails(game, turn), f"mail {game}/{turn}")[0]

    def post_move(self, move):
        body = {"turn": self.game["turn"], "move": move}
        self.api(self.game["on_turn"], f"games/{self.game['id']}/moves", body)

    def acknowledged(self, move):
        self.load.moves[self.game["id"], self.game["turn"]] = move


def by_api(actor):
    move = actor.choose("qwirkle")
    actor.turn_mail()
    actor.post_move(move)
    actor.acknowledged(move)


def by_api_in_haste(actor):
    move = actor.choose("kwantum")
    actor.post_move(move)
    actor.acknowledged(move)
    time.sleep(0.03)


def by_webhook(actor):
    move = actor.choose("qwirkle")
    reply = bytes(reply_to(actor.turn_mail(), move))
    assert actor.ask("POST", "/inbound/raw", reply, WEBHOOK).json["outcome"] in ("played", "repeat")
    actor.acknowledged(move)


def by_deliver(actor):
    move = actor.choose("kwantum")
    reply = bytes(reply_to(actor.turn_mail(), move))
    actor.persist(lambda: actor.command("deliver", given=reply) == 0, "deliver")
    actor.acknowledged(move)


def adding_members(actor):
    name = f"member{actor.rounds}"
    if actor.command("member", "add", name, f"{name}@club.test") == 0:
        actor.load.members.append(name)
    time.sleep(0.2)


def pages_of(game):
    """The main things to read, as paths."""
    club = "/ /archive /ladders /members/bob /account /desk /rules/kwantum /health /metrics"
    parts = "", "/board.svg", "/board.png", "/pulse"
    return club.split() + ["/static/turnpost.css"] + [f"/games/{game['id']}{p}" for p in parts]


def assert_kept(load):
    """The club holds all that it acknowledged and no more, and has sent all that it owed."""
    club = load.club
    stored = club.query("SELECT game, number, move FROM event WHERE move != 'pass'")
    made = {key: move for key, move in load.moves.items() if move != "pass"}
    assert {(game, turn): move for game, turn, move in stored} == made
    assert set(load.members) <= {name for name, in club.query("SELECT name FROM member")}

    club.settle()
    sent = club.query("SELECT token FROM mail WHERE state != 'dropped'")
    arrived = {mail["Message-ID"].strip("<").split("@")[0] for mail in club.sink.mails}
    assert (
        {token for token, in sent} <= arrived <= {t for t, in club.query("SELECT token FROM mail")}
    )
    assert not club.query("SELECT kind FROM mail WHERE state = 'dropped' AND kind != 'turn'")
    for game, turn in load.moves:
        names = {mail["Message-ID"] for mail in load.turn_mails(game, turn)}
        assert len(names) == 1 or (not names and game not in load.mailed_games), (game, turn)
    club.run("check")
