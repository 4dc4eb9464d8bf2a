"""A club in a folder, driven from outside: by commands, HTTP and mail."""

import base64
import fcntl
import json
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from letters import matches, reply_to
from mailservers import Port, parse, wait_until
from web import Browser, fetch

SECRET = "webhook password"
WEBHOOK = {"Authorization": "Basic " + base64.b64encode(f"any:{SECRET}".encode()).decode()}


def seed(number):
    return f"{number:064x}"


class Club:
    def __init__(self, binary, path):
        self.binary, self.path = binary, path
        self.root = Path("/")  # of the files as the club's programs see them
        self.settings = {"inbound.secret": SECRET, "limits.per_minute": 0}
        self.daemon = self.sink = None
        self._port = Port()  # kept across restarts, so that mailed links stay good
        self.url = f"http://127.0.0.1:{self._port.number}"
        self._log = path.with_name(path.name + ".log")
        self._tokens, self._maildir = {}, {}

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self._port.release()
        if self.daemon:
            self.stop()

    # Commands

    def run(self, command, *words, expect=0, **options):
        """`command` may be two words. Checks the exit code unless `expect` is None."""
        line = [self.binary, *command.split(), "--data", self.path, *map(str, words)]
        done = subprocess.run(line, capture_output=True, text=True, timeout=120, **options)
        assert expect in (None, done.returncode), done.stderr
        return done

    def add(self, name, *flags, email=None):
        self.run("member add", name, email or f"{name}@club.test", *flags)

    def add_usual_members(self):
        self.add("ann", "--organiser")
        self.add("bob", "--language", "nl")
        self.add("cas")
        self.add("dee")

    def token(self, name):
        if name not in self._tokens:
            self._tokens[name] = self.run("token", name).stdout.strip()
        return self._tokens[name]

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.path / "turnpost.db", timeout=30)) as db, db:
            return db.execute(sql, values).fetchall()

    # The daemon

    def send_to(self, sink):
        self.sink, self.settings["mail.smtp"] = sink, sink.url

    def start(self, **options):
        line = [self.binary, "serve", "--data", self.path, "--listen", self.url[len("http://") :]]
        line += [f"--set={key}={value}" for key, value in self.settings.items()]
        with open(self._log, "a") as log:
            self.daemon = subprocess.Popen(
                line, stdout=subprocess.PIPE, stderr=log, text=True, **options
            )
        assert self.daemon.stdout.readline() == f"listening on {self.url}\n", self.log()

    def stop(self, how=signal.SIGTERM):
        """A clean stop must exit with 0, which a sanitizer's finding prevents."""
        daemon, self.daemon = self.daemon, None
        daemon.send_signal(how)
        daemon.communicate(timeout=60)
        assert daemon.returncode == (0 if how == signal.SIGTERM else -how), self.log()[-6000:]
        if how == signal.SIGKILL:
            # A child that it was just starting holds the lock and the port until its exec.
            with open(self.root / self.path.relative_to("/") / "serve.lock") as lock:
                fcntl.flock(lock, fcntl.LOCK_SH)
                fcntl.flock(lock, fcntl.LOCK_UN)

    def crash_and_restart(self):
        self.stop(signal.SIGKILL)
        self.start()

    def log(self):
        return self._log.read_text()

    # HTTP

    def api(self, name, path, body=None, expect=200):
        """A POST if there is a body. Returns the JSON, or the answer if `expect` is None."""
        headers = {"Authorization": f"Bearer {self.token(name)}"} if name else {}
        data = None if body is None else json.dumps(body)
        answer = fetch("GET" if body is None else "POST", f"{self.url}/api/{path}", data, headers)
        assert expect in (None, answer.status), answer.body
        return answer if expect is None else answer.json

    def browser(self, name=None):
        """Signed in as `name`, by a link."""
        browser = Browser(self.url)
        if name:
            browser.submit(browser.get(self.run("login", name).stdout.strip()), "/sign-in")
        return browser

    def new_game(self, players=("ann", "bob"), game="qwirkle", **options):
        return self.api("ann", "games", {"game": game, "players": players, "options": options}, 201)

    def game(self, game, name="ann"):
        return self.api(name, f"games/{game['id']}")

    def legal(self, game):
        return self.api(game["on_turn"], f"games/{game['id']}/legal")["moves"]

    def play(self, game, move=None):
        """The player on turn makes `move`, or else the longest legal placement."""
        move = move or max(self.legal(game), key=lambda text: (text.count("@"), len(text)))
        body = {"turn": game["turn"], "move": move}
        return self.api(game["on_turn"], f"games/{game['id']}/moves", body)

    # Mail

    def mails(self, **wanted):
        """What has gone out so far, oldest first. See letters.matches."""
        if not self.sink:
            for path in (self.path / "mailbox" / "new").glob("*"):
                if path.name not in self._maildir:
                    self._maildir[path.name] = parse(path.read_bytes())
        # Names go by when a mail was owed. Answers overtake other mail only if the outbox lags.
        sent = self.sink.mails if self.sink else map(self._maildir.get, sorted(self._maildir))
        return [mail for mail in sent if matches(mail, **wanted)]

    def mail(self, count=1, **wanted):
        """Waits until there are `count` such mails, and returns the last."""
        return wait_until(lambda: self.mails(**wanted)[count - 1 :], f"mail {wanted}")[-1]

    def turn_mail(self, game):
        return self.mail(to=game["on_turn"], kind="turn", game=game["id"], turn=game["turn"])

    def settle(self):
        """Waits until no mail is owed, for a test that some mail is not sent."""
        owed = "SELECT 1 FROM mail WHERE state = 'owed'"
        wait_until(lambda: not self.query(owed), "an empty outbox")

    def deliver(self, message):
        """Returns the outcome."""
        answer = fetch("POST", f"{self.url}/inbound/raw", bytes(message), WEBHOOK)
        assert answer.status == 200, answer.body
        return answer.json["outcome"]

    def reply(self, mail, typed):
        return self.deliver(reply_to(mail, typed))
