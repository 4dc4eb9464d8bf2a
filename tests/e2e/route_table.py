"""Who may use each route.

The list of routes comes from `turnpost routes --access`. A route needs a row here if it takes a
body, if its path needs something from the scene, or if the club lets fewer askers through than the
gate does. Any other route is held to what the daemon's own table says of it.

The askers:
    visitor    nobody, at a private club
    public     nobody, at a public club
    provider   has the webhooks' secret
    stray      has the key from the player's mail about something else
    key        has the key from the player's mail about this game or invitation
    other      a member with no part in it
    player     the member whose game, invitation, sheet or account it is
    organiser  one with no part in it either

A row is a policy, a route, and what is sent. `{name}` in a path and `$name` in a body are things
in scene.Scene. OK is the route's own success: 303 for a form and otherwise 200, unless the row
says `=201`. IDLE is that status with nothing changed. A POST that succeeds must change something
for some asker, unless its row says `still`.
"""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

BINARY = os.environ.get("TURNPOST", Path(__file__).resolve().parents[2] / "build" / "turnpost")
OK, IDLE = "ok", "idle"
ASKERS = "visitor", "public", "provider", "stray", "key", "other", "player", "organiser"
POLICIES = {
    "anyone": (OK, OK, OK, OK, OK, OK, OK, OK),
    "readers": (401, OK, 401, 401, 401, OK, OK, OK),
    "readers+key": (401, OK, 401, 401, OK, OK, OK, OK),
    "members": (401, 401, 401, 401, 401, OK, OK, OK),
    "player": (401, 401, 401, 401, 401, 403, OK, 403),
    "player+key": (401, 401, 401, 401, OK, 403, OK, 403),
    "player+desk": (401, 401, 401, 401, 401, 403, OK, OK),
    # Others are not even told that the thing exists.
    "private": (401, 401, 401, 401, 401, 404, OK, 404),
    "private+key": (401, 401, 401, 401, OK, 404, OK, 404),
    "own": (401, 401, 401, 401, 401, IDLE, OK, IDLE),
    # The club's rules refuse those who are not on the ladder, or not on leave.
    "on-ladder": (401, 401, 401, 401, 401, 422, OK, 422),
    "on-leave": (401, 401, 401, 401, 401, OK, 422, 422),
    "outsiders": (OK, OK, OK, OK, OK, 303, 303, 303),
    "organisers": (401, 401, 401, 401, 401, 403, 403, OK),
    "webhooks": (401, 401, OK, 401, 401, 401, 401, 401),
    "demo": (404, 404, 404, 404, 404, 404, 404, 404),
}

