"""Members who know only the mail that reached them, and answer within the time that it gives."""

import re
from datetime import datetime, timezone

from club import seed
from letters import reply_to, text_of
from test_kwantum_by_mail import WORDS
from test_kwantum_by_mail import as_typed as kwantum_typed
from test_whole_games import as_typed as qwirkle_typed

MINUTE, HOUR, DAY = 60, 3600, 86400
DUTCH = {"bob", "dee"}
SILENT = "eva"  # never answers

MONTHS = """january february march april may june july august september october november december
januari februari maart april mei juni juli augustus september oktober november december""".split()
DEADLINE = re.compile(r"(?:move by|zet uiterlijk) \w+ (\d+) (\w+), (\d\d):(\d\d) UTC")
DOUBTS = {
    False: ["{}\n\nNo wait, I am not sure about that", "{}\nIs that move allowed?"],
    True: ["{}\n\nNee wacht, ik twijfel nog", "{}\nMag die zet eigenlijk?"],
}


def deadline_in(mail, now):
    """A mail names no year, so its reader takes the nearest. None if it names no deadline."""
    found = DEADLINE.search(" ".join(text_of(mail).split()))
    if not found:
        return None
    day, month, hour, minute = found.groups()
    parts = MONTHS.index(month.lower()) % 12 + 1, int(day), int(hour), int(minute)
    moments = []
    for days in -180, 0, 180:
        year = datetime.fromtimestamp(now + days * DAY, timezone.utc).year
        try:
            moments.append(datetime(year, *parts, tzinfo=timezone.utc).timestamp())
        except ValueError:  # 29 February
            pass
    return min(moments, key=lambda moment: abs(moment - now))


class Game:
    """The players of one game. They think with a referee of their own, in which a move is played
    as soon as it is decided on, so at the end it holds the game that they meant to play.

    `world` has `now()`, `at(time, action)`, `post(mail)` and `note(text)`.
    """

    def __init__(self, world, chance, referee, plan):
        self.world, self.chance, self.referee = world, chance, referee
        self.name, self.players = plan["game"], plan["players"]
        options = plan["options"] | {"seed": seed(chance.getrandbits(64))}
        self.plan = plan | {"options": options}
        words = " ".join(f"{key}={value}" for key, value in options.items())
        newest = {"qwirkle": 1, "kwantum": 2}[self.name]  # what a club's new games follow
        referee.ask(f"new {self.name} rules={newest} players={len(self.players)} {words}")
        self.id = None
        self.turn, self.last_mover = 1, None
        self.unconfirmed = None  # a move that was sent with a doubt, until its preview comes
        self.time_given = []  # for each turn: its number, and the seconds that its first mail gave
        self.ignored_deadline = None  # in the mail that the silent member got
        self.previews = self.late_answers = 0

    def on_turn(self):
        seat = self.referee.ask("turn")
        return None if seat == "over" else self.players[int(seat) - 1]

    def read(self, mail):
        reader, kind = mail["To"].addresses[0].display_name, mail["X-Turnpost-Kind"]
        if kind == "preview":
            self.previews += 1
            self.unconfirmed = None
            self.answer(mail, "ja" if reader in DUTCH else "yes")
        elif reader == self.on_turn() and mail["X-Turnpost-Turn"] == str(self.turn):
            self.take_turn(mail, reader)
        elif kind == "reminder" and reader == self.last_mover and self.unconfirmed:
            self.answer(mail, self.unconfirmed)
            self.unconfirmed = None
        elif kind == "reminder" and reader == self.on_turn() != self.last_mover:
            self.take_turn(mail, reader)  # the turn's own mail never came

    def take_turn(self, mail, reader):
        deadline = deadline_in(mail, self.world.now())
        if reader == SILENT:
            self.ignored_deadline = deadline
            return
        if deadline:
            self.time_given.append((self.turn, deadline - self.world.now()))
        self.last_mover, self.unconfirmed = reader, None
        typed = self.decide(reader)
        if self.chance.random() < 0.15:
            doubt = self.chance.choice(DOUBTS[reader in DUTCH])
            self.answer(mail, doubt.format(typed), unconfirmed=typed)
        else:
            self.answer(mail, typed)

    def decide(self, player):
        move = self.referee.ask("bot greedy")
        if self.name == "qwirkle":
            typed = qwirkle_typed(move, self.referee.ask(f"hand {self.players.index(player) + 1}"))
        else:
            words = WORDS["bob" if player in DUTCH else "ann"] | {"letter": ["{}"]}
            typed = kwantum_typed(move, words, self.chance)
        self.play(move)
        while (
            self.name == "qwirkle" and self.on_turn() and self.referee.ask("bot greedy") == "pass"
        ):
            self.play("pass")  # as the club does for them
        return typed

    def play(self, move):
        self.referee.ask(f"play {move}")
        self.turn += 1

    def answer(self, mail, typed, unconfirmed=None):
        """At any time up to the mail's deadline, and one time in five in its last half hour."""
        now = self.world.now()
        left = max((deadline_in(mail, now) or now + HOUR) - now - MINUTE, 0)
        if self.chance.random() < 0.2:
            self.late_answers += 1
            wait = max(left - self.chance.uniform(0, 30 * MINUTE), 0)
        else:
            wait = left * self.chance.random() ** 2

        def send():
            self.unconfirmed = unconfirmed
            self.world.note(f"{mail['To']} answers in game {self.id}: {typed!r}")
            self.world.post(reply_to(mail, typed))

        self.world.at(now + wait, send)
