"""The new-game form's script on a phone."""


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
