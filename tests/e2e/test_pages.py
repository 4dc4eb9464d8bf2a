"""Signing in, inviting and playing, as a browser without JavaScript does."""

from club import seed
from letters import link_in, text_of
from web import Browser


def test_a_mailed_link_signs_in_once_and_only_by_its_button(club):
    game, browser = club.new_game(), club.browser()
    asked = browser.get(f"/games/{game['id']}")
    assert asked.status == 401
    known = browser.submit(asked, "/sign-in", email="CAS@club.test")
    unknown = browser.submit(asked, "/sign-in", email="who@club.test")
    assert known.keyless.replace(b"CAS", b"who") == unknown.keyless

    link = link_in(club.mail(to="cas", kind="sign-in"), "/sign-in/")
    club.browser().get(link)  # a mail scanner
    button = browser.get(link)
    assert browser.submit(button, "/sign-in").url.endswith(f"/games/{game['id']}")
    assert club.browser().submit(button, "/sign-in").status == 403

    cookie = dict(browser.headers)
    browser.submit(browser.get("/account"), "/sign-out")
    assert Browser(club.url, cookie).get("/account").status == 401


def test_the_home_page_puts_the_games_that_wait_for_me_first(club):
    games = [club.new_game(["ann", "cas"], seed=seed(1)) for _ in range(2)]
    me = games[0]["on_turn"]
    club.play(games[0])
    links = [link["href"] for link in club.browser(me).get("/").soup.select("main a[href]")]
    mine, theirs = (links.index(f"/games/{game['id']}") for game in reversed(games))
    assert mine < theirs


def invite(club, *guests, **fields):
    browser = club.browser("ann")
    return browser.submit(browser.get("/invitations/new"), "/invitations", guest=guests, **fields)


def test_a_game_starts_when_all_have_accepted_by_link_or_reply(club):
    assert "Waiting for bob, cas and dee" in invite(club, "bob", "cas", "dee", seating=2).text
    assert club.reply(club.mail(to="bob", kind="invitation"), "Ja, graag!") == "accepted"
    assert club.reply(club.mail(to="cas", kind="invitation"), "Maybe") == "refused"
    assert club.reply(club.mail(to="cas", kind="refused"), "accept") == "accepted"
    browser = club.browser()
    page = browser.get(link_in(club.mail(to="dee", kind="invitation"), "/invitations/"))
    assert club.api("ann", "games")["games"] == []
    assert "has started" in browser.submit(page, "/accept").text
    [game] = club.api("ann", "games")["games"]
    assert game["players"] == ["bob", "ann", "cas", "dee"]
    club.turn_mail(game)


def test_one_no_calls_the_game_off(club):
    assert invite(club, "cas", "cas").status == 422
    invite(club, "cas", "dee")
    late = club.mail(to="dee", kind="invitation")
    assert club.reply(club.mail(to="cas", kind="invitation"), "No thanks") == "declined"
    assert "cas declined" in text_of(club.mail(to="ann", kind="called-off"))
    assert club.reply(late, "accept") == "late"
    assert club.api("ann", "games")["games"] == []
    assert club.browser("bob").get("/invitations/1").status == 404


def test_a_refusal_names_the_rule_and_keeps_what_was_typed(club):
    game = club.play(club.new_game(["ann", "cas"], seed=seed(1)))
    browser = club.browser(game["on_turn"])
    page = browser.submit(browser.get(f"/games/{game['id']}"), "/moves", move='1 m50 "')
    assert page.status == 422 and "M50" in page.soup.select_one("[role=alert]").text
    assert page.soup.select_one("input[name=move]")["value"] == '1 m50 "'

    page = browser.submit(page, "/moves", move="swap 1", preview="1")
    assert "Not played yet" in page.text and club.game(game)["turn"] == 2
    browser.submit(page, "/moves")
    assert club.game(game)["turn"] == 3
    assert club.game(game)["ending"] is None
    browser.submit(page, "/resign")
    assert club.game(game)["ending"] == "resigned"


def test_names_and_chat_stay_text_and_chat_stays_with_the_players(club):
    name = '<i>Zoë</i> "O\'Neil"'
    club.add(name, email="zoe@club.test")
    path = f"/games/{club.new_game([name, 'cas'])['id']}"
    browser = club.browser(name)
    browser.submit(browser.get(path), "/chat", text="<script>x</script> {{key}}")
    page = club.browser("cas").get(path)
    assert name in page.text and "<script>x</script> {{key}}" in page.text
    assert not page.soup.select("main i, main script")
    assert "{{key}}" not in club.browser("ann").get(path).text


def test_a_form_needs_its_token(club):
    game, browser = club.new_game(), club.browser("ann")
    page = browser.get(f"/games/{game['id']}")
    assert browser.submit(page, "/resign", csrf="wrong").status == 403
    assert browser.submit(page, "/resign", csrf=None).status == 403
    assert browser.post(f"/api/games/{game['id']}/resign", {}).status == 401
    assert club.game(game)["status"] == "playing"


def test_a_mails_link_opens_its_own_game_and_nothing_else(club):
    game, another = club.new_game(), club.new_game()
    key = link_in(club.turn_mail(game), "/games/").partition("?")[2]
    browser = club.browser()
    assert browser.get(f"/games/{game['id']}?{key}").status == 200
    for path in f"/games/{another['id']}?{key}", f"/account?{key}", f"/games/{game['id']}?{key}x":
        assert browser.get(path).status == 401


def test_pages_speak_the_members_language(club):
    path = f"/games/{club.new_game()['id']}"
    assert "Mijn partijen" in club.browser("bob").get(path).text
    assert "Aanmelden" in Browser(club.url, {"Accept-Language": "de, nl-BE;q=0.8"}).get("/").text
    assert "Hallo bob," in text_of(club.mail(to="bob"))


def test_only_a_public_club_shows_visitors_a_table(club):
    path = f"/games/{club.play(club.new_game())['id']}"
    assert club.browser().get(f"{path}/board.png").status == 401
    club.stop()
    club.settings["club.public"] = "true"
    club.start()
    assert club.browser().get(f"{path}/board.png").body.startswith(b"\x89PNG")
    assert club.browser().get(f"{path}/board.svg").headers["Content-Type"] == "image/svg+xml"
    assert not club.browser().get(path).soup.select("input[name=move]")
