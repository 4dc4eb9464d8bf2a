"""Fixtures for the end-to-end tests, which drive the real binary."""

import os
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def binary():
    return os.environ.get("TURNPOST", str(SOURCE / "build" / "turnpost"))
