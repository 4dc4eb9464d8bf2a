"""Names: which are refused, how they are found, and what organisers do with past members."""

from urllib.parse import quote

import pytest

from club import Club
from letters import text_of

HEAD = "date,game,player 1,score 1,player 2,score 2\n"
RESULTS = """2019-03-17,qwirkle,Renée de Wit,90,bob,80
2019-03-18,qwirkle,Rene de Wit,70,bob,99
2019-03-19,qwirkle,Jan Smit,50,Jan Mol,60
2019-03-20,qwirkle,Renée de Wit,120,Jan Mol,60
"""


def load(club, rows):
    path = club.path.with_name("results.csv")
    path.write_text(HEAD + rows)
    club.run("import", path)


@pytest.fixture
def old(club):
    club.add("Renée de Wit", email="renee@club.test")
    load(club, RESULTS)
    return club


def path_of(club, name):
    [(id,)] = club.query("SELECT id FROM member WHERE name = ?", name)
    return f"desk/past-members/{id}"


def test_a_name_that_looks_empty_or_like_another_is_refused(club):
    alike = ["ann\u200d", "ann\ufe0f", "a\u034fnn", "\u0430nn", "ann\u2800", "\uff41nn"]
    empty = ["\u3164", "\u2800", "\u200d", "\u0301", "\u115f \ufe0f"]
    for name in alike + empty:
        for path in "desk/members", "desk/members/3":
            answer = club.api("ann", path, {"name": name, "email": "x@club.test"}, None)
            wanted = "already a member" if name in alike else "show as empty"
            assert answer.status == 422 and wanted in answer.text, ascii(name)
    for name in "Änn", "Анна", "می\u200cخواهم", "👩\u200d🚀":
        club.api("ann", "desk/members", {"name": name, "email": "x@club.test"}, 201)


def test_a_name_is_found_by_its_first_word_without_accents_or_capitals(old):
    for typed in "renee", "RENEE DE WIT", "Renée", "renee d":
        assert len(old.api("ann", f"archive?player={quote(typed)}")["results"]) == 2
        assert old.api("ann", f"members/{quote(typed)}")["name"] == "Renée de Wit"
    assert old.new_game(["renee", "ann"])["players"] == ["Renée de Wit", "ann"]
    assert len(old.api("ann", "games?player=renee")["games"]) == 1
    old.add("Ann Smit", email="smit@club.test")
    assert old.api("ann", "members/ANN")["name"] == "ann"
    old.add("Renee Bos", email="bos@club.test")
    refused = old.api("ann", "games", {"game": "qwirkle", "players": ["renee", "ann"]}, None)
    assert refused.status == 422 and "Renee Bos or Renée de Wit" in refused.json["message"]


def test_the_archive_asks_which_one_and_shows_its_filters(old):
    cas = old.browser("cas")
    asked = cas.get("/archive?player=jan&year=2019&result=won&game=qwirkle")
    found = cas.get(asked.soup.find("a", string="Jan Mol")["href"])
    filters = [each.text.strip() for each in found.soup.select("#filters strong")]
    assert filters == ["Jan Mol", "The player won", "Qwirkle", "2019"]
    assert len(found.soup.select("main .lines li")) == 1
    assert not found.soup.select("a[href^='/desk/results']")
    wider = cas.get(found.soup.select_one("#filters a")["href"])
    assert len(wider.soup.select("main .lines li")) == 4


def test_the_archive_by_mail_finds_members_and_past_members(old):
    old.api("ann", "desk/members/3/welcome", {})
    mail = old.mail(to="cas", kind="welcome")
    for count, (typed, name) in enumerate([("renee", "Renée de Wit"), ("smit", "Jan Smit")], 1):
        old.reply(mail, f"archive {typed}")
        mail = old.mail(count, to="cas", kind="lookup")
        assert name in text_of(mail) and "Rene de Wit" not in text_of(mail)


def test_an_old_result_is_corrected_from_the_archive(old):
    ann = old.browser("ann")
    link = ann.get("/archive?player=smit").soup.select_one("a[href^='/desk/results']")["href"]
    ann.submit(ann.get(link), "/void", reason="never played")
    [result] = old.api("ann", "archive?player=smit")["results"]
    assert result["ending"] == "void" and link.endswith(f"/{result['result_id']}")


def test_a_replay_leads_only_an_organiser_to_its_correction(club):
    game = club.new_game()
    club.api("bob", f"games/{game['id']}/resign", {})
    for name, links in ("ann", 1), ("bob", 0):
        page = club.browser(name).get(f"/games/{game['id']}/replay")
        assert len(page.soup.select(f"a[href='/desk/games/{game['id']}']")) == links


def test_a_merge_gives_what_the_right_spelling_would_have_given(old, binary, tmp_path):
    ann = old.browser("ann")
    assert "resembles Renée de Wit" in ann.get("/desk/past-members").text
    page = ann.get("/" + path_of(old, "Rene de Wit"))
    assert "one player" in ann.submit(page, "/merge", into="Renée de Wit").text
    assert len(old.api("ann", "archive?player=renee&opponent=bob")["results"]) == 2
    old.run("check")
    load(old, RESULTS)
    with Club(binary, tmp_path / "right") as right:
        load(right, RESULTS.replace("Rene de", "Renée de"))
        ratings = "SELECT name, rating FROM rating JOIN member ON id = member ORDER BY ended, name"
        assert old.query(ratings) == right.query(ratings)


def test_a_past_member_with_a_corrected_result_is_merged(old):
    [result] = old.api("ann", "archive?player=smit")["results"]
    ruling = {"winners": ["smit"], "reason": "misread"}
    old.api("ann", f"desk/results/{result['result_id']}/award", ruling)
    old.api("ann", path_of(old, "Jan Smit") + "/merge", {"into": "cas"})
    assert old.api("ann", "archive?player=cas")["results"][0]["winners"] == ["cas"]
    old.run("check")


def test_two_who_played_each_other_are_not_merged(old):
    refused = old.api("ann", path_of(old, "Jan Smit") + "/merge", {"into": "Jan Mol"}, None)
    assert refused.status == 422 and "played each other" in refused.text


def test_a_past_member_is_renamed_and_erased(old):
    path = path_of(old, "Jan Smit")
    assert "merge the two" in old.api("ann", path, {"name": "BOB"}, None).text
    old.api("ann", path, {"name": "Jan Smid"})
    assert old.api("ann", "archive?player=smid")["results"][0]["players"][0] == "Jan Smid"
    old.api("ann", f"{path}/erase", {"confirm": "Jan"}, 422)
    old.api("ann", f"{path}/erase", {"confirm": "jan smid"})
    load(old, RESULTS)
    assert not old.query("SELECT 1 FROM member WHERE name LIKE '%Smi%' OR look LIKE '%smi%'")
    assert len(old.api("ann", "archive")["results"]) == 4
    old.api("ann", "desk/past-members/2/erase", {"confirm": "bob"}, 404)
