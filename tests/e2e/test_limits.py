"""Past each limit in docs/hosts/limits.md comes a clear refusal, and others are still served."""

import http.client
import re
import select
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from club import WEBHOOK, Club
from letters import new_mail
from mailservers import wait_until
from route_table import ROWS, shape
from simulated_machine import Machine
from web import Answer, fetch

KB, MB = 1024, 1024 * 1024
MOST_CONNECTIONS, DEADLINE = 256, 15
LIMITS = (Path(__file__).resolve().parents[2] / "docs/hosts/limits.md").read_text()


@pytest.fixture(scope="module")
def machine(binary, tmp_path_factory):
    club = Club(binary, tmp_path_factory.mktemp("limits") / "club")
    with Machine(club) as simulated, club:
        club.add_usual_members()
        simulated.start_daemon()
        yield simulated


@pytest.fixture(scope="module")
def shared(machine):
    return machine.club


@pytest.fixture
def connect(shared):
    with ExitStack() as stack:

        def connect(sent=""):
            address = urlsplit(shared.url)
            client = socket.create_connection((address.hostname, address.port), timeout=60)
            stack.enter_context(client).sendall(sent.encode())
            return client

        yield connect


def bearer(club, name="ann"):
    return {"Authorization": f"Bearer {club.token(name)}"}


def head(method, path, headers):
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {path} HTTP/1.1\r\nHost: club\r\n{lines}\r\n"


def answer_on(client):
    response = http.client.HTTPResponse(client)
    response.begin()
    return Answer("", response)


def is_closed(client):
    try:
        return bool(select.select([client], [], [], 0)[0]) and not client.recv(1, socket.MSG_PEEK)
    except ConnectionError:
        return True


def figure(club, name):
    return int(
        re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{club.daemon.pid}/status").read_text())[1]
    )


def assert_serves(club):
    assert club.api("bob", "account")["account"]["name"] == "bob"


# Sizes