# "/[api/]" and "[/page|/api/path]" stand for a page and its twin in the API.
TABLE = """
organisers  GET  /metrics
anyone      GET  /static/{style}
anyone      GET  /static/{version}/{style}
anyone      GET  /rules/{kind}
anyone      GET  /rules/{printed_kind}/set.pdf
anyone      GET  /learn/{kind}
anyone      GET  /learn/{kind}/{lesson}
anyone      GET  /learn/{kind}/{lesson}/{lesson_move}

anyone      POST /sign-in =200 {"email": "$stranger"} still
anyone      GET  /sign-in/{sign_in_link}
anyone      POST /sign-in/{sign_in_link} {"next": "/"}
anyone      POST /sign-in-code {"email": "$code_address", "code": "$sign_in_code"}
members     POST /sign-out
anyone      POST /language {"language": "nl", "next": "/"} still
anyone      POST /[api/]join {"email": "$stranger"}
anyone      GET  /join/{join_link}
anyone      POST /[api/]join/{join_link} {"name": "$new_name", "note": "$text"}
anyone      GET  /unsubscribe/{unsubscribe_link}
anyone      POST /unsubscribe/{unsubscribe_link} =200

members     GET  /[api/]account
members     POST /[api/]account {"name": "$new_name", "language": "nl", "timezone": "UTC"}
members     POST /[api/]account/address {"email": "$stranger"}
player      GET  /account/address/{address_link}
player      POST /[api/]account/address/{address_link}
members     GET  /account/access
members     POST /account/tokens =200 {"label": "$text"}
members     POST /api/account/tokens =201 {"label": "$text"}
own         POST /[api/]account/access/{credential}/revoke
members     POST /[api/]account/access/revoke-others
members     GET  /[api/]account/data
members     GET  /account/erase
members     POST /[api/]account/erase {"confirm": "$asker"}
outsiders   GET  /goodbye
members     GET  /[api/]account/mail
members     POST /[api/]account/mail {"habit": "digest"}
members     POST /[api/]account/mail/resume
members     POST /account/push {"endpoint": "$endpoint", "p256dh": "$p256dh", "auth": "$auth"}
members     POST /api/account/push {"endpoint": "$endpoint", "keys": "$push_keys"}
own         POST /[api/]account/push/remove {"device": "$device"}
members     POST /[api/]account/push/mail {"mail_after": 2}
members     POST /account/push/seen {"mail": 1} still
members     GET  [/account/leave|/api/leave]
members     POST [/account/leave|/api/leave] {"days": 2, "from": "$later"}
on-leave    POST [/account/leave|/api/leave]/back
private     POST [/account/leave|/api/leave]/{leave}/cancel

organisers  POST /api/games =201 {"game": "kwantum", "players": ["$player", "$opponent"]}
readers     GET  /api/games
readers+key GET  /games/{game}
readers+key GET  /games/{game}/pulse
readers+key GET  /games/{game}/board.svg
readers+key GET  /games/{game}/board.png
readers     GET  /api/games/{game}
readers     GET  /api/games/{game}/events
player      GET  /api/games/{game}/legal
player      POST /api/games/{game}/preview {"move": "$move"} still
player+key  GET  /games/{game}/try
player      POST /api/games/{game}/try {"moves": ["$move"]} still
player+key  POST /games/{game}/moves {"turn": "$turn", "move": "$move"}
player      POST /api/games/{game}/moves {"turn": "$turn", "move": "$move"}
player+key  POST /games/{game}/chat {"text": "$text"}
player      POST /api/games/{game}/chat {"text": "$text"}
members     GET  /api/games/{game}/note
player+key  POST /games/{game}/note {"note": "$text"}
player      POST /api/games/{game}/note {"note": "$text"}
player      GET  /api/games/{match_game}/plan
player      POST /api/games/{match_game}/plan {"turn": 1, "lines": ["$new_line"]}
player+key  POST /games/{match_game}/plan/add {"turn": 1, "line": "$new_line_text"}
player+key  POST /games/{match_game}/plan/remove {"turn": 1, "line": "$line_text"}
player+key  POST /games/{match_game}/resign
player      POST /api/games/{match_game}/resign
player+key  POST /games/{match_game}/agree
player      POST /api/games/{match_game}/agree
player+key  POST /games/{match_game}/play-on
player      POST /api/games/{match_game}/play-on
player+key  POST /games/{match_game}/gift {"turn": 1}
player      POST /api/games/{match_game}/gift {"turn": 1}
readers+key GET  /games/{finished}/replay
readers+key GET  /games/{finished}/record.json
readers     GET  /api/games/{finished}/record
readers     GET  /api/games/{finished}/review
player+key  POST /games/{finished}/feedback {"answer": "$text"}
player      POST /api/games/{finished}/feedback {"answer": "$text"}
player+key  POST /games/{finished}/rematch
player      POST /api/games/{finished}/rematch

members     GET  /api/invitations
members     GET  /invitations/new
members     POST /invitations/new {"game": "kwantum", "guest": "$opponent"}
members     POST /api/invitations =201 {"game": "kwantum", "players": ["$asker", "$opponent"]}
private+key GET  /invitations/{invitation}
private     GET  /api/invitations/{invitation}
private+key POST /invitations/{invitation}/accept
private     POST /api/invitations/{invitation}/accept
private+key POST /invitations/{invitation}/decline
private     POST /api/invitations/{invitation}/decline
members     GET  /[api/]offers
members     GET  /offers/new
members     POST /offers/new {"game": "kwantum"}
members     POST /api/offers =201 {"game": "kwantum"}
readers     GET  /[api/]matches/{match}
player      POST /[api/]matches/{match}/give-up
player      POST /[api/]matches/{ended_match}/rematch

members     GET  /results/new
members     POST /results/new {"game": "qwirkle", "player": "$pair", "score": [90, 80]}
members     POST /api/table-results =201 {"game": "qwirkle", "players": "$pair", "scores": [9, 8]}
members     GET  /api/table-results
members     GET  [/results|/api/table-results]/{claim}
player+desk POST [/results|/api/table-results]/{claim}/confirm
player+desk POST [/results|/api/table-results]/{claim}/reject
members     GET  /keeper/{kind}
members     POST /keeper/{kind} {"player": "$pair"}
members     GET  /api/score-sheets
members     POST /api/score-sheets =201 {"game": "qwirkle", "players": "$pair"}
player      GET  /[api/]score-sheets/{sheet}
player      POST /[api/]score-sheets/{sheet}/moves {"turn": 2, "move": "$sheet_move"}
player      POST /[api/]score-sheets/{sheet}/undo {"turn": 2}
player      POST /[api/]score-sheets/{sheet}/save {"turn": 2, "went_out": 0}
player      POST /[api/]score-sheets/{sheet}/discard

organisers  POST /desk/other-games {"name": "$new_name"}
organisers  POST /api/other-games =201 {"name": "$new_name"}
organisers  POST [/desk|/api]/other-games/{other_game} {"name": "$new_name"}
organisers  POST [/desk|/api]/other-games/{other_game}/remove

organisers  POST /agenda/new {"title": "$text", "starts": "$later_moment", "ask": true}
organisers  POST /api/agenda =201 {"title": "$text", "starts": "$later_moment"}
readers     GET  /[api/]agenda/{item}
organisers  POST /[api/]agenda/{item}/change {"title": "$text", "starts": "$later_moment"}
organisers  POST /[api/]agenda/{item}/ask
organisers  POST /[api/]agenda/{item}/cancel
organisers  POST /[api/]agenda/{cancelled_item}/restore
members     POST /[api/]agenda/{item}/coming
members     POST /[api/]agenda/{item}/not-coming
members     POST /[api/]agenda/calendar
anyone      GET  /calendar/{calendar_key}/agenda.ics
organisers  POST /desk/published {"kind": "agenda"}
organisers  POST /api/desk/published {"kind": "agenda", "published": false}
organisers  POST /[api/]desk/published/names {"member": "$player"}
members     POST /account/published
members     POST /api/account/published {"listed": false}

readers     GET  /[api/]ladders
organisers  GET  /ladders/new
organisers  POST /ladders/new {"name": "$new_name", "game": "kwantum"}
organisers  POST /api/ladders =201 {"name": "$new_name", "game": "kwantum"}
readers     GET  /[api/]ladders/{ladder}
readers     GET  /ladders/{ladder}/projector
members     POST [/ladders/{ladder}/join|/api/ladders/{ladder}/members]
own         POST /[api/]ladders/{ladder}/leave
members     POST /[api/]ladders/{ladder}/back still
on-ladder   POST /ladders/{ladder}/challenges {"defender": "$opponent"}
on-ladder   POST /api/ladders/{ladder}/challenges =201 {"defender": "$opponent"}
organisers  POST /[api/]ladders/{ladder}/season {"ends": "$later_moment"}
organisers  POST /[api/]ladders/{ladder}/change {"name": "$new_name"}
organisers  POST /[api/]ladders/{ladder}/remove {"member": "$player", "reason": "$text"}

readers     GET  /[api/]tournaments
organisers  GET  /tournaments/new
organisers  POST /tournaments/new {"name": "$new_name", "game": "kwantum", "announce": true}
organisers  POST /api/tournaments =201 {"name": "$new_name", "game": "kwantum", "players": "$pair"}
readers     GET  /[api/]tournaments/{tournament}
readers     GET  /tournaments/{tournament}/projector
members     POST /[api/]tournaments/{open_tournament}/enter
player+desk POST /api/tournaments/{open_tournament}/withdraw {"member": "$player"}
player+desk POST /tournaments/{open_tournament}/withdraw {"member": "$player", "others": true}
organisers  POST /[api/]tournaments/{open_tournament}/start
organisers  POST /[api/]tournaments/{open_tournament}/cancel

organisers  POST /evenings {"name": "$new_name", "game": "kwantum", "format": "keizer"}
organisers  POST /api/evenings =201 {"name": "$new_name", "game": "kwantum"}
organisers  POST /[api/]evenings/{evening}/present {"present": "$pair", "guest": "$new_name"}
organisers  POST /[api/]evenings/{unpaired_evening}/pair {"present": "$pair"}
organisers  POST /[api/]evenings/{evening}/unpair
player+desk POST /evenings/{evening}/results {"board": "$board", "score": [90, 80]}
player+desk POST /api/evenings/{evening}/results {"board": "$board", "outcome": "draw"}
organisers  POST /[api/]evenings/{unpaired_evening}/close

readers     GET  /[api/]members
readers     GET  /[api/]members/{player}
readers     GET  /[api/]archive
readers     GET  /api/archive/records

organisers  GET  /[api/]desk
organisers  GET  /[api/]desk/games
organisers  GET  /[api/]desk/journal
anyone      GET  /logo.png
organisers  POST /[api/]desk/front-page {"text": "$text", "contact": "$stranger"}
organisers  POST /desk/logo {"file": "$logo_file"}
organisers  POST /api/desk/logo "$logo"
organisers  POST /[api/]desk/logo/remove
organisers  POST /desk/announcements {"subject": "$new_name", "text": "$text"}
organisers  POST /api/desk/announcements =201 {"subject": "$new_name", "text": "$text"}
organisers  POST /api/desk/announcements/preview {"subject": "$new_name", "text": "$text"} still
organisers  POST /[api/]desk/announcements/{announcement}/remove
organisers  POST /[api/]desk/monthly-mail {"monthly": true}
organisers  POST /[api/]desk/feedback {"after": "all", "question": "$text"}
organisers  GET  /[api/]desk/settings
organisers  POST /[api/]desk/settings {"joining": false}
organisers  POST /[api/]desk/applicants/{applicant}/approve {"name": "$new_name"}
organisers  POST /[api/]desk/applicants/{applicant}/decline
organisers  GET  /[api/]desk/members
organisers  POST /desk/members {"name": "$new_name", "email": "$stranger"}
organisers  POST /api/desk/members =201 {"name": "$new_name", "email": "$stranger"}
organisers  GET  /[api/]desk/members.csv
organisers  GET  /desk/members/import
organisers  POST /desk/members/import =200 {"pasted": "$member_list"} still
organisers  POST /desk/members/import/commit {"kept": "$kept_list"}
organisers  POST /api/desk/members/import "$member_list"
organisers  GET  /[api/]desk/members/{member}
organisers  POST /[api/]desk/members/{member} {"name": "$new_name", "email": "$stranger"}
organisers  POST /[api/]desk/members/{member}/organiser {"organiser": true}
organisers  POST /[api/]desk/members/{member}/welcome
organisers  POST /[api/]desk/members/{member}/settle {"games": "resign", "reason": "$text"}
organisers  GET  /desk/members/{member}/erase
organisers  POST /[api/]desk/members/{member}/erase "$erasure"
organisers  GET  /desk/members/imports/{member_import}
organisers  POST /[api/]desk/members/imports/{member_import}/undo
organisers  GET  /desk/past-members/{past}
organisers  POST /[api/]desk/past-members/{past} {"name": "$new_name"}
organisers  POST /[api/]desk/past-members/{past}/merge {"into": "$other"}
organisers  POST /[api/]desk/past-members/{past}/erase {"confirm": "$past_name"}
organisers  GET  /desk/games/{game}
organisers  POST [/desk|/api]/games/{match_game}/void {"reason": "$text"}
organisers  POST /desk/games/{match_game}/award {"winner": 1, "reason": "$text"}
organisers  POST /api/games/{match_game}/award {"winners": ["$player"], "reason": "$text"}
organisers  GET  /desk/results/{result}
organisers  POST /[api/]desk/results/{result}/void {"reason": "$text"}
organisers  POST /desk/results/{result}/award {"winner": 1, "reason": "$text"}
organisers  POST /api/desk/results/{result}/award {"winners": ["$player"], "reason": "$text"}
organisers  POST /[api/]desk/results/{listed_result}/amend {"date": "2018-05-06", "reason": "$text"}
organisers  GET  [/desk|/api]/time
organisers  POST /desk/time/extend {"game": "$game", "amount": 1, "unit": "d", "reason": "$text"}
organisers  POST /api/time/extend {"member": "$player", "time": "1d", "reason": "$text"}
organisers  POST [/desk|/api]/time/leave {"member": "$player", "days": 1, "reason": "$text"}
organisers  POST [/desk|/api]/time/pause {"reason": "$text"}
organisers  POST [/desk|/api]/time/resume {"reason": "$text"} paused
organisers  GET  /[api/]desk/mail
organisers  POST /[api/]desk/mail/{failed_mail}/retry
organisers  POST /[api/]desk/mail/pauses/{pause}/resume
organisers  GET  /desk/archive
organisers  POST /desk/archive =200 {"file": "$result_list"} still
organisers  POST /desk/archive/preview =200 {"kept": "$kept_results"} still
organisers  POST /desk/archive/imports {"kept": "$kept_results"}
organisers  GET  /desk/archive/imports/{result_import}
organisers  POST /desk/archive/imports/{result_import}/undo
organisers  GET  /desk/archive/results.csv
organisers  GET  /desk/archive/site.zip
organisers  POST /desk/backups

webhooks    POST /inbound/raw "$raw"
webhooks    POST /inbound/mailgun "$mailgun"
webhooks    POST /inbound/mailgun/mime "$mailgun_mime"
webhooks    POST /inbound/postmark "$postmark"
webhooks    POST /inbound/sendgrid "$sendgrid"
webhooks    POST /inbound/bounces "$bounces"

demo        GET  /demo
demo        POST /demo {"name": "$player"}
demo        GET  /demo/mailbox
demo        GET  /demo/mailbox/{letter}
demo        POST /demo/mailbox/{letter} {"text": "help"}
demo        GET  /demo/mailbox/{letter}/html
"""

