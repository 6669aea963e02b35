"""The page in Chromium, against a real server on loopback: the size of a first load, and the frames of a spin.

python benchmarks/page.py               # every row
python benchmarks/page.py television    # only the rows that are named
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from playwright.sync_api import Browser, Page

from tests.browser.chromium import chromium
from tests.browser.crowd import full_names
from tests.browser.sizes import DESKTOP, PHONE, TELEVISION
from tests.browser.visiting import open_page
from tests.serving import Server

MOST_BYTES = 300_000
LEAST_ON_TIME = 0.95
SLOWDOWN = 4
SPINS = 2
BALLROOM = 1000
CHIPS_A_GUEST = 5
# This is one a frame, so every frame has something new to render.
LATE_BETS_A_SECOND = 60
# At 60 frames a second, a gap of more than a frame and a half means that one was missed.
LATE_MS = 25
IDLE_MS = 3000
SLIP = "45 on voisins; 30 on tiers; 25 on orphelins; 20 on red; 10 on dozen 2; 10 on 17"

# The time of each frame, from the press on Spin until the next round opens.
_A_SPIN = """() => new Promise((done) => {
  const times = [], salon = document.querySelector(".salon");
  let begun = false;
  document.querySelector('[data-action="spin"]').click();
  requestAnimationFrame(function frame(time) {
    times.push(time);
    begun ||= salon.dataset.phase !== "betting";
    if (begun && salon.dataset.phase === "betting") done(times);
    else requestAnimationFrame(frame);
  });
})"""

# The time of each frame, until `stop` is called.
_RECORD = """() => {
  const times = [];
  let request = requestAnimationFrame(function frame(time) {
    times.push(time);
    request = requestAnimationFrame(frame);
  });
  return { stop: () => (cancelAnimationFrame(request), times) };
}"""

_IDLE = """(lasting) => new Promise((done) => {
  const times = [];
  requestAnimationFrame(function frame(time) {
    times.push(time);
    if (time - times[0] > lasting) done(times);
    else requestAnimationFrame(frame);
  });
})"""


def first_load(browser: Browser, server: Server) -> None:
    """From an empty cache to a placed chip. Headers count, and so does all that is loaded late."""
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    sizes: list[int] = []
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.send("Network.enable")
    page.goto(server.url)
    page.locator('[data-house="french"]').click()
    page.locator('[data-position="red"]').click()
    page.locator(".tools-slot button").first.wait_for(state="attached")
    page.wait_for_timeout(1000)
    page.close()
    verdict = "met" if sum(sizes) < MOST_BYTES else "MISSED"
    print(f"First load: {sum(sizes) / 1000:.0f} kB in {len(sizes)} responses (target: under 300 kB, {verdict})")


def slowed(page: Page, slowdown: int = SLOWDOWN) -> Page:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


def gaps(times: list[float]) -> list[float]:
    return [later - earlier for earlier, later in pairwise(times)]


def idle_gaps(page: Page, slowdown: int = SLOWDOWN) -> list[float]:
    """The gaps of a blank page, which show how many frames the machine itself misses."""
    page.goto("about:blank")
    return gaps(slowed(page, slowdown).evaluate(_IDLE, IDLE_MS))


def on_time(found: list[float]) -> float:
    return sum(gap <= LATE_MS for gap in found) / len(found)


def frames(browser: Browser, server: Server, name: str, size: tuple[int, int]) -> None:
    """Whole spins, with the sweep and the payment, each followed by an idle page."""
    room = server.open_room("french", "on-demand")
    _, token = room.join()
    spinning: list[float] = []
    idle: list[float] = []
    for _ in range(SPINS):
        room.bet(token, SLIP)
        page = open_page(browser, server, f"room={room.id}&token={token}", size=size, motion=True)
        page.locator(".tools-slot button").first.wait_for(state="attached")
        # A real press, so that the sound plays too.
        page.locator('[data-position="black"]').click()
        page.wait_for_timeout(500)
        times = slowed(page).evaluate(_A_SPIN)
        spinning += gaps(times)
        idle += idle_gaps(page)
        page.context.close()
    report(name, size, spinning, idle)


def report(
    name: str, size: tuple[int, int], spinning: list[float], idle: list[float], slowdown: int = SLOWDOWN
) -> None:
    pace = f"processor slowed {slowdown} times" if slowdown > 1 else "at full speed"
    verdict = "met" if on_time(spinning) >= LEAST_ON_TIME else "MISSED"
    print(
        f"{name} {size[0]}x{size[1]}, {pace}: {on_time(spinning):.1%} of a spin's"
        f" {len(spinning)} frames on time (target: 95%, {verdict}); idle page {on_time(idle):.1%},"
        f" ratio {on_time(spinning) / on_time(idle):.3f}; median gap {statistics.median(spinning):.1f} ms"
    )


class Ballroom:
    """A timed table with a thousand guests."""

    def __init__(self, server: Server) -> None:
        self.room = server.open_room("european", "timed", invite=True)
        self.room.do("set_table", countdowns={"betting": 600})
        self.tokens = [self.room.join(name)[1] for name in full_names(BALLROOM)]
        house = self.room.get(f"/tables/{self.room.table}/house").json()
        self.positions = [position["name"] for position in house["positions"]]
        self.random = random.Random(1)

    def bet(self, token: str, number: int, chips: int) -> None:
        slip = "; ".join(f"5 on {position}" for position in self.random.sample(self.positions, chips))
        self.room.do("bet", token, round=number, slip=slip)

    def cover_the_cloth(self) -> None:
        number = self.room.view()["tables"][0]["round"]
        for token in self.tokens:
            self.bet(token, number, CHIPS_A_GUEST)

    def spin(self) -> None:
        """From the throw until the next round opens, in real time, with late bets for as long as they are taken."""
        table = self.room.hurry()
        while self.room.server.setup.clock() < table["deadline"] - 1000:
            began = time.monotonic()
            self.bet(self.random.choice(self.tokens), table["round"], 1)
            time.sleep(max(began + 1 / LATE_BETS_A_SECOND - time.monotonic(), 0))
        # Asking for the whole view would keep a core busy that the browser needs.
        while self.room.get(f"/tables/{self.room.table}/statistics").json()["spins"] < table["round"]:
            time.sleep(0.5)
        time.sleep(table["countdowns"]["result"])


def ballroom(browser: Browser, server: Server, name: str, size: tuple[int, int], slowdown: int = SLOWDOWN) -> None:
    """A guest's phone or the television through a whole spin, and then an idle page."""
    night = Ballroom(server)
    token = night.room.do("issue_link", role="television")["token"] if size == TELEVISION else night.tokens[0]
    night.cover_the_cloth()
    page = open_page(browser, server, f"room={night.room.id}&token={token}", size=size, motion=True)
    page.locator(".crowd-hint, .crowd-pile").first.wait_for()
    recorder = slowed(page, slowdown).evaluate_handle(_RECORD)
    night.spin()
    times = recorder.evaluate("(recorder) => recorder.stop()")
    idle = idle_gaps(page, slowdown)
    page.context.close()
    report(f"{name} of {BALLROOM:,} guests,", size, gaps(times), idle, slowdown)


ROWS = {
    "load": first_load,
    "phone": partial(frames, name="Phone", size=PHONE),
    "desktop": partial(frames, name="Desktop", size=DESKTOP),
    "crowded-phone": partial(ballroom, name="Phone", size=PHONE),
    "television": partial(ballroom, name="Television", size=TELEVISION),
    "laptop-television": partial(ballroom, name="Television", size=TELEVISION, slowdown=1),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    rows = parser.parse_args().rows or ROWS
    if unknown := [row for row in rows if row not in ROWS]:
        parser.error(f"there is no row called {unknown[0]}; choose from {', '.join(ROWS)}")
    with chromium() as browser:
        for row in rows:
            # A server of its own keeps one row's timed table from running on through the next.
            with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "rooms.db", [17] * 10) as server:
                ROWS[row](browser, server)


if __name__ == "__main__":
    main()
