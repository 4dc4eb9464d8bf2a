"""A stand-in for a push service, on loopback."""

import base64
import functools
import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from mailservers import wait_until

HERE = Path(__file__).resolve().parent
# The browser's keys in RFC 8291's example.
PRIVATE_KEY = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"
KEYS = {
    "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-"
    "AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
    "auth": "BTBZMqHH6r4Tts7J_aSIgg",
}


class Push(NamedTuple):
    path: str
    headers: object
    body: bytes

    def read(self):
        """{message, claims, signed, key}, by npm's http_ece and Node's crypto."""
        subprocess.run([HERE.parents[1] / "contrib" / "install-web-tools"], check=True)
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", self.headers["Authorization"]).groups()
        body = base64.urlsafe_b64encode(self.body)
        line = ["node", HERE / "read_push.cjs", PRIVATE_KEY, KEYS["auth"], body, token, key]
        return json.loads(subprocess.check_output(line)) | {"key": key}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.server.pushes.append(Push(self.path, self.headers, body))
        self.end_headers()

    def log_message(self, *details):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host, self.status, self.pushes = f"127.0.0.1:{self.server_port}", 201, []
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()

    def allow_in(self, club):
        club.settings["push.extra_hosts"] = self.host

    def subscription(self, name):
        return {"endpoint": f"http://{self.host}/{name}", "expirationTime": None, "keys": KEYS}

    def push(self, count=1):
        """Waits until there are `count` pushes, and returns that one."""
        return wait_until(lambda: self.pushes[count - 1 :], f"push {count}")[0]


@functools.cache
def shared_service():
    """One that lasts for the whole run, for tests that only need a subscription to exist."""
    return PushService()
