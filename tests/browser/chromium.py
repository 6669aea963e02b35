"""Chromium, kept to loopback."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# A made-up name is no secure context, just as a laptop's address is none for a phone.
PLAIN_HOST = "casino.test"

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
]


@contextmanager
def chromium():
    """The system's Chromium, or else Playwright's own. Its headless shell opens pages sooner than the whole browser."""
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()
