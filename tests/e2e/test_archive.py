"""Finding, replaying, exporting and importing finished games."""

import json

import pytest
from bs4 import BeautifulSoup

from club import Club, seed
from endings import WAYS, begun, played_out, resigned, voided


def found(club, query=""):
    return [result["id"] for result in club.api("ann", f"archive?{query}")["results"]]


def import_list(club, tmp_path, text, *flags, encoding="utf-8", expect=0):
    (tmp_path / "old.csv").write_text(text, encoding)
    return club.run("import", *flags, tmp_path / "old.csv", expect=expect)


def test_games_are_found_by_each_filter(club):
    ladder = club.api("ann", "ladders", {"name": "Winter", "game": "qwirkle"}, 201)["id"]
    for name in "cas", "dee":
        club.api(name, f"ladders/{ladder}/members", {})
    challenge = club.api("dee", f"ladders/{ladder}/challenges", {"defender": "cas"}, 201)
    body = {"name": "Cup", "game": "qwirkle", "players": ["bob", "cas"]}
    cup = club.api("ann", "tournaments", body, 201)
    one = resigned(club, club.new_game())["id"]
    two = resigned(club, club.new_game(["cas", "ann"], "kwantum", variant="domino"), "ann")["id"]
    three = resigned(club, club.new_game(["cas", "ann"], "kwantum"), "cas")["id"]
    four = resigned(club, challenge, "cas")["id"]
    five = resigned(club, {"id": cup["games"][0]})["id"]
    club.new_game()

    years = dict.fromkeys(result["ended"][:4] for result in club.api("ann", "archive")["results"])
    by_year = [game for year in years for game in found(club, f"year={year}")]
    assert found(club) == by_year == [five, four, three, two, one]
    for query, games in {
        "player=ANN": [three, two, one],
        "player=ann&opponent=cas": [three, two],
        "player=ann&result=won": [three, one],
        "player=ann&result=lost&game=kwantum": [two],
        "variant=unitfield": [three],
        f"ladder={ladder}": [four],
        f"tournament={cup['id']}": [five],
        "year=2001": [],
    }.items():
        assert found(club, query) == games, query
        links = club.browser("bob").get(f"/archive?{query}").soup.select("main .lines a")
        assert [link["href"] for link in links] == [f"/games/{game}/replay" for game in games]
    voided(club, {"id": one})
    assert (found(club, "player=ann&result=won"), found(club, "result=void")) == ([three], [one])
    for query in "result=won", "year=soon", "before=x", "result=nice":
        club.api("ann", f"archive?{query}", expect=400)


def test_pages_stay_the_same_while_games_end(club, tmp_path):
    lines = "".join(f"2024-03-17,qwirkle,ann,{score},bob,0\n" for score in range(2, 62))
    import_list(club, tmp_path, "date,game,player 1,score 1,player 2,score 2\n" + lines)
    scores, path = [], "archive?player=ann"
    while path:
        page = club.api("ann", path)
        scores += [result["scores"][0] for result in page["results"]]
        path = page["next"] and page["next"].removeprefix("/api/")
        resigned(club, club.new_game())
    assert scores == list(range(61, 1, -1))


def test_the_clubs_records_come_from_the_moves(club):
    game = played_out(club, club.new_game(seed=seed(5)))
    log = club.api("ann", f"games/{game['id']}/record")["log"]
    records = {row["record"]: row for row in club.api("ann", "archive/records")["records"]}
    best = records["archive.best_turn"]
    assert best["value"] == log[best["event"] - 1]["points"] == max(e["points"] for e in log)
    assert records["archive.highest_score"]["value"] == max(game["scores"])
    assert records["archive.highest_score"]["holder"] in game["winners"]
    assert records["archive.longest_game"]["value"] == len(log)

    browser, qwirkles = club.browser("cas"), {"ann": 0, "bob": 0}
    for number in range(1, len(log) + 1):
        page = browser.get(f"/games/{game['id']}/replay?move={number}").soup
        mover = page.select_one("#scores [aria-current]").text.split()[0]
        qwirkles[mover] += sum("Qwirkle" in step.text for step in page.select(".steps li"))
    assert records["qwirkle.most_feats"]["value"] == max(qwirkles.values()) > 0
    voided(club, game)
    assert club.api("ann", "archive/records")["records"] == []


