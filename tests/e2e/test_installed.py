"""The Debian package that contrib/package built, installed by following the hosting page."""

import subprocess
import sys
from pathlib import Path

import pytest

from mailservers import IS_ROOT

HERE = Path(__file__).parent


@pytest.mark.package
def test_the_installed_package_plays_a_game_by_mail_behind_nginx():
    own_machine = "unshare --mount --net --pid --fork --mount-proc --kill-child".split()
    line = (
        ([] if IS_ROOT else ["sudo"]) + own_machine + [sys.executable, "-B", HERE / "installed.py"]
    )
    done = subprocess.run(line, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
