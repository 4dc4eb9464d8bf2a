"""Members read a bot's level in their own language. Programs keep its released name."""

import pytest

from letters import text_of
from test_opponents import finished, my_turn, reviewed


def shown(page):
    assert page.status == 200, page.url
    return " ".join(page.soup.get_text(" ").split())


@pytest.mark.parametrize(
    "name, plain", [("ann", "Medium (computer)"), ("bob", "Gemiddeld (computer)")]
)
def test_pages_and_mails_show_the_level_and_the_api_keeps_the_name(club, name, plain):
    asked = {"game": "qwirkle", "players": [name, "greedy"], "games": 2}
    club.api(name, "invitations", asked, 201)
    game = my_turn(club, club.play(my_turn(club, {"id": 1}, name)), name)
    assert "greedy" in game["players"]
    browser = club.browser(name)
    mail = club.turn_mail(game)
    texts = {"mail": f"{mail['Subject']} {text_of(mail)}"}
    for path in "/", "/games/1", "/games/1/try", "/matches/1", "/invitations/1":
        texts[path] = shown(browser.get(path))
    club.api(name, "games/1/resign", {})
    finished(club, game)
    reviewed(club, game)
    for path in (
        "/games/1",
        "/games/1/replay?move=2",
        "/games/1/try?from=2&bot=greedy",
        "/archive",
        f"/archive?player={plain}",
        f"/members/{name}",
        "/members/greedy",
        f"/members/{plain}",
    ):
        texts[f"{path} at the end"] = shown(browser.get(path.replace(" ", "%20")))
    texts["result"] = text_of(club.mail(to=name, kind="result"))
    amiss = {
        where: text[max(text.find("greedy") - 60, 0) :][:120]
        for where, text in texts.items()
        if "greedy" in text or plain not in text
    }
    assert not amiss, amiss
    link = browser.get("/members/greedy").soup.select_one("a[href^='/invitations/new?with']")
    assert browser.get(link["href"]).soup.select_one("#guest-1 [selected]").text == plain


def test_a_bots_name_in_what_a_person_wrote_stays(club):
    game = club.new_game(["ann", "bob", "greedy"])
    club.api("ann", f"games/{game['id']}/chat", {"text": "greedy"}, None)
    assert "greedy" in shown(club.browser("bob").get(f"/games/{game['id']}"))


def test_master_is_asked_for_by_any_of_its_names_and_a_person_keeps_theirs(club):
    mail = club.turn_mail(club.new_game(["cas", "bob"], "kwantum"))
    for typed, level in {
        "play qwirkle with Master (computer)": "master",
        "speel qwirkle tegen computer meester": "master",
        "play qwirkle against the strongest computer": "master",
        "play qwirkle with computer strong": "strong",
        "play qwirkle with Makkelijk (computer)": "easy",
        "play qwirkle with the computer": "medium",
    }.items():
        club.reply(mail, typed)
        club.settle()
        answer = " ".join(
            text_of(
                [
                    it
                    for it in club.mails(to="cas")
                    if "Do you want" in text_of(it) or "has started:" in text_of(it)
                ][-1]
            ).split()
        )
        assert f"against {level.capitalize()} (computer)" in answer, typed
    club.add("master")
    game = my_turn(club, club.new_game(["Meester (computer)", "master"]), "master")
    assert game["players"] == ["master (bot)", "master"]
    players = club.browser("ann").get(f"/games/{game['id']}").soup.select("li a[href^='/members/']")
    assert [link.text for link in players] == ["Master (computer)", "master"]
