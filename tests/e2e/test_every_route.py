"""One walk along every route as every asker, and all that must hold of its answers and mails."""

import csv
import io
import json
import re
import stat
import subprocess
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

import openapi
from club import Club
from letters import html_of, text_of
from route_table import IDLE, OK, ROWS, shape
from scene import MARKUP, MARKUP_SHOWN, Scene, address, shown
from walk import Walk

TEMPLATES = Path(__file__).resolve().parents[2] / "templates"


@pytest.fixture(scope="module")
def routes(binary):
    printed = subprocess.run([binary, "routes"], capture_output=True, text=True, check=True).stdout
    return sorted((method, shape(path)) for method, path, _ in map(str.split, printed.splitlines()))


@pytest.fixture(scope="module")
def walk(binary, tmp_path_factory):
    with Club(binary, tmp_path_factory.mktemp("walk") / "club") as club:
        walk = Walk(Scene(club))
        walk.ask_all()
        walk.follow_links()
        walk.cause_other_mails()
        walk.ask_in_public()
        yield walk


def visits(walk, twist=None):
    found = [visit for visit in walk.visits if visit.twist == twist]
    assert found
    return found


def none_of(faults):
    faults = list(dict.fromkeys(map(str, faults)))
    assert not faults, "\n".join(faults[:40])


# Who gets in


def test_every_route_has_one_row_and_every_row_a_route(routes):
    assert sorted(row.route for row in ROWS) == routes


def test_each_asker_gets_what_the_table_says(walk):
    def wanted(visit):
        outcome = visit.row.expected[visit.asker]
        return visit.row.success if outcome in (OK, IDLE) else outcome

    none_of(f"{one}, not {wanted(one)}" for one in visits(walk) if one.answer.status != wanted(one))


def test_what_is_allowed_takes_effect(walk):
    effective = {str(visit.row) for visit in visits(walk) if visit.changed}
    posts = [row for row in ROWS if row.method == "POST" and OK in row.expected.values()]
    none_of(row for row in posts if (str(row) in effective) == (row.remark == "still"))


def test_reading_and_being_refused_change_nothing(walk):
    def may_change(visit):
        if str(visit).startswith("POST /sign-in-code ") and visit.changed == ["member"]:
            return visit.twist == "garbled"  # a wrong code is counted
        allowed = visit.row.expected[visit.asker] == OK and visit.answer.status < 400
        return allowed and visit.row.method == "POST" and visit.twist != "missing"

    none_of(f"{one} {one.changed}" for one in walk.visits if one.changed and not may_change(one))


@pytest.mark.parametrize("twist", ["no token", "another's token", "cross-site"])
def test_a_form_is_taken_only_from_the_members_own_page(walk, twist):
    none_of(visit for visit in visits(walk, twist) if visit.answer.status != 403)


def test_a_session_is_nothing_to_the_api(walk):
    closed = [visit for visit in visits(walk, "cookie") if visit.row.policy != "anyone"]
    none_of(visit for visit in closed if visit.answer.status != 401)


def test_no_request_makes_the_daemon_fail(walk):
    none_of(visit for visit in walk.visits if visit.answer.status >= 500)
    assert "CRITICAL" not in walk.club.log()


# Who learns what


def holding(walk, pattern):
    return [visit for visit in walk.visits if re.search(pattern.encode(), visit.answer.body)]


def only_told_to(walk, pattern, *askers):
    told = holding(walk, pattern)
    none_of(f"{visit} holds {pattern}" for visit in told if visit.asker not in askers)
    assert {visit.asker for visit in told} == set(askers)


def tiles(names):
    """But for the counts of unseen tiles, which name them all."""
    return f"({'|'.join(name.replace('-', '[- ]') for name in names)})(?!: \\d)"


def test_a_hand_is_shown_to_its_holder_alone(walk):
    """By tiles that are nowhere else, and leaving out the pages that teach with every tile."""
    scene = walk.scene
    mine, theirs = set(scene.hands["player"]), {*scene.hands["opponent"], scene.swapped}
    table = set(re.findall(r"(\S+)@", scene.game["position"]))
    teaching = "/rules", "/learn", "/keeper", "/score-sheets", "/static"

    def told(names):
        assert len(names) >= 3
        return [one for one in holding(walk, tiles(names)) if not one.row.path.startswith(teaching)]

    none_of(told(theirs - mine - table))
    seen = told(mine - theirs - table)
    none_of(visit for visit in seen if visit.asker not in ("player", "key"))
    assert {"/games/{game}", "/api/games/{game}"} <= {visit.row.path for visit in seen}


