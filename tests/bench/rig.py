"""The servers under test and the client that loads them."""

import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from selfplay import BINARY

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from club import Club  # noqa: E402

TOOLS = Path(BINARY).parent / "tests" / "bench"
CONNECTIONS = 32
LONGEST_RUN = 300


class Load(NamedTuple):
    answers: int
    bytes: int
    seconds: float
    cpu: float  # the server's

    @property
    def rate(self):
        return self.answers / self.seconds


def tool(name, *words):
    command = [TOOLS / name, *map(str, words)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def request(path, header, body=None):
    head = f"{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{header}\r\n"
    if body is None:
        return f"GET {head}\r\n"
    text = json.dumps(body)
    return f"POST {head}Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}"


def deal(items, lanes=CONNECTIONS):
    """Spreads them over the connections."""
    return [items[lane::lanes] for lane in range(min(lanes, len(items)))]


def descendants(pid):
    found = []
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # the thread has just ended
            for child in children.read_text().split():
                found += [child, *descendants(child)]
    return found


def mib(path, name):
    return int(Path(path).read_text().split(f"\n{name}:")[1].split()[0]) / 1024


class Server:
    """It is frozen between its turns, so that its queued mail can't slow another server's run."""

    def __init__(self, process, url):
        self.process, self.port = process, url.rsplit(":", 1)[1].strip()
        self._turns = 0
        process.send_signal(signal.SIGSTOP)

    @contextmanager
    def awake(self):
        self._turns += 1
        self.process.send_signal(signal.SIGCONT)
        try:
            yield
        finally:
            self._turns -= 1
            if not self._turns:
                self.process.send_signal(signal.SIGSTOP)

    def cpu(self):
        return time.clock_gettime(~self.process.pid << 3 | 2)  # as clock_getcpuclockid gives

    def peak_mib(self):
        return mib(f"/proc/{self.process.pid}/status", "VmHWM")

    def cpu_with_helpers(self):
        """With that of the processes under it, also those that have ended. Ask while it is idle."""
        ticks = 0
        for pid in [self.process.pid, *descendants(self.process.pid)]:
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def helpers_mib(self):
        """The proportional size of the processes under it, and the largest one's resident size."""
        together = largest = 0.0
        for pid in descendants(self.process.pid):
            with suppress(OSError, IndexError):  # it has just ended
                together += mib(f"/proc/{pid}/smaps_rollup", "Pss")
                largest = max(largest, mib(f"/proc/{pid}/status", "VmHWM"))
        return together, largest

    def load(self, lanes, seconds=None):
        """Sends each connection's requests once, or over and over for `seconds`."""
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, str(number)) for number in range(len(lanes))]
            for file, requests in zip(files, lanes):
                file.write_text("".join(each + "\0" for each in requests))
            limits = (seconds, 1_000_000) if seconds else (LONGEST_RUN, 1)
            with self.awake():
                before = self.cpu()
                result = json.loads(tool("load", self.port, *limits, *files))
                return Load(**result, cpu=self.cpu() - before)


@contextmanager
def floor(folder, mode):
    command = [TOOLS / "floor", folder / f"floor-{mode}.db", mode]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process, process.stdout.readline())
        finally:
            process.send_signal(signal.SIGCONT)
            process.terminate()


class Game(NamedTuple):
    id: int
    players: list
    moves: list  # of turn, seat and text


class Daemon(Server):
    """A club as installed, but for the limit on requests a minute. Mail goes to its Maildir."""

    def __init__(self, club, names):
        self.club, self.names, self._seeds = club, names, 0
        self._cookies = {name: club.browser(name).headers["Cookie"] for name in names}
        self._tokens = {name: club.token(name) for name in names}
        super().__init__(club.daemon, club.url)

    def restart(self):
        self.process.send_signal(signal.SIGCONT)
        self.club.stop()
        self.club.start()
        super().__init__(self.club.daemon, self.club.url)

    def start_games(self, count, kind="qwirkle", suits=lambda game: True):
        plans = []
        while missing := count - len(plans):
            more = map(json.loads, tool("stock", kind, self._seeds + 1, missing).splitlines())
            self._seeds += missing
            plans += [plan for plan in more if suits(Game(0, [], plan["moves"]))]
        with self.awake():
            return [self._start(number, kind, plan) for number, plan in enumerate(plans)]

    def _start(self, number, kind, plan):
        players = [self.names[(number + seat) % len(self.names)] for seat in (0, 1)]
        body = {"game": kind, "players": players, "options": {"seed": plan["seed"]}}
        return Game(self.club.api(self.names[0], "games", body, 201)["id"], players, plan["moves"])

    def _posts(self, game):
        for turn, seat, text in game.moves:
            header = f"Authorization: Bearer {self._tokens[game.players[seat - 1]]}"
            yield request(f"/api/games/{game.id}/moves", header, {"turn": turn, "move": text})

    def moves(self, games):
        """Each connection goes round its own games, a move in each."""
        rounds = [itertools.zip_longest(*map(self._posts, lane)) for lane in deal(games)]
        return [[post for posts in lane for post in posts if post] for lane in rounds]

    def play(self, games):
        """Fails unless every move is in the database afterwards."""
        with self.awake():
            load = self.load(self.moves(games))
            sql = "SELECT game, number, seat, move FROM event WHERE game >= ?"
            stored = set(self.club.query(sql, games[0].id))
        sent = {(game.id, *move) for game in games for move in game.moves}
        if load.answers != len(sent) or sent - stored:
            sys.exit(f"{len(sent)} moves, {load.answers} answers, {len(sent - stored)} not stored")
        return load

    def page(self, name, path):
        return request(path, f"Cookie: {self._cookies[name]}")

    def mid_game_pages(self, count):
        """Plays games to halfway. Each page is asked for by the player on turn."""
        games = self.start_games(count)
        self.play([game._replace(moves=game.moves[: len(game.moves) // 2]) for game in games])
        seats = [game.moves[len(game.moves) // 2][1] for game in games]
        return [
            self.page(game.players[seat - 1], f"/games/{game.id}")
            for game, seat in zip(games, seats)
        ]

    @contextmanager
    def bots_playing(self, count):
        plan = {"game": "qwirkle", "players": ["strong", "greedy"]}
        ids = [self.club.api(self.names[0], "games", plan, 201)["id"] for _ in range(count)]
        yield
        for game in ids:
            self.club.api(self.names[0], f"games/{game}/void", {"reason": "measured"})

    def mails(self, state):
        with self.awake():
            return self.club.query("SELECT count(*) FROM mail WHERE state = ?", state)[0][0]


@contextmanager
def daemon(folder, members, history=0, settings=None):
    names = [f"member{number}" for number in range(1, members + 1)]
    with Club(BINARY, folder) as club:
        for name in names:
            club.add(name, *["--organiser"] * (name == names[0]))
        tool("stock", "history", folder, history)
        club.settings |= settings or {}
        club.start()
        try:
            yield Daemon(club, names)
        finally:
            club.daemon.send_signal(signal.SIGCONT)
