"""Every variant of the Kwantumspel, played to its end by replying to the club's mails."""

import random
import re

import pytest

from letters import text_of
from referee import Referee
from test_whole_games import square_name

PLAYERS = ["ann", "bob"]  # Bob reads and writes Dutch
HEADINGS = "N NE E SE S SW W NW".split()
WORDS = {
    "ann": {
        "Y": ["Y{}", "yellow {}"],
        "P": ["p{}", "Purple {}"],
        "headings": "north northeast east south-east south southwest west north-west".split(),
        "lay": ["lay {0} {1} {2}", "Lay {0} on {1} facing {2}"],
        "turn": ["turn {0}", "Turn {0}."],
        "step": ["step {0} {1}", "Step {0} to the {1}"],
        "swap": ["swap {0} {1}", "Swap {1} and {0}"],
        "spin": ["spin {0} {1}", "spin {1} and {0}"],
        "mirror": ["mirror {0}"],
        "put": ["put {0} {1} {2}", "Put {0} at {1}, facing {2}"],
        "letter": ["{}", "Hello Bob,\n\n{}\n\nBest wishes,\nAnn"],
    },
    "bob": {
        "Y": ["G{}", "geel {}"],
        "P": ["P{}", "paars {}"],
        "headings": "noord noordoost oost ZO zuid zuidwest west NW".split(),
        "white": "wit",
        "black": "zwart",
        "lay": ["leg {0} {1} {2}", "Leg {0} op {1} naar {2}"],
        "turn": ["draai {0}", "Kwartdraai {0}"],
        "step": ["stap {0} {1}", "Stap {0} naar {1}"],
        "swap": ["wissel {0} met {1}", "positiewissel {1} {0}"],
        "spin": ["spinwissel {0} {1}", "Spinwissel {1} en {0}"],
        "mirror": ["spiegel {0}", "spiegelspinwissel {0}"],
        "put": ["zet {0} {1} {2}", "Zet {0} op {1} {2}"],
        "letter": ["{}", "Hoi Ann,\n\n{}\n\nGroetjes,\nBob"],
    },
}
BOND_TOLD = re.compile("bonds to|plakt aan .{0,12}:")
TURN_TOLD = re.compile(r"repel|spins? free|draai(t|en) weg|kwartslag: vrije spin")
ITEM = re.compile(r"(ann|bob) \+(\d+) (?:mass|energ)")

# The options, and the kinds of move that the game must hold.
GAMES = [
    ("variant=domino", "lay"),
    ("variant=unitfield field=open start=laydown", "lay turn step swap spin mirror"),
    ("variant=spinfield field=closed frame=2x6 start=fixed", "turn swap spin mirror put"),
    ("variant=spinunitfield field=escape start=straight", "lay turn step swap"),
    ("variant=unit field=closed start=straight", "lay turn swap"),
    ("variant=spinunit field=open start=fixed mirror=line", "turn step swap mirror put"),
]


def as_typed(move, words, chance):
    def spell(word):
        if re.fullmatch("[YP][1-6]", word):
            return chance.choice(words[word[0]]).format(word[1])
        if word in HEADINGS:
            return words["headings"][HEADINGS.index(word)]
        return square_name(word) if "," in word else words.get(word, word)

    kind, *rest = move.split()
    parts = [spell(word) for word in rest]
    line = " ".join([chance.choice(words[kind]).format(*parts), *parts[3:]])
    return chance.choice(words["letter"]).format(line)


def pieces(position):
    """{name: (x, y, facing)}, with facings counted clockwise from north."""
    found = re.findall(r"(\w+)@(-?\d+),(-?\d+):(\w)", position)
    return {name: (int(x), int(y), "NESW".index(facing)) for name, x, y, facing in found}


def count_bonds(position, two_fields):
    """Worked out here, from the default set, not by the engine that writes the mails."""
    sides = {}
    for name, (x, y, facing) in pieces(position).items():
        value, east = int(name[1]), 1 if name[0] == "Y" else -1
        for turns, (dx, dy) in enumerate([(0, -1), (1, 0), (0, 1), (-1, 0)]):
            colour = (value + [0, east, 0, -east][(turns - facing) % 4]) % 6
            edge = (two_fields and name[0], 2 * x + dx, 2 * y + dy, colour)
            sides.setdefault(edge, []).append((turns - facing) % 2 == 0)
    return sum(len(poles) == 2 and not all(poles) for poles in sides.values())


