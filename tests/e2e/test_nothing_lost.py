"""The game page keeps what was typed or built, and an offer to count can be called off."""

from selenium.webdriver.common.keys import Keys

from letters import text_of
from mailservers import wait_until
from positions import kwantum_after, move_with_effects, path_of, qwirkle_after
from test_board import CONFIRM, HAND, confirm, drafted, set_hidden, sit_down, tap
from test_game_page import follow


def write(phone, field, *keys):
    phone.run(
        "const it = document.getElementById(arguments[0]);"
        "it.closest('details')?.setAttribute('open', ''); it.focus()",
        field,
    )
    phone.press(*keys)
    phone.settle()


def click(phone, selector):
    phone.run("document.querySelector(arguments[0]).click()", selector)
    phone.settle()


def fields(phone, *names):
    return [phone.run("return document.getElementById(arguments[0]).value", it) for it in names]


def build_a_swap(phone):
    phone.run("scrollTo(0, 0)")
    tap(phone, "[data-draft=swap]")
    tap(phone, HAND)
    return drafted(phone)


def test_no_button_loses_the_other_fields_or_the_built_move(phone, club):
    game = qwirkle_after(club, 2)
    sit_down(phone, club, game)
    built = build_a_swap(phone)
    write(phone, "move", "1 M5")
    write(phone, "note", "Keep the star")
    for line in "Hello", "Again":
        write(phone, "text", line, Keys.ENTER)
        assert line in phone.text("#chat-lines")
        assert fields(phone, "move", "note", "text") == ["1 M5", "Keep the star", ""]
    write(phone, "text", "Half")
    click(phone, "#save-note")
    assert club.api(game["on_turn"], f"games/{game['id']}/note") == {"note": "Keep the star"}
    assert drafted(phone) == built
    click(phone, "#news a")
    click(phone, CONFIRM)  # Back to now
    assert drafted(phone) == built

    write(phone, "note", "!")
    note = fields(phone, "note")
    phone.run("scrollTo(0, 0)")
    confirm(phone)
    assert club.game(game)["turn"] == game["turn"] + 1
    assert fields(phone, "text", "note") == ["Half", *note] and "!" in note[0]
    phone.visit(club, club.game(game)["on_turn"], path_of(game))
    assert fields(phone, "move", "text", "note") == ["", "", ""]


def test_the_opponents_chat_leaves_a_typed_preview(phone, club):
    game = qwirkle_after(club, 2)
    other = next(name for name in game["players"] if name != game["on_turn"])
    sit_down(phone, club, game)
    write(phone, "move", "swap 1")
    click(phone, "[name=preview]")
    previewed = drafted(phone)
    club.api(other, f"games/{game['id']}/chat", {"text": "Well?"})
    set_hidden(phone, False)
    phone.wait_for("#new-chat", "Well?")
    assert previewed and drafted(phone) == previewed and fields(phone, "move") == ["swap 1"]


def test_confirm_and_send_without_a_connection_say_so_and_can_be_repeated(phone, club):
    game = qwirkle_after(club, 2)
    sit_down(phone, club, game)
    built = build_a_swap(phone)
    club.stop()
    write(phone, "text", "Anyone there?", Keys.ENTER)
    assert "can’t be reached" in phone.text("#chat")
    click(phone, CONFIRM)
    assert "can’t be reached" in phone.text("#say") and drafted(phone) == built
    club.start()
    phone.run("scrollTo(0, 0)")
    confirm(phone)
    assert club.game(game)["turn"] == game["turn"] + 1
    assert fields(phone, "text") == ["Anyone there?"]


def test_after_confirm_the_hand_is_one_tab_away(phone, club):
    next_game, game = qwirkle_after(club, 2), qwirkle_after(club, 2)
    sit_down(phone, club, game)
    build_a_swap(phone)
    confirm(phone)
    assert phone.text("h1").endswith(f"game {next_game['id']}")
    wait_until(lambda: phone.run("return document.activeElement.id") == "hands", "autofocus")
    phone.press(Keys.TAB)
    assert phone.focused() == phone.boxes(HAND)[0]["label"]


def built_on(page):
    return page.soup.select_one("#confirm [name=move]")["value"]


