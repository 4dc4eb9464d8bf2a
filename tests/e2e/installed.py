"""Follows docs/hosts/hosting.md in a machine of its own, and plays a game by mail behind nginx.

test_installed.py runs this as root in new mount, network and process namespaces. Overlays take
every change to the system, so nothing is left on the real machine. What needs the outside world has
a stand-in: the certificate is self-signed, the club's mail host is Postfix and Dovecot on loopback,
and without systemd the unit's own command is run as its user.
"""

import http.client
import json
import os
import re
import ssl
import subprocess
import sys
import textwrap
from pathlib import Path
from urllib.parse import urlencode

from letters import link_in, matches, reply_to
from mailservers import HOST, PASSWORD, MailServers, wait_until

SOURCE = Path(__file__).resolve().parents[2]
SITE = "games.example.org"
CERTIFICATES = f"/etc/letsencrypt/live/{SITE}"
CLIENT = "127.0.0.7"

STAND_INS = {
    "sudo": """[ "$1" = -u ] || exec "$@"
        user=$2 && shift 2 && cd / && exec runuser -u "$user" -- "$@" """,
    "apt": 'case $2 in *.deb) exec dpkg -i "$2" ;; esac',
    "sudoedit": 'case $1 in /var/lib/*) echo "mail.imap_every = 1s" >>"$1" ;; esac',
    "certbot": f"""mkdir -p {CERTIFICATES} && cd {CERTIFICATES} && openssl req -x509 -nodes \
        -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={SITE} \
        -addext subjectAltName=DNS:{SITE} -out fullchain.pem -keyout privkey.pem""",
    "systemctl": """unit=/lib/systemd/system/turnpost.service
        case $* in
        'reload nginx') nginx ;;
        'restart turnpost')
            if [ -f /run/turnpost.pid ]; then
                kill "$(cat /run/turnpost.pid)" && flock /var/lib/turnpost/serve.lock true
            fi
            export "$(sed -n 's/^Environment=//p' $unit)"
            . /etc/default/turnpost
            setsid runuser -u "$(sed -n 's/^User=//p' $unit)" -- \
                sh -c "cd / && exec $(sed -n 's/^ExecStart=//p' $unit)" >/run/turnpost.log 2>&1 &
            echo $! >/run/turnpost.pid ;;
        esac""",
}


def shell(script):
    done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, cwd=SOURCE)
    assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
    return done.stdout


def make_machine():
    shell(
        f"""mount -t tmpfs none /run
        for top in usr etc var; do
            mkdir -p /run/overlay/$top/upper /run/overlay/$top/work
            mount -t overlay none /$top \
                -o lowerdir=/$top,upperdir=/run/overlay/$top/upper,workdir=/run/overlay/$top/work
        done
        ip link set lo up
        echo '127.0.0.1 {SITE}' >>/etc/hosts
        rm -f /etc/nginx/sites-enabled/* /etc/dpkg/dpkg.cfg.d/*
        mkdir /run/bin"""
    )
    for name, script in STAND_INS.items():
        Path("/run/bin", name).write_text(f"#!/bin/sh\n{script}\n")
        Path("/run/bin", name).chmod(0o755)
    os.environ["PATH"] = "/run/bin:/usr/sbin:/usr/bin:/sbin:/bin"


def set_up(link, servers):
    club = {"club_name": "Ours", "language": "en", "timezone": "UTC", "mailbox": "games@club.test"}
    club |= {"name": "Eva", "email": "eva@club.test", "website": "yes", "url": f"https://{SITE}"}
    mailbox = {"password": PASSWORD}
    for protocol in "imap", "smtp":
        server = {"host": HOST, "port": servers.port(f"{protocol}s"), "security": "tls"}
        mailbox |= {f"{protocol}_{key}": value for key, value in server.items()}
        mailbox[f"{protocol}_user"] = "games"
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for url, answers in (link, club), (f"{link}/mailbox", mailbox):
        assert https("POST", url, urlencode(answers), form)[0] == 303
    wait_until(lambda: b"The mail works" in https("GET", f"{link}/test")[2], "set-up's test")
    assert b"Ours is open" in https("POST", f"{link}/test", "", form)[2]
    wait_until(lambda: "settings were read again" in log(), "the new settings")


def follow_the_page(servers):
    """Takes its recipes one after the other. Returns the link that the last one printed."""
    page = (SOURCE / "docs/hosts/hosting.md").read_text()
    blocks = re.findall(r"```sh\n(.*?) *```", page.partition("## Backups")[0], re.DOTALL)
    at_home, proxy, new_link, by_hand = map(textwrap.dedent, blocks)
    shell(f"cd build\n{at_home}")
    wait_until(lambda: "listening on http://0.0.0.0:8080" in log(), "the daemon")
    assert ":8080/setup/" in shell("sudo turnpost setup")
    shell(proxy)
    set_up(shell(new_link).splitlines()[1], servers)
    return shell(by_hand.replace("@example.org", "@club.test")).splitlines()[-1]


