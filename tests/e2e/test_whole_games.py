"""Whole games of Qwirkle by form, API and mail, through SMTP, with kill -9 along the way."""

import hashlib
import random
import re
from collections import Counter

import pytest

from club import seed
from letters import html_of, link_in, text_of
from referee import Referee

COLOURS = "red orange yellow green blue purple".split()
SHAPES = "circle cross diamond square star clover".split()
DUTCH_COLOURS = "ro(?:od|de) oranje ge(?:el|le) groene? blauwe? paarse?".split()
DUTCH_SHAPES = "cirkel kruis (?:diamant|ruit) vierkant ster klaver".split()
SPELLINGS = {
    f"{colour}-{shape}": re.compile(rf"{colour}[- ]{shape}|{kleur} {vorm}", re.IGNORECASE)
    for colour, kleur in zip(COLOURS, DUTCH_COLOURS)
    for shape, vorm in zip(SHAPES, DUTCH_SHAPES)
}


def tiles_named_in(text):
    return {tile for tile, spelling in SPELLINGS.items() if spelling.search(text)}


def square_name(place):
    x, y = map(int, place.split(","))
    column = (x + 12) % 702
    letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
    return f"{letters}{(y + 50) % 100}"


def as_typed(move, hand):
    """With the numbers that the mail and the page give the hand."""
    free = hand.split()

    def number(tile):
        index = free.index(tile)
        free[index] = None
        return str(index + 1)

    if move.startswith("swap"):
        return "swap " + " ".join(number(tile) for tile in move.split()[1:])
    pairs = (placement.split("@") for placement in move.split())
    return ", ".join(f"{number(tile)} {square_name(place)}" for tile, place in pairs)


class Table:
    """One game, played in the daemon and the referee side by side."""

    def __init__(self, club, referee, players):
        self.club, self.referee, self.players = club, referee, players
        self.seed = seed(len(players))
        self.chance = random.Random(len(players))
        self.game = club.new_game(players, seed=self.seed)
        self.browsers = {name: club.browser(name) for name in players}
        self.turns, self.ways, self.secrets_checked = [], Counter(), 0
        self.swapped = {name: set() for name in players}
        referee.ask(f"new qwirkle players={len(players)} seed={self.seed}")

    def hand(self, name):
        return self.referee.ask(f"hand {self.players.index(name) + 1}")

    def assert_keeps_secrets(self, name, text):
        """It may name tiles that lie on the table or that this player has held, and no others."""
        known = tiles_named_in(self.referee.ask("position") + " " + self.hand(name))
        assert tiles_named_in(text) <= known | self.swapped[name]
        assert self.seed not in text
        hands = " ".join(self.hand(player) for player in self.players)
        self.secrets_checked += bool(tiles_named_in(hands) - known)

    def choose(self):
        moves = self.referee.ask("moves").split("; ")
        swaps = [move for move in moves if move.startswith("swap")]
        if swaps and self.chance.random() < 0.1:
            return self.chance.choice(swaps)
        return max(moves, key=lambda move: (move.count("@"), self.chance.random()))

    def by_mail(self, name, mail, move):
        assert self.club.reply(mail, as_typed(move, self.hand(name))) == "played"

    def by_form(self, name, mail, move):
        browser = self.chance.choice([self.browsers[name], self.club.browser()])
        page = browser.get(link_in(mail, "/games/"))
        answer = browser.submit(page, "/moves", move=as_typed(move, self.hand(name)))
        assert answer.status == 200, answer.text
        # The list of unseen tiles names every tile, and tells nobody where they are.
        for unseen in page.soup.select(".aid, defs"):
            unseen.decompose()
        for example in page.soup.select(".examples"):
            assert tiles_named_in(str(example)) <= tiles_named_in(self.hand(name))
        self.assert_keeps_secrets(name, str(page.soup))

    def by_api(self, name, mail, move):
        self.club.play(self.game, move)

    def take_turn(self):
        name, mail = self.game["on_turn"], self.club.turn_mail(self.game)
        self.turns.append(self.game["turn"])
        assert tiles_named_in(self.hand(name)) <= tiles_named_in(text_of(mail))
        self.assert_keeps_secrets(name, text_of(mail) + html_of(mail))
        for player in self.players:
            seen = self.club.api(player, f"games/{self.game['id']}", expect=None)
            assert seen.json["hand"] == self.hand(player)
            self.assert_keeps_secrets(player, seen.body.decode())

        move = self.choose()
        way = self.chance.choice([self.by_mail, self.by_form, self.by_api])
        way(name, mail, move)
        self.ways[way.__name__] += 1
        if move.startswith("swap"):
            self.swapped[name] |= tiles_named_in(move)
        self.referee.ask(f"play {move}")
        while self.referee.ask("moves") == "pass":
            self.referee.ask("play pass")
        if len(self.turns) % 9 == 0:
            self.club.crash_and_restart()
        self.game = self.club.game(self.game)
        assert self.game["scores"] == self.referee.scores()


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_game_is_played_to_its_end_by_every_way_and_through_crashes(folder, sink, count):
    folder.add_usual_members()
    folder.send_to(sink)
    folder.start()
    players = ["ann", "bob", "cas", "dee"][:count]
    with Referee(folder.binary) as referee:
        table = Table(folder, referee, players)
        while table.game["status"] == "playing":
            table.take_turn()
        assert referee.ask("turn") == "over"
        assert table.game["position"] == referee.ask("position")

    game = table.game
    best = max(game["scores"])
    assert game["winners"] == [n for n, score in zip(players, game["scores"]) if score == best]
    assert game["ending"] == "played"
    assert len(table.ways) == 3 and table.secrets_checked > 20

    for name in players:
        assert str(best) in text_of(folder.mail(to=name, kind="result"))
    folder.settle()
    # A crash may send a mail again, but then it is the same mail.
    sent = {mail["Message-ID"]: mail for mail in folder.mails()}.values()
    kinds = Counter(mail["X-Turnpost-Kind"] for mail in sent)
    assert sorted(int(m["X-Turnpost-Turn"]) for m in sent if m["X-Turnpost-Turn"]) == table.turns
    assert (kinds["receipt"], kinds["result"]) == (table.ways["by_mail"], count)
    assert not any(table.seed in text_of(mail) + html_of(mail) for mail in sent)

    record = folder.api("ann", f"games/{game['id']}/record")
    assert record["options"]["seed"] == table.seed
    assert record["seed_hash"] == hashlib.sha256(table.seed.encode()).hexdigest()
    assert len(record["events"]) == game["turn"] - 1