class Table:
    """One game, played by mail and in the referee side by side."""

    def __init__(self, club, referee, scratch, options, kinds):
        self.club, self.referee, self.scratch, self.options = club, referee, scratch, options
        self.unplayed = set(kinds.split())
        self.chance = random.Random(1)
        self.two_fields = not re.search(r"variant=(\w*field|domino)", options)
        self.seen = {"bonds": 0, "turns": 0, "items": 0}
        given = dict(option.split("=") for option in options.split())
        self.game = club.new_game(PLAYERS, "kwantum", **given)
        referee.ask(f"new kwantum rules=2 {options}")

    def bonds_after(self, move):
        position, seat = self.game["position"].replace(" ", "/"), self.referee.ask("turn")
        self.scratch.ask(f"new kwantum rules=2 {self.options} position={position} turn={seat}")
        self.scratch.ask(f"play {move}")
        return count_bonds(self.scratch.ask("position"), self.two_fields)

    def choose(self):
        """A kind of move not yet played, which bonds little; or else the move that bonds most."""
        moves = self.referee.ask("moves").split("; ")
        self.chance.shuffle(moves)
        fresh = [move for move in moves if move.split()[0] in self.unplayed]
        if len(pieces(self.game["position"])) < 12:
            return (fresh or [move for move in moves if move.startswith("lay")] or moves)[0]
        if fresh:
            return min(fresh[:12], key=self.bonds_after)
        return max(moves[:12], key=self.bonds_after)

    def check_news(self, text, move, before):
        after = self.game["position"]
        bonded = count_bonds(after, self.two_fields) - count_bonds(before, self.two_fields)
        assert len(BOND_TOLD.findall(text)) >= bonded, text
        was, now = pieces(before), pieces(after)
        turned = any(was[name][2] != now[name][2] for name in was if name not in move)
        assert not turned or TURN_TOLD.search(text), text
        items = ITEM.findall(text)
        itemised = [sum(int(n) for name, n in items if name == player) for player in PLAYERS]
        assert itemised == self.game["scores"], text
        for what, count in ("bonds", bonded), ("turns", turned), ("items", len(items)):
            self.seen[what] += count

    def take_turn(self):
        name, before, move = self.game["on_turn"], self.game["position"], self.choose()
        typed = as_typed(move, WORDS[name], self.chance)
        assert self.club.reply(self.club.turn_mail(self.game), typed) == "played", typed
        self.unplayed.discard(move.split()[0])
        self.referee.ask(f"play {move}")
        self.game = self.club.game(self.game)
        assert self.game["position"] == self.referee.ask("position"), typed
        assert self.game["scores"] == self.referee.scores()
        if self.game["on_turn"]:
            news = self.club.turn_mail(self.game)
        else:
            news = self.club.mail(to=PLAYERS[1 - PLAYERS.index(name)], kind="result")
        self.check_news(" ".join(text_of(news).split()), move, before)


@pytest.mark.parametrize("options, kinds", GAMES)
def test_a_game_is_played_to_its_end_by_mail(club, options, kinds):
    with Referee(club.binary) as referee, Referee(club.binary) as scratch:
        table = Table(club, referee, scratch, options, kinds)
        while table.game["status"] == "playing":
            table.take_turn()
        assert referee.ask("turn") == "over"

    game = table.game
    best = max(game["scores"])
    assert game["ending"] == "played" and not table.unplayed
    assert game["winners"] == [n for n, score in zip(PLAYERS, game["scores"]) if score == best]
    assert table.seen["bonds"] and table.seen["items"]
    assert bool(table.seen["turns"]) == ("domino" not in options)
    for name in PLAYERS:
        club.mail(to=name, kind="result")


def test_a_move_typed_in_the_very_words_that_explain_the_example_is_played(club):
    mail = club.turn_mail(club.new_game(PLAYERS, "kwantum"))
    explained = re.search(r"\((lay yellow .*?)\)", text_of(mail))[1]
    assert club.reply(mail, explained) == "played"