def test_the_count_of_unseen_tiles_tells_nothing_of_anothers_hand(walk):
    scene = walk.scene
    pages = [one for one in visits(walk) if one.row.path == "/games/{game}"]
    for visit in (one for one in pages if one.answer.status == 200):
        seen = re.findall(r"(\S+)@", scene.game["position"])
        seen += scene.hands["player"] * (visit.asker in ("player", "key"))
        counts = re.findall(r'aria-label="(\w+) (\w+): (\d)"', visit.answer.body.decode())
        assert len(counts) == 36
        assert all(int(count) == 3 - seen.count(f"{a}-{b}") for a, b, count in counts), visit


def test_chat_is_for_the_players_and_a_note_for_its_writer(walk):
    only_told_to(walk, "chat-of-", "player", "key")
    only_told_to(walk, "note-of-player", "player", "key")
    only_told_to(walk, "note-of-opponent")


def test_an_address_is_for_its_owner_and_the_organisers(walk):
    only_told_to(walk, address("player"), "player", "organiser")
    only_told_to(walk, address("other"), "other", "organiser")
    only_told_to(walk, address("player-moved"), "player")
    for role in "opponent", "organiser", "applicant":
        only_told_to(walk, address(role), "organiser")
    only_told_to(walk, address("newcomer"))


def test_no_answer_holds_a_secret_or_running_seed_that_was_not_in_the_request(walk):
    secrets = re.compile("|".join(map(re.escape, walk.scene.secrets())))
    for visit in walk.visits:
        whole = visit.answer.body.decode("latin-1") + str(visit.answer.headers)
        none_of(
            f"{visit} {text}" for text in secrets.findall(whole) if text not in visit.answer.url
        )


def test_the_log_holds_no_secret_address_or_chat(walk):
    log = walk.club.log()
    assert log.count("\n") > 1000
    none_of(text for text in [*walk.scene.secrets(), "@club.test", "zz"] if text in log)
    none_of(re.findall(r"\b[a-z2-7]{24}\b", log))  # those that were made on the way
    none_of(line for line in log.splitlines() if not re.match(r"\d{4}-\d\d-\d\dT", line))


def test_sessions_tokens_and_links_are_long_all_different_and_not_stored(walk):
    secrets = [text.rpartition("-")[2] for text in walk.scene.unstored_secrets()]
    assert len(set(secrets)) == len(secrets) and min(map(len, secrets)) >= 24
    stored = "\n".join(walk.tables.db.iterdump())
    none_of(text for text in secrets if text in stored)


def test_the_clubs_files_are_private(walk, tmp_path):
    walk.club.run("backup", tmp_path / "backup", umask=0)
    files = [walk.club.path, *walk.club.path.rglob("*"), tmp_path / "backup"]
    assert {"turnpost.db", "turnpost.db-wal", "turnpost.conf", "new"} <= {f.name for f in files}
    none_of(path for path in files if stat.S_IMODE(path.stat().st_mode) & 0o077)


def test_no_page_may_be_cached_framed_or_run_anothers_script(walk):
    for visit, _ in answers(walk, "text/html"):
        headers = visit.answer.headers
        policy = headers["Content-Security-Policy"]
        if visit.row.path.startswith("/published/") and visit.answer.status == 200:
            # These are made to be framed, so they may hold no script or form at all.
            assert "default-src 'none';" in policy and "script-src" not in policy, visit
            assert "form-action 'none'" in policy, visit
        else:
            assert "script-src 'self';" in policy, visit
            assert "frame-ancestors 'none'" in policy, visit
        assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")


# What people typed stays text


def answers(walk, kind):
    bodies = {one.answer.body: one for one in walk.visits}
    found = [one for one in bodies.values() if one.answer.headers.get_content_type() == kind]
    assert found
    return [(visit, visit.answer.body.decode()) for visit in found]


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.names = set()
        for tag in re.findall(r"<[^<>]*zz[^<>]*>", text):
            self.feed(tag)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}


def spoilt_in(text):
    """Up to its line break, the markup comes whole or, where space is short, cut off."""
    start, end = MARKUP_SHOWN[:8], MARKUP_SHOWN[8 : MARKUP.index("\r")]
    for after in re.findall(f"{start}(?=(.{{0,{len(end)}}}))", text):
        if not end.startswith(after.partition("…")[0]):
            yield f"spoilt: {after}"


def markup_faults(html):
    if "zz" in Tags(html).names or "<zz" in html:
        yield "became markup"
    if re.search(r"&amp;(lt|quot|#39|amp);", html):
        yield "escaped twice"
    yield from spoilt_in(unescape(html))


