"""The program offers all that each release offered. interface.py stores a release."""

import json

import pytest

import interface
from interface import RELEASES, SCHEMAS

FIRST = RELEASES / "1.0.0"
each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda p: p.name)


def stored(release, name):
    return json.loads((release / name).read_text())


def stored_schemas(release):
    return {name: stored(release, name) for name in SCHEMAS}


@each_release
def test_its_routes_remain(binary, release):
    then = (release / "routes.txt").read_text()
    assert list(interface.route_losses(then, interface.routes_of(binary))) == []


@each_release
def test_its_api_remains(club, release):
    assert list(interface.api_losses(stored_schemas(release), interface.schemas_of(club))) == []


@each_release
def test_its_commands_and_flags_remain(binary, release):
    then = stored(release, "commands.json")
    assert list(interface.command_losses(then, interface.commands_of(binary))) == []


@each_release
def test_its_settings_take_the_same_values(club, release):
    settings = stored(release, "settings.json")
    done = interface.try_settings(club, settings)
    assert done.returncode == 0, done.stderr
    for lost in {"club.gone": ["1"]}, {"club.language": ["xx", "en"]}:
        assert interface.try_settings(club, settings | lost).returncode == 1


def test_a_lost_route_command_or_flag_is_found():
    then, now = "GET /a 9\nPOST /b 9\nGET /c 9", "POST /b 8\nGET /c 10\nGET /d 9"
    losses = list(interface.route_losses(then, now))
    assert losses == ["GET /a: removed", "POST /b: takes a smaller body"]

    now = stored(FIRST, "commands.json")
    del now["member export"]
    now["serve"]["flags"].remove("--listen=")
    now["token"]["usage"] += " DAYS"
    now["login"]["usage"] += " [DAYS]"
    assert sorted(interface.command_losses(stored(FIRST, "commands.json"), now)) == [
        "member export: removed",
        "serve --listen=: removed",
        "token: requires more arguments",
    ]


NEW_GAME = "paths /api/games post"
REQUEST = f"{NEW_GAME} requestBody content application/json schema"
HEALTH = "components schemas Health"


@pytest.mark.parametrize(
    "place, value, loss",
    [
        (NEW_GAME, None, "POST /api/games: removed"),
        (f"{NEW_GAME} operationId", "other", "operationId changed"),
        (f"{NEW_GAME} responses 201", None, "201: application/json was removed"),
        (f"{NEW_GAME} security", [{"token": []}], None),
        ("paths /api/games get security", [{"token": []}], "no longer open to anyone"),
        ("paths /api/games get parameters", [], "query status: removed"),
        (f"{REQUEST} required", ["game", "clock"], "clock: now required"),
        (f"{REQUEST} required", [], None),
        (f"{REQUEST} properties clock", None, "clock: removed"),
        (f"{REQUEST} properties more", {"type": "string"}, None),
        (f"{REQUEST} properties game enum", ["qwirkle"], "game: its enum changed"),
        (f"{REQUEST} properties game maxLength", 3, "game: its maxLength changed"),
        (f"{REQUEST} properties game type", ["string", "null"], None),
        (f"{REQUEST} properties players items type", "integer", "players[]: its type changed"),
        (f"{HEALTH} required", ["status"], "database: no longer always there"),
        (f"{HEALTH} properties database", None, "database: removed"),
        (f"{HEALTH} properties database type", ["string", "null"], "its type changed"),
        (f"{HEALTH} properties status enum", ["ok"], "failing was removed"),
        (f"{HEALTH} properties status enum", ["ok", "failing", "more"], None),
    ],
)
def test_a_narrowed_api_is_found_and_a_widened_one_passes(place, value, loss):
    changed = stored_schemas(FIRST)
    node = changed["openapi.json"]
    *steps, last = place.split()
    for step in steps:
        node = node[step]
    if value is None:
        del node[last]
    else:
        node[last] = value
    losses = "\n".join(interface.api_losses(stored_schemas(FIRST), changed))
    assert loss in losses if loss else not losses
