"""A real browser: Chromium, as a phone of 360 by 740 unless a test says otherwise.

A test asks for the fixture `phone`, and can end any page's check with `phone.assert_accessible()`.
"""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import urljoin

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains

from mailservers import PATIENCE, wait_until

TESTS = Path(__file__).resolve().parents[1]
PHONE, DESKTOP = (360, 740), (1280, 800)
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage""".split()
AXE_TAGS = "wcag2a wcag2aa wcag21a wcag21aa wcag22aa best-practice".split()
AXE_COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # the themes differ only in colour
# What the driver says of a script whose page was replaced under it.
CUT_OFF = re.compile("navigat|context|unloaded|script timeout")

WIDTHS = """
return [document.documentElement.scrollWidth, Math.max(screen.width, visualViewport.width)];
"""

RUN_AXE = """
const [rules, done] = arguments;
axe.run({ runOnly: rules, resultTypes: ["violations"], preload: false, iframes: false }).then(
  (found) => done(found.violations.flatMap((rule) => rule.nodes.map(
    (node) => `${rule.id}: ${node.html.slice(0, 200)} ${node.failureSummary}`))),
  (error) => done([String(error)]));
"""

BOXES = """
return [...document.querySelectorAll(arguments[0])].map((element) => {
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const label = element.getAttribute("aria-label") ?? element.textContent.trim();
  const reachable = element.contains(document.elementFromPoint(x, y));
  return { x, y, width: box.width, label, reachable, draft: element.dataset.draft };
});
"""


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is missing: run contrib/install-packages contrib/packages/*.txt"
    return path


class Chromium:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service(program("chromedriver")), options=options)
        self.driver.set_script_timeout(PATIENCE)
        self.base = self._axe = None

    def command(self, name, /, **values):
        return self.driver.execute_cdp_cmd(name, values)

    def run(self, script, *values):
        return self.driver.execute_script(script, *values)

    # The device

    def reset(self):
        self.driver.get("about:blank")
        self.command("Network.clearBrowserCookies")
        self.command("Network.setExtraHTTPHeaders", headers={})
        self.resize(PHONE)
        self.theme("light")
        self.scripts(True)

    def resize(self, size, scale=1, touch=False):
        touch = touch or size == PHONE
        width, height = size
        screen = {"width": width, "height": height, "deviceScaleFactor": scale}
        self.command("Emulation.setDeviceMetricsOverride", mobile=touch, **screen)
        self.command("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=2)

    def theme(self, name):
        wishes = {"prefers-color-scheme": name, "prefers-reduced-motion": "reduce"}
        features = [{"name": wish, "value": value} for wish, value in wishes.items()]
        self.command("Emulation.setEmulatedMedia", features=features)

    def scripts(self, enabled):
        self.command("Emulation.setScriptExecutionDisabled", value=not enabled)

    # Looking

    def visit(self, club, name=None, path="/"):
        """Opens one of the club's pages as this member, or as a visitor."""
        self.base = club.url
        self.command("Network.clearBrowserCookies")
        if name:
            cookie, value = club.browser(name).headers["Cookie"].split("=", 1)
            self.command("Network.setCookie", name=cookie, value=value, url=club.url)
        self.open(path)

    def open(self, path):
        self.driver.get(urljoin(self.base, path))

    def boxes(self, selector):
        """[{x, y, width, label, reachable, draft}]. Reachable is on screen and uncovered."""
        return self.run(BOXES, selector)

    def text(self, selector="main"):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return " ".join(self.run(script, selector).split())

    def focused(self):
        script = "const it = document.activeElement; return it.ariaLabel ?? it.textContent"
        return self.run(script).strip()

    def wait_for(self, selector, text=""):
        wait_until(lambda: self.boxes(selector) and text in self.text(selector), selector + text)

    def script_errors(self):
        """Exceptions and breaches of the Content-Security-Policy since the last call."""
        lines = self.driver.get_log("browser")
        return [line["message"] for line in lines if line["source"] != "network"]

    def obstacles(self):
        """What axe-core finds in either theme, and whether the page sticks out sideways."""
        if not self._axe:
            subprocess.run([TESTS.parent / "contrib" / "install-web-tools"], check=True)
            self._axe = (TESTS / "node_modules" / "axe-core" / "axe.min.js").read_text()
        if not self.run("return 'axe' in window"):
            self.command("Runtime.evaluate", expression=self._axe + ";0")
        found = []
        for theme, rules in ("dark", AXE_COLOUR_RULES), ("light", AXE_TAGS):
            self.theme(theme)
            found += [f"{theme}: {it}" for it in self.driver.execute_async_script(RUN_AXE, rules)]
        width, room = self.run(WIDTHS)
        return found + ([f"it is {width} wide, on a screen of {room}"] if width > room else [])

    def assert_accessible(self):
        found = self.obstacles()
        assert not found, "\n".join([self.driver.current_url, *found])

    # Acting

    def unfold(self):
        self.run("for (const fold of document.querySelectorAll('details')) fold.open = true")

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        self.command("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

    def settle(self):
        """Waits for the answer to a tap on the board."""
        script = """const done = arguments[0];
            (function look() {
              document.querySelector("[aria-busy]") ? setTimeout(look, 5) : done();
            })();"""
        self.driver.execute_async_script(script)

    def tap(self, box):
        """With a finger, on one of `boxes`."""
        assert box["reachable"], box
        self.touch("touchStart", (box["x"], box["y"]))
        self.touch("touchEnd")

    def tap_board(self, box):
        """A tap that the board's script answers."""
        self.run("window.tapped = new Promise((done) => addEventListener('click', done))")
        self.tap(box)
        self.driver.execute_async_script("tapped.then(() => arguments[0]())")
        self.settle()

    def swipe(self, starts, ends, steps=6):
        """Moves a finger from each start to its end, and rests before letting go."""
        self.touch("touchStart", *starts)
        for step in range(1, steps + 1):
            share = step / steps
            between = zip(starts, ends)
            points = [(a + (x - a) * share, b + (y - b) * share) for (a, b), (x, y) in between]
            self.touch("touchMove", *points)
        time.sleep(0.2)  # or it is a fling, which swallows the next tap
        self.touch("touchEnd")

    def mouse(self, kind, x, y, **more):
        self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def until_next_page(self, act):
        """Does something that loads a page, and waits for that."""

        def loaded():
            try:
                return self.run("return !window.stale && document.readyState === 'complete'")
            except WebDriverException as failure:
                if CUT_OFF.search(failure.msg or ""):
                    return False
                raise

        self.run("window.stale = true")
        act()
        wait_until(loaded, "the next page")


@pytest.fixture(scope="session")
def chromium():
    browser = Chromium()
    yield browser
    browser.driver.quit()


@pytest.fixture
def phone(chromium):
    chromium.reset()
    yield chromium
    chromium.driver.get("about:blank")
    assert not chromium.script_errors()
