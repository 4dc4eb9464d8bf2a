"""Member lists in and out, by command, page and API."""

import csv
import io
import subprocess
import sys

import pytest

from letters import link_in
from web import fetch

PEOPLE = [["Piet Jansen", "thuis@club.test"], ["Zoë van der Berg", "thuis@club.test"]]
SPLIT = """Ledenlijst 2026;;;;
;;;;
Nr;ACHTERNAAM;Tussenvoegsel;Voornaam;E-mailadres
1;Berg;van der;Zoë;thuis@club.test
;;;;
2;Jansen;;Piet;thuis@club.test
"""
FORMS = {
    "windows-1252": SPLIT.replace("\n", "\r\n").encode("cp1252"),
    "utf-16 with tabs": SPLIT.replace(";", "\t").encode("utf-16"),
    "bom and sep": ("sep=;\n" + SPLIT).encode("utf-8-sig"),
    "naam is the surname": "Naam,Voornaam,Mail\nvan der Berg,Zoë,thuis@club.test\n"
    "Piet Jansen,Piet,thuis@club.test",
    "dressed addresses": "email,name\nZoë van der Berg <thuis@club.test>,\n"
    "mailto:thuis@club.test,Piet Jansen",
    "no header": "thuis@club.test\tZoë van der Berg\nPiet Jansen\tthuis@club.test",
    "a mail's recipients": "Zoë van der Berg <thuis@club.test>; Piet Jansen <thuis@club.test>;",
}


def load(club, data, *flags, expect=0):
    path = club.path.with_name("list.csv")
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return club.run("member import", path, *flags, expect=expect)


def exported(club):
    return list(csv.reader(io.StringIO(club.run("member export").stdout)))


@pytest.mark.parametrize("form", FORMS)
def test_a_list_is_read_however_it_was_saved_and_again_is_harmless(folder, form):
    assert "2 new, 0 known" in load(folder, FORMS[form]).stdout
    assert "0 new, 2 known" in load(folder, FORMS[form]).stdout
    assert [row[:2] for row in exported(folder)] == [["name", "email"], *PEOPLE]


def test_all_bad_rows_are_named_by_line_and_nothing_is_imported(folder):
    folder.add("Ann")
    rows = [
        "name,email,language",
        "Bob,bob@club.test",
        "",
        "Cas,cas at club",
        ",dee@club.test",
        "BOB,other@club.test",
        "ann,new@club.test",
        "Eva,eva@club.test,Frisian",
        "Fay,fay@",
    ]
    lines = load(folder, "\n".join(rows), expect=1).stderr.splitlines()[1:]
    assert [line.split(":")[0].strip() for line in lines] == [f"Line {n}" for n in range(4, 10)]
    assert "also on line 2" in lines[2] and "Ann@club.test" in lines[3]
    assert len(exported(folder)) == 2


def test_a_curly_apostrophe_makes_no_second_member(folder):
    folder.add("Ann O'Neill", email="ann@club.test")
    assert "0 new, 1 known" in load(folder, "name,email\nAnn O’Neill,ann@club.test.").stdout


def test_a_workbook_is_told_how_to_become_csv(folder):
    assert "Save As" in load(folder, b"PK\x03\x04\x14\0\0", expect=1).stderr


def test_an_export_holds_no_formula_and_reads_back_as_it_was(folder):
    folder.add('=HYPERLINK("x")', "--organiser", email="+a@club.test")
    folder.add("Smit, Ann", "--language", "nl", email="b@club.test")
    before, text = exported(folder), folder.run("member export").stdout
    assert not [cell for row in before for cell in row if cell.startswith(tuple("=+-@"))]
    folder.path = folder.path.with_name("another")
    load(folder, text)
    assert [row[:5] for row in exported(folder)] == [row[:5] for row in before]


def upload(browser, data):
    csrf = browser.get("/desk/members/import").soup.select_one("[name=csrf]")["value"]
    part = b'--edge\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
    body = part % (b"csrf", b"", csrf.encode()) + part % (b"file", b'; filename="a.csv"', data)
    kind = {"Content-Type": "multipart/form-data; boundary=edge"}
    return browser.request("POST", "/desk/members/import", body + b"--edge--\r\n", kind)


def test_the_upload_page_shows_who_would_be_added_before_it_commits(club):
    ann = club.browser("ann")
    refused = upload(ann, b"name,email\n<b>Eva</b>,nope\nFay,fay@\n")
    assert refused.status == 422 and "Line 2" in refused.text and "Line 3" in refused.text
    look = upload(ann, FORMS["utf-16 with tabs"])
    assert "Shares this address with Zoë van der Berg" in look.text
    assert len(exported(club)) == 5
    assert "Piet Jansen" in ann.submit(look, "/commit").text
    club.mail(to="Zoë van der Berg", kind="welcome")
    assert ann.get("/desk/members.csv").body.startswith(b"\xef\xbb\xbfname,email,")
    pasted = ann.submit(ann.get("/desk/members/import"), "/import", pasted="Eva\teva@club.test")
    assert "Add this member" in pasted.text


def test_the_api_looks_imports_and_lists_bad_rows(club):
    def send(body, query=""):
        headers = {"Authorization": f"Bearer {club.token('ann')}"}
        return fetch("POST", f"{club.url}/api/desk/members/import{query}", body, headers)

    assert [each["line"] for each in send(b"name,email\nA,a\n\nB,b").json["problems"]] == [2, 4]
    for query, added in ("?look=true", 2), ("", 2), ("", 0):
        assert len(send(FORMS["windows-1252"], query).json["added"]) == added


