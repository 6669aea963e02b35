"""Every legal position of each wheel and cloth takes a chip, by mouse, by touch and by keyboard."""

import time
from collections import deque

import pytest
from playwright.sync_api import expect

from tests.browser.cloth import Finger, chip_points
from tests.browser.sizes import SMALL_PHONE
from tests.serving import wait_until

each_wheel = pytest.mark.parametrize(
    ("house", "count"), [("french", 157), ("american", 161), ("triple-zero", 165), ("no-zero", 150)]
)
both_cloths = pytest.mark.parametrize("cloth", ["american", "french"])

# By id, since a command is sent again if its answer is slow to come.
_NOTE_SLIPS = """() => {
  window.slips = {};
  window.unanswered = new Set();
  const note = ({ data }) => unanswered.delete(JSON.parse(data).id);
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    const { id, slip } = JSON.parse(frame);
    if (slip) {
      slips[`#${id}`] = slip;
      unanswered.add(id);
      this.addEventListener("message", note);
    }
    send.call(this, frame);
  };
}"""

# Where each arrow leads from each position. The route that is found from this is then walked with real keys.
_ARROWS = """() => Object.fromEntries([...document.querySelectorAll("[data-position]")].map((button) => [
  button.dataset.position,
  Object.fromEntries(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"].map((key) => {
    let reached = button;
    const focus = HTMLElement.prototype.focus;
    HTMLElement.prototype.focus = function () { reached = this; };
    button.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    HTMLElement.prototype.focus = focus;
    return [key, reached.dataset.position];
  })),
]))"""


def begin(player, cloth):
    """Lay the cloth, start noting slips, and give the names of the house's positions."""
    player.page.evaluate("(cloth) => localStorage.setItem('croupier.layout', JSON.stringify(cloth))", cloth)
    player.page.reload()
    expect(player.page.locator("roulette-cloth")).to_have_attribute("data-layout", cloth)
    player.page.evaluate(_NOTE_SLIPS)
    house = player.room.get(f"/tables/{player.room.table}/house").json()
    return [position["name"] for position in house["positions"]]


def paced(page, presses):
    """Give each of the presses in turn, and wait for the server's answers a few times a second.

    Chromium holds messages back while there is a press in every frame, and a page that goes unanswered for 2.5 seconds
    takes no chips. Waiting after every press would take twice as long.
    """
    answered = time.monotonic()
    for press in presses:
        yield press
        if time.monotonic() - answered > 0.3:
            page.wait_for_function("() => !unanswered.size")
            answered = time.monotonic()


def assert_placed(player, names, count):
    expect(player.page.locator(".stack.own[data-on]")).to_have_count(count)
    wait_until(lambda: player.stakes() == dict.fromkeys(names, "1.00"))
    expect(player.meter("purse")).to_have_text(str(1000 - count))
    assert player.page.evaluate("Object.values(slips)") == [f"1 on {name}" for name in names]


def route(arrows, start, wanted):
    """The keys that lead to the nearest wanted position, and that position."""
    paths, seen = deque([(start, [])]), {start}
    while paths:
        here, keys = paths.popleft()
        if here in wanted:
            return keys, here
        for key, there in arrows[here].items():
            if there not in seen:
                seen.add(there)
                paths.append((there, [*keys, key]))
    raise AssertionError(f"no arrow key leads from {start} to {sorted(wanted)}")


@each_wheel
@both_cloths
def test_by_mouse(sit, house, count, cloth):
    player = sit(house)
    names = begin(player, cloth)
    for point in paced(player.page, chip_points(player.page, names).values()):
        player.page.mouse.click(*point)
    assert_placed(player, names, count)


@each_wheel
@both_cloths
def test_by_touch_on_a_small_phone(sit, house, count, cloth):
    player = sit(house, size=SMALL_PHONE, touch=True)
    names = begin(player, cloth)
    finger = Finger(player.page)
    for point in paced(player.page, chip_points(player.page, names, far_side=True).values()):
        finger.press(point)
        finger.release()
    assert_placed(player, names, count)


@each_wheel
@both_cloths
def test_by_keyboard(sit, house, count, cloth):
    player = sit(house)
    keyboard = player.page.keyboard
    left, arrows, visited = set(begin(player, cloth)), player.page.evaluate(_ARROWS), []
    for _ in range(20):
        keyboard.press("Tab")
        if here := player.page.evaluate("document.activeElement.dataset.position"):
            break
    for _ in paced(player.page, range(len(left))):
        keys, here = route(arrows, here, left)
        for key in [*keys, "Enter"]:
            keyboard.press(key)
        left.remove(here)
        visited.append(here)
    assert_placed(player, visited, count)

    # However the layout stands, no position is a dead end.
    player.page.set_viewport_size({"width": SMALL_PHONE[0], "height": SMALL_PHONE[1]})
    expect(player.page.locator("roulette-cloth[data-upright]")).to_be_visible()
    for links in (arrows, player.page.evaluate(_ARROWS)):
        assert len(links) == count + 4 * (cloth == "french")
        assert all(route(links, "17", {name}) and route(links, name, {"17"}) for name in links)


@pytest.mark.journey
def test_the_french_cloth_takes_chips_on_either_side_and_between_two_dozens(sit):
    player = sit("monte-carlo")
    page = player.page
    expect(page.locator("roulette-cloth")).to_have_attribute("data-layout", "french")
    x, y = chip_points(page, ["7/8/9"], far_side=True)["7/8/9"]
    page.mouse.click(x, y)
    stack = page.locator('.stack.own[data-on="7/8/9"]')
    expect(stack).to_be_visible()
    wait_until(
        lambda: (
            abs(
                stack.evaluate("(each) => parseFloat(each.style.top) + each.offsetParent.getBoundingClientRect().y") - y
            )
            < 3
        )
    )
    one, other = chip_points(page, ["dozen 2", "dozen 3"]).values()
    page.mouse.click((one[0] + other[0]) / 2, one[1])
    wait_until(lambda: player.stakes().keys() == {"7/8/9", "dozen 2", "dozen 3"})

    page.get_by_role("button", name="Menu").click()
    page.get_by_text("The French layout").click()
    expect(page.locator("roulette-cloth")).to_have_attribute("data-layout", "american")
    expect(page.locator(".stack.own[data-on]")).to_have_count(3)
