"""The site on a home screen, and Web Push to a stand-in service."""

import json
import re
import shutil
import struct
import time

import pytest

from club import Club
from letters import text_of
from mailservers import wait_until
from push_service import KEYS, PushService
from web import fetch
from test_board import set_hidden

HOUR = 3600


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def club(folder, usual_folder, service):
    shutil.copytree(usual_folder, folder.path)
    service.allow_in(folder)
    folder.start()
    return folder


def subscribe(club, service, name="cas", mail_after=0):
    club.api(name, "account/push/mail", {"mail_after": mail_after})
    return club.api(name, "account/push", service.subscription(name))["push"]


def start_game(club, clock="move=3d"):
    return club.api("ann", "games", dict(game="qwirkle", players=["cas", "dee"], clock=clock), 201)


def invite(club, guest="cas"):
    return club.api("ann", "invitations", {"game": "qwirkle", "players": ["ann", guest]}, 201)


def turn_of_cas(club, clock="move=3d"):
    game = start_game(club, clock)
    return game if game["on_turn"] == "cas" else club.play(game)


def wait_for_queue(club):
    wait_until(lambda: not club.query("SELECT 1 FROM push"), "an empty queue of pushes")


def postponed(club):
    """The seconds that each postponed mail still to be sent was put off by."""
    sql = "SELECT due - created FROM mail WHERE state = 'owed' AND postponed_until ORDER BY id"
    return [seconds for seconds, in club.query(sql)]


