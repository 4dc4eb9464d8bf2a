"""Set-up in a browser: from an empty folder and a real mailbox to a first move by mail."""

import http.server
import re
import socket
import socketserver
import struct
import threading
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from selenium.webdriver.common.by import By

from letters import html_of, matches, reply_to, text_of
from mailservers import DOMAIN, HOST, NEVER, NO_PLUS, PASSWORD, MailServers, Port, wait_until
from web import Browser, fetch, form_values

AUTOCONFIG = """<?xml version="1.0"?>
<clientConfig version="1.1"><emailProvider id="club.test">
  <incomingServer type="pop3">
    <hostname>pop.club.test</hostname><port>995</port><socketType>SSL</socketType>
  </incomingServer>
  <incomingServer type="imap">
    <hostname>clear.club.test</hostname><port>143</port><socketType>plain</socketType>
  </incomingServer>
  <incomingServer type="imap">
    <hostname>{host}</hostname><port>{imaps}</port><socketType>SSL</socketType>
    <username>%EMAILLOCALPART%</username>
  </incomingServer>
  <outgoingServer type="smtp">
    <hostname>{host}</hostname><port>{submission}</port><socketType>STARTTLS</socketType>
    <username>%EMAILADDRESS%</username>
  </outgoingServer>
</emailProvider></clientConfig>"""
ANSWERS = {
    "club_name": 'De "Linde" #1 <b>',
    "timezone": "Europe/Amsterdam",
    "name": "Ann",
    "email": f"ann@{DOMAIN}",
    "mailbox": f"games@{DOMAIN}",
}


def dns_name(name):
    return b"".join(bytes([len(label)]) + label.encode() for label in name.split(".")) + b"\0"


class MailExchanges(socketserver.BaseRequestHandler):
    """Answers a DNS question with that domain's MX record, if it has one."""

    HOSTS = {"firm.test": "firm-test.mail.protection.outlook.com", "own.test": "mx.transip.email"}

    def handle(self):
        packet, ours = self.request
        name = packet[12 : packet.index(0, 12) + 1]
        hosts = [dns_name(host) for domain, host in self.HOSTS.items() if dns_name(domain) == name]
        reply = packet[:2] + struct.pack("!5H", 0x8180, 1, len(hosts), 0, 0)
        reply += packet[12 : 12 + len(name) + 4]
        for host in hosts:
            reply += name + struct.pack("!HHIHH", 15, 1, 60, 2 + len(host), 10) + host
        ours.sendto(reply, self.client_address)


@pytest.fixture(scope="module")
def servers():
    with MailServers() as running:
        yield running


@pytest.fixture(scope="module")
def stand_ins(servers):
    """The settings that send set-up's questions to servers on loopback."""
    ports = {kind: servers.port(kind) for kind in servers.KINDS}
    files = {
        f"/{DOMAIN}": AUTOCONFIG.format(host=HOST, **ports),
        "/broken.test": AUTOCONFIG[:400],
        "/office.test": AUTOCONFIG.format(host="outlook.office365.com", **ports),
    }

    class Autoconfig(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(self.path, "").encode())

    web = http.server.HTTPServer((HOST, 0), Autoconfig)
    dns = socketserver.UDPServer((HOST, 0), MailExchanges)
    for server in web, dns:
        threading.Thread(target=server.serve_forever, daemon=True).start()
    yield {
        "mail.autoconfig": f"http://{HOST}:{web.server_port}/{{domain}}",
        "mail.dns": f"{HOST}:{dns.server_address[1]}",
    }
    for server in web, dns:
        server.shutdown()
        server.server_close()


def find_link(text):
    return re.search(r"^http\S+/setup/\S+$", text, re.MULTILINE)[0]


def serve(folder, settings):
    """Returns the link that the daemon prints."""
    folder.settings.update(settings)
    folder.start()
    return find_link(folder.daemon.stdout.readline() + folder.daemon.stdout.readline())


def values(page):
    sent = form_values(page.soup.select_one("main form"))
    return {name: value for name, value in sent if name != "once"}