def test_without_javascript_a_built_move_outlasts_chat_notes_and_a_look_back(club):
    game = kwantum_after(club, 0, start="fixed")
    game = club.play(game, move_with_effects(club, game)[0])
    browser, move = club.browser(game["on_turn"]), club.legal(game)[0]
    for name in "draft", "move":
        page = browser.get(f"{path_of(game)}?{name}={move.replace(' ', '+')}")
        page = browser.submit(page, "/chat", text=f"With a {name}")
        page = browser.submit(page, "/chat", text=" ")
        assert page.status == 400
        page = browser.submit(page, "/note", note=name)
        page = follow(browser, follow(browser, page, "#news a"), "#step-on")
        assert built_on(follow(browser, page, "#board .primary")) == move


def test_without_javascript_the_table_stays_enlarged_between_taps(club):
    game = qwirkle_after(club, 2)
    browser = club.browser(game["on_turn"])
    for path in path_of(game), "/learn/qwirkle/first":
        page = follow(browser, follow(browser, browser.get(path), ".enlarge"), ".hands a")
        prompt = page.soup.select_one("#say").text
        assert page.soup.select("#board.large")
        page = follow(browser, page, ".enlarge")
        assert not page.soup.select("#board.large") and page.soup.select_one("#say").text == prompt


def test_after_a_move_against_a_bot_the_page_stays_for_its_answer(club):
    waiting = qwirkle_after(club, 1)
    me = waiting["on_turn"]
    game = club.new_game([me, "strong"])
    wait_until(lambda: club.game(game)["on_turn"] == me, "the bot's opening")
    browser = club.browser(me)
    page = browser.submit(browser.get(path_of(game)), "/moves", move=club.legal(club.game(game))[0])
    assert page.soup.h1.text == f"Qwirkle, game {game['id']}"


def test_chat_is_new_until_i_answer_and_all_of_it_can_be_read(club):
    game, browser = qwirkle_after(club, 2), club.browser("ann")
    for number in range(205):
        club.api("cas", f"games/{game['id']}/chat", {"text": f"line {number}"})
    page = browser.get(path_of(game))
    assert page.soup.select_one("#new-chat").text == "cas: line 204"
    assert len(follow(browser, page, "#chat-lines a").soup.select(".said")) == 205
    assert not club.browser("dee").get(path_of(game)).soup.select("#new-chat")
    assert not browser.submit(page, "/chat", text="Enough").soup.select("#new-chat")


def test_a_tile_on_a_far_square_is_refused_without_offering_swaps(club):
    game = qwirkle_after(club, 4)
    browser = club.browser(game["on_turn"])
    page = browser.submit(browser.get(path_of(game)), "/moves", move="1 A1")
    refusal = page.soup.select_one("#refusal").text
    assert "A1" in refusal and "swap" not in refusal.lower()


def test_an_offer_to_count_is_withdrawn_or_declined_on_the_page_and_by_a_program(club):
    game = kwantum_after(club, 2)
    path, ann, cas = f"games/{game['id']}", club.browser("ann"), club.browser("cas")
    page = ann.submit(ann.submit(ann.get(path_of(game)), "/agree"), "/play-on")
    assert not page.soup.select("#offer") and club.game(game)["offers"] == []
    assert "ann has withdrawn the offer" in text_of(club.mail(to="cas", kind="play-on"))

    club.api("ann", f"{path}/agree", {})
    club.api("dee", f"{path}/play-on", {}, 403)
    cas.submit(cas.get(path_of(game)), "/play-on")
    assert "cas has declined the offer" in text_of(club.mail(to="ann", kind="play-on"))
    assert club.api("cas", f"{path}/play-on", {})["offers"] == []
    assert club.api("cas", f"{path}/agree", {})["status"] == "playing"
    club.settle()
    assert len(club.mails(kind="play-on")) == 2


def test_an_offer_to_count_is_withdrawn_or_declined_by_mail(club):
    game = kwantum_after(club, 2)
    me, mail = game["on_turn"], club.turn_mail(game)
    for count, typed in enumerate(["no", "decline", "Play on", "doorspelen"], 1):
        club.api(me, f"games/{game['id']}/agree", {})
        assert club.reply(club.mail(count, kind="offer"), typed) == "answered"
        assert club.game(game)["offers"] == []
    assert club.reply(mail, "agree") == "agreed"
    assert club.reply(mail, "play on") == "answered"
    assert (club.game(game)["offers"], club.game(game)["status"]) == ([], "playing")
