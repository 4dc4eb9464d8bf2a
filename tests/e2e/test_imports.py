"""Importing results: the preview, undoing, and knowing a line again."""

import json
import re

import pytest

from club import Club
from endings import begun, resigned
from letters import text_of
from test_formats import unpack
from web import form_values

HEADER = "date,game,player 1,player 2,result\n"
SEASON = HEADER + "".join(
    f"2024-03-{day},qwirkle,{line}\n"
    for day, line in [
        (17, "bob,Zoë Mol,245-230"),
        (17, "bob,Zoë Mol,245-230"),
        (18, "cas,bob,1-0"),
        (19, "Zoë Mol,cas,draw"),
    ]
)


def run_import(club, text, *flags, expect=0):
    path = club.path.parent / "old.csv"
    path.write_text(text)
    done = club.run("import", *flags, path, expect=expect)
    return done.stdout + done.stderr


def send(browser, path, parts):
    body = "".join(f"--cut\r\nContent-Disposition: form-data; {part}\r\n" for part in parts)
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    return browser.request("POST", path, (body + "--cut--\r\n").encode(), kind)


def upload(browser, *texts):
    token = browser.get("/desk/archive").soup.select_one("main [name=csrf]")["value"]
    parts = [f'name="csrf"\r\n\r\n{token}']
    parts += [f'name="file"; filename="old.csv"\r\n\r\n{text}' for text in texts]
    return send(browser, "/desk/archive", parts)


def archive(club):
    tables = "result result_seat rating archive_tag archive_feat game seat event imported_game"
    rows = {table: club.query(f"SELECT * FROM {table}") for table in tables.split()}
    return rows | {"names": club.query("SELECT name FROM member")}


def id_of(club, name):
    return club.query("SELECT id FROM member WHERE name = ?", name)[0][0]


def days(club):
    return sorted(result["ended"][:10] for result in club.api("ann", "archive")["results"])


def erase(club, name):
    body = {"confirm": name, "games": "void", "reason": "asked"}
    club.api("ann", f"desk/members/{id_of(club, name)}/erase", body)


def test_the_preview_shows_everything_and_stores_nothing(club):
    club.add("Renée Vos", email="new@club.test")
    run_import(club, HEADER + "2024-03-17,qwirkle,ann,bob,3-2\n")
    before, ann = archive(club), club.browser("ann")
    page = upload(
        ann,
        "datum;spel;wit;zwart;uitslag;Tafel\n17-3-2024;qwirkle;bob;ann;2-3;1\n"
        "1-2-2024;qwirkle;Renee Vos;<b>Piet;0-5;2\n1-2-2024;qwirkle;cas;vrij;1-0;\n",
    )
    for words in [
        "One result would be added",
        "One result is here already",
        "One line is a bye",
        "not read: Tafel",
        "with the day first",
        "Is this Renée Vos?",
        "1 February 2024",
        "Renee Vos 0 – <b>Piet 5 Winner",
    ]:
        assert words in page.text
    assert archive(club) == before and len(club.query("SELECT id FROM import")) == 1

    assert "One result was added" in ann.submit(page, "/imports").text
    assert days(club) == ["2024-02-01", "2024-03-17"]


def test_a_dry_run_stores_nothing(club):
    before = archive(club)
    said = run_import(club, SEASON, "--dry-run")
    assert "Nothing was stored" in said and "Results added: 4" in said
    assert archive(club) == before


def test_a_second_preview_of_one_list_adds_nothing_after_the_first(club):
    ann = club.browser("ann")
    first, second = upload(ann, SEASON), upload(ann, SEASON)
    ann.submit(first, "/imports")
    assert "Nothing was added" in ann.submit(second, "/imports").text
    assert len(days(club)) == 4


def test_an_undone_import_leaves_the_archive_as_it_was(club, tmp_path):
    with Club(club.binary, tmp_path / "other") as other:
        other.add_usual_members()
        other.start()
        record = other.api("ann", f"games/{resigned(other, begun(other))['id']}/record")
    resigned(club, begun(club))
    before, ann = archive(club), club.browser("ann")
    page = ann.submit(upload(ann, SEASON, json.dumps(record)), "/imports")
    assert "5 results were added" in page.text
    assert not set(before["rating"]) <= set(archive(club)["rating"])
    for (result,) in club.query("SELECT result FROM import_result ORDER BY 1 DESC LIMIT 2"):
        club.api("ann", f"desk/results/{result}/void", {"reason": "never played"})
    page = ann.get(page.url)
    assert "removed too: Zoë Mol" in page.text and "2 of its results have been" in page.text

    assert "Its 5 results are removed" in ann.submit(page, "/undo").text
    assert archive(club) == before
    club.run("check")
    assert "Undid import 1" in ann.get("/desk/journal").text
    assert "Undone" in ann.get("/desk/archive").text
    assert "undone before" in club.run("import", "--undo", "1", expect=1).stderr
    assert "Results added: 4" in run_import(club, SEASON)


