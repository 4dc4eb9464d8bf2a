"""Asking every route in route_table, as every asker, each time of the same club."""

import json
import re
import sqlite3
import time
from html import unescape
from typing import NamedTuple
from urllib.parse import quote, urlencode

import providers
from club import WEBHOOK
from route_table import ASKERS, OK, ROWS, Row
from scene import MARKUP, MARKUP_SHOWN, address, shown
from web import Answer, fetch

MEMBERS = "other", "player", "organiser"
# Notes in which the daemon records that it is alive and can write.
HEARTBEATS = "probe", "heartbeat", "clock offset"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
PARAMETERS = "done next with game player opponent move draft step event after before preset".split()


class Tables:
    """A running club's rows, to be compared with how they were and put back."""

    def __init__(self, club):
        self.club = club
        self.db = sqlite3.connect(club.path / "turnpost.db", timeout=30, isolation_level=None)
        self.db.execute("PRAGMA synchronous = OFF")
        # The counters run on, so that no mail takes the number, and the file, of an earlier one.
        ours = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'"
        stored = "SELECT group_concat(quote(name), ',') FROM pragma_table_info(?)"
        self.columns = {
            name: self.db.execute(stored, [name]).fetchone()[0].replace("'", '"')
            for (name,) in self.db.execute(ours).fetchall()
        }
        self.version, self.original = None, self.read()

    def read(self):
        rows = {
            name: self.db.execute(f"SELECT {columns} FROM {name}").fetchall()
            for name, columns in self.columns.items()
        }
        return rows | {"note": [row for row in rows["note"] if row[0] not in HEARTBEATS]}

    def changed(self):
        return [name for name, rows in self.read().items() if rows != self.original[name]]

    def wait_for(self, nothing):
        deadline = time.monotonic() + 60
        while self.db.execute(nothing).fetchall():
            assert time.monotonic() < deadline, nothing
            time.sleep(0.005)

    def settle(self):
        self.wait_for("SELECT 1 FROM timer WHERE due <= unixepoch()")
        self.wait_for("SELECT 1 FROM mail WHERE state = 'owed'")

    def restore(self):
        """Lets the mail that is owed go out first. Returns the tables that had changed."""
        [(version,)] = self.db.execute("PRAGMA data_version")
        if version == self.version:
            return []
        self.settle()
        self.db.execute("BEGIN IMMEDIATE")
        changed = self.changed()
        if "mail" in changed:
            self.club.mails()  # read now, since the daemon sweeps away those whose rows are gone
        for name in changed:
            self.db.execute(f"DELETE FROM {name}")
            for row in self.original[name]:
                self.db.execute(f"INSERT INTO {name} VALUES ({','.join('?' * len(row))})", row)
        [(self.version,)] = self.db.execute("PRAGMA data_version")
        self.db.execute("COMMIT")
        return changed


class Visit(NamedTuple):
    row: Row
    asker: str
    twist: str  # None, or how the request differs from the row's
    sent: object
    answer: Answer
    changed: list

    def __str__(self):
        how = f" ({self.twist})" if self.twist else ""
        return f"{self.row} as {self.asker}{how}: {self.answer.status}"


def filled(value, things):
    if isinstance(value, dict):
        return {name: filled(item, things) for name, item in value.items()}
    if isinstance(value, list):
        return [filled(item, things) for item in value]
    return things[value[1:]] if isinstance(value, str) and value.startswith("$") else value


def garbled(body):
    """Each field in turn holds markup, and mostly too much of it to be taken."""
    for name in body if isinstance(body, dict) else []:
        yield body | {name: [MARKUP] if isinstance(body[name], list) else MARKUP * 60}


def encoded(row, body):
    """Returns the bytes and the headers."""
    if row.method == "GET":
        return None, {}
    if isinstance(body, dict) and any(isinstance(item, providers.File) for item in body.values()):
        body = providers.multipart("", body)
    if isinstance(body, providers.Post):
        return body.body, {"Content-Type": body.content_type}
    if row.is_form:
        fields = {
            name: int(item) if isinstance(item, bool) else item for name, item in body.items()
        }
        return urlencode(fields, doseq=True), FORM
    return (body if isinstance(body, str) else json.dumps(body)).encode(), {}


