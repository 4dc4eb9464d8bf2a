"""A club's month by mail, in which its mail host, its disk and its clock fail at random.

TURNPOST_SEED chooses the games, the members' habits and the faults. A failed run prints what
happened when. The daemon's own log is club.log in the test's folder.
"""

import contextlib
import os
import random
from collections import Counter

import pytest

from referee import Referee
from simulated_faults import FAULTS, MOMENTARY
from simulated_members import DAY, DUTCH, HOUR, MINUTE, SILENT, Game
from simulated_world import STEP, World
from web import fetch

SEED = int(os.environ.get("TURNPOST_SEED", 1))
FAULTY_TIME = 24 * DAY  # the games that are under way then take the rest of the month
OUTAGE = 30 * MINUTE  # the club's rule, which is how long a step may be while nothing happens
TURN = 8 * HOUR  # the least time that any clock below gives for a turn
DELAY = 5 * STEP  # the daemon acts only at steps, and some things take it several


def plan(game, players, clock, **options):
    return {"game": game, "players": players.split(), "clock": clock, "options": options}


TABLES = [
    plan("qwirkle", "ann bob", "move=8h"),
    plan("qwirkle", "cas dee ann", "bank=12h+8h"),
    plan("kwantum", "bob cas", "move=8h", quiet="10"),
]
REMATCH = TABLES[-1]
CONTROL = plan("kwantum", f"ann {SILENT}", "move=8h")


def assert_ended_as_meant(game, stored):
    if SILENT in game.players:
        assert (stored["ending"], stored["winners"]) == ("timeout", ["ann"])
    else:
        assert stored["ending"] == "played", f"game {game.id}"
        assert stored["scores"] == game.referee.scores()
    assert stored["position"] == game.referee.ask("position")


class Month(World):
    """The members and their games, and the faults that are to come."""

    def __init__(self, club, stack):
        super().__init__(club, stack)
        self.stack, self.chance = stack, random.Random(SEED)
        self.games, self.ended = {}, set()
        self.faults = {}  # by group, those that last now
        self.faults_met, self.busy_groups = Counter(), set()
        self.after_next_reply = []
        stack.callback(self.end_faults)

    # Mail

    def hand_over(self, mail):
        game = self.games.get(int(mail["X-Turnpost-Game"] or 0))
        self.note(f"{mail['To']} gets {mail['X-Turnpost-Kind']}: {mail['Subject']}")
        assert mail["X-Turnpost-Kind"] != "timed-out", f"{mail['To']} answers in time"
        if game:
            game.read(mail)

    def post(self, reply):
        self.imap.add(bytes(reply))
        while self.after_next_reply:
            self.after_next_reply.pop()()

    # Games

    def start_game(self, table):
        chance = random.Random(f"{SEED} {len(self.games)}")
        game = Game(self, chance, self.stack.enter_context(Referee(self.club.binary)), table)
        game.id = self.club.api("ann", "games", game.plan, 201)["id"]
        self.games[game.id] = game
        return game

    def look_at_the_club(self):
        """The test's own view, which no member shares. A game goes on while faults remain."""
        self.at(self.now() + 8 * HOUR, self.look_at_the_club)
        if "machine" in self.faults:
            return
        assert not self.club.api("ann", "desk/mail")["paused"]
        for game in [game for game in self.games.values() if game.id not in self.ended]:
            short = [(turn, given) for turn, given in game.time_given if given < TURN - DELAY]
            assert not short, f"in game {game.id}, a clock ran before its player could know"
            stored = self.club.api("ann", f"games/{game.id}")
            if stored["ending"]:
                self.note(f"game {game.id} has ended: {stored['ending']}")
                assert_ended_as_meant(game, stored)
                self.ended.add(game.id)
        if self.busy_groups and self.all_ended():
            self.start_game(REMATCH)

    def all_ended(self):
        return len(self.ended) == len(self.games)

    # Faults

    def failures(self, group):
        return (self.machine.controls if group == "machine" else getattr(self, group)).failures

    def plan_faults(self, group):
        """Every fault of the group comes twice: once for longer than a turn, and once briefly."""
        chance = random.Random(f"{SEED} {group}")
        queue = [(name, chance.uniform(1.1 * TURN, 1.5 * TURN)) for name in FAULTS[group]]
        queue += [(name, chance.uniform(2, HOUR)) for name in FAULTS[group]]
        queue = [(name, chance.uniform(5, 90) if name in MOMENTARY else t) for name, t in queue]
        chance.shuffle(queue)
        calm = max(FAULTY_TIME - sum(seconds for _, seconds in queue), 0) / len(queue)
        self.busy_groups.add(group)

        def wait_for_next():
            if queue:
                self.at(self.now() + chance.uniform(0, 1.6 * calm), begin_with_next_reply)
            else:
                self.busy_groups.remove(group)

        def begin_with_next_reply():
            """So that even a brief fault finds the club with work to do."""
            self.after_next_reply.append(lambda: self.fail(group, *queue.pop(), wait_for_next))

        wait_for_next()

    def fail(self, group, name, seconds, then):
        self.note(f"FAULT for {seconds / HOUR:.2f} hours: {name}")
        before, self.faults[group] = self.failures(group), contextlib.ExitStack()
        self.faults[group].enter_context(FAULTS[group][name](self))

        def mend():
            if self.failures(group) == before:  # a fault lasts until the club has met it
                return self.at(self.now() + HOUR, mend)
            self.faults_met[name] += self.failures(group) - before
            self.faults.pop(group).close()
            self.note(f"MENDED: {name}")
            then()

        self.at(self.now() + seconds, mend)

    def end_faults(self):
        while self.faults:
            self.faults.popitem()[1].close()