def alert(page):
    return page.soup.select_one("[role=alert] p").text


def outcome(browser, page):
    """The page at the end of a test of the mail."""
    pages = [page]

    def ended():
        if pages[-1].headers["Refresh"]:
            pages.append(browser.get(page.url))
        return not pages[-1].headers["Refresh"]

    wait_until(ended, "the test's end")
    return pages[-1]


def look(phone, language):
    """The longer, Dutch words are the ones that could stick out."""
    if language == "nl":
        phone.scripts(True)
        phone.assert_accessible()
    phone.scripts(False)


def send(phone, **typed):
    for name, text in typed.items():
        phone.driver.find_element(By.ID, name).send_keys(text)
    phone.until_next_page(phone.driver.find_element(By.CSS_SELECTOR, "main .primary").click)


def await_mail(servers, name, kind):
    def arrived():
        return [mail for mail in servers.mails(name) if matches(mail, kind=kind)]

    return wait_until(arrived, f"{kind} for {name}")[-1]


def answer(servers, mail, typed):
    reply = reply_to(mail, typed)
    servers.send(*(reply[key].addresses[0].addr_spec for key in ("From", "To")), bytes(reply))


@pytest.mark.parametrize("website, language", [(True, "en"), (False, "nl")])
def test_from_an_empty_folder_to_a_first_move(folder, servers, stand_ins, phone, website, language):
    ann, bob, mailbox = (f"{name}-{language}" for name in ("ann", "bob", "games"))
    link = serve(folder, stand_ins)
    phone.command("Network.enable")
    phone.command("Network.setExtraHTTPHeaders", headers={"Accept-Language": language})
    phone.base = folder.url
    phone.open(link)
    look(phone, language)
    typed = ANSWERS | {"email": f"{ann}@{DOMAIN}", "mailbox": f"{mailbox}@{DOMAIN}"}
    typed["timezone"] = "Amsterdam"
    if website:
        phone.driver.find_element(By.CSS_SELECTOR, "[value=yes]").click()
        typed["url"] = folder.url
    send(phone, **typed)
    send(phone, password="not this one")
    phone.wait_for("[role=alert]", {"en": "password", "nl": "wachtwoord"}[language])
    look(phone, language)
    send(phone, password=PASSWORD)
    phone.wait_for("main form", {"en": "Save and open", "nl": "Sla op"}[language])
    look(phone, language)
    assert ANSWERS["club_name"] in servers.wait_for_mails(ann)[0]["Subject"]
    send(phone)
    look(phone, language)
    send(phone)

    assert phone.text("header .club") == ANSWERS["club_name"]
    send(phone, name="Bob", email=f"{bob}@{DOMAIN}")
    phone.driver.get(f"{folder.url}/invitations/new")
    phone.driver.find_element(By.CSS_SELECTOR, "input[name=game][value=qwirkle]").click()
    send(phone, **{"guest-1": "Bob"})
    answer(servers, await_mail(servers, bob, "invitation"), {"en": "yes", "nl": "ja"}[language])

    def turns(number):
        mails = servers.mails(ann) + servers.mails(bob)
        return [mail for mail in mails if matches(mail, kind="turn", turn=number)]

    [first] = wait_until(lambda: turns(1), "the first turn")
    assert "+" in first["Reply-To"] and first["Content-Language"] == language
    assert (folder.url in text_of(first)) == website
    mover = first["To"].addresses[0].username
    answer(servers, first, {"en": "moves", "nl": "zetten"}[language])
    moves = await_mail(servers, mover, "lookup")
    answer(servers, moves, BeautifulSoup(html_of(moves), "html.parser").select_one("code").text)
    [second] = wait_until(lambda: turns(2), "the second turn")
    assert second["To"] != first["To"]

    assert fetch("GET", link).status == 403
    assert PASSWORD not in folder.log() and urlsplit(link).path not in folder.log()
    assert 'timezone = "Europe/Amsterdam"' in (folder.path / "turnpost.conf").read_text()


