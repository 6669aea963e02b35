"""A page's own network, which a test can cut or hold up, and a finger that taps twice."""

import time

from playwright.sync_api import expect

# While it is "held", commands stay in the page as they would in a socket that has silently died.
SCRIPT = """{
  const [Socket, fetching, sockets, held] = [WebSocket, fetch, new Set(), []];
  let state = "up";
  window.network = (wanted) => {
    state = wanted;
    if (state === "down") for (const socket of sockets) socket.close();
    if (state === "down") held.length = 0;
    if (state === "up") for (const go of held.splice(0)) go();
    if (state === "up") dispatchEvent(new Event("online"));
  };
  window.WebSocket = class extends Socket {
    constructor(url) {
      super(url);
      sockets.add(this);
    }
    send(frame) {
      if (state === "down") this.close();
      else if (state === "held" && frame.includes('"id"')) held.push(() => this.readyState === 1 && super.send(frame));
      else super.send(frame);
    }
  };
  window.fetch = async (url, options) => {
    if (state === "down") throw new TypeError("offline");
    if (state === "held" && String(url).endsWith("/commands")) await new Promise((go) => held.push(go));
    return fetching(url, options);
  };
}"""


def network(page, state):
    """`state` is "up", "down" or "held". The page must have been opened with the script."""
    page.evaluate("(state) => network(state)", state)
    if state == "down":
        expect(page.locator("#connection")).to_contain_text("No connection")
    elif state == "up":
        expect(page.locator("#connection")).to_be_empty()


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(control, times=1, gap=200):
    """On the same spot, whatever comes to be there, and whether or not it looks pressable."""
    page, point = control.page, centre(control)
    # Or the guard would rightly take this for the second half of whatever led here.
    page.keyboard.press("Shift")
    began = time.monotonic()
    for nth in range(times):
        # The gap includes the time that a tap takes, or on a busy machine two taps would not be a double tap.
        page.wait_for_timeout(max(nth * gap - 1000 * (time.monotonic() - began), 0))
        page.mouse.click(*point)
