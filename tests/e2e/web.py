"""HTTP as a program and as a browser without JavaScript."""

import gzip
import http.client
import json
import re
import secrets
from urllib.parse import urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup


class Answer:
    def __init__(self, url, response):
        self.url, self.status, self.headers = url, response.status, response.headers
        self.body = response.read()
        self.sent = len(self.body)
        if self.body and self.headers["Content-Encoding"] == "gzip":
            self.body = gzip.decompress(self.body)
        self._soup = None

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def keyless(self):
        """The body without its forms' key, which is random."""
        return re.sub(rb'name="once" value="\w+"', b"", self.body)

    @property
    def soup(self):
        self._soup = self._soup or BeautifulSoup(self.body, "html.parser")
        return self._soup

    @property
    def text(self):
        """What a reader sees, on one line."""
        return " ".join(self.soup.get_text().split())


def fetch(method, url, body=None, headers=None):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    try:
        target = parts.path + (f"?{parts.query}" if parts.query else "")
        connection.request(method, target, body, headers or {})
        return Answer(url, connection.getresponse())
    finally:
        connection.close()


def form_values(form):
    """What a browser would send if nothing were touched."""
    values = []
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            chosen = field.select_one("option[selected]") or field.select_one("option")
            values.append((field["name"], chosen.get("value", chosen.text)))
        elif field.name == "textarea":
            values.append((field["name"], field.text))
        elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
            values.append((field["name"], field.get("value", "")))
    return values


class Browser:
    def __init__(self, base, headers=None):
        self.base, self.headers = base, dict(headers or {})

    def request(self, method, url, body=None, headers=None):
        """Keeps the cookie and follows redirects."""
        url = urljoin(self.base, url)
        answer = fetch(method, url, body, self.headers | (headers or {}))
        if cookie := answer.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        if answer.status == 303:
            return self.get(urljoin(url, answer.headers["Location"]))
        return answer

    def get(self, url):
        return self.request("GET", url)

    def post(self, url, values):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", url, urlencode(values, doseq=True), kind)

    def submit(self, page, action="", **fields):
        """Sends the page's first POST form whose action holds `action`. None clears a field.
        The form then gets a new key, as if the page had been loaded again."""
        forms = page.soup.select("main form[method=post]")
        form = next((form for form in forms if action in form["action"]), None)
        assert form, f"no form for {action} in: {page.text}"
        kept = [pair for pair in form_values(form) if pair[0] not in fields]
        filled = [pair for pair in fields.items() if pair[1] is not None]
        for key in form.select("[name=once]"):
            key["value"] = secrets.token_hex(12)
        return self.post(urljoin(page.url, form["action"]), kept + filled)
