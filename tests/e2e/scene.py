"""A club with one of everything, in which all that people can type is full of markup."""

import base64
import csv
import io
import re
import time
from datetime import date, timedelta
from urllib.parse import urlsplit

import providers
from club import SECRET, seed
from letters import bounce_of, code_in, link_in, reply_to
from mailservers import wait_until
from push_service import KEYS, shared_service
from referee import Referee
from web import fetch

# It ends an attribute in both ways, opens an element, starts a header, and tries each other
# notation that a text passes through. A name starts with it, and so reads as a formula too.
MARKUP = "=\"' zz=1><zz>&copy;{{me}}{n}%s\\,/?#\r\nZz: "
MARKUP_SHOWN = MARKUP.replace("\r\n", " ")
MEMBERS = "organiser", "player", "opponent", "other", "deputy"


def shown(word):
    return MARKUP_SHOWN + word


def address(role):
    return f"{role}-at-home@club.test"


def sheet_of(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def last_part(url):
    return urlsplit(url).path.rpartition("/")[2]


class Scene:
    """`things` fills the holes in route_table's rows."""

    def __init__(self, club):
        self.club, self.things, self.keys = club, {}, {}
        club.settings["club.name"] = shown("club")
        for role in MEMBERS:
            flags = ["--organiser"] * (role in ("organiser", "deputy"))
            flags += ["--language", "nl"] * (role == "opponent")
            club.add(MARKUP + role, *flags, email=address(role))
            self.things[role] = shown(role)
        self.things["pair"] = self.pair = [shown("player"), shown("opponent")]
        shared_service().allow_in(club)
        club.start()
        self.tokens = {role: club.token(shown(role)) for role in MEMBERS}
        self.browsers = {role: club.browser(shown(role)) for role in MEMBERS}
        self.add_game()
        self.add_other_games()
        self.add_contests()
        self.add_real_table()
        self.add_table_game()
        self.add_evenings()
        self.add_agenda()
        self.add_links()
        self.add_texts()
        self.add_front_page_and_announcement()
        self.add_mail_trouble()
        self.add_device()
        club.settle()

    def add_agenda(self):
        """The agenda, the ladder and the tournament are published."""
        item = {field: MARKUP + field for field in ("title", "place", "details")}
        item["starts"] = time.strftime("%Y-%m-%dT19:30", time.gmtime(time.time() + 9 * 86400))
        self.keep("item", self.api("organiser", "agenda", item | {"ask": True}, 201))
        off = self.keep("cancelled_item", self.api("organiser", "agenda", item, 201))
        self.api("organiser", f"agenda/{off['id']}/cancel", {})
        self.api("opponent", f"agenda/{self.things['item']}/coming", {})
        self.things["calendar_key"] = self.api("deputy", "agenda")["calendar"].split("/")[-2]
        for kind in "agenda", "ladder", "tournament":
            self.api("organiser", "desk/published", {"kind": kind, "id": self.things.get(kind)})

    def add_table_game(self):
        added = self.api("organiser", "other-games", {"name": MARKUP + "chess"}, 201)
        self.keep("other_game", added["games"][0])

    def add_device(self):
        """After the games and invitations, so that no push is being sent while routes are asked."""
        service = shared_service()
        [device] = self.api("player", "account/push", service.subscription("old"))["push"][
            "devices"
        ]
        self.things |= KEYS | {"push_keys": KEYS, "device": device["id"]}
        self.things["endpoint"] = service.subscription("new")["endpoint"]

    def api(self, role, path, body=None, expect=200):
        return self.club.api(shown(role), path, body, expect)

    def mail(self, role, **wanted):
        self.club.settle()
        return self.club.mails(to=shown(role), **wanted)[-1]

    def keep(self, name, thing, **mail):
        self.things[name] = thing["id"]
        if mail:
            self.keys[name] = re.search(
                r"key=([\w-]+)", link_in(self.mail("player", **mail), "key=")
            )[1]
        return thing

    def start(self, game, players, **options):
        return self.api(
            "organiser", "games", dict(game=game, players=players, options=options), 201
        )

    def add_game(self):
        """The only game with hands. The opponent has swapped a tile, and the player is on turn."""
        club = self.club
        game = club.play(self.start("qwirkle", self.pair, seed=seed(1)))
        assert game["on_turn"] == shown("opponent")
        path = f"games/{game['id']}"
        self.swapped = self.api("opponent", path)["hand"].split()[0]
        self.game = game = club.play(game, f"swap {self.swapped}")
        self.hands = {role: self.api(role, path)["hand"].split() for role in ("player", "opponent")}
        for role in self.hands:
            self.api(role, f"{path}/chat", {"text": f"{MARKUP}chat-of-{role}"})
            self.api(role, f"{path}/note", {"note": f"{MARKUP}note-of-{role}"})
        self.keep("game", game, game=game["id"])
        self.things.update(turn=game["turn"], move=club.legal(game)[0])

    def add_other_games(self):
        game = self.club.play(self.start("kwantum", self.pair, start="fixed"))
        self.api("opponent", f"games/{game['id']}/chat", {"text": f"{MARKUP}chat-of-opponent"})
        self.api("organiser", "desk/feedback", {"after": "kwantum", "question": MARKUP + "asked"})
        self.api("player", f"games/{game['id']}/resign", {})
        self.api("opponent", f"games/{game['id']}/feedback", {"answer": MARKUP + "answered"})
        self.keep("finished", game, game=game["id"])
        self.result_mail = self.mail("player", kind="result")
        # The first to read a finished game has its review made, which is then kept.
        review = f"games/{game['id']}/review"
        wait_until(lambda: self.api("player", review, expect=None).status == 200, "the review")
        self.things["result"] = self.club.query("SELECT id FROM result")[0][0]
        plan = {"game": "kwantum", "players": self.pair[::-1], "by_lot": False}
        match = self.api("opponent", "invitations", plan | {"games": 2}, 201)
        self.api("player", f"invitations/{match['id']}/accept", {})
        [(first, ended)] = self.club.query("SELECT max(id), contest_id FROM game")
        self.api("opponent", f"matches/{ended}/give-up", {})
        self.api("opponent", f"games/{first}/resign", {})
        self.things["ended_match"] = ended
        match = self.api("opponent", "invitations", plan | {"games": 2}, 201)
        self.api("player", f"invitations/{match['id']}/accept", {})
        [(first, self.things["match"])] = self.club.query("SELECT max(id), contest_id FROM game")
        self.keep("match_game", {"id": first}, game=first)
        self.add_advance_moves(first)
        self.api("opponent", f"games/{first}/agree", {})
        self.keep("invitation", self.api("opponent", "invitations", plan, 201), kind="invitation")
        self.api("opponent", "offers", {"game": "kwantum"}, 201)

    def add_advance_moves(self, game):
        """The player has left one line, and can add another."""
        lines = []
        with Referee(self.club.binary) as referee:
            for opening in self.api("opponent", f"games/{game}/legal")["moves"][:2]:
                referee.ask("new kwantum rules=2")
                referee.ask(f"play {opening}")
                lines.append([opening, referee.ask("moves").split(";")[0].strip()])
        self.api("player", f"games/{game}/plan", {"turn": 1, "lines": lines[:1]})
        self.things.update(
            line_text=";".join(lines[0]), new_line=lines[1], new_line_text=";".join(lines[1])
        )

    def add_contests(self):
        def create(what, name, **more):
            body = {"name": MARKUP + name, "game": "kwantum", **more}
            return self.keep(name, self.api("organiser", what, body, 201))["id"]

        ladder = create("ladders", "ladder")
        create("tournaments", "tournament", players=self.pair)
        tournament = create("tournaments", "open_tournament")
        for role in "opponent", "player":
            self.api(role, f"ladders/{ladder}/members", {})
            self.api(role, f"tournaments/{tournament}/enter", {})
        self.api("other", "leave", {"days": 2})
        booked = self.api("player", "leave", {"days": 1, "from": str(date.today() + timedelta(9))})
        self.keep("leave", booked["leave"][0])

    def add_real_table(self):
        plan = {"game": "qwirkle", "players": self.pair}
        self.keep("claim", self.api("opponent", "table-results", plan | {"scores": [7, 5]}, 201))
        sheet = self.keep("sheet", self.api("player", "score-sheets", plan, 201))
        tile = self.game["position"].partition("@")[0]
        self.api("player", f"score-sheets/{sheet['id']}/moves", {"turn": 1, "move": f"{tile}@0,0"})
        self.things["sheet_move"] = f"red-{tile.partition('-')[2]}@1,0"

    def add_evenings(self):
        for name in "unpaired_evening", "evening":
            body = {"name": MARKUP + name, "game": "kwantum", "format": "keizer"}
            evening = self.keep(name, self.api("organiser", "evenings", body, 201))
        evening = self.api("organiser", f"evenings/{evening['id']}/pair", {"present": self.pair})
        self.keep("board", evening["rounds"][0]["boards"][0])

    def join_link(self, email):
        self.club.api(None, "join", {"email": email})
        self.club.settle()
        return last_part(link_in(self.club.mails(kind="join-confirm")[-1], "/join/"))

    def add_links(self):
        club, things = self.club, self.things
        self.api("organiser", "desk/settings", {"joining": True})
        applying = {"name": MARKUP + "applicant", "note": MARKUP}
        club.api(None, f"join/{self.join_link(address('applicant'))}", applying)
        self.keep("applicant", self.api("organiser", "desk")["applicants"][0])
        self.join_link(address("writer"))
        club.reply(club.mails(kind="join-confirm")[-1], f"Eva de Wit\n{MARKUP_SHOWN}")
        things["join_link"] = self.join_link(address("newcomer"))
        things["sign_in_link"] = last_part(club.run("login", shown("deputy")).stdout.strip())
        things["code_address"] = address("deputy")
        club.browser().post("/sign-in", {"email": address("deputy")})
        things["sign_in_code"] = code_in(club.mail(to=shown("deputy"), kind="sign-in"))
        self.api("player", "account/address", {"email": address("player-moved")})
        club.settle()
        things["address_link"] = last_part(link_in(club.mail(kind="address-confirm"), "/address/"))
        self.turn_mail = self.mail("player", kind="turn", game=things["game"])
        things["unsubscribe_link"] = last_part(self.turn_mail["List-Unsubscribe"].strip("<> "))
        self.api("player", "account/tokens", {"label": MARKUP}, 201)
        self.keep("credential", self.api("player", "account")["account"]["tokens"][0])
        things["member"] = club.query("SELECT id FROM member WHERE name = ?", shown("player"))[0][0]

    def add_texts(self):
        later = date.today() + timedelta(20)
        members = sheet_of(["name", "email"], [MARKUP + "listed", address("listed")])
        results = sheet_of(
            ["date", "game", "player 1", "score 1", "player 2", "score 2"],
            ["2020-03-17", "qwirkle", MARKUP + "player", 200, MARKUP + "past", 100],
        )
        (self.club.path.parent / "results.csv").write_text(results.replace("2020", "2019"))
        self.club.run("import", self.club.path.parent / "results.csv")
        self.things["listed_result"] = self.club.query("SELECT result FROM import_result")[0][0]
        [(self.things["past"],)] = self.club.query("SELECT id FROM member WHERE standing = 'past'")
        enrolled = sheet_of(["name", "email"], [MARKUP + "enrolled", address("enrolled")])
        self.club.run("member import", "-", input=enrolled)
        [(self.things["member_import"],)] = self.club.query("SELECT import FROM import_member")
        self.things["past_name"] = shown("past")
        letter = bytes(reply_to(self.turn_mail, f"say {MARKUP}"))
        for way in "raw", "mailgun", "mailgun_mime", "postmark", "sendgrid":
            self.things[way] = getattr(providers, way)(letter)
        self.things["bounces"] = providers.events([{"event": "bounce", "reason": MARKUP}])
        self.things.update(
            text=MARKUP + "text",
            new_name=MARKUP + "new",
            stranger="stranger@club.test",
            later=str(later),
            later_moment=f"{later}T12:00:00Z",
            member_list=members,
            kept_list=base64.b64encode(members.encode()).decode(),
            kept_results=(
                base64.b64encode(b"<zz>.csv") + b" " + base64.b64encode(results.encode()) + b" "
            ).decode(),
            result_import=self.club.query("SELECT id FROM import WHERE subject = 'results'")[0][0],
            result_list=providers.File("<zz>.csv", "text/csv", results.encode()),
            erasure={"confirm": shown("player"), "games": "void", "reason": MARKUP},
            style="turnpost.css",
            version="1",
            kind="qwirkle",
            printed_kind="kwantum",
            lesson="first",
            lesson_move="blue-diamond@0,0 orange-diamond@1,0 yellow-diamond@2,0",
            letter=next((self.club.path / "mailbox" / "new").iterdir()).name,
        )

    def add_front_page_and_announcement(self):
        png = self.browsers["organiser"].get("/static/icon-192.png").body
        self.things["logo"] = providers.Post(path="", body=png, content_type="image/png")
        self.things["logo_file"] = providers.File("<zz>.png", "image/png", png)
        token = {"Authorization": f"Bearer {self.tokens['organiser']}"}
        assert fetch("POST", f"{self.club.url}/api/desk/logo", png, token).status == 200
        self.api("organiser", "desk/front-page", {"text": MARKUP + "about"})
        said = {"subject": MARKUP + "subject", "text": MARKUP + "announced"}
        self.keep("announcement", self.api("organiser", "desk/announcements", said, 201))

    def add_mail_trouble(self):
        """The other member's address bounces."""
        plan = {"game": "kwantum", "players": [shown("other"), shown("opponent")]}
        self.api("opponent", "invitations", plan, 201)
        self.club.deliver(bounce_of(self.mail("other", kind="invitation")).replace(b"<b>", b"<zz>"))
        desk = self.api("organiser", "desk/mail")
        self.keep("pause", desk["paused"][0])
        self.keep("failed_mail", desk["failures"][0])

    def cookie(self, role):
        return self.browsers[role].headers["Cookie"]

    def secrets(self):
        """What no answer and no log may hold, but for a link's own page."""
        stored = self.club.query(
            "SELECT token FROM mail UNION SELECT link_hash FROM mail"
            " UNION SELECT hash FROM credential UNION SELECT hash FROM application"
            " UNION SELECT seed FROM game WHERE ending IS NULL"
        )
        return [SECRET, *self.unstored_secrets(), *(text for (text,) in stored)]

    def unstored_secrets(self):
        links = [text for name, text in self.things.items() if name.endswith("_link")]
        sessions = [self.cookie(role).partition("=")[2] for role in MEMBERS]
        return [*self.tokens.values(), *sessions, *self.keys.values(), *links]