def test_typed_text_stays_text_in_pages_and_pictures(walk):
    pages, pictures = answers(walk, "text/html"), answers(walk, "image/svg+xml")
    none_of(f"{one} {fault}" for one, text in pages + pictures for fault in markup_faults(text))
    for visit, text in pictures:
        assert ElementTree.fromstring(text).tag.endswith("svg")
        assert "default-src 'none'" in visit.answer.headers["Content-Security-Policy"]
    everything = unescape("".join(text for _, text in pages))
    for word in "club player ladder tournament applicant chat-of-opponent text past".split():
        assert shown(word) in everything
    none_of(visit for visit in walk.visits if "Zz" in visit.answer.headers)


def test_links_with_a_name_in_them_lead_to_that_member(walk):
    assert len(walk.followed) >= 5
    none_of(link for link, page in walk.followed.items() if page.status != 200)


def test_typed_text_stays_text_in_the_exported_site(walk, tmp_path):
    walk.club.run("export", tmp_path / "site")
    pages = [path.read_text() for path in (tmp_path / "site").glob("*.html")]
    none_of(fault for page in pages for fault in markup_faults(page))
    assert shown("player") in unescape("".join(pages))


def test_typed_text_is_one_cell_and_no_formula_in_a_sheet(walk):
    sheets = [text for _, text in answers(walk, "text/csv")] + [
        walk.club.run("member export").stdout
    ]
    for text in sheets:
        rows = list(csv.reader(io.StringIO(text)))
        assert len(set(map(len, rows))) == 1
        if "first_share" not in rows[0]:  # the figures hold no typed text
            typed = "asked" if "question" in rows[0] else "player"
            assert f"'{shown(typed)}" in sum(rows, [])
        none_of(cell for cell in sum(rows, []) if cell.startswith(("=", "+", "@")))


def mail_faults(mail):
    headers = mail.items()
    if "Zz" in mail or mail.defects or any(value.defects for _, value in headers):
        yield "a header is broken"
    if [len(mail[name].addresses) for name in ("From", "To")] != [1, 1]:
        yield "it has other addresses"
    plain = " ".join([mail["Subject"], *text_of(mail).split()])
    if re.search(r"&(lt|quot|#39|amp);", plain):
        yield "its text is escaped"
    yield from spoilt_in(plain)
    yield from markup_faults(html_of(mail))


def test_typed_text_stays_text_in_every_kind_of_mail(walk):
    mails = walk.club.mails()
    kinds = {path.stem for path in (TEMPLATES / "mails").glob("*.html")}
    none_of(kinds ^ {mail["X-Turnpost-Kind"] for mail in mails})
    none_of(f"{mail['X-Turnpost-Kind']}: {fault}" for mail in mails for fault in mail_faults(mail))
    assert {mail["From"].addresses[0].display_name for mail in mails} == {shown("club")}


# The OpenAPI file


def test_the_openapi_file_describes_every_route_for_programs_and_no_other(routes):
    described = ("/api/", "/inbound/", "/health", "/metrics")
    assert sorted(openapi.OPERATIONS) == [one for one in routes if one[1].startswith(described)]
    assert len({one["operationId"] for one in openapi.OPERATIONS.values()}) == len(
        openapi.OPERATIONS
    )
    for one in openapi.OPERATIONS.values():
        in_path = [item["name"] for item in one.get("parameters", []) if item["in"] == "path"]
        assert in_path == re.findall(r"{(\w+)}", one["path"])


def test_the_openapi_file_describes_nothing_that_the_routes_lack():
    paths = json.loads((TEMPLATES / "schema" / "openapi.json").read_text())["paths"]
    assert {path: {*paths[path]} for path in paths} == {
        path: {*methods} for path, methods in openapi.DOCUMENT["paths"].items()
    }


def test_the_openapi_file_says_who_may_ask():
    token = [{"token": []}]
    needs = {"anyone": [], "readers": [*token, {}], "webhooks": [{"webhook": []}]}
    needs["organisers"] = [{"token": ["organiser"]}]
    for row in ROWS:
        if row.route in openapi.OPERATIONS:
            assert openapi.OPERATIONS[row.route]["security"] == needs.get(row.policy, token), row


def test_requests_and_answers_fit_the_openapi_file(walk):
    described = [visit for visit in walk.visits if visit.row.route in openapi.OPERATIONS]
    distinct = {(one.row.route, one.answer.body): one for one in described}.values()
    none_of(
        f"{visit.row} {fault}"
        for visit in distinct
        for fault in openapi.answer_faults(visit.row.route, visit.answer)
    )
    for visit in {one.row.route: one for one in described if not one.twist}.values():
        none_of(
            f"{visit}: {fault}" for fault in openapi.request_faults(visit.row.route, visit.sent)
        )
    served = next(visit for visit in described if visit.row.path == "/api/openapi.json")
    assert json.loads(served.answer.body) == openapi.DOCUMENT
