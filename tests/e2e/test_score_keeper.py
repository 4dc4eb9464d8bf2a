"""Keeping the score of a game at a real table."""

import pytest

from club import seed
from referee import Referee
from test_lessons import scores, tap, type_move


@pytest.fixture
def phone(club):
    return club.browser("cas")


def start(phone, *players):
    return phone.submit(phone.get("/keeper/qwirkle"), "/keeper", player=list(players))


def enter(phone, page, typed):
    return phone.submit(type_move(phone, page, typed), "/moves")


def new_sheet(club, players=("ann", "bob"), expect=201, game="qwirkle", **options):
    body = {"game": game, "players": players} | ({"options": options} if options else {})
    return club.api("ann", "score-sheets", body, expect)


def post(club, sheet, what, expect=200, name="ann", **body):
    return club.api(name, f"score-sheets/{sheet['id']}/{what}", body, expect)


def test_turns_are_tapped_typed_passed_and_undone_and_outlive_the_phone_and_the_daemon(club, phone):
    page = start(phone, "dee", "cas", "bob", "")
    assert "Enter the turn of dee" in page.text
    page = phone.submit(tap(phone, page, "red circle", "M50", "red star", "N50"), "/moves")
    page = enter(phone, page, "blauwe cirkel M51, blauwe ster N51")
    page = phone.submit(tap(phone, page, "Pass"), "/moves")
    page = enter(phone, page, "red clover O50")
    assert scores(page) == [5, 6, 0]
    page = phone.submit(page, "/undo")
    assert scores(page) == [2, 6, 0] and "bob passed" in page.text

    club.crash_and_restart()
    other = club.browser("dee")
    page = other.get(other.get("/keeper/qwirkle").soup.select_one(".lines a")["href"])
    assert scores(page) == [2, 6, 0] and "Enter the turn of dee" in page.text

    saved = other.submit(page, "/save", went_out=1)
    result = club.api("dee", f"table-results/{saved.url.split('/')[-1]}")
    assert (result["players"], result["scores"]) == (["dee", "cas", "bob"], [8, 6, 0])
    assert not other.get("/keeper/qwirkle").soup.select(".lines a")
    assert not other.get(page.url).soup.select("main form")


def test_a_whole_game_gets_the_scores_that_it_would_have_had_by_post(club):
    with Referee(club.binary) as referee:
        referee.ask(f"new qwirkle seed={seed(788)}")
        sheet = new_sheet(club)
        while (seat := referee.ask("turn")) != "over":
            move = max(referee.ask("moves").split("; "), key=lambda text: text.count("@"))
            referee.ask(f"play {move}")
            entered, last = move if "@" in move else "pass", int(seat)
            sheet = post(club, sheet, "moves", turn=sheet["turn"], move=entered)
        assert referee.ask(f"hand {last}") == "" and sheet["position"] == referee.ask("position")
        saved = post(club, sheet, "save", turn=sheet["turn"], went_out=last)
        result = club.api("bob", f"table-results/{saved['result']}/confirm", {})
        assert result["scores"] == referee.scores() and result["status"] == "confirmed"


def test_a_tile_that_does_not_fit_is_explained(phone):
    page = enter(phone, start(phone, "cas", "dee"), "red circle M50")
    refused = type_move(phone, page, "blue star N50")
    assert "all one colour or all one shape" in refused.text and scores(refused) == [1, 0]


def test_a_double_tap_counts_once_and_a_stale_page_changes_nothing(club, phone):
    empty = start(phone, "cas", "dee")
    ready, crossed = (type_move(phone, empty, f"{colour} circle M50") for colour in ("red", "blue"))
    phone.submit(ready, "/moves")
    page = phone.submit(ready, "/moves")
    assert scores(page) == [1, 0]
    refused = phone.submit(crossed, "/moves")
    assert refused.status == 409 and "changed meanwhile" in refused.text

    page = enter(phone, page, "red star N50")
    phone.submit(page, "/undo")
    assert scores(phone.submit(page, "/undo")) == [1, 0]
    assert phone.submit(page, "/save", went_out=2).status == 409

    page = phone.get(page.url)
    assert "which of the players went out" in phone.submit(page, "/save").text
    assert phone.submit(page, "/save", went_out=3).status == 422
    assert len({phone.submit(page, "/save", went_out=0).url for _ in range(2)}) == 1
    assert club.query("SELECT score FROM claim_seat ORDER BY seat") == [(1,), (0,)]


def test_a_saved_sheet_is_closed_until_its_result_is_rejected(club):
    sheet = post(club, new_sheet(club), "moves", turn=1, move="red circle M50")
    saved = post(club, sheet, "save", turn=2, went_out=2)
    for what in "moves", "undo", "discard":
        assert post(club, sheet, what, 409, turn=2, move="pass")["error"] == "keeper.saved"
    club.api("bob", f"table-results/{saved['result']}/reject", {})
    assert club.api("bob", "score-sheets")["sheets"] == [sheet]
    again = post(club, sheet, "save", turn=2, went_out=1)
    assert club.api("bob", f"table-results/{again['result']}")["scores"] == [7, 0]


