"""The new-game form's script, and the pages for finding a game on a phone."""


def click(phone, selector):
    phone.driver.find_element("css selector", selector).click()


def test_the_form_follows_each_choice_without_a_button(club, phone):
    phone.visit(club, "ann", "/invitations/new?with=cas")
    assert not phone.boxes("[name=refresh]")
    click(phone, "#game-kwantum")
    phone.wait_for("#preset-fixed")
    click(phone, "#more-options summary")
    assert not phone.boxes("#option-frame")
    click(phone, "#preset-fixed")
    phone.wait_for("#more-options[open] #option-frame")
    assert phone.run("return document.activeElement.id") == "preset-fixed"
    phone.assert_accessible()
    phone.driver.find_element("id", "option-quiet").send_keys("0")
    phone.until_next_page(lambda: click(phone, "main .primary"))
    assert club.api("cas", "invitations/1")["options"] == {"start": "fixed", "quiet": "400"}


def test_the_pages_are_accessible_on_a_phone(club, phone):
    cup = {"name": "Cup", "game": "qwirkle", "double": True}
    club.api("ann", "tournaments", cup | {"players": ["ann", "bob", "cas", "dee"]}, 201)
    club.api("ann", "tournaments", cup, 201)
    club.api("bob", "games/2/resign", {})
    for offer in 1, 2:
        club.api("cas", "offers", {"game": "kwantum", "games": 2}, 201)
    club.api("ann", f"invitations/{offer}/accept", {})
    played = {"game": "qwirkle", "players": ["ann", "bob"], "scores": [1, 2]}
    club.api("bob", "table-results", played, 201)
    phone.visit(club, "ann")
    for path in "tournaments/1 tournaments/2 offers matches/1 results/new results/1".split():
        phone.open(path)
        phone.assert_accessible()
