"""A member's whole life is filled with marked text. After their erasure, no mark is anywhere."""

import re
from urllib.parse import quote
import sqlite3
from contextlib import closing

import pytest

from letters import bounce_of, html_of, link_in, new_mail, text_of
from mailservers import wait_until
from push_service import shared_service
from route_table import ROWS
from walk import Tables

# Random tokens hold no 0 or 1, and hashes no q, so only our own texts match.
MARK = re.compile(r"(?i)q0q[a-z]*")
FIRST_NAME, NAME = "Q0qborn Q0qmaiden", "Q0qgiven Q0qfamily"
FIRST, SECOND, LAST, UNCONFIRMED = (f"q0q{word}@club.test" for word in "one two three four".split())

# Each table that refers to a member is here, or must hold no row of an erased one.
ROWS_THAT_STAY = {
    *"seat result_seat rating archive_feat".split(),  # games and results
    *"invitation guest game_match claim claim_seat score_sheet score_sheet_seat".split(),
    *"challenge ladder_step entrant pool_player board".split(),  # past contests
    *"journal decision".split(),  # what was done, without the reasons
    "former_name",  # fingerprints, so that an import doesn't bring a name back
    "import_member",  # which import added them
}


def last_mail(club, **wanted):
    club.settle()
    return club.mails(**wanted)[-1]


def ask_to_join(club, email, name=None, note=""):
    club.api(None, "join", {"email": email})
    secret = link_in(last_mail(club, kind="join-confirm"), "/join/").rpartition("/")[2]
    if name:
        club.api(None, f"join/{secret}", {"name": name, "note": note})


