"""Opening the page as one visitor, in a browser of their own."""

import os
import re

from playwright.sync_api import expect

from tests.browser.sizes import DESKTOP

PATIENCE = 1000 * int(os.environ.get("TEST_PATIENCE", "30"))
expect.set_options(timeout=PATIENCE)

_BLANK = '<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="/web/wheel/wheel.css">'


def open_page(
    browser,
    server,
    fragment="",
    *,
    size=DESKTOP,
    touch=False,
    locale="en-GB",
    host=None,
    motion=False,
    blank=False,
    script=None,
):
    """`page.console` gathers whatever reaches the console. Patterns added to `page.expected` are excused.

    A `blank` page has the server's address and nothing on it, for trying one module alone.
    A `script` runs before the page's own.
    """
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        has_touch=touch,
        is_mobile=touch,
        locale=locale,
        reduced_motion="no-preference" if motion else "reduce",
    )
    context.set_default_timeout(PATIENCE)
    if script:
        context.add_init_script(script)
    page = context.new_page()
    page.console, page.expected = [], []
    page.on("console", lambda message: page.console.append(f"{message.text} {message.location['url']}"))
    page.on("pageerror", lambda error: page.console.append(error.stack or str(error)))
    address = f"http://{host or '127.0.0.1'}:{server.port}/"
    if blank:
        page.route(address, lambda route: route.fulfill(content_type="text/html", body=_BLANK))
    page.goto(f"{address}#{fragment.removeprefix('#')}" if fragment else address)
    return page


def unexpected(page):
    return [line for line in page.console if not any(re.search(pattern, line) for pattern in page.expected)]


def deliberately(control):
    """Click, in a way that is never taken for the second half of a double tap, however quick the machine."""
    control.page.keyboard.press("Shift")
    control.click()