def test_each_fault_is_explained_and_nothing_typed_is_lost(folder, servers, stand_ins):
    browser, closed = Browser(folder.url), Port()
    link = serve(folder, stand_ins)
    untouched = (folder.path / "turnpost.conf").read_text()
    page = browser.submit(browser.get(link), **ANSWERS)
    found = values(page) | {"daily_limit": "120"}
    assert (found["imap_host"], found["imap_user"]) == (HOST, "games")
    assert (found["smtp_security"], found["smtp_user"]) == ("starttls", ANSWERS["mailbox"])
    faults = [
        ({}, "Fill in the mailbox’s password"),
        ({"password": "wrong"}, "refused the user name or password"),
        # A name with an empty label is refused without a question to DNS.
        ({"password": PASSWORD, "imap_host": "imap..test"}, "imap..test can’t be found"),
        ({"smtp_port": str(closed.number)}, f"does not answer on port {closed.number}"),
        ({"smtp_host": "smtp://a.test"}, "Give only the name"),
        ({"smtp_host": "SMTP.Office365.com"}, "Microsoft doesn’t let"),
        ({"imap_port": "99999"}, "is not a port"),
        ({"daily_limit": "many"}, "whole number"),
    ]
    for typed, said in faults:
        page = outcome(browser, browser.submit(page, **found | typed))
        assert said in alert(page) and page.text.count(alert(page)) == 1
        assert values(page) == found | typed | {"password": ""}
        assert b"sesame" not in page.body
    closed.release()
    assert ANSWERS.items() <= values(browser.get(link)).items()
    assert "Step 2" in browser.post(f"{link}/test", {}).text

    page = browser.submit(browser.get(link), email=NEVER)
    page = outcome(browser, browser.submit(page, **found))
    assert f"{NEVER} does not exist" in alert(page)
    assert (folder.path / "turnpost.conf").read_text() == untouched
    assert not folder.query("SELECT 1 FROM member WHERE organiser")

    page = browser.submit(browser.get(link), **ANSWERS)
    assert "is open" in browser.submit(outcome(browser, browser.submit(page))).text
    assert 'daily_limit = "120"' in (folder.path / "turnpost.conf").read_text()


def test_progress_shows_and_plus_addresses_are_settled(folder, stand_ins):
    browser = Browser(folder.url)
    form = browser.submit(browser.get(serve(folder, stand_ins)), **ANSWERS | {"mailbox": NO_PLUS})
    with socket.create_server((HOST, 0)) as silent:
        typed = {"password": PASSWORD, "imap_port": silent.getsockname()[1], "once": "key"}
        page = browser.submit(form, **typed)
        assert browser.submit(form, **typed).url == page.url  # a second tap
        with silent.accept()[0]:
            page = browser.get(page.url)
            assert page.headers["Refresh"] and "Signing in to the mailbox…" in page.text
            assert "still ending" in alert(browser.submit(form))
    outcome(browser, page)
    page = outcome(browser, browser.submit(form))
    assert "has no plus addresses" in page.text
    browser.submit(page)
    assert 'plus = "false"' in (folder.path / "turnpost.conf").read_text()


