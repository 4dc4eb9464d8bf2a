"""Fixtures for the end-to-end tests, which drive the real binary."""

import os
import shutil
from pathlib import Path

import pytest

from club import Club
from mailservers import MailSink

pytest_plugins = ["browser"]

SOURCE = Path(__file__).resolve().parents[2]
# These start first, so that no worker is left with a long file while the others have finished.
LONG_FILES = """test_durability test_every_page_and_mail test_simulation test_typed_sets
    test_board test_every_route test_no_website test_damage test_limits test_whole_games
    test_threads""".split()
# These start hundreds of processes or draw hundreds of mails, which takes minutes under the
# sanitizers. Shorter tests run the same code under them.
RELEASE_FILES = """test_simulation test_typed_sets test_whole_games test_kwantum_by_mail
    test_own_words test_no_website test_board test_every_page_and_mail""".split()


def pytest_collection_modifyitems(items):
    place = {name: index for index, name in enumerate(LONG_FILES)}
    items.sort(key=lambda item: place.get(item.path.stem, len(place)))


@pytest.fixture(scope="session")
def release_binary():
    """For tests that a sanitizer would slow down or mislead."""
    return str(SOURCE / "build" / "turnpost")


@pytest.fixture(scope="module")
def binary(release_binary, request):
    if request.path.stem in RELEASE_FILES:
        return release_binary
    return os.environ.get("TURNPOST", release_binary)


@pytest.fixture
def folder(binary, tmp_path):
    """A club with no members and no daemon yet."""
    with Club(binary, tmp_path / "club") as empty:
        yield empty


@pytest.fixture(scope="session")
def usual_folder(release_binary, tmp_path_factory):
    """Made once, since each command takes a while to start."""
    with Club(release_binary, tmp_path_factory.mktemp("usual") / "club") as usual:
        usual.add_usual_members()
    return usual.path


@pytest.fixture
def club(folder, usual_folder):
    """A running club that mails to its Maildir. Ann organises, and Bob reads Dutch."""
    shutil.copytree(usual_folder, folder.path)
    folder.start()
    return folder


@pytest.fixture
def sink():
    with MailSink() as server:
        yield server