def test_every_body_is_refused_past_its_stated_size_before_it_is_sent(binary, shared, connect):
    printed = subprocess.run([binary, "routes"], capture_output=True, text=True, check=True).stdout
    posts = [line.split()[1:] for line in printed.splitlines() if line.startswith("POST ")]
    policies = {row.route: row.policy for row in ROWS}
    for path, limit in ((path, int(limit)) for path, limit in posts):
        if policies["POST", shape(path)] == "demo":
            continue
        stated = re.search(rf"^\|.*`{re.escape(path)}`.*\| (\d+) MB \|", LIMITS, re.MULTILINE)
        assert limit == (int(stated[1]) * MB if stated else 64 * KB), path
        proof = WEBHOOK if path.startswith("/inbound") else bearer(shared)
        headers = proof | {"Content-Length": limit + 1, "Expect": "100-continue"}
        with connect(head("POST", re.sub("[#*]", "1", path), headers)) as client:
            answer = answer_on(client)
        assert answer.status == 413, path
        assert str(limit // KB) in re.sub(r"(?<=\d),", "", answer.body.decode()), path


def test_a_body_of_just_the_limit_is_taken(shared):
    for size, status in (64 * KB, 200), (64 * KB + 1, 413):
        assert (
            fetch("POST", f"{shared.url}/api/account", "{}".ljust(size), bearer(shared)).status
            == status
        )


@pytest.mark.parametrize("path", ["/api/account", "/inbound/raw"])
@pytest.mark.parametrize("announced", [True, False])
def test_a_huge_body_is_refused_without_being_held_in_memory(shared, path, announced):
    headers = WEBHOOK if "inbound" in path else bearer(shared)
    headers = headers | ({"Content-Length": 100 * MB} if announced else {})
    assert_serves(shared)
    before = figure(shared, "VmHWM")
    answer = fetch("POST", shared.url + path, (bytes(MB) for _ in range(100)), headers)
    assert (answer.status, answer.json["error"]) == (413, "web.too_large")
    assert figure(shared, "VmHWM") - before < 20 * KB
    assert not list(shared.path.glob("scratch*"))


def test_a_body_too_large_to_read_past_is_refused_at_once_or_cut_off(shared, connect):
    client = connect(head("POST", "/sign-in", {"Content-Length": 10**12}))
    assert answer_on(client).status == 413
    with pytest.raises(ConnectionError):
        fetch("POST", f"{shared.url}/sign-in", (bytes(MB) for _ in range(1000)))
    assert_serves(shared)


def test_overlong_addresses_and_headers_are_refused(shared, connect):
    assert answer_on(connect(head("GET", "/rules?" + "a" * 8 * KB, {}))).status == 200
    assert answer_on(connect(head("GET", "/rules?" + "a" * 32 * KB, {}))).status == 414
    assert answer_on(connect(head("GET", "/rules", {"Cookie": "a" * 32 * KB}))).status == 431


def test_deep_json_is_refused(shared):
    for depth, error in (2000, "web.needs_text"), (2049, "web.bad_json"), (30000, "web.bad_json"):
        body = '{"name": ' + "[" * depth + "]" * depth + "}"
        answer = fetch("POST", f"{shared.url}/api/ladders", body, bearer(shared))
        assert (answer.status, answer.json["error"]) == (400, error)


def test_a_form_of_too_many_fields_is_refused(shared):
    for others, status in (999, 200), (1000, 400):
        fields = [("email", "a@club.test")] + [("a", "b")] * others
        assert shared.browser().post("/sign-in", fields).status == status


def nested(depth):
    opening = 'Content-Type: multipart/mixed; boundary="b{0}x"\n\n--b{0}x\n'
    return "From: a@club.test\n" + "".join(map(opening.format, range(depth))) + "\nhelp\n"


def parts(count):
    return nested(1) + "--b0x\n\nhelp\n" * (count - 1)


@pytest.mark.parametrize(
    "make, fits, too_much", [(nested, 29, 31), (nested, 1, 20000), (parts, 999, 1001)]
)
def test_a_mail_of_too_many_levels_or_parts_is_set_aside(shared, make, fits, too_much):
    assert shared.deliver(make(fits).encode()) != "set-aside"
    assert shared.deliver(make(too_much).encode()) == "set-aside"


@pytest.mark.parametrize(
    "path, field, more, most",
    [
        ("account", "name", {}, 60),
        ("account/tokens", "label", {}, 100),
        ("ladders", "name", {"game": "qwirkle"}, 80),
        ("tournaments", "name", {"game": "qwirkle"}, 80),
        ("games/{}/chat", "text", {}, 1000),
        ("games/{}/note", "note", {}, 2000),
        ("games/{}/void", "reason", {}, 500),
    ],
)
def test_a_text_is_taken_up_to_its_length_in_letters(shared, path, field, more, most):
    path = path.format(shared.new_game()["id"])
    refusal = shared.api("ann", path, more | {field: "é" * (most + 1)}, 422)
    assert str(most) in refusal["message"].replace(",", "")
    assert shared.api("ann", path, more | {field: "é" * most}, None).status in (200, 201)
    shared.api("ann", "account", {"name": "ann"})


@pytest.mark.parametrize("route", ["preview", "moves"])
def test_a_move_is_read_up_to_its_length(shared, route):
    game = shared.new_game()
    move = shared.legal(game)[0]
    for length, status in (8001, 413), (8000, 200):
        body = {"turn": 1, "move": move.ljust(length, "\n")}
        shared.api(game["on_turn"], f"games/{game['id']}/{route}", body, status)


def test_a_wrong_method_is_told_the_right_ones(shared):
    for path, allowed in (
        ("games", "GET, HEAD, POST"),
        ("games/1/moves", "POST"),
        ("ladders/1", "GET, HEAD"),
    ):
        answer = fetch("DELETE", f"{shared.url}/api/{path}", None, bearer(shared))
        assert (answer.status, answer.headers["Allow"]) == (405, allowed)


# Slow clients and crowds


def test_slow_clients_are_cut_off_but_a_steady_upload_is_not(shared, connect, machine):
    piece, started = 12 * KB, machine.now()  # one piece a second
    mail = bytes(new_mail("a@club.test", "help")).ljust(piece * (DEADLINE + 3), b"\n")
    steady = connect(head("POST", "/inbound/raw", WEBHOOK | {"Content-Length": len(mail)}))
    silent, kept_alive = connect(), connect(head("GET", "/rules", {}))
    assert answer_on(kept_alive).status == 200
    dripping = [
        connect("GET / HTTP/1.1\r\nSlow: "),
        connect(head("POST", "/sign-in", {"Content-Length": 9000})),
        connect(head("POST", "/api/games", {"Content-Length": 9000})),  # refused already
    ]
    for start in range(0, len(mail), piece):
        steady.sendall(mail[start : start + piece])
        for client in dripping:
            if is_closed(client):
                assert machine.now() - started >= DEADLINE
            else:
                client.sendall(b"a")
        assert_serves(shared)
        if machine.now() < started + start // piece + 1:
            machine.skip(1)
    assert answer_on(steady).status == 200
    wait_until(lambda: all(map(is_closed, [silent, kept_alive, *dripping])), "the cut", timeout=10)


def test_a_crowd_of_idle_connections_makes_way(shared, connect):
    threads = figure(shared, "Threads")
    crowd = []
    for _ in range(12):
        crowd += [connect("GET / HT") for _ in range(50)]
        assert_serves(shared)
    wait_until(lambda: sum(map(is_closed, crowd)) >= len(crowd) - MOST_CONNECTIONS, "room", 10)
    wait_until(lambda: figure(shared, "Threads") <= threads + MOST_CONNECTIONS, "threads", 10)


def test_a_crowd_of_slow_uploads_does_not_set_newcomers_against_each_other(
    shared, connect, machine
):
    for _ in range(MOST_CONNECTIONS):
        connect(head("POST", "/sign-in", {"Content-Length": MB}) + "a" * 120 * KB)
    assert_serves(shared)
    machine.skip(3)  # after which they are no longer newcomers themselves
    browser = [connect() for _ in range(6)]
    assert_serves(shared)
    for client in browser:
        client.sendall(head("GET", "/rules", {}).encode())
        assert answer_on(client).status == 200


# Rates


@pytest.fixture(scope="module")
def strict(binary, tmp_path_factory):
    """Each test has addresses of its own, as a proxy on this machine would report them."""
    with Club(binary, tmp_path_factory.mktemp("rates") / "club") as club:
        club.add_usual_members()
        club.settings["limits.per_minute"] = 5
        club.start()
        yield club


def ask_from(club, client, method="GET", path="/rules", headers=None):
    body = bytes(new_mail("a@club.test", "help")) if method == "POST" else None
    return fetch(method, club.url + path, body, (headers or {}) | {"X-Forwarded-For": client})


def until_refused(ask):
    """Twice the limit, and one, must do even if a new minute begins on the way."""
    answers = [ask(number) for number in range(11)]
    refused = next(answer for answer in answers if answer.status == 429)
    assert answers.index(refused) >= 5 and refused.headers["Retry-After"] == "60"
    return refused


def test_a_member_has_one_rate_from_wherever_they_ask(strict):
    def ask(number, name="cas"):
        return ask_from(
            strict, f"192.0.2.{100 + number}", "GET", "/api/games", bearer(strict, name)
        )

    assert until_refused(ask).json["error"] == "web.too_often"
    assert ask(0, "dee").status == 200


@pytest.mark.parametrize(
    "number, method, path, headers",
    [
        (1, "GET", "/api/games", {"Authorization": "Bearer wrong"}),
        (2, "GET", "/account", {"Cookie": "session=wrong"}),
        (3, "GET", "/games/1?key=1-wrong", {}),
        (4, "POST", "/sign-in/wrong", {}),
        (5, "POST", "/inbound/raw", {"Authorization": "Basic YTp3cm9uZw=="}),
        (6, "GET", "/nothing", {}),
    ],
)
def test_wrong_secrets_count_against_their_address(strict, number, method, path, headers):
    until_refused(lambda _: ask_from(strict, f"192.0.2.{number}", method, path, headers))
    assert ask_from(strict, f"192.0.2.{50 + number}").status == 200


def test_webhooks_with_the_secret_have_no_rate(strict):
    until_refused(lambda _: ask_from(strict, "192.0.2.20"))
    for _ in range(11):
        assert ask_from(strict, "192.0.2.20", "POST", "/inbound/raw", WEBHOOK).status == 200


def test_a_client_cannot_pass_for_many(strict):
    until_refused(lambda number: ask_from(strict, f"198.51.100.{number}, 192.0.2.30"))
    until_refused(lambda number: ask_from(strict, f"2001:db8:0:1::{number + 1}"))
    assert ask_from(strict, "2001:db8:0:2::1").status == 200
    for number in range(11):
        assert ask_from(strict, f"::ffff:203.0.113.{number}").status == 200


def test_a_flood_does_not_flood_the_log(strict):
    statuses = [ask_from(strict, "192.0.2.40").status for _ in range(40)]
    assert statuses.count(429) >= 30
    assert 1 <= strict.log().count("client=192.0.2.40 ") <= 2
