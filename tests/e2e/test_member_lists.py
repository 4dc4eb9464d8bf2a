"""Member lists in and out, by command, page and API."""

import csv
import io

import pytest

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
        "Fay,",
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
    refused = upload(ann, b"name,email\n<b>Eva</b>,nope\nFay,\n")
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

    assert [each["line"] for each in send(b"name,email\nA,\n\nB,").json["problems"]] == [2, 4]
    for query, added in ("?look=true", 2), ("", 2), ("", 0):
        assert len(send(FORMS["windows-1252"], query).json["added"]) == added
