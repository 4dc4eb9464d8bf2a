"""A language is only files in templates/words/.

The binary under test is the release build's objects, linked with what the build generates from a
copy of templates/ that has a little Polish in it.
"""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from letters import text_of
from web import fetch

SOURCE = Path(__file__).resolve().parents[2]

POLISH = {
    "all.po": r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2);\n"

msgid "general.language_name"
msgstr "Polski"

msgid "Sign in"
msgstr "Zaloguj się"

msgid "Hello {me.name},"
msgstr "Cześć {me.name},"

msgid "qwirkle.note.bag"
msgid_plural "qwirkle.note.bag"
msgstr[0] "W worku: {count} płytka."
msgstr[1] "W worku: {count} płytki."
msgstr[2] "W worku: {count} płytek."
""",
    "typed.txt": """
[qwirkle/swap] wymień
[qwirkle/all] wszystko
[command/help] pomoc
[column/name] imię
[cell/this language] polski
""",
    "mail.patterns": "# Polish\n[our greeting] Cześć\n",
}
LINK = """
include $(build)/../sources.am $(build)/../generated.am
turnpost: generated/languages.c generated/templates.c
\t$(CC) -o $@ $^ $(patsubst %.c,$(build)/%.o,$(filter %.c,$(program_sources))) \\
\t\t-I$(build)/.. $(LIBRARIES_CFLAGS) $(build)/libturnpost.a $(LIBRARIES_LIBS) $(LIBS) -pthread
"""
CONFIGURED = r"(?m)^(?:CC|COMPILE_RESOURCES|FONT|LIBRARIES_\w+|LIBS|MSGCAT|MSGFMT) = .*$"


@pytest.fixture(scope="module")
def binary(release_binary, tmp_path_factory):
    build, copy = Path(release_binary).parent, tmp_path_factory.mktemp("polish")
    shutil.copytree(SOURCE / "templates", copy / "templates")
    for unchanged in "contrib", "db":
        (copy / unchanged).symlink_to(SOURCE / unchanged)
    (copy / "templates/words/pl").mkdir()
    for name, text in POLISH.items():
        (copy / "templates/words/pl" / name).write_text(text, "utf-8")
    settings = re.findall(CONFIGURED, (build / "Makefile").read_text())
    (copy / "Makefile").write_text("\n".join([*settings, f"build = {build}", "srcdir = .", LINK]))
    subprocess.run(["make", "--silent", "turnpost"], cwd=copy, check=True)
    return str(copy / "turnpost")


@pytest.fixture
def club(folder):
    folder.add("ann", "--organiser", "--language", "pl")
    for name in "bob", "cas", "dee":
        folder.add(name, "--language", "pl")
    folder.start()
    return folder


def test_a_page_is_polish_with_english_for_the_rest(club):
    page = fetch("GET", f"{club.url}/sign-in", None, {"Accept-Language": "pl-PL"}).body.decode()
    assert '<html lang="pl"' in page and "Zaloguj się" in page and "Your mail address" in page
    assert re.findall(r'<button name="language" value="(\w+)"', page) == ["en", "nl"]
    assert 'lang="pl" selected>Polski<' in club.browser("ann").get("/account").body.decode()


def test_a_game_by_mail_is_polish(club):
    game = club.new_game()
    first = text_of(club.turn_mail(game))
    assert f"Cześć {game['on_turn']}," in first and "Your hand" in first
    assert "W worku: 96 płytek." in first
    assert "W worku: 84 płytki." in text_of(
        club.turn_mail(club.new_game(("ann", "bob", "cas", "dee")))
    )

    game = club.play(game)
    turn = club.turn_mail(game)
    club.reply(turn, "Pomoc")
    assert "wymień" in text_of(club.mail(to=game["on_turn"], kind="help"))
    club.reply(turn, "Wymień wszystko")
    assert club.game(game)["turn"] == game["turn"] + 1


def test_the_language_is_named_among_the_choices(folder):
    refused = folder.run("member add", "eve", "eve@club.test", "--language", "fr", expect=1)
    assert "en, nl or pl" in refused.stderr


def test_a_member_list_is_read_in_polish(folder, tmp_path):
    (tmp_path / "list.csv").write_text("Imię,email,language\nEwa,ewa@club.test,Polski\n", "utf-8")
    folder.run("member import", tmp_path / "list.csv")
    assert folder.query("SELECT language FROM member WHERE name = 'Ewa'") == [("pl",)]
