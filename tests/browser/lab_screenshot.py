"""The picture of the lab in its manual: python -m tests.browser.lab_screenshot docs/lab.png"""

import sys
import tempfile
from pathlib import Path

from tests.browser.chromium import chromium
from tests.browser.visiting import open_page
from tests.laboratory import EAGER
from tests.serving import Server


def main(path):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "rooms.db", limits=EAGER) as server,
        chromium() as browser,
    ):
        page = open_page(browser, server, "lab=system", size=(1280, 908))
        page.locator(".chart").first.wait_for()
        page.screenshot(path=path)


if __name__ == "__main__":
    main(sys.argv[1])
