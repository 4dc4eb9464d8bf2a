"""Pages that lead on: a rematch after a match, coming back after signing in, and warnings."""

from datetime import date

import pytest
from letters import link_in, text_of


def sign_in(club, browser, page, name):
    count = len(club.mails(kind="sign-in")) + 1
    browser.submit(page, "/sign-in", email=f"{name}@club.test")
    link = link_in(club.mail(count, kind="sign-in"), "/sign-in/")
    return browser.submit(browser.get(link), "/sign-in")


def test_a_match_is_played_again_from_its_page_and_its_mail(club):
    plan = {"game": "kwantum", "players": ["cas", "dee"], "by_lot": False}
    club.api("cas", "invitations", plan | {"games": 2, "scoring": "points"}, 201)
    club.api("dee", "invitations/1/accept", {})
    assert club.api("cas", "matches/1/rematch", {}, 422)["error"] == "match.not_over"
    for game in 1, 2:
        club.api("dee", f"games/{game}/resign", {})
    club.api("ann", "matches/1/rematch", {}, 403)
    assert not club.browser("ann").get("/matches/1").soup.select("[action$=rematch]")

    cas = club.browser("cas")
    assert cas.get("/games/2").soup.select("a.button[href='/matches/1']")
    assert "rematch of the match" in cas.submit(cas.get("/matches/1"), "/rematch").text
    club.reply(club.mail(to="dee", kind="match-over"), "rematch")
    question = club.mail(to="dee", kind="question")
    assert "this match" in text_of(question)
    club.reply(question, "yes")
    again = club.api("cas", "matches/2")
    assert (again["players"], again["length"], again["scoring"]) == (["dee", "cas"], 2, "points")
    club.api("dee", "games/3/resign", {})
    assert club.api("cas", "matches/1/rematch", {})["id"] == 2


@pytest.mark.parametrize(
    "path", ["/games/1?move=0", "/archive?player=Ren%C3%A9e%20%26%2B&year=2024"]
)
def test_signing_in_returns_to_the_exact_address(club, path):
    club.new_game()
    browser = club.browser()
    page = browser.get(path + "&key=stale")
    assert page.soup.select_one("[action='/language'] [name=next]")["value"] == path
    assert sign_in(club, browser, page, "cas").url == club.url + path


def test_the_menus_link_to_sign_in_returns_too(club):
    browser = club.browser()
    link = browser.get("/rules/qwirkle?a=1").soup.select_one("#menu a[href^='/sign-in']")["href"]
    assert sign_in(club, browser, browser.get(link), "cas").url.endswith("/rules/qwirkle?a=1")


@pytest.mark.parametrize("signed_in", [None, "dee"])
def test_a_new_address_is_confirmed_in_another_browser(club, signed_in):
    club.api("cas", "account/address", {"email": "new@club.test"})
    browser = club.browser(signed_in)
    page = browser.get(link_in(club.mail(kind="address-confirm"), "/account/address/"))
    if signed_in:
        page = browser.get(page.soup.select_one("main a[href^='/sign-in']")["href"])
    else:
        assert "sign in with your old one" in page.text
    browser.submit(sign_in(club, browser, page, "cas"), "/account/address")
    assert club.query("SELECT email FROM member WHERE name = 'cas'") == [("new@club.test",)]


def test_the_desk_warns_of_an_applicant_with_a_members_address(club):
    club.api("ann", "desk/settings", {"joining": True})
    stranger = club.browser()
    stranger.submit(stranger.get("/join"), "/join", email="CAS@club.test")
    link = link_in(club.mail(kind="join-confirm"), "/join/")
    stranger.submit(stranger.get(link), "/join/", name="Casper")
    assert "already the address of cas" in club.browser("ann").get("/desk").text


def test_next_years_leave_is_shown(club):
    leave = club.api("cas", "leave", {"days": 3, "from": f"{date.today().year + 1}-01-10"})
    left = leave["days_a_year"] - 3
    assert f"Next year you have {left} days left" in club.browser("cas").get("/account/leave").text