def test_a_past_member_goes_with_the_last_import_that_names_them(club):
    assert "This is import 1" in run_import(club, SEASON)
    run_import(club, HEADER + "2023-01-20,qwirkle,ann,Zoë Mol,1-0\n")
    assert "4 results are removed" in club.run("import", "--undo", "1").stdout
    assert days(club) == ["2023-01-20"] and id_of(club, "Zoë Mol")
    club.run("import", "--undo", "2")
    assert club.query("SELECT id FROM member WHERE standing = 'past'") == []
    assert "no import" in club.run("import", "--undo", "3", expect=1).stderr


def rename(club):
    club.api("ann", f"desk/members/{id_of(club, 'bob')}", {"name": "Robert"})


def pass_the_name_on(club):
    rename(club)
    club.add("bob", email="another@club.test")


def award(club):
    club.api("ann", "desk/results/3/award", {"winners": ["bob"], "reason": "misheard"})


def void(club):
    club.api("ann", "desk/results/4/void", {"reason": "never played"})


def merge(club):
    club.api("ann", f"desk/past-members/{id_of(club, 'Zoë Mol')}/merge", {"into": "dee"})


def erase_both_kinds(club):
    erase(club, "bob")
    club.api("ann", f"desk/past-members/{id_of(club, 'Zoë Mol')}/erase", {"confirm": "Zoë Mol"})


CHANGES = [rename, award, void, merge, erase_both_kinds]


@pytest.mark.parametrize(
    "change, remembered",
    [(change, True) for change in [*CHANGES, pass_the_name_on]]
    + [(change, False) for change in CHANGES],
)
def test_a_line_is_known_again_whatever_happened(club, change, remembered):
    run_import(club, SEASON)
    if not remembered:  # as the first release left its imports
        club.query("DELETE FROM import_line")
    change(club)
    before = archive(club)
    said = run_import(club, SEASON)
    assert "Results added: 0. Skipped, since they were here already: 4." in said
    assert archive(club) == before
    assert "Results added: 1." in run_import(club, SEASON + SEASON.splitlines()[1])


