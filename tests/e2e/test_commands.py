"""The commands that set a club up, and its settings."""

import subprocess

import pytest


def test_a_member_is_added_once_and_with_a_usable_address(folder):
    folder.add("Zoë", email="zoe@club.test")
    for words, reason in [
        (["ZOË", "other@club.test"], "already a member"),
        (["eve", "eve@club.test\nBcc: x@y.test"], "not a mail address"),
        (["eve", "eve@club.test", "--language", "fr"], "en or nl"),
        ([" ", "eve@club.test"], "A name needs"),
    ]:
        assert reason in folder.run("member add", *words, expect=1).stderr
    assert "usage" in folder.run("member add", "eve", expect=2).stderr
    assert "no member" in folder.run("token", "eve", expect=1).stderr
    assert folder.query("SELECT name FROM member") == [("Zoë",)]


def test_a_folder_is_private_and_served_once(club):
    assert "already serves" in club.run("serve", "--listen", "127.0.0.1:0", expect=1).stderr
    club.token("ann")
    assert all(path.stat().st_mode & 0o077 == 0 for path in [club.path, *club.path.iterdir()])
    assert club.token("ann") not in str(club.query("SELECT * FROM credential"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_are_read_as_editors_save_them(folder, encoding):
    folder.add("ann")
    text = '; ours\r\n[Club] # first\r\n  Name = Café #1 ; since 1987\r\nlanguage="NL"\r\n'
    (folder.path / "turnpost.conf").write_bytes(text.encode(encoding))
    folder.start()
    assert folder.browser().get("/").soup.title.text == "Aanmelden · Café #1"


@pytest.mark.parametrize(
    "line, reason",
    [
        ("smpt = smtp://127.0.0.1", "no setting mail.smpt; there are mail.from"),
        ("smtp = mail.club.test", "smtp://HOST:PORT"),
        ("plus = perhaps", "true or false"),
        ("smtp_password = abc # mine", 'Put the value in "quotes"'),
        ("from = games@club.test", "also set on line 2"),
        ("just words", "expected 'name = value'"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(folder, line, reason):
    folder.add("ann")
    (folder.path / "turnpost.conf").write_text(f"[mail]\nfrom = a@club.test\n{line}\n")
    complaint = folder.run("token", "ann", expect=1).stderr
    assert "turnpost.conf:3: " in complaint and reason in complaint


def test_a_database_from_a_newer_version_is_refused_untouched(folder):
    folder.add("ann")
    folder.query("PRAGMA user_version = 999")
    before = (folder.path / "turnpost.db").read_bytes()
    assert "newer turnpost" in folder.run("token", "ann", expect=1).stderr
    assert (folder.path / "turnpost.db").read_bytes() == before


def test_the_demo_stays_on_loopback_and_out_of_real_clubs(club):
    refused = subprocess.run([club.binary, "demo", "--listen", "0.0.0.0:0"], capture_output=True)
    assert refused.returncode == 2 and b"loopback" in refused.stderr
    assert club.browser().post("/demo", {"name": "ann"}).status == 404
