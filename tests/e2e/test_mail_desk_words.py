"""The organiser reads the club's mail page in their own language."""

import re
from pathlib import Path

from test_words import catalogue

ROOT = Path(__file__).resolve().parents[2]
VALUES = {"protocol": "IMAP", "server": "mail.club.test:993", "setting": "mail.imap"}
VALUES |= {"number": "12", "quote": "550 (no) <b>"}


def troubles(language):
    entries = catalogue(ROOT, language).items()
    return {code: forms[0] for code, forms in entries if code.startswith("trouble.")}


def test_every_stored_reason_and_its_kind_are_shown_in_dutch(club):
    club.new_game()
    club.settle()
    club.query("UPDATE member SET language = 'nl' WHERE name = 'ann'")
    ann, dutch = club.browser("ann"), troubles("nl")
    fail = "UPDATE mail SET state = 'failed', due = created, trouble = ? WHERE kind = 'turn'"
    for code, english in troubles("en").items():
        stored = VALUES["quote"] if code == "trouble.quoted" else english.format(**VALUES)
        club.query(fail, stored)
        page = ann.get("/desk/mail")
        assert dutch[code].format(**VALUES) in page.text
        assert page.soup.select_one(".card .tag").text == "Beurt"
    assert club.api("ann", "desk/mail")["failures"][0]["trouble"] == stored


def test_the_reasons_that_are_recognised_are_those_that_the_program_writes():
    files = [*ROOT.glob("daemon/mail/**/*.c"), ROOT / "daemon/club/outbox.c"]
    source = re.sub(r'"\s+"', "", "".join(path.read_text() for path in files))
    for code, english in troubles("en").items():
        pieces = re.split(r'The \{protocol} server |"?\(?\{\w+}\)?"?\.?', english)
        missing = [piece for piece in pieces if piece.strip() not in source]
        assert not missing or code == "trouble.quoted", code


def test_every_kind_of_mail_has_a_name():
    kinds = {f"mail_kind.{path.stem}" for path in ROOT.glob("templates/mails/*.html")}
    assert kinds == {code for code in catalogue(ROOT, "en") if code.startswith("mail_kind.")}