def test_a_replay_opens_every_hand_once_the_game_is_over(club):
    game = begun(club, seed=seed(1))
    path = f"/games/{game['id']}/replay"
    club.api("ann", f"games/{game['id']}/chat", {"text": "between us"})
    assert club.browser("cas").get(path).status == 409
    resigned(club, game)

    browser = club.browser("cas")
    page = browser.get(f"{path}?move=0")
    hands = page.soup.select("#open-hands figure")
    for hand, dealt in zip(
        hands, club.api("ann", f"games/{game['id']}/record")["deal"], strict=True
    ):
        assert all(tile.replace("-", " ") in str(hand) for tile in dealt.split())
    assert "1 of 3" in browser.get(page.soup.select_one("#move-on")["href"]).text
    assert "bob resigned. ann won." in browser.get(path).text
    assert "between us" not in page.text and "between us" in club.browser("bob").get(path).text


def test_a_private_club_shows_nothing_and_a_public_one_no_address(club):
    game = resigned(club, begun(club))["id"]
    paths = ["/archive", "/api/archive", "/api/archive/records", "/members", "/members/ann"]
    paths += [f"/games/{game}{rest}" for rest in ["", "/replay", "/record.json"]]
    for answer in map(club.browser().get, paths):
        assert answer.status == 401 and b"bob" not in answer.body
    club.stop()
    club.settings["club.public"] = "true"
    club.start()
    for answer in map(club.browser().get, paths):
        assert answer.status == 200 and b"ann" in answer.body and b"club.test" not in answer.body


def records_in(folder):
    return sorted(path.read_text() for path in (folder / "records").iterdir())


def test_an_export_opens_from_a_folder_and_makes_the_same_archive_elsewhere(club, tmp_path):
    for _, way in WAYS:
        way(club)
    import_list(club, tmp_path, "date;game;white;black;result\n2019-05-01;qwirkle;=ann;Zoë;1-0\n")
    secret = begun(club, seed=seed(9))
    site = tmp_path / "site"
    club.run("export", site)
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        text = path.read_text()
        assert "club.test" not in text and seed(9) not in text and secret["seed_hash"] not in text
        for link in BeautifulSoup(text, "html.parser").select("a[href], link[href]"):
            assert (site / link["href"]).is_file(), (path.name, link["href"])
    assert len(records_in(site)) == len(list(site.glob("game-*.html"))) == len(WAYS)

    assert "Records added: 0. Results added: 0." in club.run("import", site).stdout
    with Club(club.binary, tmp_path / "other") as other:
        assert f"Records added: {len(WAYS)}. Results added: 1." in other.run("import", site).stdout
        assert "Records added: 0. Results added: 0." in other.run("import", site).stdout
        other.run("check")
        other.run("export", tmp_path / "again")
    assert records_in(tmp_path / "again") == records_in(site)
    assert (tmp_path / "again" / "results.csv").read_text() == (site / "results.csv").read_text()
    assert "other files" in club.run("export", tmp_path, expect=1).stderr


def test_one_tampered_record_keeps_all_out(club, tmp_path):
    record = club.api("ann", f"games/{resigned(club, begun(club))['id']}/record")
    (tmp_path / "a.json").write_text(json.dumps(record))
    (tmp_path / "b.json").write_text(json.dumps(record | {"scores": [0, 99]}))
    with Club(club.binary, tmp_path / "other") as other:
        complaint = other.run("import", tmp_path / "a.json", tmp_path / "b.json", expect=1).stderr
        assert "b.json: The final scores are wrong" in complaint
        assert other.query("SELECT id FROM game") == []


