"""The rules pages and the set to print, as a visitor of a private club gets them."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from web import Browser

GAMES = Path(__file__).resolve().parents[2] / "templates/games"
AUTHORS = {"qwirkle": "Susan McKinley Ross", "kwantum": "Rini Biemans"}
DISCLAIMERS = {"en": "We are not affiliated", "nl": "verbonden. De tekst"}


def visitor(club, language="en"):
    return Browser(club.url, {"Accept-Language": language})


def test_the_index_leads_to_the_rules_of_every_game(club):
    page = visitor(club).get("/rules")
    links = {link["href"] for link in page.soup.select("main a")}
    assert {f"/rules/{game}" for game in AUTHORS} <= links
    assert len(page.soup.select("figure")) == len(AUTHORS)
    assert visitor(club).get("/rules/chess").status == 404


@pytest.mark.parametrize("game", AUTHORS)
def test_a_rules_page_is_whole_and_light_in_both_languages(club, game):
    for language, disclaimer in DISCLAIMERS.items():
        page = visitor(club, language).get(f"/rules/{game}")
        assert page.status == 200 and len(page.body) < 150_000
        assert AUTHORS[game] in page.text and disclaimer in page.text
        assert not re.search(rf"\{{[\w.]+\}}|\b{game}\.[a-z]", page.text)
        ids = [element["id"] for element in page.soup.select("[id]")]
        assert len(ids) == len(set(ids))
        for reference in page.soup.select('main [href^="#"]'):
            assert page.soup.find(id=reference["href"][1:]).contents
        assert all(figure.select("use") for figure in page.soup.select("figure"))


@pytest.mark.parametrize("game", AUTHORS)
def test_a_rules_page_shows_each_of_its_figures_and_pins_the_points_that_it_quotes(game):
    figures = json.loads((GAMES / game / "figures.json").read_text())
    page = (GAMES / game / "rules.html").read_text()
    shown = re.findall(r"\{\{#figures\.([\w-]+)\}\}(.*?)\{\{/figures\.\1\}\}", page, re.DOTALL)
    assert {name for name, _ in shown} == set(figures)
    for name, text in shown:
        quoted = set(re.findall(r"(?<!\{)\{(points|scores)\b", text))
        assert quoted <= set(figures[name].get("expect", ())), name


def test_captions_quote_the_points_of_their_figures(club):
    assert "5 − 3 = 2 points" in visitor(club).get("/rules/kwantum").text
    assert "geel heeft 14 en paars 10" in visitor(club, "nl").get("/rules/kwantum").text
    assert "6 + 6 = 12" in visitor(club).get("/rules/qwirkle").text


def test_the_kwantumspel_s_page_has_the_forces_the_version_and_the_authors_site(club):
    for language, said in {
        "en": [
            "strong force",
            "Electromagnetism",
            "weak force",
            "Gravity",
            "entangled",
            "version 2",
        ],
        "nl": ["sterke kracht", "Elektromagnetisme", "zwakke kracht", "Zwaartekracht", "versie 2"],
    }.items():
        page = visitor(club, language).get("/rules/kwantum")
        assert [words for words in said if words not in page.text] == []
        assert page.soup.select('a[href="https://playingscience.com/"]')


def pdf_pages(answer):
    assert answer.headers["Content-Type"] == "application/pdf"
    done = subprocess.run(["pdftotext", "-", "-"], input=answer.body, capture_output=True)
    return done.stdout.decode().split("\f")[:-1]


def test_the_set_to_print_has_two_sides_in_the_colours_that_were_asked_for(club):
    link = visitor(club).get("/rules/kwantum").soup.select_one('a[href$=".pdf"]')["href"]
    front, back = pdf_pages(visitor(club).get(link))
    assert "26/31/42/53/64/15" in front + back and "Print on both sides" in front
    assert "sell sets and welcome feedback: playingscience.com" in front

    other = "".join(pdf_pages(visitor(club, "nl").get(link + "?set=62/13/24/35/46/51")))
    assert "Neutrale kleuren: 62/13/24/35/46/51" in other


def test_a_set_that_cannot_be_printed_is_refused_with_the_reason(club):
    refused = visitor(club).get("/rules/kwantum/set.pdf?set=77")
    assert refused.status == 422 and "“77” is not a set" in refused.text
    assert visitor(club).get("/rules/qwirkle/set.pdf").status == 404