def test_new_lines_under_an_erased_or_changed_name_do_not_bring_it_back(club):
    club.add("Quirijn Zwart", email="new@club.test")
    erased = id_of(club, "Quirijn Zwart")
    erase(club, "Quirijn Zwart")
    rename(club)
    said = run_import(club, HEADER + "2020-05-20,qwirkle,QUIRIJN ZWART,bob,9-8\n")
    assert "was erased" in said and "“bob” is now called Robert" in said
    assert club.query("SELECT member FROM result_seat ORDER BY seat") == [
        (erased,),
        (id_of(club, "Robert"),),
    ]
    for (table,) in club.query("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert "quirijn" not in str(club.query(f"SELECT * FROM {table}")).lower(), table


def test_a_bye_is_no_game_unless_a_member_has_that_name(club):
    byes = ["ann,BYE,1-0", "vrij,bob,", "cas,(Bye),100-0", "dee,,vrij", "ann,oneven,"]
    text = HEADER + "".join(f"2024-03-17,qwirkle,{line}\n" for line in byes)
    assert "5 lines are byes" in run_import(club, text)
    assert days(club) == [] == club.query("SELECT id FROM member WHERE standing = 'past'")

    three = "date,player 1,score 1,player 2,score 2,player 3,score 3\n20240317,ann,5,bye,0,bob,7"
    run_import(club, three, "--game=qwirkle")
    [result] = club.api("ann", "archive")["results"]
    assert (result["players"], result["scores"]) == (["ann", "bob"], [5, 7])
    club.add("Vrij")
    assert "Results added: 1" in run_import(club, HEADER + "2024-03-18,qwirkle,Vrij,bob,1-0")


def dated(*dates):
    return HEADER + "".join(f"{date},qwirkle,ann,bob,3-2\n" for date in dates)


def test_a_date_is_settled_by_its_column(club):
    assert "day first" in run_import(club, dated("1-2-2024", "17-3-2024"))
    assert "month first" in run_import(club, dated("3/17/23", "1/2/23"))
    assert days(club) == ["2023-01-02", "2023-03-17", "2024-02-01", "2024-03-17"]
    for other in ["2022-03-17"], ["17 maart 2022"], ["17-3-2022", "3-17-2022"]:
        assert "ambiguous" in run_import(club, dated("1-2-2022", *other), expect=1)


def test_the_desk_asks_what_a_list_leaves_open_and_keeps_the_file(club):
    ann = club.browser("ann")
    page = upload(ann, "date,white,black,result\n1/2/2024,ann,bob,1-0\n")
    assert "first in the date 1/2/2024" in page.text and "--" not in page.text
    page = ann.submit(page, "/preview", dates="mdy")
    assert "Which game" in page.text and "--" not in page.text
    ann.submit(ann.submit(page, "/preview", game="kwantum"), "/imports")
    assert days(club) == ["2024-01-02"]


def test_a_refusal_lists_the_first_problems_and_counts_the_rest(club):
    text = HEADER + "x\n" * 3000
    said = run_import(club, text, expect=1)
    assert "3000 rows" in said.replace(",", "") and len(re.findall(r"Line \d+", said)) == 50
    page = upload(club.browser("ann"), text)
    assert "And 2950 more rows" in page.text.replace(",", "") and len(page.body) < 20_000


def test_an_organiser_imports_and_undoes_on_a_phone(phone, club, tmp_path):
    club.add("Zoe Mol", email="new@club.test")
    lines = SEASON.replace("result", "result,table").replace("230\n", "230,1\n")
    (tmp_path / "old.csv").write_text(lines + "1-2-2024,qwirkle,ann,bob,1-0\n,,dee,bye,\n")
    phone.visit(club, "ann", "/desk/archive")
    phone.driver.find_element("id", "file").send_keys(str(tmp_path / "old.csv"))

    def press(action, then):
        button = phone.driver.find_element("css selector", f"form[action$='{action}'] button")
        phone.until_next_page(button.click)
        assert then in phone.text()
        phone.assert_accessible()

    press("/archive", "What comes first")
    phone.driver.find_element("id", "dates").send_keys("The day")
    press("/preview", "Is this Zoe Mol?")
    press("/imports", "5 results were added")
    press("/undo", "This import is undone")
    assert days(club) == []


def test_a_large_file_comes_back_whole_from_the_preview(club):
    ann = club.browser("ann")
    line = "2024-03-17,qwirkle,ann,bob,3-2," + "x" * 16_000 + "\n"
    page = upload(ann, HEADER.replace("result", "result,remarks") + line * 104)
    form = page.soup.select_one("form[action$=imports]")
    parts = [f'name="{name}"\r\n\r\n{value}' for name, value in form_values(form)]
    assert "104 results were" in send(ann, form["action"], parts).text


@pytest.mark.parametrize(
    "date, scores", [("2024-03-25", [230, 245]), ("2024-03-01", [245, 0]), ("2024-03-18", [7, 7])]
)
def test_an_amended_line_gives_what_the_right_line_would_have_given(club, date, scores):
    def state():
        ratings = "SELECT name, ended, was, rating FROM rating JOIN member ON id = member"
        shown = [club.api("ann", f"archive{query}")["results"] for query in ("", "?player=bob")]
        lines = [[(it["ended"], it["winners"]) for it in found] for found in shown]
        feats = "SELECT name, value, ended FROM archive_feat"
        return sorted(club.query(ratings)), lines, sorted(club.query(feats))

    right = SEASON.replace(
        "2024-03-17,qwirkle,bob,Zoë Mol,245-230",
        f"{date},qwirkle,bob,Zoë Mol,{scores[0]}-{scores[1]}",
        1,
    )
    run_import(club, SEASON)
    club.api("ann", "desk/results/1/amend", {"date": date, "scores": scores, "reason": "A typo"})
    mail = " ".join(text_of(club.mail(to="bob", kind="corrected")).split())
    assert "A typo" in mail and f"Jouw score daarin: {scores[0]}." in mail
    amended = state()
    for lines in SEASON, right:
        assert "Results added: 0." in run_import(club, lines)
    club.run("import", "--undo", "1")
    run_import(club, right)
    assert state() == amended
    club.run("check")


def test_the_form_for_a_date_and_scores_keeps_what_it_refuses(club):
    run_import(club, SEASON)
    ann, before = club.browser("ann"), archive(club)
    page = ann.get("/desk/results/3")
    assert page.soup.select_one("a.up")["href"] == "/archive"
    for typed, words in [
        ({"score": ["31", ""]}, "every player’s score"),
        ({"score": ["31", "10000"]}, "A score lies between"),
        ({"score": ["31", "2"], "date": "2999-01-01"}, "not in the future"),
    ]:
        refused = ann.submit(page, "/amend", reason="A typo", **typed)
        assert words in refused.text and refused.soup.select_one("#score-1")["value"] == "31"
        assert refused.soup.select_one("#amend-reason")["value"] == "A typo"
    assert archive(club) == before
    ann.submit(page, "/amend", reason="A typo", date="2024-04-18")
    assert days(club)[-1] == "2024-04-18"
    assert club.query("SELECT score, place FROM result_seat WHERE result = 3") == [
        (None, 1),
        (None, 2),
    ]
    resigned(club, begun(club))
    club.api("ann", "desk/results/5/amend", {"date": "2024-04-18", "reason": "No"}, 422)


def test_what_the_release_imported_is_known_again(folder):
    unpack(1, folder)
    folder.start()
    [(result,)] = folder.query("SELECT id FROM result WHERE origin = 'import'")
    old = HEADER + "2019-05-01,qwirkle,ann,Zoë,245-230\n"
    assert "Results added: 0." in run_import(folder, old, "--dry-run")
    mended = {"date": "2019-01-05", "scores": [245, 320], "reason": "A typo"}
    assert folder.api("ann", f"desk/results/{result}/amend", mended)["winners"] == ["Zoë"]
    assert "Results added: 0." in run_import(folder, old)
    assert "Results added: 1." in run_import(folder, old + "2019-05-02,qwirkle,ann,Zoë,1-0\n")
    folder.run("check")
