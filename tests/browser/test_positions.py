"""Every legal position of both layouts takes a chip, by mouse, by touch and by keyboard."""

from collections import deque

import pytest
from playwright.sync_api import expect

from tests.browser.cloth import Finger, chip_points
from tests.browser.sizes import SMALL_PHONE
from tests.serving import wait_until

both_layouts = pytest.mark.parametrize(("house", "count"), [("french", 157), ("american", 161)])

# By id, since a command is sent again if its answer is slow to come.
_NOTE_SLIPS = """() => {
  window.slips = {};
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    const { id, slip } = JSON.parse(frame);
    if (slip) slips[`#${id}`] = slip;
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


def begin(player):
    """Start noting slips, and give the names of the house's positions."""
    player.page.evaluate(_NOTE_SLIPS)
    house = player.room.get(f"/tables/{player.room.table}/house").json()
    return [position["name"] for position in house["positions"]]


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


@both_layouts
def test_by_mouse(sit, house, count):
    player = sit(house)
    names = begin(player)
    for point in chip_points(player.page, names).values():
        player.page.mouse.click(*point)
    assert_placed(player, names, count)


@both_layouts
def test_by_touch_on_a_small_phone(sit, house, count):
    player = sit(house, size=SMALL_PHONE, touch=True)
    names = begin(player)
    finger = Finger(player.page)
    for point in chip_points(player.page, names).values():
        finger.press(point)
        finger.release()
    assert_placed(player, names, count)


@both_layouts
def test_by_keyboard(sit, house, count):
    player = sit(house)
    keyboard = player.page.keyboard
    arrows, left, visited = player.page.evaluate(_ARROWS), set(begin(player)), []
    for _ in range(20):
        keyboard.press("Tab")
        if here := player.page.evaluate("document.activeElement.dataset.position"):
            break
    while left:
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
        assert len(links) == count
        assert all(route(links, "17", {name}) and route(links, name, {"17"}) for name in links)
