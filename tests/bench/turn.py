#!/usr/bin/python3
"""Measures whole turns: a reply comes in, and a receipt and the next turn mail go out. Exits with 1
if a target doesn't hold."""

import argparse
import signal
import smtplib
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from engine import report
from rig import Load, daemon, deal
from selfplay import Estimate, median
from server import REGULARS, against_fewer

from club import WEBHOOK
from letters import reply_to
from mailservers import DOMAIN, PASSWORD, MailSink, parse
from postfix import CONNECTIONS, Postfix, wait_briefly


class Size(NamedTuple):
    rounds: int
    members: int
    games: int  # each has one turn in a round
    histories: tuple


FULL = Size(9, 64, 128, (1000, 100_000))
QUICK = Size(1, 2, 2, (5, 20))
TITLES = {"qwirkle": "Qwirkle", "kwantum": "Kwantumspel"}


def webhook(reply):
    text = reply.decode()
    head = f"Host: 127.0.0.1\r\nAuthorization: {WEBHOOK['Authorization']}"
    return f"POST /inbound/raw HTTP/1.1\r\n{head}\r\nContent-Length: {len(reply)}\r\n\r\n{text}"


def middle(game, turns):
    """The index from which `turns` moves around halfway follow each other, or None."""
    first = max((len(game.moves) - turns) // 2, 0)
    numbers = [move[0] for move in game.moves[first : first + turns + 1]]
    return first if len(numbers) > turns and numbers[-1] - numbers[0] == turns else None


class MidGames:
    """Games at about halfway, in each of which the player on turn has the turn mail."""

    def __init__(self, server, kind, count, turns):
        self.server, self.club = server, server.club
        games = server.start_games(count, kind, lambda game: middle(game, turns) is not None)
        openings = [game._replace(moves=game.moves[: middle(game, turns)]) for game in games]
        server.play([game for game in openings if game.moves])
        self.games = [game._replace(moves=game.moves[middle(game, turns) :]) for game in games]
        with server.awake():
            self.club.settle()

    def _sent(self, where, *values):
        """The kind and bytes of each such mail in the Maildir."""
        rows = self.club.query(f"SELECT kind, created, id FROM mail WHERE {where}", *values)
        folder = self.club.path / "mailbox" / "new"
        return [(kind, (folder / f"{at}.{id:09}.turnpost").read_bytes()) for kind, at, id in rows]

    def _reply(self, game):
        turn, _, text = game.moves[0]
        ((_, raw),) = self._sent("kind = 'turn' AND game = ? AND turn = ?", game.id, turn)
        return bytes(reply_to(parse(raw), text))

    def _check(self, mails):
        for game in self.games:
            last = "SELECT number, seat, move FROM event WHERE game = ? ORDER BY number DESC"
            if list(self.club.query(last, game.id)[0]) != game.moves.pop(0):
                sys.exit(f"the reply in game {game.id} was not played")
        kinds = sorted(kind for kind, _ in mails)
        if kinds != ["receipt"] * len(self.games) + ["turn"] * len(self.games):
            sys.exit(f"{len(self.games)} turns caused these mails: {kinds}")
        if not all(b"image/png" in raw for kind, raw in mails if kind == "turn"):
            sys.exit("a turn mail has no picture")

    def play_round(self):
        """A turn in every game, until the last mail is in the Maildir and stored as sent. Returns
        the load, and the reply, receipt and turn mail of median size."""
        with self.server.awake():
            replies = [self._reply(game) for game in self.games]
            ((before,),) = self.club.query("SELECT max(id) FROM mail")
            lanes = deal([webhook(reply) for reply in replies], CONNECTIONS)
            cpu = self.server.cpu_with_helpers()
            load = self.server.load(lanes)
            answered = time.perf_counter()
            wait_briefly(lambda: not self.club.query("SELECT 1 FROM mail WHERE state = 'owed'"))
            seconds = load.seconds + time.perf_counter() - answered
            cpu = self.server.cpu_with_helpers() - cpu
            mails = self._sent("id > ?", before)
            self._check(mails)
        groups = [replies] + [
            [raw for kind, raw in mails if kind == k] for k in ("receipt", "turn")
        ]
        size = sum(len(raw) for group in groups for raw in group)
        typical = [sorted(group, key=len)[len(group) // 2] for group in groups]
        return Load(len(replies), size, seconds, cpu), typical


def describe(loads):
    rate = statistics.median(load.rate for load in loads)
    cpu = statistics.median(load.cpu / load.answers for load in loads)
    size = statistics.median(load.bytes / load.answers for load in loads)
    return f"{rate:,.0f} a second ({cpu * 1000:.1f} ms of CPU, {size / 1000:.0f} KB of mail each)"


def helpers_peak(games):
    """Looking takes time, so this round is not timed."""
    peaks = [(0.0, 0.0)]
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(games.play_round)
        while not playing.done():
            peaks.append(games.server.helpers_mib())
            time.sleep(0.001)
        playing.result()
    return [max(column) for column in zip(*peaks)]


def against_postfix(kind, folder, postfix, size):
    with daemon(folder / kind, size.members) as server:
        games = MidGames(server, kind, size.games, size.rounds + 1)
        server.restart()  # so that the peak of memory is that of the turns
        together, largest = helpers_peak(games)
        ours, theirs = [], []
        for _ in range(size.rounds):
            load, mails = games.play_round()
            ours.append(load)
            theirs.append(load.answers / postfix.seconds_to_deliver(mails, load.answers))
        peak = Estimate(*[server.peak_mib()] * 3)
    shares = median([load.rate / rate for load, rate in zip(ours, theirs)])
    speeds = f"{describe(ours)}; Postfix: {statistics.median(theirs):,.0f} a second"
    helpers = (
        f"its helpers together: {together:.1f} (PSS); the largest of them: {largest:.1f} (RSS)"
    )
    return [
        report(f"whole {TITLES[kind]} turns, as a share of Postfix", 0.4, ".1%", shares, speeds),
        report(f"peak memory in MiB, {TITLES[kind]}", 40, ".1f", peak, helpers, at_most=True),
    ]


def through_mailbox(folder, postfix, size):
    """From just before Dovecot is handed the reply, by LMTP."""
    accepted = []

    async def note_time(_server):
        accepted.append(time.perf_counter())

    with MailSink() as sink:
        sink.hooks["DATA"] = note_time
        mail = dict(smtp=sink.url, imap=postfix.url("imaps"), ca_file=postfix.ca_file)
        mail |= dict(imap_user="box", imap_password=PASSWORD)
        settings = {f"mail.{key}": value for key, value in mail.items()}
        with daemon(folder / "mailbox", 2, settings=settings) as server, server.awake():
            server.club.sink, waits = sink, []
            (game,) = MidGames(server, "qwirkle", 1, size.rounds).games
            for turn, _, text in game.moves[: size.rounds]:
                reply = reply_to(server.club.mail(kind="turn", turn=turn), text)
                with smtplib.LMTP(str(postfix.folder / "run" / "lmtp")) as dovecot:
                    began = time.perf_counter()
                    dovecot.send_message(reply, f"member@{DOMAIN}", f"box@{DOMAIN}")
                following = server.club.mail(kind="turn", turn=turn + 1)
                place = [mail is following for mail in sink.mails].index(True)
                waits.append(accepted[place] - began)
    what = "seconds from a reply in a Dovecot mailbox to the next turn mail"
    return [report(what, 1, ".2f", median(waits), f"the slowest: {max(waits):.2f}", at_most=True)]


def with_history(folder, _postfix, size):
    with (
        daemon(folder / "young", REGULARS, size.histories[0]) as young,
        daemon(folder / "old", REGULARS, size.histories[1]) as old,
    ):
        clubs = [MidGames(each, "qwirkle", size.games // 2, size.rounds) for each in (young, old)]
        return [against_fewer("a whole turn", 1.2, clubs, size, lambda club: club.play_round()[0])]


PARTS = {
    "qwirkle": lambda *given: against_postfix("qwirkle", *given),
    "kwantum": lambda *given: against_postfix("kwantum", *given),
    "mailbox": through_mailbox,
    "history": with_history,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--quick", action="store_true", help="a smoke run, which judges nothing")
    parser.add_argument("--rounds", type=int, help="fewer than six give no 95%% interval")
    parser.add_argument(
        "--folder",
        default="/var/tmp",
        help="for 1 GB of scratch files, on a real disk that every user can reach (%(default)s)",
    )
    given = parser.parse_args()
    size = QUICK if given.quick else FULL
    size = size._replace(rounds=given.rounds or size.rounds)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # leave no frozen server behind
    print("In brackets: 95% confidence intervals." + given.quick * " Too little to judge by.")
    held = []
    with Postfix(parent=given.folder) as postfix:
        for name in given.only or PARTS:
            with tempfile.TemporaryDirectory(prefix="bench-", dir=given.folder) as folder:
                held += PARTS[name](Path(folder), postfix, size)
    return 0 if all(held) or given.quick else 1


if __name__ == "__main__":
    sys.exit(main())
