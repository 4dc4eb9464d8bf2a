"""Table results that are entered twice, who confirms them, and finding a score sheet."""

from letters import new_mail, text_of

ENTRY = {"game": "qwirkle", "players": ["cas", "dee"], "scores": [212, 180]}


def enter(browser, page=None, **more):
    page = page or browser.get("/results/new")
    return browser.submit(page, "/results/new", player=["cas", "dee"], score=[212, 180], **more)


def statuses(club):
    return [status for status, in club.query("SELECT status FROM claim ORDER BY id")]


def test_a_result_that_counts_is_not_entered_again_without_a_warning(club):
    cas, dee = club.browser("cas"), club.browser("dee")
    enter(cas)
    assert "so it counts" in enter(dee).text
    for browser in cas, dee:
        warned = enter(browser)
        assert warned.status == 409 and "counts already" in warned.text
        assert warned.soup.select("main a[href='/results/1']")
    assert statuses(club) == ["confirmed"]

    assert club.api("cas", "table-results", ENTRY, 201)["same_as"] == 1
    assert "already entered" in dee.get("/").text
    assert "already entered" in text_of(club.mail(2, to="dee", kind="table-result"))


def test_a_second_game_with_the_same_score_is_kept_while_the_first_waits(club):
    cas = club.browser("cas")
    enter(cas)
    warned = enter(cas)
    assert warned.status == 409 and "waits for confirmation" in warned.text
    assert enter(cas, warned, another_game="1").url.endswith("/results/2")
    assert club.api("cas", "table-results", ENTRY, 201)["id"] == 1
    assert [club.api("dee", "table-results", ENTRY, 201)["id"] for _ in range(2)] == [1, 2]
    assert statuses(club) == ["confirmed", "confirmed"]


def test_by_mail_one_is_asked_whether_it_is_a_second_game(club):
    club.api("cas", "table-results", ENTRY, 201)
    club.deliver(new_mail("cas@club.test", "result qwirkle cas 212 dee 180"))
    question = club.mail(to="cas", kind="question")
    assert "second game" in text_of(question)
    club.reply(question, "yes")
    assert statuses(club) == ["waiting", "waiting"]


def test_an_organiser_confirms_her_entry_only_if_she_did_not_play(club):
    own = club.api("ann", "table-results", ENTRY | {"players": ["ann", "dee"]}, 201)
    assert not own["can_confirm"]
    club.api("ann", "table-results/1/confirm", {}, 403)
    club.api("ann", "table-results", ENTRY, 201)
    assert club.api("ann", "table-results/2/confirm", {})["status"] == "confirmed"


def test_an_open_sheet_is_on_my_games_and_in_the_menu(club):
    club.api("cas", "score-sheets", {"game": "qwirkle", "players": ["cas", "dee"]}, 201)
    link = "main a[href='/score-sheets/1']"
    dee = club.browser("dee")
    home = dee.get("/")
    assert home.soup.select(link) and home.soup.select("#menu a[href='/score-sheets']")
    assert dee.get("/score-sheets").soup.select(link)
    assert not club.browser("ann").get("/").soup.select(link)
