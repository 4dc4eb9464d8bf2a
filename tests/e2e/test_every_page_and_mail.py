"""Every kind of page and mail, in both languages: whole, accessible, and fit for a phone."""

import re

import pytest
from bs4 import BeautifulSoup

from club import Club
from letters import html_of, text_of
from test_board import hold_a_tile_that_fits
from tour import demo_of, kinds_in, live_through_everything, stops
from web import Browser, fetch

DEMO_PAGES = {"demo", "demo-mailbox", "demo-mail"}
# A hole as it was written, a phrase's bare code, or the gap that a missing value leaves.
UNFILLED = re.compile(r"[{}]|(?<![\w@./=-])[a-z]+\.[a-z]+_[a-z_]+\b|\w [.,](?!\S)|\( ?\)| \)|“”")
SETTINGS = re.compile(r"\b(club|mail|inbound|limits|backup|imap)\.[a-z_]+")
READ_PAGE = """
const sketch = document.querySelector("pre")?.innerText ?? "";
const text = document.title + document.body.innerText.replace(sketch, "");
return [document.querySelector("main").dataset.template, document.documentElement.lang, text];
"""


@pytest.fixture(scope="module", params=["en", "nl"])
def busy(request, binary, tmp_path_factory):
    with Club(binary, tmp_path_factory.mktemp("busy") / "club") as club:
        club.language = club.settings["club.language"] = request.param
        club.settings["club.public"] = "true"
        club.add_usual_members()
        club.start()
        live_through_everything(club, club.language)
        yield club


def holes_in(text):
    return [
        text[max(hole.start() - 30, 0) : hole.end() + 30]
        for hole in UNFILLED.finditer(text)
        if not SETTINGS.fullmatch(hole[0])
    ]


@pytest.mark.parametrize(
    "text", ["It is {name}’s turn", "ladder.too_high", "You beat .", "(game )"]
)
def test_an_unfilled_hole_is_recognised(text):
    assert holes_in(text)


def test_every_kind_of_mail_is_written_whole(busy):
    assert {mail["X-Turnpost-Kind"] for mail in busy.mails()} == kinds_in("mails")
    for mail in busy.mails():
        page = BeautifulSoup(html_of(mail), "html.parser")
        assert page.html["lang"] == busy.language and mail["Subject"], mail["X-Turnpost-Kind"]
        assert all(link["href"].startswith(busy.url) for link in page.select("a"))
        for sketch in page.select("pre"):
            sketch.decompose()
        assert not holes_in(f"{mail['Subject']}\n{page.body.get_text()}")
        assert "{" not in text_of(mail)


class Inspection:
    def __init__(self, phone, language):
        self.phone, self.language, self.seen, self.faults = phone, language, set(), []
        phone.command("Network.enable")
        phone.command("Network.setExtraHTTPHeaders", headers={"Accept-Language": language})

    def look(self):
        """At the open page, with all that is folded away in sight."""
        self.phone.unfold()
        template, language, text = self.phone.run(READ_PAGE)
        self.seen.add(template)
        faults = self.phone.obstacles() + holes_in(text)
        faults += [] if language == self.language else [f"it is in {language}"]
        self.faults += [f"{self.phone.driver.current_url}: {fault}" for fault in faults]

    def assert_all_well(self, folder, kinds):
        assert not self.faults, "\n".join(self.faults)
        assert not {f"{folder}/{kind}.html" for kind in kinds} - self.seen, "not visited"


def test_axe_finds_nothing_on_any_kind_of_page(busy, phone):
    inspection = Inspection(phone, busy.language)
    places = stops(busy)
    results = busy.path.with_name("previewed.csv")
    results.write_text("date,game,white,black,result,table\n17-3-2019,qwirkle,Bobb,cas,1-0,1\n")
    phone.visit(busy, "ann", "/desk/archive")
    phone.driver.find_element("id", "file").send_keys(str(results))
    phone.until_next_page(lambda: phone.run("file.form.submit()"))
    inspection.look()
    for name, addresses in places.items():
        phone.visit(busy, name, "/health")
        for address in addresses:
            phone.open(address)
            if phone.boxes(".play .hands a"):  # so that the table has its smallest targets
                hold_a_tile_that_fits(phone)
            inspection.look()
    phone.open("/sign-in")
    phone.until_next_page(lambda: phone.run("email.value = 'a@b.test'; email.form.submit()"))
    phone.tap_board(phone.boxes(".top button")[0])
    assert all(box["reachable"] for box in phone.boxes("#menu a"))
    inspection.look()
    inspection.assert_all_well("pages", kinds_in("pages") - DEMO_PAGES)


def test_axe_finds_nothing_on_the_exported_site(busy, phone, tmp_path):
    (busy.path / "turnpost.conf").write_text(f"[club]\nlanguage = {busy.language}\n")
    busy.run("export", tmp_path / "site")
    inspection = Inspection(phone, busy.language)
    for name in "index", "player-2-1", "game-1", "tournament-2":
        phone.driver.get((tmp_path / "site" / f"{name}.html").as_uri())
        inspection.look()
    inspection.assert_all_well("site", kinds_in("site") - {"page"})


def test_a_newcomer_moves_by_mail_in_the_demo_whose_pages_are_accessible(binary, phone):
    with demo_of(binary) as demo:
        browser = Browser(demo)
        home = browser.submit(browser.get("/"), "/demo", name="Ada")
        assert home.soup.select(".waiting a")
        mailbox = browser.get("/demo/mailbox")
        # The newest game is in its middle. One from the club's past may allow no swap.
        subjects = mailbox.soup.find_all(string=re.compile("Your turn in Qwirkle"))
        turn = max(subjects, key=lambda text: int(re.search(r"\d+", text)[0])).find_parent("a")
        after = browser.submit(browser.get(turn["href"]), "/demo/mailbox", text="swap 1")
        assert "Your move in Qwirkle" in after.text
        assert fetch("GET", f"{demo}/demo", headers={"Host": "rebound.test"}).status == 404
        for language in "en", "nl":
            inspection = Inspection(phone, language)
            for path in "/demo", "/demo/mailbox", turn["href"]:
                phone.driver.get(demo + path)
                inspection.look()
            inspection.assert_all_well("pages", DEMO_PAGES)


def test_a_visitor_chooses_a_language_and_a_member_keeps_their_own(club):
    visitor = Browser(club.url, {"Accept-Language": "en"})
    form = visitor.get("/rules").soup.select_one("footer form")
    choice = {field["name"]: field["value"] for field in form.select("[name]")}
    assert visitor.post(form["action"], choice).soup.h1.text == "Spelregels"
    assert "In English" in visitor.get("/learn").text
    assert visitor.post("/language", {"language": "fr"}).status == 422
    assert visitor.post("/language", choice | {"next": "//other.test"}).url == f"{club.url}/"

    cas = club.browser("cas")
    cas.headers["Cookie"] += "; " + visitor.headers["Cookie"]
    assert cas.get("/rules").soup.h1.text == "Rules" and not cas.get("/").soup.footer


def test_faults_of_one_theme_and_of_width_are_noticed(club, phone):
    phone.visit(club, path="/sign-in")
    phone.run("Object.assign(document.querySelector('h1').style, {color: '#222', width: '500px'})")
    contrast, width = phone.obstacles()
    assert contrast.startswith("dark: color-contrast") and "on a screen of 360" in width