class Walk:
    def __init__(self, scene):
        self.scene, self.club, self.visits = scene, scene.club, []
        self.tables = Tables(self.club)
        pages = {role: scene.browsers[role].get("/account") for role in MEMBERS}
        self.form_tokens = {
            role: page.soup.select_one("[name=csrf]")["value"] for role, page in pages.items()
        }

    def key_for(self, row, asker):
        """The stray key of a game has the invitation's number, or the other way round."""
        keys = self.scene.keys
        subject = next((name for name in keys if f"{{{name}}}" in row.path), "game")
        if asker == "key":
            return keys[subject]
        return keys["invitation" if subject == "finished" else "finished"]

    def proof(self, row, asker, twist):
        """Returns the headers, the query and the form's fields."""
        if asker in ("key", "stray"):
            return {}, {"key": self.key_for(row, asker)}, {}
        if asker not in MEMBERS:
            return WEBHOOK if asker == "provider" else {}, {}, {}
        if row.for_programs and twist != "cookie":
            return {"Authorization": f"Bearer {self.scene.tokens[asker]}"}, {}, {}
        token = self.form_tokens["other" if twist == "another's token" else asker]
        fields = {"csrf": token} if row.is_form and twist != "no token" else {}
        return {"Cookie": self.scene.cookie(asker)}, {}, fields

    def request(self, row, asker, twist=None, body=None, query=None, once=None):
        """Returns the body's values, and the arguments for `fetch`."""
        things = self.scene.things | {"asker": shown(asker)}
        holes = {
            name: quote(str(things[name]), safe="") for name in re.findall(r"{(\w+)}", row.path)
        }
        if twist == "missing":
            holes = dict.fromkeys(holes, "999")
        headers, key, fields = self.proof(row, asker, twist)
        if twist == "cross-site":
            headers = headers | {"Sec-Fetch-Site": "cross-site"}
        if once and row.is_form:
            fields = fields | {"once": once}
        elif once:
            headers = headers | {"Idempotency-Key": once}
        body = body or filled(row.body, things)
        data, kind = encoded(row, body | fields if fields else body)
        url = f"{self.club.url}{row.path.format(**holes)}?{urlencode(key | (query or {}))}"
        return body, (row.method, url, data, headers | kind)

    def ask(self, row, asker, twist=None, body=None, query=None):
        body, request = self.request(row, asker, twist, body, query)
        if row.remark == "paused":
            self.scene.api("organiser", "time/pause", {"reason": MARKUP})
            usual, self.tables.original = self.tables.original, self.tables.read()
        answer = fetch(*request)
        self.visits.append(Visit(row, asker, twist, body, answer, self.tables.restore()))
        if row.remark == "paused":
            self.tables.original, self.tables.version = usual, None
            self.tables.restore()

    def ask_with_twists(self, row):
        """As the last asker who is let in."""
        asker = [name for name, outcome in row.expected.items() if outcome == OK][-1]
        if row.is_form:
            self.ask(row, asker, "cross-site")
        if row.is_form and row.policy != "anyone":
            self.ask(row, asker, "no token")
        if row.is_form and row.policy != "anyone" and asker != "other":
            self.ask(row, asker, "another's token")
        if row.for_programs and asker in MEMBERS:
            self.ask(row, asker, "cookie")
        if "{" in row.path:
            self.ask(row, asker, "missing")
        for body in garbled(filled(row.body, self.scene.things | {"asker": shown(asker)})):
            self.ask(row, asker, "garbled", body)
        if row.method == "GET":
            self.ask(row, asker, "garbled", query=dict.fromkeys(PARAMETERS, MARKUP))

    def ask_all(self):
        for row in ROWS:
            for asker in ASKERS:
                if asker != "public":
                    self.ask(row, asker)
            if OK in row.expected.values():
                self.ask_with_twists(row)

    def follow_links(self):
        pages = b"".join(visit.answer.body for visit in self.visits if not visit.twist)
        named = r'href="(/[^"]*(?<![a-z2-7])zz(?![a-z2-7])[^"]*)"'  # not a random key with "zz"
        links = set(re.findall(named, pages.decode("latin-1")))
        self.followed = {link: self.scene.browsers["player"].get(unescape(link)) for link in links}

    def cause_other_mails(self):
        """Those that answer a reply, or come with time."""
        scene, things, tables = self.scene, self.scene.things, self.tables
        self.club.reply(scene.result_mail, f"say {MARKUP_SHOWN}again")
        scene.api("player", "account/mail", {"confirm": True})
        for typed in (
            "help",
            "board",
            "games",
            "members",
            "resign",
            f"1 M51 {MARKUP}",
            "say hi",
            things["move"],
        ):
            self.club.reply(scene.turn_mail, typed)
        scene.api("player", "account/mail", {"confirm": False})
        self.club.reply(scene.result_mail, f"I liked {MARKUP_SHOWN}")
        self.club.reply(scene.mail("player", kind="help"), f"Who wrote {MARKUP_SHOWN}")
        self.club.reply(scene.turn_mail, "Can I take that back?")
        self.club.reply(scene.mail("player", kind="question"), "yes")
        scene.api("player", "account/mail", {"confirm": False})
        self.club.reply(scene.result_mail, f"to the organisers: {MARKUP_SHOWN}message")
        self.club.reply(scene.mail("player", kind="question"), "yes")
        scene.api("player", "account/mail", {"offers": True})
        scene.api("deputy", "offers", {"game": "qwirkle"}, 201)
        self.club.reply(scene.turn_mail, things["move"])
        self.club.reply(scene.turn_mail, "away 1")
        scene.api("player", "leave/back", {})
        scene.browsers["other"].post("/sign-in", {"email": address("player")})
        ladder = f"ladders/{things['ladder']}"
        scene.api("deputy", f"{ladder}/members", {})
        upset = scene.api("deputy", f"{ladder}/challenges", {"defender": things["opponent"]}, 201)
        scene.api("opponent", f"games/{upset['id']}/resign", {})
        scene.api("organiser", f"games/{upset['id']}/void", {"reason": MARKUP})
        scene.api(
            "player",
            f"ladders/{things['ladder']}/challenges",
            {"defender": things["opponent"]},
            201,
        )
        scene.api(
            "organiser",
            "games",
            {"game": "qwirkle", "players": [*scene.pair, things["deputy"]]},
            201,
        )
        scene.api(
            "organiser", f"ladders/{things['ladder']}/season", {"ends": things["later_moment"]}
        )
        scene.api("deputy", "account/mail", {"habit": "digest"})
        scene.start("kwantum", [things["deputy"], things["player"]])
        self.ring("digest")
        scene.api("deputy", "account/mail", {"habit": "turn"})
        for hours in 6 * 24 + 12, 24:
            tables.db.execute("UPDATE clock SET since = since - ?", [hours * 3600])
            self.ring("clock")
        tables.db.execute("UPDATE ladder SET season_ends = unixepoch() - 1")
        self.ring("season")
        scene.api("organiser", "desk/monthly-mail", {"monthly": True})
        self.ring("monthly")
        self.hold_a_knockout()
        tables.restore()

    def hold_a_knockout(self):
        """Of three players, so with a bye, a loser and a second round."""
        scene = self.scene
        names = [*scene.pair, scene.things["deputy"]]
        body = {"name": f"{MARKUP}cup", "game": "qwirkle", "format": "knockout", "players": names}
        cup = scene.api("organiser", "tournaments", body, 201)
        [board] = cup["pairings"][0]["boards"]
        ruling = {"winners": board["players"][:1], "reason": MARKUP}
        scene.api("organiser", f"games/{board['game']}/award", ruling)
        self.tables.settle()

    def ring(self, timer):
        self.tables.settle()
        self.tables.db.execute("UPDATE timer SET due = 1 WHERE kind = ?", [timer])
        self.tables.settle()

    def ask_in_public(self):
        self.club.stop()
        self.club.settings["club.public"] = "true"
        self.club.start()
        self.tables.restore()
        for row in ROWS:
            self.ask(row, "public")
