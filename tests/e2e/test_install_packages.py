"""contrib/install-packages, with stand-ins for the package tools."""

import os
import subprocess
from pathlib import Path

CONTRIB = Path(__file__).resolve().parents[2] / "contrib"

ONLY_EXIM = r"""
[ $# = 3 ] || exit 1
printf 'exim4-daemon-light\tinstall ok installed\tmail-transport-agent\n'
"""


def test_another_mail_server_is_never_replaced(tmp_path):
    tools = dict.fromkeys(["apt-get", "debconf-set-selections", "sudo"], 'touch "$0.ran"; exit 1')
    for name, script in {**tools, "dpkg-query": ONLY_EXIM}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    done = subprocess.run(
        [CONTRIB / "install-packages", CONTRIB / "packages" / "check-mail.txt"],
        env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )

    assert done.returncode == 1
    assert "would replace this machine's mail server (exim4-daemon-light)" in done.stderr
    assert list(tmp_path.glob("*.ran")) == []
