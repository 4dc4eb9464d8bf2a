"""How soon a tap shows on a slow link: from the finger's lifting to the frame that shows it.

Usage: taps.py [MOVES]

Chromium delays every answer by 300 ms. The script makes MOVES moves in each game, with all the
tiles that it can place, and taps again 250 ms after each tap has shown.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from rig import Club
from selfplay import BINARY

from browser import Chromium  # rig.py has added tests/e2e to the path
from positions import kwantum_after, path_of, qwirkle_after

DELAY_MS, TARGET_MS, PAUSE = 300, 100, 0.25
SQUARES = "#pane a:not(.stale):has(> [stroke-dasharray].s-target):not(:has(use))"

# A task that is queued in an animation frame runs when that frame has been painted.
TIME_TAP = """
const [selector] = arguments;
window.timed = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
  (function look() {
    requestAnimationFrame(() => document.querySelector(selector)
      ? setTimeout(() => done(performance.now() - timeStamp)) : look());
  })();
}, { once: true }));
"""
TIME_PAGE = """
const [done, start] = [arguments[0], performance.now()];
fetch(location.href).then((answer) => answer.text()).then(() => done(performance.now() - start));
"""


def timed_tap(phone, box, shows):
    assert not phone.boxes(shows), shows
    phone.run(TIME_TAP, shows)
    phone.tap(box)
    taken = phone.driver.execute_async_script("timed.then(arguments[0])")
    time.sleep(PAUSE)
    return taken


def pick_and_put(phone, times, thing, draft):
    square = f'{SQUARES}[data-draft="{draft}"]'
    [piece] = phone.boxes(f"#board a[data-thing={thing}]")
    times["picking up"].append(timed_tap(phone, piece, square))
    [box] = phone.boxes(square)
    put = f'#pane:not(:has(a:not(.stale)[data-draft="{draft}"])) [data-thing={thing}]'
    times["putting down"].append(timed_tap(phone, box, put))


def next_put(phone, draft):
    """The thing and the square's draft after which the page lists the most, or None."""
    ahead = phone.run("return JSON.parse(motion.dataset.motion).ahead") or {"picks": {}}
    picks = ahead["picks"]
    puts = [(thing, it[3]) for thing, pick in picks.get(draft, {}).items() for it in pick[2]]
    return max(puts, key=lambda put: len(picks.get(put[1], {})), default=None)


def measure(phone, club, games):
    times, pages, most = {"picking up": [], "putting down": []}, [], 0
    for game in games:
        phone.visit(club, game["on_turn"], path_of(game))
        pages.append(phone.driver.execute_async_script(TIME_PAGE))
        draft, count = "", 0
        while put := next_put(phone, draft):
            pick_and_put(phone, times, *put)
            draft, count = put[1], count + 1
        most = max(most, count)
    return times, statistics.median(pages), most


def slow_phone():
    phone = Chromium()
    phone.reset()
    wish = {"name": "prefers-reduced-motion", "value": "no-preference"}
    phone.command("Emulation.setEmulatedMedia", features=[wish])
    phone.command("Network.enable")
    speed = {"downloadThroughput": 200_000, "uploadThroughput": 100_000}
    phone.command("Network.emulateNetworkConditions", offline=False, latency=DELAY_MS, **speed)
    return phone


def report(name, times, page, most):
    print(f"{name}: a page takes {page:.0f} ms; the longest move has {most} pieces")
    for what, taken in times.items():
        middle = statistics.median(taken)
        print(
            f"  {what}, {len(taken)} taps: median {middle:.0f} ms ({middle / page:.2f} of a page),"
            f" slowest {max(taken):.0f} ms; target {TARGET_MS} ms"
        )
    return max(map(max, times.values())) <= TARGET_MS


def main():
    moves, phone, held = int(sys.argv[1]) if sys.argv[1:] else 6, slow_phone(), True
    try:
        with tempfile.TemporaryDirectory() as folder, Club(BINARY, Path(folder) / "club") as club:
            club.add_usual_members()
            club.start()
            for name, after in ("Qwirkle", qwirkle_after), ("Kwantumspel", kwantum_after):
                games = [after(club, 2 * number) for number in range(moves)]
                held &= report(name, *measure(phone, club, games))
    finally:
        phone.driver.quit()
    return int(not held)


if __name__ == "__main__":
    sys.exit(main())
