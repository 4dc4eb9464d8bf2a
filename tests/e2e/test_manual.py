"""The manual, --help and completion say what the program does."""

import os
import pty
import re
import runpy
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from endings import resigned

SOURCE = Path(__file__).resolve().parents[2]
DOCS = SOURCE / "docs"


def output(*line):
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def commands(binary):
    names = re.findall(r"^  ([a-z-]+) ", output(binary, "--help"), re.MULTILINE)
    return [[name] for name in names if name != "member"] + [
        ["member", name] for name in ["add", "import", "export"]
    ]


def test_every_command_and_option_has_help_and_is_in_the_manual_page(binary, commands):
    manual = (DOCS / "man" / "turnpost.1").read_text()
    assert len(commands) >= 18
    for command in commands:
        assert f"Cm {' '.join(command)}" in manual
        for option in set(re.findall(r" -(-[a-z-]+)", output(binary, *command, "--help"))):
            assert f"Fl {option}" in manual, command
        wrong = subprocess.run([binary, *command, "--nonsense"], capture_output=True, text=True)
        assert wrong.returncode == 2 and "usage: " in wrong.stderr
    assert output("mandoc", "-Tlint", "-Wwarning", *(DOCS / "man").iterdir()) == ""


def test_every_setting_is_explained(folder):
    complaint = folder.run("token", "ann", "--set", "no.such=1", expect=1).stderr
    keys = re.findall(r"[a-z]+\.[a-z_]+", complaint.partition("there are")[2])
    assert len(keys) >= 20
    for page in DOCS / "hosts" / "settings.md", DOCS / "man" / "turnpost.conf.5":
        assert [key for key in keys if key not in page.read_text()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_between_pages_lead_somewhere_and_the_readme_lists_every_page():
    readme = SOURCE / "README.md"
    for page in readme, *DOCS.rglob("*.md"):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page}: {path}"
            assert not anchor or anchor in anchors(target), f"{page}: {path}#{anchor}"
        assert page == readme or f"({page.relative_to(SOURCE)})" in readme.read_text()


def texts(*folders, pattern="*"):
    files = (file for folder in folders for file in (SOURCE / folder).rglob(pattern))
    return "\n".join(
        file.read_text(errors="replace")
        for file in files
        if file.is_file() and not {"node_modules", "__pycache__"} & {*file.parts}
    )


def test_the_pages_that_the_source_mentions_exist():
    source = texts("daemon", "db", "engine", "templates", "contrib", "tests/unit", "tests/e2e")
    mentioned = set(re.findall(r"\bdocs/[\w/-]+\.md", source))
    assert len(mentioned) >= 15
    assert [page for page in mentioned if not (SOURCE / page).exists()] == []


@pytest.mark.parametrize("page", ["architecture.md", "extending.md"])
def test_the_files_and_names_in_the_developers_guides_exist(page):
    quoted = set(re.findall(r"`([\w./-]+)`", (DOCS / "developers" / page).read_text()))
    paths = {name for name in quoted if "/" in name}
    assert paths and [path for path in paths if not (SOURCE / path).exists()] == []
    code = texts("daemon", "db", "engine", "tests/unit", pattern="*.[ch]")
    code = re.sub(r"/\*.*?\*/", "", code, flags=re.DOTALL)
    assert quoted - paths and quoted - paths - set(re.findall(r"\w+", code)) == set()


def architecture(heading):
    page = (DOCS / "developers" / "architecture.md").read_text()
    section = page.partition(f"\n## {heading}\n")[2].partition("\n#")[0]
    rows = [row.split("|")[1:-1] for row in section.splitlines() if re.match(r"\|.*`", row)]
    return [[re.findall(r"`(.*?)`", cell) for cell in row] for row in rows]


def test_the_architecture_has_the_rooms_in_the_order_that_is_checked():
    listed = [[Path(room).name for room in rooms] for rooms, _ in architecture("Rooms")]
    assert listed == runpy.run_path(str(SOURCE / "contrib" / "check-rooms"))["ROWS"]


def test_each_function_in_the_walk_through_a_move_is_defined_in_the_file_beside_it():
    steps = architecture("One move, step by step")
    assert len(steps) >= 10
    for _, functions, [file] in steps:
        for function in functions:
            assert re.search(rf"^\w.*\b{function}\(", (SOURCE / file).read_text(), re.MULTILINE)


def test_the_architecture_lists_every_table(club):
    listed = {table for _, tables in architecture("The schema") for table in tables}
    with closing(sqlite3.connect(Path(club.path) / "turnpost.db")) as db:
        stored = {name for [name] in db.execute("SELECT tbl_name FROM sqlite_schema")}
    assert listed == {name for name in stored if not name.startswith("sqlite_")}


@pytest.mark.parametrize(
    "typed, offered", [("re", "read-mail referee restore"), ("member add --o", "--organiser")]
)
def test_the_shell_completes_commands_and_options(binary, typed, offered):
    script = f"""source {SOURCE}/contrib/turnpost.bash
        COMP_WORDS=({binary} {typed}) COMP_CWORD={len(typed.split())}
        _turnpost; echo "${{COMPREPLY[@]}}" """
    assert output("bash", "-c", script).strip() == offered


def test_a_long_command_shows_progress_on_a_terminal_only(club):
    for _ in range(2):
        resigned(club, club.new_game())
    assert club.run("check").stderr == ""
    ours, theirs = pty.openpty()
    subprocess.run([club.binary, "check", "--data", club.path], stderr=theirs, check=True)
    assert b"Replaying games: 1 of 2" in os.read(ours, 1000)
    os.close(ours), os.close(theirs)
