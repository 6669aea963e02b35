"""The page in Chromium, against a real server on loopback: the size of a first load, and the frames of a spin.

python benchmarks/page.py
"""

import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from playwright.sync_api import Browser, Page

from tests.browser.chromium import chromium
from tests.browser.sizes import DESKTOP, PHONE, TELEVISION
from tests.browser.visiting import open_page
from tests.serving import Server

MOST_BYTES = 300_000
LEAST_ON_TIME = 0.95
SLOWDOWN = 4
SPINS = 2
BALLROOM = 1000
# From the first press of Spin, through the countdown, the flight and the payment.
A_ROUND_MS = 14_000
# At 60 frames a second, a gap of more than a frame and a half means that one was missed.
LATE_MS = 25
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


def slowed(page: Page) -> Page:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page


def gaps(times: list[float]) -> list[float]:
    return [later - earlier for earlier, later in pairwise(times)]


def on_time(found: list[float]) -> float:
    return sum(gap <= LATE_MS for gap in found) / len(found)


def frames(browser: Browser, server: Server, name: str, size: tuple[int, int]) -> None:
    """Whole spins, with the sweep and the payment, each followed by an idle page for as long."""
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
        page.goto("about:blank")
        idle += gaps(slowed(page).evaluate(_IDLE, times[-1] - times[0]))
        page.context.close()
    report(name, size, spinning, idle)


def report(name: str, size: tuple[int, int], spinning: list[float], idle: list[float]) -> None:
    verdict = "met" if on_time(spinning) >= LEAST_ON_TIME else "MISSED"
    print(
        f"{name} {size[0]}x{size[1]}, processor slowed {SLOWDOWN} times: {on_time(spinning):.1%} of a spin's"
        f" {len(spinning)} frames on time (target: 95%, {verdict}); idle page {on_time(idle):.1%},"
        f" ratio {on_time(spinning) / on_time(idle):.3f}; median gap {statistics.median(spinning):.1f} ms"
    )


def ballroom(browser: Browser, server: Server) -> None:
    """A phone and the television, through a spin on which a thousand guests have five chips each."""
    room = server.open_room("european", "on-demand")
    room.do("set_table", countdowns={"ready": 1})
    tokens = [room.join(f"Guest {nth}")[1] for nth in range(BALLROOM)]
    television = room.do("issue_link", role="television")["token"]
    screens = (("Phone", tokens[0], PHONE), ("Television", television, TELEVISION))
    for number, (name, token, size) in enumerate(screens, 1):
        for nth, guest in enumerate(tokens):
            slip = "; ".join(f"1 on {position}" for position in ("red", "dozen 2", nth % 37, nth * 7 % 37, "17/20"))
            room.do("bet", guest, round=number, slip=slip)
        page = open_page(browser, server, f"room={room.id}&token={token}", size=size, motion=True)
        page.locator(".crowd-hint, .crowd-pile").first.wait_for()
        room.do("spin", tokens[0])
        spinning = gaps(slowed(page).evaluate(_IDLE, A_ROUND_MS))
        page.goto("about:blank")
        idle = gaps(slowed(page).evaluate(_IDLE, A_ROUND_MS))
        page.context.close()
        report(f"{name} of {BALLROOM:,} guests,", size, spinning, idle)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "rooms.db", [17] * 10) as server,
        chromium() as browser,
    ):
        first_load(browser, server)
        frames(browser, server, "Phone", PHONE)
        frames(browser, server, "Desktop", DESKTOP)
        ballroom(browser, server)


if __name__ == "__main__":
    main()