@pytest.mark.parametrize(
    "text, names",
    [
        ('"Vos, Ineke" <i@club.test>; Daan Mol <d@club.test>', ["Daan Mol", "Vos, Ineke"]),
        ("Aan: Vos, Ineke <i@club.test>;\r\n'Daan Mol' <d@club.test>", ["Daan Mol", "Vos, Ineke"]),
        ('Daan Mol <d@club.test>, "Vos, Ineke" <i@club.test>,', ["Daan Mol", "Vos, Ineke"]),
        (
            "Voornaam,Middelste naam,Tussenvoegsel,Achternaam,Mail\nJan,Piet,de,Wit,j@club.test",
            ["Jan Piet de Wit"],
        ),
    ],
)
def test_pasted_recipients_and_middle_names_are_read(folder, text, names):
    load(folder, text)
    assert [row[0] for row in exported(folder)[1:]] == names


def test_an_address_without_its_ending_is_refused(folder):
    assert "lacks its ending" in load(folder, "Jan,zonder@gmail", expect=1).stderr


@pytest.mark.parametrize("head", ["name,email\n", "Ann,ann@club.test\n"])
@pytest.mark.parametrize("row", ["a,b\n", "a,a@b\n"])
def test_many_bad_rows_are_counted_and_not_kept(folder, release_binary, head, row):
    path = folder.path.with_name("list.csv")
    path.write_text(head + row * 100_000)
    measure = (
        "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:]);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [release_binary, "member", "import", "--data", folder.path, path]
    done = subprocess.run([sys.executable, "-c", measure, *command], capture_output=True, text=True)
    assert len(done.stderr.splitlines()) == 52 and "99950" in done.stderr.replace(",", "")
    assert int(done.stdout) < 60 * 1024


def look_at(browser, text):
    return browser.submit(browser.get("/desk/members/import"), "/import", pasted=text)


def test_the_preview_names_what_is_unread_skipped_and_alike(club):
    club.add("Renée de Wit", email="r@club.test")
    rows = (
        "naam;mail;telefoon\nbob;bob@club.test;1\nRenee de Wit;w@club.test;2\nWit, Cas;c@club.test;"
    )
    look = look_at(club.browser("ann"), rows)
    assert "not read: telefoon" in look.text
    assert look.soup.select_one("main details li").text == "bob"
    assert "w@club.test This name resembles Renée de Wit." in look.text
    assert not club.query("SELECT 1 FROM import")


def test_a_crowded_address_shows_five_of_its_names(club):
    rows = "".join(f"Lid {number},thuis@club.test\n" for number in range(9))
    headers = {"Authorization": f"Bearer {club.token('ann')}"}
    added = fetch("POST", f"{club.url}/api/desk/members/import", rows, headers).json["added"]
    assert [len(row["shares"]) for row in added] == [0, 1, 2, 3, 4, 5, 5, 5, 5]


def test_an_old_list_brings_back_no_erased_or_renamed_member(club):
    old = club.run("member export").stdout
    club.api("ann", "desk/members/3/erase", {"games": "void", "reason": "asked", "confirm": "cas"})
    club.api("ann", "desk/members/4", {"name": "Dee Mol"})
    done = load(club, old)
    assert "0 new, 3 known" in done.stdout and "cas is skipped" in done.stderr
    assert "cas is skipped" in look_at(club.browser("ann"), old).text


def test_an_undo_removes_all_but_those_who_take_part(club):
    results = club.path.with_name("results.csv")
    results.write_text(
        "date,game,player 1,score 1,player 2,score 2\n2019-03-17,qwirkle,Oud,9,bob,8"
    )
    club.run("import", results)
    ann = club.browser("ann")
    rows = "name,email,organiser\n" + "".join(
        f"{name},{name}@club.test,yes\n" for name in ("Eva", "Fay", "Gijs", "Oud")
    )
    page = ann.submit(look_at(ann, rows), "/commit")
    link = link_in(club.mail(to="Eva", kind="welcome"), "/sign-in/")
    assert club.browser().get(link).soup.select("form[action*='/sign-in/']")
    [(eva,)] = club.query("SELECT id FROM member WHERE name = 'Eva'")
    club.api("ann", f"desk/members/{eva}/settle", {"games": "void", "reason": "silent"})
    club.browser("Fay")
    club.new_game(["Gijs", "ann"])
    assert ann.get("/desk/members/import").soup.select("a[href*='/imports/']")
    undone = ann.submit(page, "/undo")
    assert "was undone" in undone.text
    assert [each.text for each in undone.soup.select("main li")] == ["Fay", "Gijs"]
    assert [row[0] for row in exported(club)[1:]] == ["ann", "bob", "cas", "dee", "Fay", "Gijs"]
    assert club.query("SELECT name, email FROM member WHERE standing = 'past'") == [("Oud", "")]
    assert not club.browser().get(link).soup.select("form[action*='/sign-in/']")
    assert (
        club.api("ann", page.url.split("/", 3)[3].split("?")[0] + "/undo", {}, None).status == 409
    )
    club.run("check")
    assert "2 new, 2 known" in load(club, rows).stdout


def test_a_language_is_read_with_punctuation_or_a_region(folder):
    load(folder, "name,email,taal\nA,a@club.test,nl.\nB,b@club.test,nl_BE\nC,c@club.test,ｎｌ")
    assert [row[2] for row in exported(folder)[1:]] == ["nl"] * 3


def test_removing_a_member_scans_no_table(club):
    """SQLite looks for rows that refer to each removed member. Without an index, an undo costs the
    list's length times the table's."""
    references = club.query(
        'SELECT t.name, k."from" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k'
        " WHERE t.type = 'table' AND k.\"table\" = 'member'"
    )
    assert len(references) > 30
    for table, column in references:
        [plan] = club.query(f"EXPLAIN QUERY PLAN SELECT 1 FROM {table} WHERE {column} = 1")
        assert plan[3].startswith("SEARCH"), (table, column)