def test_hosts_come_from_the_table_then_autoconfig_then_by_hand(folder, stand_ins):
    browser = Browser(folder.url)
    start = browser.get(serve(folder, stand_ins))
    for mailbox, imap, user, limit, said in [
        ("a@GMail.com", "imap.gmail.com", "a@GMail.com", "500", "google.com/apppasswords"),
        ("a@icloud.com", "imap.mail.me.com", "a", "1000", "app-specific password"),
        ("a@hetnet.nl", "imap.kpnmail.nl", "a@hetnet.nl", "0", "a mailbox at KPN"),
        ("a@own.test", "imap.transip.email", "a@own.test", "0", "a mailbox at TransIP"),
        ("a@broken.test", "", "a@broken.test", "0", "could not be found"),
        ("a@unknown.test", "", "a@unknown.test", "0", "could not be found"),
    ]:
        page = browser.submit(start, **ANSWERS | {"mailbox": mailbox})
        shown = values(page)
        assert (shown["imap_host"], shown["imap_user"], shown["daily_limit"]) == (imap, user, limit)
        assert said in page.text
    microsoft = "outlook.com", "hotmail.nl", "live.co.uk", "firm.test", "office.test"
    for typed, said in [
        *(({"mailbox": f"a@{domain}"}, "Use one at Gmail") for domain in microsoft),
        ({"mailbox": ANSWERS["email"]}, "can’t be your own"),
        ({"mailbox": "games"}, "games"),
        ({"club_name": ""}, "Give the club a name"),
        ({"website": "yes", "url": "games.test"}, "like https://"),
    ]:
        page = browser.submit(start, **ANSWERS | typed)
        assert page.status == 422 and said in alert(page)
        assert (ANSWERS | typed).items() <= values(page).items()


def test_the_page_warns_where_the_password_crosses_a_network_unencrypted(folder, stand_ins):
    link = serve(folder, stand_ins)
    assert "only on this machine" in folder.run("setup").stdout
    at_home = folder.run("setup", "--set", "club.url=http://pi.test:8080").stdout
    assert "crosses the network unencrypted" in at_home
    for headers, warned in [
        ({}, False),
        ({"Host": "pi.test:8080"}, True),
        ({"Host": "games.test", "X-Forwarded-Proto": "https"}, False),
    ]:
        browser = Browser(folder.url, headers)
        assert ("not encrypted" in browser.submit(browser.get(link), **ANSWERS).text) == warned


def test_a_club_without_an_organiser_serves_as_before(folder):
    folder.add("bob")
    link = serve(folder, {})
    assert "bob" in folder.browser("bob").get("/account").text
    assert fetch("GET", link).status == 200
    assert fetch("GET", f"{folder.url}/setup/{'a' * 24}").status == 403
    folder.add("ann", "--organiser")
    assert fetch("GET", link).status == 403


def test_only_the_command_opens_set_up_again(club, servers, stand_ins):
    daemon = club.daemon
    daemon.terminate()
    assert daemon.stdout.read() == ""
    club.stop()
    settings = club.path / "turnpost.conf"
    settings.write_text("# Ours.\nclub.name = Old\n[backup]\nkeep = 3\n[MAIL]\nPlus = no ; why\n")
    club.settings.update(stand_ins | {"club.timezone": "Europe/Paris"})
    club.start()
    ann = club.browser("ann")
    assert ann.get("/setup/x").status == ann.post("/setup/x", ANSWERS).status == 403

    replaced, link = (find_link(club.run("setup").stdout) for _ in range(2))
    assert fetch("GET", replaced).status == 403
    start = ann.get(link)
    assert {"club_name": "Old", "name": "ann"}.items() <= values(start).items()
    typed = {"club_name": "New \" # 'x'", "mailbox": f"again@{DOMAIN}"}
    page = ann.submit(ann.submit(start, **typed, timezone="UTC"), password=PASSWORD)
    assert "another value for club.timezone" in alert(page)
    ann.submit(outcome(ann, ann.submit(ann.submit(start, **typed))))
    wait_until(lambda: "settings were read again" in club.log(), "the new settings")
    assert ann.get("/desk").soup.select_one("header .club").text == typed["club_name"]
    assert club.query("SELECT name FROM member WHERE organiser") == [("ann",)]
    lines = settings.read_text().splitlines()
    assert lines[0] == "# Ours." and {"keep = 3", 'plus = "true"'} <= set(lines)
    assert settings.stat().st_mode & 0o077 == 0

    link = find_link(club.run("setup").stdout)
    assert values(ann.submit(ann.get(link)))["imap_port"] == str(servers.port("imaps"))
    club.query("UPDATE note SET value = json_set(value, '$.expires', 1) WHERE name = 'set-up link'")
    assert "turnpost setup" in ann.get(link).text