def https(method, url, body=None, headers=None):
    trust = ssl.create_default_context(cafile=f"{CERTIFICATES}/fullchain.pem")
    connection = http.client.HTTPSConnection(SITE, context=trust, source_address=(CLIENT, 0))
    connection.request(method, url.removeprefix(f"https://{SITE}"), body, headers or {})
    answer = connection.getresponse()
    return answer.status, answer.headers, answer.read()


def check_the_proxy(link):
    assert link.startswith(f"https://{SITE}/sign-in/")
    wait_until(lambda: "listening on" in log(), "the daemon")
    status, headers, _ = https("POST", link, "", {"X-Forwarded-For": "127.0.0.99"})
    assert (
        status == 303 and "Secure" in headers["Set-Cookie"] and "HttpOnly" in headers["Set-Cookie"]
    )
    assert re.search(rf"POST /sign-in/\* 303 .*client={CLIENT}$", log(), re.MULTILINE)
    assert https("GET", "/health")[0] == 200
    assert https("POST", "/inbound/raw", b"x" * 5_000_000)[0] == 401  # ours, not nginx's 413
    assert link.split("/")[-1] not in log() + shell("cat /var/log/nginx/*.log")


def play_by_mail(servers):
    as_club = "sudo -u turnpost turnpost {} --data /var/lib/turnpost {}".format
    shell(as_club("member add", "Bob bob@club.test --language nl"))
    tokens = {name: shell(as_club("token", name)).strip() for name in ["Ann", "Bob"]}

    def api(name, path, body=None):
        headers = {"Authorization": f"Bearer {tokens[name]}"}
        data = body and json.dumps(body)
        return json.loads(https("POST" if body else "GET", f"/api/{path}", data, headers)[2])

    def mail_for(name, **wanted):
        def arrived():
            return [mail for mail in servers.mails(name.lower()) if matches(mail, **wanted)]

        return wait_until(arrived, f"{wanted} for {name}")[0]

    plan = {"game": "kwantum", "players": ["Ann", "Bob"], "options": {"variant": "domino"}}
    game = api("Ann", "games", plan)
    for turn in range(1, 13):
        name = game["players"][(turn - 1) % 2]
        mail = mail_for(name, kind="turn", turn=turn)
        assert https("GET", link_in(mail, "/games/"))[0] == 200
        reply = reply_to(mail, api(name, "games/1/legal")["moves"][0])
        servers.send(f"{name}@club.test".lower(), mail["Reply-To"], bytes(reply))
    for name in tokens:
        mail_for(name, kind="result")
    assert api("Ann", "games/1")["ending"] == "played"
    shell(as_club("check", ""))


def check_commands_without_data():
    shell("turnpost member add Cas cas@club.test && turnpost backup /var/lib/turnpost/by-hand.db")
    assert "cas@club.test" in shell("sudo -u turnpost turnpost member export")
    assert "run this with sudo" in shell("! sudo -u nobody turnpost member export 2>&1")
    assert "--data DIR is missing" in shell("! turnpost check --data '' 2>&1")
    shell("turnpost member add --data /run/other Dee dee@club.test")
    assert shell("stat -c %U /run/other") == "root\n"
    assert "dee@club.test" not in shell("turnpost member export")


def check_the_files():
    assert not shell("find /var/lib/turnpost ! -user turnpost -o -perm /077")
    assert shell("cd / && turnpost --version").startswith("turnpost ")
    assert shell(
        "ls /usr/share/man/man1/turnpost.1* /usr/share/bash-completion/completions/turnpost"
    )
    # It exits 0 for some mistakes, and only says them.
    assert not shell(
        "systemd-analyze verify --man=no turnpost.service 2>&1 | grep turnpost || true"
    )
    shell("systemd-analyze security --offline=true --threshold=20 turnpost.service")


def log():
    return Path("/run/turnpost.log").read_text()


if __name__ == "__main__":
    assert os.getpid() == 1, "only in namespaces of its own: see test_installed.py"
    make_machine()
    with MailServers() as mail_servers:
        try:
            check_the_proxy(follow_the_page(mail_servers))
            play_by_mail(mail_servers)
            check_commands_without_data()
            check_the_files()
        finally:
            print(shell("tail -n 30 /run/turnpost.log || true"), file=sys.stderr)
