"""Fixtures for the end-to-end tests, which drive the real binary."""

import os
from pathlib import Path

import pytest

from club import Club
from mailservers import MailSink

pytest_plugins = ["browser"]

SOURCE = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def release_binary():
    """For tests that a sanitizer would slow down or mislead."""
    return str(SOURCE / "build" / "turnpost")


@pytest.fixture(scope="session")
def binary(release_binary):
    return os.environ.get("TURNPOST", release_binary)


@pytest.fixture
def folder(binary, tmp_path):
    """A club with no members and no daemon yet."""
    with Club(binary, tmp_path / "club") as empty:
        yield empty


@pytest.fixture
def club(folder):
    """A running club that mails to its Maildir. Ann organises, and Bob reads Dutch."""
    folder.add_usual_members()
    folder.start()
    return folder


@pytest.fixture
def sink():
    with MailSink() as server:
        yield server