def test_the_manifest_names_the_club_and_its_icons_have_their_sizes(club):
    manifest = fetch("GET", f"{club.url}/manifest.webmanifest").json
    assert (manifest["name"], manifest["display"]) == ("turnpost", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        picture = fetch("GET", club.url + icon["src"]).body
        assert "%dx%d" % struct.unpack(">II", picture[16:24]) == icon["sizes"]


def test_another_implementation_reads_a_turn_which_holds_no_hand_or_key(club, service):
    settings = subscribe(club, service)
    game = turn_of_cas(club)
    push = service.push()
    read = push.read()
    assert read["message"] == {
        "title": "turnpost",
        "body": "It is your turn against dee (game 1).",
        "path": "/games/1",
        "tag": push.headers["Topic"],
        "language": "en",
    }
    assert read["signed"] and read["key"] == settings["public_key"]
    assert read["claims"]["aud"] == f"http://{service.host}"
    assert time.time() < read["claims"]["exp"] <= time.time() + 24 * HOUR
    assert push.headers["Content-Encoding"] == "aes128gcm" and int(push.headers["TTL"]) > 0
    club.turn_mail(game)
    wait_for_queue(club)
    assert len(service.pushes) == 1 and f"{service.host}/cas" not in club.log()


def test_an_invitation_is_pushed_in_the_members_language_also_without_mail(club, service):
    subscribe(club, service, "bob")
    club.api("bob", "account/mail", {"habit": "none"})
    invite(club, "bob")
    message = service.push().read()["message"]
    assert (message["body"], message["path"]) == (
        "ann nodigt je uit om te spelen.",
        "/invitations/1",
    )


def test_a_member_gets_twenty_invitations_pushed_in_a_day(club, service):
    subscribe(club, service, mail_after=2)
    club.query("UPDATE push_device SET day = unixepoch() / 86400, invitations = 20")
    invite(club)
    club.mail(to="cas", kind="invitation")
    wait_for_queue(club)
    assert not service.pushes


def test_a_reminder_is_pushed_and_its_mail_never_waits(club, service):
    subscribe(club, service, mail_after=6)
    turn_of_cas(club)
    service.push()
    club.query("UPDATE clock SET since = since - ?", 70 * HOUR)
    club.query("UPDATE timer SET due = 1 WHERE kind = 'clock'")
    assert "running out" in service.push(2).read()["message"]["body"]
    club.mail(to="cas", kind="reminder")


def test_push_first_mails_a_member_who_has_not_looked(club, service):
    subscribe(club, service, mail_after=6)
    game = turn_of_cas(club)
    service.push()
    wait_for_queue(club)
    club.browser("cas").get("/games/1")  # a GET, as a browser's prefetch would make
    club.crash_and_restart()
    assert postponed(club) == [6 * HOUR] and not club.mails(to="cas", kind="turn")
    wait_until(lambda: club.api("ann", "desk/mail")["owed"] == 0, "a desk without waiting mail")
    club.query("UPDATE mail SET due = unixepoch() WHERE state = 'owed'")
    club.turn_mail(game)


def test_on_a_short_clock_the_mail_waits_a_quarter_of_the_time(club, service):
    subscribe(club, service, mail_after=6)
    turn_of_cas(club, "move=2h")
    assert postponed(club) == [HOUR // 2]


def test_a_member_who_moves_gets_no_late_mail(club, service):
    subscribe(club, service, mail_after=1)
    club.play(turn_of_cas(club))
    club.query("UPDATE mail SET due = unixepoch() WHERE state = 'owed'")
    club.settle()
    assert not club.mails(to="cas", kind="turn")


@pytest.mark.parametrize(
    "status, devices, kept", [(410, 0, 0), (403, 1, 0), (307, 1, 0), (503, 1, 1)]
)
def test_a_push_that_fails_is_mailed_at_once(club, service, status, devices, kept):
    subscribe(club, service, mail_after=6)
    service.status = status
    club.turn_mail(turn_of_cas(club))
    assert len(club.api("cas", "account/push")["push"]["devices"]) == devices
    assert len(club.query("SELECT 1 FROM push")) == kept and len(service.pushes) == 1
    if kept:
        service.status = 201
        club.query("UPDATE push SET due = 1")
        service.push(2)


def test_a_host_that_left_the_settings_gets_nothing(club, service):
    subscribe(club, service, mail_after=6)
    club.stop()
    del club.settings["push.extra_hosts"]
    club.start()
    club.turn_mail(turn_of_cas(club))
    assert not service.pushes
    refused = club.api("dee", "account/push", service.subscription("dee"), None)
    assert refused.status == 422 and b"push.extra_hosts" in refused.body


def test_bad_input_is_refused_and_devices_are_few(club, service):
    good = service.subscription("cas")
    for keys in {}, KEYS | {"auth": 5}, KEYS | {"p256dh": "B" + "A" * 86}:
        club.api("cas", "account/push", good | {"keys": keys}, 422)
    for hours in -1, 7:
        club.api("cas", "account/push/mail", {"mail_after": hours}, 422)
    for number in *range(12), 11:
        devices = club.api("cas", "account/push", service.subscription(number))["push"]["devices"]
    assert len(devices) == 10
    club.api("dee", "account/push/remove", {"device": devices[0]["id"]})
    left = club.api("cas", "account/push/remove", {"device": devices[1]["id"]})["push"]["devices"]
    assert left == [devices[0], *devices[2:]]


def test_a_restored_backup_pushes_with_the_same_key(club, service, binary, tmp_path):
    key = subscribe(club, service)["public_key"]
    assert club.api("cas", "account/data")["push_devices"][0]["endpoint"].endswith("/cas")
    club.run("backup", tmp_path / "backup.db")
    with Club(binary, tmp_path / "restored") as restored:
        restored.run("restore", tmp_path / "backup.db")
        service.allow_in(restored)
        restored.start()
        invite(restored)
        assert service.push().read()["key"] == key


# A real subscription needs the browser's own push service, so the page gets ours.
STUB = """
const made = { toJSON: () => arguments[0] };
PushManager.prototype.subscribe = async (options) => {
  sessionStorage.keySize = options.applicationServerKey.length;
  return made;
};
"""
SHOWN = """
navigator.serviceWorker.ready.then((it) => it.getNotifications())
  .then((all) => arguments[0](all.map((it) => [it.title, it.body, it.data])));
"""


def press(phone, selector):
    phone.run("document.querySelector(arguments[0]).scrollIntoView()", selector)
    phone.until_next_page(lambda: phone.tap(phone.boxes(selector)[0]))


def test_a_phone_signs_in_by_code_subscribes_is_notified_and_signs_out(phone, club, service):
    phone.command("Browser.grantPermissions", origin=club.url, permissions=["notifications"])
    phone.visit(club, None, "/sign-in?next=/account/push")
    assert not phone.command("Page.getAppManifest")["errors"]
    phone.run("document.querySelector('#email').value = 'cas@club.test'")
    press(phone, "main .primary")
    code = re.search(r"\b[0-9A-Z]{5} [0-9A-Z]{5}\b", text_of(club.mail(kind="sign-in")))[0]
    phone.run("document.querySelector('#code').value = arguments[0]", code)
    press(phone, "main .primary")

    wait_until(lambda: phone.boxes("#subscribe button")[0]["width"], "the button")
    phone.run(STUB, service.subscription("cas"))
    press(phone, "#subscribe button")
    assert phone.run("return sessionStorage.keySize") == "65"
    assert "this device" in phone.text("[data-this-device]")
    phone.assert_accessible()

    club.api("cas", "account/push/mail", {"mail_after": 2})
    turn_of_cas(club)
    message = service.push().read()["message"]
    phone.command("ServiceWorker.enable")

    def delivered():
        # The driver passes on no events, so the registration's small number is not known.
        for number in range(4):
            push = dict(origin=club.url, registrationId=str(number), data=json.dumps(message))
            phone.command("ServiceWorker.deliverPushMessage", **push)
        time.sleep(0.2)
        return phone.driver.execute_async_script(SHOWN)

    assert wait_until(delivered, "a notification") == [["turnpost", message["body"], "/games/1"]]

    invite(club)
    assert len(postponed(club)) == 2
    phone.open("/games/1")
    wait_until(lambda: len(postponed(club)) == 1, "the look at the game")
    game = club.play(club.game({"id": 1}))
    phone.open("/games/1")
    set_hidden(phone, True)
    club.play(game)
    assert len(postponed(club)) == 2
    set_hidden(phone, False)
    wait_until(lambda: len(postponed(club)) == 1, "the return to the open page")
    phone.open("/invitations/1")
    wait_until(lambda: not postponed(club), "the look at the invitation")
    assert not club.mails(to="cas", kind="turn") + club.mails(to="cas", kind="invitation")

    phone.open("/account")
    press(phone, "[action='/sign-out'] button")
    assert not club.api("cas", "account/push")["push"]["devices"]