class Life:
    """The member joins, changes name and address, and takes part in everything."""

    def __init__(self, club):
        self.club = club
        club.stop()
        shared_service().allow_in(club)
        club.start()
        self.join()
        self.play()
        self.move_house()
        self.enter_contests()
        self.be_ruled_on()
        self.be_mentioned()
        club.settle()

    def join(self):
        club = self.club
        club.api("ann", "desk/settings", {"joining": True})
        ask_to_join(club, FIRST, FIRST_NAME, "q0qintroduction")
        ask_to_join(club, FIRST, FIRST_NAME, "q0qsecondrequest")
        ask_to_join(club, FIRST.replace("@", "+games@"))
        club.api("ann", "desk/applicants/1/approve", {})
        [(self.id,)] = club.query("SELECT id FROM member WHERE name = ?", FIRST_NAME)
        self.desk = f"desk/members/{self.id}"

    def play(self):
        club = self.club
        club.api("ann", "desk/feedback", {"after": "all"})
        self.over = club.new_game([FIRST_NAME, "cas"], "kwantum")
        path = f"games/{self.over['id']}"
        turn = last_mail(club, to=FIRST_NAME, game=self.over["id"])
        club.reply(turn, "say q0qmailedchat")
        club.reply(turn, "to the organisers: q0qmessage")
        club.reply(last_mail(club, to=FIRST_NAME, kind="question"), "yes")
        assert "q0qmessage" in text_of(last_mail(club, kind="message"))
        club.api(FIRST_NAME, f"{path}/chat", {"text": "q0qchat"})
        club.api(FIRST_NAME, f"{path}/note", {"note": "q0qnote"})
        club.api(FIRST_NAME, f"{path}/resign", {})
        club.api(FIRST_NAME, f"{path}/feedback", {"answer": "q0qanswer"})
        club.api(FIRST_NAME, "account/tokens", {"label": "q0qtoken"}, 201)
        club.api(FIRST_NAME, "account/mail", {"offers": True})
        club.api(FIRST_NAME, "account/push", shared_service().subscription("q0qdevice"))
        club.api(FIRST_NAME, "account/push/mail", {"mail_after": 0})
        club.api("cas", "invitations", {"game": "qwirkle", "players": ["cas", FIRST_NAME]}, 201)
        club.deliver(bounce_of(last_mail(club, to=FIRST_NAME, kind="invitation")))
        assert FIRST in str(club.api("ann", "desk/mail")["paused"])

    def move_house(self):
        club = self.club
        club.api("ann", self.desk, {"name": NAME, "email": SECOND})
        club.api(NAME, "account/address", {"email": LAST})
        link = link_in(last_mail(club, kind="address-confirm"), "/address/")
        club.api(NAME, f"account/address/{link.rpartition('/')[2]}", {})
        browser = club.browser(NAME)
        browser.submit(browser.get("/account"), "/account/address", email=UNCONFIRMED)
        club.deliver(new_mail(SECOND, "q0qfromoldaddress"))
        ask_to_join(club, LAST, NAME, "q0qthirdrequest")

    def enter_contests(self):
        club, pair = self.club, [NAME, "cas"]
        plan = {"game": "qwirkle", "players": pair}
        club.api("ann", "ladders", {"name": "Ladder", "game": "qwirkle"}, 201)
        for name in "cas", NAME, "dee":
            club.api(name, "ladders/1/members", {})
        self.running = club.api(NAME, "ladders/1/challenges", {"defender": "cas"}, 201)
        club.api("ann", "tournaments", plan | {"name": "Cup", "players": [*pair, "dee"]}, 201)
        match = club.api(NAME, "invitations", plan | {"games": 2}, 201)
        club.api("cas", f"invitations/{match['id']}/accept", {})
        club.api(NAME, "offers", {"game": "qwirkle"}, 201)
        club.api(NAME, "score-sheets", plan, 201)
        for scores in [9, 8], [7, 6]:
            club.api(NAME, "table-results", plan | {"scores": scores}, 201)
        club.api("cas", "table-results/1/confirm", {})
        listed = club.path.parent / "results.csv"
        header = "date,game,player 1,score 1,player 2,score 2"
        listed.write_text(f"{header}\n2020-03-17,qwirkle,{NAME},200,cas,100\n")
        club.run("import", listed)

    def be_ruled_on(self):
        def rule(path, word, **body):
            self.club.api("ann", path, body | {"reason": f"q0q{word}"})

        rule("time/leave", "operation", member=NAME, days=3)
        rule("time/extend", "allgames", member=NAME, time="1d")
        rule("time/extend", "onegame", game=self.running["id"], time="1d")
        rule(f"games/{self.over['id']}/void", "voided")
        for (result,) in self.club.query("SELECT id FROM result WHERE game IS NULL"):
            rule(f"desk/results/{result}/award", "awarded", winners=["cas"])
        rule("ladders/1/remove", "removed", member=NAME)

    def be_mentioned(self):
        club = self.club
        text = f"Ask {NAME}, once {FIRST_NAME.upper()}, at {FIRST}, {SECOND} or {UNCONFIRMED}."
        others = club.new_game(["cas", "dee"])
        for game in self.running, others:
            club.api("cas", f"games/{game['id']}/chat", {"text": text})
            club.api("cas", f"games/{game['id']}/note", {"note": text})
        club.reply(last_mail(club, to="dee", game=others["id"]), f"say {text}")
        club.api("cas", f"games/{self.over['id']}/feedback", {"answer": text})
        club.api("ann", "time/leave", {"member": "dee", "days": 1, "reason": f"Visits {NAME}"})
        ask_to_join(club, "friend@club.test", "A Friend", text)


def marks_in(texts):
    return {where: set(MARK.findall(text)) for where, text in texts.items() if MARK.search(text)}


def tables_of(club):
    return {name: str(rows) for name, rows in Tables(club).read().items()}


def files_of(club):
    return {path.name: path.read_text("latin-1") for path in club.path.glob("turnpost.db*")}


def pages_of(club):
    """Every GET route, with each small number in its path, as the organiser and the opponent."""
    paths = set()
    for row in (row for row in ROWS if row.method == "GET" and not row.path.endswith(".png")):
        for value in [*range(1, 9), quote("former member")]:
            paths.add(re.sub(r"{\w+}", str(value), row.path))
    pages = {}
    for name in "ann", "cas":
        browser = club.browser(name)
        for path in paths:
            is_api = path.startswith("/api/")
            answer = club.api(name, path[5:], expect=None) if is_api else browser.get(path)
            assert answer.status < 500, path
            pages[name, path] = answer.body.decode("latin-1")
    return pages