LINE = re.compile(r"(\S+) +(\S+) +(\S+)(?: =(\d+))?(?: ([{\"].*[}\"]))?(?: (still|paused))?")


class Row(NamedTuple):
    policy: str
    method: str
    path: str
    success: int
    body: object
    remark: str

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def route(self):
        return self.method, shape(self.path)

    @property
    def expected(self):
        return dict(zip(ASKERS, POLICIES[self.policy]))

    @property
    def for_programs(self):
        return is_for_programs(self.path)

    @property
    def is_form(self):
        return self.method == "POST" and not self.for_programs


def is_for_programs(path):
    return path.startswith(("/api/", "/inbound/"))


def shape(path):
    """Alike for the daemon's patterns, this table's and OpenAPI's."""
    return re.sub(r"\{\w+\}|[#*]", "_", path)


def twins(path):
    choice = re.search(r"\[(?:([^|]*)\|)?([^]]*)\]", path)
    return [path.replace(choice[0], part) for part in choice.groups("")] if choice else [path]


def printed(flag):
    return subprocess.check_output([BINARY, "routes", flag], text=True)


def read_rows(table):
    for line in filter(None, table.splitlines()):
        policy, method, paths, status, body, remark = LINE.fullmatch(line).groups()
        for path in twins(paths):
            usual = 303 if method == "POST" and not is_for_programs(path) else 200
            yield Row(policy, method, path, int(status or usual), json.loads(body or "{}"), remark)


def with_other_routes(rows):
    """A number in a path is the scene's thing that is named before it: /ladders/{ladder}."""
    written = {row.route for row in rows}
    lines = [
        f"{policy} {method} " + re.sub(r"(\w+)s/#", r"\1s/{\1}", path)
        for method, path, policy in map(str.split, printed("--access").splitlines())
        if (method, shape(path)) not in written
    ]
    return [*read_rows("\n".join(lines)), *rows]


ROWS = with_other_routes(list(read_rows(TABLE)))
