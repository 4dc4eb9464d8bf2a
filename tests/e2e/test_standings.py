"""What people see of a tournament's rounds: pages, API, mail, export, projector and paper."""

import base64

import pytest
from bs4 import BeautifulSoup

from browser import DESKTOP
from letters import text_of

SEVEN = ["ann", "bob", "cas", "dee", "eva", "fay", "gus"]
# The worked example of docs/members/formats.md: each board's winner, or None for a draw.
SWISS_WINNERS = [["ann", None, "fay"], ["fay", "gus", "cas"], [None, "ann", "bob"]]


def start(club, format, players=SEVEN, **more):
    for name in players[4:]:
        club.add(name)
    body = {"name": "Cup", "game": "qwirkle", "format": format, "players": players}
    return club.api("ann", "tournaments", body | more, 201)


def boards(club):
    return club.api("ann", "tournaments/1")["pairings"][0]["boards"]


def award(club, board, winner):
    winners = [winner] if winner else board["players"]
    club.api("ann", f"games/{board['game']}/award", {"winners": winners, "reason": "Agreed"})


def play_round(club, winners):
    for board, winner in zip(boards(club), winners, strict=True):
        award(club, board, winner)


def words(thing):
    return " ".join((thing if isinstance(thing, str) else thing.get_text(" ")).split())


def rows(soup, selector):
    return [words(row) for row in soup.select(selector)]


def test_every_swiss_tie_break_is_shown_as_a_sum(club, tmp_path):
    start(club, "swiss", rounds=3)
    assert "earns 1 point" in words(text_of(club.mail(to="gus", kind="tournament-bye")))
    for winners in SWISS_WINNERS:
        play_round(club, winners)

    cup = club.api("dee", "tournaments/1")
    assert [row["buchholz"] for row in cup["standings"]] == [5.5, 5.5, 4.5, 5, 4, 6, 4.5]
    for row, sum_ in zip(cup["standings"], cup["sums"], strict=True):
        assert sum(term["figure"] for term in sum_["terms"]) == row["buchholz"]
        assert sum(term["earned"] for term in sum_["terms"]) == row["tiebreak"]
    assert [round["byes"] for round in cup["pairings"]] == [["eva"], ["dee"], ["gus"]]

    page = club.browser("gus").get("/tournaments/1").soup
    assert rows(page, ".ranking [aria-current]") == ["2 gus 2.5 5.5 4.25 1"]
    assert rows(page, "details[open] .sum tr")[1:] == [
        "1 Bye (own points, capped) 1.5 1 × 1.5 = 1.5",
        "2 Beat bob 1.5 1 × 1.5 = 1.5",
        "3 Drew with fay 2.5 ½ × 2.5 = 1.25",
        "Total 5.5 4.25",
    ]
    club.reply(club.mail(to="gus", kind="tournament-end"), "standings")
    answer = words(text_of(club.mail(to="gus", kind="lookup")))
    assert "Your Buchholz is 5.5 and your SB is 4.25" in answer and "eva has a bye" in answer

    club.run("export", tmp_path / "site")
    assert "tournament-1.html" in (tmp_path / "site" / "index.html").read_text()
    kept = BeautifulSoup((tmp_path / "site" / "tournament-1.html").read_text(), "html.parser")
    assert rows(kept, ".ranking tbody tr") == rows(page, ".ranking tbody tr")
    assert all((tmp_path / "site" / link["href"]).exists() for link in kept.select("[href]"))


def test_a_keizer_score_is_shown_in_exact_fractions_and_a_latecomer_can_join(club):
    start(club, "keizer", ["ann", "bob", "cas"], rounds=3)
    assert "⅔ of your own value" in words(text_of(club.mail(to="cas", kind="tournament-bye")))
    page = club.browser("cas").get("/tournaments/1").soup
    assert rows(page, "details[open] .sum tr")[1:] == ["Own value 3", "1 Bye ⅔ × 3 2", "Total 5"]
    play_round(club, [None])
    started = club.mail(to="cas", kind="tournament-round")
    assert started["Subject"] == "Cup, round 2: you play ann"
    club.reply(started, "standings")
    answer = words(text_of(club.mail(to="cas", kind="lookup")))
    assert "Your score of 5 is your own value of 3" in answer and "2. cas" not in answer
    assert "bob: 9⅙" in answer  # 4, half of ann's 5, and ⅔ of 4 for the bye in round 2

    club.api("ann", "desk/published", {"kind": "tournament", "id": 1, "published": True})
    assert "9.17" in club.browser().get("/published/tournaments/1").text

    dee = club.browser("dee")
    page = dee.submit(dee.get("/tournaments/1"), "/enter").soup
    assert rows(page, ".ranking [aria-current]")[0].startswith("4 dee")