def exports_of(club, folder):
    club.run("export", folder / "site")
    club.run("backup", folder / "backup")
    files = [folder / "backup", *(path for path in (folder / "site").rglob("*") if path.is_file())]
    texts = {path.name: path.read_text("latin-1") for path in files}
    return texts | {"members": club.run("member export").stdout, "log": club.log()}


def tables_that_refer_to(club, member):
    keys = club.query(
        'SELECT s.name, k."from" FROM sqlite_schema s, pragma_foreign_key_list(s.name) k'
        " WHERE k.\"table\" = 'member'"
    )
    return {t for t, key in keys if club.query(f'SELECT 1 FROM {t} WHERE "{key}" = ?', member)}


@pytest.mark.parametrize("by", ["themselves", "an organiser"])
def test_no_mark_of_a_members_life_outlasts_their_erasure(club, tmp_path, by):
    life = Life(club)
    marked = "member earlier_detail credential application chat game_note feedback journal mail"
    assert {*marked.split(), "mail_pause", "inbound"} <= marks_in(tables_of(club)).keys()
    assert FIRST in str(club.api(NAME, "account/data")["earlier_details"])
    earlier = {mail["Message-ID"] for mail in club.mails()}

    if by == "themselves":
        club.api(NAME, "account/erase", {"confirm": NAME})
    else:
        erasure = {"confirm": NAME, "games": "void", "reason": f"{FIRST_NAME} asked"}
        club.api("ann", f"{life.desk}/erase", erasure)

    assert marks_in(tables_of(club)) == {}
    assert tables_that_refer_to(club, life.id) <= ROWS_THAT_STAY
    wait_until(lambda: not marks_in(files_of(club)), "the database's files to be swept")
    pages = pages_of(club)
    assert marks_in(pages) == {} and "former member" in pages["cas", "/games/1"]
    assert marks_in(exports_of(club, tmp_path)) == {}

    [friend] = club.api("ann", "desk")["applicants"]
    club.api("ann", f"desk/applicants/{friend['id']}/decline", {})
    club.api("cas", "account/access/revoke-others", {})  # mails the open turns again
    for typed in "games", "members", "ladder", "archive":
        club.reply(last_mail(club, to="cas"), typed)
    club.settle()
    later = [mail for mail in club.mails() if mail["Message-ID"] not in earlier]
    assert len(later) > 5
    whole = [f"{mail.items()} {text_of(mail)} {html_of(mail)}" for mail in later]
    assert marks_in(dict(enumerate(whole))) == {}


def test_what_has_become_another_members_stays(club):
    club.api("ann", "desk/settings", {"joining": True})
    club.api("ann", "desk/members/4", {"name": "Dee Bos", "email": "home@club.test"})
    club.api("ann", "desk/members/4", {"name": "Dee Mol", "email": "dee@new.test"})
    club.add("Dee Bos", email="home@club.test")
    ask_to_join(club, "home@club.test", "Kim Bos")
    game, text = club.new_game(["ann", "cas"]), "Dee Bos is at home@club.test"
    club.api("cas", f"games/{game['id']}/chat", {"text": text})
    club.api("ann", "time/leave", {"member": "cas", "days": 1, "reason": "A holiday"})
    club.api("Dee Mol", "account/erase", {"confirm": "Dee Mol"})
    assert club.query("SELECT text FROM chat") == [(text,)]
    assert [one["name"] for one in club.api("ann", "desk")["applicants"]] == ["Kim Bos"]
    assert "A holiday" in str(club.api("ann", "desk/journal"))


def test_copies_in_unused_parts_of_the_file_go_too(club):
    with closing(sqlite3.connect(club.path / "turnpost.db", timeout=30)) as db:
        db.executescript(
            "PRAGMA secure_delete = OFF;"
            f"INSERT INTO note VALUES ('left behind', '{NAME * 20_000}');"
            "DELETE FROM note WHERE name = 'left behind';"
        )
    assert marks_in(files_of(club)) and not marks_in(tables_of(club))
    club.api("dee", "account/erase", {"confirm": "dee"})
    wait_until(lambda: not marks_in(files_of(club)), "the database's file to be rewritten")
    club.run("check")
    assert club.play(club.new_game())["turn"] == 2