def test_a_sheet_is_only_for_those_at_its_table_and_can_be_thrown_away(club, phone):
    sheet = new_sheet(club)
    path = f"/score-sheets/{sheet['id']}"
    assert phone.get(path).status == 403 and club.browser().get(path).status == 401
    for what in "moves", "undo", "save", "discard":
        post(club, sheet, what, 403, "cas", turn=1, move="pass", went_out=0)
    assert post(club, sheet, "save", 422, turn=1, went_out=0)["error"] == "keeper.empty"

    assert not club.browser("bob").get(path).soup.select("#discarding")
    assert post(club, sheet, "discard", 403, "bob")["error"] == "keeper.not_the_keeper"
    player = club.browser("ann")
    assert player.submit(player.get(path), "/discard").url.endswith("/keeper/qwirkle")
    assert player.get(path).status == 404


def test_a_sheet_needs_a_known_game_and_two_to_four_different_members(club, phone):
    assert phone.get("/keeper/chess").status == 404
    new_sheet(club, expect=422, game="chess")
    assert new_sheet(club, expect=422, game="kwantum", variant="chess")["error"].startswith("opt")
    for players in ["ann"], ["ann", "nobody"], ["ann", "bob", "cas", "dee", "ann"]:
        new_sheet(club, players, 422)
    refused = start(phone, "dee", "dee")
    assert refused.status == 422
    assert [option.text for option in refused.soup.select("option[selected]")] == ["dee", "dee"]

    for _ in range(20):
        new_sheet(club)
    assert new_sheet(club, expect=422)["error"] == "keeper.too_many"


def confirmed(club, table_result):
    """The stored ending, whether it is rated, and each seat's score and place."""
    result = club.api("bob", f"table-results/{table_result}/confirm", {})["result"]
    return (
        *club.query(f"SELECT ending, unrated IS NULL FROM result WHERE id = {result}")[0],
        club.query(f"SELECT score, place FROM result_seat WHERE result = {result} ORDER BY seat"),
    )


def test_the_kwantumspel_is_played_on_one_phone_and_ended_by_resigning_or_agreeing(club, phone):
    for path in "/rules", "/rules/kwantum":
        assert phone.get(path).soup.select('main a[href="/keeper/kwantum"]')
    form = phone.get("/keeper/kwantum")
    page = phone.submit(form, "/keeper", player=["cas", "bob"], preset="fixed")
    path = f"score-sheets/{page.url.split('/')[-1]}"
    with Referee(club.binary) as referee:
        referee.ask("new kwantum start=fixed rules=2")
        referee.ask("play swap Y5 Y6")
        position, points = referee.ask("position"), referee.scores()
    preview = type_move(phone, page, "wissel G5 met G6")
    steps = [step.text for step in preview.soup.select("#board-aids .steps a")]
    phone.submit(preview, "/moves")

    club.crash_and_restart()
    page = phone.get(f"/{path}")
    assert page.soup.select_one(".news .told").text.startswith("cas ")
    links = page.soup.select("#to-copy a")
    assert steps and [link.text for link in links] == steps
    assert steps[-1] in phone.get(links[-1]["href"]).soup.select_one("#say").text
    sheet = club.api("cas", path)
    assert (sheet["position"], sheet["scores"], sheet["rules"]) == (position, points, 2)
    assert points[0] > points[1]

    assert phone.submit(page, "/save", resigned=3).status == 422
    saved = phone.submit(page, "/save", resigned=1)
    assert "cas resigned" in saved.text
    assert confirmed(club, saved.url.split("/")[-1]) == ("resigned", 1, list(zip(points, (2, 1))))

    sheet = new_sheet(club, game="kwantum", start="fixed")
    post(club, sheet, "moves", turn=1, move="swap Y5 Y6")
    agreed = post(club, sheet, "save", turn=2, went_out=0)["result"]
    assert confirmed(club, agreed) == ("agreed", 1, list(zip(points, (1, 2))))


def test_a_game_that_ends_by_itself_takes_no_more_moves_and_keeps_its_variant(club):
    sheet = new_sheet(club, game="kwantum", variant="domino")
    with Referee(club.binary) as referee:
        referee.ask("new kwantum variant=domino rules=2")
        while referee.ask("turn") != "over":
            move = referee.ask("moves").split("; ")[0]
            referee.ask(f"play {move}")
            sheet = post(club, sheet, "moves", turn=sheet["turn"], move=move)
        assert sheet["scores"] == referee.scores() and sheet["on_turn"] is None
    assert post(club, sheet, "moves", 409, turn=13, move="turn Y1")["error"] == "keeper.over"
    refused = post(club, sheet, "save", 422, turn=13, went_out=0, resigned=1)
    assert refused["error"] == "keeper.no_resigning"
    page = club.browser("ann").get(f"/score-sheets/{sheet['id']}")
    assert page.soup.select("#saving[open]") and not page.soup.select("#typing")
    assert post(club, sheet, "undo", turn=13)["on_turn"] == "bob"
    post(club, sheet, "moves", turn=12, move=move)
    saved = post(club, sheet, "save", turn=13, went_out=0)
    assert confirmed(club, saved["result"])[:2] == ("played", 0)