@pytest.mark.parametrize(
    "text, encoding",
    [
        (
            "Date,Game,Player 1,Score 1,Player 2,Score 2\n2024-03-17,qwirkle,Zoë,245,bob,230",
            "utf-8",
        ),
        (
            "Uitslagen\n\nSPELER 2;Punten 2;Speler 1;Punten 1;Datum;Spel\n;;;;;\n"
            "bob;230,0;Zoë;245;17-3-2024;Qwirkle\n",
            "cp1252",
        ),
        (
            "datum\tspel\tspeler\ttegenstander\tuitslag\r\n"
            "17 maart 2024\tqwirkle\tZoë\tBOB\t245 – 230",
            "utf-16",
        ),
    ],
)
def test_a_list_of_results_is_read_as_spreadsheets_save_it(club, tmp_path, text, encoding):
    assert "past members: Zoë" in import_list(club, tmp_path, text, encoding=encoding).stdout
    [result] = club.api("ann", "archive")["results"]
    assert (result["players"], result["scores"]) == (["Zoë", "bob"], [245, 230])
    assert (result["ended"], result["winners"]) == ("2024-03-17T12:00:00Z", ["Zoë"])
    assert round(club.api("ann", "members/bob")["ratings"]["qwirkle"]["rating"]) == 1338


def test_a_score_may_be_below_zero_as_at_a_table(club, tmp_path):
    text = "date,player 1,score 1,player 2,score 2\n2024-03-17,ann,-12,bob,3\n"
    import_list(club, tmp_path, text, "--game=qwirkle")
    (result,) = club.api("ann", "archive")["results"]
    assert (result["scores"], result["winners"]) == ([-12, 3], ["bob"])


def test_bad_lines_are_all_named_and_nothing_is_imported(club, tmp_path):
    header = "date,player 1,player 2,score 1,score 2\n"
    good = "2024-03-17,ann,bob,1,2\n" * 2 + "01/02/2024,ann,bob,3,4\n"
    bad = "2024-03-17,ann,,1,2\n2024-03-17,ann,bob,many,2\n2999-01-01,ann,bob,1,2\n"
    complaint = import_list(club, tmp_path, header + good + bad, "--game=qwirkle", expect=1).stderr
    reasons = ["is ambiguous", "player 2 is missing", "not a score", "in the future"]
    for number, (line, reason) in enumerate(
        zip(complaint.splitlines()[1:], reasons, strict=True), 4
    ):
        assert f"ine {number}" in line and reason in line
    assert "which game" in import_list(club, tmp_path, header + good, expect=1).stderr
    assert found(club) == []

    for _ in range(2):
        import_list(club, tmp_path, header + good, "--game=qwirkle", "--dates=dmy")
    days = [result["ended"][:10] for result in club.api("ann", "archive")["results"]]
    assert days == ["2024-03-17", "2024-03-17", "2024-02-01"]


def test_an_organiser_imports_and_downloads_results_in_a_browser(club):
    browser = club.browser("ann")
    token = browser.get("/desk/archive").soup.select_one("main [name=csrf]")["value"]

    def upload(text):
        parts = [f'name="csrf"\r\n\r\n{token}', f'name="file"; filename="old.csv"\r\n\r\n{text}']
        body = "".join(f"--cut\r\nContent-Disposition: form-data; {part}\r\n" for part in parts)
        kind = {"Content-Type": "multipart/form-data; boundary=cut"}
        return browser.request("POST", "/desk/archive", body + "--cut--\r\n", kind)

    header = "date,game,player 1,player 2,winner\n"
    assert "What comes first" in upload(header + "1/2/2024,kwantumspel,ann,bob,bob").text
    preview = upload(header + "2024-02-01,kwantumspel,ann,=bob,=bob")
    assert "One result was added" in browser.submit(preview, "/imports").text
    line = browser.get("/desk/archive/results.csv").body.decode().splitlines()[1]
    assert line.startswith("2024-02-01,kwantum,ann,") and ",=bob" not in line
