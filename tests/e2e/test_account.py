"""A member's own settings, address, access, data and erasure."""

import json

from letters import link_in, text_of
from mailservers import wait_until
from web import Browser, fetch


def test_a_member_sets_name_language_and_time_zone(club):
    cas = club.browser("cas")
    chosen = {"language": "nl", "timezone": "Europe/Amsterdam"}
    refused = cas.submit(cas.get("/account"), "/account", name="ANN", **chosen)
    assert refused.status == 422 and refused.soup.select_one("#name")["value"] == "ANN"
    saved = cas.submit(refused, "/account", name="Cas <b>")
    assert "Tijdzone" in saved.text and "Cas <b>" in saved.text
    assert club.api("Cas <b>", "account")["account"]["timezone"] == "Europe/Amsterdam"
    cas.submit(saved, "/account", timezone="")
    account = club.api("Cas <b>", "account", {"language": "en"})["account"]
    assert (account["name"], account["language"], account["timezone"]) == ("Cas <b>", "en", None)
    club.api("Cas <b>", "account", {"timezone": "Mars/Olympus"}, 422)
    club.api("Cas <b>", "account", {"langauge": "nl"}, 400)


def test_a_new_address_is_confirmed_and_ends_the_old_replies_and_links(club):
    game = club.new_game(["cas", "dee"])
    name, old = game["on_turn"], club.turn_mail(game)
    browser, unused_link = club.browser(name), club.run("login", name).stdout.strip()
    browser.submit(browser.get("/account"), "/account/address", email="new@club.test")
    asking = club.mail(kind="address-confirm")
    assert asking["To"].addresses[0].addr_spec == "new@club.test"
    link = link_in(asking, "/account/address/")
    assert club.browser().get(link).status == 401 and club.browser("ann").get(link).status == 403
    button = browser.get(link)
    assert club.api(name, "account")["account"]["email"] == f"{name}@club.test"

    assert "new@club.test" in browser.submit(button, "/account/address").text
    assert club.mail(kind="address-changed")["To"].addresses[0].addr_spec == f"{name}@club.test"
    assert club.browser().get(link_in(old, "key=")).status == 401
    assert club.browser().get(unused_link).status == 403
    move = club.legal(game)[0]
    assert club.reply(old, move) != "played"
    fresh = club.mail(2, to=name, kind="turn")
    assert fresh["To"].addresses[0].addr_spec == "new@club.test"
    assert club.reply(fresh, move) == "played"


def test_sessions_and_tokens_are_made_seen_and_revoked(club):
    here, phone = club.browser("cas"), Browser(club.url, {"User-Agent": "(Android) Firefox/9"})
    phone.submit(phone.get(club.run("login", "cas").stdout.strip()), "/sign-in")
    page = here.submit(here.get("/account/access"), "/tokens", label="my script")
    bearer = {"Authorization": f"Bearer {page.soup.select_one('#token').text}"}
    account = fetch("GET", f"{club.url}/api/account", headers=bearer).json["account"]
    assert "Firefox · Android" in page.text and account["tokens"][0]["label"] == "my script"

    revoke = f"account/access/{account['sessions'][0]['id']}/revoke"
    club.api("dee", revoke, {})
    assert phone.get("/account").status == 200
    here.submit(page, revoke)
    assert phone.get("/account").status == 401
    assert here.submit(page, "revoke-others").status == 200
    assert fetch("GET", f"{club.url}/api/account", headers=bearer).status == 401


def test_my_data_holds_my_games_and_chat_but_nobodys_secrets(club):
    game = club.play(club.new_game(["cas", "dee"]))
    for name in "cas", "dee":
        club.api(name, f"games/{game['id']}/chat", {"text": f"words of {name}"})
    answer = club.browser("cas").get("/account/data")
    data, text = answer.json, answer.body.decode()
    assert "attachment" in answer.headers["Content-Disposition"]
    assert data["games"][0]["hand"] == club.game(game, "cas")["hand"]
    assert [line["text"] for line in data["chat"]] == ["words of cas"]
    stored = "SELECT seed FROM game UNION SELECT token FROM mail UNION SELECT hash FROM credential"
    secrets = [club.game(game, "dee")["hand"], "dee@", *(row[0] for row in club.query(stored))]
    assert not [secret for secret in secrets if secret in text]


def traces(club, *words):
    """The files in the club's database and Maildir that hold any of them, in any letter case."""
    files = list(club.path.glob("turnpost.db*"))
    found = [path.name for path in files for word in words if word in path.read_bytes().lower()]
    letters = (club.path / "mailbox").glob("*/*")
    return found + [path.name for path in letters if b"hidden@club.test" in read(path)]


def read(path):
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def test_an_erased_member_leaves_their_games_and_nothing_else(club):
    name = "Quirijn Zwaluw"
    club.add(name, email="hidden@club.test")
    over, running = (club.new_game([name, "cas"], "kwantum") for _ in range(2))
    for _ in range(2):
        assert club.reply(club.turn_mail(running), club.legal(running)[0]) == "played"
        running = club.game(running)
    club.api(name, f"games/{over['id']}/agree", {})
    club.api(name, f"games/{over['id']}/chat", {"text": "my secret recipe"})
    club.api("cas", f"games/{over['id']}/chat", {"text": "Well played, quirijn zwaluw!"})
    club.api("cas", f"games/{over['id']}/agree", {})
    browser = club.browser(name)
    browser.submit(browser.get("/account"), "/account/address", email="hidden@other.test")
    club.settle()
    words = b"quirijn", b"zwaluw", b"hidden@", b"secret recipe"
    assert traces(club, *words)

    page = browser.get("/account/erase")
    assert browser.submit(page, "/erase", confirm="Quirijn").status == 422
    assert browser.submit(page, "/erase", confirm=name).url.endswith("/goodbye")
    wait_until(lambda: not traces(club, *words), "the last traces to go")
    assert club.game(over)["players"] == ["former member", "cas"]
    assert club.game(running)["winners"] == ["cas"]
    assert "Well played, former member!" in club.browser("cas").get(f"/games/{over['id']}").text
    assert browser.get("/account").status == 401
    club.api(name, "account", expect=401)
    club.run("login", "former member", expect=1)
    club.api("ann", "games", {"game": "qwirkle", "players": ["cas", "former member"]}, 422)
    assert "former member" not in club.browser("cas").get("/invitations/new").text
    assert "former" not in json.dumps(club.api("ann", "desk/members"))
    assert "former member" in text_of(club.mail(to="cas", kind="result", game=running["id"]))
