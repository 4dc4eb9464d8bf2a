"""Credentials end, and the ways in tell a stranger nothing. See also test_every_route."""

import sqlite3
from contextlib import closing
from urllib.parse import urlencode

import pytest

from club import seed
from letters import link_in
from web import fetch

DAY = 24 * 60 * 60


class Credentials:
    """One of each kind, all of the member who is on turn."""

    def __init__(self, club):
        self.club, self.game = club, club.new_game(["cas", "dee"])
        self.name = self.game["on_turn"]
        self.mail = club.turn_mail(self.game)
        self.browser = club.browser(self.name)
        self.link = club.run("login", self.name).stdout.strip()
        assert self.that_work() == {"session", "token", "link", "key"}

    def that_work(self):
        answers = {
            "session": self.browser.get("/account"),
            "token": self.club.api(self.name, "account", expect=None),
            "link": fetch("GET", self.link),
            "key": fetch("GET", link_in(self.mail, "key=")),
        }
        return {kind for kind, answer in answers.items() if answer.status == 200}


def test_each_credential_expires_at_its_stated_age(club):
    credentials, age = Credentials(club), 0
    working = credentials.that_work()
    for kind, days in ("link", 1), ("key", 60), ("session", 400), ("token", 5 * 365):
        for moment, left in (days * DAY - 600, set(working)), (days * DAY + 1, working - {kind}):
            club.query("UPDATE credential SET expires = expires - ?", moment - age)
            club.query("UPDATE mail SET created = created - ?", moment - age)
            age, working = moment, credentials.that_work()
            assert working == left, kind


def test_a_member_can_end_every_credential_and_is_mailed_their_turn_again(club):
    credentials = Credentials(club)
    game, move = credentials.game, club.legal(credentials.game)[0]
    here = club.browser(credentials.name)
    assert here.submit(here.get("/account/access"), "revoke-others").status == 200
    assert credentials.that_work() == set()
    fresh = club.mail(2, to=credentials.name, kind="turn", game=game["id"])
    assert club.reply(credentials.mail, move) != "played"
    assert club.reply(fresh, move) == "played"


def test_signing_out_ends_the_session_and_not_just_its_cookie(club):
    browser = club.browser("bob")
    stolen = dict(browser.headers)
    token = browser.get("/account").soup.select_one("[name=csrf]")["value"]
    browser.post("/sign-out", {"csrf": token})
    assert fetch("GET", f"{club.url}/account", None, stolen).status == 401


@pytest.mark.parametrize("path", ["/sign-in", "/join"])
def test_a_members_address_is_answered_as_a_strangers_is(club, path):
    """Also when asked too often, and after a write to disk, whose time would tell."""
    club.api("ann", "desk/settings", {"joining": True})
    with closing(sqlite3.connect(club.path / "turnpost.db")) as db:

        def ask(email):
            club.settle()
            before = db.execute("PRAGMA data_version").fetchall()
            answer = club.browser().post(path, {"email": email})
            wrote = db.execute("PRAGMA data_version").fetchall() != before
            return answer.status, answer.keyless.replace(email.encode(), b""), wrote

        assert ask("bob@club.test") == ask("zoe@club.test")
        for _ in range(6):
            assert ask("bob@club.test")[:2] == ask("zoe@club.test")[:2]


def test_a_visitor_cannot_tell_what_exists_in_a_private_club(club):
    club.new_game()
    for there, missing in ("members/bob", "members/zoe"), ("games/1", "games/2"):
        for start in "/", "/api/":
            one, other = (fetch("GET", club.url + start + path) for path in (there, missing))
            assert one.status == other.status == 401
            page = one.keyless.replace(there.encode(), missing.encode())
            in_link = (path.replace("/", "%2F").encode() for path in (there, missing))
            assert page.replace(*in_link) == other.keyless


@pytest.mark.parametrize("options", [{"seed": seed(1)}, {"hands": "open"}])
def test_no_rated_game_can_be_set_up_with_known_hands(club, options):
    plan = {"game": "qwirkle", "options": options}
    players = {"players": ["ann", "bob"]}
    for path, more in {
        "invitations": players,
        "offers": {},
        "tournaments": {"name": "Cup"} | players,
    }.items():
        error = club.api("ann", path, plan | more, None).json["error"]
        assert error == ("plan.no_seed" if "seed" in options else "game.not_by_post"), path


def test_signing_in_never_leads_to_another_site(club):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for wanted in "//other.test", "/\\other.test", "https://other.test", "/\t/other.test":
        link = club.run("login", "bob").stdout.strip()
        answer = fetch("POST", link, urlencode({"next": wanted}), form)
        assert (answer.status, answer.headers["Location"]) == (303, "/")
