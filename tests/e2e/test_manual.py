"""The manual, --help and completion say what the program does."""

import os
import pty
import re
import subprocess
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


def test_links_between_pages_lead_somewhere_and_the_readme_lists_every_page():
    readme = SOURCE / "README.md"
    for page in readme, *DOCS.rglob("*.md"):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
        assert page == readme or f"({page.relative_to(SOURCE)})" in readme.read_text()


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