def test_a_knock_out_tells_of_a_replay_a_loss_and_a_correction(club):
    start(club, "knockout", SEVEN[:6])
    assert "straight to round 2" in words(text_of(club.mail(to="ann", kind="tournament-bye")))
    first, second = boards(club)
    award(club, first, None)
    assert club.mail(to="dee", kind="tournament-round")["Subject"] == "Cup: a replay against eva"
    replay = boards(club)[2]
    assert replay["replay"] and replay["players"] == ["eva", "dee"]
    award(club, replay, "eva")
    assert club.mail(to="dee", kind="tournament-out")["Subject"] == "You are out of Cup"
    award(club, replay, "dee")
    assert club.mail(2, to="dee", kind="tournament-out")["Subject"] == "You are back in Cup"
    assert club.mail(to="eva", kind="tournament-out")["Subject"] == "You are out of Cup"
    award(club, second, "fay")

    bracket = club.api("ann", "tournaments/1")["bracket"]
    assert [tie["players"] for tie in bracket[1]["ties"]] == [["ann", "dee"], ["bob", "fay"]]
    page = club.browser("dee").get("/tournaments/1").soup
    assert rows(page, ".bracket h3") == ["Quarter-finals", "Semi-finals", "Final"]
    assert rows(page, ".tie")[1] == "Seed 4 dee goes on ½ 1 Seed 5 eva ½ 0"
    club.settle()
    assert len(club.mails(kind="tournament-out")) == 4


def test_the_form_keeps_its_choices_and_ignores_those_that_it_hides(club):
    ann = club.browser("ann")
    choices = {"format": "swiss", "at_tables": "1", "double": "1"}
    refused = ann.submit(ann.get("/tournaments/new"), name="Cup", rounds="999", **choices)
    assert refused.status == 422 and "number of rounds" in refused.text
    assert "A Swiss tournament" in ann.submit(refused, rounds="4").text
    cup = club.api("ann", "tournaments/1")
    assert [cup[key] for key in ("format", "rounds", "at_tables", "double")] == [
        "swiss",
        4,
        True,
        False,
    ]


def test_the_projector_keeps_itself_up_to_date_and_says_when_it_cannot(club, phone):
    start(club, "swiss")
    phone.resize(DESKTOP)
    phone.visit(club, "ann", "/tournaments/1/projector")
    phone.assert_accessible()
    play_round(club, SWISS_WINNERS[0])
    phone.wait_for(".pairings h2", "Round 2")
    assert all(box["reachable"] for box in phone.boxes(".rows li"))
    assert phone.run("return parseFloat(document.documentElement.style.fontSize)") > 30
    phone.command("Network.clearBrowserCookies")
    phone.run("dispatchEvent(new Event('online'))")
    phone.wait_for("#stale:not([hidden])")
    assert phone.text(".pairings h2") == "Round 2"


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_a_tournament_fits_a_phone_and_one_sheet_of_paper(club, phone, format):
    start(club, format)
    phone.visit(club, "ann", "/tournaments/1")
    phone.assert_accessible()
    pdf = base64.b64decode(
        phone.command("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)["data"]
    )
    assert pdf.count(b"/Type /Page\n") == 1
    phone.command("Emulation.setEmulatedMedia", media="print")
    printed = phone.run("return document.body.innerText")
    phone.command("Emulation.setEmulatedMedia", media="")
    assert "gus has a bye" in printed or "Bracket" in printed
    assert "projector" not in printed and "For organisers" not in printed