@pytest.fixture
def world(folder):
    for name in "ann", "bob", "cas", "dee", SILENT:
        organiser = ["--organiser"] if name == "ann" else []
        folder.add(name, "--language", "nl" if name in DUTCH else "en", *organiser)
    with contextlib.ExitStack() as stack:
        yield Month(folder, stack)


def assert_a_clock_still_runs_out_when_its_mail_says(world):
    world.idle_step = STEP
    game = world.start_game(CONTROL)
    world.run_until(lambda: game.ignored_deadline, days=1)
    assert game.ignored_deadline < world.now() + TURN + DELAY
    for moment, ending in (-STEP - MINUTE, None), (DELAY, "timeout"):
        world.run_until(lambda: world.now() > game.ignored_deadline + moment, days=1)
        assert world.club.api("ann", f"games/{game.id}")["ending"] == ending


def test_in_a_month_of_faults_every_game_is_played_out_and_only_the_silent_time_out(world):
    world.machine.start_daemon()
    world.club.api("ann", "desk/settings", {"outage_minutes": OUTAGE // MINUTE})
    world.idle_step = OUTAGE - 2 * MINUTE
    for table in *TABLES, CONTROL:
        world.start_game(table)
    for group in FAULTS:
        world.plan_faults(group)
    world.look_at_the_club()
    world.run_until(lambda: not world.busy_groups and world.all_ended(), days=90)

    games = list(world.games.values())
    days, turns = (world.now() - world.began) / DAY, sum(game.turn - 1 for game in games)
    print(f"seed {SEED}: {days:.0f} days, {len(games)} games, {turns} turns, {world.faults_met}")
    assert world.ended == set(world.games)
    assert set(+world.faults_met) == {name for group in FAULTS.values() for name in group}
    assert sum(game.previews for game in games) >= 10
    assert sum(game.late_answers for game in games) >= 10
    assert_a_clock_still_runs_out_when_its_mail_says(world)
    assert fetch("GET", f"{world.club.url}/health").status == 200
    world.club.stop()
    world.club.run("check")
